//! The rules that depend on the date, or on where a client is, with no host.

use crate::{
    link::*,
    name::Name,
    refusal::Refusal,
    services::{Services, records::*},
};
use keel_contracts::{
    prelude::*,
    saved,
    testkit::{Kit, Rig},
    topics::{
        Date, Ticket,
        net::Peer,
        secret::{Done, Entrust, Part, Product, Secret, Task, Work},
        server::{Order, Report, ServerInfo, Session, Sessions},
        store::{Decided, Owner, Proposal, Verdict},
        ui::SecretHandle,
    },
};
use online_contracts::Erased;

/// The key of RFC 6238's test vectors, and its codes for two steps in a row.
const RFC_KEY: &str = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const RFC_CODES: [(u64, &str); 2] = [(1_111_111_109, "081804"), (1_111_111_111, "050471")];
const RIGHT: SecretHandle = SecretHandle(1);
const WRONG: SecretHandle = SecretHandle(2);
const DAY: u64 = 86_400;

/// A secret's text is its number, and every proposal is saved.
pub fn stand_in_for_the_host(wiring: &mut Wiring<Services>) {
    fn write<R: Record>((collection, key): &(String, String), bytes: Option<&Vec<u8>>, ctx: &mut Ctx) {
        if collection == R::COLLECTION {
            let record = bytes.map(|bytes| saved::decode::<R>(bytes).unwrap());
            if let Some(record) = record { ctx.save(key, &record) } else { ctx.erase::<R>(key) }.unwrap();
        }
    }
    wiring.sends::<Done>().sends::<Decided>();
    wiring.on(|_, Task { ticket, work }: &Task, ctx| {
        let text = |secret: &Secret| if let Secret::Confided(_, it) = secret { it.0.to_string() } else { panic!() };
        let product = match work {
            Work::Hash { password: secret, .. } | Work::Digest(secret) => Product::Text(text(secret)),
            Work::Verify(password, hash) => Product::Matches(*hash == Some(text(password))),
            Work::Mint => Product::Minted { token: Secret::Held(ticket.0), digest: ticket.0.to_string() },
            Work::Random => Product::Text(RFC_KEY.to_owned()),
            Work::Authenticate { .. } => unreachable!(),
        };
        ctx.send(Done { ticket: *ticket, outcome: Ok(product) });
    });
    wiring.on(|_, proposal: &Proposal, ctx| {
        for (place, term) in &proposal.terms {
            for write in [write::<Member>, write::<ByName>, write::<ByToken>, write::<Counter>, write::<Invite>] {
                write(place, term.after.as_ref().map(|(.., bytes)| bytes), ctx);
            }
        }
        ctx.send(Decided { ticket: proposal.ticket, verdict: Verdict::Saved });
    });
}

/// A server that listens beyond loopback.
struct Server {
    kit: Kit<Services>,
    peer: Peer,
    seconds: u64,
}

impl Server {
    fn new(settings: &str) -> Self {
        let rules = include_str!("../../../../content/accounts/rules.ron");
        let mut kit = Rig::default().file("rules", rules).settings(settings).build::<Services>().unwrap();
        kit.set(&ServerInfo { is_public: true, ..ServerInfo::default() });
        let mut server = Self { kit, peer: Peer(0), seconds: RFC_CODES[0].0 };
        server.wait(0);
        server
    }

    fn open() -> Self {
        Self::new("(invite: Never)")
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.seconds += seconds;
        self.kit.set(&Date { unix_seconds: self.seconds }).swap();
        self
    }

    /// A new client takes the last one's place.
    fn visit(&mut self, origin: &str) -> &mut Self {
        self.peer.0 += 1;
        let session = Session { origin: origin.to_owned(), is_local: origin == "local", ..Session::default() };
        self.kit.set(&Sessions([(self.peer, session)].into()));
        self
    }

    fn ask(&mut self, wish: Wish) -> Result<Step, Refusal> {
        let word = self.kit.request(self.peer, Ask { wish, stays: true }).sent::<Word>().pop().unwrap();
        word.answer.unwrap().map(|_| word.door.step)
    }

    fn register(&mut self, name: &str, invite: &str) -> Result<Step, Refusal> {
        self.ask(Wish::Register { name: name.into(), password: NewPassword(RIGHT, RIGHT), invite: invite.into() })
    }

    fn sign_in(&mut self, name: &str, password: SecretHandle) -> Result<Step, Refusal> {
        self.ask(Wish::SignIn { name: name.into(), password })
    }

