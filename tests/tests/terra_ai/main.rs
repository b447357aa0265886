//! `ai` in the real host, seen from where bodies go and what they shoot.

mod arms;
mod bots;
mod graphs;
#[path = "../../examples/drill/orders.rs"]
mod orders;
mod paths;
mod senses;
mod squads;
mod stunts;
mod yard;
