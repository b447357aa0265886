//! The HUD's UI slots. `omnivisor` shows them, and any feature or mod may show a `Fill` for one.

/// Under Shield, Armor and Health.
pub const TOP_LEFT: &str = "terra.hud.top-left";
/// Under the Ultimate glyph and the vision chip.
pub const TOP: &str = "terra.hud.top";
/// Under Energy and the hotbar.
pub const TOP_RIGHT: &str = "terra.hud.top-right";
/// Above the tracker.
pub const BOTTOM_LEFT: &str = "terra.hud.bottom-left";
/// Low in the middle, for prompts.
pub const BOTTOM: &str = "terra.hud.bottom";
/// Above the weapon and its ammunition.
pub const BOTTOM_RIGHT: &str = "terra.hud.bottom-right";

/// Every slot.
pub const ALL: [&str; 6] = [TOP_LEFT, TOP, TOP_RIGHT, BOTTOM_LEFT, BOTTOM, BOTTOM_RIGHT];
