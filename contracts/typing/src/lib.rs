//! What the typing games share: one way to measure, one profile, one funnel for rewards, and the text to type.

pub mod clearing;
pub mod garden;
pub mod history;
pub mod hub;
pub mod keyboard;
pub mod keys;
pub mod layout;
pub mod lexicon;
pub mod line;
pub mod measure;
pub mod outpace;
pub mod passage;
pub mod practice;
pub mod profile;
pub mod receipt;
pub mod recording;
pub mod reward;
pub mod run;
pub mod waves;
