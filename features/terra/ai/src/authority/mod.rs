//! The half that decides: it runs every claimed squad, on the navmesh of the current level.

mod agent;
mod arms;
mod legs;
mod manoeuvres;
mod parkour;
mod report;
mod roll;
mod scene;
mod senses;
mod sparring;
mod squad;
mod stunt;

use crate::{
    brain::{Brain, Profile},
    content::Doctrine,
    nav::{self, Bake, Baked, Finder, Ground},
    topics::Called,
};
use agent::Agent;
use campaign_contracts::Squads;
use keel_contracts::{glam::Vec3Swizzles, prelude::*};
use realm_contracts::Witnesses;
use scene::Scene;
use squad::{Band, Call};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use stunt::Stunt;
use terra_contracts::{Difficulty, Drive, Input, Level, March, Pose};

/// How many polygons all of a tick's searches may go through. The last may run over.
const PATH_BUDGET: u32 = 800;
/// Between callouts: of one squad, and of any.
const HUSH_TICKS: (u64, u64) = (90, 20);
const EARSHOT_M: f32 = 50.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Authority {
    /// The fingerprint of the level's solids.
    level: u64,
    navmesh: Navmesh,
    pub difficulty: Difficulty,
    pub roll: roll::Roll,
    bands: Vec<Band>,
    /// For chatter, and for orders.
    quiet_until: [u64; 2],
    pub ring: sparring::Ring,
    watcher: Option<report::Watcher>,
    #[serde(skip)]
    finder: Finder,
}

/// A level is baked only once something needs to walk on it.
#[derive(Default, Serialize, Deserialize)]
enum Navmesh {
    #[default]
    Unwanted,
    Baking,
    Ready(Baked),
}

impl Authority {
    pub fn enter(&mut self, level: Option<&Level>, ctx: &mut Ctx) {
        let level = level.map_or(0, |level| nav::fingerprint(&level.solids));
        if level != std::mem::replace(&mut self.level, level) {
            self.navmesh = Navmesh::Unwanted;
            for agent in self.bands.iter_mut().flat_map(|band| &mut band.agents) {
                agent.reset(ctx);
                stand_down(agent.body, ctx);
            }
        }
    }

    pub fn baked(&mut self, baked: Baked, _: &mut Ctx) {
        if baked.fingerprint == self.level {
            self.navmesh = Navmesh::Ready(baked);
        }
    }

    fn ground(&mut self, ctx: &mut Ctx) -> Option<Arc<Ground>> {
        if matches!(self.navmesh, Navmesh::Unwanted) {
            self.navmesh = ctx.get::<Level>().map_or_else(
                || Navmesh::Ready(Baked::bare()),
                |level| {
                    self.level = nav::fingerprint(&level.solids);
                    ctx.start_job(Bake { fingerprint: self.level, solids: level.solids });
                    Navmesh::Baking
                },
            );
        }
        let Navmesh::Ready(baked) = &self.navmesh else { return None };
        Some(ctx.cache::<Ground>(baked))
    }

    /// Takes up the claims. A squad or an agent that was already here keeps its mind.
    pub fn muster(&mut self, claims: Vec<(String, Squads)>, ctx: &mut Ctx) {
        let (mut bands, mut agents, mut taken) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
        for mut band in self.bands.drain(..) {
            agents.extend(band.agents.drain(..).map(|agent| (agent.body, agent)));
            bands.insert(band.key.clone(), band);
        }
        for (feature, squads) in claims {
            for (number, squad) in squads.0 {
                let key = (feature.clone(), number);
                let kept = bands.remove(&key).filter(|band| band.brain == squad.brain);
                let mut band = kept.unwrap_or_else(|| {
                    warn_of_unknown(&feature, &squad.brain, squad.profile.as_deref(), ctx.content());
                    Band::default()
                });
                if band.quarry != squad.quarry {
                    (band.quarry, band.board.quarry) = (squad.quarry, squad.quarry);
                }
                (band.key, band.brain, band.profile) = (key, squad.brain, squad.profile);
                band.board.beat = squad.beat.into_iter().filter(|point| point.is_finite()).collect();
                for (body, temper) in squad.members.into_iter().filter(|(body, _)| taken.insert(*body)) {
                    let mut agent = agents.remove(&body).unwrap_or_else(|| Agent::new(body));
                    agent.temper = agent::sane(temper);
                    band.agents.push(agent);
                }
                self.bands.push(band);
            }
        }
        for mut agent in agents.into_values() {
            agent.attend(None, ctx);
            stand_down(agent.body, ctx);
        }
    }

