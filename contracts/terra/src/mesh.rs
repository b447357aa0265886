//! Names of sockets and of the meshes that sit on them.
//!
//! A weapon's origin is the middle of its grip. Its muzzle or blade points along -Z, with +Y up.
//!
//! ```
//! use terra_contracts::mesh::{Authored, Domain, Role, name, socket};
//!
//! assert_eq!(socket(Domain::Weapon, "barrel"), "w_socket_barrel");
//! let plate = name(Domain::Armor, Role::Plate, "chest", "heavy", 3, Authored::Kit(1));
//! assert_eq!(plate, "a_plate_chest_heavy_c3_kit_v1");
//! ```

/// The slots of a melee weapon, in the order that they attach.
pub const MELEE_SLOTS: [&str; 5] = ["head", "guard", "haft", "pommel", "core"];

/// The slots of a suit of armour.
pub const ARMOR_SLOTS: [&str; 7] = ["helm", "chest", "gloves", "belt", "boots", "scapula_l", "scapula_r"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Armor,
    Weapon,
}

impl Domain {
    fn prefix(self) -> char {
        match self {
            Self::Armor => 'a',
            Self::Weapon => 'w',
        }
    }
}

/// What a mesh is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Spine,
    Receiver,
    Module,
    Plate,
    Under,
    Flare,
}

/// Where a mesh comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authored<'a> {
    /// One of a kit's five variants, from 1.
    Kit(u8),
    /// A piece of its own, by a stable slug.
    Hand(&'a str),
}

/// A socket's name, which never says who made what sits on it.
pub fn socket(domain: Domain, slot: &str) -> String {
    format!("{}_socket_{slot}", domain.prefix())
}

/// A mesh's name. `host` is a gun's Class or shared pool, or an armour [weight](crate::Weight::token).
/// `corp` is from 1 to 5.
pub fn name(domain: Domain, role: Role, slot: &str, host: &str, corp: u8, authored: Authored) -> String {
    let role = format!("{role:?}").to_lowercase();
    let id = match authored {
        Authored::Kit(variant) => format!("kit_v{variant}"),
        Authored::Hand(slug) => format!("hand_{slug}"),
    };
    format!("{}_{role}_{slot}_{host}_c{corp}_{id}", domain.prefix())
}
