//! The ids of the widgets and actions, which scripts use too. One that ends in a dot is followed by a number.

pub const SHEET: &str = "trust.sheet";
pub const CATEGORY: &str = "trust.sheet.category.";
pub const TEXT: &str = "trust.sheet.text";
pub const WITH_CLIP: &str = "trust.sheet.clip";
pub const WITH_CHAT: &str = "trust.sheet.chat";
pub const SEND: &str = "trust.sheet.send";
pub const DISCARD: &str = "trust.sheet.cancel";

/// On the Command Deck's bar.
pub const OPEN: &str = "trust.open";
/// The host edits this with the last word of the link that opened the game.
pub const LINK: &str = "keel.link";
pub const PAGE: &str = "trust.page";
pub const CLOSE: &str = "trust.close";
pub const TABS: &str = "trust.tabs";
pub const LIST: &str = "trust.list";
pub const CASE: &str = "trust.case.";
pub const OLDER: &str = "trust.older";
pub const NEWEST: &str = "trust.newest";
pub const LOG: &str = "trust.log";
pub const CLIP: &str = "trust.clip.";
pub const PLAY: &str = "trust.play";
pub const SCRUB: &str = "trust.scrub";
pub const NOTE: &str = "trust.note";
pub const ADD_NOTE: &str = "trust.add-note";
/// By the state's place among the tabs.
pub const MOVE: &str = "trust.move.";
pub const RESTRICT: &str = "trust.restrict";
pub const SPECTATE: &str = "trust.spectate";
pub const HOLD: &str = "trust.hold";
pub const KICK: &str = "trust.kick";
pub const BAN: &str = "trust.ban";

pub const DIALOG: &str = "trust.dialog";
pub const TERM: &str = "trust.term";
pub const CONFIRM: &str = "trust.confirm";
pub const CANCEL: &str = "trust.cancel";

pub const GHOST: &str = "trust.ghost";
/// The actions of a ghost. The last is a button in the pause menu too.
pub const FOLLOW: &str = "trust.follow";
pub const NEXT: &str = "trust.next";
pub const LEAVE: &str = "trust.leave";

/// The number that follows a family's name in an id.
pub fn number<N: std::str::FromStr>(id: &str, family: &str) -> Option<N> {
    id.strip_prefix(family)?.parse().ok()
}
