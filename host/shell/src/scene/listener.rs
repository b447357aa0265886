//! How the camera hears a sound that has a place.

use crate::bounds::bound;
use keel_contracts::topics::{scene::Camera, sound::Sound};

/// A sound at the side still reaches the far ear.
const MAX_PAN: f32 = 0.85;
/// Nearer than this, a sound closes in on the middle rather than jumping from ear to ear.
const HEAD_M: f32 = 1.0;
/// What is left of a sound that is straight behind, which tells it from one ahead.
const BEHIND: f32 = 0.75;

/// Turns a sound's place into its pan and volume.
pub fn hear(camera: Option<&Camera>, sound: &mut Sound) {
    let (Some(camera), Some(at)) = (camera, sound.at) else { return };
    let heard = camera.to_view(at);
    let toward = heard / heard.length().max(HEAD_M);
    let nearness = 1.0 / (1.0 + heard.length_squared() / bound(sound.half_m, 0.01, 1e6).powi(2));
    sound.volume = bound(sound.volume * nearness * (1.0 - (1.0 - BEHIND) * toward.z.max(0.0)), 0.0, 2.0);
    sound.pan = bound(sound.pan + toward.x * MAX_PAN, -1.0, 1.0);
}
