//! The shop's screen: a list with a price on each row, and the selected item beside it.

use super::{GOLD, GOOD, MUTED, PANEL, TEXT, WARNING, details};
use crate::{
    client::shop::{Doubt, Offer, Shop, Tab},
    content::{Looks, Tables, points},
    widget,
};
use gear_contracts::{Denial, Quality, spoils::Category};
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::{
        canvas::{Canvas, Shape},
        ui::{Align, Anchor, Node, Screen, Size},
    },
};
use stock_contracts::{Bindings, Device, menu};

const LAYER: i32 = 60;
/// Any higher, and the panel would hide the visor's vitals.
const BODY_HIGH: f32 = 372.0;
const TILE: f32 = 40.0;

pub fn draw(
    shop: &Shop,
    credits: &Result<u64, Denial>,
    chip: Node,
    notice: Option<&(String, bool)>,
    stage: &mut Stage,
) {
    let (looks, Some(vendor)) = (stage.content(), stage.content::<Tables>().vendors.get(&shop.vendor)) else { return };
    let title = [Node::label(vendor.role.to_uppercase()).style("tag"), Node::label(&vendor.name).style("title")];
    let header = [
        Node::column(title).gap(0.0),
        Node::label(format!("“{}”", vendor.greeting)).style("muted").fill(),
        chip,
        Node::button(widget::CLOSE, "Leave"),
    ];
    let rows =
        shop.offers.iter().enumerate().map(|(index, it)| row(it, index == shop.selected, shop.tab, credits, looks));
    let list = match (shop.offers.is_empty(), shop.revision, shop.tab) {
        (false, ..) => Node::scroll(widget::LIST, rows).gap(4.0),
        (_, None, _) => empty("Closed. Items are not running, or this shop's record cannot be read."),
        (.., Tab::Buy) => empty("The shelves are bare."),
        (.., Tab::Sell) => empty("Your bags are empty. What you wear is not for sale."),
        (.., Tab::BuyBack) => empty("What you sell waits here, at the price that you were paid."),
    };
    let tabs = Node::tabs(widget::TABS, ["Buy", "Sell", "Buy back"], shop.tab as usize);
    let body = [
        Node::column([tabs, list.height(BODY_HIGH)]).width(560.0).gap(8.0),
        Node::panel([Node::scroll(widget::DETAILS, details::of(shop)).gap(6.0).height(BODY_HIGH + 24.0)])
            .style("inset")
            .padding(14.0)
            .fill(),
    ];
    let status = match (notice, credits) {
        (Some((text, is_done)), _) => Node::label(text).color(if *is_done { GOOD } else { WARNING }),
        (None, Err(why)) => Node::label(why.to_string()).color(WARNING),
        (None, Ok(_)) => Node::label("Stock changes as you play and level."),
    };
    let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device != Device::Keyboard);
    let footer = [hints(on_pad), status.style("small").align(Align::End).fill()];
    let panel =
        Node::panel([Node::row(header).gap(20.0), Node::row(body).align(Align::Start).gap(14.0), Node::row(footer)]);
    let screen = Screen::new(widget::SHOP, panel.width(1080.0).gap(12.0));
    stage.show(screen.anchor(Anchor::Bottom).margin(16.0).layer(LAYER).modal().closable());
    shop.doubt.iter().for_each(|doubt| stage.show(question(doubt)));
}

fn hints(on_pad: bool) -> Node {
    match on_pad {
        true => menu::hints(&[
            (&["A"], "Trade at a price"),
            (&["D-pad"], "Choose"),
            (&["LB", "RB"], "Tab"),
            (&["B"], "Leave"),
        ]),
        false => menu::hints(&[(&["Enter"], "Trade at a price"), (&["Arrows"], "Choose"), (&["Esc"], "Leave")]),
    }
}

fn empty(why: &str) -> Node {
    Node::column([Node::label(why).style("muted").align(Align::Center)]).justify(Align::Center)
}

fn row(offer: &Offer, is_selected: bool, tab: Tab, credits: &Result<u64, Denial>, looks: &Looks) -> Node {
    let name = Node::label(&offer.name).style("strong").color(offer.quality.map_or(TEXT, Quality::color));
    let words = Node::column([name, Node::label(&offer.note).style("small")]).gap(0.0).fill();
    let card = Node::card(widget::card(offer.deal), [Node::row([tile(offer, looks), words])]).padding(5.0).fill();
    let is_short = credits.as_ref().is_ok_and(|credits| *credits < offer.price.into());
    let (verb, ink) = match tab {
        _ if offer.is_sold => ("SOLD", MUTED),
        Tab::Sell => ("SELL", GOLD),
        _ if is_short => ("TOO DEAR", MUTED),
        Tab::Buy => ("BUY", GOLD),
        Tab::BuyBack => ("BUY BACK", GOLD),
    };
    let tag = [Node::label(verb).style("caption"), Node::label(figures(offer.price.into())).style("strong").color(ink)];
    let button = Node::card(widget::button(offer.deal), tag.map(|label| label.align(Align::Center)));
    let button = button.gap(0.0).padding(5.0).width(112.0).height(Size::Fill).justify(Align::Center);
    let cells = if is_selected { [card.style("selected").autofocus(), button] } else { [card, button] };
    Node::row(cells).gap(4.0).enabled(!offer.is_sold)
}

/// A glyph, over a pip for each grade of quality.
fn tile(offer: &Offer, looks: &Looks) -> Node {
    let color = offer.quality.map_or(MUTED, Quality::color);
    let glyph =
        offer.gear.as_ref().and_then(|gear| looks.glyphs.get(&Category::of(gear.kind))).unwrap_or(&looks.material);
    let glyph = Shape::group(glyph.iter().map(|polygon| Shape::polygon(points(polygon)).color(TEXT.mix(color, 0.35))));
    let glyph = if offer.picture.is_empty() { glyph } else { Shape::group(offer.picture.clone()) };
    let plate = Shape::rect([0.5; 2], [TILE - 1.0; 2]).rounded(3.0);
    let pip = |index| Shape::rect([4.0 + 4.7 * f32::from(index), TILE - 6.5], [3.2; 2]).color(color);
    let picture = Canvas::new([TILE; 2]).with([
        plate.clone().vertical(PANEL, PANEL.mix(color, 0.3)),
        plate.color(color.fade(0.6)).stroke(1.0),
        glyph.scale([1.35; 2]).at([TILE / 2.0, TILE / 2.0 - 2.5]),
    ]);
    Node::canvas(picture.with((0..offer.quality.map_or(0, Quality::pips)).map(pip))).width(TILE)
}

fn question(Doubt { trade, name, warning }: &Doubt) -> Screen {
    let buttons = [
        Node::button(widget::CANCEL, "Keep it").autofocus(),
        Node::button(widget::CONFIRM, format!("Sell for {}", figures(trade.price.into()))).style("danger"),
    ];
    menu::dialog(
        widget::DIALOG,
        format!("Sell {name}?"),
        [Node::label(warning), Node::row(buttons).justify(Align::End)],
    )
}
