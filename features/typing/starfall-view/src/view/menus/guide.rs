//! The Ability Guide: every lesson again, what the fitted gear does, and who the enemy are.

use super::styled;
use crate::{
    cockpit::{Cockpit, widget},
    content::{Presentation, craft::Craft},
    tutor,
    view::{
        field::{
            craft::{self, Pose},
            rounds,
        },
        scene::Keys,
    },
};
use keel_contracts::topics::{
    canvas::Canvas,
    ui::{Align, Node, Size},
};
use starfall_contracts::{
    field::{Campaign, HOME, Power, action},
    gear::Weapon,
};

const CHAPTERS: [&str; 5] = ["Abilities", "Equipment", "Enemies", "Command ships", "Controls"];

pub fn page(cockpit: &Cockpit, content: &Presentation, campaign: Option<&Campaign>, keys: &Keys) -> Node {
    let catalogue = &cockpit.catalogue;
    let (columns, cards): (u16, Vec<_>) = match cockpit.chapter {
        0 => (3, abilities(cockpit, content, keys)),
        1 => {
            let weapons = cockpit.loadout.hardpoints().enumerate().map(|(mount, hardpoint)| {
                let charge =
                    Node::button(widget::HEAR_CHARGE[mount], "Hear charge").enabled(hardpoint.stats.has_capacitor());
                let streak =
                    Node::button(widget::HEAR_STREAK[mount], "Hear streak").enabled(hardpoint.stats.combo_gain > 0.0);
                inset([weapon(&hardpoint.weapon), Node::row([charge.fill(), streak.fill()])])
            });
            let kit = cockpit
                .loadout
                .kit
                .iter()
                .map(|item| inset([styled("strong", &item.name), styled("small", item.effects.join(" "))]));
            (3, weapons.chain(kit).collect())
        }
        2 => {
            let enemies = catalogue.enemies.iter();
            (
                3,
                enemies
                    .map(|(kind, entry)| portrait(content.enemy(*kind), 104.0, &entry.name, [entry.about.as_str()]))
                    .collect(),
            )
        }
        3 => {
            let cards = catalogue.bosses.iter().map(|(id, entry)| {
                let is_scanned = campaign.is_some_and(|campaign| campaign.scans.contains(id));
                let scan = if is_scanned { &entry.scan } else { "Beat it to take a scan." };
                portrait(content.boss(id, HOME), 190.0, &entry.name, [&entry.advice, scan])
            });
            (2, cards.collect())
        }
        _ => (2, vec![inset(controls(keys)), inset(legend())]),
    };
    let grid = Node::grid(columns, cards.into_iter().map(Node::fill));
    Node::column([
        Node::tabs(widget::CHAPTER, CHAPTERS, cockpit.chapter),
        Node::scroll("guide.cards", [grid]).height(Size::Fill),
    ])
}

fn inset(lines: impl IntoIterator<Item = Node>) -> Node {
    Node::panel(lines).padding(14.0).gap(6.0)
}

fn abilities(cockpit: &Cockpit, content: &Presentation, keys: &Keys) -> Vec<Node> {
    let lessons = tutor::known(content, &cockpit.preferences);
    let unfound = content.lessons.len() - lessons.len();
    let rest = (unfound > 0).then(|| {
        inset([
            styled("strong", format!("Power-ups to find: {unfound}")),
            styled("small", "Type an asteroid to see what it holds."),
        ])
    });
    let cards = lessons.into_iter().map(|(id, lesson)| {
        let steps: Vec<_> = lesson.steps.iter().map(|(_, text)| keys.name_in(text)).collect();
        let title =
            Node::row([styled("strong", &lesson.title).fill()]).with(lesson.scene.map(|_| Node::caption("Practise →")));
        let lines = [title, styled("small", steps.join(" "))];
        if lesson.scene.is_some() {
            Node::card(format!("{}{id}", widget::LESSON), lines).padding(14.0).gap(6.0)
        } else {
            inset(lines)
        }
    });
    cards.chain(rest).collect()
}

fn portrait<const N: usize>(craft: &Craft, width: f32, name: &str, lines: [&str; N]) -> Node {
    let size = [width, 104.0];
    let scale = (40.0 / craft.radius).min(1.15);
    let body =
        craft::draw(craft, Pose { thrust: 0.3, ..Pose::default() }).scale([scale; 2]).at(size.map(|side| side / 2.0));
    let words = Node::column([styled("strong", name)]).with(lines.map(|line| styled("small", line))).gap(2.0).fill();
    Node::panel([Node::row([Node::canvas(Canvas::new(size).with([body])).width(width), words])]).padding(8.0)
}

/// A weapon's round beside its name.
pub fn weapon(weapon: &Weapon) -> Node {
    let swatch = Canvas::new([84.0, 48.0]).with([rounds::draw(&weapon.shot, [4.0, 24.0], [82.0, 24.0], 0.65, 1.0)]);
    let words = Node::column([styled("strong", &weapon.name), styled("small", &weapon.demand)]).gap(0.0).fill();
    Node::row([Node::canvas(swatch).width(84.0), words])
}

pub fn controls(keys: &Keys) -> Vec<Node> {
    let powers = Power::ALL.map(|power| keys.of(action::POWERS[power as usize]));
    let rows: [(&[&str], &str); 7] = [
        (&["Backspace"], "Erase a mistake"),
        (&["Shift+Space", keys.of(action::DISCHARGE)], "Fire a charge"),
        (&[keys.of(action::FLARE)], "Flare"),
        (&[keys.of(action::SWAP)], "Other weapon"),
        (&powers, "Power-ups"),
        (&["F8"], "Flight recorder"),
        (&["Esc"], "Pause"),
    ];
    let row = |(caps, meaning): (&[&str], &str)| {
        let caps = caps.iter().map(|cap| styled("key", *cap));
        Node::row([styled("small", meaning).fill()]).with(caps).gap(4.0).justify(Align::End)
    };
    rows.map(row).into()
}

fn legend() -> Vec<Node> {
    let marks = [
        ("A letter on a thick bar", "Type it to lock that ship."),
        ("A filled cell", "The next key. Thinly underlined letters are done."),
        ("A cell under a wedge", "A mistake is waiting there for Backspace."),
        ("A word struck through", "It cannot be typed before it fires. Spend your keys elsewhere."),
        (
            "Required WPM",
            "The steady pace that would clear the sky before it fires. The edges glow wider as it passes yours.",
        ),
    ];
    marks.into_iter().flat_map(|(mark, meaning)| [styled("strong", mark), styled("small", meaning)]).collect()
}
