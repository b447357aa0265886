//! What makes a preset playable. The simulation relies on all of it.

use super::check::{Check, Flaw, ranges};
use keel_contracts::did_you_mean;
use raid_contracts::*;
use std::{collections::BTreeSet, ops::RangeInclusive};

type Range = RangeInclusive<f32>;

pub const MOST_TARGETS: u32 = 1024;
pub const MOST_PLACES: usize = 64;
pub const MOST_WAVES: usize = 256;
const MOST_SAMPLES: usize = 16_384;

const SIZE: Range = 0.1..=1000.0;
const SPAN: Range = 16.0..=100_000.0;
/// A distance, speed or acceleration.
const AMOUNT: Range = 0.0..=100_000.0;
/// One that cannot be nothing.
const POSITIVE: Range = 0.1..=100_000.0;
const SIGNED: Range = -10_000.0..=10_000.0;
const TIME: Range = 0.0..=3600.0;
const INTERVAL: Range = 0.01..=3600.0;
const SHARE: Range = 0.0..=1.0;
const RATE: Range = 0.0..=100.0;
const FACTOR: Range = 0.01..=100.0;
const COUNT: Range = 0.0..=1000.0;
const SOME: Range = 1.0..=1000.0;
const POINTS: Range = 0.0..=10_000_000.0;

pub fn flaws(preset: &Preset) -> Vec<Flaw> {
    let mut all = Check::default();
    let (check, limits) = (&mut all, Limits(preset));
    check.require(!preset.title.trim().is_empty(), "title", "is empty", "give the preset a name to show");
    ranges!(check, preset; hz: 10.0..=480.0);
    check.under("world", |check| limits.world(check));
    check.under("view", |check| {
        let width = *SPAN.start()..=limits.across().end().max(0.0);
        ranges!(check, preset.view; width: width; anchor: SHARE; lead_s: -10.0..=10.0; slide: POSITIVE);
    });
    check.under("craft", |check| limits.craft(check, &preset.craft));
    check.under("targets", |check| limits.targets(check, &preset.targets));
    limits.places(check);
    check.length("enemies", preset.enemies.len(), 0..=256);
    check.under("enemies", |check| {
        preset.enemies.iter().for_each(|(id, kind)| check.under(id.as_str(), |check| limits.enemy(check, kind)));
    });
    check.length("waves", preset.waves.len(), 1..=MOST_WAVES);
    check.each("waves", &preset.waves, |check, wave| limits.wave(check, wave));
    check.under("rules", |check| limits.rules(check, &preset.rules));
    all.flaws
}

/// How many targets a wave begins with, at most.
pub fn population(preset: &Preset) -> u32 {
    preset.sources.iter().fold(preset.targets.count, |total, source| total.saturating_add(source.count))
}

#[derive(Clone, Copy)]
struct Limits<'a>(&'a Preset);

