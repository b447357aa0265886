//! The text of the typing games: the [`stock`] words and prose, and the player's [`own`] files. The hub's
//! [`library`] page browses a [`catalogue`] of the stock.
//!
//! The stock is in the authority's world too, so that a server can replay a run from its seed.

mod catalogue;
mod library;
mod own;
mod stock;
#[cfg(test)]
mod tests;
mod view;

use catalogue::Topics;
use keel_contracts::{
    prelude::*,
    topics::{
        Awaiting,
        files::{Export, ReadTexts, Texts},
        ui::Fill,
    },
};
use library::Library;
use stock::Stock;
use typing_contracts::{
    hub::{OpenPage, Pages},
    lexicon::{Lexicon, OwnTexts, ReadOwnTexts},
    practice::Practise,
};

#[derive(Default, Serialize, Deserialize)]
struct Shelf {
    readings: Awaiting<()>,
    #[serde(default)]
    library: Library,
}

impl Shelf {
    fn read(&mut self, ctx: &mut Ctx) {
        let ticket = self.readings.add(ctx, ());
        ctx.send(ReadTexts { ticket });
    }
}

impl Feature for Shelf {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Stock>().content::<Topics>().owns::<Lexicon>().owns::<OwnTexts>().sends::<ReadTexts>();
        wiring.claims::<Pages>().may_read::<Pages>().sends::<Fill>().sends::<Export>().sends::<Toast>();
        wiring.sends::<Practise>();
        wiring
            .on_load(|shelf, ctx| {
                offer_stock(ctx);
                shelf.library.load(ctx);
            })
            .on_change::<OpenPage>(|shelf, _, ctx| shelf.library.refresh(ctx))
            .on(|shelf, action, ctx| shelf.library.choose(action, ctx))
            .on(|shelf, exported, ctx| shelf.library.hear(exported, ctx))
            .on_frame(|shelf, _, stage| view::draw(&shelf.library, stage))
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
        wiring.content::<Stock>().content::<Topics>().owns::<Lexicon>().on_load(|_, ctx| offer_stock(ctx));
    }
}

fn offer_stock(ctx: &mut Ctx) {
    ctx.set(&ctx.content::<Stock>().0);
}

keel_contracts::export!(Shelf, authority = Authority);
