//! What a test has the stenographer report, as a typing game would.

use keel_contracts::prelude::*;
use typing_contracts::run::Settle;

#[derive(Clone, Serialize, Deserialize, Data)]
#[topic(event = "test.stenographer.dictation")]
pub enum Dictation {
    /// The next runs of a made-up typist, who improves.
    Runs(u32),
    /// Abandoned runs of a thousand characters, key by key.
    Recordings(u32),
    Encounter(Settle),
}
