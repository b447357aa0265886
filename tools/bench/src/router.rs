//! Events, calls and idle features, through real libraries, beside bevy_ecs.

use crate::{
    report::Report,
    rig::{self, Rig},
    timing::{median, nanoseconds_each},
};
use anyhow::{Result, ensure};
use keel_contracts::topics::input::Focus;
use keel_runtime::Host;
use std::process::Command;

const BUFFERED: &str = "bevy_ecs buffered messages";
const OBSERVERS: &str = "bevy_ecs observers";
const UNIT: &str = "ns/message";

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&[])?;
    let (rig, peers) = (Rig::new()?, rig::peers("tools/peers")?);
    rig.install("bench-sender")?;
    let names = rig.listeners("features", 0..100)?;
    let launch = |listeners: usize, settings: &str| {
        rig.launch(rig.options()?, &[&["bench-sender".to_owned()], &names[..listeners]].concat(), settings)
    };
    let heard = |host: &mut Host| {
        ensure!(
            host.game().feature_json(&names[0]).is_some_and(|listener| listener["damage"] != 0),
            "nothing was heard"
        );
        rig::ensure_all_active(host)
    };
    let keel = |kind: &str, messages: u32, listeners| -> Result<f64> {
        let mut host = launch(listeners, &format!(r#""bench-sender": {kind}({messages})"#))?;
        let world = host.game();
        let each = nanoseconds_each(|| world.tick()) / f64::from(messages);
        heard(&mut host).map(|()| each)
    };
    let bevy = |mode: &str, messages: u32, listeners: usize| {
        rig::ask(Command::new(peers.join("bevy")).args([mode, &messages.to_string(), &listeners.to_string()]))
            .map(|tick| tick / f64::from(messages))
    };

    for (listeners, who) in [(1, "1 listener"), (4, "4 listeners")] {
        report.beside(
            &format!("plain events, 10 a tick, {who}"),
            UNIT,
            keel("Plain", 10, listeners)?,
            0.25,
            (BUFFERED, bevy("buffered", 10, listeners)?),
        );
        let (case, many) = (format!("plain events, 10,000 a tick, {who}"), keel("Plain", 10_000, listeners)?);
        let observed = (OBSERVERS, bevy("observed", 10_000, listeners)?);
        report.beside(&case, UNIT, many, 1.0, (BUFFERED, bevy("buffered", 10_000, listeners)?));
        report.beside(&format!("{case}, by observers"), UNIT, many, 0.1, observed);
        for (messages, count) in [(10, "10"), (10_000, "10,000")] {
            report.beside(
                &format!("serde events, {count} a tick, {who}"),
                UNIT,
                keel("Serde", messages, listeners)?,
                1.0,
                observed,
            );
        }
    }

    let mut host = launch(1, &format!("{:?}: (1000)", names[0]))?;
    let world = host.game();
    let call = nanoseconds_each(|| {
        world.post(&Focus { focused: true });
        world.tick();
    });
    heard(&mut host)?;
    report.beside(
        "a call, with a 32-byte reply",
        "ns/call",
        call / 1000.0,
        1.0,
        (OBSERVERS, bevy("observed", 10_000, 1)?),
    );

    // In turns, so that a change in the machine's mood falls on both.
    let (mut none, mut hundred) = (launch(0, "")?, launch(100, "")?);
    let rounds: Vec<_> =
        (0..5).map(|_| [&mut none, &mut hundred].map(|host| nanoseconds_each(|| host.tick()))).collect();
    let [none, hundred] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side])));
    report.beside("a tick with 100 idle features", "ns/tick", hundred, 1.1, ("a tick with none", none));
    Ok(())
}
