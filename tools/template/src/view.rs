//! Draws the swarm, once a frame. A view reads the state, and cannot change it.

use crate::Swarm;
use keel_contracts::prelude::*;
use keel_contracts::topics::canvas::{Align, Canvas, Color, Shape};
use keel_contracts::topics::display::Display;
use std::f32::consts::TAU;

const LABEL: &str = env!("CARGO_PKG_NAME");
const WARM: Color = Color::hex(0xffd45a);
const COOL: Color = Color::hex(0x8dffa8);

pub fn draw(swarm: &Swarm, frame: &Frame, stage: &mut Stage) {
    // The canvas is 720 units high in any window. A high layer covers the game's own picture.
    let size = [720.0 * frame.size[0] / frame.size[1], 720.0];
    let mut canvas = Canvas::new(size).layer(1000);
    let [x, y] = [size[0] - 150.0, size[1] - 130.0];
    let keeps_still = stage.get::<Display>().unwrap_or_default().reduced_motion;

    for firefly in &swarm.fireflies {
        // `alpha` is the way from this tick to the next, so motion is smooth at any frame rate.
        let age_s = ((swarm.ticks - firefly.born_tick) as f32 + frame.alpha) * TICK_SECONDS;
        let flown_s = if keeps_still { 0.0 } else { age_s };
        let wave = |hz: f32, lead: f32| (TAU * (hz * flown_s + lead * firefly.quirk)).sin();
        let at = [x + 110.0 * wave(0.11, 7.0), y + 60.0 * wave(0.17, 17.0)];
        let light = age_s.min(1.0) * (0.7 + 0.3 * wave(0.6, 3.0));
        let color = WARM.mix(COOL, firefly.quirk).fade(light);
        canvas.add(Shape::circle(at, 3.5).color(color).glow(16.0).additive());
    }
    let caption = format!("{LABEL}: {}", swarm.fireflies.len());
    let caption = Shape::text(caption, [x, y + 85.0], 18.0).align(Align::Center);
    canvas.add(caption.color(WARM));
    stage.show(canvas);
}
