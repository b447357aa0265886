//! A server: the services' world, its instances, and the clients that are in them.

mod bell;
mod database;
mod guest;
mod instances;
mod keeping;
mod pacing;
mod repertoire;
mod seating;

pub use bell::Bell;
pub use database::{Database, Denial, Errand, News, is_archived};

use super::{AUTHORITY, Host, Options, Role, Site};
use crate::{
    Folders, Name, Records, Summary, Traced, Wish, World,
    cast::Cast,
    remote::{Broadcast, Line, UPDATE_TICKS, Waiting, wire},
    world::{HOST_NAME, Input, Mail, Pace},
};
use guest::{Guest, Seat};
use keel_contracts::{
    Problem,
    topic::Claim,
    topics::{
        Address,
        http::{Answer, Fetch},
        net::{Peer, Peers},
        secret::{Entrust, Task},
        server::{Admissions, Dismiss, Instances, Report, ServerInfo, Sessions},
        store::{Leases, Proposal},
        ui::SecretHandle,
    },
};
use repertoire::Repertoire;
use std::collections::BTreeMap;

/// How much history each world keeps, beyond its last minute.
const HISTORY_BYTES: usize = 32 << 20;

pub struct ServerOptions {
    pub folders: Folders,
    /// Whether to swap libraries and reload content as their files change.
    pub watch: bool,
    pub seed: u64,
    pub info: ServerInfo,
    pub max_players: usize,
    pub database: Box<dyn Database>,
    /// The shared records, as the database was opened with them.
    pub shared: Records,
}

/// A server in figures. Each count is since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    pub players: usize,
    pub instances: usize,
    pub is_store_down: bool,
    pub refused_clients: u64,
    pub faults: u64,
    pub sent_bytes: u64,
    pub received_bytes: u64,
}

/// What a server keeps beside one of its worlds.
#[derive(Default)]
struct Hall {
    /// Empty for the services'.
    name: String,
    first_entity: u64,
    broadcast: Broadcast,
    peers: Peers,
    leases: Leases,
}

type Tracing = Box<dyn Fn(&mut World) + Send>;

pub struct Server {
    host: Host,
    info: ServerInfo,
    max_players: usize,
    repertoire: Repertoire,
    /// The services', and then one for each instance, in the order of the host's sites.
    halls: Vec<Hall>,
    guests: BTreeMap<Peer, Guest>,
    last_peer: u64,
    sessions: Sessions,
    admissions: BTreeMap<Name, Admissions>,
    wanted: BTreeMap<Name, Instances>,
    openings: instances::Openings,
    keeper: keeping::Keeper,
    confided: Vec<(Peer, SecretHandle, String)>,
    /// None on one core.
    pool: Option<rayon_core::ThreadPool>,
    tracing: Option<Tracing>,
    /// Its traffic is that of the clients who have gone.
    census: Census,
    /// Whether the services have stepped since the last tick. A recording can end only with a tick.
    has_stepped: bool,
}

impl Server {
    /// Starts an experience's authority halves as the services.
    pub fn start(options: ServerOptions, wish: Wish) -> Result<Self, Vec<Problem>> {
        let ServerOptions { folders, watch, seed, info, max_players, database, shared } = options;
        let mut host = Host::new(Options { folders, seed, pace: Pace::Live, watch, ..Options::default() });
        host.sites[AUTHORITY].role = Role::Services;
        let services = &mut host.sites[AUTHORITY].world;
        furnish(services, &info);
        services.preset(&Sessions::default());
        services.put_records(shared.iter().map(|(key, value)| (key, Some(value))));
        drop(shared);
        services.tap::<Admissions>();
        services.tap::<Instances>();
        services.tap::<Proposal>();
        services.tap::<Task>();
        services.tap::<Entrust>();
        services.tap::<Fetch>();
        services.tap::<Answer>();
        services.tap::<Report>();
        let hall = Hall { first_entity: services.last_entity(), ..Hall::default() };
        let has_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        let pool = rayon_core::ThreadPoolBuilder::new().thread_name(|index| format!("keel-instances-{index}"));
        let (guests, last_peer, sessions, admissions, wanted, openings, confided, tracing, census) = Default::default();
        let mut server = Self {
            host,
            info,
            max_players,
            repertoire: Repertoire::default(),
            halls: vec![hall],
            guests,
            last_peer,
            sessions,
            admissions,
            wanted,
            openings,
            keeper: keeping::Keeper::new(database),
            confided,
            pool: has_cores.then(|| pool.build().ok()).flatten(),
            tracing,
            census,
            has_stepped: false,
        };
        server.launch(&wish)?;
        let catalog = server.host.agency.lock().scan();
        server.repertoire = Repertoire::new(&catalog, &wire::Terms::of(&server.casts()).0);
        if !server.are_services_recorded() {
            server.services().keep_no_history();
        }
        Ok(server)
    }

