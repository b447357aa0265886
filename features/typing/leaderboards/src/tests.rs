//! Each half alone. `tests/tests/typing/versus.rs` has them together, on a real server.

use crate::{
    board::{Board, Level, Scope},
    client::Client,
    link::{Ask, Word},
    services::Services,
    widget,
};
use keel_contracts::{
    Feature, TICK_HZ,
    testkit::{Kit, Rig},
    topics::{
        client::{Connection, Status},
        net::Peer,
        store::Owner,
        ui::{Action, UiAction},
    },
};
use online_contracts::{Account, SignedIn, Standing};
use starfall_contracts::field::{Mission, Mode, Recording, Setup, Verify};
use typing_contracts::{
    clearing::Clearings,
    hub::{GoTo, OpenPage},
    keyboard::Stroke,
    lexicon::{Lexicon, WordTier},
    passage::{Sprint, Sprinted, TimedKey},
    profile::Profile,
    waves::CompareWave,
};
use versus_contracts::{Edition, Proof, Refusal, Run, Won};

fn lexicon() -> Lexicon {
    let words = WordTier::ALL.map(|tier| (tier, vec!["star".to_owned(), "fall".to_owned()]));
    Lexicon { words: words.into(), ..Lexicon::default() }
}

fn kit<F: Feature>(rig: Rig) -> Kit<F> {
    let mut kit = rig.file("rules", include_str!("../../../../content/leaderboards/rules.ron")).build().unwrap();
    kit.set(&lexicon());
    kit
}

fn client() -> Kit<Client> {
    kit(Rig::default().file("look", include_str!("../../../../content/leaderboards/look.ron")))
}

fn account(who: u32) -> Account {
    Account { owner: Owner(who), name: format!("<b>{{{who}}}/</b>") }
}

/// Over 30 seconds, each key is 0.4 WPM.
fn sprinted(seed: u64, count: u32) -> Sprinted {
    let key = |(nth, letter): (u32, &char)| TimedKey { at_ms: nth * 100, stroke: Stroke::Char(*letter) };
    let keys = (0..count).zip(Sprint::HalfMinute.passage(&lexicon(), seed).text()).map(key).collect();
    Sprinted { mode: Sprint::HalfMinute, seed, keys }
}

fn sprint(seed: u64, count: u32) -> Proof {
    Proof { edition: Edition::of(&lexicon()), run: Run::Sprint(sprinted(seed, count)), score: u64::from(count) * 40 }
}

fn flight(change: impl FnOnce(&mut Recording)) -> Proof {
    let (mode, mission, loadout) = (Mode::Solo, Mission::default(), Default::default());
    let setup = Setup { mode, mission, seed: 5, loadout, ascensions: 0, weak_keys: String::new() };
    let mut recording = Recording { setup, edition: 0, refits: Vec::new(), inputs: Vec::new() };
    change(&mut recording);
    Proof { edition: Edition::of(&lexicon()), run: Run::flight(&recording), score: 1 }
}

/// Players 1 and 2 have joined, and 3 has not.
fn server() -> Kit<Services> {
    let mut kit = kit(Rig::default());
    kit.set(&SignedIn((1..=3).map(|who| (Peer(who.into()), account(who))).collect()));
    kit.request(Peer(1), Ask::Join).request(Peer(2), Ask::Join).decide().sent::<Word>();
    kit
}

fn verdict(kit: &mut Kit<Services>) -> Option<Result<u32, Refusal>> {
    if let Word::Verdict { bests, .. } = kit.decide().sent().pop()? { Some(bests) } else { None }
}

fn post(kit: &mut Kit<Services>, who: u64, proof: Proof) -> Option<Result<u32, Refusal>> {
    verdict(kit.request(Peer(who), Ask::Post(proof)).swap())
}

fn leaders(kit: &mut Kit<Services>, board: Board) -> Vec<(Account, u64)> {
    let Some(Word::Sheet(sheet)) = kit.request(Peer(3), Ask::Look(board)).sent().pop() else { panic!("no sheet") };
    sheet.leaders.into_iter().map(|entry| (entry.account, entry.mark.score)).collect()
}

