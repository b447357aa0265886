//! The tick in which a player comes back to Sparks after a week, the longest absence that it pays for.

use crate::{
    report::Report,
    rig::{self, Rig, percentile_ms},
};
use anyhow::{Context, Result, ensure};
use keel_contracts::topics::{
    Date, Toast,
    ui::{Action, UiAction},
};
use keel_runtime::{Calendar, Host, Options, Records, Storage, Writes};
use std::sync::mpsc;

const LEFT_AT: u64 = 1_893_499_200;
const WEEK_S: u64 = 7 * 24 * 3600;

struct Outbox(mpsc::Sender<Writes>);

impl Storage for Outbox {
    fn commit(&self, writes: Writes) {
        _ = self.0.send(writes);
    }

    fn notices(&self) -> Vec<Toast> {
        Vec::new()
    }
}

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&["sparks"])?;
    let rig = Rig::new()?;
    rig.install("sparks")?;
    let launch = |unix_seconds, options: Options| {
        let calendar = Calendar { start: Some(Date { unix_seconds }), ..Calendar::default() };
        rig.launch(Options { calendar, ..options }, &["sparks"], "")
    };

    let (outbox, written) = mpsc::channel();
    let mut host = launch(LEFT_AT, Options { storage: Some(Box::new(Outbox(outbox))), ..rig.options()? })?;
    ["sparks.play"].iter().chain(&["sparks.tap"; 20]).chain(&["sparks.hire.hand"]).for_each(|id| click(&mut host, id));
    drop(host);
    let records: Records = written.try_iter().flatten().filter_map(|(key, value)| Some((key, value?))).collect();

    let mut times = Vec::new();
    for _ in 0..21 {
        let mut host = launch(LEFT_AT + WEEK_S, Options { records: records.clone(), ..rig.options()? })?;
        host.tick();
        times.push(rig::time(|| click(&mut host, "sparks.play")));
        let state = host.game().feature_json("sparks").context("Sparks is not running")?;
        ensure!(state["game"]["progress"]["run"]["returns"] == 1, "the absence was not paid for");
    }
    report.case("Sparks catching up on a week away", "ms", percentile_ms(&times, 50), 1.0);
    Ok(())
}

fn click(host: &mut Host, id: &str) {
    host.post(&UiAction { id: id.to_owned(), kind: Action::Click });
    host.tick();
}
