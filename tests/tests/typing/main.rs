//! Starfall Keys, its training and its progression. It is one program, since each costs a link.

mod armory;
mod clearing;
mod hub;
mod profile;
mod progress;
mod recordings;
mod starfall;
mod starfall_view;
mod training;
mod versus;
