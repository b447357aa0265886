//! Takes one delivery through its steps: the signature, the record, the mint, and what is taken back.
//!
//! Each step may be repeated, and only the last is answered with 200. So after a crash at any point, Stripe's next try
//! finishes the work.

use crate::{
    payment::{Fact, Payment, Purchase},
    settings::Settings,
    stripe::{self, Pass},
};
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Ticket,
        http::{Answer, Asked, Route, Routes},
        secret::{Done, Product, Task},
        server::ServerInfo,
        store::{Decided, Owner, Proposal, Verdict},
    },
};
use market_contracts::{Checkout, Mint, Minted, Unmint};
use online_contracts::{
    FindAccount,
    signed::{Unsigned, proof},
};
use serde_json::json;
use std::collections::BTreeMap;

pub const ROUTE: &str = "/stripe";
pub const SECRET: &str = "stripe_webhook_secret";
/// Just within the host's own patience.
const LAPSE_TICKS: u32 = 9 * TICK_HZ;

#[derive(Serialize, Deserialize)]
pub struct Lapse(Ticket);

#[derive(Serialize, Deserialize)]
enum Step {
    /// The body is read at once, so that nothing of the payer's is kept. None of it is believed yet.
    Verifying(Result<(String, Fact), Pass>),
    Recording(String, Fact),
    /// With what is to follow.
    Minting(Option<Unmint>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Till {
    is_open: bool,
    /// Each request's ticket and step, under the ticket that its questions carry.
    deliveries: BTreeMap<Ticket, (Ticket, Step)>,
}

impl From<RecordError> for Pass {
    fn from(error: RecordError) -> Self {
        Self::Later(format!("its record is in trouble: {error}"))
    }
}

fn answer(ticket: Ticket, status: u16, code: &str, message: &str, ctx: &mut Ctx) {
    let json = json!({if status == 200 { "result" } else { "error" }: code, "message": message}).to_string();
    ctx.send(Answer { ticket, status, headers: Vec::new(), json });
}

fn conclude(request: Ticket, outcome: Result<(), Pass>, ctx: &mut Ctx) {
    let (status, code, why) = match &outcome {
        Ok(()) => (200, "settled", "the books match this payment"),
        Err(Pass::Ignored(why)) => (200, "ignored", why.as_str()),
        Err(Pass::Malformed(why)) => (400, "malformed", why.as_str()),
        Err(Pass::Mismatched(why)) => (422, "mismatched", why.as_str()),
        Err(Pass::Later(why)) => (503, "unavailable", why.as_str()),
    };
    if status != 200 {
        log::warn!("an event of Stripe's is refused with {status}: {why}");
    }
    answer(request, status, code, why, ctx);
}

impl Till {
    pub fn open(&mut self, server: Option<&ServerInfo>, ctx: &mut Ctx) {
        let services = server.filter(|server| server.instance.is_none());
        self.is_open = services.is_some_and(|server| server.secrets.contains(SECRET));
        if self.is_open {
            let headers = vec![stripe::SIGNATURE.to_owned()];
            ctx.claim(&Routes(vec![Route { prefix: ROUTE.to_owned(), headers, token_header: None }]));
        } else if services.is_some() && !ctx.content::<Settings>().packs.is_empty() {
            log::warn!("no pack is on sale, since the secret {SECRET:?} is not set");
        }
    }

    pub fn checkouts(&self, owner: Owner, ctx: &Ctx) -> Vec<Checkout> {
        let packs = ctx.content::<Settings>().packs.iter().filter(|_| self.is_open);
        packs.map(|pack| Checkout { value: pack.cents, url: stripe::checkout(pack, owner) }).collect()
    }

    pub fn receive(&mut self, asked: &Asked, ctx: &mut Ctx) {
        if asked.route != ROUTE {
            return;
        } else if asked.method != "POST" {
            return answer(asked.ticket, 405, "method_not_allowed", "Events are posted here.", ctx);
        }
        let now_seconds = ctx.unix_seconds();
        match proof(asked.headers.get(stripe::SIGNATURE).map(String::as_str), &asked.body, SECRET, now_seconds) {
            Ok(work) => {
                let (ticket, step) =
                    (Ticket(ctx.rng().u64()), Step::Verifying(stripe::read(&asked.body, ctx.content())));
                self.deliveries.insert(ticket, (asked.ticket, step));
                ctx.after_real(LAPSE_TICKS, Lapse(ticket));
                ctx.send(Task { ticket, work });
            }
            Err(why) => answer(asked.ticket, 400, "unsigned", &why.to_string(), ctx),
        }
    }

    pub fn verify(&mut self, Done { ticket, outcome }: &Done, ctx: &mut Ctx) {
        let Some((request, Step::Verifying(read))) = self.deliveries.remove(ticket) else { return };
        let next = match outcome {
            Ok(Product::Matches(true)) => read.and_then(|(id, fact)| record(*ticket, id, fact, ctx)),
            Ok(_) => return answer(request, 400, "unsigned", &Unsigned::Forged.to_string(), ctx),
            Err(_) => Err(Pass::Later("its signature could not be checked".to_owned())),
        };
        self.advance(*ticket, request, next, ctx);
    }

    pub fn decide(&mut self, Decided { ticket, verdict }: &Decided, ctx: &mut Ctx) {
        let Some((request, Step::Recording(id, fact))) = self.deliveries.remove(ticket) else { return };
        let next = match verdict {
            Verdict::Saved => reconcile(*ticket, &id, ctx),
            Verdict::Overtaken => record(*ticket, id, fact, ctx),
            Verdict::Unavailable => Err(Pass::Later("the database is out of reach".to_owned())),
        };
        self.advance(*ticket, request, next, ctx);
    }

    pub fn resume(&mut self, Minted { ticket, outcome }: &Minted, ctx: &mut Ctx) {
        let Some((request, Step::Minting(unmint))) = self.deliveries.remove(ticket) else { return };
        let follow = |unmint| {
            ctx.send::<Unmint>(unmint);
            Step::Minting(None)
        };
        let next = outcome.clone().map_err(Pass::Later).map(|()| unmint.map(follow));
        self.advance(*ticket, request, next, ctx);
    }

    pub fn lapse(&mut self, Lapse(ticket): Lapse, ctx: &mut Ctx) {
        if let Some((request, _)) = self.deliveries.remove(&ticket) {
            conclude(request, Err(Pass::Later("`economy` or the database did not answer".to_owned())), ctx);
        }
    }

    fn advance(&mut self, ticket: Ticket, request: Ticket, next: Result<Option<Step>, Pass>, ctx: &mut Ctx) {
        match next {
            Ok(Some(step)) => _ = self.deliveries.insert(ticket, (request, step)),
            last => conclude(request, last.map(drop), ctx),
        }
    }
}

/// Even a fact that is known goes to the database, so that what follows rests on every server's facts.
fn record(ticket: Ticket, id: String, fact: Fact, ctx: &mut Ctx) -> Result<Option<Step>, Pass> {
    if let Fact::Paid(Purchase { owner, .. }) = fact
        && ctx.call(FindAccount::Of(owner)).map_err(|why| Pass::Later(format!("`accounts`: {why}")))?.is_none()
    {
        return Err(Pass::Mismatched(format!("{id} names no account")));
    }
    let (payment, mut proposal) = (ctx.load::<Payment>(&id)?.unwrap_or_default().with(&fact), Proposal::default());
    proposal.save(ctx, &id, &payment)?;
    ctx.send(Proposal { ticket, ..proposal });
    Ok(Some(Step::Recording(id, fact)))
}

/// A return that is ahead of its purchase waits in the record.
fn reconcile(ticket: Ticket, id: &str, ctx: &mut Ctx) -> Result<Option<Step>, Pass> {
    let payment = ctx.load::<Payment>(id)?.unwrap_or_default();
    let Some(Purchase { owner, value, paid }) = payment.purchase else { return Ok(None) };
    let (key, revision) = (format!("stripe/{id}"), payment.revision());
    ctx.send(Mint { ticket, key: key.clone(), owner, value, cause: format!("${value} pack"), is_returnable: true });
    let unmint = Unmint { ticket, key, revision, returned: payment.returned(), paid };
    Ok(Some(Step::Minting((revision > 0).then_some(unmint))))
}
