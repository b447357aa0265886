//! The part in each of a server's instances. It only listens, after `combat` has dealt its damage, and tells the services.

mod extras;
mod reel;
pub mod signals;

use crate::{
    case::Category,
    clip::{Clip, Mark, Part, SPOT_TICKS, Shot},
    content::Rules,
    link::{Alarm, Ask, Footage, Subpoena, Testimony},
};
use extras::Extras;
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{Address, Date, net::Peer, server::ServerInfo, store::Owner},
};
use reel::Reel;
use signals::{Aim, Pulse, Refusals};
use std::collections::BTreeMap;
use terra_contracts::{Body, Fired, Hit, Pose, Refused, Source, combat::Step};

/// How far a shot's line is drawn.
const TRACER_M: f32 = 30.0;
/// How long a clip waits for its report.
const CUT_TICKS: u64 = 10 * 60 * TICK_HZ as u64;

#[derive(Serialize, Deserialize)]
pub struct Sample;

#[derive(Default, Serialize, Deserialize)]
struct Player {
    body: Entity,
    owner: Owner,
    reel: Reel,
    refusals: Refusals,
    aim: Aim,
    alarms: Allowance,
    cuts: Allowance,
    /// What was cut as they opened the sheet, and of whom.
    cut: Option<(Owner, Clip)>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lookout {
    players: BTreeMap<Peer, Player>,
    /// When the reels last took a spot, while they are running.
    sampled_tick: Option<u64>,
    #[serde(default)]
    pulse: Pulse,
    #[serde(default)]
    extras: Extras,
}

impl Lookout {
    /// For those who were here before this feature was.
    pub fn call_roll(&mut self, ctx: &mut Ctx) {
        ctx.rows::<Body>().iter().for_each(|(body, row)| self.admit(body, Some(&row), ctx));
    }

    pub fn admit(&mut self, body: Entity, row: Option<&Body>, ctx: &mut Ctx) {
        let Some(row) = row else { return self.players.retain(|_, player| player.body != body) };
        if let Some(peer) = row.peer.filter(|peer| self.players.get(peer).is_none_or(|known| known.body != body))
            && let Some(owner) = Owner::of(peer, ctx).filter(|owner| *owner != Owner::LOCAL)
        {
            let refusals = Refusals::from_arrival(ctx.game_tick());
            self.players.insert(peer, Player { body, owner, refusals, ..Player::default() });
            if self.sampled_tick.is_none() {
                self.sample(ctx);
            }
        }
    }

    pub fn sample(&mut self, ctx: &mut Ctx) {
        let (now, seconds) = (ctx.game_tick(), ctx.content::<Rules>().clip_seconds);
        self.sampled_tick = (!self.players.is_empty()).then_some(now);
        let mut feet = Vec::new();
        for player in self.players.values_mut() {
            if let Some(pose) = ctx.row::<Pose>(player.body) {
                player.reel.roll(&pose, now, seconds);
                feet.push(pose.position);
            }
            player.cut.take_if(|(_, clip)| now > clip.last_tick + CUT_TICKS);
        }
        self.extras.roll(&feet, now, seconds, ctx);
        if self.sampled_tick.is_some() {
            ctx.after(SPOT_TICKS, Sample);
        }
    }

    fn with_body(&mut self, body: Entity) -> Option<&mut Player> {
        self.players.values_mut().find(|player| player.body == body)
    }

    fn reel_of(&mut self, body: Entity) -> Option<&mut Reel> {
        let player = self.players.values_mut().find(|player| player.body == body).map(|player| &mut player.reel);
        player.or(self.extras.filmed.get_mut(&body).map(|extra| &mut extra.reel))
    }

    fn cut(&self, target: Owner, reporter: Option<Owner>, ctx: &mut Ctx) -> Option<Clip> {
        let part = |owner| match owner {
            _ if owner == target => Part::Target,
            _ if Some(owner) == reporter => Part::Reporter,
            _ => Part::Bystander,
        };
        let team = ctx.row::<Body>(self.players.values().find(|player| player.owner == target)?.body)?.team;
        let players = self.players.values().map(|player| (part(player.owner), &player.reel));
        let extras =
            self.extras.all().map(|it| (if it.team == team { Part::Bystander } else { Part::Enemy }, &it.reel));
        reel::cut(players.chain(extras).collect(), self.sampled_tick?, ctx)
    }

