use super::{account, kit, lexicon};
use crate::{
    link::{Place, Rebuff, Step, Way, Wish, Word},
    race::{Fate, Format, Progress, Race},
    room::Room,
    services::Services,
};
use keel_contracts::{
    TICK_HZ,
    testkit::{Kit, Rig},
    topics::net::Peer,
};
use online_contracts::SignedIn;
use starfall_contracts::field::{Mission, Mode, Recording, Setup, Unverified, Verified, Verify};
use std::collections::BTreeMap;
use typing_contracts::{
    keyboard::Stroke,
    passage::{Sprint, Sprinted, TimedKey},
};
use versus_contracts::{Edition, Proof, Refusal, Run, Won};

const HALF_MINUTE: Format = Format::Sprint(Sprint::HalfMinute);

struct Server {
    kit: Kit<Services>,
    words: BTreeMap<u32, Word>,
}

impl Server {
    fn with(players: u32) -> Self {
        let mut server = Self { kit: kit(Rig::default()), words: BTreeMap::new() };
        server.sign_in(1..=players);
        server
    }

    /// Two players, at the start of a race.
    fn racing(format: Format) -> Self {
        let mut server = Self::with(3);
        assert_eq!([1, 2].map(|who| server.enter(who, Way::Quick(format))), [None; 2]);
        server.kit.tick(6);
        server.wait(4);
        server
    }

    fn sign_in(&mut self, players: impl IntoIterator<Item = u32>) {
        self.kit.set(&SignedIn(players.into_iter().map(|who| (Peer(who.into()), account(who))).collect()));
    }

    fn wait(&mut self, seconds: u32) -> &mut Self {
        self.kit.tick(seconds * TICK_HZ).swap();
        self
    }

    fn wish(&mut self, who: u32, wish: Wish) -> Option<Rebuff> {
        self.kit.request(Peer(who.into()), wish).sent().pop()
    }

    fn enter(&mut self, who: u32, way: Way) -> Option<Rebuff> {
        self.wish(who, Wish::Enter(Edition::of(&lexicon()), way))
    }

    fn word(&mut self, who: u32) -> Word {
        self.words.extend(self.kit.sent::<Word>().into_iter().map(|word| (word.you.0, word)));
        self.words[&who].clone()
    }

    fn room(&mut self, who: u32) -> Room {
        self.word(who).room().unwrap().clone()
    }

    fn race(&mut self) -> Race {
        self.room(2).race.unwrap()
    }

    /// This many right keys, `gap_ms` apart. Over 30 seconds, each is 0.4 WPM.
    fn proof(&mut self, count: u32, gap_ms: u32) -> Proof {
        let Race { seed, format: Format::Sprint(mode), .. } = self.race() else { panic!("it is no sprint") };
        let key = |(nth, letter): (u32, &char)| TimedKey { at_ms: nth * gap_ms, stroke: Stroke::Char(*letter) };
        let keys = (1..=count).zip(mode.passage(&lexicon(), seed).text()).map(key).collect();
        let (edition, run) = (Edition::of(&lexicon()), Run::Sprint(Sprinted { mode, seed, keys }));
        Proof { edition, run, score: u64::from(count) * 40 }
    }

    fn step(&mut self, who: u32, step: Step) -> Option<Rebuff> {
        let seed = self.race().seed;
        self.wish(who, Wish::InRace(seed, step))
    }

    fn finish(&mut self, who: u32, count: u32) -> Option<Rebuff> {
        let proof = self.proof(count, 100);
        self.step(who, Step::Finish(proof))
    }

    fn fate(&mut self) -> Fate {
        self.wait(1).race().racers[0].fate
    }
}

#[test]
fn quick_match_pairs_like_with_like_and_a_private_room_is_found_only_by_its_code() {
    let mut server = Server::with(12);
    for (who, tier) in [(1, 5), (2, 12), (3, 7)] {
        server.enter(who, Way::Quick(Format::Starfall { tier }));
    }
    assert_eq!([1, 2, 3].map(|who| server.room(who).seats.len()), [2, 1, 2]);
    assert_eq!(server.enter(4, Way::Quick(Format::Starfall { tier: 20 })), Some(Rebuff::NoSuchTier));
    assert_eq!(
        server.wish(4, Wish::Enter(Edition(1), Way::Quick(HALF_MINUTE))),
        Some(Rebuff::Refused(Refusal::OtherWords))
    );

    server.enter(4, Way::Open { format: HALF_MINUTE, is_listed: false });
    let code = server.room(4).code;
    let Place::Hall { pilots: 12, listed } = server.wait(1).word(5).place else { panic!() };
    assert!(listed.len() == 2 && listed.iter().all(|listing| listing.code != code));
    let entered = [5, 6, 7, 8, 9, 10].map(|who| server.enter(who, Way::Code(format!(" {} ", code.to_lowercase()))));
    assert_eq!(entered, [None, None, None, None, None, Some(Rebuff::Full)]);
    assert_eq!(server.wish(5, Wish::Choose(HALF_MINUTE)), Some(Rebuff::NotHost));

    let guesses: Vec<_> = (0..40).map(|_| server.enter(11, Way::Code("X".repeat(9999))).unwrap()).collect();
    assert_eq!((guesses[29], guesses[30]), (Rebuff::NoSuchRoom, Rebuff::Refused(Refusal::TooOften)));

    // One who is never ready holds up the others for 15 seconds.
    [4, 5].into_iter().for_each(|who| _ = server.wish(who, Wish::Ready(true)));
    assert_eq!(server.wait(14).room(4).race, None);
    assert_eq!(server.wait(2).room(4).race.unwrap().racers.len(), 2);
}

