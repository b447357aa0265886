//! The example mods, installed as a player would have them.

use keel_contracts::topics::{
    Frame,
    canvas::Canvas,
    input::{Button, Control, Key},
    mods::{Mods, Standing},
};
use keel_runtime::{Host, Wish, library_file_name};
use keel_tests::{Bench, Trace, built, library, root, start, tick};
use raid_contracts::{Behaviour, Definition, Id, KillCause, Pilot, RaidEvent, RaidState, Start};
use std::fs;

fn installed(name: &str) -> Bench {
    let (bench, source) = (Bench::new(), root().join("examples").join(name));
    for part in ["mod.ron", "content"] {
        keel_package::copy(&source.join(part), &bench.path("mods").join(name).join(part)).unwrap();
    }
    if source.join("src").exists() {
        bench.write(format!("mods/{name}/{}", library_file_name(name)), fs::read(library(name)).unwrap());
        assert!(!built().join(library_file_name(name)).exists(), "it would pass for a stock feature");
    }
    bench
}

fn raid(bench: &Bench) -> Host {
    let mut host = start(bench.options(), Wish::new("raid-defender"));
    host.show(true);
    tick(&mut host, 2);
    host
}

fn state(host: &Host) -> RaidState {
    host.view().get().unwrap()
}

#[test]
fn the_new_rule_pays_for_a_chain_while_isolated() {
    let bench = installed("chain-bonus");
    let mut host = raid(&bench);
    assert_eq!(host.view().get::<Mods>().unwrap().mods[0].features[0].standing, Standing::Isolated);
    host.post(&Start::GAME);
    tick(&mut host, 2);
    let (trace, bombs) = (Trace::of(&mut host, &["raid.award-points"]), state(&host).smart_bombs);
    let kill = |host: &mut Host, cause, wait_ticks| {
        host.post(&RaidEvent::EnemyKilled {
            id: Id(0),
            enemy: "lander".parse().unwrap(),
            x: 0.0,
            y: 0.0,
            score: 0,
            cause,
        });
        tick(host, wait_ticks);
    };
    (0..5).for_each(|_| kill(&mut host, KillCause::Shot, 2));
    assert_eq!(trace.take("raid.award-points"), [50, 100, 150, 200]);
    assert_eq!((state(&host).score, state(&host).smart_bombs), (500, bombs + 1));

    // A bomb's kill is no link, and three seconds end the chain.
    kill(&mut host, KillCause::SmartBomb, 181);
    (0..2).for_each(|_| kill(&mut host, KillCause::Shot, 2));
    assert_eq!(trace.take("raid.award-points"), [50]);
}

#[test]
fn the_replaced_view_draws_and_flies_the_raid_once_it_is_trusted() {
    let bench = installed("vector-view");
    let painters = |host: &mut Host| {
        host.frame(Frame { size: [1280.0, 720.0], ..Frame::default() });
        let mut names: Vec<_> = host.take::<Canvas>().into_iter().map(|(name, _)| name.to_string()).collect();
        names.dedup();
        names
    };
    let mut host = raid(&bench);
    assert_eq!(painters(&mut host), ["raid-view"]);

    let hash = &host.view().get::<Mods>().unwrap().mods[0].features[0].hash;
    bench.write("mods.ron", format!("(trusted: [{hash:?}])"));
    let mut host = raid(&bench);
    assert_eq!(painters(&mut host), ["vector-view"]);

    let hold = |host: &mut Host, key| {
        host.post(&Button { control: Control::Key(key), down: true, pad: 0, sub_tick: 0.0 });
        tick(host, 20);
        state(host)
    };
    let started = hold(&mut host, Key::Space);
    assert_eq!(started.pilot, Pilot::Player);
    assert!(hold(&mut host, Key::KeyW).craft.y < started.craft.y - 10.0);
}

#[test]
fn the_content_patch_changes_the_lander_and_nothing_else() {
    let definition = |bench: Bench| raid(&bench).view().get::<Definition>().unwrap();
    let mut expected = definition(Bench::new());
    let lander = expected.preset.enemies.get_mut(&"lander".parse().unwrap()).unwrap();
    let Behaviour::Abductor(abductor) = &mut lander.behaviour else { panic!("a lander abducts") };
    (abductor.speed, lander.score) = (2.0 * abductor.speed, 2 * lander.score);
    assert_eq!(definition(installed("swift-landers")), expected);
}
