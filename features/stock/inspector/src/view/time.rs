//! What each feature costs: plots of the last two seconds, and a table of their means.

use super::look::{PAGE_WIDTH, code, fit, ink, mean, picture, standing, text};
use crate::widget;
use keel_contracts::{
    TICK_SECONDS,
    topics::{
        canvas::{Align, Shape},
        inspect::{FeatureReport, Status},
        ui::{Node, Series},
    },
};

const PLOT_HEIGHT: f32 = 108.0;
const ROW_SIZE: [f32; 2] = [PAGE_WIDTH, 20.0];
const NAME_X: f32 = 14.0;
const BAR_X: f32 = 160.0;
const BAR_WIDTH: f32 = 110.0;
/// Where the columns of numbers end.
const TIME_X: f32 = 340.0;
const MESSAGES_X: f32 = PAGE_WIDTH - 8.0;

pub fn draw(features: &[&FeatureReport], selected: Option<usize>) -> Vec<Node> {
    let plotted = selected.map_or(features, |index| &features[index..=index]);
    let plot = |name: &str, color, samples: fn(&FeatureReport) -> &[f32]| {
        let points = summed(plotted.iter().map(|feature| samples(feature)));
        Node::plot([Series { name: name.to_owned(), points, color: Some(color), bars: false }]).height(PLOT_HEIGHT)
    };
    let plots = [
        plot("Microseconds each tick", ink().accent, |feature| &feature.time_us),
        plot("Messages sent and heard each tick", ink().warning, |feature| &feature.messages),
    ];
    [vec![Node::column(plots).gap(6.0), Node::space(2.0)], table(features, selected)].concat()
}

/// Adds runs of samples that all end now. A point's x is in seconds from now.
fn summed<'a>(runs: impl Iterator<Item = &'a [f32]>) -> Vec<[f32; 2]> {
    let mut sums = Vec::new();
    for run in runs {
        sums.resize(sums.len().max(run.len()), 0.0);
        sums.iter_mut().zip(run.iter().rev()).for_each(|(sum, sample)| *sum += sample);
    }
    sums.into_iter().enumerate().rev().map(|(age, sum)| [-(age as f32) * TICK_SECONDS, sum]).collect()
}

pub fn table(features: &[&FeatureReport], selected: Option<usize>) -> Vec<Node> {
    let (ink, y) = (ink(), ROW_SIZE[1] / 2.0);
    let slowest_us = features.iter().map(|feature| mean(&feature.time_us)).fold(f32::MIN_POSITIVE, f32::max);
    let heading = [
        text("Mean for a tick", [NAME_X, y], ink.muted),
        text("µs", [TIME_X, y], ink.muted).align(Align::End),
        text("messages", [MESSAGES_X, y], ink.muted).align(Align::End),
    ];
    let row = |(index, feature): (usize, &&FeatureReport)| {
        let (time_us, (word, color)) = (mean(&feature.time_us), standing(feature));
        let mut shapes = vec![text(fit(&feature.name, BAR_X - NAME_X), [NAME_X, y], ink.text)];
        if feature.status == Status::Active {
            shapes.extend([
                Shape::rect([BAR_X, y - 3.0], [BAR_WIDTH, 6.0]).rounded(3.0).color(ink.outline.fade(0.6)),
                Shape::rect([BAR_X, y - 3.0], [BAR_WIDTH * time_us / slowest_us, 6.0]).rounded(3.0).color(ink.accent),
                code(format!("{time_us:.1}"), [TIME_X, y], ink.text).align(Align::End),
                code(format!("{:.1}", mean(&feature.messages)), [MESSAGES_X, y], ink.text).align(Align::End),
            ]);
        } else {
            shapes.push(text(word, [BAR_X, y], color));
        }
        let card = Node::card(widget::FEATURE.to_owned() + &feature.name, [picture(ROW_SIZE, shapes)]).padding(0.0);
        card.style(if selected == Some(index) { "selected" } else { "ghost" })
    };
    std::iter::once(picture(ROW_SIZE, heading)).chain(features.iter().enumerate().map(row)).collect()
}
