//! One person's row.

use crate::{
    link::{Brief, Person, Whereabouts},
    widget::Verb,
};
use keel_contracts::topics::{
    canvas::{Canvas, Color, Shape},
    ui::{Align, Node},
};

const GOLD: Color = Color::hex(0xffcb45);
const ONLINE: Color = Color::hex(0x74f2a0);
const DIM: Color = Color::hex(0x6b7f90);

/// Draws rows for one player.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub brief: &'a Brief,
    /// Whether the game has chat.
    pub can_whisper: bool,
    pub can_report: bool,
}

/// A button that is low enough for a row.
pub fn small(id: impl Into<String>, label: &str) -> Node {
    Node::card(id, [Node::label(label.to_uppercase()).style("tag")]).padding(9.0).justify(Align::Center)
}

pub fn button(verb: Verb, person: &Person) -> Node {
    small(verb.id(person), &format!("{verb:?}"))
}

pub fn plate(cells: impl IntoIterator<Item = Node>) -> Node {
    Node::panel([Node::row(cells).gap(8.0).height(40.0)]).style("inset").padding(6.0)
}

/// A name over a line about it.
pub fn byline(name: impl Into<String>, about: impl Into<String>) -> Node {
    Node::column([Node::label(name).style("strong"), Node::label(about).style("small")]).gap(0.0).fill()
}

fn icon(shape: Shape, is_solid: bool, color: Color) -> Node {
    let shape = if is_solid { shape.color(color) } else { shape.color(DIM).stroke(1.5) };
    Node::canvas(Canvas::new([16.0; 2]).with([shape])).width(16.0)
}

impl Rows<'_> {
    /// Who they are and where, with a rank if they have one, and then `buttons`.
    pub fn row(self, person: &Person, rank: Option<&str>, buttons: impl IntoIterator<Item = Node>) -> Node {
        let place = match &person.whereabouts {
            Whereabouts::ThisInstance => "In this instance",
            Whereabouts::Elsewhere(place) => place,
            Whereabouts::OtherServer => "On another server",
            Whereabouts::Offline => "Offline",
        };
        let facts =
            [rank.map(str::to_owned), person.level.map(|level| format!("Level {level}")), Some(place.to_owned())];
        let about = facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
        let name =
            if person.character == self.brief.me { format!("{} (you)", person.name) } else { person.name.clone() };
        let light = icon(Shape::circle([8.0; 2], 4.5), person.whereabouts != Whereabouts::Offline, ONLINE);
        plate([light, byline(name, about)].into_iter().chain(buttons))
    }

    pub fn whisper(self, person: &Person) -> Option<Node> {
        let is_there = person.whereabouts != Whereabouts::Offline && person.character != self.brief.me;
        (self.can_whisper && is_there).then(|| button(Verb::Whisper, person))
    }

    /// Join, Invite and Whisper, as far as each can work.
    pub fn reach(self, person: &Person) -> Vec<Node> {
        let mut buttons = Vec::new();
        if self.brief.fireteam.iter().any(|member| member.character == person.character) {
            buttons.extend(
                (person.character != self.brief.me).then(|| Node::label("On fireteam").style("small").color(ONLINE)),
            );
        } else if matches!(person.whereabouts, Whereabouts::ThisInstance | Whereabouts::Elsewhere(_)) {
            buttons.extend(person.is_joinable.then(|| button(Verb::Join, person)));
            buttons.push(button(Verb::Invite, person));
        }
        buttons.extend(self.whisper(person));
        buttons
    }

    pub fn diamond(self, person: &Person) -> Option<Node> {
        let shape = Shape::polygon([[8.0, 1.0], [15.0, 8.0], [8.0, 15.0], [1.0, 8.0]]);
        let card = Node::card(Verb::Favourite.id(person), [icon(shape, person.is_favourite, GOLD)])
            .padding(8.0)
            .justify(Align::Center);
        let card = card.tooltip(if person.is_favourite { "Remove from favourites" } else { "Add to favourites" });
        (person.owner() != self.brief.me.owner()).then_some(card)
    }
}
