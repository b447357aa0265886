//! Makes a frame's screens safe to lay out: stacked, with slots filled, ids unique and sizes bounded.

use crate::{
    FeatureName,
    bounds::{bound, shorten, spend},
};
use keel_contracts::topics::ui::{Fill, Node, Screen, Size, Theme, Widget};
use std::collections::{BTreeMap, BTreeSet};

const MAX_SCREENS: usize = 32;
const MAX_DEPTH: usize = 32;
const MAX_NODES: usize = 4096;
const MAX_TEXT_BYTES: usize = 128 << 10;
const MAX_CHARS: usize = 4096;
const MAX_ID_BYTES: usize = 256;
const MAX_OPTIONS: usize = 256;
const MAX_POINTS: f32 = 8192.0;

/// The screens from back to front. Each one's root is wrapped in a scroll with the id [`page_id`].
pub fn screens(mut screens: Vec<(FeatureName, Screen)>, mut fills: Vec<(FeatureName, Fill)>) -> Vec<Screen> {
    screens.sort_by(|a, b| (a.1.layer, &a.0).cmp(&(b.1.layer, &b.0)));
    fills.sort_by(|a, b| (a.1.order, &a.0).cmp(&(b.1.order, &b.0)));
    let mut intake = Intake { nodes_left: MAX_NODES, bytes_left: MAX_TEXT_BYTES, ..Intake::default() };
    for (_, fill) in fills {
        intake.fills.entry(fill.slot).or_default().push(fill.node);
    }
    // From the front, so that what the player can reach keeps its ids and gets the budget first.
    let front_first = screens.into_iter().rev().take(MAX_SCREENS).map(|(_, screen)| {
        let page = Node::scroll(page_id(&screen.id), []).width(screen.root.width).height(screen.root.height);
        let page = page.with([screen.root]);
        let root = intake.nodes(vec![page], 0).pop().unwrap_or_default();
        Screen { root, margin: bound(screen.margin, 0.0, 256.0), ..screen }
    });
    let mut screens: Vec<_> = front_first.collect();
    screens.reverse();
    screens
}

/// The id of the scroll that takes over when a screen is taller than the window.
fn page_id(screen: &str) -> String {
    format!("{screen}.#page")
}

/// The theme that wins, within bounds.
pub fn theme(themes: Vec<(FeatureName, Theme)>) -> Theme {
    let mut theme = themes.into_iter().map(|(_, theme)| theme).max_by_key(|theme| theme.priority).unwrap_or_default();
    for length in [&mut theme.radius, &mut theme.gap, &mut theme.padding] {
        *length = bound(*length, 0.0, 64.0);
    }
    for style in theme.styles.values_mut() {
        (style.size, style.spacing) = (bound(style.size, 6.0, 160.0), bound(style.spacing, 0.0, 32.0));
    }
    theme
}

#[derive(Default)]
struct Intake {
    fills: BTreeMap<String, Vec<Node>>,
    ids: BTreeSet<String>,
    nodes_left: usize,
    bytes_left: usize,
}

impl Intake {
    fn nodes(&mut self, nodes: Vec<Node>, depth: usize) -> Vec<Node> {
        let mut kept = Vec::new();
        for mut node in nodes {
            if depth > MAX_DEPTH || !spend(&mut self.nodes_left, 1) {
                break;
            }
            if let Widget::Slot(name) = &node.widget {
                // A slot's own children stand in while nothing fills it.
                let filling = self.fills.remove(name).unwrap_or(node.children);
                kept.extend(self.nodes(filling, depth + 1));
            } else {
                self.limit(&mut node);
                let shows_children = match node.widget {
                    Widget::Tree { open } => open,
                    Widget::Column
                    | Widget::Row
                    | Widget::Panel
                    | Widget::Grid { .. }
                    | Widget::Scroll
                    | Widget::Slider { .. }
                    | Widget::Button => true,
                    _ => false,
                };
                node.children = if shows_children { self.nodes(node.children, depth + 1) } else { Vec::new() };
                kept.push(node);
            }
        }
        kept
    }

    fn text(&mut self, text: &mut String) {
        shorten(text, MAX_CHARS);
        if !spend(&mut self.bytes_left, text.len()) {
            text.clear();
        }
    }

    fn limit(&mut self, node: &mut Node) {
        if !node.id.is_empty() && (node.id.len() > MAX_ID_BYTES || !self.ids.insert(node.id.clone())) {
            node.id.clear();
        }
        self.text(&mut node.text);
        self.text(&mut node.tooltip);
        for size in [&mut node.width, &mut node.height] {
            if let Size::Points(points) = size {
                *points = bound(*points, 0.0, MAX_POINTS);
            }
        }
        for length in [&mut node.gap, &mut node.padding].into_iter().flatten() {
            *length = bound(*length, 0.0, 512.0);
        }
        match &mut node.widget {
            Widget::Grid { columns } => *columns = (*columns).clamp(1, 64),
            Widget::Choice { options, selected } | Widget::Tabs { titles: options, selected } => {
                options.truncate(MAX_OPTIONS.min(self.nodes_left));
                self.nodes_left -= options.len() / 4;
                options.iter_mut().for_each(|option| self.text(option));
                *selected = (*selected).min(options.len().saturating_sub(1) as u32);
            }
            Widget::Slider { value, min, max, step, readout } => {
                *min = bound(*min, -1e9, 1e9);
                *max = bound(*max, *min, 1e9);
                (*value, *step) = (bound(*value, *min, *max), bound(*step, 0.0, *max - *min));
                readout.iter_mut().for_each(|readout| self.text(readout));
            }
            Widget::Field { hint, max_chars, .. } => {
                self.text(hint);
                *max_chars = (*max_chars).min(MAX_CHARS as u32);
            }
            Widget::Progress { fraction } => *fraction = bound(*fraction, 0.0, 1.0),
            Widget::Plot(series) => {
                series.truncate(8);
                for series in series {
                    shorten(&mut series.name, 40);
                    series.points.retain(|point| point.iter().all(|value| value.abs() < 1e15));
                    series.points.truncate(4096);
                }
            }
            Widget::Canvas(canvas) => canvas.size = canvas.size.map(|side| bound(side, 1e-3, 1e6)),
            _ => {}
        }
    }
}
