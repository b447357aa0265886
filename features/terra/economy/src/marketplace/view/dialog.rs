//! The question before each deal.

use super::{MUTED, WARNING, notice, picture, shelves::describe, small};
use crate::marketplace::{
    link::{Goods, Refusal, Wish},
    shopper::{Doubt, Shopper},
    widget::*,
};
use keel_contracts::{
    text::figures,
    topics::ui::{Align, Node, Screen},
};
use stock_contracts::menu;

fn exhibit(goods: &Goods, shopper: &Shopper) -> Node {
    let about = match goods {
        Goods::Look(id) => shopper.looks.as_ref().and_then(|looks| looks.0.get(id)).map_or("", |look| &look.about),
        Goods::LockerTab => "One more tab in your Online Secure Locker, for all your characters.",
    };
    let words = [Node::label(describe(goods, shopper).1).style("tag").color(MUTED), Node::label(about)];
    Node::row([picture(goods, 128.0, shopper), Node::column(words).gap(4.0).fill()]).gap(16.0)
}

/// Why the player cannot buy this, as far as their client knows.
fn hindrance(goods: &Goods, price: u32, shopper: &Shopper) -> Option<Refusal> {
    let purse = shopper.purse()?;
    match goods {
        Goods::Look(look) if purse.looks.contains(look) => Some(Refusal::Owned),
        Goods::Look(look) if purse.listed.contains_key(look) => Some(Refusal::Listed),
        _ if purse.debt.0 > 0 => Some(Refusal::InDebt),
        _ => (purse.lumenar < price.into()).then_some(Refusal::ShortOfLumenar { has: purse.lumenar, needs: price }),
    }
}

fn asking(typed: &str) -> Node {
    let step = |by: i32| Node::button(format!("{STEP}{by}"), format!("{by:+}"));
    let field = Node::field(ASKING, typed, "LUMENAR").max_chars(12).fill();
    Node::row([step(-100), step(-10), field, step(10), step(100)]).gap(4.0)
}

pub fn draw(doubt: &Doubt, shopper: &Shopper) -> Screen {
    let look = |id: &String| Goods::Look(id.clone());
    let purchase = |goods: Goods, price: u32| {
        let (title, verb) =
            (format!("Buy {}?", describe(&goods, shopper).0), format!("Pay {} LUMENAR", figures(price.into())));
        (title, vec![exhibit(&goods, shopper)], verb, hindrance(&goods, price, shopper).filter(|_| !doubt.is_sent))
    };
    let (title, body, verb, hindrance) = match &doubt.errand.wish {
        Wish::Buy { goods, price } => purchase(goods.clone(), *price),
        Wish::Take(listing) => purchase(look(&listing.look), listing.price),
        Wish::List { look: id, .. } => {
            let terms = small("Your price in LUMENAR. You cannot wear it while it is listed.");
            let body = vec![exhibit(&look(id), shopper), terms, asking(&doubt.asking)];
            (format!("Sell {}?", shopper.name(id)), body, "List it".to_owned(), None)
        }
        Wish::Unlist { look: id } => {
            let title = format!("Stop selling {}?", shopper.name(id));
            (title, vec![exhibit(&look(id), shopper)], "Take it back".to_owned(), None)
        }
        Wish::Convert { coins, price, lumenar } => {
            let terms = format!("{coins} BTUCOIN at ${price} gives {} LUMENAR.", figures(*lumenar));
            let body = vec![Node::label(terms), small("This cannot be undone.")];
            ("Convert to LUMENAR?".to_owned(), body, "Convert".to_owned(), None)
        }
        Wish::Withdraw { coins, address } => {
            let delay = shopper.statement.as_ref().and_then(|it| it.crossing.as_ref()).map_or(0, |it| it.delay_seconds);
            let wait = match delay.div_ceil(60).max(1) {
                minutes @ ..120 => format!("{minutes} min"),
                minutes => format!("{} hours", minutes.div_ceil(60)),
            };
            let wait = format!("It is sent to that address in about {wait}, and cannot be called back.");
            let body = vec![Node::label(address).style("mono"), small(wait)];
            (format!("Withdraw {coins} BTUCOIN?"), body, "Withdraw".to_owned(), None)
        }
    };
    let proceed = match hindrance {
        Some(Refusal::ShortOfLumenar { .. } | Refusal::InDebt) => Node::button(TO_WALLET, "Open the Wallet"),
        _ if doubt.is_sent => Node::button(CONFIRM, "Saving…").enabled(false),
        _ => Node::button(CONFIRM, verb).enabled(hindrance.is_none()),
    };
    let back = Node::button(CANCEL, if doubt.is_sent { "Close" } else { "Cancel" }).autofocus();
    let why = hindrance.map(|why| small(why.to_string()).color(WARNING)).or_else(|| notice(shopper));
    let buttons = Node::row([back, proceed.style("primary")]).justify(Align::End);
    menu::dialog(DIALOG, title, body.into_iter().chain(why).chain([buttons]))
}
