//! Making BTUCOIN, taking it back, and collecting what that leaves owing.

use super::{
    Asker, Pending, Services,
    books::{self, mint, treasury},
};
use crate::marketplace::{exchange::Lots, link::News};
use keel_contracts::{
    prelude::*,
    topics::{Ticket, store::Owner},
};
use ledger_contracts::{
    Account, Post,
    shared::{Recall, Submit},
};
use market_contracts::{BTUCOIN, Coins, DEBT, Mint, Minted, Unmint, owner_of, purse};

/// A mint's hold counts the last revision of its [`Unmint`], and the lots that have been taken back.
const REVISION: &str = "unmint-revisions";
const UNMINTED: &str = "unminted-lots";

/// An entry with its owner and their news, or none if it has been made.
type Plan = Result<Option<(Submit, Owner, Option<News>)>, String>;

fn recall(key: &str, ctx: &mut Ctx) -> Result<Option<Post>, String> {
    ctx.call(Recall(format!("mint/{key}"))).map_err(|_| "the ledger is not running".to_owned())
}

fn issue(entry: Submit, lots: Lots, owner: Owner) -> Submit {
    entry.pay(BTUCOIN, lots.treasury().0, &mint(), &treasury()).pay(BTUCOIN, lots.player().0, &mint(), &purse(owner))
}

impl Services {
    pub fn mint(&mut self, order: &Mint, ctx: &mut Ctx) {
        if self.is_open {
            let plan = self.plan_mint(order, ctx);
            self.carry_out(order.ticket, plan, ctx);
        }
    }

    pub fn unmint(&mut self, order: &Unmint, ctx: &mut Ctx) {
        if self.is_open {
            let plan = plan_unmint(order, ctx);
            self.carry_out(order.ticket, plan, ctx);
        }
    }

    fn carry_out(&mut self, ticket: Ticket, plan: Plan, ctx: &mut Ctx) {
        match plan {
            Ok(Some((entry, owner, news))) => {
                self.submit(entry, Pending { asker: Asker::Minter(ticket), owner, news }, ctx);
            }
            other => ctx.send(Minted { ticket, outcome: other.map(drop) }),
        }
    }

    fn plan_mint(&self, Mint { key, owner, value, cause, is_returnable, .. }: &Mint, ctx: &mut Ctx) -> Plan {
        if recall(key, ctx)?.is_some() {
            return Ok(None);
        }
        let price = self.quote(ctx).settlement().map_err(|why| why.to_string())?;
        let lots = Lots::worth(*value, price).ok_or_else(|| format!("${value} cannot be minted at ${price}"))?;
        let entry = issue(Submit::new(format!("mint/{key}")).memo(format!("${value} at {price}")), lots, *owner);
        let entry = Submit { is_recallable: *is_returnable, ..entry };
        Ok(Some((entry, *owner, Some(News::Gained { coins: lots.player(), cause: cause.clone() }))))
    }

    /// Sets a player's BTUCOIN against their debt. It burns as much of each, so it does no harm to try twice.
    pub(super) fn repay(&mut self, owner: Owner, ctx: &mut Ctx) {
        let own = purse(owner);
        let due = books::amount(own.balance(DEBT), ctx).min(books::amount(own.balance(BTUCOIN), ctx));
        if due > 0 {
            let entry = Submit::new(format!("repay/{}/{:x}", owner.0, ctx.rng().u64()));
            let entry = entry.pay(BTUCOIN, due, &own, &mint()).pay(DEBT, due, &own, &mint());
            self.submit(entry, Pending { asker: Asker::Nobody, owner, news: None }, ctx);
        }
    }
}

/// The player's part is taken as a debt, so that the entry is the same whatever they have spent.
fn plan_unmint(Unmint { key, revision, returned, paid, .. }: &Unmint, ctx: &mut Ctx) -> Plan {
    let legs = recall(key, ctx)?.map(|post| post.legs).unwrap_or_default();
    let share = legs.iter().find_map(|leg| Some((owner_of(&leg.balance.account)?, Coins(leg.amount))));
    let (owner, coins) = share.ok_or("nothing has been minted under that key")?;
    let (tally, revision) = (Account::hold(format_args!("unmint/{key}")), i64::from(*revision));
    let [last, taken] = [REVISION, UNMINTED].map(|currency| books::amount(tally.balance(currency), ctx));
    if last >= revision {
        return Ok(None);
    }
    // The bound fails if another revision has come between, and so vouches for both figures that were read.
    let entry = Submit::new(format!("unmint/{key}/{revision}")).memo(format!("${returned} of ${paid} returned"));
    let entry =
        entry.pay(REVISION, revision - last, &mint(), &tally).bound(tally.balance(REVISION), revision..=revision);
    let more = Lots::of_player(coins).share(*returned, *paid).0 - taken;
    let lots = Lots(more.abs());
    let (entry, news) = if more < 0 {
        let news = News::Gained { coins: lots.player(), cause: "A payment stands after all".to_owned() };
        (issue(entry.pay(UNMINTED, lots.0, &tally, &mint()), lots, owner), news)
    } else {
        let entry = entry.pay(UNMINTED, lots.0, &mint(), &tally).pay(BTUCOIN, lots.treasury().0, &treasury(), &mint());
        (entry.pay(DEBT, lots.player().0, &mint(), &purse(owner)), News::TakenBack(lots.player()))
    };
    Ok(Some((entry, owner, (more != 0).then_some(news))))
}
