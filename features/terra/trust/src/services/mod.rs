//! The part in a server's services: who is signed in, and what they may ask.
//!
//! [`reports`] and [`trades`] open cases, and [`staff`] and the [`operator`] act on them. Each change is one of the
//! [`deeds`], which the [`clerk`] saves in the [`records`] before the [`pager`] tells Discord.

mod beacons;
mod clerk;
mod deeds;
mod operator;
pub mod pager;
pub mod records;
mod reports;
mod staff;
mod trades;

use crate::{
    answer::{Refusal, ensure},
    case::Role,
    content::Rules,
    link::{Ask, Beacon, Desk, Notice, Outlook},
};
use clerk::Clerk;
use deeds::Motion;
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{
        Address, Date,
        net::Peer,
        server::ServerInfo,
        store::{Changed, Owner},
    },
};
use online_contracts::{Account, Erased, SignedIn};
use pager::Pager;
use realm_contracts::text::is_unprintable;
use records::Staff;
use std::collections::BTreeMap;
use trades::Trades;

/// From one look for expired records to the next.
const SWEEP_BEATS: u64 = 60;

/// It comes once a second.
#[derive(Serialize, Deserialize)]
pub struct Beat;

#[derive(Default, Serialize, Deserialize)]
struct Seat {
    account: Account,
    /// As the client was last told it.
    role: Option<Role>,
    allowance: Allowance,
    outlook: Option<Outlook>,
    desk: Option<Desk>,
    /// The act that made them a ghost.
    vigil: Option<Motion>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Services {
    seats: BTreeMap<Peer, Seat>,
    /// By account, so that signing in again gives no more reports.
    reporters: BTreeMap<Owner, Allowance>,
    trades: Trades,
    clerk: Clerk,
    pub pager: Pager,
    /// An instance that was seen before this is of an earlier run.
    started_seconds: Option<u64>,
    beats: u64,
    /// By server, with the beat at which each lapses.
    #[serde(default)]
    beacons: BTreeMap<u64, (Beacon, u64)>,
}

fn now(ctx: &mut Ctx) -> u64 {
    ctx.unix_seconds()
}

fn tell(peer: Peer, notice: Notice, ctx: &mut Ctx) {
    ctx.post(Address::Peer(peer), notice);
}

/// One line, as staff will read it.
fn clean(typed: &str, ctx: &Ctx) -> Result<String, Refusal> {
    ensure(typed.chars().nth(ctx.content::<Rules>().text_chars as usize).is_none(), Refusal::TooLong)?;
    Ok(typed.replace(['\n', '\t'], " ").replace(is_unprintable, "").trim().to_owned())
}

impl Services {
    pub fn open(&mut self, ctx: &mut Ctx) {
        if ctx.get::<ServerInfo>().is_some_and(|server| server.instance.is_none()) {
            ctx.claim(&operator::commands());
            self.seat(ctx.get::<SignedIn>().as_ref(), ctx);
            if self.beats == 0 {
                self.beat(ctx);
            }
        }
    }

    pub fn beat(&mut self, ctx: &mut Ctx) {
        self.started_seconds = self.started_seconds.or(ctx.get::<Date>().map(|date| date.unix_seconds));
        self.beats += 1;
        ctx.after(TICK_HZ, Beat);
        self.pager.beat(ctx);
        self.hail(ctx);
        self.show_desks(ctx);
        if self.beats.is_multiple_of(SWEEP_BEATS) {
            let tick = ctx.game_tick();
            self.reporters.retain(|_, allowance| !allowance.is_whole(tick));
            self.trades.forget(tick);
            self.expire(ctx);
        }
    }

    /// While `accounts` is faulted there is no [`SignedIn`], and those who were signed in stay so.
    pub fn seat(&mut self, signed_in: Option<&SignedIn>, ctx: &mut Ctx) {
        let Some(SignedIn(accounts)) = signed_in else { return };
        let gone = Vec::from_iter(self.seats.extract_if(.., |peer, seat| accounts.get(peer) != Some(&seat.account)));
        gone.into_iter().filter_map(|(_, seat)| seat.vigil).for_each(|vigil| self.log_return(vigil, ctx));
        for (peer, account) in accounts {
            self.seats.entry(*peer).or_insert_with(|| {
                let role = Staff::role_of(account.owner, ctx);
                tell(*peer, Notice::Welcome(role), ctx);
                Seat { account: account.clone(), role, ..Seat::default() }
            });
        }
    }

    /// Its role goes. Its cases and the trail stay, as the record of what staff saw and did.
    pub fn erase(&mut self, erased: &Erased, ctx: &mut Ctx) {
        erased.remove::<Staff>(&records::account_key(erased.0), ctx);
    }

    pub fn changed(&mut self, changed: &Changed, ctx: &mut Ctx) {
        if changed.feature == env!("CARGO_PKG_NAME") && changed.collection == Staff::COLLECTION {
            self.review_roles(ctx);
        }
    }

    pub fn hear(&mut self, peer: Peer, ask: &Ask, ctx: &mut Ctx) {
        let outcome = match self.seats.get_mut(&peer) {
            _ if matches!(ask, Ask::Cut(_)) => return,
            Some(seat) => match seat.allowance.spend(ctx.content::<Rules>().pace, ctx.game_tick()) {
                true => self.serve(peer, ask, ctx),
                false => Err(Refusal::TooFast),
            },
            None if ctx.get::<ServerInfo>().is_none() => Err(Refusal::Solo),
            None => return,
        };
        outcome.err().into_iter().for_each(|why| tell(peer, Notice::Answer(Err(why)), ctx));
    }

    fn serve(&mut self, peer: Peer, ask: &Ask, ctx: &mut Ctx) -> Result<(), Refusal> {
        match ask {
            Ask::Cut(_) => Ok(()),
            Ask::Report(complaint) => self.report(peer, complaint, ctx),
            Ask::Browse(outlook) => self.browse(peer, *outlook, ctx),
            Ask::Clip(case, piece) => self.screen(peer, *case, *piece, ctx),
            Ask::Act(case, act) => self.act(peer, *case, act, ctx),
            Ask::StopSpectating => ensure(staff::recall(peer, ctx), Refusal::NotGhost),
        }
    }
}