#[test]
fn a_board_keeps_each_members_best_under_their_name_as_it_is() {
    let kit = &mut server();
    let posts = [(1, 1, 100), (2, 2, 150), (1, 3, 200), (1, 4, 200), (1, 5, 50)];
    assert_eq!(posts.map(|(who, seed, keys)| post(kit, who, sprint(seed, keys)).unwrap()), [1, 1, 1, 0, 0].map(Ok));
    assert_eq!(leaders(kit, Board::HalfMinute), [(account(1), 8000), (account(2), 6000)]);
    assert_eq!(leaders(kit, Board::Minute), []);
}

#[test]
fn a_bad_post_is_refused_with_its_reason_before_any_flight_is_replayed() {
    let kit = &mut server();
    assert_eq!(post(kit, 3, sprint(1, 100)), Some(Err(Refusal::NotMember)));
    assert_eq!(post(kit, 1, sprint(1, 100)), Some(Ok(1)));
    for (why, proof) in [
        (Refusal::Repeated, sprint(1, 100)),
        (Refusal::Forged, Proof { score: 9000, ..sprint(2, 100) }),
        (Refusal::OtherWords, Proof { edition: Edition(0), ..sprint(2, 100) }),
        (Refusal::Oversized, flight(|it| it.inputs = vec![0; 200_000])),
        (Refusal::OtherRun, flight(|it| it.setup.mode = Mode::Race { duration_ms: 180_000 })),
        (Refusal::ImpossibleGear, flight(|it| it.setup.loadout.primary.stats.salvage = 50.0)),
        (Refusal::ImpossibleGear, flight(|it| it.setup.loadout.primary.stats.hull = f32::NAN)),
    ] {
        assert_eq!(post(kit, 1, proof), Some(Err(why)));
    }
    assert_eq!(kit.sent::<Verify>(), []);
    assert_eq!(leaders(kit, Board::HalfMinute), [(account(1), 4000)]);

    let flood: Vec<_> = (0..17).map(|_| post(kit, 2, flight(|_| {}))).collect();
    assert_eq!([flood[0], flood[1], flood[16]], [None, Some(Err(Refusal::Busy)), Some(Err(Refusal::TooOften))]);
    assert_eq!(kit.sent::<Verify>().len(), 1);
    assert_eq!(verdict(kit.tick(120 * TICK_HZ)), Some(Err(Refusal::NoReferee)));
}

#[test]
fn a_win_counts_once_and_a_withdrawal_erases_even_what_was_on_its_way() {
    let kit = &mut server();
    for (race, who) in [(1, 1), (1, 1), (2, 1), (3, 2), (4, 3)] {
        kit.send(Won { race, account: account(who) });
    }
    assert_eq!(leaders(kit.decide(), Board::Wins), [(account(1), 2), (account(2), 1)]);
    kit.request(Peer(1), Ask::Post(sprint(8, 100))).request(Peer(1), Ask::Withdraw);
    kit.request(Peer(1), Ask::Post(sprint(9, 200))).decide();
    assert_eq!((leaders(kit, Board::Wins), leaders(kit, Board::HalfMinute)), (vec![(account(2), 1)], Vec::new()));
}

fn visit(kit: &mut Kit<Client>, server: &str, who: u32) {
    let status = Status::Joined { name: String::new(), fingerprint: server.to_owned(), invitation: None };
    kit.set(&Standing::AtTheDoor).set(&Connection { address: String::new(), status });
    let welcome = Word::Welcome { you: Owner(who), edition: Some(Edition::of(&lexicon())), is_member: true };
    kit.set(&Standing::SignedIn(account(who))).send(welcome).swap();
}

/// The seeds of the runs that it sends to a server which takes them all.
fn posted(kit: &mut Kit<Client>) -> Vec<u64> {
    let mut seeds = Vec::new();
    while let Some(Ask::Post(proof)) = kit.sent().pop() {
        seeds.push(proof.run.seed());
        kit.send(Word::Verdict { seed: proof.run.seed(), bests: Ok(0) });
    }
    seeds
}

