//! A bag or a locker tab. One canvas rules its cells, and each tile floats over that with a picture of its own, which
//! the renderer keeps while others change.

use super::{Sight, chrome::*, tile::tile};
use crate::{
    placing::{extent, grid_for, landing},
    widget::{Pane, Spot},
};
use gear_contracts::{Bag, Cell, Gear, Grid, Locker, Stowed, slots::GEAR_DRAG};
use keel_contracts::{
    glam::Vec2,
    topics::{canvas::Shape, ui::Node},
};

/// The corner and the size of something that lies in a grid whose cells have this side.
fn area(gear: &Gear, cell: Cell, side: f32) -> (Vec2, Vec2) {
    let points = |(columns, rows): (u8, u8)| Vec2::new(columns.into(), rows.into()) * side;
    (points((cell.column, cell.row)), points(extent(gear.footprint, cell.turned)))
}

/// Whether a search has passed an item over. Only a whole list of matches can say so.
fn is_passed_over(gear: &Gear, sight: Sight) -> bool {
    let found = sight.seen.locker.as_ref().and_then(|locker| locker.found.as_ref());
    found.is_some_and(|(count, found)| *count as usize == found.len() && found.iter().all(|found| found.id != gear.id))
}

/// Nodes that each start at a column, with room left between them.
fn spaced(nodes: impl IntoIterator<Item = (u8, u8, Node)>, side: f32) -> Vec<Node> {
    let (mut row, mut reached) = (Vec::new(), 0);
    for (column, columns, node) in nodes {
        if column > reached {
            row.push(Node::space(f32::from(column - reached) * side).height(0.0));
        }
        row.push(node);
        reached = column.saturating_add(columns);
    }
    row
}

fn handle(Stowed { gear, cell }: &Stowed, pane: Pane, side: f32, sight: Sight) -> (u8, u8, Node) {
    let (_, size) = area(gear, *cell, side);
    let mut shapes = Vec::with_capacity(20);
    tile(gear, Vec2::ZERO, size, sight, &mut shapes);
    if pane == Pane::Locker && is_passed_over(gear, sight) {
        shapes.push(Shape::rect([0.0; 2], size.to_array()).color(WELL.fade(0.8)));
    }
    let face = picture(size.to_array(), shapes);
    let mut card = Node::card(Spot::Tile(gear.id).id(), [face]).style("ghost").padding(0.0).drags(GEAR_DRAG);
    card.autofocus = sight.page.returns_to == Some(gear.id);
    (cell.column, extent(gear.footprint, cell.turned).0, card.width(size.x).height(size.y))
}

pub fn grid(pane: Pane, side: f32, sight: Sight) -> Node {
    let (page, seen) = (sight.page, sight.seen);
    let is_shown = |gear: &Gear| pane == Pane::Locker || gear.kind.bag() == page.browsing.bag;
    let mut items: Vec<&Stowed> = seen.stowed(pane).iter().filter(|item| is_shown(&item.gear)).collect();
    items.sort_by_key(|item| item.cell);
    let (columns, rows) = if pane == Pane::Bag { Bag::CELLS } else { Locker::CELLS };
    let size = [columns, rows].map(|count| f32::from(count) * side);

    let carried = sight.carried().zip(page.carried).filter(|(gear, _)| is_shown(gear));
    let taken =
        carried.map_or_else(|| Grid::of((columns, rows), items.clone()), |(gear, _)| grid_for(gear, pane, seen));
    let lands = |column, row| carried.and_then(|(gear, it)| landing(&taken, gear.footprint, it.turned, (column, row)));

    let mut shapes = vec![Shape::rect([0.0; 2], size).color(WELL)];
    let (line, along) = (OUTLINE.fade(0.55), |index: u8, most: f32| (f32::from(index) * side).min(most - 1.0));
    shapes.extend((0..=columns).map(|index| Shape::rect([along(index, size[0]), 0.0], [1.0, size[1]]).color(line)));
    shapes.extend((0..=rows).map(|index| Shape::rect([0.0, along(index, size[1])], [size[0], 1.0]).color(line)));
    if let (Some((gear, _)), Some(Spot::Cell(over, column, row))) = (carried, &page.focus)
        && let Some(cell) = lands(*column, *row).filter(|_| *over == pane)
    {
        let (at, size) = area(gear, cell, side);
        tile(gear, at, size, sight, &mut shapes);
        shapes.push(Shape::rect(at.to_array(), size.to_array()).rounded(3.0).color(GOOD.fade(0.22)));
    }

    let bands = (0..rows).flat_map(|row| {
        let tiles = items.iter().filter(|item| item.cell.row == row).map(|item| handle(item, pane, side, sight));
        let is_open = |column: &u8| match carried {
            Some(_) => lands(*column, row).is_some(),
            None => taken.fits((1, 1), Cell { column: *column, row, turned: false }),
        };
        let cell = |column| (column, 1, Node::space(side).id(Spot::Cell(pane, column, row).id()).accepts(GEAR_DRAG));
        let cells = Node::row(spaced((0..columns).filter(is_open).map(cell), side));
        [floating(f32::from(rows - row) * side, spaced(tiles, side)), cells.gap(0.0).height(side)]
    });
    Node::column([floating(size[1], [picture(size, shapes)])]).with(bands).gap(0.0).width(size[0]).height(size[1])
}

/// How full a grid is.
pub fn occupancy(used: u32, (columns, rows): (u8, u8)) -> String {
    format!("{used} / {}", u32::from(columns) * u32::from(rows))
}
