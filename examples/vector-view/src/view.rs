//! Draws any preset from its sizes and its state, in the raid's own units.

use crate::{VectorView, pilot::awaits_player};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Align, Canvas, Color, Font, Point, Shape},
};
use raid_contracts::{Behaviour, Definition, Facing, RaidEvent, RaidState, Role, ShotStyle};
use std::f32::consts::TAU;

const NIGHT: Color = Color::hex(0x02080a);
const LAND: Color = Color::hex(0x2fe08a);
const CRAFT: Color = Color::hex(0xe8fbff);
const FRIEND: Color = Color::hex(0x5ad7ff);
const FOE: Color = Color::hex(0xff9d3c);
const LINE: f32 = 0.6;
const BURST_S: f32 = 0.6;

/// Cosmetic state: where each explosion is, and its age in seconds.
#[derive(Default, Serialize, Deserialize)]
pub struct Bursts(Vec<(Point, f32)>);

pub fn react(bursts: &mut Bursts, _: &VectorView, event: &RaidEvent, _: &mut Stage) {
    if let RaidEvent::EnemyKilled { x, y, .. } | RaidEvent::CraftDestroyed { x, y, .. } = *event {
        bursts.0.push(([x, y], 0.0));
    }
}

pub fn draw(bursts: &mut Bursts, view: &VectorView, frame: &Frame, stage: &mut Stage) {
    bursts.0.iter_mut().for_each(|(_, age_s)| *age_s += frame.delta_seconds);
    bursts.0.retain(|(_, age_s)| *age_s < BURST_S);
    let (Some(raid), Some(state)) = (&view.definition, stage.get::<RaidState>()) else { return };
    let size = [raid.view.width, raid.world.bottom + 8.0];
    let mut pen = Pen { raid, state: &state, canvas: Canvas::new(size) };
    pen.canvas.add(Shape::rect([0.0; 2], size).color(NIGHT));
    pen.land();
    pen.actors();
    pen.bursts(bursts);
    pen.readouts();
    stage.show(pen.canvas);
}

/// A figure with `sides` corners that fills a box of `size` about the origin.
fn figure(sides: u8, [width, height]: Point) -> Shape {
    let angles = (0..sides).map(|corner| TAU * f32::from(corner) / f32::from(sides));
    Shape::polygon(angles.map(|angle| [angle.sin() * width / 2.0, -angle.cos() * height / 2.0]))
}

fn glowing(shape: Shape, color: Color) -> Shape {
    shape.stroke(LINE).color(color).glow(2.5).additive()
}

struct Pen<'a> {
    raid: &'a Definition,
    state: &'a RaidState,
    canvas: Canvas,
}

impl Pen<'_> {
    /// Outlines a shape at a place in the world.
    fn trace(&mut self, shape: Shape, color: Color, [x, y]: Point) {
        self.canvas.add(glowing(shape, color).at([self.raid.view_offset(self.state.view_x, x), y]));
    }

    fn land(&mut self) {
        let Self { raid, state, .. } = *self;
        if !state.world_lost {
            // Samples keep their places in the world, so that the hills slide and do not shimmer.
            let first = (state.view_x / 8.0).floor() * 8.0;
            let xs = (0..raid.view.width as u32 / 8 + 3).map(|step| first + 8.0 * step as f32);
            self.canvas.add(glowing(Shape::polyline(xs.map(|x| [x - state.view_x, raid.ground_at(x)]), LINE), LAND));
        }
        for (source, now) in raid.sources.iter().zip(&state.sources) {
            let walls = Shape::rect([-source.width / 2.0, -source.height], [source.width, source.height]);
            self.trace(walls, if now.open { LAND } else { FOE }, [source.x, raid.ground_at(source.x)]);
        }
        for zone in &raid.zones {
            let (half, middle) = ((zone.x1 - zone.x0) / 2.0, zone.x0.midpoint(zone.x1));
            self.trace(Shape::rect([-half, 0.0], [2.0 * half, 3.0]), FRIEND, [middle, raid.ground_at(middle)]);
        }
    }

    fn actors(&mut self) {
        let Self { raid, state, .. } = *self;
        for target in state.targets.iter().filter(|target| target.mode.is_visible()) {
            self.trace(figure(4, [raid.targets.width, raid.targets.height]), FRIEND, [target.x, target.y]);
        }
        for (enemy, kind) in state.enemies.iter().filter_map(|enemy| Some((enemy, raid.kind(enemy.kind)?))) {
            let sides = match kind.behaviour {
                Behaviour::Abductor(_) | Behaviour::Tank(_) => 5,
                Behaviour::Pod(_) | Behaviour::Mine(_) | Behaviour::Bomber(_) => 8,
                _ => 3,
            };
            let color = if enemy.appear_s > 0.0 { FOE.fade(0.3) } else { FOE };
            self.trace(figure(sides, [kind.width, kind.height]), color, [enemy.x, enemy.y]);
        }
        for shot in &state.shots {
            let shape = match shot.style {
                ShotStyle::Beam => Shape::line([0.0; 2], [raid.delta(shot.x, shot.tail), 0.0], LINE),
                _ => Shape::circle([0.0; 2], shot.width / 2.0),
            };
            self.trace(shape, if shot.from.is_craft() { CRAFT } else { FOE }, [shot.x, shot.y]);
        }
        if state.craft.visible && state.craft.alive {
            let [nose, fin] = [state.craft.facing.sign() * raid.craft.width / 2.0, raid.craft.height / 2.0];
            let hull = match state.craft.facing {
                Facing::Front => figure(6, [raid.craft.height; 2]),
                _ => Shape::polygon([[nose, 0.0], [-nose, fin], [-nose / 2.0, 0.0], [-nose, -fin]]),
            };
            self.trace(hull, CRAFT, [state.craft.x, state.craft.y]);
        }
    }

    fn bursts(&mut self, bursts: &Bursts) {
        for (at, age_s) in &bursts.0 {
            let spent = age_s / BURST_S;
            self.trace(Shape::circle([0.0; 2], 3.0 + 18.0 * spent.sqrt()), FOE.fade(1.0 - spent), *at);
        }
    }

    fn readouts(&mut self) {
        let Self { raid, state, .. } = *self;
        let [width, height] = self.canvas.size;
        let ([left, top], size) = ([0.3 * width, 6.0], [0.4 * width, 24.0]);
        self.canvas.add(glowing(Shape::rect([left, top], size), LAND.fade(0.5)));
        self.canvas.shapes.extend(raid.scanner(state, 0).blips.iter().map(|blip| {
            let color = match blip.role {
                Role::Craft => CRAFT,
                Role::Enemy(..) | Role::Mine(_) => FOE,
                _ => FRIEND,
            };
            Shape::circle([left + blip.u * size[0], top + blip.v * size[1]], 0.7).color(color)
        }));

        let mut write = |text: String, at: Point, align| {
            self.canvas.add(Shape::text(text, at, 6.5).font(Font::Mono).align(align).color(LAND));
        };
        write(format!("SCORE {}\nWAVE {}", state.score, state.wave), [8.0, 13.0], Align::Start);
        write(format!("CRAFT {}\nBOMBS {}", state.lives, state.smart_bombs), [width - 8.0, 13.0], Align::End);
        if awaits_player(state) {
            let status = if state.is_demo() { "DEMO" } else { "GAME OVER" };
            write(format!("{status}\nFIRE TO START"), [width / 2.0, 0.3 * height], Align::Center);
        }
    }
}
