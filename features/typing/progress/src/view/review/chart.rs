//! A run's speed and accuracy, window by window. The stock plot can show no gap and no cursor, so this draws its own.

use super::{clock, mistakes, seconds, share, window_choice};
use crate::{analysis::Report, content::Look, review::Review, view::pager, widget as id};
use keel_contracts::{
    text::shorten,
    topics::{
        canvas::{Align, Canvas, Color, Font, Point, Shape},
        ui::{self, Node},
    },
};
use typing_contracts::recording::{CHART_WINDOWS, Window};

const SIZE: Point = [850.0, 246.0];
/// The room for the figures at the left, and the width of the windows.
const LEFT: f32 = 46.0;
const WIDTH: f32 = 786.0;
/// The top and the bottom of each lane.
const SPEED_LANE: [f32; 2] = [26.0, 134.0];
const ACCURACY_LANE: [f32; 2] = [164.0, 218.0];
const TEXT_SIZE: f32 = 12.5;
const MOST_TIMES: usize = 12;

pub fn timeline(review: &Review, Report { windows, typed_at, .. }: &Report, look: &Look) -> Node {
    let cursor = (review.cursor as usize).min(windows.len() - 1);
    let first = cursor / CHART_WINDOWS * CHART_WINDOWS;
    let shown = &windows[first..windows.len().min(first + CHART_WINDOWS)];
    // Every page of a long run has the same scales.
    let step = WIDTH / windows.len().min(CHART_WINDOWS) as f32;
    let fastest = windows.iter().filter_map(Window::wpm).fold(1.0, f32::max);
    let worst = windows.iter().filter_map(|window| window.tally.charted_accuracy()).fold(0.9, f32::min);

    let mut canvas = Canvas::new(SIZE);
    canvas.add(Shape::rect([0.0; 2], SIZE).rounded(6.0).color(look.well));
    let band = Shape::rect([LEFT + (cursor - first) as f32 * step, 20.0], [step, ACCURACY_LANE[1] - 14.0]);
    canvas.add(band.rounded(3.0).color(look.text.fade(0.06)));
    let lanes = [
        Lane { name: "WPM", span: SPEED_LANE, range: [0.0, (fastest / 20.0).ceil() * 20.0], steps: 4, ink: look.speed },
        Lane {
            name: "ACCURACY, %",
            span: ACCURACY_LANE,
            range: [(worst * 10.0).floor() * 10.0, 100.0],
            steps: 2,
            ink: look.accuracy,
        },
    ];
    let measures: [fn(&Window) -> Option<f32>; 2] =
        [Window::wpm, |it| it.tally.charted_accuracy().map(|share| share * 100.0)];
    for (lane, measure) in lanes.iter().zip(measures) {
        lane.draw(&shown.iter().map(measure).collect::<Vec<_>>(), step, cursor - first, look, &mut canvas);
    }
    let every = windows.len().min(CHART_WINDOWS).div_ceil(MOST_TIMES);
    for (place, window) in shown.iter().enumerate().step_by(every) {
        let time = Shape::text(clock(window.from_ms), [LEFT + place as f32 * step, SIZE[1] - 12.0], TEXT_SIZE);
        canvas.add(time.align(Align::Center).color(look.faint));
    }

    let point = |(place, window): (usize, &Window)| {
        let card = Node::card(format!("{}{place}", id::POINT), []).padding(0.0).width(step - 2.0).height(12.0);
        card.style(if place == cursor { "primary" } else { "" }).tooltip(format!("{}\n{}", span(window), story(window)))
    };
    let points = Node::row([Node::space(LEFT - 1.0).height(0.0)]).with((first..).zip(shown).map(point)).gap(2.0);
    let picture = Node::column([Node::canvas(canvas), points]).gap(4.0).width(SIZE[0]);
    let window = &windows[cursor];
    let targets = Some(shorten(&typed_at[cursor].join(", "), 24)).filter(|text| !text.is_empty());
    let told = story(window) + &targets.map(|text| format!(" · {text}")).unwrap_or_default();
    Node::column([
        Node::column([picture]).align(ui::Align::Center),
        Node::row([Node::label(span(window)).style("strong"), Node::label(told).style("small").fill()]),
        Node::row([pager(&id::CURSOR, cursor as u32, windows.len() as u32).fill(), window_choice(review)]),
    ])
    .gap(6.0)
}

pub fn span(window: &Window) -> String {
    format!("{} to {}", clock(window.from_ms), clock(window.to_ms().next_multiple_of(1000)))
}

fn story(window: &Window) -> String {
    let tally = window.tally;
    let length = format!("engaged {} of {}", seconds(tally.active_ms), seconds(window.length_ms));
    match tally.typed {
        0 => format!("No keys · {length}"),
        keys => {
            let pace = window.wpm().map_or("Too short to time".to_owned(), |wpm| format!("{wpm:.0} WPM"));
            format!("{pace} · {} · {keys} keys, {} wrong · {length}", share(tally), mistakes(tally))
        }
    }
}

struct Lane {
    name: &'static str,
    span: [f32; 2],
    /// From its bottom to its top, ruled in so many steps.
    range: [f32; 2],
    steps: u8,
    ink: Color,
}

impl Lane {
    fn y(&self, value: f32) -> f32 {
        let ([top, bottom], [least, most]) = (self.span, self.range);
        bottom - (value - least) / (most - least) * (bottom - top)
    }

    fn draw(&self, values: &[Option<f32>], step: f32, cursor: usize, look: &Look, canvas: &mut Canvas) {
        let [least, most] = self.range;
        canvas.add(Shape::text(self.name, [LEFT, self.span[0] - 13.0], 11.0).font(Font::Bold).color(self.ink));
        for value in (0..=self.steps).map(|nth| least + (most - least) * f32::from(nth) / f32::from(self.steps)) {
            let y = self.y(value).round();
            canvas.add(Shape::rect([LEFT, y], [WIDTH, 1.0]).color(look.faint.fade(0.22)));
            canvas.add(
                Shape::text(format!("{value:.0}"), [LEFT - 8.0, y], TEXT_SIZE).align(Align::End).color(look.faint),
            );
        }
        let point =
            |(place, value): (usize, &Option<f32>)| Some([LEFT + (place as f32 + 0.5) * step, self.y((*value)?)]);
        let points: Vec<_> = values.iter().enumerate().map(point).collect();
        for stretch in points.split(Option::is_none) {
            let stretch: Vec<_> = stretch.iter().flatten().copied().collect();
            if let [[from, _], .., [to, _]] = stretch[..] {
                let under = stretch.iter().copied().chain([[to, self.span[1]], [from, self.span[1]]]);
                canvas.add(Shape::polygon(under).vertical(self.ink.fade(0.2), self.ink.fade(0.02)));
                canvas.add(Shape::polyline(stretch, 2.0).color(self.ink));
            }
        }
        canvas.shapes.extend(points.iter().flatten().map(|point| Shape::circle(*point, 2.8).color(self.ink)));
        canvas.shapes.extend(points[cursor].map(|point| Shape::circle(point, 6.0).stroke(1.5).color(look.text)));
    }
}
