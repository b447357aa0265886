//! STAR RUSH: the beam, the seed on it, the Starlight and the score.

use super::{
    effects::Effects,
    hud::key_row,
    pen::{Pen, star},
    seed::{self, Mood, Seed},
};
use crate::{
    input::{TILT_LEFT, TILT_RIGHT},
    rush::{BEAM_Y, HALF_WIDTH, Light, Rush},
};
use keel_contracts::topics::canvas::{Align, Shape};
use stock_contracts::Device;

/// The frame is `behind_s` earlier than the latest tick.
pub fn field(pen: &Pen, latest: &Rush, behind_s: f32, effects: &Effects) -> Vec<Shape> {
    let rush = &mut latest.clone();
    rush.x -= rush.speed * behind_s;
    rush.lights.iter_mut().for_each(|light| light.at[1] -= pen.tables.rules.rush.fall_speed * behind_s);
    let (look, at) = (pen.look, rush.seed());
    let [left, right] = [-HALF_WIDTH - 36.0, HALF_WIDTH + 36.0].map(|x| [x, BEAM_Y + x * rush.slope()]);
    let mood = if effects.bounce > 0.1 { Mood::Glad } else { Mood::Awake };
    let lean = (rush.speed / 700.0).clamp(-1.0, 1.0);
    let seed = Seed { mood, gaze: lean, leaves: pen.game.progress.run.tasks_done / 2, ..Seed::GROWN };
    let mut shapes = vec![
        Shape::polygon([[0.0, BEAM_Y], [30.0, BEAM_Y + 62.0], [-30.0, BEAM_Y + 62.0]])
            .vertical(look.starlight.fade(0.7), look.starlight.fade(0.0)),
        Shape::line(left, right, 7.0).color(look.starlight).glow(12.0),
        Shape::circle(left, 8.0).glow(10.0),
        Shape::circle(right, 8.0).glow(10.0),
        Shape::circle(at, pen.game.reach(pen.tables)).stroke(1.5).color(look.starlight.fade(0.35)),
        seed.shape(pen).scale([32.0 / seed::RADIUS; 2]).rotate(lean * 0.4).at(at),
    ];
    shapes.extend(rush.lights.iter().flat_map(|light| falling(pen, light)));
    shapes.extend(score(pen, rush));
    let keys = [TILT_LEFT, TILT_RIGHT].map(|action| pen.bindings.label(action));
    let hints =
        keys.into_iter().zip(["Tilt left", "Tilt right"]).filter_map(|(key, what)| Some((key?.to_owned(), what)));
    let mouse = (pen.bindings.device == Device::Keyboard).then(|| ("Mouse".to_owned(), "Lead the seed"));
    shapes.push(key_row(pen, hints.chain(mouse), [0.0, 330.0]));
    shapes
}

/// A bright one differs in shape and size as well as in colour.
fn falling(pen: &Pen, light: &Light) -> [Shape; 3] {
    let [x, y] = light.at;
    let (color, radius, points) =
        if light.is_bright { (pen.look.seed, 24.0, 5) } else { (pen.look.starlight, 17.0, 4) };
    [
        Shape::polygon([[x - 5.0, y], [x, y - 110.0], [x + 5.0, y]]).vertical(color.fade(0.0), color.fade(0.5)),
        Shape::halo(light.at, radius * 2.4, color.fade(0.35)),
        star(light.at, radius, points, pen.seconds * 2.0 + x).color(color).glow(6.0),
    ]
}

fn score(pen: &Pen, rush: &Rush) -> [Shape; 8] {
    let look = pen.look;
    [
        pen.plate([-290.0, -346.0], [580.0, 84.0], look.theme.outline),
        pen.bold("STAR RUSH", [0.0, -316.0], 26.0).align(Align::Center).color(look.starlight),
        pen.bar([-110.0, -289.0], 178.0, rush.left_s / pen.tables.rules.rush.seconds, look.starlight),
        pen.bold(rush.starlight.to_string(), [-200.0, -315.0], 28.0).align(Align::Center),
        pen.muted("Starlight", [-200.0, -285.0], 15.0).align(Align::Center),
        pen.bold(format!("+{}", rush.sparks), [200.0, -315.0], 28.0).align(Align::Center),
        pen.muted("Sparks", [200.0, -285.0], 15.0).align(Align::Center),
        pen.muted(format!("{} s", rush.left_s.ceil()), [110.0, -285.0], 15.0).align(Align::End),
    ]
}
