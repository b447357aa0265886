//! The Marketplace in a server's services. All that lasts is in the ledger, so it keeps no records of its own.

mod books;
mod bridge;
mod deals;
mod feed;
mod mint;

use super::{
    content::Storefront,
    link::{Browse, Errand, Goods, Listings, Market, News, Purse, Quote, Refusal, Statement, Wish},
};
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{
        Address, Awaiting, Ticket,
        http::Fetched,
        net::Peer,
        server::{ServerInfo, Sessions},
        store::Owner,
    },
};
use ledger_contracts::{
    Balance, Refusal as Unmade,
    shared::{Moved, Settled, Submit},
};
use market_contracts::{
    BTUCOIN, Checkouts, CountTabs, DEBT, Minted, TabsBought, Traded, bridge::Credited, looks::Looks, owner_of,
};
use online_contracts::{FindAccount, SignedIn};
use realm_contracts::Ghosts;
use std::collections::{BTreeMap, BTreeSet};

/// It comes once a second.
#[derive(Serialize, Deserialize)]
pub struct Beat;

/// Who is to be answered once an entry is settled.
#[derive(Serialize, Deserialize)]
enum Asker {
    Player(Errand),
    Minter(Ticket),
    Bridge(Ticket),
    Nobody,
}

/// An entry that is with the ledger.
#[derive(Serialize, Deserialize)]
struct Pending {
    asker: Asker,
    owner: Owner,
    /// For the owner, if it is made.
    news: Option<News>,
}

#[derive(Serialize, Deserialize)]
struct Visitor {
    owner: Owner,
    salt: u64,
    allowance: Allowance,
    /// The nonce of their last errand that was made.
    #[serde(default)]
    last_done: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Services {
    /// Whether this is a server's services.
    is_open: bool,
    visitors: BTreeMap<Peer, Visitor>,
    /// The looks that may be sold. There are none without `wardrobe`.
    open_looks: BTreeSet<String>,
    pending: Awaiting<Pending>,
    watch: feed::Watch,
    /// What the visitors were last told.
    market: Market,
    /// Where the sweep of withdrawals has got to.
    swept: Option<Balance>,
}

fn now_seconds(ctx: &mut Ctx) -> u64 {
    ctx.unix_seconds()
}

impl Services {
    pub fn open(&mut self, server: Option<&ServerInfo>, ctx: &mut Ctx) {
        if !self.is_open && server.is_some_and(|server| server.instance.is_none()) {
            self.is_open = true;
            ctx.after_real(1, Beat);
        }
    }

    pub fn catalogue(&mut self, looks: Option<&Looks>) {
        let looks = looks.into_iter().flat_map(|looks| &looks.0);
        self.open_looks = looks.filter(|(_, look)| !look.is_exclusive).map(|(id, _)| id.clone()).collect();
    }

    pub fn call_roll(&mut self, players: Option<&SignedIn>, ctx: &mut Ctx) {
        let mut before = std::mem::take(&mut self.visitors);
        for (peer, account) in players.into_iter().flat_map(|players| &players.0) {
            if let Some(visitor) = before.remove(peer).filter(|visitor| visitor.owner == account.owner) {
                self.visitors.insert(*peer, visitor);
            } else {
                let visitor = Visitor {
                    owner: account.owner,
                    salt: ctx.rng().u64(),
                    allowance: Allowance::default(),
                    last_done: None,
                };
                self.visitors.insert(*peer, visitor);
                self.repay(account.owner, ctx);
                self.report(*peer, ctx);
            }
        }
    }

    pub fn beat(&mut self, ctx: &mut Ctx) {
        ctx.after_real(TICK_HZ, Beat);
        self.watch.poll(ctx);
        self.announce(ctx);
        self.sweep(ctx);
    }

    pub fn read_feed(&mut self, fetched: &Fetched, ctx: &mut Ctx) {
        if self.watch.read(fetched, ctx) {
            self.announce(ctx);
        }
    }

    fn announce(&mut self, ctx: &mut Ctx) {
        let market = self.watch.market(ctx);
        if std::mem::replace(&mut self.market, market) != market {
            self.visitors.keys().for_each(|peer| self.report(*peer, ctx));
        }
    }

    fn quote(&self, ctx: &mut Ctx) -> Quote {
        let rules = &ctx.content::<Storefront>().rules;
        Quote { floor: rules.floor, market: self.watch.market(ctx), rate: rules.rate() }
    }

    fn peer_of(&self, owner: Owner) -> Option<Peer> {
        self.visitors.iter().find(|(_, visitor)| visitor.owner == owner).map(|(peer, _)| *peer)
    }

    fn tell(&self, owner: Owner, news: News, ctx: &mut Ctx) {
        if let Some(peer) = self.peer_of(owner) {
            ctx.post(Address::Peer(peer), news);
        }
    }

    fn is_on_sale(&self, goods: &Goods, purse: &Purse, ctx: &Ctx) -> bool {
        match goods {
            Goods::Look(look) => self.open_looks.contains(look),
            Goods::LockerTab => purse.tabs < ctx.content::<Storefront>().rules.most_bought_tabs,
        }
    }

    fn report(&self, peer: Peer, ctx: &mut Ctx) {
        let Some(&Visitor { owner, salt, .. }) = self.visitors.get(&peer) else { return };
        let purse = books::read(owner, ctx);
        let prices = ctx.content::<Storefront>().prices.iter();
        let wares = prices.filter(|(goods, _)| purse.as_ref().is_ok_and(|purse| self.is_on_sale(goods, purse, ctx)));
        let wares = wares.map(|(goods, price)| (goods.clone(), *price)).collect();
        let checkouts = ctx.call(Checkouts(owner)).unwrap_or_default();
        let (quote, crossing) = (self.quote(ctx), bridge::crossing(owner, ctx));
        ctx.post(Address::Peer(peer), Statement { salt, owner, purse, quote, wares, checkouts, crossing });
    }

