//! The Forge page: a list, the work in hand, and the rail of materials.

use super::{
    flourish::{Flourish, strip},
    pieces::{self, *},
};
use crate::{
    client::{
        board::{Icon, Offer},
        forge::{Anvil, ForgePage, Listing, Made, Pile, Recipes, Top},
        services::Services,
    },
    content::Tables,
    widget::{OPTIONS, RAIL, RECIPES, SEARCH, SERVICES},
};
use gear_contracts::Bag;
use keel_contracts::topics::{
    canvas::{Canvas, Font, Shape},
    ui::{Align, Node, Size},
};

const SIZE: [f32; 2] = [936.0, 560.0];
const GAP: f32 = 8.0;
const LIST_WIDTH: f32 = 300.0;
const ANVIL_WIDTH: f32 = 384.0;
const RAIL_WIDTH: f32 = SIZE[0] - LIST_WIDTH - ANVIL_WIDTH - 2.0 * GAP;
/// What a scroll's bar and a card's edges take from a row.
const ROW_MARGIN: f32 = 30.0;
const HERO_HEIGHT: f32 = 76.0;

pub fn draw(page: &ForgePage, search: &str, flourish: Option<&Flourish>, tables: &Tables) -> Node {
    let header = Node::row(page.desks.iter().map(|desk| chip(desk).width(92.0))).gap(6.0);
    let header = header.with([Node::space(0.0).fill(), occupancy(page.cells_used)]);
    let rail = Node::scroll(RAIL, page.rail.iter().map(|it| pile(it, tables))).gap(3.0).height(Size::Fill);
    let rail = Node::column([Node::caption("Materials"), rail]).gap(4.0).width(RAIL_WIDTH);
    let (filters, columns) = match &page.top {
        Top::Recipes(recipes) => {
            let anvil = recipes.anvil.as_ref().map_or_else(|| no_anvil(recipes), |it| anvil(it, flourish, tables));
            (Some(filters(recipes, search)), vec![list(recipes, tables), anvil.width(ANVIL_WIDTH), rail])
        }
        Top::Services(services) => (None, vec![desk(services, tables), rail]),
    };
    let columns = Node::row(columns.into_iter().map(|it| it.height(Size::Fill))).gap(GAP).height(Size::Fill);
    let (percent, place) = (tables.prices.station_percent, if page.at_station { "At this" } else { "Near a" });
    let idle = format!("{place} fabricator, forging, fusing, Chords and repairs cost {percent}% less");
    let status = strip(flourish, (&idle, if page.at_station { GOOD } else { MUTED }), SIZE[0]);
    Node::column([header]).with(filters).with([columns, status]).gap(GAP).height(SIZE[1])
}

fn occupancy(used: u32) -> Node {
    let cells = u32::from(Bag::CELLS.0) * u32::from(Bag::CELLS.1);
    let bar = |share: f32| Shape::rect([0.0, 21.0], [RAIL_WIDTH * share, 5.0]).rounded(2.0);
    Node::canvas(
        Canvas::new([RAIL_WIDTH, 28.0]).with([
            Shape::text("GEAR BAG", [0.0, 9.0], 13.0).font(Font::Bold).color(MUTED),
            Shape::text(format!("{used} / {cells}"), [RAIL_WIDTH, 9.0], 15.0)
                .font(Font::Bold)
                .color(TEXT)
                .align(Align::End),
            bar(1.0).color(OUTLINE),
            bar(used as f32 / cells as f32).color(if used * 10 >= cells * 9 { SHORT } else { ACCENT }),
        ]),
    )
    .width(RAIL_WIDTH)
}

fn filters(recipes: &Recipes, search: &str) -> Node {
    let field = Node::field(SEARCH, search, "Search recipes").max_chars(40).width(LIST_WIDTH - 60.0);
    let shelves =
        recipes.shelves.iter().map(|shelf| chip(shelf).width(if shelf.label.len() > 5 { 88.0 } else { 68.0 }));
    let rarity = dial(&recipes.rarity).width(RAIL_WIDTH);
    Node::row([field]).with(shelves).with([Node::space(0.0).fill(), rarity]).gap(6.0).align(Align::Center)
}

fn list(Recipes { listings, counts: (found, total), .. }: &Recipes, tables: &Tables) -> Node {
    let width = LIST_WIDTH - ROW_MARGIN;
    let row = |Listing { chip, icon, quality }: &Listing| {
        let tick = Shape::polyline([[-12.0, 9.0], [-8.0, 13.0], [-2.0, 5.0]], 2.0).color(GOOD).at([width, 0.0]);
        let canvas = Canvas::new([width, 36.0]).with([
            badge(icon, 36.0, tables).opacity(if chip.is_dim { 0.55 } else { 1.0 }),
            fitted(&chip.label, [44.0, 10.0], 15.0, width - 60.0).font(Font::Bold).color(if chip.is_dim {
                MUTED
            } else {
                TEXT
            }),
            fitted(&chip.note, [44.0, 27.0], 13.0, width - 72.0).color(quality.color()),
            pips(*quality, [width - 2.0, 27.0]),
        ]);
        card(chip, Node::canvas(canvas.with((!chip.is_dim).then_some(tick))), 5.0)
    };
    let more = (*found > listings.len()).then(|| small("Search to see the rest."));
    let rows = Node::scroll(RECIPES, listings.iter().map(row).chain(more)).gap(3.0).height(Size::Fill);
    Node::column([Node::caption(&format!("Recipes · {found} of {total}")), rows]).gap(4.0).width(LIST_WIDTH)
}