#[test]
fn consent_is_given_on_this_computer_for_one_account_on_one_server() {
    let kit = &mut client();
    let click = |id: &str| UiAction { id: id.to_owned(), kind: Action::Click };
    (1..=15).for_each(|seed| _ = kit.send(sprinted(seed, if seed == 2 { 200 } else { 100 })));
    // A server's word that the player has joined is not enough.
    visit(kit, "first", 1);
    assert_eq!(kit.sent::<Ask>(), []);
    assert_eq!(kit.send(click(widget::JOIN)).sent::<Ask>(), [Ask::Join]);
    visit(kit, "first", 1);
    assert_eq!(posted(kit), [2].into_iter().chain(4..=15).collect::<Vec<_>>(), "the best, and the latest twelve");

    for (server, who) in [("second", 1), ("first", 2)] {
        visit(kit, server, who);
        assert_eq!(kit.send(sprinted(16, 100)).sent::<Ask>(), []);
    }
    visit(kit, "first", 1);
    assert_eq!(kit.sent::<Ask>(), [Ask::Post(sprint(16, 100))]);
    kit.send(Word::Verdict { seed: 16, bests: Err(Refusal::Busy) }).tick(15 * TICK_HZ);
    assert_eq!(posted(kit), [16]);
    assert_eq!(kit.send(click(widget::CONFIRM)).send(sprinted(17, 100)).sent::<Ask>(), [Ask::Withdraw]);
}

#[test]
fn the_board_of_levels_puts_an_ascension_first_and_takes_only_what_a_member_could_have() {
    let kit = &mut server();
    let claims = [(1, 0, 40, 900), (2, 1, 2, 150), (3, 0, 99, 0), (1, 0, 101, 0), (1, 0, 40, 950), (1, 0, 39, 999)];
    for (who, ascensions, level, xp) in claims {
        kit.request(Peer(who), Ask::Stand(Level { ascensions, level, xp })).decide();
    }
    let mark = |ascensions, level, xp| Level { ascensions, level, xp }.mark().score;
    assert_eq!(leaders(kit, Board::Level), [(account(2), mark(1, 2, 150)), (account(1), mark(0, 40, 950))]);
    assert_eq!(leaders(kit.request(Peer(2), Ask::Withdraw).decide(), Board::Level).len(), 1);
}

#[test]
fn a_level_is_sent_only_with_consent_and_only_when_it_has_changed() {
    let (kit, profile) = (&mut client(), Profile { level: 7, xp: 1500, ..Profile::default() });
    visit(kit, "first", 1);
    assert_eq!(kit.set(&profile).sent::<Ask>(), []);
    kit.send(UiAction { id: widget::JOIN.to_owned(), kind: Action::Click }).sent::<Ask>();
    visit(kit, "first", 1);
    assert_eq!(kit.sent::<Ask>(), [Ask::Stand(Level { ascensions: 0, level: 7, xp: 1500 })]);
    assert_eq!(kit.set(&Profile { streak_days: 2, ..profile }).sent::<Ask>(), []);
}

#[test]
fn comparing_a_wave_opens_the_page_at_its_scores() {
    let kit = &mut client();
    visit(kit, "first", 1);
    kit.send(UiAction { id: widget::KIND.to_owned(), kind: Action::Select(3) });
    assert_eq!(
        kit.send(CompareWave { sector: "belt".to_owned(), tier: 4, wave: 12 }).sent::<GoTo>(),
        [GoTo("boards".to_owned())]
    );
    let board = Board::WaveScore(Scope { sector: "belt".to_owned(), tier: 4, wave: 12 });
    assert_eq!(kit.set(&OpenPage("boards".to_owned())).sent::<Ask>(), [Ask::Look(board)]);
}

#[test]
fn a_cleared_profile_sends_nothing_until_it_joins_again() {
    let kit = &mut client();
    visit(kit, "first", 1);
    kit.send(UiAction { id: widget::JOIN.to_owned(), kind: Action::Click });
    visit(kit, "first", 1);
    assert!(!kit.set(&Profile { level: 7, ..Profile::default() }).sent::<Ask>().is_empty());
    kit.set(&Clearings(1)).set(&Profile { level: 1, ..Profile::default() });
    visit(kit, "first", 1);
    assert_eq!(kit.sent::<Ask>(), []);
}
