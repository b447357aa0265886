//! A character's whole life in the real host: drops, Credits, vendors, and all the item features together.

mod conservation;
mod credits;
mod drops;
mod life;
mod outing;
mod vendors;
