//! The ids of the widgets, which scripts use too.

pub const PAGE: &str = typing_contracts::waves::BOARDS_PAGE;

pub const CONNECT: &str = "boards.connect";
pub const KIND: &str = "boards.kind";
pub const SECTOR: &str = "boards.sector";
pub const TIER: &str = "boards.tier";
pub const WAVE: &str = "boards.wave";
pub const REFRESH: &str = "boards.refresh";

pub const JOIN: &str = "boards.join";
pub const WITHDRAW: &str = "boards.withdraw";
/// The question before a withdrawal, and its two answers.
pub const QUESTION: &str = "boards.question";
pub const CONFIRM: &str = "boards.confirm";
pub const CANCEL: &str = "boards.cancel";
