//! The ids of the page's widgets, which scripts use too.

use keel_contracts::topics::mods::{ModFeature, ModInfo};

pub const OPEN: &str = "launcher.mods";
pub const PAGE: &str = "mods";
pub const PATH: &str = "mods.path";
pub const INSTALL: &str = "mods.install";
pub const CLOSE: &str = "mods.close";
pub const DIALOG: &str = "mods.dialog";
pub const CONFIRM: &str = "mods.confirm";
pub const CANCEL: &str = "mods.cancel";

pub const ENABLE: &str = "enable";
pub const TRUST: &str = "trust";
pub const UNTRUST: &str = "untrust";
pub const DETAILS: &str = "details";
pub const SETTINGS: &str = "settings";
pub const APPLY: &str = "apply";

/// As in `mods.shields.enable`.
pub fn of_mod(info: &ModInfo, part: &str) -> String {
    format!("mods.{}.{part}", info.name)
}

/// As in `mods.shields.shield-rule.settings`.
pub fn of_feature(info: &ModInfo, feature: &ModFeature, part: &str) -> String {
    of_mod(info, &format!("{}.{part}", feature.name))
}
