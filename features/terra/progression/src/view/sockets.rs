//! The hotbar, the dock and the grenade's socket.

use super::{
    Desk,
    ink::{self, Light},
};
use crate::{
    sockets::Socket,
    widget::{SKILL_DRAG, Widget},
};
use gear_contracts::Usage;
use keel_contracts::topics::{
    canvas::{Align, Point, Shape},
    ui::Node,
};
use stock_contracts::Device;
use terra_contracts::Hotbar;

/// A hotbar slot's key, or its number on the pad's radial.
fn key(slot: u8, desk: &Desk) -> String {
    let action =
        desk.bindings.action(Hotbar::ACTIONS[usize::from(slot)]).filter(|_| desk.bindings.device != Device::Pad);
    action.and_then(|it| it.on(Device::Keyboard).next()).map_or_else(|| (slot + 1).to_string(), |it| it.label.clone())
}

pub fn title(socket: Socket, desk: &Desk) -> String {
    match socket {
        Socket::Hotbar(slot) => format!("Hotbar {}", key(slot, desk)),
        Socket::Seat(row) => format!("Ultimate {}", row + 1),
        Socket::Cell { row, loadout } => format!("Ultimate {}, L{}", row + 1, loadout + 1),
        Socket::Tentacles(set) => format!("Set {}", set + 1),
        Socket::Grenade => "Grenade".to_owned(),
        Socket::GrenadeMod => "Ordnance mod".to_owned(),
    }
}

/// The name of what it holds.
pub fn holding(socket: Socket, desk: &Desk) -> Option<String> {
    let id = socket.skill(&desk.career.training)?;
    Some(desk.syllabus.0.get(&id).map_or_else(|| "Not installed".to_owned(), |skill| skill.name.clone()))
}

/// What it holds, or the outline of what it would, about the origin.
pub fn contents(socket: Socket, radius: f32, desk: &Desk) -> Shape {
    let (colors, id) = (desk.colors, socket.skill(&desk.career.training));
    let usage = match socket {
        Socket::Hotbar(_) | Socket::Cell { .. } => Usage::Offensive,
        Socket::Seat(_) => Usage::Ultimate,
        Socket::Tentacles(_) | Socket::Grenade | Socket::GrenadeMod => Usage::Mounted,
    };
    let mark = match id.map(|id| desk.syllabus.0.get(&id)) {
        Some(Some(skill)) => return ink::icon(skill, radius, Light::Learned, colors),
        Some(None) => ink::centred("?", [0.0; 2], radius, colors.gold),
        None => ink::sign(true, [0.0; 2], radius * 0.25, colors.outline.mix(colors.muted, 0.3)),
    };
    let outline = ink::frame(usage, radius * 0.9);
    Shape::group([outline.clone().color(colors.well), outline.color(colors.outline).stroke(1.0), mark])
}

/// A socket that takes drops, is dragged from, and opens its list on a click.
pub fn socket(socket: Socket, size: Point, shapes: impl IntoIterator<Item = Shape>, desk: &Desk) -> Node {
    let (widget, id) = (Widget::Socket(socket), socket.skill(&desk.career.training));
    let effect = id.as_ref().and_then(|id| {
        let (skill, rank) = (desk.syllabus.0.get(id)?, usize::from(desk.career.rank(id)));
        if matches!(socket, Socket::Cell { .. }) {
            skill.empowers.as_ref()
        } else {
            skill.ranks.get(rank.checked_sub(1)?)
        }
    });
    let name = format!("{}: {}", title(socket, desk), holding(socket, desk).unwrap_or_else(|| "empty".to_owned()));
    let how =
        if id.is_some() { "Select to change it. Right-click to empty it." } else { "Select it, or drop a skill here." };
    let tip = [Some(name.as_str()), effect.map(String::as_str), Some(how)].into_iter().flatten().collect::<Vec<_>>();
    let shapes = shapes.into_iter().chain(ink::flash(desk, &widget, size));
    let node = ink::tile(&widget, size, shapes).accepts(SKILL_DRAG).tooltip(tip.join("\n"));
    if id.is_some() { node.drags(SKILL_DRAG) } else { node }
}

