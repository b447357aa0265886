//! Plays online: a real `keel serve` process, and clients in the test's own process, over QUIC on loopback.
//!
//! ```no_run
//! use keel_tests::online::{Serve, until};
//!
//! let mut server = Serve::new().without(&["ladder"]).secret("discord", "hush").start();
//! let (mut asha, mut bram) = (server.join(), server.join());
//! asha.register("asha");
//! bram.register("bram");
//! asha.create(0, "Asha").enter(0);
//! until(&mut [&mut asha, &mut bram], "Bram sees Asha", |[_, bram]| bram.text().contains("Asha"));
//!
//! server.kill().restart();
//! let mut asha = asha.relaunch();
//! asha.sign_in("asha").sees("Asha");
//! println!("{}", server.admin(&["invite"]).succeeded().stdout);
//! ```
//!
//! Everything runs in real time, so wait for a condition and never for a number of ticks.
//!
//! - A [`Client`] is a [`Campaign`](crate::campaign::Campaign). Its `click`, `work` and `enter` wait for the server,
//!   and its `player` follows its body. Read what it knows with `told`, `state` and `host.view()`. `order`, `rows`,
//!   `heard` and `travel` reach only the idle authority in the test's process, so ask the server with [`Serve::trace`].
//! - A client that is not being ticked stays connected, and catches up when it is. [`until`] ticks several.
//! - A [`Relay`] puts delay and loss between one client and the server.

mod client;
#[path = "../../examples/accomplice/plot.rs"]
pub mod plot;
mod relay;
mod server;
pub mod web;

pub use client::{Client, Link, MemoryKeyring, PASSWORD};
pub use relay::Relay;
pub use server::{Serve, Server};

use keel_contracts::TICK_HZ;
use keel_net::Metronome;
use std::time::{Duration, Instant};

/// How long anything may take on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub(crate) const PATIENCE_TICKS: u32 = PATIENCE.as_secs() as u32 * TICK_HZ;

/// Ticks all the clients until something is so. If it never is, it fails with their screens, and the
/// [`Server`] adds its log.
#[track_caller]
pub fn until<const N: usize>(
    clients: &mut [&mut Client; N],
    what: &str,
    mut is_so: impl FnMut(&mut [&mut Client; N]) -> bool,
) {
    let (since, mut metronome) = (Instant::now(), Metronome::default());
    while !is_so(clients) {
        if since.elapsed() > PATIENCE {
            let reports: Vec<_> = clients.iter_mut().map(|client| client.report()).collect();
            panic!("it never came about that {what}\n\n{}", reports.join("\n\n"));
        }
        metronome.wait();
        clients.iter_mut().for_each(|client| client.step());
    }
}

/// Ticks all the clients, this many times.
pub fn tick<const N: usize>(clients: &mut [&mut Client; N], ticks: u32) {
    let mut metronome = Metronome::default();
    for _ in 0..ticks {
        metronome.wait();
        clients.iter_mut().for_each(|client| client.step());
    }
}

/// The status and body of a page on loopback, after any redirects there.
#[track_caller]
pub fn get(url: &str) -> (u16, String) {
    assert!(url.starts_with("http://127.0.0.1:") || url.starts_with("http://localhost:"), "{url} is not on loopback");
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
    let mut response = config.timeout_global(Some(PATIENCE)).build().new_agent().get(url).call().unwrap();
    match response.headers().get("location") {
        Some(location) => get(location.to_str().unwrap()),
        None => (response.status().as_u16(), response.body_mut().read_to_string().unwrap()),
    }
}
