//! Terra Firma on real servers, in real time.

mod accounts;
#[path = "../../examples/steward/bidding.rs"]
mod bidding;
mod books;
mod companion;
mod debugging;
mod erasure;
mod integrity;
mod items;
mod market;
mod matches;
mod raid;
mod realm;
mod server;
mod social;
mod tasks;
mod trust;
mod wardrobe;