    pub fn think(&mut self, ctx: &mut Ctx) {
        let Some(ground) = (!self.bands.is_empty()).then(|| self.ground(ctx)).flatten() else { return };
        let (doctrine, now, roll) = (ctx.content::<Doctrine>(), ctx.game_tick(), &mut self.roll);
        roll.call(ctx);
        for turn in self.bands.iter().flat_map(|band| &band.agents).filter_map(|agent| agent.arms.turn) {
            if let Some(target) = roll.index(turn.target) {
                turn.count(&mut roll.figures[target]);
            }
        }
        let mut treads = Vec::with_capacity(roll.figures.len());
        for band in &mut self.bands {
            let Some((brain, profile)) = band.mind(doctrine, self.difficulty) else { continue };
            if band.board.contact.is_none() && band.key.0 == env!("CARGO_PKG_NAME") {
                band.board.quarry = self.ring.quarry(band.key.1);
            }
            let mut scene = Scene { now, ground: &ground, roll, brain, profile, ctx };
            band.think(&mut scene);
            treads.extend(band.agents.iter_mut().filter_map(|agent| agent.tick(&mut band.board, &mut scene)));
        }
        if !treads.is_empty() {
            ctx.send(March(treads));
        }
        self.find_paths(&ground);
        self.call_out(ctx);
    }

    /// Serves those who have waited longest, each with everyone else who is bound for the same polygon.
    fn find_paths(&mut self, ground: &Ground) {
        let agents = self.bands.iter_mut().flat_map(|band| &mut band.agents);
        let mut waiting: Vec<_> = agents.map(|agent| &mut agent.legs).filter(|legs| legs.asked_at.is_some()).collect();
        waiting.sort_by_key(|legs| legs.asked_at);
        let mut spent = 0;
        while let Some(first) = waiting.first().filter(|_| spent < PATH_BUDGET) {
            let footwork = first.footwork;
            let ends = first.spot.zip(first.goal);
            let Some((_, goal)) = ends.filter(|(spot, goal)| ground.joins(*spot, *goal, footwork)) else {
                waiting.remove(0).halt();
                continue;
            };
            let mut search = self.finder.begin(ground, goal, footwork);
            waiting.retain_mut(|legs| {
                let shares = legs.spot.zip(legs.goal).filter(|(spot, end)| {
                    end.polygon == goal.polygon && legs.footwork == footwork && ground.joins(*spot, goal, footwork)
                });
                let Some((spot, end)) = shares.filter(|_| spent + search.settled < 2 * PATH_BUDGET) else {
                    return true;
                };
                let (corners, link) = search.path(spot, end.at.xz());
                (legs.corners, legs.stunt, legs.asked_at) = (corners, link.map(Stunt::new), None);
                spent += legs.corners.len() as u32;
                false
            });
            spent += search.settled + 1;
        }
    }

    /// Lets through the callouts that a player is near enough to hear, at a pace that can be followed.
    fn call_out(&mut self, ctx: &mut Ctx) {
        let (now, figures) = (ctx.game_tick(), &self.roll.figures);
        let mut players = None;
        for band in &mut self.bands {
            let Some(Call { body, call, is_order }) = band.board.call.take() else { continue };
            let players =
                players.get_or_insert_with(|| Vec::from_iter(figures.iter().filter(|figure| figure.is_player)));
            let is_heard =
                |caller: usize| players.iter().any(|it| it.place().distance(figures[caller].place()) < EARSHOT_M);
            let quiet_until = if is_order { self.quiet_until[1] } else { self.quiet_until[0].max(band.quiet_until) };
            if now >= quiet_until && self.roll.index(body).is_some_and(is_heard) {
                band.quiet_until = now + HUSH_TICKS.0;
                self.quiet_until[..=usize::from(is_order)].fill(now + HUSH_TICKS.1);
                Witnesses::of(body, ctx).tell(Called { body, call }, ctx);
            }
        }
    }

    /// What goes on while the game is paused.
    pub fn serve(&mut self, ctx: &mut Ctx) {
        let is_wanted = self.watcher.is_some() || !self.ring.waiting.is_empty();
        let Some(ground) = is_wanted.then(|| self.ground(ctx)).flatten() else { return };
        if !self.ring.waiting.is_empty() {
            self.ring.admit(&ground, ctx);
        }
        self.report(&ground, ctx);
    }

    pub fn stop(&mut self, ctx: &mut Ctx) {
        self.bands.iter().flat_map(|band| &band.agents).for_each(|agent| stand_down(agent.body, ctx));
        self.ring.clear(ctx);
    }
}

impl Band {
    fn mind<'a>(&self, doctrine: &'a Doctrine, difficulty: Difficulty) -> Option<(&'a Brain, &'a Profile)> {
        let brain = doctrine.brains.get(&self.brain)?;
        Some((brain, brain.profile(self.profile.as_deref(), difficulty)?))
    }
}

/// Lets go of a body's controls, which would otherwise stay held.
fn stand_down(body: Entity, ctx: &mut Ctx) {
    if let Some(pose) = ctx.row::<Pose>(body) {
        ctx.send(Drive { body, input: Input { look: pose.look, ..Input::default() } });
    }
}

fn warn_of_unknown(feature: &str, brain: &str, profile: Option<&str>, doctrine: &Doctrine) {
    match (doctrine.brains.get(brain), profile) {
        (None, _) => log::warn!("a squad of {feature} holds still, because there is no brain named {brain:?}"),
        (Some(known), Some(profile)) if !known.profiles.contains_key(profile) => {
            log::warn!("a squad of {feature} has the usual profile, because {brain:?} has none named {profile:?}");
        }
        _ => {}
    }
}
