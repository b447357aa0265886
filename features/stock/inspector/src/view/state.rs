//! A feature's own fields, and the topics that it holds, as a tree.

use super::look::{CHAR_WIDTH, PAGE_WIDTH, arrow, code, fit, ink, note, picture};
use crate::widget;
use keel_contracts::topics::{
    canvas::Shape,
    inspect::{FeatureReport, StateTree, Status},
    ui::Node,
};
use std::{collections::BTreeSet, f32::consts::FRAC_PI_2};

const ROW_SIZE: [f32; 2] = [PAGE_WIDTH, 18.0];
const INDENT: f32 = 14.0;
/// Every screen shares one budget of nodes.
const MAX_ROWS: usize = 500;

pub fn draw(feature: &FeatureReport, trees: &[StateTree], flipped: &BTreeSet<String>) -> Vec<Node> {
    if feature.status != Status::Active {
        return vec![note("It is not running, so it has no state.")];
    }
    if trees.is_empty() {
        return vec![note("It uses a private topic, so its state is not shown.")];
    }
    let mut rows = Vec::new();
    trees.iter().for_each(|tree| add(&mut rows, tree, &tree.label, 0, true, flipped));
    rows.extend((rows.len() == MAX_ROWS).then(|| note("Fold a branch to see the rest.")));
    rows
}

/// A root starts out unfolded, and so does an only child.
fn add(rows: &mut Vec<Node>, tree: &StateTree, path: &str, depth: u8, starts_open: bool, flipped: &BTreeSet<String>) {
    if rows.len() < MAX_ROWS {
        let open = starts_open != flipped.contains(path);
        rows.push(row(tree, path, depth, open));
        for part in tree.parts.iter().filter(|_| open) {
            add(rows, part, &format!("{path}/{}", part.label), depth + 1, tree.parts.len() == 1, flipped);
        }
    }
}

fn row(tree: &StateTree, path: &str, depth: u8, open: bool) -> Node {
    let (ink, is_leaf, y) = (ink(), tree.parts.is_empty(), ROW_SIZE[1] / 2.0);
    let x = f32::from(depth + 1) * INDENT + 4.0;
    let label = fit(&tree.label, 0.6 * (PAGE_WIDTH - x));
    let value_x = x + (label.chars().count() + 1) as f32 * CHAR_WIDTH;
    let value = fit(&tree.value, PAGE_WIDTH - value_x);
    let tooltip = if label != tree.label || value != tree.value {
        format!("{}: {}", tree.label, tree.value)
    } else {
        String::new()
    };

    let guide = |level| Shape::rect([f32::from(level) * INDENT + 8.0, 0.0], [1.0, ROW_SIZE[1]]).color(ink.outline);
    let mut shapes: Vec<_> = (0..depth).map(guide).collect();
    shapes.push(code(label, [x, y], if depth == 0 { ink.accent } else { ink.text }));
    shapes.push(code(value, [value_x, y], if is_leaf { ink.warning } else { ink.muted }));
    if is_leaf {
        return picture(ROW_SIZE, shapes).tooltip(tooltip);
    }
    shapes.push(arrow(ink.accent).at([3.5, 0.0]).rotate(if open { FRAC_PI_2 } else { 0.0 }).at([x - 9.5, y]));
    Node::card(widget::BRANCH.to_owned() + path, [picture(ROW_SIZE, shapes)])
        .style("ghost")
        .padding(0.0)
        .tooltip(tooltip)
}
