//! Terra Firma on real servers, in real time.

mod accounts;
#[path = "../../examples/steward/bidding.rs"]
mod bidding;
// Features' own messages, from their source. A forged request uses only some of each file.
#[allow(dead_code)]
#[path = "../../../features/terra/crafting/src/bill.rs"]
mod bill;
mod books;
mod companion;
#[allow(dead_code)]
#[path = "../../../features/terra/crafting/src/link.rs"]
mod crafting;
mod debugging;
#[allow(dead_code)]
#[path = "../../../features/terra/economy/src/link.rs"]
mod economy;
mod erasure;
mod integrity;
mod items;
#[allow(dead_code)]
#[path = "../../../features/terra/loot/src/link.rs"]
mod loot;
#[allow(dead_code)]
#[path = "../../../features/terra/crafting/src/lore.rs"]
mod lore;
mod market;
mod matches;
mod raid;
mod realm;
mod server;
mod social;
mod tasks;
mod trust;
mod wardrobe;
