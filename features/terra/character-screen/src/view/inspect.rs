//! Inspect: the chip picker, the item with its wells and its numbers, and the column that `crafting` fills.

use super::{
    Sight,
    chrome::*,
    plate, powers,
    tile::{emblem, hollow, tile},
};
use crate::{
    placing,
    widget::{CHIPS, Command, Spot},
};
use gear_contracts::{Gear, Kind, Sheet, slots};
use keel_contracts::{
    glam::{Vec2, vec2},
    topics::{
        canvas::Shape,
        ui::{Align, Node, Size},
    },
};

const PICKER_WIDTH: f32 = 244.0;
const WIDTH: f32 = 636.0;
const WORK_WIDTH: f32 = 372.0;
const SHOWCASE_HEIGHT: f32 = 204.0;
const FACTS_WIDTH: f32 = 316.0;
const WELL_SIDE: f32 = 52.0;
/// Where the item is shown, from the top left corner of the columns.
pub const SHOWCASE: Vec2 = vec2(PICKER_WIDTH + GAP + WIDTH / 2.0 + 40.0, 124.0);

fn picker(gear: &Gear, sheet: &Sheet, sight: Sight) -> Node {
    let kinds = || CHIPS.into_iter().filter(|kind| *kind != Kind::Artifact || sheet.has_artifact_socket);
    let shown = kinds().find(|kind| *kind == sight.page.picker).unwrap_or(Kind::Gem);
    let tab = |kind| chosen(chip(Spot::Picker(kind).id(), format!("{kind:?}s")).fill(), kind == shown);
    let chips = sight.seen.belongings.iter().flat_map(|it| &it.carried).map(|item| &item.gear);
    let mut chips: Vec<_> = chips.filter(|chip| chip.kind == shown && chip.id != gear.id).collect();
    chips.sort_by_key(|chip| &chip.base);
    let row = |chip: &&Gear| {
        let mut shapes = Vec::new();
        tile(chip, Vec2::ZERO, Vec2::splat(42.0), sight, &mut shapes);
        let lines = wrap(&chip.name, 13.0, 160.0);
        let top = if lines.len() > 1 { 13.0 } else { 21.0 };
        shapes.extend(lines.into_iter().zip([top, 29.0]).map(|(line, y)| words(line, [50.0, y], 13.0, TEXT)));
        Node::card(Spot::Tile(chip.id).id(), [picture([216.0, 42.0], shapes)]).padding(0.0).drags(slots::GEAR_DRAG)
    };
    let list = match chips.is_empty() {
        true => Node::column([small(format!("You carry no {shown:?}s."))]),
        false => Node::scroll("character.chips", chips.iter().map(row)).gap(3.0),
    };
    let advice = small(
        "Carry a chip to a well, or choose one and then the other. Only an Artifact comes back out, and it costs materials each way.",
    );
    let back = button(Command::Back, "← Back").autofocus();
    panel([back, Node::grid(2, kinds().map(tab)).gap(4.0), list.height(Size::Fill), advice]).width(PICKER_WIDTH)
}

/// The name, over the room in which the studio shows a weapon.
fn showcase(gear: &Gear, sheet: &Sheet, sight: Sight) -> Node {
    let (color, mut shapes) = (gear.quality.color(), Vec::new());
    if !gear.kind.is_weapon() || sheet.inert {
        emblem(
            gear,
            SHOWCASE - Vec2::X * (PICKER_WIDTH + GAP + sight.squeeze() / 2.0),
            vec2(220.0, 128.0),
            sight,
            &mut shapes,
        );
    }
    shapes.push(bold(shorten(&sheet.name, 26.0, WIDTH - 20.0), [8.0, 16.0], 24.0, color));
    shapes.push(words(format!("{} · Item level {}", sheet.subtitle, gear.level), [8.0, 42.0], 14.0, TEXT));
    shapes.extend(pips([8.0, 62.0], gear.quality.pips(), 7, color));
    let needs = sheet.requirements.iter().rev().zip(0u8..).map(|((requirement, is_met), row)| {
        let (text, color) =
            if *is_met { (requirement.clone(), MUTED) } else { (format!("{requirement} (not met)"), BAD) };
        words(text, [8.0, SHOWCASE_HEIGHT - 10.0 - 16.0 * f32::from(row)], 12.5, color)
    });
    picture([WIDTH - sight.squeeze(), SHOWCASE_HEIGHT], shapes.into_iter().chain(needs))
}

