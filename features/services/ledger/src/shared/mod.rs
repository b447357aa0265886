//! The books that every server of a database shares.

mod audit;
mod draft;
mod records;
mod teller;
mod terms;
#[cfg(test)]
mod tests;

pub use audit::Audit;
pub use records::amount;
pub use teller::Teller;

use crate::Ledger;
use audit::ReadOn;
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        server::{Command, Commands, Order, Report, ServerInfo},
        store::{Changed, Decided, Proposal},
    },
};
use ledger_contracts::{
    Account,
    shared::{Holdings, Moved, Recall, Settled, Submit},
};
use teller::Turn;

const AUDIT: &str = "audit";
const HOLDINGS: &str = "holdings";

pub fn wire(wiring: &mut Wiring<Ledger>) {
    wiring
        .sends::<Settled>()
        .sends::<Moved>()
        .sends::<Proposal>()
        .sends::<Report>()
        .sends::<Turn>()
        .claims::<Commands>()
        .may_read::<Date>()
        .on_change(|ledger, info: Option<&ServerInfo>, ctx| {
            ledger.teller.server = info.filter(|info| info.instance.is_none()).map(|info| info.id);
            if ledger.teller.server.is_some() {
                ctx.claim(&commands());
            }
        })
        .on(|ledger, submit: &Submit, ctx| ledger.teller.take(submit, ctx))
        .on(|ledger, decided: &Decided, ctx| {
            ledger.teller.settle(decided, ctx);
            ledger.audit = ledger.audit.take().and_then(|audit| audit.hear(decided, ctx));
        })
        .on(|ledger, changed: &Changed, ctx| ledger.teller.note(changed, ctx))
        .on(|ledger, _: &Turn, ctx| ledger.teller.work(ctx))
        .on(obey)
        .on_timer("audit", |ledger, _: ReadOn, ctx| {
            ledger.audit = ledger.audit.take().and_then(|audit| audit.read_on(ctx));
        })
        .answers(|_, Recall(key): &Recall, ctx| records::recall(key, ctx))
        .answers(|_, holdings: &Holdings, ctx| records::holdings(holdings, ctx));
}

fn commands() -> Commands {
    Commands(vec![
        Command::new(AUDIT, &[], "Proves that the shared journal balances, and matches every account"),
        Command::new(HOLDINGS, &["LEDGER_ACCOUNT"], "Lists what one of the ledger's accounts has"),
    ])
}

fn obey(ledger: &mut Ledger, Order { ticket, name, arguments }: &Order, ctx: &mut Ctx) {
    match (name.as_str(), &arguments[..]) {
        (AUDIT, _) => ledger.audit.get_or_insert_with(|| Audit::begin(ctx)).tickets.push(*ticket),
        (HOLDINGS, [account]) => {
            let legs = records::holdings(&Holdings::Of(Account::holder(account)), ctx);
            let lines: Vec<_> = legs.iter().map(|leg| format!("{} {}", leg.amount, leg.balance.currency)).collect();
            let text =
                if lines.is_empty() { format!("No account named {account:?} has anything.") } else { lines.join("\n") };
            ctx.send(Report { ticket: *ticket, outcome: Ok(vec![text.as_str().into()]) });
        }
        _ => {}
    }
}
