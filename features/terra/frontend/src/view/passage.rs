//! The loading screen between one instance and the next.

use super::chrome;
use crate::{content::Look, widget::*};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Align, Color, Font, Shape},
        client::{Connection, Status},
        ui::{Anchor, Node, Screen, Size},
    },
};
use std::f32::consts::TAU;

/// After this long, it offers a way out.
pub const PATIENCE_SECONDS: f32 = 8.0;
const MARK_Y: f32 = 250.0;

pub fn draw(place: Option<&str>, clock_seconds: f32, is_slow: bool, frame: &Frame, stage: &mut Stage) {
    let (look, canvas) = (stage.content::<Look>(), chrome::canvas(frame, chrome::LAYER));
    let (theme, middle) = (&look.theme, canvas.size[0] / 2.0);
    let (title, note, has_failed) = match stage.get::<Connection>().unwrap_or_default().status {
        Status::Failed(why) | Status::Lost(why) => ("NO CONNECTION".to_owned(), why, true),
        Status::Joined { name, .. } => (place.unwrap_or("In transit").to_uppercase(), name, false),
        Status::Connecting | Status::Local => ("CONNECTING".to_owned(), String::new(), false),
    };
    let text = |text: String, y: f32, size: f32| Shape::text(text, [middle, y], size).align(Align::Center);
    let sweep = |turn: f32| Shape::arc([middle, MARK_Y], 86.0, TAU * (turn + clock_seconds * 0.4).fract(), TAU / 5.0);
    let shapes = [
        Shape::rect([0.0; 2], canvas.size).color(Color::BLACK.mix(theme.control, 0.25)),
        Shape::circle([middle, MARK_Y], 86.0).stroke(1.0).color(theme.accent.fade(0.2)),
        chrome::mark(&look.mark, theme, theme.warning).scale([1.3; 2]).at([middle, MARK_Y]),
        Shape::group([0.0, 0.5].map(|turn| sweep(turn).stroke(4.0).color(theme.accent).glow(10.0))),
        text(title, 404.0, 40.0).font(Font::Bold).color(theme.text),
        Shape::rect([middle - 220.0, 434.0], [440.0, 2.0]).color(theme.accent).glow(6.0),
        text(note, 458.0, 17.0).color(theme.muted),
    ];
    // As a screen, it covers a loading screen that a lost connection has left behind.
    let picture = Node::canvas(canvas.with(shapes)).fill().height(Size::Fill);
    stage.show(Screen::new("frontend.passage.picture", picture).layer(chrome::LAYER - 1).margin(0.0));
    if is_slow || has_failed {
        let button = Node::row([Node::button(DISCONNECT, "Leave this server").autofocus()]);
        stage.show(Screen::new(PASSAGE, button).layer(chrome::LAYER).anchor(Anchor::Bottom).margin(120.0).modal());
    }
}
