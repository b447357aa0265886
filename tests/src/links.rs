//! What some features' own halves say to each other, from their source, for a client that does not go by the screen.
//!
//! `crafting` looks for `bill` and `lore` at the root of its crate, so a crate that has this module imports them there.

#[path = "../../features/terra/crafting/src/bill.rs"]
pub mod bill;
#[path = "../../features/terra/crafting/src/link.rs"]
pub mod crafting;
#[path = "../../features/terra/economy/src/link.rs"]
pub mod economy;
#[path = "../../features/terra/loot/src/link.rs"]
pub mod loot;
#[path = "../../features/terra/crafting/src/lore.rs"]
pub mod lore;
#[path = "../../features/terra/social/src/link.rs"]
pub mod social;
#[path = "../../features/terra/wardrobe/src/link.rs"]
pub mod wardrobe;
