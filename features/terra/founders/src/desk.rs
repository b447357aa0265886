//! A request's way from the web port, through its signature's check and the ledger, to its answer.

use crate::{
    pledge::{Pledge, Step},
    upsert::{self, Refusal},
};
use keel_contracts::{
    prelude::*,
    topics::{
        Awaiting, Ticket,
        http::{Answer, Asked, Route, Routes},
        secret::{Done, Product, Task},
        server::ServerInfo,
    },
};
use ledger_contracts::{Refusal as Unentered, shared::Settled};
use market_contracts::looks::Looks;
use online_contracts::signed::{Unsigned, proof};
use serde_json::json;
use std::collections::BTreeSet;

pub const SECRET: &str = "founders_secret";
pub const ROUTE: &str = "/founders";
pub const SIGNATURE: &str = "founders-signature";
const MAX_BODY_BYTES: usize = 8192;
/// Of requests whose signatures are being checked, and again of those that are being entered.
const MAX_OPEN: usize = 256;
/// How often one request may find that another has changed the books under it.
const MAX_SETBACKS: u8 = 8;
const RETRY_SECONDS: u32 = 5;

#[derive(Serialize, Deserialize)]
struct Errand {
    request: Ticket,
    pledge: Pledge,
    setbacks: u8,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Desk {
    /// The ids of the founders' looks. There are none to give while there is no catalogue.
    exclusive: Option<BTreeSet<String>>,
    /// Each request, and its body.
    unproven: Awaiting<(Ticket, String)>,
    errands: Awaiting<Errand>,
}

/// With no secret there is no route.
pub fn open(server: Option<&ServerInfo>, ctx: &mut Ctx) {
    if server.is_some_and(|server| server.instance.is_none() && server.secrets.contains(SECRET)) {
        let route = Route { prefix: ROUTE.to_owned(), headers: vec![SIGNATURE.to_owned()], token_header: None };
        ctx.claim(&Routes(vec![route]));
    }
}

fn refuse(ticket: Ticket, why: &Refusal, ctx: &mut Ctx) {
    let header = match why {
        Refusal::Unavailable(_) => Some(("retry-after".to_owned(), RETRY_SECONDS.to_string())),
        Refusal::NotPost => Some(("allow".to_owned(), "POST".to_owned())),
        _ => None,
    };
    let json = json!({"error": why.to_string()}).to_string();
    ctx.send(Answer { ticket, status: why.status(), headers: header.into_iter().collect(), json });
}

fn unavailable(why: impl ToString) -> Refusal {
    Refusal::Unavailable(why.to_string())
}

impl Desk {
    pub fn learn(&mut self, looks: Option<&Looks>) {
        let ids = |looks: &Looks| looks.0.iter().filter(|it| it.1.is_exclusive).map(|(id, _)| id.clone()).collect();
        self.exclusive = looks.map(ids);
    }

    fn exclusive(&self) -> Result<&BTreeSet<String>, Refusal> {
        self.exclusive.as_ref().ok_or_else(|| unavailable("this server has no catalogue of looks"))
    }

    pub fn receive(&mut self, asked: &Asked, ctx: &mut Ctx) {
        if asked.route != ROUTE {
            return;
        }
        let now = ctx.unix_seconds();
        let signature = asked.headers.get(SIGNATURE).map(String::as_str);
        let work = match () {
            () if asked.path != ["upsert"] => Err(Refusal::NoSuchPath),
            () if asked.method != "POST" => Err(Refusal::NotPost),
            () if asked.body.len() > MAX_BODY_BYTES => Err(Refusal::TooLong(MAX_BODY_BYTES)),
            () if self.unproven.iter().count() >= MAX_OPEN => Err(unavailable("too many requests are waiting")),
            () => proof(signature, &asked.body, SECRET, now).map_err(Refusal::Unsigned),
        };
        match work {
            Ok(work) => {
                let ticket = self.unproven.add(ctx, (asked.ticket, asked.body.clone()));
                ctx.send(Task { ticket, work });
            }
            Err(why) => refuse(asked.ticket, &why, ctx),
        }
    }

    /// Nothing reads a body until its signature holds.
    pub fn admit(&mut self, done: &Done, ctx: &mut Ctx) {
        let Some((request, body)) = self.unproven.take(done.ticket) else { return };
        let pledge = match done.outcome {
            Ok(Product::Matches(true)) if self.errands.iter().count() < MAX_OPEN => {
                self.exclusive().and_then(|exclusive| upsert::read(&body, exclusive, ctx))
            }
            Ok(Product::Matches(true)) | Err(_) => Err(unavailable("too many requests are waiting")),
            Ok(_) => Err(Refusal::Unsigned(Unsigned::Forged)),
        };
        match pledge {
            Ok(pledge) => self.advance(Errand { request, pledge, setbacks: 0 }, ctx),
            Err(why) => refuse(request, &why, ctx),
        }
    }

    pub fn go_on(&mut self, settled: &Settled, ctx: &mut Ctx) {
        let Some(mut errand) = self.errands.take(settled.ticket) else { return };
        match &settled.outcome {
            Ok(receipt) if !receipt.is_repeat => {}
            Ok(_) | Err(Unentered::Bound(_) | Unentered::Short { .. } | Unentered::KeyTaken)
                if errand.setbacks < MAX_SETBACKS =>
            {
                errand.setbacks += 1;
            }
            Ok(_) => return refuse(errand.request, &unavailable("the account keeps changing"), ctx),
            Err(why) => return refuse(errand.request, &unavailable(why), ctx),
        }
        self.advance(errand, ctx);
    }

    fn advance(&mut self, errand: Errand, ctx: &mut Ctx) {
        let (status, revision) = match self.exclusive().and_then(|exclusive| errand.pledge.step(exclusive, ctx)) {
            Ok(Step::Enter(submit)) => {
                let ticket = self.errands.add(ctx, errand);
                return ctx.send(submit.ticket(ticket));
            }
            Ok(Step::Applied) => ("applied", errand.pledge.revision),
            Ok(Step::Superseded(latest)) => ("superseded", latest),
            Err(why) => return refuse(errand.request, &why, ctx),
        };
        let json = json!({"status": status, "revision": revision}).to_string();
        ctx.send(Answer { ticket: errand.request, status: 200, headers: Vec::new(), json });
    }
}
