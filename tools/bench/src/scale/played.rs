//! More of what play makes: entities, stored records and time.

use super::{
    FLAT, LINEAR, compare,
    trial::{HOARD, Trial},
};
use crate::report::Report;
use anyhow::Result;
use keel_contracts::{
    Rng, TICK_HZ,
    protocol::{RecordKey, StoredValue},
    saved,
};
use keel_store::Store;

const MINUTE_TICKS: usize = 60 * TICK_HZ as usize;
/// About what Terra Firma holds.
const GAME: &str = "entities: 100, catalogue: 70000";

pub fn run(report: &mut Report) -> Result<()> {
    compare(report, (2000, "entities"), [("record", LINEAR), ("replay", LINEAR)], |count| {
        Trial::of_hoard(&format!("entities: {count}"), 1)?.record_and_replay("--ticks 1200", 1)
    })?;

    compare(report, (10_000, "saved records"), [("start", LINEAR), ("record", LINEAR), ("replay", LINEAR)], |count| {
        let trial = Trial::of_hoard("saves: true", 1)?;
        let (store, _) = Store::open(trial.0.path("data"))?;
        store.commit(items(&format!("authority/{HOARD}"), count).map(|(key, value)| (key, Some(value))).collect());
        store.close()?;
        let [record, replay] = trial.record_and_replay(&format!("--ticks {MINUTE_TICKS} --data-dir data"), 1)?;
        Ok([trial.run("--ticks 1 --data-dir data", 1)?, record, replay])
    })?;

    compare(report, (2, "minutes"), [("record", LINEAR), ("replay", LINEAR)], |minutes| {
        Trial::of_hoard(GAME, 1)?.record_and_replay(&format!("--ticks {}", minutes * MINUTE_TICKS), 1)
    })?;

    // The history that every run keeps is full by then.
    compare(report, (12, "minutes"), [("run", FLAT)], |minutes| {
        Ok([Trial::of_hoard(GAME, 1)?.run(&format!("--ticks {}", minutes * MINUTE_TICKS), 1)?])
    })
}

/// Records of about a stored item's size.
pub fn items(feature: &str, count: usize) -> impl Iterator<Item = (RecordKey, StoredValue)> {
    let mut rng = Rng::new(1);
    (0..count).map(move |number| {
        let key = RecordKey { feature: feature.to_owned(), collection: "receipts".into(), key: number.to_string() };
        let bytes = saved::encode(&[(); 28].map(|()| rng.u64()));
        (key, StoredValue { version: 1, rank: 0, bytes: bytes.into() })
    })
}
