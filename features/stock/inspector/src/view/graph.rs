//! Features on the left, topics on the right, and an arrow for each use.

use super::look::{PAGE_WIDTH, arrow, fit, ink, picture, standing, text};
use crate::{
    graph::{Graph, Topic},
    widget,
};
use keel_contracts::{
    TICK_HZ,
    topics::{
        canvas::{Color, Font, Point, Shape},
        inspect::{FeatureReport, Inspection, Status},
        ui::{Align, Node},
    },
};
use std::f32::consts::PI;

const CARD_SIZE: Point = [140.0, 40.0];
const CARD_GAP: f32 = 4.0;
const WEB_WIDTH: f32 = PAGE_WIDTH - CARD_SIZE[0];
const TOPIC_X: f32 = 104.0;
const TOPIC_HEIGHT: f32 = 17.0;
const CURVE_STEPS: u8 = 14;
/// How long a topic stays lit after a message.
const LIT_TICKS: u64 = TICK_HZ as u64 / 2;

pub fn draw(features: &[&FeatureReport], selected: Option<usize>, report: &Inspection) -> Vec<Node> {
    let Graph { topics, host_topics } = Graph::new(features, selected);
    let height = (features.len() as f32 * (CARD_SIZE[1] + CARD_GAP)).max(topics.len() as f32 * TOPIC_HEIGHT).max(1.0);
    let (card_pitch, topic_pitch) = (height / features.len().max(1) as f32, height / topics.len().max(1) as f32);
    let own = (0_u16..).map(|row| (f32::from(row) + 0.5) * topic_pitch).zip(&topics);
    let of_host = (1_u16..).map(|row| height + f32::from(row) * TOPIC_HEIGHT).zip(&host_topics);

    let (mut behind, mut in_front) = (Vec::new(), Vec::new());
    for (y, topic) in own.chain(of_host) {
        let is_recent = |tick: u64| tick + LIT_TICKS >= report.timeline.now;
        let lit = report.log.iter().any(|message| message.topic == topic.name && is_recent(message.tick));
        for (users, provides) in [(&topic.providers, true), (&topic.consumers, false)] {
            for &feature in users {
                let (from_y, is_selected) = ((feature as f32 + 0.5) * card_pitch, selected == Some(feature));
                let is_near = selected.is_none_or(|selected| topic.features().any(|other| other == selected));
                let opacity = match (is_selected, is_near && features[feature].status == Status::Active) {
                    (true, _) => 1.0,
                    (false, true) if lit => 0.7,
                    (false, true) => 0.35,
                    (false, false) => 0.08,
                };
                if is_selected { &mut in_front } else { &mut behind }.extend(edge(from_y, y, provides, opacity));
            }
        }
        in_front.extend(topic_row(topic, y, lit, selected));
    }

    let cards = features.iter().enumerate().map(|(index, feature)| card(feature, selected == Some(index)));
    let slots = cards.map(|card| Node::column([card]).height(card_pitch).justify(Align::Center));
    let web_height = height + if host_topics.is_empty() { 0.0 } else { (host_topics.len() + 1) as f32 * TOPIC_HEIGHT };
    let web = picture([WEB_WIDTH, web_height], behind.into_iter().chain(in_front));
    vec![legend(), Node::row([Node::column(slots).gap(0.0).width(CARD_SIZE[0]), web]).gap(0.0).align(Align::Start)]
}

fn edge_color(provides: bool) -> Color {
    if provides { ink().accent } else { ink().warning }
}

/// What a feature provides leaves just above its middle, and what it consumes arrives just below.
fn edge(feature_y: f32, topic_y: f32, provides: bool, opacity: f32) -> [Shape; 2] {
    let (color, from_y) = (edge_color(provides).fade(opacity), feature_y + if provides { -6.0 } else { 6.0 });
    let (left, right) = if provides { (1.0, TOPIC_X - 12.0) } else { (8.0, TOPIC_X - 5.0) };
    let point = |step: u8| {
        let along = f32::from(step) / f32::from(CURVE_STEPS);
        [left + (right - left) * along, from_y + (topic_y - from_y) * along * along * (3.0 - 2.0 * along)]
    };
    let head =
        if provides { arrow(color).at([right + 7.0, topic_y]) } else { arrow(color).rotate(PI).at([1.0, from_y]) };
    [Shape::polyline((0..=CURVE_STEPS).map(point), 1.0 + 0.6 * opacity).color(color), head]
}

fn dot(at: Point, lit: bool) -> Shape {
    let dot = Shape::circle(at, 3.5);
    if lit { dot.color(ink().success).glow(5.0) } else { dot.stroke(1.2).color(ink().muted) }
}

fn topic_row(topic: &Topic, y: f32, lit: bool, selected: Option<usize>) -> [Shape; 2] {
    let is_near = selected.is_none_or(|selected| topic.features().any(|feature| feature == selected));
    let color = if is_near { ink().text } else { ink().muted.fade(0.6) };
    [dot([TOPIC_X, y], lit), text(fit(topic.name, 1.15 * (WEB_WIDTH - TOPIC_X - 10.0)), [TOPIC_X + 10.0, y], color)]
}

fn card(feature: &FeatureReport, selected: bool) -> Node {
    let ((word, color), size) = (standing(feature), CARD_SIZE.map(|side| side - 2.0));
    let is_troubled = matches!(feature.status, Status::Faulted | Status::Rejected);
    let name_color = if feature.status == Status::Off { ink().muted } else { ink().text };
    let mut shapes = vec![
        text(fit(&feature.name, size[0] - 12.0), [13.0, 12.0], name_color).font(Font::Bold),
        Shape::text(word, [13.0, 28.0], 11.0).color(color),
    ];
    shapes.extend(
        is_troubled.then(|| Shape::rect([1.0; 2], size.map(|side| side - 2.0)).rounded(7.0).stroke(2.0).color(color)),
    );
    let card = Node::card(widget::FEATURE.to_owned() + &feature.name, [picture(size, shapes)]).padding(1.0);
    card.style(if selected { "selected" } else { "" }).tooltip(format!("{} {}", feature.name, feature.version))
}

fn legend() -> Node {
    let (y, muted) = (9.0, ink().muted);
    let shapes = [
        Shape::line([2.0, y], [14.0, y], 1.5).color(edge_color(true)),
        arrow(edge_color(true)).at([21.0, y]),
        text("sends or owns", [27.0, y], muted),
        Shape::line([143.0, y], [155.0, y], 1.5).color(edge_color(false)),
        arrow(edge_color(false)).rotate(PI).at([136.0, y]),
        text("hears or calls", [162.0, y], muted),
        dot([274.0, y], true),
        text("in the log just now", [284.0, y], muted),
    ];
    picture([PAGE_WIDTH, 22.0], shapes)
}
