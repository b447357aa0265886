//! What an event does to the sky.

use keel_contracts::{
    prelude::*,
    topics::{canvas::Color, sound::Sound},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    pub form: Form,
    pub tint: Color,
    /// It plays under the chime that opens every event.
    pub sound: Sound,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Form {
    /// Far squadrons, racing down.
    Contrails,
    Crates,
    Darkness,
    /// A sun's limb, with loops of fire.
    Glare,
    /// Rings from a mast on each side.
    Broadcast,
    Swell,
    Meteors,
    Frost,
}
