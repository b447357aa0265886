//! Slows guessing, without letting a stranger keep an owner out.

use crate::{content::Rules, refusal::Refusal};
use keel_contracts::{
    prelude::*,
    rate::{Allowance, Pace},
    topics::store::Owner,
};
use std::collections::BTreeMap;

/// What is counted.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Meter {
    Asks(String),
    Accounts(String),
    Failures(String),
    /// By a name's key, whether or not an account has it.
    Guesses(String),
    /// An origin that has guessed at a name.
    Suspect(String, String),
    Codes(Owner),
}

impl Meter {
    fn pace(&self, rules: &Rules) -> Pace {
        match self {
            Self::Asks(_) => rules.origin_asks,
            Self::Accounts(_) => rules.origin_accounts,
            Self::Failures(_) => rules.origin_failures,
            Self::Guesses(_) => rules.account_failures,
            Self::Suspect(..) => Pace { burst: 1, refill_seconds: rules.suspect_seconds as f32 },
            Self::Codes(_) => rules.code_failures,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Throttle {
    left: BTreeMap<Meter, Allowance>,
    swept_at: u64,
}

impl Throttle {
    fn wait_seconds(&self, meter: &Meter, ctx: &mut Ctx) -> u64 {
        self.left.get(meter).map_or(0, |left| left.wait_seconds(meter.pace(ctx.content()), moment(ctx)).ceil() as u64)
    }

    pub fn check(&self, meter: &Meter, ctx: &mut Ctx) -> Result<(), Refusal> {
        unless_waiting(self.wait_seconds(meter, ctx))
    }

    pub fn count(&mut self, meter: Meter, ctx: &mut Ctx) {
        let (moment, pace) = (moment(ctx), meter.pace(ctx.content()));
        if std::mem::replace(&mut self.swept_at, moment) != moment {
            self.left.retain(|_, left| !left.is_whole(moment));
        }
        self.left.entry(meter).or_default().charge(pace, moment);
    }

    pub fn spend(&mut self, meter: Meter, ctx: &mut Ctx) -> Result<(), Refusal> {
        self.check(&meter, ctx).map(|()| self.count(meter, ctx))
    }

    /// Counts a guess before it is judged, so that many at once gain nothing. A name's limit binds only the origins
    /// that have guessed wrong at it of late, so its owner always has a try.
    pub fn guess(&mut self, origin: &str, key: &str, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (guesses, suspect) = (Meter::Guesses(key.to_owned()), Meter::Suspect(origin.to_owned(), key.to_owned()));
        unless_waiting(self.wait_seconds(&guesses, ctx).min(self.wait_seconds(&suspect, ctx)))?;
        self.left.remove(&suspect);
        [guesses, suspect].into_iter().for_each(|meter| self.count(meter, ctx));
        Ok(())
    }

    /// The guess was right.
    pub fn acquit(&mut self, origin: &str, key: &str, ctx: &mut Ctx) {
        self.left.remove(&Meter::Suspect(origin.to_owned(), key.to_owned()));
        if let Some(left) = self.left.get_mut(&Meter::Guesses(key.to_owned())) {
            left.refund(ctx.content::<Rules>().account_failures);
        }
    }
}

/// The date, in ticks.
fn moment(ctx: &mut Ctx) -> u64 {
    ctx.unix_seconds() * u64::from(TICK_HZ)
}

fn unless_waiting(seconds: u64) -> Result<(), Refusal> {
    if seconds == 0 { Ok(()) } else { Err(Refusal::Throttled { seconds }) }
}
