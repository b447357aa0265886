//! The authority half with no host, for what takes days, a crowd or a forged request.

mod cases;
mod pager;
mod signals;

use crate::{
    Authority,
    answer::{Done, Refusal},
    case::{Act, Case, Category},
    link::{Ask, Complaint, Desk, Notice, Outlook, Scene},
    services::{pager::Channel, records::descending},
};
use campaign_contracts::CharacterId;
use keel_contracts::{
    prelude::*,
    testkit::{Kit, Rig},
    topics::{
        Date, Ticket,
        net::Peer,
        secret::Part,
        server::{Order, Report, ServerInfo},
        store::Owner,
    },
};
use online_contracts::{Account, FindAccount, SignedIn};
use realm_contracts::{Haunt, Passenger, Player, Presence};

const RULES: &str = include_str!("../../../../../content/trust/rules.ron");
const START_SECONDS: u64 = 1_900_000_000;
const PLAYERS: u32 = 12;
const VOLUNTEER: u32 = 11;
const STUDIO: u32 = 12;

fn kit() -> Kit<Authority> {
    Rig::default().file("rules", RULES).settings(r#"(case_link: "keel://example.org/terra-firma/")"#).build().unwrap()
}

fn account(number: u32) -> Account {
    Account { owner: Owner(number), name: format!("player{number}") }
}

/// Each player's peer and account have one number, and all stand in `ring-1`.
struct Server {
    kit: Kit<Authority>,
    presence: Presence,
    seconds: u64,
}

impl Server {
    fn new() -> Self {
        let mut kit = kit();
        let secrets = [Channel::Volunteer, Channel::Studio].map(|channel| channel.secret().to_owned()).into();
        kit.set(&ServerInfo { id: 0xab, name: "Halcyon".to_owned(), secrets, ..ServerInfo::default() });
        let accounts = || (1..=PLAYERS).map(|number| (Peer(number.into()), account(number)));
        let player = |(peer, Account { owner, .. })| {
            let (character, name) = (CharacterId(owner.id(1)), format!("Operative {}", owner.0));
            let passenger = Passenger { character, name, ..Passenger::default() };
            (peer, Player { owner, passenger, instance: "ring-1".to_owned(), ..Player::default() })
        };
        let presence = Presence(accounts().map(player).collect());
        kit.set(&Date { unix_seconds: START_SECONDS }).set(&SignedIn(accounts().collect())).set(&presence);
        kit.provide(|_: &Haunt| true).provide(|question: &FindAccount| {
            (1..=PLAYERS).map(account).find(|account| match question {
                FindAccount::Named(name) => account.name == *name,
                FindAccount::Of(owner) => account.owner == *owner,
            })
        });
        let mut server = Self { kit, presence, seconds: START_SECONDS };
        server.order("set-role player11 volunteer").unwrap();
        server.order("set-role player12 studio").unwrap();
        server
    }

    /// Moves the date on, and runs one second.
    fn wait(&mut self, seconds: u64) {
        self.seconds += seconds;
        self.kit.set(&Date { unix_seconds: self.seconds }).tick(TICK_HZ).decide();
    }

    fn change(&mut self, number: u32, change: impl FnOnce(&mut Player)) {
        change(self.presence.0.get_mut(&Peer(number.into())).unwrap());
        self.kit.set(&self.presence);
    }

    fn order(&mut self, line: &str) -> Result<String, String> {
        let mut words = line.split(' ').map(str::to_owned);
        let order = Order { ticket: Ticket(1), name: words.next().unwrap(), arguments: words.collect() };
        let outcome = self.kit.send(order).decide().sent::<Report>().pop().unwrap().outcome;
        outcome.map(|parts| if let [Part::Text(text)] = &parts[..] { text.clone() } else { panic!("{parts:?}") })
    }

    fn ask(&mut self, number: u32, ask: Ask) -> Vec<Notice> {
        self.kit.sent::<Notice>();
        self.kit.request(Peer(number.into()), ask).decide().sent()
    }

    fn answer(&mut self, number: u32, ask: Ask) -> Result<Done, Refusal> {
        let mut notices = self.ask(number, ask).into_iter();
        notices.find_map(|notice| if let Notice::Answer(answer) = notice { Some(answer) } else { None }).unwrap()
    }

    fn report(&mut self, reporter: u32, target: u32) -> Result<Done, Refusal> {
        self.answer(reporter, Ask::Report(complaint(target)))
    }

    fn act(&mut self, number: u32, case: u32, act: Act) -> Result<Done, Refusal> {
        self.answer(number, Ask::Act(case, act))
    }

    fn desk(&mut self, number: u32, outlook: Outlook) -> Desk {
        let notice = self.ask(number, Ask::Browse(Some(outlook))).pop();
        self.ask(number, Ask::Browse(None));
        if let Some(Notice::Desk(desk)) = notice { *desk } else { panic!("{notice:?}") }
    }

    fn case(&self, number: u32) -> Option<Case> {
        self.kit.stored(&descending(number))
    }
}

fn complaint(target: u32) -> Complaint {
    let (target, text) = (Owner(target), "went through a wall".to_owned());
    Complaint { target, category: Category::Movement, text, has_clip: true, has_chat: false, of_match: None }
}