impl Limits<'_> {
    /// The world's x. It is empty, and so checks nothing, while the width is itself a flaw.
    fn across(self) -> Range {
        0.0..=if SPAN.contains(&self.0.world.width) { self.0.world.width } else { -1.0 }
    }

    fn heights(self) -> Range {
        self.0.world.top..=self.0.world.bottom
    }

    fn kind(self, check: &mut Check, field: &str, kind: KindId) {
        if self.0.kind(kind).is_none() {
            let help = did_you_mean(kind.as_str(), self.0.enemies.keys().map(KindId::as_str));
            check.require(false, field, format!("is {kind:?}, but `enemies` has no such kind"), help);
        }
    }

    fn world(self, check: &mut Check) {
        let world = &self.0.world;
        let least_bottom = if SIGNED.contains(&world.top) { world.top + SPAN.start() } else { *SIGNED.start() };
        ranges!(check, world; width: SPAN; top: SIGNED; bottom: least_bottom..=*SPAN.end());
        check.under("ground", |check| match world.ground {
            Ground::Flat { y } => ranges!(check; y: self.heights()),
            Ground::Generated { step, min, max, slope, .. } => {
                let finest = (self.across().end() / MOST_SAMPLES as f32).max(*POSITIVE.start());
                ranges!(check; step: finest..=*SPAN.end(); slope: AMOUNT);
                ranges!(check; min: self.heights(); max: min.max(world.top)..=world.bottom);
            }
            Ground::Profile { step, ref heights } => {
                ranges!(check; step: POSITIVE);
                check.length("heights", heights.len(), 1..=MOST_SAMPLES);
                check.each("heights", heights, |check, y| check.within("", *y, &self.heights()));
            }
        });
    }

    fn craft(self, check: &mut Check, craft: &Craft) {
        ranges!(check, craft;
            width, height: SIZE; start_x: self.across(); start_y: self.heights(); accel, max_speed: POSITIVE;
            drag: RATE; carry_offset: AMOUNT; turn_s, auto_face_s, death_s, respawn_s, invulnerable_s: TIME;
            capacity, lives: SOME; max_smart_bombs: COUNT; smart_bombs: 0.0..=craft.max_smart_bombs as f32;
            bullet_score: POINTS;
        );
        let can_face_front = craft.facings == Facings::Three;
        let help = "set `facings: Three`, or do without the front";
        check.require(can_face_front || craft.start_facing != Facing::Front, "start_facing", "is `Front`", help);
        check.under("vertical", |check| match craft.vertical {
            Vertical::Direct { speed, max_speed, ramp } => {
                ranges!(check; speed: POSITIVE; max_speed: speed.max(0.1)..=*AMOUNT.end(); ramp: AMOUNT);
            }
            Vertical::Inertial { accel, drag, max_speed } => ranges!(check; accel, max_speed: POSITIVE; drag: RATE),
        });
        check.maybe("landing", &craft.landing, |check, landing| ranges!(check, landing; crash_speed: POSITIVE));
        check.maybe("awards", &craft.awards, |check, awards| {
            ranges!(check, awards; every: 1.0..=1e9; lives, smart_bombs: COUNT);
        });
        check.maybe("hyperspace", &craft.hyperspace, |check, hyperspace| {
            ranges!(check, hyperspace; away_s: INTERVAL; death_chance: SHARE);
        });
        check.under("weapons", |check| {
            check.maybe("side", &craft.weapons.side, Self::weapon);
            check.maybe("forward", &craft.weapons.forward, |check, weapon| {
                Self::weapon(check, weapon);
                check.require(can_face_front, "", "can never fire", help);
                let complaint = "is `Beam`, which has no way to go from a craft that faces front";
                check.require(weapon.kind != WeaponKind::Beam, "kind", complaint, "write `Projectile`");
            });
        });
    }

    fn weapon(check: &mut Check, weapon: &Weapon) {
        ranges!(check, weapon;
            speed, gravity: AMOUNT; inherit: SHARE; vy, offset_y: SIGNED; range: POSITIVE; max_active: SOME;
            cooldown_s: TIME; width, height: SIZE; tilt: -10.0..=10.0;
        );
    }

    fn targets(self, check: &mut Check, targets: &Targets) {
        ranges!(check, targets;
            width, height: SIZE; count, restore_every: COUNT; walk_speed, safe_speed, wander: AMOUNT;
            turn_rate: SHARE; gravity, max_fall: POSITIVE; safe_land_score: POINTS;
        );
        check.each("catch_scores", &targets.catch_scores, |check, score| check.within("", *score as f32, &POINTS));
        let (can_land, to_land) = (self.0.craft.landing.is_some(), "give `craft.landing`");
        check.maybe("board", &targets.board, |check, board| {
            ranges!(check, board; radius, run_speed: POSITIVE; interval_s: TIME; follow_height: AMOUNT);
            check.require(can_land, "", "needs a craft that lands", to_land);
        });
        check.under("delivery", |check| match targets.delivery {
            Delivery::Ground { score } => {
                ranges!(check; score: POINTS);
                let help = "deliver to a `Zone`, or remove `board`";
                check.require(targets.board.is_none(), "", "gives passengers nowhere to get out", help);
            }
            Delivery::Zone { score, interval_s, walk_speed } => {
                ranges!(check; score: POINTS; interval_s: TIME; walk_speed: POSITIVE);
                check.require(!self.0.zones.is_empty(), "", "is to a zone, and there is none", "add one to `zones`");
                check.require(can_land, "", "needs a craft that lands", to_land);
            }
        });
    }

    fn places(self, check: &mut Check) {
        let (preset, across) = (self.0, self.across());
        let after = |x0: f32| if across.contains(&x0) { x0 + 1.0..=across.end().max(x0 + 1.0) } else { across.clone() };
        let (mut sources, mut zones) = (BTreeSet::new(), BTreeSet::new());
        check.length("sources", preset.sources.len(), 0..=MOST_PLACES);
        check.each("sources", &preset.sources, |check, source| {
            check.require(sources.insert(source.id), "id", "is already taken", "give each source its own id");
            ranges!(check, source;
                x: across; width, height: SIZE; count: COUNT; hp: SOME; release_interval_s: TIME; score: POINTS;
            );
        });
        let (total, help) = (population(preset), format!("have at most {MOST_TARGETS}"));
        let fits = total <= MOST_TARGETS || preset.sources.is_empty();
        check.require(fits, "sources", format!("bring the targets to {total} in all"), help);
        check.length("zones", preset.zones.len(), 0..=MOST_PLACES);
        check.each("zones", &preset.zones, |check, zone| {
            check.require(zones.insert(zone.id), "id", "is already taken", "give each zone its own id");
            ranges!(check, zone; x0, door: across; x1: after(zone.x0));
        });
        check.maybe("territory", &preset.territory, |check, it| ranges!(check, it; x0: across; x1: after(it.x0)));
    }

    fn enemy(self, check: &mut Check, kind: &EnemyKind) {
        ranges!(check, kind; score: POINTS; width, height: SIZE; hp: SOME; appear_s: TIME);
        check.maybe("shot", &kind.shot, |check, shot| {
            ranges!(check, shot; interval_s, life_s: INTERVAL; speed, range: POSITIVE; spread: AMOUNT; lead: SHARE; size: SIZE);
            shot.reach.iter().for_each(|reach| check.within("reach", *reach, &AMOUNT));
        });
        check.under("behaviour", |check| match &kind.behaviour {
            Behaviour::Abductor(it) => {
                ranges!(check, it; speed, climb, grab_speed: POSITIVE; hover, align, grab_offset: AMOUNT; lift_to: self.heights());
                self.kind(check, "becomes", it.becomes);
            }
            Behaviour::Hunter(it) => ranges!(check, it; speed_x, speed_y, close, avoid, hop: AMOUNT),
            Behaviour::Baiter(it) => ranges!(check, it; speed, speed_y: AMOUNT; retarget_s: INTERVAL),
            Behaviour::Bomber(it) => ranges!(check, it;
                speed, keep_away: AMOUNT; cruise_min: self.heights();
                cruise_max: it.cruise_min.max(self.0.world.top)..=self.0.world.bottom;
                mine_rate: RATE; mine_life_s: INTERVAL; max_mines: COUNT; mine_size: SIZE;
            ),
            Behaviour::Pod(it) => {
                ranges!(check, it; speed: AMOUNT; min, cap: COUNT; max: it.min as f32..=*COUNT.end());
                self.kind(check, "releases", it.releases);
            }
            Behaviour::Swarmer(it) => ranges!(check, it; speed, accel, max_speed_y, pass: AMOUNT),
            Behaviour::Tank(it) => ranges!(check, it; speed, engage, standoff, spread: AMOUNT),
            Behaviour::Jet(it) => {
                ranges!(check, it; speed: POSITIVE; track: AMOUNT);
                let help = "give the kind a `shot`, or write `false`";
                check.require(!it.bomb_landed || kind.shot.is_some(), "bomb_landed", "has nothing to drop", help);
            }
            Behaviour::Mine(it) => ranges!(check, it; speed, accel: AMOUNT),
        });
    }

    fn wave(self, check: &mut Check, wave: &Wave) {
        ranges!(check, wave; speed, fire: FACTOR; bonus_per_target: POINTS);
        for (list, length) in
            [("squads", wave.squads.len()), ("start", wave.start.len()), ("spawners", wave.spawners.len())]
        {
            check.length(list, length, 0..=MOST_PLACES);
        }
        check.each("squads", &wave.squads, |check, squad| {
            self.kind(check, "kind", squad.kind);
            ranges!(check, squad; total: COUNT; size, max_active: SOME; interval_s: INTERVAL);
        });
        let mut room = self.0.rules.max_enemies;
        check.each("start", &wave.start, |check, group| {
            self.kind(check, "kind", group.kind);
            ranges!(check, group; group: SOME);
            let (complaint, help) = ("is more than `rules.max_enemies` has room for", format!("write at most {room}"));
            check.require(group.count <= room, "count", complaint, help);
            room = room.checked_sub(group.count).unwrap_or(room);
        });
        check.maybe("spoiler", &wave.spoiler, |check, spoiler| {
            self.kind(check, "kind", spoiler.kind);
            ranges!(check, spoiler; interval_s, min_s: INTERVAL; step_s: TIME; fast_below, faster_below, cap: COUNT);
        });
        check.each("spawners", &wave.spawners, |check, spawner| {
            self.kind(check, "kind", spawner.kind);
            ranges!(check, spawner; max, after_trips: COUNT; interval_s: INTERVAL; delay_s: TIME);
        });
        check.maybe("escalate", &wave.escalate, |check, step| {
            ranges!(check, step; every_s: INTERVAL; speed, fire: RATE; max_speed, min_fire: FACTOR);
        });
        let counts = |kind, count| count > 0 && self.0.kind(kind).is_none_or(|kind| kind.counts);
        let has_a_foe = wave.squads.iter().any(|squad| counts(squad.kind, squad.total))
            || wave.start.iter().any(|group| counts(group.kind, group.count));
        let help = "give it a squad or a starting group of a kind that counts";
        check.require(has_a_foe || self.0.rules.objective != Objective::Destroy, "", "has nothing to destroy", help);
    }

    fn rules(self, check: &mut Check, rules: &Rules) {
        ranges!(check, rules; wave_break_s: TIME; max_enemies, max_shots: SOME);
        check.under("ramp", |check| {
            ranges!(check, rules.ramp; speed, fire: RATE; max_speed, min_fire: FACTOR; spoiler_s: TIME);
        });
        let Objective::Rescue { goal, bonus } = rules.objective else { return };
        check.under("objective", |check| {
            let (targets, total) = (&self.0.targets, population(self.0));
            ranges!(check; goal: 0.0..=total as f32);
            check.maybe("bonus", &bonus, |check, bonus| ranges!(check, bonus; per_saved, perfect: POINTS));
            check.require(total > 0, "", "has nobody to rescue", "set `targets.count`, or add to `sources`");
            let help = "give `targets.board`, or set `targets.catch`";
            check.require(targets.board.is_some() || targets.catch, "", "gives no way to pick anyone up", help);
        });
    }
}
