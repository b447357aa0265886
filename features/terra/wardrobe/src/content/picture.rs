//! A look's picture, drawn from its recipe.

use super::recipe::{Aura, Bones, Finish, Recipe, Weave, half_size};
use campaign_contracts::Bone;
use keel_contracts::{
    Rng,
    glam::{Vec3, vec3},
    topics::{
        canvas::{Align, Canvas, Color, Font, Point, Shape},
        scene::{self, Burst, Part},
    },
};
use market_contracts::finery::{Nameplate, Surround};
use std::f32::consts::TAU;

const SIDE: f32 = 96.0;
const HALF: f32 = SIDE / 2.0;
const NIGHT: Color = Color::hex(0x0a1119);
const STEEL: Color = Color::hex(0x566678);

/// The right halves of outlines, from the top down.
const BREASTPLATE: [Point; 6] = [[8.0, -24.0], [26.0, -28.0], [34.0, -14.0], [22.0, -6.0], [17.0, 22.0], [0.0, 30.0]];
const SHIP: [Point; 6] = [[0.0, -34.0], [8.0, -8.0], [34.0, 14.0], [34.0, 22.0], [12.0, 18.0], [8.0, 28.0]];
const SHIELD: [Point; 4] = [[0.0, -38.0], [33.0, -28.0], [30.0, 14.0], [0.0, 40.0]];
/// In metres from between the shoulders, with y up.
const BUST: [Point; 9] = [
    [0.06, 0.36],
    [0.11, 0.26],
    [0.06, 0.07],
    [0.27, 0.02],
    [0.33, -0.52],
    [0.24, -0.52],
    [0.19, -0.16],
    [0.15, -0.45],
    [0.19, -1.2],
];
const GUN: [Point; 12] = [
    [-38.0, -8.0],
    [-8.0, -13.0],
    [22.0, -13.0],
    [22.0, -8.0],
    [40.0, -8.0],
    [40.0, -2.0],
    [10.0, 2.0],
    [8.0, 20.0],
    [-1.0, 20.0],
    [-3.0, 3.0],
    [-18.0, 3.0],
    [-38.0, 10.0],
];

pub fn draw(name: &str, color: Color, recipe: &Recipe) -> Canvas {
    let words = |text: &str, y, size| Shape::text(text, [0.0, y], size).font(Font::Bold).align(Align::Center);
    let shapes = match recipe {
        Recipe::Material(finish) => swatch(finish, color, both_sides(&BREASTPLATE)),
        Recipe::Livery(finish) => swatch(finish, color, both_sides(&SHIP)),
        Recipe::Wrap(finish) => swatch(finish, color, Shape::polygon(GUN)),
        Recipe::ArmorFx(aura) => haloed(aura, color),
        Recipe::BodyProp(prop) => {
            let (light, solid) = (outlines(&prop.light, Some(color)), outlines(&prop.solid, None));
            let reach_m = light.iter().chain(&solid).flat_map(|(points, _)| points).map(|it| it.x.abs());
            let lens = Lens(42.0 / reach_m.fold(0.6, f32::max));
            let lit = light.iter().map(|(points, color)| lens.polygon(points).color(color.fade(0.85)).glow(3.0));
            let dull = solid.iter().map(|(points, color)| lens.polygon(points).color(*color));
            let bust = [lens.bust().color(STEEL.fade(0.8))];
            lit.chain(dull).chain(bust).chain(lens.motes(&prop.streams)).collect()
        }
        Recipe::Title => {
            let rule = |y| Shape::line([-30.0, y], [30.0, y], 2.0).color(color).glow(3.0);
            let initial: String = name.chars().take(1).collect();
            let size = (140.0 / name.chars().count() as f32).min(13.0);
            vec![rule(-33.0), words(&initial, -9.0, 40.0).color(color), words(name, 21.0, size), rule(34.0)]
        }
        Recipe::Emote(sign) => {
            let lens = Lens(58.0);
            let hand = sign.path.iter().copied().fold(Vec3::NEG_Y, |best, it| if it.y > best.y { it } else { best });
            let elbow = vec3(hand.x.min(-0.21) - 0.17, hand.y / 2.0 - 0.06, 0.0);
            let arm = Shape::polyline([vec3(-0.22, -0.03, 0.0), elbow, hand].map(|it| lens.point(it)), 6.0);
            let fist = Shape::circle(lens.point(hand), 5.0).color(Color::WHITE);
            vec![Shape::group([lens.bust().color(STEEL), arm.color(color).glow(4.0), fist]).at([0.0, 6.0])]
        }
        Recipe::Nameplate(flourishes) => {
            let surround = Some(Surround { color, flourishes: flourishes.clone() });
            let name = Shape::line([-12.0, 0.0], [12.0, 0.0], 4.0).color(STEEL.mix(Color::WHITE, 0.5));
            vec![name, Nameplate { surround, ..Nameplate::default() }.trim([42.0, 20.0])]
        }
        Recipe::VisionChip => {
            let chip = Shape::rect([-38.0, -19.0], [76.0, 38.0]).rounded(6.0);
            let pips = [-14.0, 0.0, 14.0].map(|x| Shape::circle([x, 10.0], 2.6).color(color));
            let edge = [chip.clone().color(color.fade(0.25)), chip.stroke(2.5).color(color).glow(5.0)];
            edge.into_iter().chain(pips).chain([words("VISION", -5.0, 15.0)]).collect()
        }
        Recipe::Decal(emblem) => {
            vec![Shape::polygon(emblem.0.iter().map(|[x, y]| [x * 34.0, y * -34.0])).color(color).glow(5.0)]
        }
        Recipe::WeaponDecal(emblem) => {
            let mark = Shape::polygon(emblem.0.iter().map(|[x, y]| [x * 22.0, y * -22.0 - 16.0]));
            vec![Shape::polygon(GUN).color(STEEL).at([0.0, 22.0]), mark.color(color).glow(5.0)]
        }
        Recipe::Prestige { chevrons } => {
            let stripe = |stripe: u8| {
                let y = (f32::from(stripe) - f32::from(*chevrons) / 2.0 + 0.5) * 10.0 + 8.0;
                Shape::polyline([[-22.0, y + 7.0], [0.0, y - 7.0], [22.0, y + 7.0]], 4.5).color(color).glow(3.0)
            };
            (0..*chevrons)
                .map(stripe)
                .chain([words(name, -34.0, (140.0 / name.chars().count() as f32).min(13.0))])
                .collect()
        }
        Recipe::Club(club) => {
            let (shield, count) = (both_sides(&SHIELD), club.rank.min(5));
            let pips = (0..count).map(|pip| [(f32::from(pip) - f32::from(count - 1) / 2.0) * 9.0, 13.0]);
            let badge = [shield.clone().color(color.mix(NIGHT, 0.7)), shield.stroke(3.0).color(color).glow(4.0)];
            let tag = words(&club.tag, -8.0, (80.0 / club.tag.chars().count() as f32).min(18.0));
            badge.into_iter().chain([tag]).chain(pips.map(|at| Shape::circle(at, 3.0).color(color))).collect()
        }
    };
    let ground = Shape::rect([0.0; 2], [SIDE; 2]).vertical(NIGHT.mix(color, 0.22), NIGHT);
    Canvas::new([SIDE; 2]).with([ground, Shape::group(shapes).at([HALF; 2])])
}

