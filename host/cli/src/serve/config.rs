//! `server.ron`. No problem that it reports quotes a secret.

use super::home::{self, Home};
use crate::args::{self, Setup};
use clap::{CommandFactory, error::ErrorKind};
use keel_contracts::{Location, Problem, content::Place, did_you_mean};
use keel_net::{DEFAULT_PORT, Identity};
use keel_runtime::text::{read_ron, shown};
use keel_store::Site;
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

const MAX_NAME_CHARS: usize = 64;
const DEFAULT_MAX_PLAYERS: usize = 256;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Server")]
struct File {
    name: Option<String>,
    listen: Option<String>,
    store: Option<String>,
    certificate: Option<Certificate>,
    metrics: Option<String>,
    web: Option<String>,
    max_players: Option<usize>,
    secrets: BTreeMap<String, String>,
    /// Each feature reads its own, from the text.
    settings: BTreeMap<String, Box<ron::value::RawValue>>,
}

/// PEM files.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Certificate {
    chain: PathBuf,
    key: PathBuf,
}

pub struct Config {
    pub name: String,
    pub listen: SocketAddr,
    pub site: Site,
    certificate: Option<Certificate>,
    pub metrics: Option<SocketAddr>,
    pub web: Option<SocketAddr>,
    pub max_players: usize,
    pub secrets: BTreeMap<String, String>,
    secret_places: Vec<(String, Place)>,
    pub settings: BTreeMap<String, Place>,
}

impl Config {
    pub fn read(home: &Home, setup: &Setup) -> Result<Self, Problem> {
        let given_site = setup.store.as_deref().map(given_site);
        let path = setup.config.clone().unwrap_or_else(|| home.path(home::CONFIG));
        let root = (setup.config.is_some() || path.exists()).then(|| read_ron(&path)).transpose().map_err(discreet)?;
        let file: File = root.as_ref().map(Place::parse).transpose().map_err(discreet)?.unwrap_or_default();
        let place = |field: &str| root.as_ref().and_then(|root| root.field(field));
        let wrong = |field: &str, help: &str| {
            Problem::new(format!("`{field}` cannot be used")).at(place(field).map(|it| it.location())).help(help)
        };
        // Paths are from the file's own folder.
        let beside = path.parent().unwrap_or(Path::new(""));

        if (!file.secrets.is_empty() || file.store.as_deref().is_some_and(has_password)) && home::is_exposed(&path) {
            return Err(Problem::new(format!("{} holds secrets, and other users can read it", shown(&path)))
                .at(Location::start_of(shown(&path)))
                .help(format!("run `chmod 600 {}`", shown(&path))));
        }
        let socket = |field: &str, text: Option<String>| {
            text.map(|text| args::socket(&text).map_err(|help| wrong(field, help))).transpose()
        };
        let (listen, metrics) = (socket("listen", file.listen)?, socket("metrics", file.metrics)?);
        if metrics.is_some_and(|metrics| !metrics.ip().is_loopback()) {
            return Err(wrong("metrics", "metrics stay on loopback: write it as in \"127.0.0.1:9470\""));
        }
        let name = file.name.unwrap_or_else(|| "A Keel server".to_owned());
        if !(1..=MAX_NAME_CHARS).contains(&name.trim().chars().count()) || name.contains(char::is_control) {
            return Err(wrong("name", &format!("write one line of 1 to {MAX_NAME_CHARS} characters")));
        }
        if file.max_players == Some(0) {
            return Err(wrong("max_players", "allow at least one"));
        }
        let site = file.store.map(|store| site(&store, beside).map_err(|help| wrong("store", help))).transpose()?;
        let entries = |field| place(field).map(|map| map.entries()).unwrap_or_default();
        Ok(Self {
            name,
            listen: listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into()),
            site: given_site.or(site).unwrap_or_else(|| Site::Sqlite(home.path(home::DATABASE))),
            certificate: file
                .certificate
                .map(|it| Certificate { chain: beside.join(it.chain), key: beside.join(it.key) }),
            metrics,
            web: socket("web", file.web)?,
            max_players: file.max_players.unwrap_or(DEFAULT_MAX_PLAYERS),
            secrets: file.secrets,
            secret_places: entries("secrets"),
            settings: entries("settings").into_iter().collect(),
        })
    }

    /// Holds the secrets' names against those that the experience lists. One that is nearly a name that has no secret
    /// yet is a slip. Any other may be a mod's, and gives a warning that leaves it unsaid, in case it is the secret itself.
    pub fn check_secrets(&self, experience: &str, listed: &[String]) -> Result<Vec<Problem>, Problem> {
        let unset: Vec<_> = listed.iter().filter(|name| !self.secrets.contains_key(*name)).collect();
        let unlisted = self.secret_places.iter().filter(|(name, _)| !listed.contains(name));
        let warning = |(name, place): &(String, Place)| match did_you_mean(name, &unset) {
            guess if guess.ends_with('?') => Err(place.problem(format!("no secret is named {name:?}")).help(guess)),
            _ => {
                let names = if listed.is_empty() { "none".to_owned() } else { listed.join(", ") };
                let problem = place.problem(format!("{experience} lists no secret of this name"));
                Ok(problem.help(format!("remove it, unless a mod uses it; {experience} lists {names}")))
            }
        };
        unlisted.map(warning).collect()
    }

    pub fn identity(&self, home: &Home) -> Result<Identity, Problem> {
        match &self.certificate {
            Some(Certificate { chain, key }) => Identity::read(chain, key),
            None => Identity::kept_in(&home.path(home::CERTIFICATE)),
        }
    }
}

/// What `--store` names. The parser of the command line would print a value that it refused.
fn given_site(store: &str) -> Site {
    let site = match has_password(store) {
        true => Err("it holds a password, which other users can see on a command line: \
                     put it under `store` in server.ron"),
        false => site(store, Path::new("")),
    };
    site.unwrap_or_else(|help| {
        args::Args::command().error(ErrorKind::InvalidValue, format!("`--store` cannot be used: {help}")).exit()
    })
}

fn site(store: &str, folder: &Path) -> Result<Site, &'static str> {
    match store.split_once("://") {
        Some(("postgres" | "postgresql", _)) => Ok(Site::Postgres(store.to_owned())),
        None if !store.is_empty() && !has_password(store) => Ok(Site::Sqlite(folder.join(store))),
        _ => Err("write `postgres://USER@HOST/DATABASE`, or the path of an SQLite file"),
    }
}

fn has_password(store: &str) -> bool {
    let user = store.split_once("://").and_then(|(_, rest)| rest.split('?').next()?.rsplit_once('@'));
    user.is_some_and(|(user, _)| user.contains(':')) || store.to_lowercase().contains("password=")
}

/// Where Keel has no words of its own for a slip, RON's may quote the text.
fn discreet(problem: Problem) -> Problem {
    match problem.help.as_deref() {
        Some("correct the text here") => Problem { message: "this is not what belongs here".to_owned(), ..problem },
        _ => problem,
    }
}