    fn token(&mut self) -> SecretHandle {
        handle(&self.kit.sent::<Entrust>().pop().unwrap().secret)
    }

    fn admin(&mut self, name: &str, arguments: &[&str]) -> Part {
        let arguments = arguments.iter().map(ToString::to_string).collect();
        self.kit.send(Order { ticket: Ticket(1), name: name.into(), arguments });
        self.kit.sent::<Report>().pop().unwrap().outcome.unwrap().pop().unwrap()
    }
}

fn handle(secret: &Secret) -> SecretHandle {
    if let Secret::Held(number) = secret { SecretHandle(*number) } else { panic!("{secret:?} was not minted") }
}

const ADMITTED: Result<Step, Refusal> = Ok(Step::Waiting(Hold::Loading));

#[test]
fn names_that_could_be_taken_for_each_other_have_one_key() {
    let key = |name| Name::vet(name).unwrap().key();
    let alike = [
        ("Asha", "aSHA"),
        ("Asha", "Аshа"),
        ("Bolt", "B01t"),
        ("Ian", "lan"),
        ("Zoë", "Zoe\u{308}"),
        ("Max", "Ｍａｘ"),
        ("Straße", "STRASSE"),
        ("Kato", "ΚΑΤΟ"),
        ("ash cantor", "Ash_Cantor"),
    ];
    alike.into_iter().for_each(|(one, other)| assert_eq!(key(one), key(other), "{one}"));
    for (one, other) in [("Zoë", "Zoe"), ("p1-1", "p11"), ("कमल", "कमाल"), ("李明", "李朋")] {
        assert_ne!(key(one), key(other), "{one}");
    }
    for name in ["", "a", &"a".repeat(25), &"a".repeat(100_000)] {
        assert_eq!(Name::vet(name).err(), Some(Refusal::NameLength));
    }
    for name in ["a\u{200b}b", "a\u{202e}b", "a\nb", "a\u{3164}", "a\u{fe0f}", "@7/x", "-a", "a  b", "<b>x"] {
        assert_eq!(Name::vet(name).err(), Some(Refusal::NameLetters), "{name:?}");
    }
}

#[test]
fn a_public_server_asks_only_other_computers_for_its_invite_code() {
    let mut server = Server::new("()");
    assert_eq!(server.visit("local").register("asha", ""), ADMITTED);
    let code = server.kit.sent::<Aside>().pop().unwrap().invite_code.unwrap();
    assert_eq!(server.admin("invite", &[]), Part::Text(code.clone()));

    assert_eq!(server.visit("far").register("bram", ""), Err(Refusal::WrongInvite));
    assert_eq!(server.register("asha", "AAAA-AAAA-AAAA"), Err(Refusal::WrongInvite));
    assert_eq!(server.register("bram", &code.to_lowercase().replace('-', "")), ADMITTED);
    assert_eq!(server.kit.sent::<Aside>(), []);
    assert_eq!(Server::open().visit("far").register("bram", ""), ADMITTED);
}

#[test]
fn strangers_who_guess_are_slowed_and_the_owner_still_gets_in() {
    let mut server = Server::open();
    server.visit("home").register("asha", "").unwrap();
    for name in ["asha", "nobody"] {
        (0..5).for_each(|_| assert_eq!(server.visit("far").sign_in(name, WRONG), Err(Refusal::WrongNameOrPassword)));
        assert_eq!(server.sign_in(name, RIGHT), Err(Refusal::Throttled { seconds: 60 }));
    }
    assert_eq!(server.visit("farther").sign_in("ASHA", WRONG), Err(Refusal::WrongNameOrPassword));
    assert_eq!(server.sign_in("asha", WRONG), Err(Refusal::Throttled { seconds: 120 }));
    assert_eq!(server.visit("home").sign_in("asha", RIGHT), ADMITTED);
    assert_eq!(server.wait(120).visit("far").sign_in("asha", RIGHT), ADMITTED);
}

