//! Plays a clip from above, with the target in the middle.

use super::{BYSTANDER, NOTICE, REPORTER, TARGET, small};
use crate::{
    client::page::Playback,
    clip::{Clip, Mark, Part, SPOT_TICKS, Spot, Track},
    widget::{PLAY, SCRUB},
};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Color, Font, Shape},
        ui::Node,
    },
};
use terra_contracts::Look;

const SIZE: Vec2 = Vec2::new(440.0, 270.0);
const POINTS_A_METRE: f32 = 6.0;
const GRID_M: f32 = 10.0;
const LEGEND_X: f32 = 270.0;
const GROUND: Color = Color::hex(0x070d14);
const LINE: Color = Color::hex(0x16293a);
const ENEMY: Color = Color::hex(0xc792ff);
const WALL: Color = Color::hex(0x263d52);
/// How long a shot stays in the picture, and how much of a path trails a body.
const SHOT_TICKS: u64 = 24;
const TRAIL_TICKS: u32 = 90;

pub fn draw(playback: Option<&Playback>) -> Node {
    let mut canvas = Canvas::new(SIZE.into()).with([Shape::rect([0.0; 2], SIZE.into()).rounded(4.0).color(GROUND)]);
    let Some(Playback { clip: Some(clip), tick, is_playing, .. }) = playback else {
        let words = if playback.is_some() { "Fetching the clip…" } else { "This case has no clip" };
        canvas.add(Shape::text(words, (SIZE / 2.0).into(), 15.0).align(Align::Center).color(BYSTANDER));
        return Node::canvas(canvas).width(SIZE.x);
    };
    canvas.add(Shape::group(picture(clip, clip.ticks().saturating_sub(*tick))).clip([0.0; 2], SIZE.into()));
    let (seconds, whole) = (*tick as f32 * TICK_SECONDS, (clip.ticks() as f32 * TICK_SECONDS).max(0.1));
    let scrub = Node::slider(SCRUB, "", seconds, 0.0..=whole).step(0.1).readout(format!("{seconds:.1} s"));
    let controls = Node::row([small(PLAY, if *is_playing { "Pause" } else { "Play" }).width(70.0), scrub.fill()]);
    Node::column([Node::canvas(canvas), controls.gap(6.0)]).gap(4.0).width(SIZE.x)
}

fn picture(clip: &Clip, back: u32) -> Vec<Shape> {
    let Some((target, Spot(middle, ..))) = clip.tracks.first().and_then(|it| Some((it, it.before_end(back)?))) else {
        return Vec::new();
    };
    let plot = |point: Vec2| <[f32; 2]>::from((point - middle.xz()) * POINTS_A_METRE + SIZE / 2.0);
    let mut shapes = Vec::new();
    for step in -5..=5 {
        let [x, y] = plot(((middle.xz() / GRID_M).round() + step as f32) * GRID_M);
        let lines = [Shape::line([x, 0.0], [x, SIZE.y], 1.0), Shape::line([0.0, y], [SIZE.x, y], 1.0)];
        shapes.extend(lines.map(|line| line.color(LINE)));
    }
    shapes.extend(clip.walls.iter().map(|corners| Shape::polygon(corners.map(plot)).color(WALL)));
    for track in clip.tracks.iter().rev() {
        shapes.extend(figure(track, back, clip.last_tick.saturating_sub(back.into()), |point| plot(point.xz())));
    }
    let was = target.before_end(back + SPOT_TICKS).map_or(middle, |spot| spot.0);
    let speed_mps = middle.xz().distance(was.xz()) / (SPOT_TICKS as f32 * TICK_SECONDS);
    let text = |words: String, x: f32| Shape::text(words, [x, SIZE.y - 12.0], 12.0).font(Font::Mono).color(BYSTANDER);
    shapes.push(Shape::rect([0.0, SIZE.y - 24.0], [SIZE.x, 24.0]).color(GROUND.fade(0.8)));
    shapes.push(text(format!("{speed_mps:4.1} m/s   height {:.1} m", middle.y), 10.0));
    if clip.tracks.iter().any(|track| track.part == Part::Enemy) {
        let kite = Shape::polygon([[0.0, -6.0], [4.0, 1.0], [0.0, 5.0], [-4.0, 1.0]]).color(ENEMY);
        shapes.extend([kite.at([LEGEND_X, SIZE.y - 12.0]), text("enemy".to_owned(), LEGEND_X + 10.0)]);
    }
    shapes.push(text(format!("grid {GRID_M} m"), SIZE.x - 10.0).align(Align::End));
    shapes
}

fn figure(track: &Track, back: u32, now: u64, plot: impl Fn(Vec3) -> [f32; 2]) -> Vec<Shape> {
    let Some(Spot(feet, yaw, lives)) = track.before_end(back) else { return Vec::new() };
    let (color, name) = match track.part {
        Part::Target => (TARGET, "TARGET"),
        Part::Reporter => (REPORTER, "REPORTER"),
        Part::Bystander => (BYSTANDER, ""),
        Part::Enemy => (ENEMY, ""),
    };
    let path = (0..TRAIL_TICKS).step_by(SPOT_TICKS as usize).filter_map(|ticks| track.before_end(back + ticks));
    let mut shapes = vec![Shape::polyline(path.map(|spot| plot(spot.0)), 1.5).color(color.fade(0.4))];
    for shot in track.shots.iter().filter(|shot| shot.tick <= now && now < shot.tick + SHOT_TICKS) {
        let (fresh, end) = (1.0 - (now - shot.tick) as f32 / SHOT_TICKS as f32, plot(shot.to));
        let (word, radius) = match shot.mark {
            Mark::Fired => {
                shapes.push(Shape::line(plot(shot.from), end, 1.0).color(color.fade(0.7 * fresh)));
                continue;
            }
            Mark::Hit => ("", 4.0),
            Mark::Head => ("HEAD", 6.0),
            Mark::Kill => ("KILL", 9.0),
        };
        shapes.push(Shape::circle(end, radius).stroke(2.0).color(NOTICE.fade(fresh)).glow(6.0));
        shapes.push(Shape::text(word, [end[0] + 12.0, end[1]], 11.0).font(Font::Bold).color(NOTICE.fade(fresh)));
    }
    let (look, [x, y]) = (Look { yaw, pitch: 0.0 }, plot(feet));
    let (ahead, aside) = (look.forward() * 1.8, look.right());
    let arrow = [feet + ahead, feet - ahead * 0.5 + aside, feet - ahead * 0.15, feet - ahead * 0.5 - aside];
    let kite = [feet + ahead * 0.8, feet + aside * 0.8, feet - ahead * 0.45, feet - aside * 0.8];
    let arrow = Shape::polygon(if track.part == Part::Enemy { kite } else { arrow }.map(&plot)).color(color);
    shapes.push(if lives { arrow.glow(5.0) } else { arrow.stroke(1.0) });
    let label_y = if track.part == Part::Target { y - 16.0 } else { y + 16.0 };
    shapes.push(Shape::text(name, [x, label_y], 10.0).font(Font::Bold).align(Align::Center).color(color));
    shapes
}
