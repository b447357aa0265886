//! Every kind of shape.

use keel_contracts::topics::canvas::{Align, Canvas, Color, Font, Image, Paint, Point, Shape};
use std::f32::consts::{PI, TAU};

pub const SIZE: Point = [1280.0, 720.0];
pub const CYAN: Color = Color::hex(0x4de1ff);
pub const PINK: Color = Color::hex(0xff4fa3);
pub const GOLD: Color = Color::hex(0xffc94d);
const LIME: Color = Color::hex(0x8dff6a);

pub fn sky() -> Canvas {
    Canvas::new(SIZE).with([Shape::rect([0.0; 2], SIZE).vertical(Color::hex(0x050816), Color::hex(0x1b1240))])
}

pub fn star(radius: f32) -> Shape {
    Shape::polygon((0..10).map(|point| {
        let (angle, radius) = (point as f32 * TAU / 10.0, if point % 2 == 0 { radius } else { 0.42 * radius });
        [radius * angle.sin(), -radius * angle.cos()]
    }))
}

pub fn moth(size: f32) -> Shape {
    let rows = [".#.....#.", "..#...#..", "oo.###.oo", "ooo#*#ooo", ".oo###oo.", "oo.###.oo", "o...#...o"];
    let image = Image::pixels(&rows, &[('#', LIME), ('o', CYAN), ('*', PINK)]);
    Shape::sprite(image, [-4.5 * size, -3.5 * size], [9.0 * size, 7.0 * size])
}

pub fn every_shape() -> Canvas {
    let (square, disc) = (|| Shape::rect([-44.0, -32.0], [88.0, 64.0]), |radius| Shape::circle([0.0; 2], radius));
    let zigzag = |width| {
        Shape::polyline([[-55.0, 20.0], [-30.0, -30.0], [-8.0, 22.0], [12.0, 0.0], [30.0, -26.0], [55.0, 25.0]], width)
    };
    let lights = [Color::hex(0xff0000), Color::hex(0x00ff00), Color::hex(0x0000ff)].into_iter().zip([
        [-14.0, 9.0],
        [14.0, 9.0],
        [0.0, -14.0],
    ]);
    let fan = (0..8).map(|ray| {
        Shape::line([12.0, 0.0], [46.0, 0.0], 0.4 + 0.7 * ray as f32).color(GOLD).rotate(0.2 + ray as f32 * TAU / 8.0)
    });
    let cells = [
        ("rect", square().color(CYAN)),
        ("rounded, stroke", square().rounded(16.0).stroke(3.0).color(PINK).glow(18.0)),
        (
            "gradient",
            square()
                .rounded(8.0)
                .paint(Paint::Linear { from: [-44.0, -32.0], to: [44.0, 32.0], colors: [GOLD, PINK] })
                .rotate(0.2),
        ),
        ("circle, glow", disc(22.0).color(GOLD).glow(36.0)),
        ("radial", disc(48.0).radial(CYAN, PINK.fade(0.0))),
        ("squashed", disc(30.0).color(LIME).stroke(2.0).glow(12.0).scale([1.8, 0.7]).rotate(-0.4)),
        ("arc", Shape::arc([0.0; 2], 36.0, 0.75 * PI, 1.5 * PI).stroke(7.0).horizontal(CYAN, PINK).glow(14.0)),
        ("slice", Shape::arc([0.0; 2], 40.0, -1.0, 4.6).color(PINK)),
        ("lines", Shape::group(fan)),
        ("polyline, glow", zigzag(2.5).color(LIME).glow(18.0)),
        ("see-through", zigzag(14.0).color(CYAN.fade(0.5))),
        ("concave", star(46.0).vertical(GOLD, PINK)),
        ("concave, glow", star(40.0).color(CYAN).glow(20.0).rotate(0.3)),
        ("outline", star(44.0).color(PINK).stroke(2.0).glow(10.0)),
        ("additive", Shape::group(lights.map(|(color, at)| disc(28.0).color(color).at(at))).additive()),
        ("clip", star(60.0).color(LIME).clip([-40.0, -28.0], [80.0, 56.0])),
        ("pixel art", moth(9.5)),
        ("turned, glow", moth(8.0).glow(22.0).rotate(0.4)),
        ("faded", moth(9.0).opacity(0.35)),
        ("missing file", Shape::sprite(Image::File("gallery/absent.png".into()), [-30.0; 2], [60.0; 2])),
        ("child world", Shape::world("cabinet", [-72.0, -40.5], [144.0, 81.0])),
        ("turned text", Shape::text("Turned", [0.0; 2], 28.0).align(Align::Center).color(GOLD).rotate(-0.35)),
        ("two lines", Shape::text("to the\nright", [45.0, -14.0], 24.0).align(Align::End)),
        ("tiny", Shape::group((0..9).map(|dot| disc(0.3 + 0.3 * dot as f32).at([-48.0 + 12.0 * dot as f32, 0.0])))),
    ];
    let cells = cells.into_iter().enumerate().map(|(index, (name, shape))| {
        let name = Shape::text(name, [0.0, 66.0], 14.0).align(Align::Center).color(Color::hex(0x97a5c3));
        Shape::group([shape, name]).at([94.0 + 156.0 * (index % 8) as f32, 190.0 + 152.0 * (index / 8) as f32])
    });
    sky().with(cells).with([
        Shape::text("KEEL CANVAS", [640.0, 68.0], 76.0)
            .font(Font::Bold)
            .align(Align::Center)
            .vertical(Color::WHITE, CYAN)
            .glow(26.0),
        Shape::text("Regular: Zażółć gęślą, Привет, мир, Γειά σου ← ↑ → ↓ ▲ ▶ ● ★ ♥ ✓ × …", [40.0, 610.0], 22.0),
        Shape::text("Bold: Zażółć gęślą, Привет, мир, Γειά σου ← ↑ → ↓", [40.0, 644.0], 22.0).font(Font::Bold),
        Shape::text("Mono: 0123456789 Привет Γειά ← ↑ → ↓", [40.0, 678.0], 22.0).font(Font::Mono).color(GOLD).glow(8.0),
        Shape::text("Eleven units, and still legible", [1240.0, 678.0], 11.0).align(Align::End),
    ])
}
