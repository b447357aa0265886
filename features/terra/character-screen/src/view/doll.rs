//! The slots on each side of the paper doll, and the loadout under it.

use super::{
    Sight,
    chrome::*,
    tile::{draw, hollow, icon_of, tile},
};
use crate::{
    placing,
    widget::{Command, DRAW, Spot},
};
use gear_contracts::{Kind, Slot, slots};
use keel_contracts::{
    glam::{Vec2, Vec3, vec2, vec3},
    topics::{
        canvas::Shape,
        ui::{Align, Node, Size},
    },
};
use stock_contracts::Device;
use terra_contracts::{Weight, slots::Polarity};

pub const WIDTH: f32 = 308.0;
const NAME_HEIGHT: f32 = 28.0;
const SOCKET: f32 = 54.0;
const LABEL: Vec2 = vec2(96.0, 16.0);
/// About how wide a letter of a label is.
const CAPITAL: f32 = 7.0;
const PITCH: f32 = 74.0;

/// A slot, the kind whose icon marks it while it is empty, and where it is on a body that faces +Z.
type Callout = (Slot, Kind, Vec3);

/// On the left and on the right, from the top down. The grenade's socket has the place that is empty.
pub const CALLOUTS: [[Option<Callout>; 6]; 2] = [
    [
        Some((Slot::Helm, Kind::Helm(Weight::Medium), vec3(0.0, 1.72, 0.0))),
        Some((Slot::Chest, Kind::Chest(Weight::Medium), vec3(-0.1, 1.35, 0.12))),
        Some((Slot::Gloves, Kind::Gloves(Weight::Medium), vec3(-0.26, 1.1, 0.1))),
        Some((Slot::Ring1, Kind::Ring, vec3(-0.26, 1.0, 0.1))),
        Some((Slot::Belt, Kind::Belt(Weight::Medium), vec3(-0.08, 0.98, 0.1))),
        Some((Slot::Boots, Kind::Boots(Weight::Medium), vec3(-0.13, 0.12, 0.0))),
    ],
    [
        Some((Slot::Amulet, Kind::Amulet, vec3(0.0, 1.5, 0.08))),
        Some((Slot::EnergyShield, Kind::EnergyShield, vec3(0.1, 1.28, 0.12))),
        Some((Slot::Wrist, Kind::Wrist, vec3(0.27, 1.08, 0.05))),
        Some((Slot::Ring2, Kind::Ring, vec3(0.27, 0.92, 0.05))),
        None,
        Some((Slot::Arms, Kind::Arms(Polarity::Offensive), vec3(0.0, 1.25, -0.18))),
    ],
];

/// The middle of a callout's inner edge, from the column's top left corner.
pub fn anchor(side: usize, row: usize) -> Vec2 {
    vec2([SOCKET, WIDTH - SOCKET][side], NAME_HEIGHT + PITCH * row as f32 + LABEL.y + SOCKET / 2.0)
}

fn socket(slot: Slot, kind: Kind, size: Vec2, marks: Vec<Shape>, sight: Sight) -> Node {
    let (spot, worn, mut shapes) = (Spot::Slot(slot), sight.seen.worn(slot), Vec::new());
    match (worn, icon_of(kind, sight.icons)) {
        (Some(gear), _) => tile(gear, Vec2::ZERO, size, sight, &mut shapes),
        (None, sign) => {
            shapes.extend(hollow(size));
            sign.inspect(|sign| draw(sign, size / 2.0, size - 20.0, None, &mut shapes));
        }
    }
    let mut card = Node::card(spot.id(), [picture(size.to_array(), shapes.into_iter().chain(marks))]);
    card.autofocus = worn.is_some_and(|gear| sight.page.returns_to == Some(gear.id));
    card.drags = worn.map(|_| slots::GEAR_DRAG.to_owned());
    card.accepts = sight.carried().is_none_or(|gear| placing::suits(&spot, gear)).then(|| slots::GEAR_DRAG.to_owned());
    card.style("ghost").padding(0.0)
}