#[test]
fn one_origin_may_fail_and_register_only_so_often() {
    let mut server = Server::open();
    (0..10).for_each(|n| assert_eq!(server.visit("far").register(&format!("bot{n}"), ""), ADMITTED));
    let token = server.token();
    assert_eq!(server.visit("far").register("more", ""), Err(Refusal::Throttled { seconds: 600 }));
    (0..20).for_each(|n| assert_eq!(server.sign_in(&format!("n{n}"), WRONG), Err(Refusal::WrongNameOrPassword)));
    assert_eq!(server.sign_in("bot2", RIGHT), Err(Refusal::Throttled { seconds: 30 }));
    assert_eq!(server.ask(Wish::Resume(token, None)), ADMITTED);
    assert_eq!(server.visit("near").sign_in("bot2", RIGHT), ADMITTED);

    (0..60).for_each(|_| assert_eq!(server.visit("noisy").ask(Wish::Unlink), Err(Refusal::OutOfTurn)));
    assert_eq!(server.ask(Wish::Unlink), Err(Refusal::Throttled { seconds: 1 }));
}

#[test]
fn tokens_and_reset_codes_run_out() {
    let mut server = Server::open();
    server.visit("home").register("asha", "").unwrap();
    let first = server.token();
    assert_eq!(server.wait(90 * DAY - 1).visit("home").ask(Wish::Resume(first, None)), ADMITTED);
    assert_eq!(server.wait(1).visit("home").ask(Wish::Resume(first, None)), Err(Refusal::Lapsed));

    let tokens = [(); 9].map(|()| server.visit("home").sign_in("asha", RIGHT).map(|_| server.token()).unwrap());
    assert_eq!(server.visit("home").ask(Wish::Resume(tokens[0], None)), Err(Refusal::Lapsed));
    assert_eq!(server.ask(Wish::Resume(tokens[1], None)), ADMITTED);

    for (wait, outcome) in [(DAY, Err(Refusal::WrongResetCode)), (DAY - 1, ADMITTED)] {
        let Part::Secret(code) = server.admin("reset-password", &["asha"]) else { panic!("there is no code") };
        let wish = Wish::Redeem { name: "asha".into(), code: handle(&code), password: NewPassword(WRONG, WRONG) };
        assert_eq!(server.wait(wait).visit("home").ask(wish), outcome);
    }
}

#[test]
fn each_totp_code_works_once_and_guesses_are_slowed() {
    let (mut server, [first, second]) = (Server::open(), RFC_CODES.map(|(_, code)| code.to_owned()));
    server.visit("home").register("asha", "").unwrap();
    assert_eq!(server.ask(Wish::BeginTotp(WRONG)), Err(Refusal::WrongPassword));
    assert_eq!(server.ask(Wish::ConfirmTotp(first.clone())), Err(Refusal::OutOfTurn));
    server.ask(Wish::BeginTotp(RIGHT)).and_then(|_| server.ask(Wish::ConfirmTotp(first.clone()))).unwrap();

    assert_eq!(server.visit("home").sign_in("asha", RIGHT), Ok(Step::Challenged));
    assert_eq!(server.ask(Wish::EndTotp(second.clone())), Err(Refusal::OutOfTurn));
    for code in [&first, "000000", "", "12345678901", "١٢٣٤٥٦"] {
        assert_eq!(server.ask(Wish::Code(code.to_owned())), Err(Refusal::WrongCode));
    }
    assert_eq!(server.ask(Wish::Code(second.clone())), Err(Refusal::Throttled { seconds: 300 }));
    assert_eq!(server.wait(300).ask(Wish::Code(second.clone())), Err(Refusal::WrongCode));

    let mut server = Server::open();
    server.visit("home").register("bram", "").unwrap();
    server
        .wait(RFC_CODES[1].0 - RFC_CODES[0].0)
        .ask(Wish::BeginTotp(RIGHT))
        .and_then(|_| server.ask(Wish::ConfirmTotp(first.clone())))
        .unwrap();
    assert_eq!(server.ask(Wish::EndTotp(first)), Err(Refusal::WrongCode));
    server.ask(Wish::EndTotp(second)).unwrap();
    assert_eq!(server.visit("home").sign_in("bram", RIGHT), ADMITTED);
}

#[test]
fn a_server_that_starts_tells_the_features_of_every_deleted_account() {
    let rules = include_str!("../../../../content/accounts/rules.ron");
    let mut kit = Rig::default().file("rules", rules).build::<Services>().unwrap();
    kit.set(&ServerInfo::default());
    ["12", "7"].into_iter().for_each(|key| _ = kit.store(key, Some(&Grave { unix_seconds: 0 })));
    kit.tick(2 * TICK_HZ);
    assert_eq!(kit.sent::<Erased>(), [12, 7].map(|number| Erased(Owner(number))));
}
