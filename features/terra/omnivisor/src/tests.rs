//! The visor with no host.
