//! One body's swings: when one may start, where it lunges and what it cuts. Both halves run this.

use crate::{
    content::{Armory, Rules},
    weapon::{self, Bearer, Weapon},
};
use keel_contracts::{glam::Vec3, prelude::*, ticks};
use terra_contracts::{
    melee::{Build, Sheaths, Sight},
    *,
};

/// A blade is swung this far below the eye.
const BELOW_EYE_M: f32 = 0.45;
/// How near its path a body must be to stop a lunge.
const SHOULDER_M: f32 = 0.3;

#[derive(Serialize, Deserialize)]
pub struct Swing {
    pub build: Build,
    pub seat: Seat,
    pub bearer: Bearer,
    pub direction: Vec3,
    /// The first and last ticks of its window.
    pub opens: u64,
    pub closes: u64,
    pub struck: Vec<Entity>,
    gesture: Gesture,
    /// The tick at which its lunge starts, until it has.
    springs: Option<u64>,
    /// How far under the eye the blade is.
    drop_m: f32,
    /// Where the blade's height was as the lunge began.
    start: Vec3,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Wielder {
    pub swing: Option<Swing>,
    /// The tick from which each [`Hand`] may swing.
    ready: [u64; 2],
    /// The last swing's place in its chain.
    step: u8,
    /// A press that is waiting for its hand, and the tick at which it is forgotten.
    wish: Option<(Hand, u64)>,
}

impl Wielder {
    pub fn ready_at(&self, hand: Hand) -> u64 {
        self.ready[hand as usize]
    }

    /// Reads a tick's triggers, and gives the swing that they start.
    pub fn pull(&mut self, pose: &Pose, rules: &Rules, now: u64) -> Option<(Hand, u8)> {
        let armed = || [Hand::Right, Hand::Left].into_iter().filter(|hand| weapon::held(pose, *hand).is_some());
        let wrist = if pose.hands.with(ItemKind::Shield) == Some(Hand::Left) { Hand::Right } else { Hand::Left };
        let asking = |is_asked: fn(Pull) -> bool| {
            let strikes = is_asked(pose.triggers.strike);
            let pulled = armed().filter(|hand| strikes || is_asked(pose.triggers.of(*hand)));
            pulled.min_by_key(|hand| self.ready_at(*hand)).or(strikes.then_some(wrist))
        };
        let (pressed, down) = (asking(|pull| pull == Pull::Pressed), asking(Pull::is_down));
        let waiting = self.wish.filter(|(_, until)| now <= *until);
        self.wish = pressed.map(|hand| (hand, now + ticks(rules.buffer_seconds))).or(waiting);
        let hand = self.wish.map(|(hand, _)| hand).or(down).filter(|hand| now >= self.ready_at(*hand))?;
        let is_busy = |acting: Acting| matches!(acting.gesture, Gesture::Draw | Gesture::Takedown | Gesture::Bash);
        if is_helpless(pose) || pose.acting.is_some_and(is_busy) {
            return None;
        }
        self.wish = None;
        let ended = self.ready[0].max(self.ready[1]);
        let chains = ended > 0 && now <= ended + ticks(rules.chain_seconds);
        Some((hand, if chains { self.step.wrapping_add(1) } else { 0 }))
    }

