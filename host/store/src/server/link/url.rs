//! Reads a `postgres://` URL, with the TLS options that the `postgres` crate lacks.

use super::tls::Trust;
use crate::server::trouble::{Result, Trouble};
use postgres::{
    Config,
    config::{Host, SslMode},
};
use std::fmt;

const FORM: &str = "write it as postgres://USER@HOST:PORT/DATABASE?OPTION=VALUE, and percent-encode other punctuation";

pub struct Url {
    pub(super) config: Config,
    pub(super) trust: Trust,
}

impl Url {
    pub fn parse(url: &str) -> Result<Self> {
        let rest = url.strip_prefix("postgres://").or(url.strip_prefix("postgresql://")).ok_or(Trouble::Url(FORM))?;
        // Part of such a password would be taken for the host, and printed.
        if rest.rsplit_once('@').is_some_and(|(credentials, _)| credentials.contains(['@', '/', '?'])) {
            return Err(Trouble::Url(FORM));
        }
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut authority, mut others) = ("prefer", None, Vec::new());
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", value)) => mode = value,
                Some(("sslrootcert", value)) => authority = Some(decode(value).ok_or(Trouble::Url(FORM))?.into()),
                _ => others.push(option),
            }
        }
        let (mode, trust) = match (mode, authority) {
            ("disable", _) => (SslMode::Disable, Trust::Anyone),
            ("prefer", None) => (SslMode::Prefer, Trust::Anyone),
            ("prefer", Some(file)) => (SslMode::Prefer, Trust::SignedBy(file)),
            ("require", None) => (SslMode::Require, Trust::Anyone),
            ("require" | "verify-ca", Some(file)) => (SslMode::Require, Trust::SignedBy(file)),
            ("verify-ca", None) => return Err(Trouble::Url("with sslmode=verify-ca, add sslrootcert=FILE")),
            ("verify-full", file) => (SslMode::Require, Trust::Named(file)),
            _ => return Err(Trouble::Url("set sslmode to disable, prefer, require, verify-ca or verify-full")),
        };
        let mut config: Config = format!("{base}?{}", others.join("&")).parse().map_err(|_| Trouble::Url(FORM))?;
        if config.get_hosts().is_empty() {
            return Err(Trouble::Url(FORM));
        }
        config.ssl_mode(mode);
        Ok(Self { config, trust })
    }
}

/// With no user and no password.
impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let host = match &self.config.get_hosts()[0] {
            Host::Tcp(name) => name.clone(),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string(),
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, "postgres://{host}:{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}

fn decode(text: &str) -> Option<String> {
    percent_encoding::percent_decode_str(text).decode_utf8().ok().map(Into::into)
}
