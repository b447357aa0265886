//! From a player's wish to one entry.
//!
//! The checks here only find the reason for a refusal. What makes a deal safe is the entry's own legs and bounds, which
//! the ledger holds it to however many servers race.

use super::{Asker, Pending, Services, Visitor, books, bridge};
use crate::marketplace::{
    content::Storefront,
    link::{Errand, Goods, Listing, Purse, Refusal, Wish},
};
use keel_contracts::{prelude::*, topics::store::Owner};
use ledger_contracts::{Account, shared::Submit};
use market_contracts::{BTUCOIN, BadAmount, Coins, DEBT, LUMENAR, looks::entitlement, purse, store, unless_in_debt};
use online_contracts::Erased;

pub fn demand(holds: bool, otherwise: impl Into<Refusal>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

pub fn afford(coins: Coins, held: &Purse) -> Result<(), Refusal> {
    demand(coins.0 >= 0, BadAmount::Negative)?;
    demand(coins.0 != 0, BadAmount::Zero)?;
    demand(coins <= held.coins, Refusal::ShortOfCoins)
}

fn pay(entry: Submit, price: u32, owner: Owner, to: &Account, held: &Purse) -> Result<Submit, Refusal> {
    demand(held.lumenar >= price.into(), Refusal::ShortOfLumenar { has: held.lumenar, needs: price })?;
    Ok(entry.pay(LUMENAR, price.into(), &purse(owner), to))
}

fn acquire(entry: Submit, look: &str, from: &Account, owner: Owner, held: &Purse) -> Result<Submit, Refusal> {
    demand(!held.looks.contains(look), Refusal::Owned)?;
    demand(!held.listed.contains_key(look), Refusal::Listed)?;
    Ok(entry.entitle(&entitlement(look), from, &purse(owner)).bound(purse(owner).balance(books::listed(look)), 0..=0))
}

/// Takes a listing out of its seller's purse.
fn delist(entry: Submit, Listing { look, price, seller }: &Listing) -> Submit {
    entry.pay(&books::listed(look), (*price).into(), &purse(*seller), &store())
}

/// The look comes back even to one who has since been granted another.
fn unlist(entry: Submit, listing: &Listing) -> Submit {
    let returned = entry.pay(&entitlement(&listing.look), 1, &books::hold(listing), &purse(listing.seller));
    delist(returned, listing).memo("unlist")
}

impl Services {
    /// Takes down a deleted account's listings. Its purse stays, since a refund may yet have to come out of it.
    pub fn close_stall(&mut self, &Erased(owner): &Erased, ctx: &mut Ctx) {
        for (look, price) in books::read(owner, ctx).unwrap_or_default().listed {
            let entry = Submit::new(format!("erased/{}/{look}/{price}", owner.0));
            let entry = unlist(entry, &Listing { look, price, seller: owner });
            self.submit(entry, Pending { asker: Asker::Nobody, owner, news: None }, ctx);
        }
    }

    pub(super) fn plan(&self, owner: Owner, errand: &Errand, ctx: &mut Ctx) -> Result<Submit, Refusal> {
        let key = format!("errand/{}/{:x}", owner.0, errand.nonce);
        let is_done = |visitor: &Visitor| visitor.owner == owner && visitor.last_done == Some(errand.nonce);
        demand(!self.visitors.values().any(is_done), Refusal::Repeated)?;
        let (held, own, entry) = (books::read(owner, ctx)?, purse(owner), Submit::new(key));
        let Storefront { rules, prices } = ctx.content();
        demand(held.debt.0 == 0 || matches!(errand.wish, Wish::Unlist { .. }), Refusal::InDebt)?;
        let entry = match &errand.wish {
            &Wish::Convert { coins, price, lumenar } => {
                afford(coins, &held)?;
                let quote = self.quote(ctx);
                let is_as_seen = quote.settlement()? == price && quote.rate.convert(coins, price) == lumenar;
                demand(is_as_seen, Refusal::PriceChanged)?;
                demand(lumenar > 0, Refusal::WorthNothing)?;
                let burnt = entry.memo(format!("convert at {price}")).pay(BTUCOIN, coins.0, &own, &books::mint());
                burnt.pay(LUMENAR, lumenar as i64, &store(), &own)
            }
            Wish::Buy { goods, price } => {
                let asked = prices.get(goods).filter(|_| self.is_on_sale(goods, &held, ctx));
                demand(asked.ok_or(Refusal::NotForSale)? == price, Refusal::PriceChanged)?;
                let entry = match goods {
                    Goods::Look(look) => acquire(entry, look, &store(), owner, &held)?,
                    Goods::LockerTab => {
                        let within = 1..=rules.most_bought_tabs.into();
                        entry.pay(books::TABS, 1, &store(), &own).bound(own.balance(books::TABS), within)
                    }
                };
                pay(entry.memo("storefront"), *price, owner, &store(), &held)?
            }
            Wish::List { look, price } => {
                demand(!held.listed.contains_key(look), Refusal::Listed)?;
                demand(held.looks.contains(look), Refusal::NotOwned)?;
                demand(self.open_looks.contains(look), Refusal::Untradable)?;
                demand(*price > 0, BadAmount::Zero)?;
                demand(*price <= rules.highest_asking, Refusal::TooDear(rules.highest_asking))?;
                let hold = books::hold(&Listing { look: look.clone(), price: *price, seller: owner });
                let (listed, price) = (books::listed(look), i64::from(*price));
                let noted = entry.pay(&listed, price, &store(), &own).bound(own.balance(&listed), price..=price);
                noted.memo("list").entitle(&entitlement(look), &own, &hold)
            }
            Wish::Unlist { look } => {
                let price = *held.listed.get(look).ok_or(Refusal::Gone)?;
                return Ok(unlist(entry, &Listing { look: look.clone(), price, seller: owner }));
            }
            Wish::Take(listing @ Listing { look, price, seller }) => {
                demand(*seller != owner, Refusal::OwnListing)?;
                demand(self.open_looks.contains(look), Refusal::Untradable)?;
                let hold = books::hold(listing);
                demand(books::amount(hold.balance(entitlement(look)), ctx) > 0, Refusal::Gone)?;
                demand(books::amount(purse(*seller).balance(DEBT), ctx) == 0, Refusal::Frozen)?;
                let entry = unless_in_debt(delist(acquire(entry, look, &hold, owner, &held)?, listing), *seller);
                pay(entry.memo("sale"), *price, owner, &purse(*seller), &held)?
            }
            Wish::Withdraw { coins, address } => {
                bridge::withdrawal(entry, (owner, errand.nonce), *coins, address, &held, ctx)?
            }
        };
        Ok(unless_in_debt(entry, owner))
    }
}
