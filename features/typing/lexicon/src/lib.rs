//! The text of the typing games: the [`stock`] words and prose, and the player's [`own`] files.
//!
//! The stock is in the authority's world too, so that a server can replay a run from its seed.

mod own;
mod stock;
#[cfg(test)]
mod tests;

use keel_contracts::{
    prelude::*,
    topics::{
        Awaiting,
        files::{ReadTexts, Texts},
    },
};
use stock::Stock;
use typing_contracts::lexicon::{Lexicon, OwnTexts, ReadOwnTexts};

#[derive(Default, Serialize, Deserialize)]
struct Shelf {
    readings: Awaiting<()>,
}

impl Shelf {
    fn read(&mut self, ctx: &mut Ctx) {
        let ticket = self.readings.add(ctx, ());
        ctx.send(ReadTexts { ticket });
    }
}

impl Feature for Shelf {
    fn setup(wiring: &mut Wiring<Self>) {
        offer_stock(wiring);
        wiring.owns::<OwnTexts>().sends::<ReadTexts>();
        wiring
            .on_start(Self::read)
            .on(|shelf, _: &ReadOwnTexts, ctx| shelf.read(ctx))
            .on(|shelf, texts: &Texts, ctx| {
                if shelf.readings.take(texts.ticket).is_some() {
                    ctx.start_job(texts.files.clone());
                }
            })
            .job("prepare", own::prepare, |_, own, ctx| ctx.set(&own));
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Authority {}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        offer_stock(wiring);
    }
}

fn offer_stock<F: Feature>(wiring: &mut Wiring<F>) {
    wiring.content::<Stock>().owns::<Lexicon>().on_load(|_, ctx| ctx.set(&ctx.content::<Stock>().0));
}

keel_contracts::export!(Shelf, authority = Authority);
