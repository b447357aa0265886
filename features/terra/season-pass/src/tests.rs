//! The authority with no host, and with sums of its entries in place of the ledger.

use crate::{
    clerk::Clerk,
    link::{Due, Lane, Notice, Pursuit, Refusal, Slot, Wish},
};
use campaign_contracts::{Character, CharacterId, Run};
use keel_contracts::{
    prelude::*,
    testkit::{Kit, Rig},
    topics::{
        net::Peer,
        server::ServerInfo,
        store::{Leases, Owner},
    },
};
use ledger_contracts::{
    Balance, Leg, Receipt,
    shared::{Holdings, Settled, Submit},
};
use market_contracts::{
    looks::entitlement,
    outbox::Chit,
    purse,
    tasks::{Cadence, MatchMerits, MatchPlayed, Merit, Merits, TaskDone, TaskMerits},
};
use online_contracts::{Account, SignedIn};
use realm_contracts::{Ghosts, Mode};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

const OWNER: Owner = Owner(7);
const PEER: Peer = Peer(1);
const PLAYER: Entity = Entity(100);
const SEASON: &str = "first-light";

fn rig() -> Rig {
    Rig::default()
        .file("rules", include_str!("../../../../content/season-pass/rules.ron"))
        .file("seasons", include_str!("../../../../content/season-pass/seasons.ron"))
}

struct Services {
    kit: Kit<Clerk>,
    books: Rc<RefCell<BTreeMap<Balance, i64>>>,
}

impl Services {
    fn with_xp(xp: u32) -> Self {
        let mut services = Self { kit: rig().build().unwrap(), books: Rc::default() };
        let books = services.books.clone();
        services.kit.provide(move |holdings: &Holdings| {
            let legs = books.borrow().clone().into_iter().map(|(balance, amount)| Leg { balance, amount });
            legs.filter(|leg| *holdings == Holdings::Of(leg.balance.account.clone())).collect()
        });
        services.kit.set(&SignedIn([(PEER, Account { owner: OWNER, name: String::new() })].into()));
        services.kit.send(Due { chit: Chit::new(OWNER, "xp".to_owned()), season: SEASON.to_owned(), xp });
        services.news();
        services
    }

    /// Makes every entry, and takes what the player is told besides their statement.
    fn news(&mut self) -> Vec<Notice> {
        let mut waiting = self.kit.sent::<Submit>();
        while !waiting.is_empty() {
            for Submit { ticket, post, .. } in waiting {
                post.legs
                    .into_iter()
                    .for_each(|leg| *self.books.borrow_mut().entry(leg.balance).or_default() += leg.amount);
                self.kit.send(Settled { ticket, outcome: Ok(Receipt { entry: 1, is_repeat: false }) });
            }
            waiting = self.kit.sent();
        }
        self.kit.sent::<Notice>().into_iter().filter(|notice| !matches!(notice, Notice::Statement(_))).collect()
    }

    fn ask(&mut self, wish: Wish) -> Vec<Notice> {
        self.kit.request(PEER, wish).swap();
        self.news()
    }
}

fn claim(lane: Lane, tier: u8) -> Wish {
    Wish::Claim(SEASON.to_owned(), Some(Slot { tier, lane }))
}

#[test]
fn a_wish_that_breaks_a_rule_is_refused_with_the_reason_and_moves_nothing() {
    let mut services = Services::with_xp(1199);
    services.ask(claim(Lane::Basic, 2));
    services.books.borrow_mut().insert(purse(OWNER).balance(entitlement("decal_star")), 1);
    let before = services.books.borrow().clone();
    for (wish, why) in [
        (claim(Lane::Basic, 1), Refusal::Owned),
        (claim(Lane::Basic, 2), Refusal::Claimed),
        (claim(Lane::Basic, 3), Refusal::NotReached),
        (claim(Lane::Advanced, 1), Refusal::NeedsAdvanced),
        (claim(Lane::Basic, 0), Refusal::Unknown),
        (claim(Lane::Basic, 255), Refusal::Unknown),
        (Wish::Claim(SEASON.to_owned(), None), Refusal::NothingReady),
        (Wish::Buy(SEASON.to_owned(), 1), Refusal::PriceChanged),
        (Wish::Buy("x".repeat(9999), 500), Refusal::Unknown),
    ] {
        assert_eq!(services.ask(wish), [Notice::Refused(why)]);
    }
    assert_eq!(*services.books.borrow(), before);
    let flood: Vec<_> = (0..30).flat_map(|_| services.ask(Wish::Consult)).collect();
    assert_eq!(flood, vec![Notice::Refused(Refusal::TooFast); 20]);
}

