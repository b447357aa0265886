//! "Clear profile" reaches every typing feature's records, though each feature alone can touch its own.
//!
//! The profile counts its clearings, and each feature keeps the count that it has obeyed. So one that is left out,
//! faulted or part of another game at that moment obeys when it next runs beside the profile, and none obeys twice.
//!
//! ```
//! use keel_contracts::prelude::*;
//! use typing_contracts::clearing::{self, Clearings};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Best(u32);
//!
//! keel_contracts::records! { Best = "scores"; }
//!
//! impl Feature for Best {
//!     fn setup(wiring: &mut Wiring<Self>) {
//!         wiring.sends::<Toast>().on_change::<Clearings>(|best, _, ctx| {
//!             if clearing::obey("Your best score", ctx, clearing::erase_all::<Best>) {
//!                 *best = Best::default();
//!             }
//!         });
//!     }
//! }
//! ```

use keel_contracts::{RecordError, prelude::*, topics::Tone};
use std::error::Error;

const KEY: &str = "count";
const ERASED_AT_ONCE: u32 = 256;

/// How many times the profile has been cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, Data)]
#[topic(state = "typing.profile.clearings", mods = listen)]
pub struct Clearings(pub u32);

keel_contracts::records! { Clearings = "clearings"; }

impl Clearings {
    /// The count that this feature's records follow.
    pub fn load(ctx: &mut Ctx) -> Result<Self, RecordError> {
        ctx.load(KEY).map(Option::unwrap_or_default)
    }

    pub fn save(self, ctx: &mut Ctx) -> Result<(), RecordError> {
        ctx.save(KEY, &self)
    }
}

/// Has `forget` erase the feature's records, if the profile was cleared since it last did, and says whether it did.
/// It is one transaction. If that fails, a toast says that `what` is still there, and the next start tries again.
pub fn obey(what: &str, ctx: &mut Ctx, forget: impl FnOnce(&mut Ctx) -> Result<(), RecordError>) -> bool {
    let now = ctx.get::<Clearings>().unwrap_or_default();
    if !Clearings::load(ctx).is_ok_and(|obeyed| obeyed < now) {
        return false;
    }
    let done = ctx.transaction::<_, Box<dyn Error>>(|ctx| {
        forget(ctx)?;
        Ok(now.save(ctx)?)
    });
    if let Err(why) = &done {
        ctx.send(Toast::new(format!("{what} could not be cleared: {why}.")).tone(Tone::Warning));
    }
    done.is_ok()
}

/// Erases a whole collection, a little at a time, since it may have no bound. A newer release's record stops it.
pub fn erase_all<R: Record>(ctx: &mut Ctx) -> Result<(), RecordError> {
    let mut last = None;
    loop {
        let batch = ctx.scan::<R>("", last.as_deref(), ERASED_AT_ONCE)?;
        batch.iter().try_for_each(|(key, _)| ctx.erase::<R>(key))?;
        last = batch.into_iter().next_back().map(|(key, _)| key);
        if last.is_none() {
            return Ok(());
        }
    }
}
