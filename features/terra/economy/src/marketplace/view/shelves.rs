//! The Storefront, and the players' listings.

use super::{GOOD, MUTED, inset, picture, price_tag, small, spark, vacancy};
use crate::marketplace::{
    link::{Goods, Listing, Purse, Statement},
    shopper::Shopper,
    widget::*,
};
use keel_contracts::topics::{
    canvas::{Canvas, Shape},
    ui::{Align, Node, Size},
};

const COLUMNS: u16 = 4;
const CARD_WIDTH: f32 = 252.0;

/// Its name, and what sort of thing it is.
pub fn describe<'a>(goods: &'a Goods, shopper: &'a Shopper) -> (&'a str, String) {
    let Goods::Look(id) = goods else { return ("Locker tab", "STORAGE".to_owned()) };
    let look = shopper.looks.as_ref().and_then(|looks| looks.0.get(id));
    (shopper.name(id), look.map_or("Look", |look| look.kind.label()).to_uppercase())
}

/// Wares stand in the Wardrobe's order of kinds, and then comes storage.
fn shelf(goods: &Goods, shopper: &Shopper) -> u8 {
    let Goods::Look(id) = goods else { return u8::MAX };
    shopper.looks.as_ref().and_then(|looks| looks.0.get(id)).map_or(0, |look| look.kind as u8)
}

pub fn storefront(statement: &Statement, purse: &Purse, shopper: &Shopper) -> Node {
    let card = |(goods, price): &(Goods, u32)| {
        let (id, state) = match goods {
            Goods::Look(look) if purse.looks.contains(look) => (format!("{BUY}{look}"), Some("OWNED")),
            Goods::Look(look) => (format!("{BUY}{look}"), purse.listed.contains_key(look).then_some("LISTED")),
            Goods::LockerTab => (BUY_TAB.to_owned(), None),
        };
        let (name, kind) = describe(goods, shopper);
        let price = state.map_or_else(|| price_tag(*price), |state| Node::label(state).style("strong").color(GOOD));
        let words =
            Node::column([Node::label(kind).style("tag").color(MUTED), Node::label(name).style("strong"), price]);
        let row = Node::row([picture(goods, 72.0, shopper), words.gap(1.0).fill()]).gap(10.0);
        Node::card(id, [row]).padding(8.0).width(CARD_WIDTH)
    };
    let has_looks = statement.wares.iter().any(|(goods, _)| *goods != Goods::LockerTab);
    let lack = (!has_looks).then(|| small("No looks are on sale, since this server has no wardrobe."));
    let mut wares = Vec::from_iter(&statement.wares);
    wares.sort_by_key(|(goods, price)| (shelf(goods, shopper), *price));
    let grid = Node::grid(COLUMNS, wares.into_iter().map(card)).gap(6.0);
    Node::scroll("market.wares", lack).with([grid])
}

fn row(id: String, look: &str, note: String, end: Node, shopper: &Shopper) -> Node {
    let words = Node::column([Node::label(shopper.name(look)).style("strong"), small(note)]).gap(0.0).fill();
    let cells = [picture(&Goods::Look(look.to_owned()), 40.0, shopper), words, end, Node::space(4.0)];
    Node::card(id, [Node::row(cells).gap(8.0)]).padding(5.0)
}

fn list(id: &str, rows: Vec<Node>, [title, advice]: [&str; 2]) -> Node {
    if !rows.is_empty() {
        return Node::scroll(id, rows).gap(4.0).height(Size::Fill);
    }
    let tag = Shape::polygon([[4.0, 24.0], [22.0, 6.0], [68.0, 6.0], [68.0, 42.0], [22.0, 42.0]]).stroke(2.0);
    let shapes = [tag.color(MUTED), Shape::circle([20.0, 24.0], 3.0).color(MUTED), spark().at([45.0, 24.0])];
    let emblem = Node::canvas(Canvas::new([72.0, 48.0]).with(shapes)).width(72.0);
    vacancy([emblem, Node::label(title).style("strong"), small(advice)])
}

pub fn listings(statement: &Statement, purse: &Purse, shopper: &Shopper) -> Node {
    let (browse, listings) = (&shopper.browse, shopper.listings.as_ref());
    let names = ["All looks"].into_iter().chain(shopper.open_looks().map(|look| shopper.name(look)));
    let chosen = shopper.open_looks().position(|look| Some(look) == browse.look.as_ref()).map_or(0, |at| at + 1);
    let controls = Node::row([
        Node::choice(FILTER, "Show", names, chosen).fill(),
        Node::button(FIRST, if browse.after.is_some() { "First page" } else { "Refresh" }),
        Node::button(NEXT, "Next page").enabled(listings.is_some_and(|listings| listings.has_more)),
    ]);
    let offer = |(index, (Listing { look, price, seller }, name)): (usize, &(Listing, String))| {
        let note = if *seller == statement.owner { "Yours".to_owned() } else { format!("From {name}") };
        row(format!("{TAKE}{index}"), look, note, price_tag(*price), shopper)
    };
    let offers = listings.iter().flat_map(|listings| &listings.page).enumerate().map(offer).collect();
    let if_empty = ["Nobody has listed any.", "Looks that players sell are here, the cheapest first."];
    let offers = [controls.gap(6.0), list("market.offers", offers, if_empty)];

    let listed = purse.listed.iter();
    let listed =
        listed.map(|(look, price)| row(format!("{UNLIST}{look}"), look, "For sale".into(), price_tag(*price), shopper));
    let spare = shopper.open_looks().filter(|look| purse.looks.contains(*look) && !purse.listed.contains_key(*look));
    let sell = || Node::label("SELL").style("tag");
    let spare = spare.map(|look| row(format!("{SELL}{look}"), look, "In your wardrobe".into(), sell(), shopper));
    let if_empty = ["You have none to sell.", "Looks that you own can be sold here."];
    let own = list("market.own", listed.chain(spare).collect(), if_empty);
    let panes = [inset("FOR SALE", offers).fill(), inset("YOUR LOOKS", [own]).width(380.0)];
    Node::row(panes.map(|pane| pane.height(Size::Fill))).align(Align::Start)
}
