//! The garden's topics, and what the mods report and are told.

use keel_contracts::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "garden.weather", mods = listen)]
pub struct Weather {
    pub height: u64,
    /// All that has ever been poured, which is kept in a record.
    pub water: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Plain)]
#[repr(C)]
#[topic(table = "garden.plant", mods = listen)]
pub struct Plant {
    pub roots: u32,
    pub leaves: u32,
}

/// Sent every [`BLOOM_TICKS`], with a new plant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "garden.bloomed", mods = listen)]
pub struct Bloomed {
    pub petals: u32,
    pub kind: String,
}

pub const BLOOM_TICKS: u64 = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "garden.water", mods = open)]
pub struct Water(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "garden.measure", reply = u64, mods = open)]
pub struct Measure;

/// A `brittle` garden panics at it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "garden.frost")]
pub struct Frost;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "garden.pay", reply = bool)]
pub struct Pay(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "garden.chat", private)]
pub struct Chat(pub String);

/// The garden's topics after each has gained a field, ahead of the old ones or between them.
pub mod grown {
    use super::*;

    #[derive(Serialize, Deserialize, Data)]
    #[topic(state = "garden.weather", mods = listen)]
    pub struct Weather {
        pub wind: String,
        pub height: u64,
        pub water: u64,
    }

    #[derive(Clone, Copy, Plain)]
    #[repr(C)]
    #[topic(table = "garden.plant", mods = listen)]
    pub struct Plant {
        pub roots: u32,
        pub thorns: u32,
        pub leaves: u32,
    }

    #[derive(Serialize, Deserialize, Data)]
    #[topic(event = "garden.bloomed", mods = listen)]
    pub struct Bloomed {
        pub petals: u32,
        pub scent: Option<f32>,
        pub kind: String,
    }
}

/// The garden's topics as a mod might have them wrong.
pub mod odd {
    use super::*;

    #[derive(Serialize, Deserialize, Data)]
    #[topic(event = "garden.bloomed", mods = listen)]
    pub struct Retyped {
        pub petals: f32,
        pub kind: String,
    }

    /// It claims to be open.
    #[derive(Serialize, Deserialize, Data)]
    #[topic(call = "garden.pay", reply = bool, mods = open)]
    pub struct OpenPay(pub u32);
}

/// What the visitor has seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "visitor.diary", mods = open)]
pub struct Diary {
    /// The sum of its `step` setting over each of its starts, which is kept in a record.
    pub visits: u64,
    pub step: u64,
    pub bloom: Option<Bloomed>,
    pub weather: Option<Weather>,
    pub heard_weather: Option<Weather>,
    pub leaves: Vec<u32>,
    pub heard_leaves: u32,
    pub measured: u64,
    pub luck: u64,
}

/// What the rogue is to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "rogue.deed", mods = open)]
pub enum Deed {
    Panic,
    Abort,
    Segfault,
    Loop,
    Allocate,
    /// Adds a MiB to its table in each tick.
    HoardRows,
    HoardState,
    HoardRecords,
    Flood,
    Oversize,
    /// Sends bytes that are not its topic's message.
    Malformed,
    /// Sends half a header.
    Torn,
    /// Sends on a topic that it only hears.
    Forge,
    BadRequest,
    /// Commits a transaction that it never began.
    Commit,
    Despawn,
}

/// What the rogue tried, and whether each worked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "rogue.attempts", mods = open)]
pub struct Attempts(pub std::collections::BTreeMap<String, bool>);

/// The record that every fixture keeps under the same collection and key.
#[derive(Serialize, Deserialize)]
pub struct Total(pub u64);

impl Record for Total {
    const COLLECTION: &str = "totals";
}

impl Total {
    pub fn load(ctx: &mut Ctx) -> u64 {
        ctx.load::<Self>("all").unwrap().map_or(0, |total| total.0)
    }

    pub fn add(ctx: &mut Ctx, more: u64) -> u64 {
        let total = Self::load(ctx) + more;
        ctx.save("all", &Self(total)).unwrap();
        total
    }
}
