//! The player's choices for this game, and the lessons that they have been offered.

use keel_contracts::{prelude::*, topics::Tone};
use std::collections::BTreeSet;
use stock_contracts::{RestoreDefaults, menu::DISPLAY_SLOT};
use typing_contracts::clearing;

const KEY: &str = "pilot";

/// A row of the settings screen that is on until the player turns it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Switch {
    Meter,
    EdgeGlow,
    KeyNotes,
    Lessons,
}

impl Switch {
    pub const ALL: [Self; 4] = [Self::Meter, Self::EdgeGlow, Self::KeyNotes, Self::Lessons];

    /// Its widget's id, and its label.
    pub fn row(self) -> (&'static str, &'static str) {
        match self {
            Self::Meter => ("starfall.settings.meter", "Required WPM meter"),
            Self::EdgeGlow => ("starfall.settings.edge-glow", "Pressure at the edges"),
            Self::KeyNotes => ("starfall.settings.key-notes", "Notes for charge and streak"),
            Self::Lessons => ("starfall.settings.lessons", "First-use lessons"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum WordSize {
    Small,
    #[default]
    Medium,
    Large,
}

impl WordSize {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];
    pub const WIDGET: &str = "starfall.settings.word-size";

    /// Of the words on ships.
    pub fn points(self) -> f32 {
        [17.0, 20.0, 24.0][self as usize]
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    off: BTreeSet<Switch>,
    pub word_size: WordSize,
    /// By the lessons' ids.
    pub offered: BTreeSet<String>,
}

impl Record for Preferences {
    const COLLECTION: &str = "preferences";
}

impl Preferences {
    pub fn load(ctx: &mut Ctx) -> Self {
        ctx.load(KEY).map(Option::unwrap_or_default).unwrap_or_else(|why| {
            ctx.send(Toast::new(format!("Starfall Keys' settings were not read: {why}.")).tone(Tone::Warning));
            Self::default()
        })
    }

    pub fn save(&self, ctx: &mut Ctx) {
        if let Err(why) = ctx.save(KEY, self) {
            ctx.send(Toast::new(format!("Starfall Keys' settings were not saved: {why}.")).tone(Tone::Warning));
        }
    }

    /// The lessons that were offered stay so, since they are no setting.
    pub fn restore(&mut self, request: &RestoreDefaults, ctx: &mut Ctx) {
        if request.slot == DISPLAY_SLOT {
            *self = Self { offered: std::mem::take(&mut self.offered), ..Self::default() };
            self.save(ctx);
        }
    }

    /// A new pilot is offered every lesson, and keeps the settings.
    pub fn start_afresh(&mut self, ctx: &mut Ctx) {
        let forget = |ctx: &mut Ctx| {
            let saved = ctx.load::<Self>(KEY)?.unwrap_or_default();
            ctx.save(KEY, &Self { offered: BTreeSet::new(), ..saved })
        };
        if clearing::obey("The lessons that you were offered", ctx, forget) {
            self.offered.clear();
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        !self.off.contains(&switch)
    }

    pub fn set(&mut self, switch: Switch, is_on: bool) {
        self.off.retain(|other| *other != switch);
        self.off.extend((!is_on).then_some(switch));
    }
}
