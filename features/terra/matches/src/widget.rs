//! The ids of the widgets, which scripts use too. One that ends in a dot is followed by a number or a word.

/// The screen of whichever page is open.
pub const PAGE: &str = "matches.page";
/// In its place for the Journey, so that the focus starts afresh on the way back from a past match.
pub const JOURNEY_PAGE: &str = "matches.journey-page";
pub const CLOSE: &str = "matches.close";

pub const DECK_RESULTS: &str = "matches.deck-results";
pub const MENU_RESULTS: &str = "matches.menu-results";
pub const LAST_MATCH: &str = "matches.last-match";
pub const JOURNEY: &str = "matches.journey";
pub const RECENT: &str = "matches.recent";
pub const VITALS: &str = "matches.vitals";
pub const MASTERY: &str = "matches.mastery";

pub const ROW: &str = "matches.row.";
/// Beside each row. A click on the row itself reports its player, where that can be done.
pub const EXPAND: &str = "matches.expand.";
pub const DETAIL: &str = "matches.detail";
pub const WHISPER: &str = "matches.whisper";
pub const REPORT: &str = "matches.report";
pub const CONTINUE: &str = "matches.continue";

pub const TABS: &str = "matches.tabs";
pub const LIST: &str = "matches.list";
pub const PAST: &str = "matches.past.";
pub const TRIUMPH: &str = "matches.triumph.";
/// The slot under the catalog, for the Triumphs that other features give.
pub const TRIUMPHS_SLOT: &str = "terra.journey.triumphs";
pub const FAMILY: &str = "matches.family.";
pub const MODE: &str = "matches.mode.";
pub const CAREER: &str = "matches.career";

pub const STRIP: &str = "matches.strip";
pub const BANNER: &str = "matches.banner";

/// The id of one figure of a row or a panel, as in `matches.row.0.kills`.
pub fn figure(of: &str, name: &str) -> String {
    let name = name.to_lowercase().replace('%', "percent").replace('/', "").replace(' ', "-");
    format!("{of}.{name}")
}

/// The number that follows a family's name in an id.
pub fn number<N: std::str::FromStr>(id: &str, family: &str) -> Option<N> {
    id.strip_prefix(family)?.parse().ok()
}
