//! The hit volumes of every living body in one tick, and what an attack touches among them.

use crate::arena::{Arena, from_parry, to_parry};
use keel_contracts::{glam::Vec3, prelude::*};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy},
    query::{self, RayCast, details::closest_points_segment_segment_with_locations_nD},
    shape::{Capsule, Segment},
};
use std::cell::OnceCell;
use terra_contracts::{Cone, Contact, HitVolume, Part, Pose, Posture, Ray, Reach, Team, Trace};

/// No attack reaches further, or is wider.
const LONGEST_M: f32 = 2000.0;

/// Plain, so that a history of them is saved with one copy.
#[derive(Clone, Copy, Plain)]
#[repr(C)]
pub struct Target {
    body: Entity,
    /// The head's comes first. Each is a capsule's two ends and its radius, and the second starts at the hips.
    volumes: [[f32; 7]; 3],
    team: u32,
}

impl Target {
    pub fn of(body: Entity, team: Team, pose: &Pose) -> Self {
        let pack = |HitVolume { from, to, radius_m, .. }| [from.x, from.y, from.z, to.x, to.y, to.z, radius_m];
        Self { body, volumes: Posture::of(pose).hit_volumes().map(pack), team: team.0.into() }
    }

    fn capsules(&self, padding_m: f32) -> [(Part, Capsule); 3] {
        std::array::from_fn(|index| {
            let [ax, ay, az, bx, by, bz, radius_m] = self.volumes[index];
            let capsule = Capsule::new([ax, ay, az].into(), [bx, by, bz].into(), radius_m + padding_m);
            (if index == 0 { Part::Head } else { Part::Body }, capsule)
        })
    }

    fn bounds(&self) -> Aabb {
        let [head, trunk, legs] = self.capsules(0.0).map(|(_, capsule)| capsule.local_aabb());
        head.merged(&trunk).merged(&legs)
    }

