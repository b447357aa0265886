//! `keel admin`, `keel backup` and `keel restore`.

use super::{config::Config, home::Home};
use crate::{
    Failure,
    args::{Admin, Archive},
    print,
};
use keel_contracts::Problem;
use keel_store::ServerStore;

pub fn admin(Admin { data_dir, words }: &Admin) -> Result<(), Failure> {
    print::line(&Home::at(data_dir.as_deref())?.key()?.command(words)?);
    Ok(())
}

/// The server may be running.
pub fn backup(Archive { file, data_dir, setup }: &Archive) -> Result<(), Failure> {
    let config = Config::read(&Home::at(data_dir.as_deref())?, setup)?;
    ServerStore::back_up(&config.site, file).map_err(|error| Problem::new(error.to_string()))?;
    print::line(&format!("backed up to {}", file.display()));
    Ok(())
}

pub fn restore(Archive { file, data_dir, setup }: &Archive) -> Result<(), Failure> {
    let home = Home::at(data_dir.as_deref())?;
    let (config, _tenancy) = (Config::read(&home, setup)?, home.occupy()?);
    ServerStore::restore(&config.site, file).map_err(|error| Problem::new(error.to_string()))?;
    print::line(&format!("restored {} from {}", config.site, file.display()));
    Ok(())
}