#[test]
fn the_replay_decides_a_race_and_its_result_is_owed_until_it_is_banked() {
    let mut server = Server::racing(HALF_MINUTE);
    let mut boast = Progress::default();
    boast.mark.score = u64::MAX;
    server.wait(30).step(1, Step::Report(boast));
    assert_eq!([server.finish(1, 100), server.finish(1, 290)], [None, Some(Rebuff::NotRacing)]);
    server.sign_in([2]);
    server.finish(2, 150);
    let race = server.wait(1).race();
    assert_eq!(race.racers.iter().map(|racer| racer.mark().score).collect::<Vec<_>>(), [4000, 6000]);
    assert_eq!(server.wait(70).kit.sent::<Won>(), [Won { race: race.seed, account: account(2) }]);

    server.sign_in([1, 2]);
    let word = server.word(1);
    assert!(word.room().is_none() && word.owed.len() == 1 && !word.owed[0].has_won);
    server.wish(1, Wish::Banked(word.owed[0].id.clone()));
    assert_eq!(server.wait(1).word(1).owed, []);
}

#[test]
fn a_bad_run_is_refused_with_its_reason() {
    type Spoil = fn(&mut Proof, &mut Sprinted);
    let cases: [(Refusal, u32, Spoil); 8] = [
        (Refusal::Forged, 30, |proof, _| proof.score += 1),
        (Refusal::Forged, 30, |_, sprint| sprint.keys.swap(3, 4)),
        (Refusal::Implausible, 30, |_, sprint| sprint.keys.iter_mut().for_each(|key| key.at_ms /= 10)),
        (Refusal::Oversized, 30, |_, sprint| sprint.keys = sprint.keys.repeat(100)),
        (Refusal::OtherRun, 30, |_, sprint| sprint.seed ^= 1),
        (Refusal::OtherRun, 30, |_, sprint| sprint.mode = Sprint::Minute),
        (Refusal::OtherWords, 30, |proof, _| proof.edition.0 ^= 1),
        (Refusal::Early, 20, |_, _| {}),
    ];
    for (why, seconds, spoil) in cases {
        let mut server = Server::racing(HALF_MINUTE);
        let mut proof = server.wait(seconds).proof(100, 100);
        let Run::Sprint(mut sprint) = proof.run.clone() else { panic!() };
        spoil(&mut proof, &mut sprint);
        server.step(1, Step::Finish(Proof { run: Run::Sprint(sprint), ..proof }));
        assert_eq!(server.fate(), Fate::Refused(why));
    }
}

#[test]
fn a_quote_is_timed_by_the_server_when_its_keys_claim_less() {
    let mut server = Server::racing(Format::Sprint(Sprint::Quote));
    // Its 60 characters say 6 seconds, or 120 WPM. It comes after 14, of which 2 are forgiven.
    let proof = Proof { score: 12_000, ..server.wait(14).proof(60, 100) };
    server.step(1, Step::Finish(proof));
    assert!(matches!(server.fate(), Fate::Finished(mark) if mark.score == 6000), "{:?}", server.fate());
}

#[test]
fn a_flight_is_replayed_once_and_only_if_it_is_the_races_own() {
    for (tier, fate) in [(3, Refusal::OtherRules), (4, Refusal::OtherRun)] {
        let mut server = Server::racing(Format::Starfall { tier: 3 });
        let (mode, mission) = (Mode::Race { duration_ms: 1 }, Mission { tier, ..Mission::default() });
        let setup = Setup {
            mode,
            mission,
            seed: server.race().seed,
            loadout: Default::default(),
            ascensions: 0,
            weak_keys: String::new(),
        };
        let run = Run::flight(&Recording { setup, edition: 0, refits: Vec::new(), inputs: Vec::new() });
        let step = Step::Finish(Proof { edition: Edition::of(&lexicon()), run, score: 0 });
        assert_eq!([server.step(1, step.clone()), server.step(1, step)], [None, Some(Rebuff::NotRacing)]);
        let asked = server.kit.sent::<Verify>();
        assert_eq!(asked.len(), usize::from(tier == 3));
        for Verify { ticket, .. } in asked {
            server.kit.send(Verified { ticket, outcome: Err(Unverified::OtherEdition) });
        }
        assert_eq!(server.fate(), Fate::Refused(fate));
    }
}

#[test]
fn no_write_makes_a_seat_or_brings_one_back() {
    let mut server = Server::racing(HALF_MINUTE);
    server.wait(30).wish(1, Wish::Leave);
    for who in [1, 3] {
        server.step(who, Step::Report(Progress { reached: 9, ..Progress::default() }));
        assert_eq!(server.finish(who, 100), Some(Rebuff::NotRacing));
        assert_eq!(server.wish(who, Wish::Ready(true)), Some(Rebuff::NotSeated));
    }
    assert_eq!(server.fate(), Fate::Retired);
    let race = server.race();
    assert_eq!((server.room(2).seats.len(), race.racers.len(), race.racers[0].progress.reached), (1, 2, 0));
}

#[test]
fn a_seat_outlasts_a_lost_link_and_a_silent_racer_holds_nobody_for_ever() {
    let mut server = Server::racing(HALF_MINUTE);
    server.sign_in([2]);
    assert!(server.wait(40).room(2).seats[0].away_since.is_some());
    server.sign_in([1, 2]);
    assert_eq!(server.finish(1, 100), None);
    assert!(!server.wait(15).race().is_decided);
    let race = server.wait(10).race();
    assert!(race.is_winner(&race.racers[0]) && race.racers[1].fate == Fate::TimedOut);
}