fn well(spot: Spot, sign: Shape, sight: Sight) -> Node {
    let (size, held, mut shapes) = (Vec2::splat(WELL_SIDE), sight.seen.at(&spot, sight.page), Vec::new());
    match held {
        Some(chip) => tile(chip, Vec2::ZERO, size, sight, &mut shapes),
        None => shapes.extend(hollow(size).into_iter().chain([sign.at((size / 2.0).to_array())])),
    }
    let is_free = held.is_none() || spot == Spot::Artifact;
    let takes = is_free && sight.carried().is_none_or(|chip| placing::suits(&spot, chip));
    let card = Node::card(spot.id(), [picture(size.to_array(), shapes)]).style("ghost").padding(0.0);
    if takes { card.accepts(slots::GEAR_DRAG) } else { card }
}

fn locked(spot: &Spot) -> Node {
    let shackle = Shape::circle([26.0, 23.0], 5.0).color(OUTLINE).stroke(2.2);
    let lock = Shape::rect([18.0, 24.0], [16.0, 12.0]).rounded(2.0).color(OUTLINE);
    let face = Shape::rect([1.0; 2], [WELL_SIDE - 2.0; 2]).rounded(3.0).color(OUTLINE.fade(0.5)).stroke(1.0);
    picture([WELL_SIDE; 2], [face, shackle, lock]).id(spot.id()).tooltip("Locked")
}

fn wells(gear: &Gear, sheet: &Sheet, sight: Sight) -> Node {
    let numbered = (0..Gear::MAX_WELLS as u8).map(|index| {
        let number = bold((index + 1).to_string(), [0.0; 2], 15.0, ACCENT).align(Align::Center);
        let sign = Shape::group([Shape::circle([0.0; 2], 16.0).color(ACCENT.fade(0.6)).stroke(1.5), number]);
        if usize::from(index) < gear.wells.len() {
            well(Spot::Well(index), sign, sight)
        } else {
            locked(&Spot::Well(index))
        }
    });
    let count = small(format!("{} of {} open", gear.wells.len(), Gear::MAX_WELLS));
    let row = Node::row([Node::column([Node::caption("Wells"), count]).gap(0.0).width(92.0)]).with(numbered).gap(GAP);
    let artifact = sheet.has_artifact_socket.then(|| {
        let sign = Shape::polygon([[0.0, -17.0], [17.0, 0.0], [0.0, 17.0], [-17.0, 0.0]]).color(WARNING).stroke(1.5);
        [Node::spring(), Node::caption("Artifact").color(WARNING), well(Spot::Artifact, sign, sight)]
    });
    panel([row.with(artifact.into_iter().flatten())])
}

fn facts(gear: &Gear, sheet: &Sheet, sight: Sight) -> Node {
    let tally = sight.seen.tallies.0.get(&gear.id).cloned().unwrap_or_default();
    let mut rows = Vec::new();
    rows.extend(sheet.inert.then(|| small("Inert: its content is not installed.").color(WARNING)));
    rows.extend(sheet.plate.iter().map(|own| plate::stat_plate(own, sight.seen.preview.as_ref(), FACTS_WIDTH)));
    rows.extend(gear.kind.is_weapon().then(|| plate::trackers(&tally, FACTS_WIDTH)));
    rows.extend((!gear.kind.slots().is_empty()).then(|| plate::mastery(gear, sheet, &tally, FACTS_WIDTH)));
    rows.extend(sheet.set.iter().map(|(name, piece, pieces)| {
        let color = gear.quality.color();
        let name = bold(format!("{name} · piece {piece} of {pieces}"), [0.0, 9.0], 12.5, color);
        let own = |index: u8| {
            pips([FACTS_WIDTH - 11.0 * f32::from(pieces - index), 9.0], (index + 1 == *piece).into(), 1, color)
        };
        picture([FACTS_WIDTH, 18.0], (0..*pieces).flat_map(own).chain([name])).id("character.membership")
    }));
    rows.extend((!sheet.lore.is_empty()).then(|| small(&sheet.lore)));
    let width = (FACTS_WIDTH + 14.0) * (1.0 - sight.squeeze() / WIDTH);
    Node::scroll("character.facts", rows).gap(GAP).width(width).height(Size::Fill)
}

pub fn columns(gear: &Gear, sight: Sight) -> Vec<Node> {
    let plain = Sheet { name: gear.name.clone(), ..Sheet::default() };
    let sheet = sight.seen.sheets.get(&gear.id).unwrap_or(&plain);
    let numbers = Node::row([facts(gear, sheet, sight), powers::list(gear, sheet)]).gap(4.0).height(Size::Fill);
    let wells = (!gear.kind.slots().is_empty()).then(|| wells(gear, sheet, sight));
    let item = Node::column([showcase(gear, sheet, sight)]).with(wells).with([panel([numbers]).height(Size::Fill)]);
    let work = panel([Node::slot(slots::INSPECT).with([absent("Crafting is")])]).width(WORK_WIDTH);
    vec![picker(gear, sheet, sight), item.gap(GAP).fill().id("character.inspected"), work]
}
