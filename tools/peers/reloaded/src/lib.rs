//! The library that hot-lib-reloader reloads.

#[unsafe(no_mangle)]
pub extern "C" fn step(count: u64) -> u64 {
    count + 1
}
