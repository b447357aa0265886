//! The server, as `keel serve` runs it, on a thread of its own.
//!
//! It ticks when its clients do, so that it has their whole load even if their one core cannot keep 60 Hz.

use super::{USHER, core};
use crate::rig::{Rig, time};
use anyhow::{Result, anyhow};
use keel_contracts::{
    Problem, TICK_SECONDS,
    topic::Topic,
    topics::{Swapped, server::Sessions},
};
use keel_net::{Address, Identity, Listener, Station};
use keel_runtime::{
    Folders, Records, Wish,
    server::{Server, ServerOptions},
};
use keel_store::{ServerStore, Site};
use std::{
    net::Ipv4Addr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Sender, SyncSender},
    },
    thread::JoinHandle,
    time::Duration,
};

/// What the server did since it was last asked.
#[derive(Default)]
pub struct Tally {
    ticks: Vec<Duration>,
    core_time: Duration,
    pub swaps: usize,
}

impl Tally {
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        crate::rig::percentile_ms(&self.ticks, percent)
    }

    /// The ticks that took longer than a tick may.
    pub fn overruns(&self) -> f64 {
        self.ticks.iter().filter(|tick| tick.as_secs_f32() > TICK_SECONDS).count() as f64
    }

    pub fn core_ms_a_tick(&self) -> f64 {
        self.core_time.as_secs_f64() * 1e3 / self.ticks.len() as f64
    }
}

enum Order {
    Tick,
    Tally(Sender<Tally>),
}

pub struct Stand {
    address: Address,
    seated: Arc<AtomicUsize>,
    running: Option<(SyncSender<Order>, JoinHandle<()>)>,
}

/// Serves `lobby`, as if the database had these shared records too.
pub fn open(folders: Folders, site: &Site, mut shared: Records) -> Result<Station> {
    let said = |problem: Problem| anyhow!("{problem}");
    let listener =
        Listener::bind((Ipv4Addr::LOCALHOST, 0).into(), Identity::generate().map_err(said)?).map_err(said)?;
    let (database, stored) = ServerStore::open(site, 1)?;
    shared.extend(stored);
    let (database, info) = (Box::new(database), Default::default());
    let options = ServerOptions { folders, watch: true, seed: 0, info, max_players: 256, database, shared };
    let server = Server::start(options, Wish::new("lobby")).map_err(|mut problems| said(problems.remove(0)))?;
    Ok(Station::new(server, listener, Default::default(), None))
}

impl Stand {
    pub fn start(rig: &Rig, instances: usize) -> Result<Self> {
        let lobby = format!(
            "(features: [{USHER:?}], instances: [\"fight\"], settings: {{{USHER:?}: (instances: {instances})}})"
        );
        std::fs::write(rig.path("experiences/lobby.ron"), lobby)?;
        let folders = Folders { experiences: vec![rig.path("experiences")], ..rig.options()?.folders };
        let (site, seated) = (Site::Sqlite(rig.path("server.db")), Arc::new(AtomicUsize::new(0)));
        let ((opened, address), (ask, asked), count) = (mpsc::channel(), mpsc::sync_channel(1), seated.clone());
        let thread = std::thread::spawn(move || {
            core::keep_to(core::Which::First);
            let swaps = Arc::new(AtomicUsize::new(0));
            let mut station = match open(folders, &site, Records::new()) {
                Ok(station) => station,
                Err(error) => return drop(opened.send(Err(error))),
            };
            let swapped = swaps.clone();
            station.server().trace(&[Swapped::NAME.to_owned()], move |_| _ = swapped.fetch_add(1, Ordering::Relaxed));
            _ = opened.send(Ok(station.address()));
            let (mut ticks, mut spent) = (Vec::new(), Duration::ZERO);
            for order in asked {
                if let Order::Tally(reply) = order {
                    let before = std::mem::replace(&mut spent, core::time_spent());
                    let (ticks, swaps) = (std::mem::take(&mut ticks), swaps.swap(0, Ordering::Relaxed));
                    _ = reply.send(Tally { ticks, core_time: spent.saturating_sub(before), swaps });
                    continue;
                }
                ticks.push(time(|| station.tick()));
                let Sessions(sessions) = station.server().services().get().unwrap_or_default();
                count.store(sessions.values().filter(|session| session.instance.is_some()).count(), Ordering::Relaxed);
            }
        });
        Ok(Self { address: address.recv()??, seated, running: Some((ask, thread)) })
    }

    pub fn address(&self) -> Address {
        self.address.clone()
    }

    pub fn seated(&self) -> usize {
        self.seated.load(Ordering::Relaxed)
    }

    pub fn tick(&self) {
        self.running.iter().for_each(|(ask, _)| _ = ask.send(Order::Tick));
    }

    pub fn tally(&self) -> Tally {
        let (reply, tally) = mpsc::channel();
        self.running.iter().for_each(|(ask, _)| _ = ask.send(Order::Tally(reply.clone())));
        drop(reply);
        tally.recv().expect("the server runs")
    }
}

impl Drop for Stand {
    fn drop(&mut self) {
        if let Some((ask, thread)) = self.running.take() {
            drop(ask);
            _ = thread.join();
        }
    }
}
