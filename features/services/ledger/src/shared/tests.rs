//! The shared books, with a stand-in for the database.

use super::records::{Entry, Folio, Held, Length, Recallable, key_of};
use crate::Ledger;
use keel_contracts::{
    prelude::*,
    testkit::Kit,
    topics::{
        Ticket,
        secret::Part,
        server::{Order, Report, ServerInfo},
        store::{Decided, Proposal, Verdict},
    },
};
use ledger_contracts::{shared::*, *};

const SERVER: u64 = 7;

fn services() -> Kit<Ledger> {
    let mut kit = Kit::new();
    kit.set(&ServerInfo { id: SERVER, ..ServerInfo::default() });
    kit
}

fn who(name: &str) -> Account {
    Account::holder(name)
}

fn wage(key: &str, amount: i64, to: &str) -> Submit {
    Submit::new(key).pay("gold", amount, &Account::issuer("mint"), &who(to))
}

/// Whether each was a repeat, or why it was refused.
fn outcomes(kit: &mut Kit<Ledger>) -> Vec<Result<bool, Refusal>> {
    kit.sent::<Settled>().into_iter().map(|settled| settled.outcome.map(|receipt| receipt.is_repeat)).collect()
}

fn settle(kit: &mut Kit<Ledger>, batch: impl IntoIterator<Item = Submit>) -> Vec<Result<bool, Refusal>> {
    batch.into_iter().for_each(|submit| _ = kit.send(submit));
    outcomes(kit.tick(1).swap().decide())
}

/// `meanwhile` runs before each of its ticks.
fn audit(kit: &mut Kit<Ledger>, mut meanwhile: impl FnMut(&mut Kit<Ledger>)) -> Result<Vec<Part>, String> {
    kit.send(Order { ticket: Ticket(1), name: "audit".to_owned(), arguments: Vec::new() });
    loop {
        meanwhile(kit);
        if let Some(report) = kit.tick(1).decide().sent::<Report>().pop() {
            return report.outcome;
        }
    }
}

#[test]
fn of_two_buyers_one_gets_the_listing_and_the_other_pays_nothing() {
    let (mut kit, listing) = (services(), Account::hold("listing/1"));
    let stock = Submit::new("stock").entitle("hat", &Account::issuer("shop"), &listing);
    settle(&mut kit, [wage("a", 60, "bob"), wage("b", 60, "cy"), stock]);
    let buy = |buyer: &str| {
        Submit::new(buyer).pay("gold", 50, &who(buyer), &who("ann")).entitle("hat", &listing, &who(buyer)).recallable()
    };
    assert_eq!(
        settle(&mut kit, [buy("bob"), buy("cy"), buy("bob")]),
        [Ok(false), Err(Refusal::Short { has: 0, needs: 1 }), Ok(true)]
    );
    assert_eq!(["ann", "bob", "cy"].map(|name| kit.call(who(name).balance("gold"))), [Ok(50), Ok(10), Ok(60)]);
    assert_eq!(kit.call(Account::issuer("mint").balance("gold")), Ok(-120));
    let bobs: Vec<_> = kit.call(Holdings::Of(who("bob"))).into_iter().map(|leg| leg.balance.currency).collect();
    assert_eq!(bobs, ["gold", "hat"]);
    assert!(kit.call(Holdings::Under { prefix: Account::hold(""), after: None, limit: 9 }).is_empty());
    assert_eq!(kit.call(Recall("bob".to_owned())), Some(buy("bob").post));
    assert_eq!(kit.call(Recall("stock".to_owned())), None);

    let second_hat = Submit::new("again").entitle("hat", &Account::issuer("shop"), &who("bob"));
    assert_eq!(settle(&mut kit, [second_hat]), [Err(Refusal::Bound(who("bob").balance("hat")))]);
}

