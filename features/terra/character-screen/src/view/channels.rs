//! The Channels tab: what the character adds to each kind of damage, and takes off it.

use super::{Sight, chrome::*};
use keel_contracts::topics::{
    canvas::Shape,
    ui::{Align, Node, Size},
};
use terra_contracts::{Bonus, Channel, Stat, When};

const ROW_HEIGHT: f32 = 24.0;
/// Nothing short of immunity is resisted more.
const HIGHEST_RESIST: f32 = 0.99;

fn percent(share: f32) -> String {
    format!("{:+}%", (share * 1000.0).round() / 10.0 + 0.0)
}

/// A row for each channel, with values that end at three columns, and perhaps a bar before them.
fn table(id: &str, width: f32, heads: [&str; 3], row: impl Fn(Channel) -> ([String; 3], Option<f32>)) -> Node {
    let columns = [width - 230.0, width - 120.0, width - 10.0];
    let head = |(head, x): (&str, f32)| bold(head, [x, 8.0], 11.0, MUTED).align(Align::End);
    let mut shapes: Vec<_> = heads.into_iter().zip(columns).map(head).collect();
    for channel in Channel::ALL {
        let (y, (values, fill)) = (30.0 + ROW_HEIGHT * f32::from(channel as u8), row(channel));
        shapes.push(Shape::rect([0.0, y - 11.0], [width, 22.0]).horizontal(channel.color().fade(0.14), WELL.fade(0.5)));
        shapes.push(Shape::rect([0.0, y - 11.0], [3.0, 22.0]).color(channel.color()));
        shapes.push(bold(format!("{channel:?}"), [12.0, y], 14.0, TEXT));
        shapes.extend(fill.into_iter().flat_map(|it| bar([100.0, y - 3.0], [width - 420.0, 6.0], it, channel.color())));
        for (value, x) in values.into_iter().zip(columns) {
            let color = match value.as_str() {
                "+0" | "+0%" => MUTED.fade(0.6),
                value if value.starts_with('-') => BAD,
                _ => TEXT,
            };
            shapes.push(words(value, [x, y], 14.0, color).align(Align::End));
        }
    }
    picture([width, 20.0 + ROW_HEIGHT * Channel::ALL.len() as f32], shapes).id(id)
}

pub fn page(sight: Sight) -> Node {
    let (stats, difficulty, full) = (&sight.seen.stats, sight.seen.difficulty, sight.live.vitals.full);
    let width = if sight.page.browsing.maximised { 920.0 } else { 604.0 };
    let penalty = sight.resistance.penalties[difficulty as usize];
    let cap = (sight.resistance.cap + stats.of(Stat::ResistCap)).min(HIGHEST_RESIST);
    let offence = table("character.channels.offense", width, ["ADDED", "DAMAGE", "PIERCE"], |channel| {
        let armed = |stat| sight.live.drawn.map_or_else(|| stats.of(stat), |seat| stats.with(seat, stat));
        let [more, pierce] = [Stat::ChannelDamage(channel), Stat::Pierce(channel)].map(|stat| percent(armed(stat)));
        ([format!("{:+.0}", armed(Stat::FlatDamage(channel))), more, pierce], None)
    });
    let defence = table("character.channels.defense", width, ["GEAR", "DIFFICULTY", "RESISTED"], |channel| {
        let own = stats.of(Stat::Resist(channel));
        let (gear, penalty, cap) =
            if channel == Channel::Kinetic { (own, 0.0, 1.0) } else { (own + stats.of(Stat::AllResist), penalty, cap) };
        let resisted = (gear - penalty).min(cap);
        ([gear, -penalty, resisted].map(percent), Some(resisted))
    });
    let pools = [("Shield", full.shield), ("Armor", full.armor), ("Health", full.health)].map(|(name, most)| {
        Node::panel([small(name), Node::label(format!("{most:.0}")).style("heading")])
            .style("inset")
            .padding(8.0)
            .gap(0.0)
            .fill()
    });
    let is_listed = |stat: &Stat| {
        use Stat::*;
        !matches!(stat, Resist(_) | AllResist | FlatDamage(_) | ChannelDamage(_) | Pierce(_) | Shield | Armor | Health)
    };
    let others = stats.body.iter().filter(|(stat, amount)| is_listed(stat) && amount.abs() > 0.0005);
    let others = others.map(|(stat, amount)| small(Bonus { stat, amount, when: When::Always, seat: None }.to_string()));
    let others: Vec<_> = others.map(|line| line.color(TEXT).fill()).collect();
    let place = ["Operative", "Veteran", "Apex Threat"][difficulty as usize];
    let rows = [
        Node::caption("Offense"),
        offence,
        Node::caption("Defense"),
        defence,
        Node::caption("Core defenses"),
        Node::row(pools).gap(GAP),
        small(
            "The Energy Shield is a Barrier field, and is the Shield bar. The Phys Shield is a board that you raise to block.",
        ),
        small(format!(
            "Energy resists are capped at {:.0}%. This is {place} ground, which lowers them by {:.0}%.",
            cap * 100.0,
            penalty * 100.0
        )),
    ];
    let others = (!others.is_empty()).then(|| [Node::caption("All other bonuses"), Node::grid(2, others).gap(3.0)]);
    Node::scroll("character.channels", rows).with(others.into_iter().flatten()).gap(8.0).height(Size::Fill).autofocus()
}
