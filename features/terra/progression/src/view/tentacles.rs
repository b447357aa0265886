//! The Tentacles tab: Mechanical Arms until the first set opens, and then the sets and their tree.

use super::{
    Desk, ink, sockets,
    tree::{self, Spot},
};
use crate::{career::Purse, sockets::Socket, widget::Widget};
use gear_contracts::{Branch, Gear, Kind, Slot};
use keel_contracts::topics::{
    canvas::{Align, Color, Shape},
    ui::{Node, Size},
};
use terra_contracts::slots::Polarity;

const POLARITIES: [Polarity; 2] = [Polarity::Offensive, Polarity::Defensive];

pub fn page(desk: &Desk) -> Node {
    if desk.career.training.tentacles.is_empty() {
        return arms(desk);
    }
    let (mut spots, mut headings) = (Vec::<Spot>::new(), Vec::<(String, usize, bool)>::new());
    for polarity in POLARITIES {
        let left: usize = headings.iter().map(|heading| heading.1).sum();
        let skills: Vec<_> = (1..=3).flat_map(|tier| tree::skills(desk, Branch::Tentacle(polarity, tier))).collect();
        let own = tree::forest(&skills);
        let span = tree::lanes(&own);
        spots.extend(own.into_iter().map(|spot| Spot { lane: left + spot.lane, ..spot }));
        headings.push((format!("{polarity:?}").to_uppercase(), span, true));
    }
    let purse = ink::purse(desk.career.unspent(Purse::Field, desk.rules), desk.colors);
    let sets = Node::row((0..3).map(|index| set(index, desk))).with([Node::spring(), purse]).gap(6.0);
    tree::page([sets, tree::grove(&spots, &headings, desk)])
}

fn set(index: u8, desk: &Desk) -> Node {
    let (colors, caption, width) = (desk.colors, format!("SET {}", index + 1), 168.0);
    let Some(set) = desk.career.training.tentacles.get(usize::from(index)) else {
        let size = [width, 70.0];
        let words = format!("Opens at level {}", desk.rules.tentacle_levels[usize::from(index)]);
        let shapes = [
            ink::plate(size, None, colors).opacity(0.5),
            ink::padlock([22.0, 34.0], colors.muted),
            ink::bold(caption, [46.0, 27.0], 11.0, colors.muted),
            Shape::text(words, [46.0, 43.0], 13.0).color(colors.muted),
        ];
        return ink::picture(size, shapes);
    };
    let size = [width, 24.0];
    let half = |polarity: Polarity| {
        let chosen = (polarity == set.polarity).then_some(tint(polarity, desk));
        let label = ink::bold(format!("{polarity:?}"), [width / 4.0, 11.0], 12.0, chosen.unwrap_or(colors.muted));
        Shape::group([ink::plate([width / 2.0, size[1]], chosen, colors), label.align(Align::Center)])
            .at([polarity as u8 as f32 * width / 2.0, 0.0])
    };
    let switch = ink::tile(&Widget::Polarity(index), size, POLARITIES.map(half))
        .tooltip("Turn this pair. It keeps only a skill of its own kind.");
    Node::column([sockets::labelled(Socket::Tentacles(index), &caption, [width, 44.0], desk), switch]).gap(2.0)
}

fn tint(polarity: Polarity, desk: &Desk) -> Color {
    [desk.colors.gold, desk.colors.good][polarity as usize]
}

/// Two jointed arms, which reach out or close in.
fn emblem(polarity: Polarity, color: Color) -> Node {
    let joints = match polarity {
        Polarity::Offensive => [[5.0, 22.0], [22.0, 8.0], [17.0, -12.0], [29.0, -27.0]],
        Polarity::Defensive => [[5.0, 22.0], [26.0, 8.0], [24.0, -14.0], [6.0, -25.0]],
    };
    let pins = joints.map(|at| Shape::circle(at, 3.6).color(color.mix(Color::WHITE, 0.6)).glow(4.0));
    let arm = Shape::group([Shape::polyline(joints, 3.5).color(color)].into_iter().chain(pins));
    ink::picture([72.0; 2], [arm.clone().at([36.0; 2]), arm.scale([-1.0, 1.0]).at([36.0; 2])])
}

fn arms(desk: &Desk) -> Node {
    let level = desk.rules.tentacle_levels[0];
    let story =
        format!("A worn pair stands in until Tentacle Set 1 opens, at level {level}. The tree is shut until then.");
    let worn = desk.belongings.as_ref().and_then(|belongings| belongings.worn.get(&Slot::Arms));
    let spare = desk.belongings.iter().flat_map(|belongings| &belongings.carried).map(|item| &item.gear);
    let pairs = worn.into_iter().chain(spare).filter_map(|gear| pair(gear, Some(gear) == worn, desk));
    let mut pairs: Vec<_> = pairs.collect();
    if pairs.is_empty() {
        let why = if desk.belongings.is_some() { "You carry none." } else { "Items are not running in this game." };
        pairs.push(Node::label(why).style("muted"));
    }
    let gift = |polarity: Polarity| {
        let color = tint(polarity, desk);
        let name = Node::caption(&format!("{polarity:?} pair")).color(color);
        let words = Node::column([name, Node::label(&desk.look.arms[polarity as usize]).style("small")]).gap(2.0);
        Node::panel([Node::row([emblem(polarity, color), words.fill()]).gap(8.0)]).style("inset").padding(9.0).fill()
    };
    tree::page([
        Node::label("Mechanical Arms").style("heading"),
        Node::label(story).style("small"),
        Node::row(POLARITIES.map(gift)).gap(8.0),
        Node::caption("Your pairs"),
        Node::scroll("progression.pairs", pairs).gap(4.0).height(Size::Fill),
    ])
}

fn pair(gear: &Gear, is_worn: bool, desk: &Desk) -> Option<Node> {
    let Kind::Arms(polarity) = gear.kind else { return None };
    let state = Node::label(if is_worn { "WORN" } else { "WEAR" }).style("caption");
    let line = [
        Node::label(&gear.name).color(gear.quality.color()).fill(),
        Node::label(format!("{:?} · {polarity:?}", gear.quality)).style("small"),
        state.color(if is_worn { desk.colors.good } else { desk.colors.accent }),
    ];
    let node = if is_worn { Node::panel([]).style("inset") } else { Node::card(Widget::Arms(gear.id).id(), []) };
    Some(node.with([Node::row(line)]).padding(8.0))
}