#[test]
fn a_bad_entry_says_why_and_moves_nothing() {
    let mut kit = services();
    settle(&mut kit, [wage("a", 10, "ann")]);
    for (submit, why) in [
        (wage("b", -5, "ann"), Refusal::Malformed),
        (wage("b", 0, "ann"), Refusal::Malformed),
        (wage("b", 1, "an\u{1f}n"), Refusal::Malformed),
        (wage("b", i64::MAX, "ann"), Refusal::Overflow),
        (wage("b", i64::MAX, "bob").pay("gold", 2, &who("ann"), &who("bob")), Refusal::Malformed),
        (wage("a", 11, "ann"), Refusal::KeyTaken),
        (wage("b", 1, "ann").bound(who("ann").balance("pass"), 1..=1), Refusal::Bound(who("ann").balance("pass"))),
    ] {
        assert_eq!(settle(&mut kit, [submit]), [Err(why)]);
    }
    assert_eq!(kit.call(who("ann").balance("gold")), Ok(10));
}

#[test]
fn money_that_another_server_spent_first_is_not_spent_again() {
    let mut kit = services();
    settle(&mut kit, [wage("a", 10, "ann")]);
    kit.send(Submit::new("gift").pay("gold", 10, &who("ann"), &who("bob"))).tick(1);
    kit.store(&key_of(&who("ann").balance("gold"), 0), Some(&Held(4))).decide();
    assert_eq!(outcomes(&mut kit), [Err(Refusal::Short { has: 4, needs: 10 })]);
}

#[test]
fn a_batch_is_drafted_on_the_one_ahead_and_falls_with_it() {
    let mut kit = services();
    settle(&mut kit, [wage("a", 10, "ann")]);
    let gift = |key: &str, from: &str, to: &str| Submit::new(key).pay("gold", 10, &who(from), &who(to));
    kit.send(gift("b", "ann", "bob")).send(gift("c", "bob", "cy"));
    assert_eq!(outcomes(kit.decide()), [Ok(false), Ok(false)]);

    kit.send(gift("d", "cy", "bob")).send(gift("d", "cy", "bob")).send(gift("e", "bob", "ann"));
    kit.store(&key_of(&who("cy").balance("gold"), 0), Some(&Held(4))).decide();
    assert_eq!(outcomes(&mut kit), [4, 4, 0].map(|has| Err(Refusal::Short { has, needs: 10 })));
    assert_eq!(kit.send(wage("f", 1, "cy")).send(wage("g", 1, "cy")).sent::<Proposal>().len(), 2);
}

#[test]
fn an_archived_key_is_a_repeat_even_once_the_money_has_gone_and_holds_up_no_other_entry() {
    let (mut kit, gift) = (services(), Submit::new("gift").pay("gold", 10, &who("ann"), &who("bob")));
    settle(&mut kit, [wage("a", 10, "ann"), gift.clone()]);
    let mut outcomes = settle(&mut kit, [wage("a", 10, "ann"), wage("b", 1, "cy"), wage("c", 1, "cy"), gift]);
    outcomes.sort_by_key(|outcome| outcome.clone().ok());
    assert_eq!(outcomes, [Ok(false), Ok(false), Ok(true), Ok(true)]);
    assert_eq!(["ann", "bob", "cy"].map(|name| kit.call(who(name).balance("gold"))), [Ok(0), Ok(10), Ok(2)]);
}

#[test]
fn books_from_before_the_archive_are_added_to_and_audited() {
    let mut kit = services();
    let legs = wage("old", 5, "ann").post.legs.into_iter().map(|leg| (key_of(&leg.balance, SERVER), leg.amount));
    let old = Entry { server: SERVER, number: 1, unix_seconds: 0, memo: String::new(), legs: legs.collect() };
    old.legs.iter().for_each(|(key, amount)| _ = kit.store(key, Some(&Held(*amount))));
    kit.store("old", Some(&Recallable(old))).store(&SERVER.to_string(), Some(&Length(1)));
    assert_eq!(settle(&mut kit, [wage("old", 5, "ann"), wage("new", 2, "ann")]), [Ok(true), Ok(false)]);
    let passed = "The audit passed: 2 entries balance, and match 2 balances.\n  mint: -7 gold";
    assert_eq!(audit(&mut kit, |_| {}), Ok(vec![passed.into()]));
}

