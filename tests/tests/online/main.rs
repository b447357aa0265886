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

use bidding::{Bid, Bidding};
use keel_tests::online::Client;

/// Has the steward do something for this client.
fn bid(client: &mut Client, bidding: Bidding) -> &mut Client {
    client.post(Bid(bidding)).tick(1);
    client
}
