//! Shows the Triumphs on a cabinet's card, and in the Journey's catalog.

use crate::{
    honours::{Catalog, Honours, Look, Triumph},
    scout::Scout,
};
use arcade_contracts::{AtCabinet, CARD_SLOT};
use campaign_contracts::Overlay;
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::{
        canvas::{Canvas, Shape},
        ui::{Align, Fill, Node},
    },
};

const HEXAGON: [[f32; 2]; 6] = [[0.0, -22.0], [19.0, -11.0], [19.0, 11.0], [0.0, 22.0], [-19.0, 11.0], [-19.0, -11.0]];
const GLYPH_RADIUS: f32 = 11.0;

pub fn draw(scout: &Scout, _: &Frame, stage: &mut Stage) {
    let (Some(honours), catalog) = (&scout.honours, stage.content::<Catalog>()) else { return };
    match stage.get::<AtCabinet>() {
        Some(at) if at.is_in_use => return,
        Some(at) => stage.show(Fill::new(CARD_SLOT, plaque(&at.cabinet, honours, catalog))),
        None => {}
    }
    if !stage.claimants::<Overlay>().is_empty() {
        let card = |(id, triumph): (&str, &Triumph)| {
            let notes = [Node::label(&triumph.task).style("figure"), Node::label(&triumph.flavor).style("small")];
            let (tag, is_earned) = (Node::label("ARCADE").style("tag"), honours.triumphs.contains(id));
            let lines = Node::column([tag, title(triumph, is_earned, &catalog.look)]).with(notes);
            let row = Node::row([icon(triumph, is_earned, &catalog.look).width(54.0), lines.gap(1.0).fill()]);
            Node::card(format!("arcade.triumph.{id}"), [row.align(Align::Start)]).padding(10.0).fill()
        };
        stage.show(Fill::new(&catalog.look.catalog_slot, Node::grid(3, catalog.triumphs.iter().map(card)).gap(8.0)));
    }
}

fn plaque(cabinet: &str, honours: &Honours, catalog: &Catalog) -> Node {
    let row = |(id, triumph): (&str, &Triumph)| {
        let is_earned = honours.triumphs.contains(id);
        let lines = [title(triumph, is_earned, &catalog.look), Node::label(&triumph.task).style("small")];
        let icon = icon(triumph, is_earned, &catalog.look).width(42.0);
        Node::row([icon, Node::column(lines).gap(0.0).fill()]).gap(8.0)
    };
    let best =
        honours.bests.get(cabinet).map(|best| Node::label(format!("Your best: {}", figures(*best))).style("strong"));
    Node::column(catalog.of(cabinet).map(row)).with(best).gap(6.0)
}

fn title(triumph: &Triumph, is_earned: bool, look: &Look) -> Node {
    let earned = is_earned.then(|| Node::label("EARNED").style("tag").color(look.earned));
    Node::row([Node::label(&triumph.name).style("strong").fill()]).with(earned)
}

fn icon(triumph: &Triumph, is_earned: bool, look: &Look) -> Node {
    let color = if is_earned { look.earned } else { look.unearned };
    let stroke = |points: &Vec<(f32, f32)>| {
        Shape::polyline(points.iter().map(|(x, y)| [x * GLYPH_RADIUS, y * GLYPH_RADIUS]), 2.2).color(color)
    };
    let frame = [Shape::polygon(HEXAGON).color(color.fade(0.14)), Shape::polygon(HEXAGON).color(color).stroke(1.6)];
    let badge = Shape::group(frame.into_iter().chain(triumph.glyph.iter().map(stroke))).at([24.0; 2]);
    Node::canvas(Canvas::new([48.0; 2]).with([badge]))
}
