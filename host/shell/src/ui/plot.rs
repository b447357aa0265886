//! Draws a chart as a canvas.

use super::look::Look;
use egui::{Rect, Vec2, pos2};
use keel_contracts::topics::{
    canvas::{Align, Canvas, Shape},
    ui::Series,
};

const TEXT_SIZE: f32 = 13.0;

pub fn picture(series: &[Series], size: Vec2, look: Look) -> Canvas {
    let (theme, mut canvas) = (look.theme, Canvas::new(size.into()));
    canvas.add(Shape::rect([0.0; 2], size.into()).rounded(theme.radius).color(theme.backdrop.fade(0.7)));
    let Some(data) = extent(series) else { return canvas };
    let has_legend = series.iter().any(|series| !series.name.is_empty());
    let area = Rect::from_min_max(pos2(50.0, if has_legend { 34.0 } else { 14.0 }), pos2(size.x - 18.0, size.y - 26.0));
    let place = |[x, y]: [f32; 2]| -> [f32; 2] {
        let share = (pos2(x, y) - data.min) / data.size();
        [area.left() + share.x * area.width(), area.bottom() - share.y * area.height()]
    };
    let note = |text: String, at, align| Shape::text(text, at, TEXT_SIZE).align(align).color(theme.muted);
    // What is counted in whole numbers gets no marks between them.
    let is_whole =
        |axis: usize| series.iter().flat_map(|series| &series.points).all(|point| point[axis].fract() == 0.0);
    for (y, text) in ticks(data.min.y, data.max.y, area.height() / 36.0, is_whole(1)) {
        let [_, y] = place([0.0, y]);
        canvas.add(Shape::rect([area.left(), y.round()], [area.width(), 1.0]).color(theme.outline.fade(0.7)));
        canvas.add(note(text, [area.left() - 8.0, y], Align::End));
    }
    for (x, text) in ticks(data.min.x, data.max.x, area.width() / 70.0, is_whole(0)) {
        canvas.add(note(text, [place([x, 0.0])[0], size.y - 13.0], Align::Center));
    }

    let palette = [theme.accent, theme.warning, theme.success, theme.danger, theme.text];
    let mut legend_x = area.left();
    for (index, series) in series.iter().enumerate() {
        let (color, points) =
            (series.color.unwrap_or(palette[index % palette.len()]), series.points.iter().map(|&point| place(point)));
        // Each series has its own mark too, so that the legend does not rest on colour alone.
        let mark = |[x, y]: [f32; 2]| {
            let corners = (0..[16, 3, 4, 5][index % 4])
                .map(|corner| Vec2::angled(corner as f32 * std::f32::consts::TAU / [16.0, 3.0, 4.0, 5.0][index % 4]));
            Shape::polygon(corners.map(|toward| [x + 4.5 * toward.y, y - 4.5 * toward.x])).color(color)
        };
        if series.bars {
            let (width, floor) = (0.7 * area.width() / series.points.len() as f32, place([0.0; 2])[1]);
            let bar = |[x, y]: [f32; 2]| {
                Shape::rect([x - width / 2.0, y], [width, floor - y]).rounded(2.0).vertical(color, color.fade(0.45))
            };
            canvas.shapes.extend(points.map(bar));
        } else {
            canvas.add(Shape::polyline(points.clone(), 2.0).color(color));
            canvas.shapes.extend(points.clone().next_back().map(mark));
        }
        if !series.name.is_empty() {
            let swatch = Shape::rect([legend_x, 11.0], [8.0, 12.0]).color(color);
            canvas.add(if series.bars { swatch } else { mark([legend_x + 4.0, 17.0]) });
            canvas.add(note(series.name.clone(), [legend_x + 14.0, 17.0], Align::Start).color(theme.text));
            legend_x += look.width_of(&series.name, "small") + 24.0;
        }
    }
    canvas
}

/// The box around the data, with room for bars and the zero that they stand on.
fn extent(series: &[Series]) -> Option<Rect> {
    let mut all = Rect::NOTHING;
    for series in series.iter().filter(|series| !series.points.is_empty()) {
        let mut own = series.points.iter().fold(Rect::NOTHING, |own, &point| own | Rect::from_pos(point.into()));
        if series.bars {
            own.extend_with_y(0.0);
            own = own.expand2(Vec2::X * own.width() / (2 * series.points.len() - 2).max(1) as f32);
        }
        all |= own;
    }
    let flat = |axis: usize| if all.size()[axis] > 1e-12 { 0.0 } else { (all.min[axis].abs() / 1000.0).max(0.9) };
    all.is_finite().then(|| all.expand2(Vec2::new(flat(0), flat(1))))
}

/// About `count` round numbers from `min` to `max`, each with its label.
fn ticks(min: f32, max: f32, count: f32, is_whole: bool) -> impl Iterator<Item = (f32, String)> {
    let rough = f64::from((max - min) / count.clamp(2.0, 12.0)).max(is_whole.into());
    let power = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|step| *step >= 0.8 * rough)
        .unwrap_or(10.0 * power);
    let (unit, suffix) =
        [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|unit| step >= unit.0).unwrap_or((1.0, ""));
    let decimals = (-(step / unit).log10().floor()).clamp(0.0, 6.0) as usize;
    let first = (f64::from(min) / step).ceil();
    let values =
        (0..20).map(move |index| (first + f64::from(index)) * step).take_while(move |value| *value as f32 <= max);
    values.map(move |value| {
        (value as f32, if value == 0.0 { "0".to_owned() } else { format!("{:.decimals$}{suffix}", value / unit) })
    })
}
