//! `reloader FOLDER` prints the median milliseconds from writing the `reloaded` library in that
//! folder to its being live, with hot-lib-reloader at its defaults.

use hot_lib_reloader::LibReloader;
use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::PathBuf,
    time::{Duration, Instant},
};

fn main() {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap());
    let library = folder.join(format!("{DLL_PREFIX}reloaded{DLL_SUFFIX}"));
    let mut bytes = std::fs::read(&library).unwrap();
    let mut reloader = LibReloader::new(&folder, "reloaded", None, None).unwrap();
    let mut times: Vec<_> = (0..5)
        .map(|round| {
            std::thread::sleep(Duration::from_millis(700));
            bytes.push(round);
            std::fs::write(&library, &bytes).unwrap();
            let written = Instant::now();
            while !reloader.update().unwrap() {
                assert!(written.elapsed() < Duration::from_secs(10), "it never reloaded");
                std::thread::sleep(Duration::from_millis(1));
            }
            written.elapsed()
        })
        .collect();
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64() * 1e3);
}
