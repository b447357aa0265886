//! The authority half, which replays recordings for whatever ranks them.

use crate::{library::Book, rules::Rules, tape};
use keel_contracts::prelude::*;
use starfall_contracts::field::{Rulebook, Unverified, Verified, Verify};
use typing_contracts::lexicon::Lexicon;

#[derive(Default, Serialize, Deserialize)]
pub struct Referee {}

#[derive(Serialize, Deserialize)]
struct Hearing {
    rules: Rules,
    lexicon: Lexicon,
    verify: Verify,
}

fn judge(Hearing { rules, lexicon, verify }: Hearing) -> Verified {
    let book = Book::new(rules, &lexicon).ok_or(Unverified::NoWords);
    Verified { ticket: verify.ticket, outcome: book.and_then(|book| tape::replay(&book, verify.recording)) }
}

impl Feature for Referee {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().may_read::<Lexicon>().sends::<Verified>();
        wiring.owns::<Rulebook>().on_load(|_, ctx| ctx.set(&ctx.content::<Rules>().rulebook()));
        wiring.job("replay", judge, |_, verified, ctx| ctx.send(verified)).on(|_, verify: &Verify, ctx| {
            let (rules, lexicon) = (ctx.content::<Rules>().clone(), ctx.get().unwrap_or_default());
            ctx.start_job(Hearing { rules, lexicon, verify: verify.clone() });
        });
    }
}
