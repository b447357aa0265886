//! `keel serve`, and the operator's other commands.

mod config;
mod home;
mod signals;
pub mod upkeep;

use crate::{
    Failure,
    args::{Installed, Serve},
    logging,
    places::{Access, Places},
    print,
};
use config::Config;
use home::Home;
use keel_contracts::{Problem, topics::server::ServerInfo};
use keel_net::{Desk, Listener, Porch, Station, private};
use keel_runtime::{
    Installation, Wish,
    server::{Server, ServerOptions},
};
use keel_store::ServerStore;
use std::net::{Ipv4Addr, SocketAddr};

/// How far the usual web port is above the game's.
const WEB_PORT_STEP: u16 = 10;

pub fn serve(
    Serve { experience, listen, ticks, tethered, setup, output, lineup, installed }: Serve,
) -> Result<(), Failure> {
    let stop = signals::Stop::watch(tethered);
    let home = Home::at(installed.data_dir.as_deref())?;
    let config = Config::read(&home, &setup)?;
    let installed = Installed { data_dir: Some(home.folder.clone()), ..installed };
    // A slip on the command line or in the config must leave no data folder behind.
    let onlooker = Places::new(&installed, Access::Onlooker)?;
    let installation = Installation::new(onlooker.folders.clone());
    let is_game = installation.is_shown(&experience)?;
    if let Some(server) = installation.server_of(&experience).filter(|_| is_game) {
        let problem = Problem::new(format!("{experience} is a game to play, and {server} is its server"));
        return Err(problem.help(format!("run `keel serve {server}`")).into());
    }
    let warnings = config.check_secrets(&experience, &installation.secrets(&experience)?)?;
    drop((installation, onlooker));

    let tenancy = home.occupy()?;
    let places = Places::new(&installed, Access::Player)?;
    logging::start_structured(&places.logs);
    warnings.iter().for_each(|warning| log::warn!("{warning}"));
    if is_game {
        log::warn!(
            "{experience} is a game to play, and its server is likely to be another experience: see `keel list`"
        );
    }

    let listener = Listener::bind(listen.unwrap_or(config.listen), config.identity(&home)?)?;
    let socket = listener.socket();
    let desk = bind(config.metrics, socket.port(), Desk::bind)?;
    let porch =
        bind(config.web, socket.port().saturating_add(WEB_PORT_STEP), |web| Porch::bind(web, config.identity(&home)?))?;
    let id = tenancy.server_id()?;
    let (database, shared) = ServerStore::open(&config.site, id).map_err(|error| Problem::new(error.to_string()))?;
    let name = config.name;
    let info = ServerInfo {
        id,
        name: name.clone(),
        is_public: !socket.ip().to_canonical().is_loopback(),
        secrets: config.secrets.keys().cloned().collect(),
        instance: None,
    };
    let options = ServerOptions {
        folders: places.folders.clone(),
        watch: true,
        seed: u64::from_le_bytes(private::random()),
        info,
        max_players: config.max_players,
        database: Box::new(database),
        shared,
    };
    let mut server = Server::start(options, Wish { settings: config.settings, ..lineup.wish(&experience) })?;

    tenancy.leave_key(desk.key())?;
    let (address, metrics) = (listener.address(), format!("http://{}/metrics", desk.key().socket));
    let (place, fingerprint) = (address.place(), address.fingerprint.map(|it| it.to_string()).unwrap_or_default());
    let web = porch.url();
    log::info!("serving {experience} at {address}");
    if output.json || !output.trace.is_empty() {
        let join = address.to_string();
        print::json(
            &serde_json::json!({"name": name, "address": place, "fingerprint": fingerprint, "join": join, "metrics": metrics, "web": web}),
        );
    } else {
        let note = if socket.ip().is_unspecified() { " (with this computer's name or address in front)" } else { "" };
        print::line(&format!(
            "Serving {experience} as {name:?}\n  address      {place}\n  fingerprint  {fingerprint}\n  \
             to join      --connect {address}{note}\n  metrics      {metrics}\n  web          {web}"
        ));
    }
    server.trace(&output.trace, |traced| print::json(&traced));

    let mut station = Station::new(server, listener, config.secrets, Some(desk)).with_porch(porch);
    while Some(station.ticks()) != ticks && !stop.is_asked() {
        station.wait();
        station.tick();
    }
    if output.json {
        print::json(&station.server().summary());
    }
    drop(station);
    log::info!("stopped");
    Ok(())
}

/// Binds the socket that the config names. With none, it is the usual port on loopback, or else any that is free.
fn bind<T>(
    named: Option<SocketAddr>,
    usual: u16,
    bind: impl Fn(SocketAddr) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let local = |port| bind((Ipv4Addr::LOCALHOST, port).into());
    named.map_or_else(|| local(usual).or_else(|_| local(0)), &bind)
}
