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

/// The first `count` of [`frames`].
pub fn measure(game: &mut impl Game, size: [u32; 2], count: usize, ticks_each: u32) -> Result<Vec<Cost>, Problem> {
    frames(game, size, ticks_each).take(count).collect()
}

/// Draws a frame whenever it is asked, with `ticks_each` ticks before it. The quality steps as it does in a window.
pub fn frames(game: &mut impl Game, size: [u32; 2], ticks_each: u32) -> impl Iterator<Item = Result<Cost, Problem>> {
    let (mut session, mut target) = (Session::new(game, &Options { size, ..Options::default() }), None);
    std::iter::repeat_with(move || {
        let start = Instant::now();
        (0..ticks_each).for_each(|_| session.tick());
        let ticked = Instant::now();
        session.frame(TICK_SECONDS * ticks_each as f32, 1.0, None::<&mut Mixer<Tape>>);
        session.render(|renderer, picture| {
            let quality = renderer.governor.quality(picture.quality);
            let target = target.get_or_insert_with(|| renderer.target(size));
            let commands = renderer.encode(target, picture, quality);
            let cpu = ticked.elapsed();
            renderer.finish(commands);
            renderer.governor.note(start.elapsed(), Duration::ZERO);
            Cost { cpu, whole: start.elapsed(), draw_calls: renderer.scene_draw_calls(), quality }
        })
    })
}