#[test]
fn nothing_is_confirmed_until_it_is_durable_and_an_outage_refuses_it() {
    let mut kit = services();
    let ticket = kit.send(wage("a", 10, "ann")).tick(5).sent::<Proposal>()[0].ticket;
    assert_eq!((outcomes(&mut kit), kit.call(who("ann").balance("gold"))), (Vec::new(), Ok(0)));
    assert_eq!(outcomes(kit.send(Decided { ticket, verdict: Verdict::Unavailable })), [Err(Refusal::Unavailable)]);
    assert_eq!(settle(&mut kit, [wage("a", 10, "ann")]), [Ok(false)]);
}

#[test]
fn an_audit_passes_while_random_trade_goes_on() {
    for seed in 0..6 {
        let (mut kit, mut rng, mut made) = (services(), Rng::new(seed), 0);
        let mut trade = |kit: &mut Kit<Ledger>| {
            let [key, from, to] = [u32::MAX, 12, 12].map(|limit| rng.below(limit).to_string());
            let from = if from == "0" { Account::issuer("mint") } else { who(&from) };
            let amount = if from.issues { 20 } else { 10 };
            kit.send(Submit { is_recallable: to.len() > 1, ..Submit::new(key).pay("gold", amount, &from, &who(&to)) });
            made += outcomes(kit).into_iter().filter(Result::is_ok).count();
        };
        for _ in 0..150 {
            trade(kit.tick(1).decide());
        }
        assert!(audit(&mut kit, &mut trade).is_ok(), "seed {seed}");
        assert!(made > 20, "seed {seed}");
    }
}

#[test]
fn an_audit_finds_each_kind_of_damage() {
    fn edit(kit: &mut Kit<Ledger>, change: fn(&mut Entry)) {
        let mut entry = kit.stored("b").unwrap();
        change(&mut entry);
        kit.store("b", Some(&entry));
    }
    type Damage = fn(&mut Kit<Ledger>);
    let damages: [(Damage, &str); 9] = [
        (
            |kit| _ = kit.store(&key_of(&who("ann").balance("gold"), 0), Some(&Held(99))),
            "\"ann\" differs from the journal by 94",
        ),
        (|kit| _ = kit.store::<Held>(&key_of(&who("bob").balance("gold"), 0), None), "\"bob\" differs"),
        (|kit| _ = kit.store(&key_of(&who("cy").balance("gold"), 0), Some(&Held(-1))), "below zero"),
        (|kit| _ = kit.store::<Entry>("b", None), "\"b\" is missing"),
        (|kit| _ = kit.store::<Folio>(&Folio::key(SERVER, 2), None), "has 1 of its 2 entries"),
        (|kit| _ = kit.stored::<Entry>("b").map(|other| _ = kit.store("a", Some(&other))), "differs from its copy"),
        (|kit| edit(kit, |entry| entry.legs[0].1 -= 1), "\"b\" is unlawful"),
        (|kit| edit(kit, |entry| entry.number = 1), "no number of its own"),
        (|kit| edit(kit, |entry| entry.number = 3), "beyond the end"),
    ];
    for (damage, finding) in damages {
        let mut kit = services();
        settle(&mut kit, [wage("a", 5, "ann").recallable(), wage("b", 6, "bob")]);
        let passed = "The audit passed: 2 entries balance, and match 3 balances.\n  mint: -11 gold";
        assert_eq!(audit(&mut kit, |_| {}), Ok(vec![passed.into()]));
        damage(&mut kit);
        let said = audit(&mut kit, |_| {}).unwrap_err();
        assert!(said.contains(finding), "{said}");
    }
}