fn mirrored(half: &[Point]) -> impl Iterator<Item = Point> {
    half.iter().copied().chain(half.iter().rev().filter(|point| point[0] != 0.0).map(|[x, y]| [-x, *y]))
}

fn both_sides(half: &[Point]) -> Shape {
    Shape::polygon(mirrored(half))
}

/// A finish's pattern, under the outline of what it goes on.
fn swatch(finish: &Finish, color: Color, thing: Shape) -> Vec<Shape> {
    let (mut rng, steps) = (Rng::new(u32::from_le_bytes(color.0).into()), || (-3..=3).map(|it| it as f32 * 18.0));
    let mut jitter = |reach: f32| (rng.unit() * 2.0 - 1.0) * reach;
    let slanted = |width| steps().map(move |x| Shape::line([x * 1.7 - HALF, HALF], [x * 1.7 + HALF, -HALF], width));
    let marks: Vec<_> = match finish.weave {
        Weave::Pinstripes => slanted(1.5).collect(),
        Weave::Stripes => slanted(11.0).collect(),
        Weave::Veins => {
            let vein = |y| Shape::polyline(steps().map(|x| [x + jitter(6.0), y * 1.5 + jitter(12.0)]), 2.0);
            steps().skip(1).take(5).map(vein).collect()
        }
        Weave::Waves => {
            let crest = |y: f32, step: i8| [f32::from(step) * 12.0, y + [0.0, 4.0, 0.0, -4.0][(step & 3) as usize]];
            steps().map(|y| Shape::polyline((-4..=4).map(|step| crest(y, step)), 6.0)).collect()
        }
        Weave::Facets => {
            let facet = |_| {
                let [x, y] = [jitter(HALF), jitter(HALF)];
                Shape::polygon([[x, y - 14.0], [x + 14.0, y], [x, y + 14.0], [x - 14.0, y]])
            };
            (0..12).map(facet).collect()
        }
        Weave::Flecks => (0..26).map(|_| Shape::circle([jitter(HALF), jitter(HALF)], 2.0 + jitter(1.0))).collect(),
    };
    let ground = Shape::rect([-HALF; 2], [SIDE; 2]).vertical(finish.ground, finish.ground.mix(NIGHT, 0.4));
    let marks = marks.into_iter().map(|mark| mark.color(color.fade(0.85)).glow(finish.glow.min(3.0)));
    [ground].into_iter().chain(marks).chain([thing.clone().color(NIGHT.fade(0.55)), thing.stroke(2.5)]).collect()
}