    /// Starts the gesture and the lunge, or returns `None` if the hand has nothing to strike with.
    pub fn begin(&mut self, body: Entity, pose: &Pose, stats: &Stats, start: Start, ctx: &mut Ctx) -> Option<()> {
        let (armory, now, Start { hand, direction, sight, .. }) = (ctx.content::<Armory>(), ctx.game_tick(), start);
        let build = weapon::wielded(&ctx.row::<Sheaths>(body)?, pose, hand)?.clone();
        let seat = weapon::seat(pose, hand);
        let bearer = Bearer::of(ctx.row::<Body>(body).as_ref(), pose).with(stats, seat);
        let weapon = armory.borne(&build, armory.feel(ctx.get()), bearer)?;
        let (seconds, Weapon { family, feel, .. }) = (weapon.swing_seconds(), &weapon);
        self.step = if start.step == self.step.wrapping_add(1) { start.step } else { 0 };
        let gesture = family.chain[usize::from(self.step) % family.chain.len()];

        // Counting from when the hand was due keeps swings that come early from adding up.
        let due = now.max(self.ready_at(hand));
        let share = if pose.stance == Stance::DualMelee { feel.dual_share } else { 1.0 };
        self.ready[hand as usize] = due + ticks(seconds);
        self.ready[hand.other() as usize] = self.ready_at(hand.other()).max(due + ticks(seconds * share));

        ctx.send(Act { body, gesture, hand, seconds });
        let at = |share: f32| now + ticks(seconds * share);
        let (springs, opens, closes) = (Some(at(weapon.springs_at())), at(weapon.window().0), at(weapon.window().1));
        let (struck, drop_m, start) = (Vec::new(), drop_m(pose), sight.origin);
        let swing = Swing { build, seat, bearer, direction, opens, closes, struck, gesture, springs, drop_m, start };
        self.swing.insert(swing).spring(body, sight, ctx);
        Some(())
    }
}

/// What a swing is asked to start with.
#[derive(Clone, Copy)]
pub struct Start {
    pub hand: Hand,
    pub step: u8,
    pub direction: Vec3,
    pub sight: Sight,
}

pub fn is_helpless(pose: &Pose) -> bool {
    matches!(pose.verb, Verb::Stagger | Verb::Dead | Verb::Vault(_))
}

/// A giant strikes down, to where an operative's blade would be.
fn drop_m(pose: &Pose) -> f32 {
    let (scale, eye_m) = (pose.scale(), pose.eye().y - pose.position.y);
    BELOW_EYE_M * scale.min(1.0) + eye_m * (1.0 - 1.0 / scale).max(0.0)
}

impl Swing {
    pub fn weapon<'a>(&self, ctx: &mut Ctx<'a>) -> Option<Weapon<'a>> {
        let armory = ctx.content::<Armory>();
        armory.borne(&self.build, armory.feel(ctx.get()), self.bearer)
    }

    /// Starts the lunge, if it is due. A body in its way stops it short.
    pub fn spring(&mut self, body: Entity, sight: Sight, ctx: &mut Ctx) {
        let is_due = self.springs.take_if(|springs| ctx.game_tick() >= *springs).is_some();
        let Some(weapon) = is_due.then(|| self.weapon(ctx)).flatten() else { return };
        self.start = sight.origin - Vec3::Y * self.drop_m;
        let (origin, direction, tick) = (self.start, self.direction, Some(sight.seen_tick));
        let standoff_m = ctx.content::<Armory>().rules.standoff_m * weapon.scale;
        let (range_m, radius_m) = (weapon.lunge_m() + standoff_m, SHOULDER_M * weapon.scale);
        let path = ctx.call(Ray { origin, direction, range_m, radius_m, ignore: Some(body), tick });
        let clear_m = path.ok().and_then(|path| Some(path.bodies.first()?.distance_m)).unwrap_or(range_m);
        let seconds = weapon.swing_seconds() * (weapon.window().1 - weapon.springs_at()) * 0.85;
        ctx.send(Lunge { body, direction, distance_m: (clear_m - standoff_m).max(0.01), seconds });
    }

    pub fn is_open(&self, now: u64) -> bool {
        (self.opens..=self.closes).contains(&now)
    }

    /// The foes that the blade meets for the first time. It covers the whole of the lunge so far.
    pub fn cut(&mut self, body: Entity, weapon: &Weapon, sight: Sight, ctx: &mut Ctx) -> Vec<Contact> {
        let (here, spins) = (sight.origin - Vec3::Y * self.drop_m, self.gesture == Gesture::Spin);
        let (longer, wider) =
            if self.gesture == Gesture::Thrust { ctx.content::<Armory>().rules.thrust } else { (1.0, 1.0) };
        let (reach_m, sweep_m) = (weapon.reach_m() * longer, weapon.sweep_m() * wider);
        let (from, to, radius_m) = if spins {
            (here, here, reach_m)
        } else {
            (self.start, here + self.direction * (reach_m - sweep_m).max(0.0), sweep_m)
        };
        let reach = Reach { from, to, radius_m, ignore: Some(body), tick: Some(sight.seen_tick) };
        let (team, mut met) = (ctx.row::<Body>(body).map(|body| body.team), ctx.call(reach).unwrap_or_default());
        met.retain(|contact| {
            let is_ahead = spins || (contact.point - from).dot(self.direction) >= -SHOULDER_M;
            is_ahead && Some(contact.team) != team && !self.struck.contains(&contact.body)
        });
        met.truncate(usize::from(weapon.family.cleave).saturating_sub(self.struck.len()));
        self.struck.extend(met.iter().map(|contact| contact.body));
        met
    }
}
