//! Terra Firma's server, over QUIC on loopback. In each minute, three players sign in, fight and leave, a feature is
//! swapped, and their instances close.

use super::{
    games::take_outputs,
    gauge::{EARLY, FLAT_MEMORY, LATE, MINUTE_TICKS, MINUTES, Stopwatch, heap_mib},
};
use crate::{
    net,
    report::Report,
    rig::{self, Rig},
};
use anyhow::{Result, bail, ensure};
use campaign_contracts::{Area, Transit};
use keel_contracts::{
    TICK_HZ,
    topic::Topic,
    topics::{
        Swapped,
        client::Disconnect,
        ui::{Action, SecretHandle},
    },
};
use keel_net::{Client, ClientOptions, Station};
use keel_runtime::{Folders, Host, Options, Pace, Records, Wish};
use keel_store::Site;
use keel_tests::{
    campaign::screens,
    online::{PASSWORD, PATIENCE},
    sitting::{Script, work},
};
use std::{
    collections::VecDeque,
    fs,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};
use terra_contracts::Me;

const NAMES: [&str; 3] = ["Asha", "Bram", "Cleo"];
const BATTLEFIELD: &str = "ashfall-basin";
/// Services, and features of the instances.
const SWAPPED: [&str; 6] = ["combat", "realm", "firehand", "accounts", "inventory", "social"];
/// A client's allowance is by the real clock. Its first burst covers this much play at any speed.
const FIGHT_TICKS: u64 = 8 * TICK_HZ as u64;

