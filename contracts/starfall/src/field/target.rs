//! The things on the field, and the state of each character that they carry.

use super::{Place, Power};
use keel_contracts::Data;
use serde::{Deserialize, Serialize};

/// Makes [`Kind`] from one list, so that no kind can be missing from [`Kind::ALL`].
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            pub const ALL: [Self; [$(Kind::$kind),*].len()] = [$(Self::$kind),*];
        }
    };
}

kinds! {
    Drone,
    Courier,
    Cruiser,
    Elite,
    Carrier,
    /// Circles a carrier, and falls when that dies.
    Mote,
    /// Breaks into two drones.
    Splitter,
    /// The Belt's drone, which fires twice as it descends.
    Sentry,
    /// The Belt's cruiser, which does the same.
    Drill,
    /// Optional. It holds a power-up.
    Asteroid,
    /// The rest belong to a boss. Two of these hold up its shield.
    Projector,
    Interceptor,
    /// A projector that stays broken.
    Clamp,
    LightBattery,
    HeavyBattery,
    Ward,
    /// A mistake on it makes an echo, twice at most.
    Brood,
    Echo,
    Runner,
    /// A mistake on it resets its words, twice at most.
    Rewind,
    Weakpoint,
}

/// What cannot harm a target. Its label says so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Immunity {
    #[default]
    None,
    NoNuke,
    TypeOnly,
}

/// What one character is. It changes colour and marks, and never the character's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    /// In a word that is finished.
    Cleared,
    /// In the current word.
    Typed,
    /// The next to type, in the text that has the keyboard.
    Caret,
    /// The key that would lock this target.
    Initial,
    /// Under a mistake that is yet to be erased.
    Wrong,
    /// Still to type, though splash has paid for it toward a discharge.
    Splashed,
    /// Blacked out: draw a blank of the same width.
    Hidden,
    Waiting,
}

/// Text to type. Indexes count characters, and the text never changes while it shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Label {
    pub text: String,
    /// Where the current word starts. While a space is owed, it is the word before that space.
    pub word_start: u16,
    /// The next character to type.
    pub caret: u16,
    pub has_keyboard: bool,
    /// How many characters from the caret are under mistakes.
    pub wrong: u8,
    /// How many of the current word's last letters splash has paid for.
    pub splashed: u8,
    pub is_hidden: bool,
}

impl Label {
    pub fn glyphs(&self) -> impl Iterator<Item = (char, Glyph)> + '_ {
        let (caret, word_end) = (usize::from(self.caret), self.word_end());
        self.text.chars().enumerate().map(move |(index, character)| {
            let glyph = match index {
                _ if index < usize::from(self.word_start) => Glyph::Cleared,
                _ if index < caret => Glyph::Typed,
                _ if index < caret + usize::from(self.wrong) => Glyph::Wrong,
                _ if index == caret && self.has_keyboard => Glyph::Caret,
                _ if index == caret => Glyph::Initial,
                _ if self.is_hidden => Glyph::Hidden,
                _ if index < word_end && index + usize::from(self.splashed) >= word_end => Glyph::Splashed,
                _ => Glyph::Waiting,
            };
            (character, glyph)
        })
    }

    /// Just past the current word's last letter.
    pub fn word_end(&self) -> usize {
        let start = usize::from(self.word_start);
        start + self.text.chars().skip(start).take_while(|character| *character != ' ').count()
    }

    /// The keystrokes that it still owes, spaces included.
    pub fn keys_left(&self) -> usize {
        self.text.chars().count().saturating_sub(self.caret.into())
    }

    pub fn words(&self) -> usize {
        self.text.split_whitespace().count()
    }

    pub fn words_left(&self) -> usize {
        let rest: String = self.text.chars().skip(self.caret.into()).collect();
        rest.split_whitespace().count()
    }
}

/// A shot that is being readied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Intent {
    pub in_ms: u32,
    /// The warning bar, from 0 to 1.
    pub filled: f32,
    /// Of each hit, after armour.
    pub damage: f32,
    /// A ship's shots that are left, or a volley's hits.
    pub hits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Motion {
    Approaching,
    Holding,
    /// It has fired its last, and is harmless.
    Withdrawing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Target {
    /// Never reused within a run.
    pub id: u32,
    pub kind: Kind,
    pub at: Place,
    /// Where it was a tick ago.
    pub was_at: Place,
    pub motion: Motion,
    /// An escort has none: typing the passage shoots it down.
    pub label: Option<Label>,
    pub immunity: Immunity,
    pub intent: Option<Intent>,
    /// The meter judges that it cannot be typed in time. Strike it through.
    pub is_lost: bool,
    /// A discharge would take its current word.
    pub is_marked: bool,
    /// The resets or echoes that mistakes can still cause.
    pub penalties_left: u8,
    /// The carrier that it circles.
    pub parent: Option<u32>,
    /// What an asteroid holds.
    pub power: Option<Power>,
}

/// A hostile round on its way to the ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Shot {
    pub id: u32,
    pub from: Place,
    /// From 0 at the muzzle to 1 at the ship.
    pub flown: f32,
    pub damage: f32,
    pub is_from_boss: bool,
}

/// A power-up that is out of its rock, and not yet in its slot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Pickup {
    pub power: Power,
    pub at: Place,
    /// How far it has flown toward its slot, from 0 to 1.
    pub flown: f32,
    /// While its slot is full, how long it will wait.
    pub expires_in_ms: Option<u32>,
}
