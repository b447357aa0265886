//! The ships, the sky and the lettering that every picture of a race shares.

use crate::content::Palette;
use keel_contracts::{
    Rng,
    text::shorten,
    topics::{
        Frame,
        canvas::{Align, Canvas, Color, Font, Point, Shape},
    },
};

pub const STAGE: Point = [1280.0, 720.0];
/// No star passes above this, where a streak beside a figure would read as a minus sign.
const STARS_TOP: f32 = 104.0;

/// A name that is shortened to the room of so many ordinary letters, of which a wide one takes more.
pub fn fitted(name: &str, letters: usize) -> String {
    let tenths = |letter: char| match letter {
        'm' | 'w' | 'M' | 'W' => 15,
        '\u{2e80}'.. => 18,
        _ if letter.is_uppercase() => 12,
        _ => 10,
    };
    let mut used = 0;
    let fits = |letter: &char| {
        used += tenths(*letter);
        // The first is a capital in most names, and the room allows for that.
        used <= 10 * letters + 2
    };
    shorten(name, name.chars().take_while(fits).count())
}

/// A racer that points to the right, about 44 units long. `thrust` is from 0 to 1.
pub fn ship(color: Color, thrust: f32) -> Shape {
    let dark = color.mix(Color::BLACK, 0.55);
    let flame = Shape::polygon([[-14.0, -3.5], [-18.0 - 34.0 * thrust, 0.0], [-14.0, 3.5]]);
    let wing =
        |side: f32| Shape::polygon([[6.0, 3.0 * side], [-12.0, 14.0 * side], [-19.0, 14.0 * side], [-11.0, 0.0]]);
    Shape::group([
        flame.horizontal(color.fade(0.0), color.mix(Color::WHITE, 0.6)).additive(),
        wing(-1.0).color(color),
        wing(1.0).color(color.mix(dark, 0.5)),
        Shape::polygon([[23.0, 0.0], [4.0, -5.5], [-15.0, -4.0], [-15.0, 4.0], [4.0, 5.5]])
            .vertical(Color::WHITE, color),
        Shape::polygon([[13.0, 0.0], [4.0, -2.6], [-1.0, 0.0], [4.0, 2.6]]).color(dark),
    ])
}

/// The line at the end of a track, with its top left corner at the origin.
pub fn chequer(rows: u32, cell: f32, color: Color) -> Shape {
    let square = |row: u32| Shape::rect([(row % 2) as f32 * cell, row as f32 * cell], [cell; 2]).color(color);
    Shape::group((0..rows).map(square))
}

pub fn bold(text: impl Into<String>, at: Point, size: f32, align: Align, color: Color) -> Shape {
    Shape::text(text, at, size).font(Font::Bold).align(align).color(color)
}

pub fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place.wrapping_sub(1)).unwrap_or(&"th"))
}

/// Stars that stream past the rim of a planet.
pub fn sky(frame: &Frame, travel: f32, palette: &Palette) -> Canvas {
    let size @ [width, height] = frame.canvas_size([0.0, STAGE[1]]);
    let mut canvas = Canvas::new(size).layer(-10);
    canvas.add(Shape::rect([0.0; 2], size).vertical(palette.sky.0, palette.sky.1));
    let mut rng = Rng::new(13);
    for _ in 0..110 {
        let (across, y, depth) = (rng.unit(), rng.range(STARS_TOP, height), rng.unit().powi(2));
        let x = (across - travel * (0.02 + 0.2 * depth)).rem_euclid(1.0) * width;
        let star = Shape::line([x, y], [x + 1.0 + 14.0 * depth, y], 1.0 + 0.6 * depth);
        canvas.add(star.color(Color::WHITE.fade(0.14 + 0.3 * depth)));
    }
    let planet = || Shape::circle([width * 0.5, height + 2310.0], 2400.0);
    canvas.with([planet().color(palette.sky.0), planet().stroke(2.0).color(palette.accent.fade(0.35)).glow(22.0)])
}

/// Three ships closing on the line, for the page of a player who is offline.
pub fn poster(palette: &Palette) -> Canvas {
    let size = [360.0, 300.0];
    let mut canvas = Canvas::new(size);
    canvas.add(Shape::rect([0.0; 2], size).rounded(10.0).vertical(palette.sky.0, palette.sky.1));
    canvas.add(chequer(22, 12.0, palette.text.fade(0.7)).at([316.0, 18.0]));
    for (lane, (x, y)) in [(200.0, 66.0), (262.0, 150.0), (150.0, 234.0)].into_iter().enumerate() {
        let color = palette.lane(lane);
        canvas.add(Shape::rect([14.0, y - 2.0], [x - 40.0, 4.0]).horizontal(color.fade(0.0), color.fade(0.7)));
        canvas.add(ship(color, 0.9).scale([1.9; 2]).at([x, y]));
    }
    canvas
}

/// A lane's ship, to stand beside a name.
pub fn badge(color: Color, thrust: f32) -> Canvas {
    Canvas::new([72.0, 32.0]).with([ship(color, thrust).at([47.0, 16.0])])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_of_wide_letters_is_shortened_sooner() {
        let names = ["Bartholomea", "Christopher", "Wwwwwwwwwww", "山田太郎山田太郎"].map(|name| fitted(name, 11));
        assert_eq!(names, ["Bartholom…", "Christopher", "Wwwwww…", "山田太郎山…"]);
    }
}