#[test]
fn a_purchase_grants_the_advanced_rewards_of_the_tiers_reached_and_no_others() {
    let (mut services, buy) = (Services::with_xp(1200), Wish::Buy(SEASON.to_owned(), 500));
    services.kit.set(&Ghosts([PEER].into()));
    assert_eq!(services.ask(buy.clone()), [Notice::Refused(Refusal::Spectating)]);
    services.kit.set(&Ghosts::default());
    let granted = (1..=3).map(|tier| Notice::Claimed(SEASON.to_owned(), Slot { tier, lane: Lane::Advanced }));
    assert_eq!(services.ask(buy.clone()), Vec::from_iter([Notice::Bought].into_iter().chain(granted)));
    let books = services.books.borrow().clone();
    let moved = books.iter().filter(|(it, _)| it.account == purse(OWNER)).map(|(it, by)| (it.currency.as_str(), *by));
    let expected = [("look/emote_cheer", 1), ("look/plate_circuit", 1), ("look/wrap_tide", 1), ("lumenar", -500)];
    assert_eq!(Vec::from_iter(moved), expected);
    assert_eq!(services.ask(buy), [Notice::Refused(Refusal::AlreadyAdvanced)]);
}

#[test]
fn xp_goes_to_the_newest_season_or_a_chosen_old_one_and_solo_earns_none() {
    let newer = r##"{"thaw": (number: 2, name: "Thaw", about: "", color: "#fff", lumenar: 9, tiers: [(xp: 1)])}"##;
    let enter = |server: Option<ServerInfo>| {
        let mut kit: Kit<Clerk> = rig().overlay("seasons", newer).build().unwrap();
        server
            .into_iter()
            .for_each(|it| _ = kit.set(&it).set(&Leases { owners: [(PEER, OWNER)].into(), is_down: false }));
        let run = Run { character: CharacterId(OWNER.id(1)), number: 0 };
        kit.put(PLAYER, Some(&Character { run, ..Character::default() }));
        kit.provide(|_: &TaskMerits| Merits([(Merit::Weekly, 1)].into()));
        kit.send(TaskDone { body: PLAYER, key: "task".to_owned(), cadence: Cadence::Weekly });
        kit.request(PEER, Wish::Pursue(SEASON.to_owned())).request(PEER, Wish::Pursue("none".to_owned())).swap();
        kit.provide(|_: &MatchMerits| Merits([(Merit::Win, 1)].into()));
        kit.send(MatchPlayed { body: PLAYER, mode: Mode::Raid, is_win: true, has_scored: true });
        let earned = Vec::from_iter(kit.sent::<Due>().into_iter().map(|due| (due.season, due.xp)));
        (earned, kit.row::<Pursuit>(PLAYER))
    };
    let (earned, pursuit) = enter(Some(ServerInfo { instance: Some("hall".to_owned()), ..ServerInfo::default() }));
    assert_eq!(earned, [("thaw".to_owned(), 400), (SEASON.to_owned(), 150)]);
    assert_eq!(pursuit, Some(Pursuit(SEASON.to_owned())));
    assert_eq!(enter(None), (Vec::new(), None));
}

#[test]
fn deeds_that_were_done_without_the_pass_earn_their_xp_once_at_the_next_arrival() {
    let mut kit: Kit<Clerk> = rig().build().unwrap();
    kit.set(&ServerInfo { instance: Some("hall".to_owned()), ..ServerInfo::default() });
    kit.set(&Leases { owners: [(PEER, OWNER)].into(), is_down: false });
    let character = Character { run: Run { character: CharacterId(OWNER.id(1)), number: 0 }, ..Character::default() };
    let mut arrive = |dailies| {
        kit.provide(move |_: &TaskMerits| Merits([(Merit::Daily, dailies), (Merit::Hard, 1)].into()));
        kit.provide(|_: &MatchMerits| Merits([(Merit::Match, 2), (Merit::Win, 4)].into()));
        kit.put::<Character>(PLAYER, None).swap().put(PLAYER, Some(&character)).sent::<Due>()
    };
    let dues = [3, 3, 0, 4].map(&mut arrive);
    let xp = dues.each_ref().map(|dues| Vec::from_iter(dues.iter().map(|due| due.xp)));
    assert_eq!(xp, [vec![300, 1000, 200, 600], vec![], vec![], vec![100]]);
    assert_ne!(dues[0][0].chit.key, dues[3][0].chit.key);
}

#[test]
fn content_that_would_reward_power_or_sell_credits_is_refused() {
    for (tier, told) in [
        (r#"basic: Frame("auto_adaptive")"#, "Frame"),
        ("basic: Lumenar(5)", "Lumenar"),
        ("skill_points: 1", "skill_points"),
        ("advanced: Credits(5)", "Credits cannot be bought"),
        ("basic: Credits(501)", "1 to 500"),
        (r#"basic: Look("a"), advanced: Look("a")"#, "twice"),
    ] {
        let overlay = format!("{{{SEASON:?}: (tiers: [(xp: 1, {tier})])}}");
        let problems = format!("{:?}", rig().overlay("seasons", &overlay).build::<Clerk>().err());
        assert!(problems.contains(told), "{problems}");
    }
}
