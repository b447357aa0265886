//! One step's fight, for all who are on that step: its waves, its clock, and seeing that no enemy can stall it.

use super::{
    field::{Field, Muster, Operative, living},
    orders::{Aim, Crew, Orders},
};
use crate::{
    progress::StepId,
    story::{Line, Wave, ticks},
    topics::{Mark, News, Score, Tally},
};
use campaign_contracts::Site;
use keel_contracts::{glam::Vec3, prelude::*};
use std::collections::{BTreeMap, BTreeSet};
use terra_contracts::{Body, Look, Place, Rank, Remove};

#[derive(Default, Serialize, Deserialize)]
pub struct Fight {
    pub id: StepId,
    pub bodies: Vec<Entity>,
    /// The players who are in it, living or not, each with how it stands for them. It ends with the last of them.
    pub members: BTreeMap<Entity, Option<Tally>>,
    /// Every player who has been in it.
    veterans: BTreeSet<Entity>,
    waves_sent: usize,
    bodies_sent: u32,
    /// Whether a player has come into the site, or struck one of its enemies.
    joined: bool,
    held_ticks: u32,
    /// The site that each player last used, and how many ticks ago.
    touches: BTreeMap<Entity, (String, u32)>,
    /// Since the field thinned enough for the next wave.
    thin_ticks: u32,
    /// Since a player last struck one of its enemies.
    stalled_ticks: u32,
}

impl Fight {
    pub fn new(id: StepId) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn admit(&mut self, player: Entity) {
        self.members.insert(player, None);
        self.veterans.insert(player);
    }

    pub fn struck(&mut self, target: Entity) {
        if self.bodies.contains(&target) {
            (self.joined, self.stalled_ticks) = (true, 0);
        }
    }

    pub fn touched(&mut self, player: Entity, site: &str) {
        self.touches.insert(player, (site.to_owned(), 0));
    }

    /// Indoors, it counts for everyone on its step, since they came together. In the open, only for those who took part.
    pub fn crew<'f, 'a>(&self, orders: &Orders, field: &'f Field<'a>) -> Crew<'f, 'a> {
        let is_in = |it: &&Operative| {
            self.members.contains_key(&it.body) || it.pose.is_alive() && field.is_approaching(it, orders.site)
        };
        let is_entitled =
            |it: &&Operative| it.hand(&self.id).is_some() && (!field.is_outdoors() || self.veterans.contains(&it.body));
        let taking_part = field.players.iter().filter(is_in).count().min(field.story.direction.largest_party.into());
        Crew {
            standing: field.living().filter(is_in).collect(),
            entitled: field.players.iter().filter(is_entitled).collect(),
            party: field.size.unwrap_or(taking_part as u8),
        }
    }

    /// Counts the dead and runs the clocks. It returns whether the fight is won.
    pub fn tick(&mut self, orders: &Orders, crew: &Crew, field: &Field, ctx: &mut Ctx) -> bool {
        let direction = &field.story.direction;
        let alive: Vec<_> = self.bodies.iter().filter_map(|body| Some((*body, living(*body, ctx)?))).collect();
        self.bodies = alive.iter().map(|(body, _)| *body).collect();
        self.joined |= crew.standing.iter().any(|player| player.is_in(orders.site));
        let is_thin = alive.len() as u32 <= direction.overlap * u32::from(crew.party);
        self.thin_ticks = if is_thin { self.thin_ticks + 1 } else { 0 };

        let window_ticks = if let Aim::Together(seconds) = orders.aim { seconds * TICK_HZ } else { 0 };
        self.touches.values_mut().for_each(|(_, age_ticks)| *age_ticks += 1);
        self.touches.retain(|_, (_, age_ticks)| *age_ticks <= window_ticks);
        let is_taken = |mark: &&Site| match orders.aim {
            Aim::Together(_) => self.touches.values().any(|(site, _)| *site == mark.id),
            _ => crew.standing.iter().any(|player| player.is_in(mark)),
        };
        let taken: Vec<_> = orders.marks.iter().map(is_taken).collect();
        let wanted = crew.wanted(orders);
        let inside = taken.iter().filter(|is_taken| **is_taken).count() >= wanted;

        let (score, is_won) = match orders.aim {
            Aim::Hold(of) => {
                self.held_ticks += u32::from(inside);
                (Score::Hold { seconds: self.held_ticks / TICK_HZ, of, inside }, self.held_ticks >= of * TICK_HZ)
            }
            Aim::Together(seconds) => (Score::Together { seconds }, inside),
            Aim::Clear => {
                self.unstall(&alive, orders, field, ctx);
                let waves = orders.encounter.waves.iter().skip(self.waves_sent);
                let to_come: u32 = waves.map(|wave| wave.headcount_for(crew.party, direction)).sum();
                let down = self.bodies_sent.saturating_sub(alive.len() as u32);
                (Score::Kills { down, of: self.bodies_sent + to_come }, alive.is_empty() && to_come == 0)
            }
        };
        let dealt = deal_marks(orders, crew);
        let is_few = orders.aim == Aim::Clear && self.joined && alive.len() as u32 <= direction.stragglers;
        for player in &field.players {
            let Some(tally) = self.members.get_mut(&player.body) else { continue };
            let places = alive.iter().map(|(_, feet)| *feet).filter(|_| is_few);
            let straggler =
                places.min_by(|a, b| player.distance_m(*a).total_cmp(&player.distance_m(*b))).map(Vec3::round);
            let (mission, marks) =
                (self.id.mission.clone(), marks(orders, &taken, dealt.get(&player.body).copied(), player));
            *tally = Some(Tally { mission, score: score.clone(), straggler, marks, wanted: wanted as u8 });
        }
        is_won
    }