fn notice(title: &str, text: &str) -> Node {
    let lines = [Node::label(title).style("heading"), small(text)].map(|line| line.align(Align::Center));
    Node::panel(lines).style("inset").justify(Align::Center).padding(24.0)
}

fn no_anvil(recipes: &Recipes) -> Node {
    if recipes.counts.1 > 0 {
        return notice("No recipe matches", "Clear the search, or pick All.");
    }
    let how = "Inspect an item and Dismantle it. You keep its Frame or Blueprint for good, and some of its materials.";
    notice("No recipes yet", how)
}

fn anvil(anvil: &Anvil, flourish: Option<&Flourish>, tables: &Tables) -> Node {
    let (width, Anvil { icon, offer, .. }) = (ANVIL_WIDTH - 20.0, anvil);
    let (middle, forged) = ([44.0, HERO_HEIGHT / 2.0], flourish.filter(|it| it.is_forged));
    let heat = forged.map_or(0.0, Flourish::heat);
    let mut hero = Canvas::new([width, HERO_HEIGHT]).with([
        Shape::rect([0.0; 2], [width, HERO_HEIGHT]).rounded(3.0).horizontal(DEEP.mix(icon.color, 0.22), DEEP),
        Shape::circle(middle, 32.0).color(icon.color.fade(0.5)).stroke(1.2).glow(5.0),
        glyph(icon, 44.0 + 18.0 * heat * heat, tables).at(middle),
        fitted(&offer.title, [90.0, 26.0], 21.0, width - 98.0).font(Font::Bold).color(TEXT),
        fitted(&offer.note, [90.0, 52.0], 14.0, width - 140.0).color(icon.color),
        pips(anvil.quality, [width - 10.0, 52.0]),
    ]);
    hero.shapes.extend(forged.filter(|_| heat > 0.0).map(|it| it.burst().at(middle)));
    let section = |title, dials: &[_]| {
        (!dials.is_empty()).then(|| Node::column([Node::caption(title)]).with(dials.iter().map(dial)).gap(4.0))
    };
    let sections = [section("Guide with sigils", &anvil.guides), section("Parts", &anvil.parts)].into_iter().flatten();
    let rows = anvil.made.iter().map(|it| made(it, icon)).chain(anvil.facts.iter().map(small)).chain(sections);
    let options = Node::scroll(OPTIONS, rows).gap(6.0).height(Size::Fill);
    Node::panel([Node::canvas(hero), options, Node::rule(), checkout(offer, width, tables)])
        .style("inset")
        .padding(10.0)
        .gap(6.0)
}

fn made(Made { chip, rolls }: &Made, icon: &Icon) -> Node {
    let name = Node::label(&chip.label).style("strong").color(icon.color).fill();
    let title = Node::row([name, Node::caption("Inspect →").color(ACCENT)]);
    let rolls = (!rolls.is_empty()).then(|| small(rolls.join(" · ")).color(TEXT));
    card(chip, Node::column([title, small(format!("Just forged: {}", chip.note))]).with(rolls).gap(0.0), 6.0)
}

fn desk(Services { about, offers, idle }: &Services, tables: &Tables) -> Node {
    let row = |(icon, offer): &(Icon, Offer)| {
        let note = (!offer.note.is_empty()).then(|| small(&offer.note));
        let words = Node::column([small(&offer.title).color(TEXT)]).with(note).with(refusal(offer)).gap(1.0).fill();
        let row = Node::row([badge_node(icon, 36.0, tables), words]).with(price(&offer.price, 215.0, tables));
        Node::panel([row.with([pieces::button(offer).padding(7.0).width(122.0)]).gap(10.0)]).style("inset").padding(7.0)
    };
    let body = match offers.len() {
        0 => notice("Nothing to do here", idle),
        _ => Node::scroll(SERVICES, offers.iter().map(row)).gap(4.0),
    };
    Node::column([small(about), body.height(Size::Fill)]).gap(4.0).width(LIST_WIDTH + GAP + ANVIL_WIDTH)
}

fn pile(Pile { id, stack, count }: &Pile, tables: &Tables) -> Node {
    let (width, row) = (RAIL_WIDTH - 22.0, tables.materials.get(&stack.material));
    let (name, figure) = (row.map_or(&stack.material, |row| &row.name), count.to_string());
    let (ink, room) = (if *count == 0 { FAINT } else { TEXT }, width - 36.0 - 9.0 * figure.len() as f32);
    let mut canvas = Canvas::new([width, 28.0]).with([
        glyph(&Icon::of_material(stack, tables), 21.0, tables).at([14.0, 14.0]).opacity(if *count == 0 {
            0.4
        } else {
            1.0
        }),
        fitted(name, [32.0, if stack.stamp.is_some() { 7.5 } else { 14.0 }], 14.0, room).color(ink),
        Shape::text(figure, [width - 3.0, 14.0], 15.0).font(Font::Bold).color(ink).align(Align::End),
    ]);
    canvas.shapes.extend(stack.stamp.map(|it| Shape::text(format!("{it:?}"), [32.0, 22.0], 12.0).color(it.color())));
    let about = row.map_or("Its content is not installed.", |row| &row.about);
    Node::card(id, [Node::canvas(canvas)]).padding(4.0).tooltip(about)
}