/// One with its icon at the left, and a caption over its name.
pub fn labelled(at: Socket, caption: &str, size: Point, desk: &Desk) -> Node {
    let (colors, name, [width, height]) = (desk.colors, holding(at, desk), size);
    let color = if name.is_some() { colors.text } else { colors.muted };
    let words = Shape::group([
        ink::bold(caption, [height + 2.0, height / 2.0 - 8.0], 11.0, colors.accent),
        Shape::text(name.unwrap_or_else(|| "Empty".to_owned()), [height + 2.0, height / 2.0 + 8.0], 13.0).color(color),
    ]);
    let icon = contents(at, height * 0.38, desk).at([height / 2.0; 2]);
    socket(at, size, [ink::plate(size, None, colors), icon, words.clip([0.0; 2], [width - 3.0, height])], desk)
}

pub fn hotbar(desk: &Desk) -> Node {
    let (colors, size) = (desk.colors, [99.0, 66.0]);
    let slot = |slot: u8| {
        let at = Socket::Hotbar(slot);
        let name = holding(at, desk).map(|name| ink::wrapped(&name, [49.5, 55.0], 110.0, 11.0, colors.text));
        let cap = Shape::rect([4.0, 4.0], [20.0, 20.0]).rounded(4.0);
        let shapes = [
            ink::plate(size, None, colors),
            cap.clone().color(colors.well),
            cap.color(colors.outline).stroke(1.0),
            ink::bold(key(slot, desk), [14.0, 14.0], 12.0, colors.text).align(Align::Center),
            contents(at, 19.0, desk).at([49.5, if name.is_some() { 24.0 } else { 33.0 }]),
        ];
        socket(at, size, shapes.into_iter().chain(name), desk)
    };
    Node::row((0..6).map(slot)).gap(5.0).justify(Align::Center)
}

pub fn dock(desk: &Desk) -> Node {
    let (colors, active) = (desk.colors, desk.career.training.loadout);
    let (seat_size, cell_size, head_size) = ([100.0, 50.0], [46.0, 50.0], [46.0, 26.0]);
    let head = |column: u8| {
        let (widget, chosen) = (Widget::Loadout(column), (column == active).then_some(colors.accent));
        let label = ink::bold(format!("L{}", column + 1), [23.0, 12.5], 13.0, chosen.unwrap_or(colors.muted));
        let shapes = [ink::plate(head_size, chosen, colors), label.align(Align::Center)];
        ink::tile(&widget, head_size, shapes.into_iter().chain(ink::flash(desk, &widget, head_size)))
            .tooltip("Use this loadout. Each skill in its column empowers the Ultimate of that row.")
    };
    let row = |row: u8| {
        let seat = Socket::Seat(row);
        let name = holding(seat, desk);
        let color = if name.is_some() { colors.text } else { colors.muted };
        let name = ink::wrapped(&name.unwrap_or_else(|| title(seat, desk)), [71.0, 25.0], 56.0, 11.0, color);
        let face = [ink::plate(seat_size, None, colors), contents(seat, 17.0, desk).at([23.0, 25.0]), name];
        let cell = |loadout: u8| {
            let at = Socket::Cell { row, loadout };
            let lit = Shape::rect([1.0; 2], [44.0, 48.0]).rounded(3.0).color(colors.accent.fade(0.14));
            let icon = contents(at, 17.0, desk).at([23.0, 25.0]).opacity(if loadout == active { 1.0 } else { 0.6 });
            let shapes = [Some(ink::plate(cell_size, None, colors)), (loadout == active).then_some(lit), Some(icon)];
            socket(at, cell_size, shapes.into_iter().flatten(), desk)
        };
        Node::row([socket(seat, seat_size, face, desk)]).with((0..4).map(cell)).gap(4.0)
    };
    let heads = Node::row([Node::caption("Dock").width(seat_size[0])]).with((0..4).map(head)).gap(4.0);
    Node::column([heads]).with((0..4).map(row)).gap(4.0)
}

pub fn grenade(desk: &Desk) -> Node {
    let shapes = [ink::plate([48.0; 2], None, desk.colors), contents(Socket::Grenade, 19.0, desk).at([24.0; 2])];
    socket(Socket::Grenade, [48.0; 2], shapes, desk)
}
