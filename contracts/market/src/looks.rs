//! Looks: all that can be bought or granted. None has any bearing on play. `wardrobe` has the catalogue.

use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Canvas, Color},
        store::Owner,
    },
};
use serde::{Deserializer, de::Error};
use std::collections::BTreeMap;

/// The kind of id that `wardrobe` offers to other features' content.
pub const LOOK: &str = "look";
/// Those of them that may be sold or be a reward: all but the founders' own.
pub const OPEN_LOOK: &str = "open look";
/// The rest, which are the founders' own.
pub const EXCLUSIVE_LOOK: &str = "founders' look";

/// A look's name in the ledger.
pub fn entitlement(look: &str) -> String {
    format!("look/{look}")
}

/// The look that an [`entitlement`] is for.
pub fn look_of(entitlement: &str) -> Option<&str> {
    entitlement.strip_prefix("look/")
}

/// Makes [`Kind`] from one list, so that no kind can be missing from [`Kind::ALL`].
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident: $label:literal,)*) => {
        /// Where a look is worn. One of each kind is worn at a time.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            pub const ALL: [Self; [$($label),*].len()] = [$(Self::$kind),*];

            /// What players call it.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$kind => $label,)*
                }
            }
        }
    };
}

kinds! {
    Material: "Material",
    ArmorFx: "Armor FX",
    BodyProp: "Body prop",
    Title: "Title",
    Emote: "Emote",
    Livery: "Hangar livery",
    Nameplate: "Nameplate frame",
    VisionChip: "VISION chip",
    Wrap: "Weapon wrap",
    Decal: "Armor decal",
    WeaponDecal: "Weapon decal",
    /// A rank, which is a label and nothing more.
    Prestige: "Prestige rank",
    /// A Founding Club's badge. Nobody chooses theirs: it is the highest that they have.
    Club: "Club badge",
}

impl Kind {
    /// Those that stack on a character's armour.
    pub const LAYERS: [Self; 3] = [Self::Material, Self::ArmorFx, Self::BodyProp];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Look {
    pub name: String,
    pub about: String,
    pub kind: Kind,
    pub color: Color,
    /// Whether it is the founders' own, and so is never sold or listed.
    pub is_exclusive: bool,
    /// A square picture of it.
    pub picture: Canvas,
}

/// In a client's world and in the services': every look, by id. It is large, so read it only as it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.wardrobe.looks", mods = listen)]
pub struct Looks(pub BTreeMap<String, Look>);

/// In the services' world: the ids of the looks that a character wears.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "terra.wardrobe.worn-by", reply = Vec<String>)]
pub struct WornBy {
    pub owner: Owner,
    /// Its id.
    pub character: u64,
}

/// Content that gives nothing but looks. One who writes a field or a variant that `T` lacks is told why there is none.
pub struct LooksOnly<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for LooksOnly<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self).map_err(|error| match error.to_string() {
            text if text.starts_with("Unexpected field") || text.starts_with("Unexpected variant") => {
                D::Error::custom(format!("looks have no bearing on play, so nothing here gives power or money. {text}"))
            }
            _ => error,
        })
    }
}
