//! Finds what came with this `keel`: beside it, inside it, or in the checkout that built it.

use keel_contracts::Problem;
use std::path::{Path, PathBuf};

/// Empty, unless the build script put the stock in.
const BUNDLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/stock.bundle"));

pub struct Stock {
    /// It holds `experiences` and `content`.
    pub root: PathBuf,
    pub libraries: PathBuf,
    /// The root of the SDK, which a checkout also is.
    pub sdk: PathBuf,
}

impl Stock {
    pub fn find(program: &Path, cache: &Path) -> Result<Self, Problem> {
        let beside = program.parent().unwrap_or(Path::new("."));
        if beside.join("features").is_dir() {
            return Ok(Self::shipped(beside));
        }
        if !BUNDLE.is_empty() {
            let unpacked = keel_package::bundle::unpack(BUNDLE, &cache.join("stock"));
            return unpacked.map(|root| Self::shipped(&root)).map_err(|error| {
                Problem::new(format!("cannot unpack the stock features: {error}")).help("free some disk space")
            });
        }
        // In a checkout, cargo puts the libraries beside the program.
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).filter(|checkout| checkout.is_dir());
        let checkout = checkout.ok_or_else(|| {
            Problem::new(format!("there is no `features` folder in {}", beside.display()))
                .help("keep `keel` with the folders that it came with; to run it from elsewhere, link to it")
        })?;
        Ok(Self { root: checkout.to_owned(), libraries: beside.to_owned(), sdk: checkout.to_owned() })
    }

    fn shipped(root: &Path) -> Self {
        Self { root: root.to_owned(), libraries: root.join("features"), sdk: root.join("sdk") }
    }
}
