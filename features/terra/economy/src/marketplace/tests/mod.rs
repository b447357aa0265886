//! The Marketplace with no host, over a stand-in for the ledger.

mod deals;
mod minting;
mod sums;

use super::link::{Browse, Errand, News, Purse, Refusal, Statement, Wish};
use crate::{authority::Authority, tests::authority_rig};
use keel_contracts::{
    prelude::*,
    testkit::Kit,
    topics::{
        Date, Ticket,
        canvas::{Canvas, Color},
        net::Peer,
        server::ServerInfo,
        store::Owner,
    },
};
use ledger_contracts::{
    Account, Balance, Leg, Post, Receipt, Refusal as Unmade,
    shared::{Holdings, Moved, Recall, Settled, Submit},
};
use market_contracts::{
    Cents, Coins, Mint, Minted,
    looks::{Kind, Look, Looks},
};
use online_contracts::SignedIn;
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

const ASHA: u32 = 1;
const BRAM: u32 = 2;
const CLEO: u32 = 3;
const NOW: u64 = 1_000_000;

fn coins(text: &str) -> Coins {
    text.parse().unwrap()
}

#[derive(Default)]
struct Books {
    amounts: BTreeMap<Balance, i64>,
    journal: BTreeMap<String, Post>,
}

impl Books {
    fn enter(&mut self, Submit { post, bounds, .. }: &Submit) -> Result<Receipt, Unmade> {
        let (key, mut amounts) = (post.key.clone().ok_or(Unmade::Malformed)?, self.amounts.clone());
        let is_repeat = self.journal.contains_key(&key);
        if !is_repeat {
            post.legs.iter().for_each(|leg| *amounts.entry(leg.balance.clone()).or_default() += leg.amount);
            if amounts.iter().any(|(balance, amount)| !balance.account.issues && *amount < 0)
                || bounds.iter().any(|it| !(it.min..=it.max).contains(amounts.get(&it.balance).unwrap_or(&0)))
            {
                return Err(Unmade::Short { has: 0, needs: 1 });
            }
            self.amounts = amounts;
            self.journal.insert(key, post.clone());
        }
        Ok(Receipt { entry: 1, is_repeat })
    }

    fn holdings(&self, holdings: &Holdings) -> Vec<Leg> {
        let is_wanted = |it: &Balance| match holdings {
            Holdings::Of(account) => it.account == *account,
            Holdings::Under { prefix, after, .. } => {
                it.account.name.starts_with(&prefix.name) && Some(it) > after.as_ref()
            }
        };
        let held = self.amounts.iter().filter(|(balance, amount)| **amount > 0 && is_wanted(balance));
        held.map(|(balance, amount)| Leg { balance: balance.clone(), amount: *amount }).collect()
    }
}

struct Bazaar {
    kit: Kit<Authority>,
    books: Rc<RefCell<Books>>,
    nonce: u64,
}

impl Bazaar {
    fn new(settings: &str) -> Self {
        let rig =
            authority_rig().settings(settings).overlay("marketplace", "(requests: (burst: 200, refill_seconds: 1))");
        let (mut kit, books): (Kit<Authority>, Rc<RefCell<Books>>) = (rig.build().unwrap(), Rc::default());
        let [a, b, c] = [(); 3].map(|()| books.clone());
        kit.provide(move |it: &Balance| Ok(a.borrow().amounts.get(it).copied().unwrap_or(0)));
        kit.provide(move |it: &Holdings| b.borrow().holdings(it));
        kit.provide(move |Recall(key): &Recall| c.borrow().journal.get(key).cloned());
        let look = |id: &str| {
            let (name, about, picture) = (id.to_owned(), String::new(), Canvas::new([1.0; 2]));
            let is_exclusive = id == "mat_founder";
            (id.to_owned(), Look { name, about, kind: Kind::Material, color: Color::hex(0), is_exclusive, picture })
        };
        let player = |id: u32| (Peer(id.into()), online_contracts::Account { owner: Owner(id), name: id.to_string() });
        kit.set(&ServerInfo::default()).set(&Date { unix_seconds: NOW });
        kit.set(&Looks(["mat_ember", "mat_aurora", "mat_founder"].map(look).into()));
        kit.set(&SignedIn([ASHA, BRAM, CLEO].map(player).into())).tick(1);
        Self { kit, books, nonce: 0 }
    }

    fn settle(&mut self) -> &mut Self {
        let batch = self.kit.swap().sent::<Submit>();
        for submit in &batch {
            let outcome = self.books.borrow_mut().enter(submit);
            self.kit.send(Settled { ticket: submit.ticket, outcome });
            self.kit.send(Moved(submit.post.legs.iter().map(|leg| leg.balance.clone()).collect()));
        }
        if batch.is_empty() { self } else { self.settle() }
    }

    fn minted(&mut self) -> Result<(), String> {
        self.settle().kit.sent::<Minted>().pop().unwrap().outcome
    }

    fn mint(&mut self, key: &str, who: u32, cents: u32) -> Result<(), String> {
        let (key, cause) = (key.to_owned(), String::new());
        self.kit.send(Mint {
            ticket: Ticket(1),
            key,
            owner: Owner(who),
            value: Cents(cents),
            cause,
            is_returnable: true,
        });
        self.minted()
    }

    fn grant(&mut self, who: u32, currency: &str, amount: i64) -> &mut Self {
        *self.books.borrow_mut().amounts.entry(market_contracts::purse(Owner(who)).balance(currency)).or_default() +=
            amount;
        self
    }

    fn ask(&mut self, who: u32, wish: Wish) -> &mut Self {
        self.nonce += 1;
        self.kit.request(Peer(who.into()), Errand { nonce: self.nonce, wish });
        self
    }

    fn outcomes(&mut self) -> Vec<Result<(), Refusal>> {
        let outcome = |news| match news {
            News::Done(_) => Some(Ok(())),
            News::Refused(_, why) => Some(Err(why)),
            _ => None,
        };
        self.settle().kit.sent::<News>().into_iter().filter_map(outcome).collect()
    }

    fn wish(&mut self, who: u32, wish: Wish) -> Result<(), Refusal> {
        self.ask(who, wish).outcomes().remove(0)
    }

    #[track_caller]
    fn refuses(&mut self, who: u32, wish: Wish, why: impl Into<Refusal>) {
        let before = self.books.borrow().amounts.clone();
        assert_eq!(self.wish(who, wish), Err(why.into()));
        assert_eq!(self.books.borrow().amounts, before);
    }

    fn statement(&mut self, who: u32) -> Statement {
        self.kit.request(Peer(who.into()), Browse::default()).sent::<Statement>().pop().unwrap()
    }

    fn purse(&mut self, who: u32) -> Purse {
        self.statement(who).purse.unwrap()
    }

    fn coins_of(&self, holder: &str) -> Coins {
        Coins(self.books.borrow().amounts.get(&Account::holder(holder).balance("btucoin")).copied().unwrap_or(0))
    }
}

fn convert(amount: &str, price: &str, lumenar: u64) -> Wish {
    Wish::Convert { coins: coins(amount), price: price.parse().unwrap(), lumenar }
}
