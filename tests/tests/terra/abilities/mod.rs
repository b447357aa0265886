//! Skills, auras, Ultimates, tentacles and grenades, with `combat`, in the real host.

mod casting;
mod catalogue;
#[path = "../../../examples/tutor/lesson.rs"]
mod lesson;
mod scaling;

use campaign_contracts::Class;
use gear_contracts::{
    Assigned, Belongings, Branch, DockRow, Gear, Kind, OrdnanceFamily, Slot, Spent, Syllabus, TentacleSet, Training,
    Usage,
};
use keel_contracts::{
    Entity,
    glam::{Vec3, vec3},
    topics::{
        input::{Key, PadAxis, PadButton},
        scene::{Batch, Trail},
        sound::Sound,
        ui::Fill,
    },
};
use keel_tests::{
    Bench,
    terra::{Fight, LAG_TICKS, Plan, edit_content},
};
use lesson::Lesson;
use std::collections::BTreeSet;
use terra_contracts::{
    slots::{GearPips, Polarity},
    *,
};

const STURDY: f32 = 100_000.0;

/// One kill fills the Ultimate meter, and pays no Energy.
fn plan(features: &[&str]) -> Plan {
    let generous = |rules: String| rules.replace("per_kill: 8", "per_kill: 100").replace("per_kill: 6", "per_kill: 0");
    Plan::with(&[&["abilities", "singularity"][..], features].concat()).edit("singularity/rules.ron", generous)
}

fn start() -> Fight {
    let mut fight = plan(&[]).fixture("tutor").start();
    fight.listen::<Spent>();
    fight
}

/// The first skill is on Q, the first set and G alike, for whichever takes it.
fn training(skills: &[&str]) -> Training {
    let first = Some(skills[0].to_owned());
    let mut training = Training { grenade: first.clone(), ..Training::default() };
    training.ranks = skills.iter().map(|id| (id.to_string(), 1)).collect();
    training.hotbar[0] = Some(Assigned::Ultimate(0));
    training.dock[0] = DockRow { ultimate: first, cells: [None, skills.get(1).map(ToString::to_string), None, None] };
    training
}

fn mounted(polarity: Polarity, skill: &str) -> Training {
    Training { tentacles: vec![TentacleSet { polarity, skill: Some(skill.to_owned()) }], ..training(&[skill]) }
}

/// Starts a new life at the origin, with this training and no other body.
fn train(fight: &mut Fight, training: Training) -> &mut Fight {
    let player = fight.player;
    for body in fight.rows::<Body>().into_keys() {
        fight.order(Remove(body));
    }
    fight.order(Lesson::Train(player, Box::new(training)));
    let fall = Place { body: player, position: Vec3::Y * 2.0 * Level::ABYSS_M, look: Look::default() };
    fight.order(fall).tick(2).order(Revive(player)).place(Vec3::ZERO, 0.0)
}

fn grant<'a>(fight: &'a mut Fight, stats: &[(Stat, f32)]) -> &'a mut Fight {
    let bonuses = stats.iter().map(|&(stat, amount)| Bonus { stat, amount, when: When::Always, seat: None });
    fight.order(Lesson::Grant(Bonuses([(fight.player, bonuses.collect())].into()))).tick(2)
}

fn foe(fight: &mut Fight, ahead_m: f32) -> Entity {
    let pools = Some(Pools { health: STURDY, ..Pools::default() });
    fight.summon(Spawn { position: Vec3::NEG_Z * ahead_m, pools, ..Spawn::default() })
}

fn shoot(fight: &mut Fight, attacker: Entity, target: Entity, channel: Channel, points: f32) -> &mut Fight {
    fight.order(Inflict(Damage::new(attacker, target, Source::Gun, channel, points))).tick(1)
}

fn charge(fight: &mut Fight) -> &mut Fight {
    let grunt = fight.dummy(vec3(0.0, 0.0, 200.0));
    shoot(fight, fight.player, grunt, Channel::Kinetic, 500.0).settle()
}

/// What skills have dealt since the last call.
fn dealt(fight: &mut Fight) -> f32 {
    fight.heard::<Hit>().iter().filter(|hit| hit.source == Source::Skill).map(|hit| hit.amount).sum()
}

fn pips(fight: &mut Fight) -> GearPips {
    fight.settle().host.view().claimants().remove(0).1
}

fn own<O: keel_contracts::topic::Output>(fight: &mut Fight) -> Vec<O> {
    fight.host.take::<O>().into_iter().filter(|(from, _)| &**from == "abilities").map(|(_, it)| it).collect()
}

fn says(fight: &mut Fight, words: &str) -> bool {
    own::<Fill>(fight);
    format!("{:?}", own::<Fill>(fight.settle().frame())).contains(words)
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 0.01 * expected.abs().max(1.0), "{found} is not {expected}");
}

/// The sum of the player's bonuses, as JSON.
fn stats(fight: &mut Fight) -> String {
    fight.authority().topic_json("terra.combat.stats").unwrap_or_default().to_string()
}
