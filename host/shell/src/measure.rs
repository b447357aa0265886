//! Plays a game off screen as fast as it can be drawn, and says what each frame cost.

use crate::{
    Game, Options,
    audio::{Mixer, Tape},
    session::Session,
};
use keel_contracts::{Problem, TICK_SECONDS, topics::display::Quality};
use std::time::{Duration, Instant};

/// What one frame cost.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// From the start of the views until the commands are ready to submit.
    pub cpu: Duration,
    /// Its ticks, its views, and the wait for the picture.
    pub whole: Duration,
    /// For the scene alone.
    pub draw_calls: usize,
    /// The step that it was drawn at.
    pub quality: Quality,
}

/// Draws `frames` frames, with `ticks_each` ticks before each. The quality steps as it does in a window.
pub fn measure(game: &mut impl Game, size: [u32; 2], frames: usize, ticks_each: u32) -> Result<Vec<Cost>, Problem> {
    let mut session = Session::new(game, &Options { size, ..Options::default() });
    let (mut target, mut costs) = (None, Vec::new());
    for _ in 0..frames {
        let start = Instant::now();
        (0..ticks_each).for_each(|_| session.tick());
        let ticked = Instant::now();
        session.frame(TICK_SECONDS * ticks_each as f32, 1.0, None::<&mut Mixer<Tape>>);
        costs.push(session.render(|renderer, picture| {
            let quality = renderer.governor.quality(picture.quality);
            let target = target.get_or_insert_with(|| renderer.target(size));
            let commands = renderer.encode(target, picture, quality);
            let cpu = ticked.elapsed();
            renderer.finish(commands);
            renderer.governor.note(start.elapsed(), Duration::ZERO);
            Cost { cpu, whole: start.elapsed(), draw_calls: renderer.scene_draw_calls(), quality }
        })?);
    }
    Ok(costs)
}