pub fn run(report: &mut Report, name: &str) -> Result<()> {
    // On one core, the server steps every instance on the thread that is timed.
    let soak = || {
        net::core::keep_to(net::core::Which::First);
        soak(report, name)
    };
    std::thread::scope(|threads| threads.spawn(soak).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn soak(report: &mut Report, name: &str) -> Result<()> {
    let (rig, before_mib) = (Rig::new()?, heap_mib());
    let folders = furnish(&rig, name)?;
    let mut served = folders.clone();
    served.features.insert(0, rig.path("features"));
    let mut station = net::open(served, &Site::Sqlite(rig.path("server.db")), Records::new())?;
    let swaps = Arc::new(AtomicUsize::new(0));
    let counter = swaps.clone();
    station.server().trace(&[Swapped::NAME.to_owned()], move |_| _ = counter.fetch_add(1, Ordering::Relaxed));

    let mut stand = Stand { station, players: Vec::new() };
    let (mut ticks, mut weights_mib) = (Stopwatch::new(), Vec::new());
    for minute in 0..MINUTES {
        let end = stand.station.ticks() + MINUTE_TICKS;
        if stand.players.is_empty() {
            stand.players = NAMES.into_iter().map(|name| Player::launch(&folders, name)).collect::<Result<_>>()?;
        }
        let address = stand.station.address().to_string();
        stand.players.iter_mut().for_each(|player| player.join(&address, minute == 0));
        stand.until("everyone stands in the world", |stand| stand.players.iter().all(Player::is_standing))?;

        let (feature, swapped) = (SWAPPED[minute % SWAPPED.len()], swaps.load(Ordering::Relaxed));
        rig.write("features", feature, &[rig::library(feature)?, vec![0; minute + 1]].concat())?;
        stand.until("the swap is made", |_| swaps.load(Ordering::Relaxed) > swapped)?;

        let hands = Script::of("terra-range").hands;
        for tick in 0..FIGHT_TICKS {
            stand.players.iter_mut().for_each(|player| hands(&mut player.host, tick));
            stand.players.iter_mut().for_each(Player::tick);
            ticks.time(minute, || stand.station.tick());
        }
        ensure!(stand.players.iter().all(Player::is_standing), "a player was dropped in minute {minute}");

        stand.players.iter_mut().for_each(|player| player.host.game().post(&Disconnect));
        stand.until("everyone has left", |stand| stand.station.server().census().players == 0)?;
        while stand.station.ticks() < end || stand.station.server().census().instances > 0 {
            ensure!(stand.station.ticks() < end + 5 * MINUTE_TICKS, "an empty instance stays open");
            stand.station.tick();
        }
        ensure!(stand.station.server().census().faults == 0, "a feature faulted in minute {minute}");
        if super::chosen().is_some() {
            let tick = ticks.mean_us(minute..minute + 1);
            eprintln!("minute {minute:2}: {:7.2} MiB with the clients, tick {tick:6.1} µs", heap_mib());
        }
        // The clients share the heap, so they go before it is weighed.
        if [EARLY.end, LATE.end].contains(&(minute + 1)) {
            stand.players.clear();
            (0..2 * TICK_HZ).for_each(|_| stand.idle());
            weights_mib.push(heap_mib() - before_mib);
        }
    }
    let case = format!("{name}: memory after {} joins and {MINUTES} swaps", NAMES.len() * MINUTES);
    report.beside(&case, "MiB", weights_mib[1], FLAT_MEMORY, ("after half of them", weights_mib[0]));
    ticks.report(report, &format!("{name}: a tick with {} players", NAMES.len()));
    Ok(())
}

/// The folders of both ends, with a mod that starts new characters in a shared area.
fn furnish(rig: &Rig, served: &str) -> Result<Folders> {
    let mut folders = Folders { features: vec![rig::built()?], ..rig.options()?.folders };
    folders.experiences.push(rig.path("experiences"));
    SWAPPED.into_iter().try_for_each(|feature| rig.install(feature))?;
    ["experiences", "mods/soak/content/world"].into_iter().try_for_each(|it| fs::create_dir_all(rig.path(it)))?;
    fs::copy(rig::root().join(format!("experiences/{served}.ron")), rig.path("experiences/lobby.ron"))?;
    fs::write(rig.path("mods/soak/mod.ron"), r#"Mod(name: "soak", version: "1.0.0")"#)?;
    fs::write(rig.path("mods/soak/content/world/rules.ron"), format!("(first_area: {BATTLEFIELD:?})"))?;
    Ok(folders)
}

struct Stand {
    // The players leave before the server stops.
    players: Vec<Player>,
    station: Station,
}

impl Stand {
    /// At about the real pace, which other threads' work and the clients' allowances need.
    fn idle(&mut self) {
        std::thread::sleep(Duration::from_millis(5));
        self.players.iter_mut().for_each(Player::tick);
        self.station.tick();
    }

    fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> Result<()> {
        let since = Instant::now();
        while !is_so(self) {
            if since.elapsed() > PATIENCE {
                let states = self.players.iter().map(|player| (player.host.connection().status, player.chores.front()));
                bail!("it never came about that {what}: {:?}", Vec::from_iter(states));
            }
            self.idle();
        }
        Ok(())
    }
}

struct Player {
    host: Host,
    name: &'static str,
    /// The widgets that it has yet to work, each as soon as it is in reach.
    chores: VecDeque<(&'static str, Action)>,
}

impl Player {
    fn launch(folders: &Folders, name: &'static str) -> Result<Self> {
        let network =
            Client::new(ClientOptions { typed: Box::new(|_| Some(PASSWORD.to_owned())), ..Default::default() });
        let options = Options {
            folders: folders.clone(),
            pace: Pace::Live,
            network: Some(Box::new(network)),
            ..Options::default()
        };
        let mut player = Self { host: rig::launch(options, Wish::new("terra-firma"))?, name, chores: VecDeque::new() };
        (0..10).for_each(|_| player.tick());
        Ok(player)
    }

    fn join(&mut self, address: &str, is_new: bool) {
        let (click, secret) = (|id| (id, Action::Click), |id| (id, Action::Secret(Some(SecretHandle(0)))));
        let chores = [
            (true, click("accounts.new")),
            (false, ("accounts.name", Action::Edit(self.name.to_lowercase()))),
            (true, secret("accounts.again")),
            (false, secret("accounts.password")),
            (false, click("accounts.submit")),
            (true, click("frontend.slot.0")),
            (true, click("frontend.create")),
            (true, ("frontend.name", Action::Edit(self.name.to_owned()))),
            (true, click("frontend.confirm")),
            (false, click("frontend.slot.0")),
            (false, click("frontend.play")),
        ];
        self.chores = chores.into_iter().filter(|(is_once, _)| is_new || !is_once).map(|(_, chore)| chore).collect();
        self.host.connect(address);
    }

    fn tick(&mut self) {
        self.host.tick();
        if self.host.view().ticks().is_multiple_of(4)
            && let Some((id, _)) = self.chores.front()
        {
            let screens = screens(&mut self.host);
            let mut reached = screens[screens.iter().rposition(|screen| screen.modal).unwrap_or(0)..].iter();
            let is_live = reached.any(|screen| screen.root.find(id).is_some_and(|widget| !widget.disabled));
            self.chores.pop_front_if(|_| is_live).into_iter().for_each(|(id, kind)| work(&mut self.host, id, kind));
            self.host.show(false);
        }
        take_outputs(&mut self.host);
    }

    fn is_standing(&self) -> bool {
        let (view, is_joined) = (self.host.view(), self.host.line_quality().is_some() && self.chores.is_empty());
        let is_there = view.get::<Area>().is_some_and(|area| area.info.id == BATTLEFIELD);
        is_joined && is_there && view.get::<Me>().is_some() && view.get::<Transit>().is_none()
    }
}
