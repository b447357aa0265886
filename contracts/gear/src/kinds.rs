//! Qualities, the fifteen slots, and what kind of thing an item is.

use keel_contracts::{prelude::*, topics::canvas::Color};
use terra_contracts::{Seat, Weight, slots::Polarity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Quality {
    #[default]
    Common,
    Uncommon,
    Augmented,
    Rare,
    Legendary,
    Unique,
    Apex,
}

impl Quality {
    pub const ALL: [Self; 7] = {
        use Quality::*;
        [Common, Uncommon, Augmented, Rare, Legendary, Unique, Apex]
    };

    pub fn color(self) -> Color {
        Color::hex([0xd8dee6, 0x6fdc7a, 0x5aa2ff, 0xffe14d, 0xff9233, 0xc58bff, 0xff4f6d][self as usize])
    }

    /// From 1 to 7. Show them with the colour, which is never the only sign.
    pub fn pips(self) -> u8 {
        self as u8 + 1
    }

    /// Whether its items roll their affixes, and its weapons take parts.
    pub fn is_rolled(self) -> bool {
        matches!(self, Self::Augmented | Self::Rare)
    }

    /// Whether its items are authored [packages](crate::Package).
    pub fn is_authored(self) -> bool {
        self >= Self::Legendary
    }
}

/// How good a base is, whatever its quality.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Tier {
    #[default]
    Normal,
    Exceptional,
    Elite,
}

/// Where an item is worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Slot {
    W1,
    W2,
    W3,
    W4,
    Wrist,
    PhysicalShield,
    Helm,
    Chest,
    Gloves,
    Belt,
    Boots,
    EnergyShield,
    Ring1,
    Ring2,
    Amulet,
    /// The mount of Mechanical Arms, on the Tentacles tab. It is not one of the fifteen.
    Arms,
}

impl Slot {
    pub const FIFTEEN: [Self; 15] = {
        use Slot::*;
        [W1, W2, W3, W4, Wrist, PhysicalShield, Helm, Chest, Gloves, Belt, Boots, EnergyShield, Ring1, Ring2, Amulet]
    };

    pub fn seat(self) -> Option<Seat> {
        Seat::ALL.get(self as usize).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Kind {
    Gun,
    Melee,
    Wrist,
    PhysicalShield,
    Helm(Weight),
    Chest(Weight),
    Gloves(Weight),
    Belt(Weight),
    Boots(Weight),
    EnergyShield,
    Ring,
    Amulet,
    Arms(Polarity),
    Gem,
    Jewel,
    Phonon,
    Artifact,
}

impl Kind {
    /// The slots that take it.
    pub fn slots(self) -> &'static [Slot] {
        match self {
            Self::Gun | Self::Melee => &[Slot::W1, Slot::W2, Slot::W3, Slot::W4],
            Self::Wrist => &[Slot::Wrist],
            Self::PhysicalShield => &[Slot::PhysicalShield],
            Self::Helm(_) => &[Slot::Helm],
            Self::Chest(_) => &[Slot::Chest],
            Self::Gloves(_) => &[Slot::Gloves],
            Self::Belt(_) => &[Slot::Belt],
            Self::Boots(_) => &[Slot::Boots],
            Self::EnergyShield => &[Slot::EnergyShield],
            Self::Ring => &[Slot::Ring1, Slot::Ring2],
            Self::Amulet => &[Slot::Amulet],
            Self::Arms(_) => &[Slot::Arms],
            Self::Gem | Self::Jewel | Self::Phonon | Self::Artifact => &[],
        }
    }

    pub fn is_weapon(self) -> bool {
        matches!(self, Self::Gun | Self::Melee | Self::Wrist)
    }

    pub fn bag(self) -> Bag {
        match self {
            Self::Gem | Self::Jewel | Self::Phonon => Bag::Socketables,
            Self::Artifact => Bag::Artifacts,
            _ => Bag::Gear,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Bag {
    #[default]
    Gear,
    Socketables,
    Artifacts,
}

impl Bag {
    pub const ALL: [Self; 3] = [Self::Gear, Self::Socketables, Self::Artifacts];
    /// The columns and rows of each.
    pub const CELLS: (u8, u8) = (10, 6);
}

/// A column of Traits. Weapons have the first four, and armour has `Verb` and the last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Column {
    Bullets,
    Feed,
    Plate,
    Verb,
    Shell,
    Stride,
    Brace,
}

impl Column {
    /// What players call it on an item of this kind. A blade has no bullets.
    pub fn name_on(self, kind: Kind) -> &'static str {
        match (self, kind) {
            (Self::Bullets, Kind::Melee) => "Edge",
            (Self::Feed, Kind::Melee) => "Core",
            (Self::Bullets, _) => "Bullets",
            (Self::Feed, _) => "Feed",
            (Self::Plate, _) => "Plate",
            (Self::Verb, _) => "Verb",
            (Self::Shell, _) => "Shell",
            (Self::Stride, _) => "Stride",
            (Self::Brace, _) => "Brace",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Side {
    Prefix,
    Suffix,
}
