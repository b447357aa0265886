//! The latest messages, newest first.

use super::look::{PAGE_WIDTH, code, fit, ink, note, picture, text};
use keel_contracts::topics::{
    canvas::{Align, Font, Shape},
    inspect::LoggedMessage,
    ui::Node,
};

const ROW_SIZE: [f32; 2] = [PAGE_WIDTH, 40.0];
const TOPIC_X: f32 = 64.0;
const SENDER_WIDTH: f32 = 130.0;
const INSET: f32 = 8.0;

pub fn draw(log: &[LoggedMessage]) -> Vec<Node> {
    if log.is_empty() {
        return vec![note("No message has passed this filter yet.")];
    }
    log.iter().rev().map(row).collect()
}

fn row(LoggedMessage { tick, from, topic, value }: &LoggedMessage) -> Node {
    let ink = ink();
    let shapes = [
        Shape::rect([0.0; 2], ROW_SIZE).rounded(5.0).color(ink.control.fade(0.6)),
        code(tick.to_string(), [INSET, 12.0], ink.muted),
        text(fit(topic, PAGE_WIDTH - TOPIC_X - SENDER_WIDTH), [TOPIC_X, 12.0], ink.accent).font(Font::Bold),
        text(fit(from, SENDER_WIDTH), [PAGE_WIDTH - INSET, 12.0], ink.muted).align(Align::End),
        code(fit(value, PAGE_WIDTH - 2.0 * INSET), [INSET, 29.0], ink.text),
    ];
    picture(ROW_SIZE, shapes).tooltip(value)
}
