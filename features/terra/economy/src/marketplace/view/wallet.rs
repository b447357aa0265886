//! The Wallet: balances and prices, Convert, cash packs, and the bridge.

use super::{COIN_COLOR, GOOD, LUMENAR_COLOR, MUTED, TEXT, WARNING, inset, small, worth};
use crate::marketplace::{
    exchange::{Lots, Rate},
    link::{Crossing, Market, Purse, Quote, Statement, Wish},
    shopper::Shopper,
    widget::*,
};
use keel_contracts::{
    text::figures,
    topics::ui::{Align, Color, Node, Size},
};
use market_contracts::{Checkout, Coins, Price};

fn fact(name: &str, value: String, color: Color) -> Node {
    let id = format!("{PREFIX}{}", name.to_lowercase().replace(' ', "-"));
    Node::row([small(name).fill(), Node::label(value).style("figure").color(color).id(id)])
}

pub fn draw(statement: &Statement, purse: &Purse, shopper: &Shopper) -> Node {
    let has_room = statement.crossing.is_none();
    let worth = worth::draw(statement.quote).filter(|_| has_room).into_iter().flat_map(|it| [Node::rule(), it]);
    let convert = convert(has_room, shopper).with(worth).height(Size::Fill);
    let middle = Node::column([convert]).with(statement.crossing.iter().map(|it| bridge(it, shopper))).gap(8.0);
    let panes = [balances(statement.quote, purse).width(290.0), middle.fill(), packs(statement, purse).width(270.0)];
    Node::row(panes.map(|pane| pane.height(Size::Fill))).align(Align::Start).gap(8.0)
}

fn balances(quote: Quote, purse: &Purse) -> Node {
    let (market, ink) = match quote.market {
        Market::NoFeed => ("No feed".to_owned(), MUTED),
        Market::Live(price) => (format!("${price}"), TEXT),
        Market::Stale => ("Out of date".to_owned(), WARNING),
        Market::Absurd => ("Not believable".to_owned(), WARNING),
    };
    let (settlement, tone) = quote.settlement().map_or(("Closed".to_owned(), WARNING), |it| (format!("${it}"), GOOD));
    let others = [("Owed", purse.debt, WARNING), ("Being withdrawn", purse.withdrawing, MUTED)];
    let others =
        others.into_iter().filter(|it| it.1.0 > 0).map(|(name, coins, ink)| fact(name, coins.to_string(), ink));
    let held = [
        Node::label(figures(purse.lumenar)).style("title").color(LUMENAR_COLOR),
        Node::label("BTUCOIN").style("tag"),
        Node::label(purse.coins.to_string()).style("heading").color(COIN_COLOR),
    ];
    let debt = "A payment was taken back. New BTUCOIN repays it first, and until then nothing can be spent.";
    inset("LUMENAR", held).with(others).with((purse.debt.0 > 0).then(|| small(debt).color(WARNING))).with([
        Node::rule(),
        fact("Floor", format!("${}", quote.floor), TEXT),
        fact("Market", market, ink),
        fact("Settlement", settlement, tone),
        fact("Rate", format!("{} LUMENAR for $1", figures(100 * u64::from(quote.rate.0))), TEXT),
    ])
}

fn convert(has_room: bool, shopper: &Shopper) -> Node {
    let shares = [(25, "25%"), (50, "50%"), (100, "All")];
    let shares = shares.map(|(percent, label)| Node::button(format!("{SHARE}{percent}"), label));
    let amount =
        Node::row([Node::field(AMOUNT, &shopper.amount, "BTUCOIN").max_chars(24).fill()]).with(shares).gap(4.0);
    let outcome = match shopper.conversion() {
        Ok(Wish::Convert { lumenar, .. }) => {
            Node::label(format!("Gives {} LUMENAR", figures(lumenar))).style("strong").color(LUMENAR_COLOR)
        }
        Err(why) if !shopper.amount.is_empty() => small(why.to_string()).color(WARNING),
        _ => small("Type an amount, or pick a share."),
    };
    let about = "BTUCOIN settles at its floor or its market price, whichever is higher. The Storefront and listings \
                 take only LUMENAR, which cannot be converted back.";
    let button = Node::button(CONVERT, "Convert").style("primary");
    inset("CONVERT TO LUMENAR", [amount, Node::row([outcome.fill(), button])]).with(has_room.then(|| small(about)))
}

/// What a pack's coins come to, once they have repaid what is owed.
fn proceeds(coins: Coins, debt: Coins, price: Price, rate: Rate) -> String {
    let lumenar = figures(rate.convert(Coins(coins.0 - debt.0), price));
    match debt.0 {
        0 => format!("Converts to {lumenar} LUMENAR"),
        _ if coins <= debt => "All goes to what you owe".to_owned(),
        _ => format!("{lumenar} LUMENAR after your debt"),
    }
}

fn packs(Statement { checkouts, quote, .. }: &Statement, purse: &Purse) -> Node {
    let pack = |(index, Checkout { value, .. }): (usize, &Checkout)| {
        let share = quote.settlement().ok().and_then(|price| Some((Lots::worth(*value, price)?.player(), price)));
        let worth = share.map(|(coins, price)| {
            [small(format!("{coins} BTUCOIN")).color(COIN_COLOR), small(proceeds(coins, purse.debt, price, quote.rate))]
        });
        let card = Node::card(format!("{PACK}{index}"), [Node::label(format!("${value}")).style("strong")]);
        card.with(worth.into_iter().flatten()).gap(0.0).padding(8.0).enabled(share.is_some())
    };
    if checkouts.is_empty() {
        return inset("CASH PACKS", [small("This server takes no cash. Online tasks earn BTUCOIN.")]);
    }
    let list = Node::scroll("market.packs", checkouts.iter().enumerate().map(pack)).gap(4.0).height(Size::Fill);
    inset("CASH PACKS", [list, small("A pack mints BTUCOIN: 49% for you, as shown, and 51% for the studio.")])
}

fn bridge(Crossing { deposit_address, confirmations, least, .. }: &Crossing, shopper: &Shopper) -> Node {
    let field = Node::field(ADDRESS, &shopper.address, "Your address on the chain").max_chars(100).fill();
    let rows = [
        small(format!("Send BTUCOIN here. It arrives after {confirmations} confirmations.")),
        // The field is for copying, and is too narrow to show a whole address.
        Node::label(deposit_address).style("mono"),
        Node::field("market.deposit-address", deposit_address, ""),
        Node::label("WITHDRAW").style("tag"),
        small(format!("The amount above, of {least} or more.")),
        Node::row([field, Node::button(WITHDRAW, "Withdraw")]).gap(4.0),
    ];
    inset("DEPOSIT", rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_promises_only_what_a_debt_leaves_of_it() {
        let coins = |text: &str| text.parse().unwrap();
        let owing = |debt| proceeds(coins("196"), coins(debt), "0.25".parse().unwrap(), Rate(1));
        assert_eq!(proceeds(coins("196"), Coins(0), "0.25".parse().unwrap(), Rate(1)), "Converts to 4,900 LUMENAR");
        assert_eq!(owing("96"), "2,500 LUMENAR after your debt");
        assert_eq!(["196", "400"].map(owing), ["All goes to what you owe"; 2]);
    }
}