    pub fn hear(&mut self, peer: Peer, ask: &Ask, ctx: &mut Ctx) {
        if let (&Ask::Cut(target), Some(player)) = (ask, self.players.get_mut(&peer))
            && player.cuts.spend(ctx.content::<Rules>().report_pace, ctx.game_tick())
        {
            let reporter = player.owner;
            let cut = self.cut(target, Some(reporter), ctx).map(|clip| (target, clip));
            self.players.entry(peer).and_modify(|player| player.cut = cut);
        }
    }

    pub fn testify(&mut self, &Subpoena { case, piece, target, clip_for }: &Subpoena, ctx: &mut Ctx) {
        let reporter = self.players.values_mut().find(|player| Some(player.owner) == clip_for);
        let kept = reporter.and_then(|it| it.cut.take_if(|(of, _)| *of == target)).map(|(_, clip)| clip);
        let clip = kept.or_else(|| clip_for.and_then(|_| self.cut(target, clip_for, ctx)));
        ctx.post(Address::Parent, Footage { case, piece, testimony: self.testimony(target, clip) });
    }

    fn testimony(&self, target: Owner, clip: Option<Clip>) -> Testimony {
        let player = self.players.values().find(|player| player.owner == target);
        Testimony { rejects: player.map(|player| player.refusals.counts.clone()).unwrap_or_default(), clip }
    }

    fn raise(&mut self, body: Entity, category: Category, text: String, ctx: &mut Ctx) {
        let (pace, now) = (ctx.content::<Rules>().signals.pace, ctx.game_tick());
        if let Some(target) = self.with_body(body).and_then(|it| it.alarms.spend(pace, now).then_some(it.owner))
            && let Some(instance) = ctx.get::<ServerInfo>().and_then(|server| server.instance)
        {
            let testimony = self.testimony(target, self.cut(target, None, ctx));
            ctx.post(Address::Parent, Alarm { instance, target, category, text, testimony });
        }
    }

    pub fn step(&mut self, peer: Peer, step: &Step, ctx: &mut Ctx) {
        if let Some(player) = self.players.get_mut(&peer) {
            let signals = &ctx.content::<Rules>().signals;
            let clock = ctx.get::<Date>().map_or(ctx.game_tick(), |date| date.unix_seconds * u64::from(TICK_HZ));
            player.refusals.step(ctx.game_tick(), clock, signals);
            player.aim.step(step.input.look, signals);
        }
    }

    /// A slow second is known only once it is over, so the excuse lasts through the next.
    pub fn keep_time(&mut self, date: Option<&Date>, ctx: &mut Ctx) {
        let now = ctx.game_tick();
        if date.is_some_and(|date| self.pulse.is_slow(date.unix_seconds, now)) {
            self.players.values_mut().for_each(|player| player.refusals.excuse(now, 2));
        }
    }

    pub fn refused(&mut self, &Refused { body, why }: &Refused, ctx: &mut Ctx) {
        let (signals, now) = (&ctx.content::<Rules>().signals, ctx.game_tick());
        if let Some(text) = self.with_body(body).and_then(|player| player.refusals.count(why, now, signals)) {
            self.raise(body, Category::Other, text, ctx);
        }
    }

    pub fn fired(&mut self, &Fired { body, origin, direction, .. }: &Fired, ctx: &mut Ctx) {
        let shot = Shot { tick: ctx.game_tick(), from: origin, to: origin + direction * TRACER_M, mark: Mark::Fired };
        self.reel_of(body).into_iter().for_each(|reel| reel.add(shot));
    }

    pub fn hit(&mut self, hit: &Hit, ctx: &mut Ctx) {
        let Some(reel) = self.reel_of(hit.attacker).filter(|_| hit.source != Source::Status) else { return };
        let mark = match hit.part {
            _ if hit.killed => Mark::Kill,
            terra_contracts::Part::Head => Mark::Head,
            _ => Mark::Hit,
        };
        reel.add(Shot { tick: ctx.game_tick(), from: hit.from, to: hit.point, mark });
        if hit.source == Source::Gun
            && let Some(player) = self.with_body(hit.attacker)
            && let Some(text) = player.aim.hit(hit.target, &ctx.content::<Rules>().signals)
        {
            self.raise(hit.attacker, Category::CombatFeel, text, ctx);
        }
    }
}
