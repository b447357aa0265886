//! Runs the real xtask on a made-up machine, whose programs are scripts that record how they were called.
#![cfg(target_os = "linux")]

mod dist;
mod machine;
mod play_and_test;
mod setup;