fn haloed(aura: &Aura, color: Color) -> Vec<Shape> {
    let (lens, sheen) = (Lens(72.0), aura.sheen);
    let edge = lens.bust().stroke(1.0 + sheen.rim.min(1.5)).color(color).glow(3.0 + 4.0 * sheen.rim.min(1.5));
    let mut shapes = vec![lens.bust().color(STEEL.mix(NIGHT, 0.4)), edge];
    let bands = [10.0, 22.0, 34.0].into_iter().filter(|_| sheen.bands > 0.0);
    shapes.extend(bands.map(|y| Shape::line([-11.0, y], [11.0, y], 2.5).color(color).glow(4.0)));
    let sparks = [[-7.0, 9.0], [8.0, 17.0], [-3.0, 28.0], [18.0, 5.0], [-19.0, 20.0]];
    let sparks = sparks.into_iter().filter(|_| sheen.sparkle > 0.0);
    shapes.extend(sparks.map(|at| Shape::rect(at, [3.0; 2]).color(color).glow(4.0)));
    shapes.extend(outlines(&aura.lights, None).iter().map(|(it, color)| lens.polygon(it).color(*color).glow(5.0)));
    shapes.extend(lens.motes(&aura.streams));
    shapes
}

/// Where a bone is in a figure that stands at rest, from between its shoulders, and whether it has a twin.
fn rest(bone: Bone) -> (Vec3, bool) {
    match bone {
        Bone::Head => (vec3(0.0, 0.23, 0.0), false),
        Bone::Chest => (Vec3::ZERO, false),
        Bone::Pelvis => (vec3(0.0, -0.47, 0.0), false),
        Bone::Shoulder | Bone::UpperArm => (vec3(0.21, -0.04, 0.0), true),
        Bone::Forearm | Bone::Hand | Bone::Board => (vec3(0.28, -0.4, 0.0), true),
        Bone::Thigh | Bone::Shin | Bone::Foot => (vec3(0.1, -0.6, 0.0), true),
    }
}

/// A part from the front, roughly.
fn outline(part: &Part) -> Vec<Vec3> {
    let (half, around) = (half_size(&part.shape), |step: u8| (f32::from(step) / 12.0 * TAU).sin_cos());
    let points: Vec<_> = match &part.shape {
        scene::Shape::Extrusion { outline, .. } => outline.iter().map(|[x, y]| vec3(*x, *y, 0.0)).collect(),
        scene::Shape::Sphere { .. } => (0..12).map(around).map(|(x, y)| vec3(x, y, 0.0) * half).collect(),
        scene::Shape::Torus { radius, tube } => {
            let ring = |radius: f32| (0..=12).map(around).map(move |(x, z)| vec3(x, 0.0, z) * radius);
            ring(radius + tube * 2.0).chain(ring(radius - tube * 2.0).rev()).collect()
        }
        shape => {
            let top = if matches!(shape, scene::Shape::Cone { .. }) { 0.05 } else { part.taper[0] };
            [[-1.0, -1.0], [1.0, -1.0], [top, 1.0], [-top, 1.0]].map(|[x, y]| vec3(x, y, 0.0) * half).into()
        }
    };
    points.into_iter().map(|point| part.at + part.rotation() * (point * part.scale)).collect()
}

fn outlines(bones: &Bones, color: Option<Color>) -> Vec<(Vec<Vec3>, Color)> {
    let parts = bones.iter().flat_map(|(bone, parts)| parts.iter().map(|part| (rest(*bone), part)));
    let sides = parts.flat_map(|((joint, has_twin), part)| {
        let points = move |side: f32| outline(part).iter().map(|it| (joint + it) * vec3(side, 1.0, 1.0)).collect();
        let count = 1 + usize::from(has_twin || part.mirrored);
        [1.0, -1.0].into_iter().take(count).map(move |side| (points(side), color.unwrap_or(part.color)))
    });
    sides.collect()
}

/// The picture's units in a metre.
#[derive(Clone, Copy)]
struct Lens(f32);

impl Lens {
    fn point(self, point: Vec3) -> Point {
        [point.x * self.0, -point.y * self.0]
    }

    fn polygon(self, points: &[Vec3]) -> Shape {
        Shape::polygon(points.iter().map(|point| self.point(*point)))
    }

    fn bust(self) -> Shape {
        Shape::polygon(mirrored(&BUST).map(|[x, y]| self.point(vec3(x, y, 0.0))))
    }

    fn motes(self, streams: &[(Bone, Burst)]) -> Vec<Shape> {
        let mut rng = Rng::new(streams.len() as u64);
        let mote = |(bone, burst): &(Bone, Burst)| {
            let [across, along] = [rng.unit() * 2.0 - 1.0, rng.unit()];
            let at = rest(*bone).0 + burst.at + burst.direction * 0.45 * along + Vec3::X * across * 0.45;
            Shape::circle(self.point(at), 2.6 - 1.4 * along).color(burst.colors[0]).glow(3.0)
        };
        streams.iter().cycle().take(10).map(mote).collect()
    }
}
