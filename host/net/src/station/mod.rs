//! A server, joined to its listener and its ports.

mod courier;
mod desk;
mod metrics;
mod orders;
mod passwords;
mod pool;
mod porch;
mod routes;
mod vault;

pub use desk::{Desk, DeskKey};
pub use porch::Porch;

use crate::{Address, Listener, Metronome};
use courier::Courier;
use keel_contracts::{TICK_HZ, topics::secret::Entrust};
use keel_runtime::server::{Bell, Server};
use metrics::Metrics;
use orders::Orders;
use passwords::Passwords;
use routes::Usher;
use std::{collections::BTreeMap, sync::Arc, time::Instant};
use vault::Vault;

/// How often the census is taken, and old secrets go.
const ROUNDS_TICKS: u64 = TICK_HZ as u64 / 4;
/// So that a server with no time to spare still answers the web, and still ticks.
const MAX_STEPS_WHEN_LATE: usize = 16;

/// Dropping it stops the server, and waits a moment for its clients to hear why.
pub struct Station {
    // The server goes before the listener, which carries its last words.
    server: Server,
    listener: Listener,
    vault: Vault,
    passwords: Passwords,
    courier: Courier,
    orders: Option<Orders>,
    usher: Option<Usher>,
    metrics: Arc<Metrics>,
    metronome: Metronome,
    bell: Bell,
    ticks: u64,
}

impl Station {
    /// `secrets` are the operator's, by name.
    pub fn new(mut server: Server, listener: Listener, secrets: BTreeMap<String, String>, desk: Option<Desk>) -> Self {
        let metrics = Arc::new(Metrics::new());
        let orders = desk.map(|desk| Orders::new(desk.open(listener.reactor(), metrics.clone())));
        let (vault, passwords, courier) = (Vault::new(secrets), Passwords::new(), Courier::new());
        let (usher, metronome, ticks) = Default::default();
        let bell = Bell::default();
        server.ring_with(bell.clone());
        Self { server, listener, vault, passwords, courier, orders, usher, metrics, metronome, bell, ticks }
    }

    /// It also serves its features' routes, on this port.
    #[must_use]
    pub fn with_porch(mut self, porch: Porch) -> Self {
        self.server.ring_with(porch.bell.clone());
        Self { bell: porch.bell.clone(), usher: Some(Usher::new(porch)), ..self }
    }

    /// With its fingerprint.
    pub fn address(&self) -> Address {
        self.listener.address()
    }

    pub fn server(&mut self) -> &mut Server {
        &mut self.server
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Until the next tick is due: steps the services as soon as there is input for them, and otherwise sleeps.
    pub fn wait(&mut self) {
        if self.metronome.spare().is_none() {
            _ = (0..MAX_STEPS_WHEN_LATE).all(|_| self.step());
        }
        while let Some(spare) = self.metronome.spare() {
            if !self.step() {
                self.bell.wait(spare);
            }
        }
        self.metrics.missed_ticks.inc_by(self.metronome.wait());
    }

    /// Takes one web request at most. False if there was nothing to do.
    fn step(&mut self) -> bool {
        let Self { server, usher, .. } = self;
        let has_caller = usher.as_mut().is_some_and(|usher| usher.show_next(server));
        let has_stepped = server.step();
        usher.iter_mut().for_each(|usher| usher.hand_over(server));
        has_caller || has_stepped
    }

    /// Takes new clients, ticks every world, sends, and answers the services' questions.
    pub fn tick(&mut self) {
        let began = Instant::now();
        for (line, origin, is_local) in self.listener.arrivals() {
            self.server.accept(line, origin, is_local);
        }
        self.server.tick();
        self.attend();
        if self.ticks.is_multiple_of(ROUNDS_TICKS) {
            self.vault.sweep(&self.server.services().get().unwrap_or_default());
            self.metrics.note(&self.server.census());
        }
        self.ticks += 1;
        self.metrics.tick_seconds.observe(began.elapsed().as_secs_f64());
        self.listener.flush();
    }

    fn attend(&mut self) {
        let Self { server, vault, .. } = self;
        for (peer, handle, secret) in server.take_confided() {
            vault.confide(peer, handle, secret);
        }
        self.usher.iter_mut().for_each(|usher| usher.attend(server));
        self.passwords.attend(server.services(), vault);
        self.courier.attend(server.services(), vault);
        self.orders.iter_mut().for_each(|orders| orders.attend(server.services(), vault));
        for (_, Entrust { peer, label, secret }) in server.services().take() {
            vault.reveal(&secret).into_iter().for_each(|secret| server.entrust(peer, &label, secret));
        }
    }
}