    /// Takes a new client, which has yet to say hello.
    pub fn accept(&mut self, line: Box<dyn Line>, origin: String, is_local: bool) {
        self.last_peer += 1;
        self.guests.insert(Peer(self.last_peer), Guest::new(line, origin, is_local));
    }

    /// Ticks each world once. Every other tick, it then tells the clients, and seats them.
    pub fn tick(&mut self) {
        self.host.tick_empty_game();
        self.hear_database();
        self.hear_guests();
        self.in_each_hall(|world, _| world.tick());
        self.has_stepped = false;
        for hall in 0..self.halls.len() {
            self.attend(hall);
            for incident in self.world(hall).take_incidents() {
                self.census.faults += 1;
                self.record(hall, &format!("fault-{}", incident.feature));
            }
        }
        self.end_loans();
        if self.host.ticks.is_multiple_of(UPDATE_TICKS) {
            self.tell_guests();
            self.tend_instances();
            self.seat_guests();
        }
    }

    /// The services' world, for ports to take from and post to.
    pub fn services(&mut self) -> &mut World {
        &mut self.host.sites[AUTHORITY].world
    }

    /// Between ticks: has the services hear the database's news and all that has been posted to them, and does what they
    /// ask. False if there was nothing.
    pub fn step(&mut self) -> bool {
        // A database that is down refuses at once, so a feature that tried again at once would never let the server rest.
        if !self.keeper.is_down {
            self.hear_database();
        }
        let has_stepped = self.services().step();
        if has_stepped {
            self.has_stepped = true;
            self.attend(0);
            self.end_loans();
        }
        has_stepped
    }

    /// Has the database ring this when there is news for a [`step`](Self::step).
    pub fn ring_with(&mut self, bell: Bell) {
        self.keeper.database.ring_with(bell);
    }

    /// What clients have confided since this was last asked.
    pub fn take_confided(&mut self) -> Vec<(Peer, SecretHandle, String)> {
        std::mem::take(&mut self.confided)
    }

    /// Has a client keep a secret in its keyring.
    pub fn entrust(&mut self, peer: Peer, label: &str, secret: &str) {
        if let Some(guest) = self.guests.get_mut(&peer) {
            guest.send(&wire::Down::Entrust { label, secret });
        }
    }

    pub fn census(&self) -> Census {
        let mut census = Census {
            players: self.sessions.0.len(),
            instances: self.halls.len() - 1,
            is_store_down: self.keeper.is_down,
            ..self.census
        };
        self.guests.values().for_each(|guest| guest.count_traffic(&mut census));
        census
    }

    /// See [`World::trace`]. It covers the services, and each instance that opens later.
    pub fn trace(&mut self, prefixes: &[String], sink: impl Fn(Traced) + Clone + Send + 'static) {
        let prefixes = prefixes.to_vec();
        let tracing = Box::new(move |world: &mut World| world.trace(prefixes.clone(), sink.clone()));
        tracing(self.services());
        self.tracing = Some(tracing);
    }

    /// The services' [summary](World::summary).
    pub fn summary(&mut self) -> Summary {
        self.services().summary()
    }

    /// Takes every change to libraries and content in some later tick.
    pub fn reload_soon(&mut self) {
        self.host.reload_soon();
    }

    /// All that a client may meet here.
    fn casts(&self) -> Vec<&Cast> {
        let sites = self.host.sites.iter().filter(|site| matches!(site.role, Role::Services | Role::Template));
        sites.map(|site| &**site.world.cast()).collect()
    }

    /// Where a hall's world is among the host's sites. The instances are the last of them.
    fn site(&self, hall: usize) -> usize {
        if hall == 0 { AUTHORITY } else { self.host.sites.len() - self.halls.len() + hall }
    }

    fn world(&mut self, hall: usize) -> &mut World {
        let site = self.site(hall);
        &mut self.host.sites[site].world
    }