fn callouts(side: usize, sight: Sight) -> Node {
    let align = [Align::Start, Align::End][side];
    let callout = |callout: &Option<Callout>| {
        let (name, socket) = match *callout {
            Some((Slot::Arms, ..)) if sight.seen.has_tentacles && sight.seen.worn(Slot::Arms).is_none() => {
                return Node::column([]).height(PITCH);
            }
            Some((slot, kind, _)) => (slot_name(slot), socket(slot, kind, Vec2::splat(SOCKET), Vec::new(), sight)),
            None => {
                let grenade = Node::slot(slots::GRENADE).with([picture([48.0; 2], hollow(Vec2::splat(48.0)))]);
                ("Grenade".to_owned(), Node::column([grenade]).padding(3.0).id("character.grenade"))
            }
        };
        // A weapon in the doll's hands may pass behind it.
        let width = (CAPITAL * name.len() as f32 + 4.0).min(LABEL.x);
        let plate =
            Shape::rect([(LABEL.x - width) * align.fraction(), 2.0], [width, 13.0]).rounded(2.0).color(WELL.fade(0.85));
        let name = bold(name.to_uppercase(), [2.0 + (LABEL.x - 4.0) * align.fraction(), 9.0], 10.5, MUTED).align(align);
        Node::column([picture(LABEL.to_array(), [plate, name]), socket]).gap(0.0).align(align).height(PITCH)
    };
    Node::column(CALLOUTS[side].iter().map(callout)).gap(0.0)
}

/// A weapon's seat, with its name and the key that draws it.
fn seat(slot: Slot, kind: Kind, sight: Sight) -> Node {
    let (seen, size) = (sight.seen, vec2(108.0, 52.0));
    let mut marks = vec![bold(slot_name(slot), [5.0, 10.0], 10.5, MUTED)];
    if let Some((assignment, _)) = seen.loadout.assigned.iter().find(|(_, seat)| Some(**seat) == slot.seat())
        && let Some(key) =
            seen.bindings.action(DRAW[*assignment as usize]).and_then(|it| it.on(Device::Keyboard).next())
    {
        let (label, corner) = (shorten(&key.label, 11.0, 18.0), size - 20.0);
        marks.push(Shape::rect(corner.to_array(), [16.0; 2]).rounded(3.0).color(OUTLINE));
        marks.push(bold(label, (corner + 8.0).to_array(), 11.0, TEXT).align(Align::Center));
    }
    let issued = slot.seat().and_then(|seat| seen.loadout.item(seat)).filter(|_| seen.worn(slot).is_none());
    socket(slot, kind, size, marks, sight).tooltip(issued.map_or("", |item| &item.name))
}

pub fn column(sight: Sight) -> Node {
    let name = bold(shorten(&sight.seen.name, 20.0, WIDTH), [WIDTH / 2.0, 15.0], 20.0, TEXT).align(Align::Center);
    let doll = Node::row([callouts(0, sight), Node::spring(), callouts(1, sight)]).align(Align::Start);
    let seats = [(Slot::W1, Kind::Gun), (Slot::W2, Kind::Gun), (Slot::W3, Kind::Melee), (Slot::W4, Kind::Melee)];
    let seats = Node::grid(2, seats.map(|(slot, kind)| seat(slot, kind, sight))).gap(2.0);
    let label = bold(slot_name(Slot::PhysicalShield).to_uppercase(), [38.0, 9.0], 10.5, MUTED).align(Align::Center);
    let keys = picture([64.0, 16.0], [bold("SET KEYS", [32.0, 9.0], 10.5, ACCENT).align(Align::Center)]);
    let keys = Node::card(Command::Keys.id(), [keys]).padding(0.0).enabled(sight.seen.belongings.is_some());
    let heading = Node::row([Node::caption("Load out").fill(), keys, picture([76.0, 16.0], [label])]);
    let shield = socket(Slot::PhysicalShield, Kind::PhysicalShield, vec2(76.0, 106.0), Vec::new(), sight);
    let loadout = panel([heading, Node::row([seats, shield]).gap(2.0)]).gap(3.0).id("character.loadout");
    let doll = doll.height(Size::Fill).id("character.doll");
    Node::column([picture([WIDTH, NAME_HEIGHT], [name]), doll, loadout]).gap(0.0).width(WIDTH)
}
