//! Level, XP and the five attributes.

use super::{Desk, ink};
use crate::{
    career::{ATTRIBUTES, Progress},
    choice::{Choice, HANDFUL},
    widget::Widget,
};
use keel_contracts::topics::{
    canvas::{Align, Shape},
    ui::Node,
};

const ROW: f32 = 30.0;
const GAP: f32 = 2.0;

pub fn panel(desk: &Desk) -> Node {
    let (career, colors) = (&desk.career, desk.colors);
    let Progress { level, xp } = career.progress;
    let (fill, words) = match desk.rules.xp_after(level) {
        Some(cost) => (xp as f32 / cost as f32, format!("{xp} / {cost} XP")),
        None => (1.0, "Highest level".to_owned()),
    };
    let bar = |share: f32| Shape::rect([0.0, 29.0], [300.0 * share, 6.0]).rounded(3.0);
    let heading = [
        ink::bold(format!("Level {level}"), [0.0, 13.0], 22.0, colors.text),
        Shape::text(words, [300.0, 15.0], 13.0).align(Align::End).color(colors.muted),
        bar(1.0).color(colors.outline),
        bar(fill.min(1.0)).horizontal(colors.accent.mix(colors.well, 0.4), colors.accent),
    ];
    let title = [Node::caption("Attributes").fill(), ink::purse(career.unspent_attributes(desk.rules), colors)];
    let rows = (0..).zip(ATTRIBUTES).map(|(index, _)| row(index, desk));
    Node::column([ink::picture([300.0, 38.0], heading), Node::row(title)]).with(rows).gap(4.0)
}

fn row(index: u8, desk: &Desk) -> Node {
    let (colors, at) = (desk.colors, usize::from(index));
    let ((short, purpose, gives), stat) = (&desk.look.attributes[at], ATTRIBUTES[at]);
    let points = desk.career.attributes[at];
    let total = desk.stats.of(stat).round().max(points.into());
    let size = [300.0 - 3.0 * (ROW + GAP), ROW];
    let face = [
        ink::plate(size, None, colors),
        ink::bold(short, [9.0, ROW / 2.0], 14.0, colors.accent),
        Shape::text(purpose, [46.0, ROW / 2.0], 12.5).color(colors.muted),
        ink::bold(total.to_string(), [size[0] - 9.0, ROW / 2.0], 17.0, colors.text).align(Align::End),
    ];
    let tip =
        format!("{stat:?}: {points} from points, {} from the rest.\nEach gives {gives}.", total - f32::from(points));
    let step = |widget: Widget, choice: Choice, tip: &str| {
        let (is_plus, allowed) =
            (!matches!(choice, Choice::Lower(_)), desk.career.after(&choice, &desk.syllabus, desk.rules));
        let color = if allowed.is_err() {
            colors.outline
        } else if is_plus {
            colors.gold
        } else {
            colors.muted
        };
        let sign = match choice {
            Choice::Pour(_) => ink::bold(format!("+{HANDFUL}"), [ROW / 2.0; 2], 14.0, color).align(Align::Center),
            _ => ink::sign(is_plus, [ROW / 2.0; 2], 5.0, color),
        };
        let shapes = [ink::plate([ROW; 2], None, colors), sign];
        // The plus stays in reach with no points, so that a pad can still read what they give.
        ink::tile(&widget, [ROW; 2], shapes).enabled(is_plus || allowed.is_ok()).tooltip(tip)
    };
    Node::row([
        ink::picture(size, face.into_iter().chain(ink::flash(desk, &Widget::Raise(index), size))).tooltip(&tip),
        step(Widget::Lower(index), Choice::Lower(index), "Take a point back, for a refund"),
        step(Widget::Raise(index), Choice::Raise(index), &tip),
        step(Widget::Pour(index), Choice::Pour(index), &format!("Put in {HANDFUL} points, or all that are left")),
    ])
    .gap(GAP)
}