    fn hall_named(&self, instance: &str) -> Option<usize> {
        self.halls.iter().position(|hall| hall.name == instance).filter(|hall| *hall > 0)
    }

    fn in_each_hall(&mut self, work: impl Fn(&mut World, &mut Hall) + Sync) {
        let is_shared_out = self.halls.len() > 2;
        let sites = self.host.sites.iter_mut().filter(|site| matches!(site.role, Role::Services | Role::Instance));
        let halls = sites.zip(&mut self.halls);
        let work = &work;
        match self.pool.as_ref().filter(|_| is_shared_out) {
            Some(pool) => pool.in_place_scope(|scope| {
                halls.for_each(|(Site { world, .. }, hall)| scope.spawn(move |_| work(world, hall)));
            }),
            None => halls.for_each(|(site, hall)| work(&mut site.world, hall)),
        }
    }

    fn attend(&mut self, hall: usize) {
        for event in self.world(hall).take_crossings() {
            self.halls[hall].broadcast.queue(None, event);
        }
        if !self.world(hall).wants_attention() {
            return;
        }
        self.commit(hall);
        self.route_mail(hall);
        for (_, Dismiss { peer, reason }) in self.world(hall).take() {
            self.guests.get_mut(&peer).into_iter().for_each(|guest| guest.dismiss(&reason));
        }
        if hall == 0 {
            self.propose();
            let services = &mut self.host.sites[AUTHORITY].world;
            follow_claims(services, &mut self.admissions);
            follow_claims(services, &mut self.wanted);
        }
    }

    fn route_mail(&mut self, from: usize) {
        for Mail { to, crossing } in self.world(from).take_mail() {
            match (to, from) {
                (Address::Peer(peer), _) if crossing.topic.crosses() => {
                    self.halls[from].broadcast.queue(Some(peer), crossing);
                }
                (Address::Parent, 1..) => self.services().admit(Input::Crossed(crossing)),
                (Address::Child(name), 0) | (Address::Sibling(name), 1..) => match self.hall_named(&name) {
                    Some(hall) => self.world(hall).admit(Input::Crossed(crossing)),
                    None => self.openings.hold_mail(name, crossing),
                },
                (Address::Servers, 0) => self.keeper.broadcast(&crossing),
                (to, _) => log::warn!(target: HOST_NAME, "`{}` cannot go to {to:?} from here", crossing.topic.name),
            }
        }
    }

    fn tell_guests(&mut self) {
        let (durable, is_down) = (self.keeper.durable, self.keeper.is_down);
        for (index, hall) in self.halls.iter_mut().enumerate() {
            for (peer, viewer) in &mut hall.broadcast.viewers {
                let Some(guest) = self.guests.get_mut(peer) else { continue };
                viewer.keeps_time = (index > 0) == matches!(guest.seat, Seat::In(_));
                viewer.waiting = if index == 0 { Waiting::Nothing } else { guest.waiting(durable, is_down) };
            }
        }
        self.in_each_hall(|world, hall| hall.broadcast.update(world));
        for (peer, viewer) in self.halls.iter_mut().flat_map(|hall| &mut hall.broadcast.viewers) {
            let dispatch = std::mem::take(&mut viewer.dispatch);
            if let Some(guest) = self.guests.get_mut(peer) {
                guest.dispatch(dispatch.frame, dispatch.waiting_frame, dispatch.datagrams);
            }
        }
    }
}

/// Sends every client away, and lets the features save for them.
impl Drop for Server {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        self.guests.values_mut().for_each(|guest| guest.dismiss("The server has shut down."));
        while !self.guests.is_empty() || self.has_stepped {
            self.tick();
        }
        (0..self.halls.len()).for_each(|hall| self.record(hall, "closed"));
    }
}

/// What each of a server's worlds has before its features start.
fn furnish(world: &mut World, info: &ServerInfo) {
    world.keep_history_within(HISTORY_BYTES);
    world.preset(info);
    world.preset(&Peers::default());
    world.preset(&Leases::default());
    world.tap::<Dismiss>();
}

/// A faulted feature's claim stands.
fn follow_claims<C: Claim>(world: &mut World, claims: &mut BTreeMap<Name, C>) {
    if world.has_changed::<C>() {
        claims.retain(|feature, _| world.is_faulted(feature).is_some());
        claims.extend(world.claimants());
    }
}
