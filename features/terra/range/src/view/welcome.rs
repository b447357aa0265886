//! The title card, and the list of controls for the device in use.

use crate::{
    layout::Layout,
    scenery::{Hint, Scenery, Welcome},
};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Font, Shape},
        display::Display,
    },
};
use stock_contracts::{ActionEvent, Bindings, Device, Menu};
use terra_contracts::ease;

const TOGGLE: &str = "range.controls";
/// The canvas's height, at a UI scale of 1.
const HEIGHT: f32 = 720.0;
/// Over the HUD.
const LAYER: i32 = 40;
const ROW: f32 = 18.0;
const WIDTH: f32 = 244.0;
const MARGIN: f32 = 24.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Cards {
    /// Whether the player wants the controls shown, once they have said.
    choice: Option<bool>,
    is_listing: bool,
}

impl Cards {
    pub fn press(&mut self, action: &ActionEvent) {
        if action.triggered(TOGGLE) {
            self.choice = Some(!self.is_listing);
        }
    }

    pub fn draw(&mut self, seconds: f32, frame: &Frame, stage: &mut Stage) {
        if frame.paused || !stage.claimants::<Menu>().is_empty() {
            return;
        }
        let welcome = &stage.content::<Scenery>().welcome;
        // Any larger, and the list would not fit between the vitals and the tracker.
        let height = HEIGHT / stage.get::<Display>().map_or(1.0, |display| display.ui_scale.clamp(0.5, 1.0));
        let size = frame.canvas_size([0.0, height]);
        let mut canvas = Canvas::new(size).layer(LAYER);
        if seconds < welcome.title_seconds {
            let card = title(welcome, &stage.content::<Layout>().level.name);
            canvas.add(card.at([size[0] / 2.0, height * 0.68]).opacity(ease((welcome.title_seconds - seconds) / 0.6)));
        }
        self.is_listing = self.choice.unwrap_or(seconds < welcome.controls_seconds);
        if let Some(bindings) = stage.get::<Bindings>() {
            let listed = welcome.controls.iter().filter(|_| self.is_listing);
            let mut rows: Vec<_> =
                listed.filter_map(|hint| Some((keys(hint, &bindings)?, hint.label.as_str()))).collect();
            if self.is_listing {
                rows.push((bindings.menu_label(), "Pause, settings"));
            }
            let toggle = if self.is_listing { "Hide controls" } else { "Controls" };
            rows.extend(bindings.label(TOGGLE).map(|key| (key.to_owned(), toggle)));
            let top = (height - rows.len() as f32 * ROW) / 2.0 - 2.6 * ROW;
            canvas.add(list(welcome, &rows, self.is_listing).at([MARGIN, top]));
        }
        stage.show(canvas);
    }
}

fn title(welcome: &Welcome, place: &str) -> Shape {
    let spaced = |text: &str| text.to_uppercase().chars().map(String::from).collect::<Vec<_>>().join(" ");
    let (clear, backing, accent) = (welcome.backing.fade(0.0), welcome.backing, welcome.accent);
    Shape::group([
        Shape::rect([-380.0, -48.0], [380.0, 112.0]).horizontal(clear, backing),
        Shape::rect([0.0, -48.0], [380.0, 112.0]).horizontal(backing, clear),
        Shape::text(spaced(&welcome.title), [0.0, -8.0], 52.0)
            .font(Font::Bold)
            .align(Align::Center)
            .color(welcome.text),
        Shape::rect([-300.0, 26.0], [300.0, 2.0]).horizontal(accent.fade(0.0), accent),
        Shape::rect([0.0, 26.0], [300.0, 2.0]).horizontal(accent, accent.fade(0.0)),
        Shape::text(spaced(place), [0.0, 45.0], 16.0).font(Font::Bold).align(Align::Center).color(accent),
    ])
}

/// The controls of a hint's actions. Labels that differ only in their last word, as a stick's four ways do, give
/// the words that they share.
fn keys(hint: &Hint, bindings: &Bindings) -> Option<String> {
    if hint.on_pad.is_some() && bindings.device == Device::Pad {
        return hint.on_pad.clone().filter(|_| hint.actions.iter().any(|action| bindings.action(action).is_some()));
    }
    let mut labels: Vec<_> = hint.actions.iter().filter_map(|action| bindings.label(action)).collect();
    labels.dedup();
    let stem = |label: &str| label.rsplit_once(' ').map(|(stem, _)| stem.to_owned());
    let shared = stem(labels.first()?)
        .filter(|first| labels.len() > 2 && labels.iter().all(|label| stem(label).as_ref() == Some(first)));
    Some(shared.unwrap_or_else(|| labels.join(" ")))
}

fn list(welcome: &Welcome, rows: &[(String, &str)], is_whole: bool) -> Shape {
    let (width, split) = if is_whole {
        (WIDTH, 98.0)
    } else {
        (WIDTH * 0.62, 12.0 + 7.5 * rows.first().map_or(0, |row| row.0.len()) as f32)
    };
    let height = rows.len() as f32 * ROW + 10.0;
    let mut shapes = vec![
        Shape::rect([0.0, 0.0], [width, height])
            .horizontal(welcome.backing, welcome.backing.fade(if is_whole { 0.6 } else { 0.0 })),
        Shape::rect([0.0, 0.0], [2.0, height]).color(welcome.accent),
    ];
    for (index, (keys, label)) in rows.iter().enumerate() {
        let y = 5.0 + ROW * (index as f32 + 0.5);
        shapes.push(Shape::text(keys, [split, y], 12.0).font(Font::Bold).align(Align::End).color(welcome.accent));
        shapes.push(Shape::text(*label, [split + 10.0, y], 13.0).color(welcome.text));
    }
    Shape::group(shapes)
}
