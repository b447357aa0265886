//! The store on real files, with real damage, real signals and real limits.

mod damage;
#[cfg(unix)]
mod mishaps;
mod saves;
mod saving;
