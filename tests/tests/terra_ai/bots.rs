//! Bots, and sparring with them.

use crate::yard::*;
use campaign_contracts::{Squad, Temper};
use keel_contracts::{
    Entity, Rng, TICK_HZ,
    glam::{Vec3, vec3},
    topics::{
        input::Key,
        ui::{Action, UiAction},
    },
};
use keel_tests::{
    campaign::screens,
    terra::{Fight, LAG_TICKS, Plan},
};
use terra_contracts::*;

const LADDER: [&str; 8] = ["cadet", "trainee", "contender", "duelist", "specialist", "ace", "champion", "paragon"];
pub const PLAYS: Temper = Temper { range_m: (7.0, 22.0), speed_mps: 9.0, nerve: 0.55, burst_seconds: (0.9, 0.35) };

pub fn bot(yard: &mut Yard, team: u8, position: Vec3) -> Entity {
    let body = Body { team: Team(team), rank: Rank::Operative, ..Body::default() };
    yard.summon(Spawn { body, ..recruit(position, Look::along(-position).yaw, RIFLE) })
}

pub fn play(yard: &mut Yard, body: Entity, skill: &str, quarry: Entity) {
    yard.claim(Squad { profile: Some(skill.to_owned()), quarry: Some(quarry), ..squad("bot", &[body], PLAYS) });
}

#[test]
fn each_skill_beats_the_one_two_rungs_under_it_in_most_duels() {
    let perch = Solid::block(Vec3::Y * 199.0, Vec3::splat(2.0));
    let crates = [(-7.0, 3.0), (7.0, -3.0), (2.0, 9.0), (-2.0, -9.0)].map(|(x, z)| wall(x, z, vec3(2.5, 1.2, 2.5)));
    let (mut yard, mut rng) = (Yard::new(plan(), &[&crates[..], &[perch]].concat()), Rng::new(5));
    let mut duel = |skills: [&str; 2]| {
        yard.clear();
        yard.place(Vec3::Y * 200.0, 0.0);
        let place = Look { yaw: rng.range(0.0, 6.3), pitch: 0.0 }.forward() * rng.range(12.0, 16.0);
        let bodies = [bot(&mut yard, 2, place), bot(&mut yard, 3, -place)];
        (0..2).for_each(|side| play(&mut yard, bodies[side], skills[side], bodies[1 - side]));
        (0..60 * TICK_HZ).find_map(|_| yard.tick(1).heard::<Killed>().first().map(|kill| kill.target == bodies[1]))
    };
    let mut wins = |high: usize, low: usize| {
        let won = |round: &u8| match round % 2 {
            0 => duel([LADDER[high], LADDER[low]]) == Some(true),
            _ => duel([LADDER[low], LADDER[high]]) == Some(false),
        };
        (0..16).filter(won).count()
    };
    let wins: Vec<_> = (2..8).map(|high| wins(high, high - 2)).collect();
    assert!(wins.iter().all(|wins| *wins > 8) && wins.iter().sum::<usize>() >= 72, "of 16 each: {wins:?}");
}

#[test]
fn a_bot_sprints_slides_jumps_twice_dodges_and_rolls() {
    let mut yard = Yard::new(hardy(), &[]);
    let (player, mut verbs) = (yard.player, Vec::new());
    let body = bot(&mut yard, 1, vec3(35.0, 0.0, -35.0));
    play(&mut yard, body, "paragon", player);
    for side in [1.0, -1.0, 1.0, -1.0] {
        yard.place(vec3(-30.0, 0.0, 30.0) * side, 0.0);
        yard.wound(body, 1.0);
        verbs.extend(yard.film(&[body], 9).concat().iter().map(|pose| pose.verb));
    }
    for verb in [Verb::Sprint, Verb::Slide, Verb::Air, Verb::DoubleJump, Verb::Dodge, Verb::Roll] {
        assert!(verbs.contains(&verb), "it never did a {verb:?}");
    }
}

#[test]
fn a_bot_vaults_a_barrier_that_a_soldier_walks_round() {
    let barrier = Solid { vaultable: true, ..wall(0.0, -25.0, vec3(16.0, 1.1, 0.6)) };
    let mut yard = Yard::new(hardy(), &[barrier, wall(0.0, -5.0, vec3(78.0, 3.0, 0.5))]);
    for (brain, vaults) in [("bot", true), ("patrol", false)] {
        yard.clear();
        let (body, post) = (bot(&mut yard, 1, vec3(0.0, 0.0, -31.0)), vec3(0.0, 0.0, -18.0));
        let film = yard.claim(Squad { beat: vec![post], ..squad(brain, &[body], PLAYS) }).film(&[body], 8).concat();
        assert_eq!(film.iter().any(|pose| matches!(pose.verb, Verb::Vault(_))), vaults);
        assert_eq!(film.iter().any(|pose| pose.position.x.abs() > 8.0), !vaults);
        assert!(yard.at(body).distance(post) < 1.0, "the {brain} is at {}", yard.at(body));
    }
}

fn operate(fight: &mut Fight, id: &str, kind: Action) {
    let screens = screens(&mut fight.host);
    assert!(screens.iter().find_map(|screen| screen.root.find(id)).is_some_and(|node| !node.disabled), "no {id}");
    fight.post(UiAction { id: id.to_owned(), kind }).settle();
}

fn bots(fight: &mut Fight) -> Vec<Body> {
    fight.rows::<Body>().into_values().filter(|body| body.name.ends_with(" Bot")).collect()
}

#[test]
fn the_pause_menu_adds_a_bot_of_the_chosen_skill_that_comes_to_fight_and_clears_it() {
    let mut fight = Plan::with(&["pause-menu", "firehand", "range", "ai"])
        .lag(LAG_TICKS)
        .settings("ai", "(sparring: true)")
        .start();
    fight.tap(Key::Escape).settle();
    operate(&mut fight, "ai.skill", Action::Select(5));
    operate(&mut fight, "ai.add", Action::Click);
    let added = bots(fight.tick(20));
    assert_eq!(
        Vec::from_iter(added.iter().map(|it| (&*it.name, it.rank, it.team))),
        [("Ace Bot", Rank::Operative, Team::HOSTILES)]
    );
    let player = fight.player;
    fight.tap(Key::Escape).until(30 * TICK_HZ, |fight| fight.heard::<Hit>().iter().any(|hit| hit.target == player));
    operate(fight.tap(Key::Escape).settle(), "ai.clear", Action::Click);
    assert_eq!(bots(&mut fight), []);
}

#[test]
fn without_the_setting_sparring_is_neither_offered_nor_allowed() {
    let mut fight = Plan::with(&["pause-menu", "ai"]).start();
    let screens = screens(&mut fight.tap(Key::Escape).settle().host);
    assert!(!screens.is_empty() && screens.iter().all(|screen| screen.root.find("ai.add").is_none()));
    fight.post(UiAction { id: "ai.add".to_owned(), kind: Action::Click }).tick(20);
    assert_eq!((bots(&mut fight), fight.refusals()), (vec![], vec![Refusal::Unable]));
}
