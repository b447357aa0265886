//! The authority with no host, for what takes days on a real server.

use crate::{
    authority::Authority,
    client::Client,
    docket::DAY_SECONDS,
    link::{Due, News},
};
use campaign_contracts::*;
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    testkit::{Kit, Rig},
    topics::{
        Date,
        net::Peer,
        server::ServerInfo,
        store::{Leases, Owner},
    },
};
use market_contracts::{Cents, Mint, Minted, outbox::Paid, tasks::*};
use realm_contracts::Mode;
use std::collections::BTreeSet;
use terra_contracts::{Body, Killed, Part, Pose, Rank, Source};

const PLAYER: Entity = Entity(100);
const FOE: Entity = Entity(101);
const OWNER: Owner = Owner(7);
/// Noon on Tuesday 1 January 2030.
const NOON: u64 = 1_893_499_200;
/// Long enough for a look at the date.
const A_WHILE: u32 = 5 * TICK_HZ + 6;

fn stock() -> Rig {
    Rig::default()
        .file("rotation", include_str!("../../../../content/tasks/rotation.ron"))
        .file("tasks/daily", include_str!("../../../../content/tasks/tasks/daily.ron"))
        .file("tasks/weekly", include_str!("../../../../content/tasks/tasks/weekly.ron"))
        .file("tasks/hard", include_str!("../../../../content/tasks/tasks/hard.ron"))
}