    /// The account of a client that has signed in, and whether it is within its pace.
    fn admit(&mut self, peer: Peer, ctx: &Ctx) -> Option<(Owner, bool)> {
        let visitor = self.visitors.get_mut(&peer)?;
        Some((visitor.owner, visitor.allowance.spend(ctx.content::<Storefront>().rules.requests, ctx.tick())))
    }

    pub fn browse(&mut self, peer: Peer, browse: &Browse, ctx: &mut Ctx) {
        match self.admit(peer, ctx) {
            Some((owner, true)) => {
                self.repay(owner, ctx);
                self.report(peer, ctx);
                let (page, has_more) = books::listings(browse, ctx);
                let name = |seller, ctx: &mut Ctx| Some(ctx.call(FindAccount::Of(seller)).ok()??.name);
                let page = page.into_iter().map(|it| (it.clone(), name(it.seller, ctx).unwrap_or_default())).collect();
                ctx.post(Address::Peer(peer), Listings { page, has_more });
            }
            Some((owner, false)) => self.tell(owner, News::Refused(0, Refusal::TooFast), ctx),
            None => {}
        }
    }

    pub fn run(&mut self, peer: Peer, errand: &Errand, ctx: &mut Ctx) {
        let Some((owner, is_within)) = self.admit(peer, ctx) else { return };
        let planned = match is_within {
            false => Err(Refusal::TooFast),
            true if ctx.get().is_some_and(|Ghosts(ghosts)| ghosts.contains(&peer)) => Err(Refusal::Spectating),
            true => self.plan(owner, errand, ctx),
        };
        match planned {
            Ok(entry) => self.submit(entry, Pending { asker: Asker::Player(errand.clone()), owner, news: None }, ctx),
            Err(why) => self.tell(owner, News::Refused(errand.nonce, why), ctx),
        }
    }

    fn submit(&mut self, entry: Submit, pending: Pending, ctx: &mut Ctx) {
        let ticket = self.pending.add(ctx, pending);
        ctx.send(entry.ticket(ticket));
    }

    pub fn settle(&mut self, Settled { ticket, outcome }: &Settled, ctx: &mut Ctx) {
        let Some(Pending { asker, owner, news }) = self.pending.take(*ticket) else { return };
        let is_new = outcome.as_ref().is_ok_and(|receipt| !receipt.is_repeat);
        news.into_iter().filter(|_| is_new).for_each(|news| self.tell(owner, news, ctx));
        // A key is taken when another server has just made the same entry at another price.
        let done = || match outcome {
            Ok(_) | Err(Unmade::KeyTaken) => Ok(()),
            Err(why) => Err(why.to_string()),
        };
        match asker {
            Asker::Player(errand) if is_new => self.conclude(owner, errand, ctx),
            Asker::Player(errand) => {
                let why = match outcome {
                    Ok(_) | Err(Unmade::KeyTaken) => Refusal::Repeated,
                    Err(Unmade::Busy) => Refusal::TooFast,
                    Err(Unmade::Unavailable | Unmade::Books(_)) => Refusal::Unconfirmed,
                    // The books are now as the ledger found them, so they show the reason.
                    Err(_) => self.plan(owner, &errand, ctx).err().unwrap_or(Refusal::Overtaken),
                };
                self.tell(owner, News::Refused(errand.nonce, why), ctx);
            }
            Asker::Minter(ticket) => ctx.send(Minted { ticket, outcome: done() }),
            Asker::Bridge(ticket) => ctx.send(Credited { ticket, outcome: done() }),
            Asker::Nobody => {}
        }
    }

    fn conclude(&mut self, buyer: Owner, errand: Errand, ctx: &mut Ctx) {
        self.visitors.values_mut().filter(|it| it.owner == buyer).for_each(|it| it.last_done = Some(errand.nonce));
        if let Wish::Take(listing) = &errand.wish {
            let usual_price = ctx.content::<Storefront>().prices.get(&Goods::Look(listing.look.clone())).copied();
            let (seller, look, price) = (listing.seller, listing.look.clone(), listing.price);
            ctx.send(Traded { buyer, seller, look, price, usual_price });
            self.tell(seller, News::Sold(listing.clone()), ctx);
        }
        self.tell(buyer, News::Done(errand), ctx);
    }

    pub fn follow(&mut self, Moved(balances): &Moved, ctx: &mut Ctx) {
        let owners = |currencies: &[&str]| -> BTreeSet<_> {
            let moved = balances.iter().filter(|it| currencies.is_empty() || currencies.contains(&&*it.currency));
            moved.filter_map(|balance| owner_of(&balance.account)).collect()
        };
        owners(&[BTUCOIN, DEBT]).into_iter().for_each(|owner| self.repay(owner, ctx));
        owners(&[books::TABS]).into_iter().for_each(|owner| self.count_tabs(&CountTabs(owner), ctx));
        owners(&[]).into_iter().filter_map(|owner| self.peer_of(owner)).for_each(|peer| self.report(peer, ctx));
    }

    pub fn count_tabs(&self, &CountTabs(owner): &CountTabs, ctx: &mut Ctx) {
        let session = self.peer_of(owner).and_then(|peer| ctx.get::<Sessions>()?.0.remove(&peer));
        if let Some(instance) = session.and_then(|session| session.instance)
            && let Ok(purse) = books::read(owner, ctx)
        {
            ctx.post(Address::Child(instance), TabsBought { owner, count: purse.tabs });
        }
    }
}
