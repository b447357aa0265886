//! A line that a view shows low on the HUD for a moment.

use crate::slots;
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Color, Fill, Node},
};

/// A line for the HUD's [bottom slot](slots::BOTTOM). A view keeps it until its time is up.
#[derive(Serialize, Deserialize)]
pub struct Aside {
    /// What it says.
    pub text: String,
    /// The text's colour.
    pub color: Color,
    /// How much longer it shows.
    pub seconds_left: f32,
}

impl Aside {
    /// Gives what to show in this frame, with `id` on its label, and empties `kept` once its time is up.
    pub fn advance(kept: &mut Option<Self>, id: &str, delta_seconds: f32) -> Option<Fill> {
        let aside = kept.as_mut()?;
        aside.seconds_left -= delta_seconds;
        let label = Node::label(&aside.text).style("strong").color(aside.color).align(Align::Center).id(id);
        kept.take_if(|aside| aside.seconds_left <= 0.0);
        Some(Fill::new(slots::BOTTOM, Node::panel([label]).padding(8.0)))
    }
}