    /// While no player lands a blow, enemies that are out of sight are called back to a post, and in the end all but a
    /// boss give up the field. None does in a match, which is won only by fighting.
    fn unstall(&mut self, alive: &[(Entity, Vec3)], orders: &Orders, field: &Field, ctx: &mut Ctx) {
        let direction = &field.story.direction;
        self.stalled_ticks = if self.joined && !alive.is_empty() { self.stalled_ticks + 1 } else { 0 };
        if self.stalled_ticks == 0 || !self.stalled_ticks.is_multiple_of(ticks(direction.recall_seconds).max(1)) {
            return;
        }
        let gives_up = self.stalled_ticks >= ticks(direction.withdraw_seconds);
        let mut posts = field.posts(orders.site);
        let misfit_m = |post: &Vec3| (field.nearest(*post).1 - direction.keep_off_m).abs();
        posts.sort_by(|a, b| misfit_m(a).total_cmp(&misfit_m(b)));
        for ((body, feet), post) in alive.iter().zip(posts.iter().cycle()) {
            if gives_up && field.size.is_none() && ctx.row::<Body>(*body).is_none_or(|body| body.rank != Rank::Boss) {
                ctx.send(Remove(*body));
            } else if gives_up || !field.is_watched(*feet, ctx) {
                ctx.send(Place { body: *body, position: *post, look: Look::along(field.nearest(*post).0 - *post) });
            }
        }
    }

    /// The wave that is due, if one is. Players under strain are given time, but an empty field does not stay so for long.
    pub fn due<'a>(&self, orders: &Orders<'a>, is_building: bool, field: &Field) -> Option<&'a Wave> {
        let (direction, waves) = (&field.story.direction, &orders.encounter.waves);
        let has_waited = |seconds| self.thin_ticks > ticks(seconds);
        let is_time = self.waves_sent == 0
            || self.joined && is_building && has_waited(direction.wave_gap_seconds)
            || self.bodies.is_empty() && has_waited(direction.longest_lull_seconds);
        let index = if orders.aim == Aim::Clear { self.waves_sent } else { self.waves_sent % waves.len() };
        waves.get(index).filter(|_| is_time)
    }

    /// Returns what to tell its members.
    pub fn send(&mut self, wave: &Wave, orders: &Orders, crew: &Crew, field: &Field, ctx: &mut Ctx) -> Option<News> {
        // In the open, the first wave can be taken by surprise.
        let is_alert = self.joined || self.waves_sent > 0 || !field.is_outdoors();
        // It goes for those whose fight it is, in turn, and for their helpers only while none of them stands.
        let (members, helpers): (Vec<_>, Vec<_>) =
            crew.standing.iter().map(|player| player.body).partition(|body| self.members.contains_key(body));
        let mut foes = if members.is_empty() { helpers } else { members };
        let turn = self.waves_sent % foes.len().max(1);
        foes.rotate_left(turn);
        let muster =
            Muster { groups: &wave.groups, posts: &field.posts(orders.site), foes: &foes, party: crew.party, is_alert };
        let (sent, waves) = (self.waves_sent, orders.encounter.waves.len());
        (self.thin_ticks, self.stalled_ticks) = (0, 0);
        let Ok(bodies) = field.deploy(muster, ctx) else {
            self.waves_sent = waves;
            return (sent == 0).then(|| News::Note("No enemies are loaded, so this fight passes.".to_owned()));
        };
        (self.waves_sent, self.bodies_sent) = (sent + 1, self.bodies_sent + bodies.len() as u32);
        self.bodies.extend(bodies);
        (!wave.on_start.is_empty() && sent < waves)
            .then(|| News::Urged(wave.on_start.iter().map(Line::comms).collect()))
    }
}

/// Gives each player who stands a mark of their own while they last, so that a party that comes in together splits up.
fn deal_marks(orders: &Orders, crew: &Crew) -> BTreeMap<Entity, usize> {
    let mut pairs = Vec::new();
    for (index, mark) in orders.marks.iter().enumerate() {
        let claim =
            |player: &&Operative| (!player.is_in(mark), player.distance_m(mark.position) as u32, player.body, index);
        pairs.extend(crew.standing.iter().map(claim));
    }
    pairs.sort();
    let mut dealt = BTreeMap::new();
    for (.., body, index) in pairs {
        if dealt.values().all(|other| *other != index) {
            dealt.entry(body).or_insert(index);
        }
    }
    dealt
}

/// A player who was dealt no mark has the nearest.
fn marks(orders: &Orders, taken: &[bool], dealt: Option<usize>, player: &Operative) -> Vec<Mark> {
    let marks = || orders.marks.iter().zip(taken).enumerate();
    let nearest =
        || marks().min_by_key(|(_, (mark, _))| player.distance_m(mark.position) as u32).map(|(index, _)| index);
    let yours = dealt.or_else(nearest);
    marks()
        .map(|(index, (mark, &is_taken))| Mark { site: mark.id.clone(), is_taken, is_yours: Some(index) == yours })
        .collect()
}
