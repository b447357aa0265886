//! A modder's tools: `keel new`, `keel dev`, `keel pack`, the example mods and the tutorial.
#![cfg(target_os = "linux")]

mod dev;
mod examples;
mod game;
mod new;
mod pack;
mod shipped;
mod tutorial;
