//! Builds the stock features into the program, for `cargo install`, which installs nothing else.
//!
//! That is a release build without `KEEL_DIST`, or any build with `KEEL_BUNDLE=1`. Any other build
//! gets an empty bundle and watches no feature, so that editing one never rebuilds the host.

use keel_package::{bundle, stock};
use std::{
    env,
    error::Error,
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    println!("cargo::rerun-if-env-changed=KEEL_BUNDLE");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let is_release = env::var("PROFILE")? == "release";
    if is_release {
        println!("cargo::rerun-if-env-changed=KEEL_DIST");
    }
    let is_forced = env::var_os("KEEL_BUNDLE").is_some_and(|value| value == "1");
    let is_wanted = is_forced || is_release && env::var_os("KEEL_DIST").is_none();
    let bundle = if is_wanted { bundle_stock(&out, is_release)? } else { Vec::new() };
    Ok(fs::write(out.join("stock.bundle"), bundle)?)
}

fn bundle_stock(out: &Path, is_release: bool) -> Fallible<Vec<u8>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let checkout = package.ancestors().nth(2).ok_or("the program's crate is not in a checkout")?;
    stock::sources(checkout).iter().for_each(|source| println!("cargo::rerun-if-changed={}", source.display()));

    let (built, folder) = (build_features(checkout, &out.join("target"), is_release)?, out.join("stock"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    stock::lay_out(checkout, &built, &folder)?;
    Ok(bundle::pack(&folder)?)
}

/// Returns the folder that holds the libraries. The job server is inherited, so no core is overbooked.
fn build_features(checkout: &Path, target_dir: &Path, is_release: bool) -> Fallible<PathBuf> {
    let platform = env::var("TARGET")?;
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(checkout).args(["build", "--locked", "--lib", "--target", &platform]);
    cargo.args(is_release.then_some("--release"));
    cargo.args(stock::features(checkout)?.iter().flat_map(|feature| ["--package", feature]));
    // The outer cargo holds the locks on its own folders, wherever they are configured to be.
    cargo.arg("--target-dir").arg(target_dir).env("CARGO_BUILD_BUILD_DIR", target_dir);
    // Under clippy this is its driver, and a script's standard output is read as instructions.
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").stdout(io::stderr());
    if !cargo.status()?.success() {
        return Err("the stock features do not build".into());
    }
    Ok(target_dir.join(platform).join(if is_release { "release" } else { "debug" }))
}
