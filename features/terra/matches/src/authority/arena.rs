//! Where the teams of a match stand, and how their dead come back.

use super::{
    contest::Contest,
    entrant::{Entrant, seconds_until},
};
use crate::{
    content::Rules,
    link::{Fallen, Period},
};
use campaign_contracts::{Area, Site, SiteKind};
use keel_contracts::{glam::Vec3, prelude::*, ticks};
use realm_contracts::Mode;
use terra_contracts::{
    Encounter, Enrol, Look, Modifier, Modifiers, Mortality, Place, Pose, Ray, Resupply, Revive, Ruleset, SetEncounter,
    Team,
};

/// Nobody is put nearer than this to a living body.
const ELBOW_M: f32 = 1.5;

/// The places of the area that the rules name.
#[derive(Serialize, Deserialize)]
pub struct Grounds {
    /// By side.
    spawns: [Vec<Site>; 2],
    pub relay: Site,
    pub lanes: Vec<Vec3>,
}

impl Grounds {
    /// A site that the area lacks is at its origin.
    pub fn of(area: &Area, rules: &Rules) -> Self {
        let site = |id: &String| {
            let (position, yaw, radius_m, needs_vision, posts) = Default::default();
            let (name, kind) = (String::new(), SiteKind::Volume);
            let nowhere = Site { id: id.clone(), name, kind, position, yaw, radius_m, needs_vision, posts };
            area.site(id).cloned().unwrap_or(nowhere)
        };
        Self {
            spawns: rules.arena.sides.each_ref().map(|side| side.spawns.iter().map(site).collect()),
            relay: site(&rules.arena.relay.site),
            lanes: rules.arena.bots.lanes.iter().map(|lane| site(lane).position).collect(),
        }
    }
}

pub fn lay_down_rules(mode: Mode, ctx: &mut Ctx) {
    let ruleset = if mode == Mode::Ladder { Ruleset::Ladder } else { Ruleset::Progressive };
    ctx.send(SetEncounter(Encounter { ruleset, ..Encounter::default() }));
    ctx.claim(&Mortality);
}

impl Entrant {
    /// Where they are, or have just been sent, while they live.
    pub fn feet(&self, ctx: &mut Ctx) -> Option<Vec3> {
        let (body, now) = (self.living_body()?, ctx.game_tick());
        let sent = self.placed.filter(|(tick, _)| *tick == now).map(|(_, feet)| feet);
        sent.or_else(|| ctx.row::<Pose>(body).map(|pose| pose.position))
    }
}

fn is_in_sight(from: Vec3, to: Vec3, ctx: &mut Ctx) -> bool {
    let (origin, (direction, range_m)) = (from + Vec3::Y * Pose::EYE_M, (to - from).normalize_and_length());
    !ctx.call(Ray { origin, direction, range_m, ..Ray::default() }).is_ok_and(|trace| trace.wall.is_some())
}

impl Contest {
    /// The first of a side's spawns that is free, out of every foe's sight and far enough from them, or the nearest to that.
    fn safest(&self, index: usize, ctx: &mut Ctx) -> Option<(Vec3, f32)> {
        let (side, safe_m) = (self.entrants[index].side, ctx.content::<Rules>().arena.safe_m);
        let others = self.entrants.iter().enumerate().filter(|(other, _)| *other != index);
        let others: Vec<_> = others.filter_map(|(_, other)| Some((other.side != side, other.feet(ctx)?))).collect();
        let is_playing = self.period == Period::Playing;
        let foes = || others.iter().filter(move |(is_foe, _)| *is_foe && is_playing).map(|(_, feet)| *feet);
        let sites = &self.grounds.as_ref()?.spawns[usize::from(side)];
        let posts = sites.iter().flat_map(|site| {
            [site.position].into_iter().chain(site.posts.iter().rev().copied()).map(|post| (post, site.yaw))
        });
        posts.min_by_key(|&(post, _)| {
            let is_taken = others.iter().any(|(_, feet)| feet.distance(post) < ELBOW_M);
            let nearest_m = foes().map(|foe| foe.distance(post)).fold(safe_m, f32::min);
            (is_taken, foes().any(|foe| is_in_sight(foe, post, ctx)), (safe_m - nearest_m) as u32)
        })
    }

    /// Puts an entrant of a team match on their team, at a safe spawn, with full magazines.
    pub(super) fn field(&mut self, index: usize, ctx: &mut Ctx) {
        let Some((body, (position, yaw))) = self.entrants[index].body.zip(self.safest(index, ctx)) else { return };
        self.entrants[index].placed = Some((ctx.game_tick(), position));
        ctx.send(Enrol { body, team: Team(self.entrants[index].side) });
        ctx.send(Place { body, position, look: Look { yaw, pitch: 0.0 } });
        ctx.send(Resupply(body));
    }

    /// Counts the players' waits down. `combat` brings the bots back by itself.
    pub(super) fn bring_back(&self, ctx: &mut Ctx) {
        for entrant in self.present().filter(|entrant| entrant.is_player()) {
            let Some((body, (tick, by))) = entrant.body.zip(entrant.fall.as_ref()) else { continue };
            match seconds_until(*tick, ctx) {
                0 => ctx.send(Revive(body)),
                seconds_left => ctx.put(body, &Fallen { by: by.clone(), seconds_left }),
            }
        }
    }

    /// Nobody moves before the start, and nobody is hurt outside play or just after they come back.
    pub(super) fn restrain(&mut self, ctx: &mut Ctx) {
        let (now, shelter) = (ctx.game_tick(), ticks(ctx.content::<Rules>().arena.shelter_seconds));
        let rooted = matches!(self.period, Period::Waiting | Period::Countdown);
        let is_safe =
            |it: &&Entrant| self.period != Period::Playing || it.placed.is_some_and(|(tick, _)| now < tick + shelter);
        let safe = self.present().filter(is_safe).filter_map(|entrant| entrant.body);
        let modifiers = safe.map(|body| (body, Modifier { rooted, invulnerable: true, ..Modifier::default() }));
        let modifiers = Modifiers(modifiers.collect());
        if modifiers != self.modifiers {
            ctx.claim(&modifiers);
            self.modifiers = modifiers;
        }
    }
}