    fn contact(&self, part: Part, point: Vec3, origin: Vec3) -> Contact {
        Contact { body: self.body, team: Team(self.team as u8), part, point, distance_m: point.distance(origin) }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Targets {
    #[serde(with = "as_bytes")]
    all: Vec<Target>,
    /// Built when it is first asked. Results are sorted, so it cannot change one.
    #[serde(skip)]
    tree: OnceCell<Bvh>,
}

impl FromIterator<Target> for Targets {
    fn from_iter<I: IntoIterator<Item = Target>>(targets: I) -> Self {
        Self { all: targets.into_iter().collect(), tree: OnceCell::new() }
    }
}

impl Targets {
    pub fn ray(&self, ray: &Ray, arena: &Arena) -> Trace {
        let Some(direction) = aim(ray.origin, ray.direction, ray.range_m + ray.radius_m) else {
            return Trace::default();
        };
        let (range_m, radius_m) = (ray.range_m.clamp(0.0, LONGEST_M), ray.radius_m.clamp(0.0, LONGEST_M));
        let wall = arena.cast(ray.origin, direction, range_m).map(|(impact, _)| impact);
        let range_m = wall.map_or(range_m, |wall| wall.distance_m);
        let line = query::Ray::new(to_parry(ray.origin), to_parry(direction));
        let crosses = |bounds: Aabb| bounds.loosened(radius_m).intersects_local_ray(&line, range_m);
        let meet = |target: &Target| {
            let entry = |(part, capsule): (Part, Capsule)| Some((part, capsule.cast_local_ray(&line, range_m, true)?));
            let first =
                |radius_m| target.capsules(radius_m).into_iter().filter_map(entry).min_by(|a, b| a.1.total_cmp(&b.1));
            // A true hit names the part, so that a wide ray's padded trunk does not hide the head.
            let (part, distance_m) = first(0.0).or_else(|| first(radius_m))?;
            Some(target.contact(part, ray.origin + direction * distance_m, ray.origin))
        };
        Trace { bodies: sorted(self.among(crosses, ray.ignore).filter_map(meet), |contact| contact.distance_m), wall }
    }

    pub fn cone(&self, cone: &Cone, arena: &Arena) -> Vec<Contact> {
        let Some(axis) = aim(cone.origin, cone.direction, cone.range_m + cone.half_angle) else { return Vec::new() };
        let off_axis = |point: Vec3| axis.angle_between((point - cone.origin).normalize_or(axis));
        let touches = |center: Vec3, radius_m: f32| {
            let distance_m = center.distance(cone.origin);
            let spread = || libm::asinf(radius_m / distance_m);
            distance_m <= radius_m
                || distance_m - radius_m <= cone.range_m && off_axis(center) - spread() <= cone.half_angle
        };
        let overlaps = |bounds: Aabb| touches(from_parry(bounds.center()), bounds.half_extents().length());
        let meet = |target: &Target| {
            let middles =
                target.capsules(0.0).map(|(part, capsule)| (part, from_parry(capsule.center()), capsule.radius));
            let inside = middles.into_iter().take(2).filter(|(_, middle, radius_m)| touches(*middle, *radius_m));
            let seen = inside.filter(|(_, middle, _)| arena.is_open(cone.origin, *middle));
            let (part, point, _) = seen.min_by(|a, b| off_axis(a.1).total_cmp(&off_axis(b.1)))?;
            Some(target.contact(part, point, cone.origin))
        };
        sorted(self.among(overlaps, cone.ignore).filter_map(meet), |contact| off_axis(contact.point))
    }

    pub fn reach(&self, reach: &Reach, arena: &Arena) -> Vec<Contact> {
        if !(reach.from + reach.to + reach.radius_m).is_finite() {
            return Vec::new();
        }
        let blade = Capsule::new(to_parry(reach.from), to_parry(reach.to), reach.radius_m.clamp(0.0, LONGEST_M));
        let space = blade.local_aabb();
        let overlaps = |bounds: Aabb| bounds.intersects(&space);
        let meet = |target: &Target| {
            let touch = |(_, capsule): (Part, Capsule)| {
                let (on_blade, on_body) = nearest_points(blade.segment, capsule.segment);
                let is_near = on_blade.distance(on_body) <= blade.radius + capsule.radius;
                let point = on_body.move_towards(reach.from, capsule.radius);
                (is_near && arena.is_open(reach.from, on_body)).then(|| target.contact(Part::Body, point, reach.from))
            };
            target.capsules(0.0).into_iter().filter_map(touch).min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
        };
        sorted(self.among(overlaps, reach.ignore).filter_map(meet), |contact| contact.distance_m)
    }

    /// The hips of each body but `me` that comes within `reach` of `center` along each axis, in order of entity.
    pub fn hips_near(&self, center: Vec3, reach: Vec3, me: Entity) -> Vec<Vec3> {
        let space = Aabb::from_half_extents(to_parry(center), to_parry(reach));
        let mut near: Vec<_> = self.among(|bounds| bounds.intersects(&space), Some(me)).collect();
        near.sort_by_key(|target| target.body);
        near.into_iter().map(|target| Vec3::from_slice(&target.volumes[1])).collect()
    }

    fn among(&self, touches: impl Fn(Aabb) -> bool, ignore: Option<Entity>) -> impl Iterator<Item = &Target> {
        let build = || Bvh::from_iter(BvhBuildStrategy::Binned, self.all.iter().map(Target::bounds).enumerate());
        let near = self.tree.get_or_init(build).leaves(move |node| touches(node.aabb()));
        near.map(|index| &self.all[index as usize]).filter(move |target| Some(target.body) != ignore)
    }
}

/// The direction at unit length, if it and the other numbers make sense.
fn aim(origin: Vec3, direction: Vec3, others: f32) -> Option<Vec3> {
    direction.try_normalize().filter(|_| origin.is_finite() && !others.is_nan())
}

fn nearest_points(a: Segment, b: Segment) -> (Vec3, Vec3) {
    let (on_a, on_b) = closest_points_segment_segment_with_locations_nD((&a.a, &a.b), (&b.a, &b.b));
    (from_parry(a.point_at(&on_a)), from_parry(b.point_at(&on_b)))
}

fn sorted(contacts: impl Iterator<Item = Contact>, key: impl Fn(&Contact) -> f32) -> Vec<Contact> {
    let mut contacts: Vec<_> = contacts.collect();
    contacts.sort_by(|a, b| key(a).total_cmp(&key(b)).then(a.body.cmp(&b.body)));
    contacts
}

mod as_bytes {
    use super::Target;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(targets: &[Target], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(targets))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Target>, D::Error> {
        Ok(bytemuck::pod_collect_to_vec(&serde_bytes::ByteBuf::deserialize(deserializer)?))
    }
}