/// With one daily task, `only`, and no others.
fn rig(goal: &str, at: &str) -> Rig {
    let task = format!(r#"{{"only": (title: "T", text: "t", cadence: Daily, cents: 125, goal: {goal}, at: [{at}])}}"#);
    Rig::default().file("tasks", &task).file("rotation", include_str!("../../../../content/tasks/rotation.ron"))
}

fn instance(rig: Rig, locks: &[&str]) -> Kit<Authority> {
    let mut kit: Kit<Authority> = rig.build().unwrap();
    kit.set(&ServerInfo { instance: Some("hall".to_owned()), ..ServerInfo::default() });
    kit.set(&Leases { owners: [(Peer(1), OWNER)].into(), is_down: false });
    let areas = locks.iter().map(|area| (area.to_string(), String::new())).collect();
    kit.put(PLAYER, Some(&Locks { areas, ..Locks::default() }));
    enter(kit)
}

fn enter(mut kit: Kit<Authority>) -> Kit<Authority> {
    let site = |(id, x): (&str, f32)| {
        let (id, name, kind, position) = (id.to_owned(), String::new(), SiteKind::Volume, Vec3::X * x);
        Site { id, name, kind, position, yaw: 0.0, radius_m: 2.0, needs_vision: None, posts: Vec::new() }
    };
    let (info, sites) = (AreaInfo { id: "a".to_owned(), ..AreaInfo::default() }, [("x", 10.0), ("y", 20.0)].map(site));
    kit.set(&Date { unix_seconds: NOON }).set(&Area { info, sites: sites.into(), ..Area::default() });
    let run = Run { character: CharacterId(OWNER.id(1)), number: 0 };
    kit.put(PLAYER, Some(&Character { run, ..Character::default() })).put(PLAYER, Some(&Pose::default()));
    kit.put(PLAYER, Some(&Body { peer: Some(Peer(1)), ..Body::default() })).send(Arrived(PLAYER)).tick(7);
    kit
}

fn on_day(kit: &mut Kit<Authority>, day: u64) -> Agenda {
    kit.set(&Date { unix_seconds: NOON + day * DAY_SECONDS }).tick(A_WHILE).row(PLAYER).unwrap()
}

fn only(kit: &mut Kit<Authority>) -> OnlineTask {
    kit.row::<Agenda>(PLAYER).unwrap().0.remove(0)
}

fn kill(kit: &mut Kit<Authority>, kind: &str, rank: Rank, source: Source, part: Part) {
    kit.put(FOE, Some(&Foe { kind: kind.to_owned(), phase: 0 }));
    kit.send(Killed { attacker: PLAYER, target: FOE, rank, source, part, point: Vec3::ZERO });
}

fn loot(kit: &mut Kit<Authority>) -> &mut Kit<Authority> {
    kit.send(Rewarded { body: PLAYER, reward: Reward::default(), deed: Deed::Cache })
}

#[test]
fn each_hand_is_dealt_anew_on_its_own_day_and_holds_nothing_that_is_locked() {
    let mut kit = instance(stock(), &["grid-collapse", "system-purge", "core-collapse"]);
    assert_eq!(kit.sent::<News>(), [News::Dealt(7)]);
    let hands = |agenda: &Agenda| {
        Cadence::ALL.map(|cadence| {
            BTreeSet::from_iter(agenda.0.iter().filter(|it| it.cadence == cadence).map(|it| it.id.clone()))
        })
    };
    let first = on_day(&mut kit, 0);
    assert_eq!([first.0[0].hours_left, first.0[3].hours_left], [12, 5 * 24 + 12]);
    let (mut last, mut changes) = (hands(&first), [const { Vec::new() }; 3]);
    for day in 1..=56 {
        let agenda = on_day(&mut kit, day);
        assert!(agenda.0.iter().all(|task| !task.whither.area.ends_with("collapse")), "{agenda:?}");
        let now = hands(&agenda);
        assert_eq!(now.each_ref().map(BTreeSet::len), [3, 2, 2]);
        for cadence in (0..3).filter(|cadence| now[*cadence] != last[*cadence]) {
            assert!(now[cadence].is_disjoint(&last[cadence]), "day {day}");
            changes[cadence].push(day);
        }
        last = now;
    }
    assert_eq!(changes[0].len(), 56);
    assert_eq!(changes[1], [6, 13, 20, 27, 34, 41, 48, 55]);
    assert_eq!((changes[2].len(), changes[2][1] - changes[2][0]), (2, 28));
}

#[test]
fn a_clock_that_is_set_back_brings_no_task_back() {
    let mut kit = instance(rig("Caches(1)", r#""a/x""#), &[]);
    let mut keys = Vec::new();
    for day in [0, 1, 0, 1, 0, 2] {
        on_day(&mut kit, day);
        keys.push(loot(&mut kit).swap().sent::<TaskDone>().pop().map(|done| done.key));
    }
    assert_eq!(Vec::from_iter(keys.iter().map(Option::is_some)), [true, true, false, false, false, true]);
    assert_eq!(BTreeSet::from_iter(keys.iter().flatten()).len(), 3);
    assert_eq!(kit.call(TaskMerits(OWNER)), Merits([(Merit::Daily, 3)].into()));
}

#[test]
fn a_kill_counts_only_if_it_is_of_the_kind_the_rank_and_the_means() {
    let goal = r#"Kills(count: 2, kinds: ["brute"], ranks: [Elite], by: [Precision])"#;
    let mut kit = instance(rig(goal, r#""a/x""#), &[]);
    kill(&mut kit, "guard", Rank::Elite, Source::Gun, Part::Head);
    kill(&mut kit, "brute", Rank::Grunt, Source::Gun, Part::Head);
    kill(&mut kit, "brute", Rank::Elite, Source::Gun, Part::Body);
    kill(&mut kit, "brute", Rank::Elite, Source::Melee, Part::Head);
    assert_eq!(only(loot(&mut kit)).done, 0);
    for (done, state) in [(1, TaskState::Open), (2, TaskState::Owed), (2, TaskState::Owed)] {
        kill(&mut kit, "brute", Rank::Elite, Source::Gun, Part::Head);
        assert_eq!((only(&mut kit).done, only(&mut kit).state), (done, state));
    }
    assert_eq!(kit.sent::<TaskDone>().len(), 1);
}

#[test]
fn a_tour_counts_each_site_once_and_a_match_counts_by_its_mode_and_outcome() {
    let mut kit = instance(rig("Reach", r#""a/x", "a/y", "b/x""#), &[]);
    for (x, done, next) in [(20.0, 1, "a/x"), (15.0, 1, "a/x"), (21.0, 1, "a/x"), (10.0, 2, "b/x")] {
        let task = only(kit.put(PLAYER, Some(&Pose { position: Vec3::X * x, ..Pose::default() })).tick(12));
        assert_eq!((task.done, format!("{}/{}", task.whither.area, task.whither.site)), (done, next.to_owned()));
    }
    let mut kit = instance(rig("Matches(count: 9, modes: [Ladder], must_win: true)", r#""a/x""#), &[]);
    for (mode, is_win) in [(Mode::Ladder, false), (Mode::Raid, true), (Mode::Ladder, true)] {
        kit.send(MatchPlayed { body: PLAYER, mode, is_win, has_scored: true });
        kit.send(MatchPlayed { body: PLAYER, mode, is_win, has_scored: false });
    }
    assert_eq!(only(&mut kit).done, 1);
}

#[test]
fn a_mint_is_asked_for_under_one_key_until_it_is_made_even_after_its_task_has_gone() {
    let mut kit = instance(rig("Caches(1)", r#""a/x""#), &[]);
    let mut services: Kit<Authority> = stock().build().unwrap();
    services.set(&ServerInfo::default());
    loot(&mut kit);
    on_day(&mut kit, 1);
    let mut keys = BTreeSet::new();
    for answer in [None, Some(Err("the price is stale".to_owned())), Some(Ok(()))] {
        let due = kit.swap().tick(10 * TICK_HZ).sent::<Due>().pop().unwrap();
        let mint = services.send(due).swap().sent::<Mint>().pop().unwrap();
        assert_eq!((mint.owner, mint.value, mint.cause.as_str()), (OWNER, Cents(125), "Daily task: T"));
        keys.insert(mint.key);
        answer.into_iter().for_each(|outcome| _ = services.send(Minted { ticket: mint.ticket, outcome }));
        services.sent::<Paid>().into_iter().for_each(|paid| _ = kit.send(paid));
    }
    assert_eq!(keys.len(), 1);
    assert_eq!(kit.tick(20 * TICK_HZ).sent::<Due>(), []);
}

#[test]
fn solo_deals_counts_and_mints_nothing() {
    let mut kit = enter(rig("Caches(1)", r#""a/x""#).build().unwrap());
    assert_eq!(loot(&mut kit).tick(20 * TICK_HZ).row::<Agenda>(PLAYER), None);
    assert_eq!((kit.sent::<Due>().len(), kit.sent::<TaskDone>().len(), kit.sent::<Mint>().len()), (0, 0, 0));
}

#[test]
fn the_primary_goes_from_stop_to_stop_and_then_back_to_the_story() {
    let mut task = only(&mut instance(rig("Use", r#""a/x", "a/y""#), &[]));
    let styled = stock().file("style", include_str!("../../../../content/tasks/style.ron"));
    let (mut kit, first) = (styled.build::<Client>().unwrap(), task.whither.clone());
    let (kind, standing, next) = (MissionKind::Campaign, Standing::Active, Some((Errand::Reach, first.clone())));
    let (title, summary, goals, reward) = Default::default();
    let entry = Entry { id: "story".to_owned(), title, summary, kind, standing, goals, next, reward };
    let story = Some(Primary::Mission(entry.id.clone()));
    let mut update = |task: &OnlineTask, primary: &Option<Primary>| {
        let journal = Journal { entries: vec![entry.clone()], primary: primary.clone(), campaign_complete: false };
        kit.put(PLAYER, Some(&journal)).put(PLAYER, Some(&Agenda(vec![task.clone()]))).tick(2).sent::<SetPrimary>()
    };
    assert_eq!(update(&task, &Some(Primary::Site(first))), []);
    "y".clone_into(&mut task.whither.site);
    let second = Some(Primary::Site(task.whither.clone()));
    assert_eq!(update(&task, &story), [SetPrimary(second.clone())]);
    assert_eq!(update(&task, &second), []);
    task.state = TaskState::Owed;
    assert_eq!(update(&task, &second), [SetPrimary(story)]);
}

#[test]
fn a_task_that_cannot_be_done_or_pays_a_fortune_is_refused_with_a_fix() {
    for (rig, help) in [
        (rig("Caches(0)", r#""a/x""#), "a count of 1 or more"),
        (rig("Reach", ""), "area/site"),
        (rig("Use", r#""a/x", "a/x""#), "several that differ"),
        (rig("Reach", r#""a/x""#).overlay("tasks", r#"{"only": (cents: 10001)}"#), "1 to 10000"),
        (rig("Reach", r#""a/x""#).overlay("rotation", "(weekly: (days: 0))"), "1 to 366"),
    ] {
        let problems = format!("{:?}", rig.build::<Authority>().err());
        assert!(problems.contains(help), "{problems}");
    }
}
