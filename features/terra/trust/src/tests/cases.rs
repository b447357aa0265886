use super::*;
use crate::{
    case::{Outcome, Role, State},
    clip::Clip,
    content::DAY_SECONDS,
    link::{Footage, Shelf, Subpoena, Testimony},
};
use keel_contracts::topics::{
    server::Dismiss,
    store::{Decided, Proposal, Verdict},
};
use market_contracts::IsOnHold;
use online_contracts::ban::{Ban, Bar, Barred};
use realm_contracts::{Concluded, Fixture, Ghosts, Mode, Placing, Purpose};
use std::{cell::Cell, rc::Rc};

fn open(case: u32) -> Outlook {
    Outlook { case: Some(case), ..Outlook::default() }
}

fn footage(case: u32) -> Footage {
    let clip = Some(Clip { last_tick: 1, tracks: Vec::new(), walls: Vec::new() });
    Footage { case, piece: 0, testimony: Testimony { rejects: [("TooFast".to_owned(), 3)].into(), clip } }
}

#[test]
fn reports_merge_by_player_and_instance_for_an_hour_and_one_reporter_must_wait() {
    let mut server = Server::new();
    assert_eq!([server.report(1, 2), server.report(1, 2)], [Ok(Done::Reported), Err(Refusal::Cooldown)]);
    assert_eq!(
        server.kit.sent::<Subpoena>(),
        [Subpoena { case: 1, piece: 0, target: Owner(2), clip_for: Some(Owner(1)) }]
    );
    server.report(3, 2).unwrap();
    server.wait(601);
    server.kit.swap();
    server.report(1, 2).unwrap();
    let case = server.case(1).unwrap();
    assert_eq!((case.evidence.len(), &*case.target.name, &*case.place.instance), (3, "Operative 2", "ring-1"));

    server.change(2, |player| player.instance = "ring-2".to_owned());
    server.report(1, 2).unwrap();
    server.wait(3601);
    server.report(3, 2).unwrap();
    server.act(STUDIO, 3, Act::Move(State::Closed)).unwrap();
    server.report(4, 2).unwrap();
    assert_eq!([2, 3, 4].map(|number| server.case(number).unwrap().evidence.len()), [1; 3]);
    assert_eq!(server.case(3).unwrap().outcome, Some(Outcome::NoFault));
}

#[test]
fn a_bad_report_is_refused_and_opens_nothing() {
    let mut server = Server::new();
    assert_eq!(server.report(1, 1), Err(Refusal::Yourself));
    assert_eq!([0, 99].map(|target| server.report(1, target)), [Err(Refusal::NoSuchPlayer); 2]);
    let long = Complaint { text: "a".repeat(241), ..complaint(2) };
    assert_eq!(server.answer(1, Ask::Report(long)), Err(Refusal::TooLong));
    assert_eq!(server.ask(40, Ask::Report(complaint(2))), []);
    let ticket = server.kit.request(Peer(1), Ask::Report(complaint(2))).sent::<Proposal>()[0].ticket;
    assert_eq!(server.kit.sent::<Notice>(), [], "nobody is thanked before the case is durable");
    server.kit.send(Decided { ticket, verdict: Verdict::Unavailable });
    assert_eq!((server.kit.sent(), server.case(1)), (vec![Notice::Answer(Err(Refusal::Unavailable))], None));

    let sly = Complaint { text: "one\ntwo\u{1b}[2J\u{202e}".to_owned(), ..complaint(2) };
    server.answer(3, Ask::Report(sly)).unwrap();
    assert_eq!(server.case(1).unwrap().evidence[0].text, "one two[2J");
    let flood = Vec::from_iter((4..=8).map(|target| server.report(3, target)));
    assert_eq!(flood[3..], [Ok(Done::Reported), Err(Refusal::TooManyReports)]);
    assert_eq!(Vec::from_iter((0..20).map(|_| server.report(3, 9)))[19], Err(Refusal::TooFast));
}

#[test]
fn solo_refuses_a_report_a_spectate_and_a_kick() {
    let mut kit = kit();
    for ask in [Ask::Report(complaint(2)), Ask::Act(1, Act::Spectate), Ask::Act(1, Act::Kick)] {
        assert_eq!(kit.request(Peer(1), ask).sent::<Notice>(), [Notice::Answer(Err(Refusal::Solo))]);
    }
    assert!(kit.sent::<Proposal>().is_empty() && kit.sent::<Dismiss>().is_empty());
}

#[test]
fn a_player_who_is_not_staff_is_told_nothing_of_a_case_and_can_do_nothing_with_it() {
    let mut server = Server::new();
    server.report(1, 2).unwrap();
    server.kit.send(footage(1)).decide().provide(|_: &Haunt| panic!("a player was seated as a ghost"));
    let before = server.case(1);
    let acts = [Act::Spectate, Act::Kick, Act::Ban(None), Act::Note("hm".into()), Act::Appoint(Some(Role::Studio))];
    for ask in acts.map(|act| Ask::Act(1, act)).into_iter().chain([Ask::Browse(Some(open(1))), Ask::Clip(1, 0)]) {
        for player in [1, 2] {
            assert_eq!(server.ask(player, ask.clone()), [Notice::Answer(Err(Refusal::NotStaff))]);
        }
    }
    server.wait(1);
    assert_eq!((server.kit.sent::<Notice>(), server.case(1)), (Vec::new(), before));
}

#[test]
fn a_volunteer_may_note_spectate_and_call_the_studio_and_sees_no_more_than_that_needs() {
    let mut server = Server::new();
    server.report(1, 2).unwrap();
    let grave = [Act::Kick, Act::Ban(None), Act::Unban, Act::Hold(true), Act::Restrict(true), Act::Move(State::Closed)];
    assert_eq!(grave.map(|act| server.act(VOLUNTEER, 1, act)), [Err(Refusal::StudioOnly); 6]);
    assert_eq!(server.act(STUDIO, 1, Act::Appoint(Some(Role::Studio))), Err(Refusal::NotOffered));
    let trail = Outlook { shelf: Shelf::Trail, ..Outlook::default() };
    assert_eq!(server.answer(VOLUNTEER, Ask::Browse(Some(trail))), Err(Refusal::StudioOnly));
    assert!(server.kit.sent::<Dismiss>().is_empty() && server.kit.sent::<Bar>().is_empty());

    server.act(VOLUNTEER, 1, Act::Note("looks real".into())).unwrap();
    server.act(STUDIO, 1, Act::Note("a known alt".into())).unwrap();
    server.act(VOLUNTEER, 1, Act::Move(State::NeedsStudio)).unwrap();
    assert_eq!([VOLUNTEER, STUDIO].map(|staff| server.desk(staff, open(1)).file.unwrap().case.log.len()), [2, 3]);

    // Case 1 is made studio-only, and those about staff are so from the start.
    server.act(STUDIO, 1, Act::Restrict(true)).unwrap();
    [VOLUNTEER, STUDIO].into_iter().for_each(|staff| _ = server.report(1, staff));
    server.kit.send(footage(1)).decide();
    let desk = server.desk(VOLUNTEER, open(1));
    assert_eq!((desk.cases, desk.file), (Vec::new(), None));
    assert_eq!(server.answer(VOLUNTEER, Ask::Clip(1, 0)), Err(Refusal::NoSuchCase));
    assert_eq!(server.act(VOLUNTEER, 1, Act::Spectate), Err(Refusal::NoSuchCase));
    let desk = server.desk(STUDIO, open(3));
    assert_eq!((Vec::from_iter(desk.cases.iter().map(|case| case.number)), desk.file), (vec![2], None));
}

#[test]
fn a_ghost_is_logged_and_is_sent_back_with_their_role() {
    let mut server = Server::new();
    server.report(1, 2).unwrap();
    server.change(VOLUNTEER, |player| player.posting.purpose = Purpose::Match(Fixture::default()));
    assert_eq!(server.act(VOLUNTEER, 1, Act::Spectate), Err(Refusal::InMatch));
    server.change(VOLUNTEER, |player| player.posting.purpose = Purpose::Shared);
    server.act(VOLUNTEER, 1, Act::Spectate).unwrap();
    server.kit.set(&Ghosts([Peer(11)].into()));

    let heard = Rc::new(Cell::new(None));
    let last = heard.clone();
    server.kit.provide(move |haunt: &Haunt| last.replace(Some(haunt.clone())).is_none());
    server.order("set-role player11 none").unwrap();
    assert_eq!(heard.take(), Some(Haunt { peer: Peer(11), instance: None }));
    server.kit.set(&Ghosts::default()).decide();
    let case = server.case(1).unwrap();
    assert_eq!(Vec::from_iter(case.log.into_iter().map(|entry| entry.act)), [Act::Spectate, Act::Return]);
    assert_eq!(case.state, State::Watching);
}

#[test]
fn a_hold_a_kick_and_a_ban_are_in_the_trail_before_they_are_done() {
    let mut server = Server::new();
    server.report(1, 2).unwrap();
    server.act(STUDIO, 1, Act::Hold(true)).unwrap();
    assert_eq!([1, 2].map(|number| server.kit.call(IsOnHold(Owner(number)))), [false, true]);
    assert_eq!(server.order("lift-fraud-hold player2").unwrap(), "player2: Lifted the fraud hold.");
    assert!(!server.kit.call(IsOnHold(Owner(2))));
    assert_eq!(server.kit.request(Peer(12), Ask::Act(1, Act::Kick)).sent::<Dismiss>(), []);
    assert_eq!(Vec::from_iter(server.kit.decide().sent::<Dismiss>().iter().map(|it| it.peer)), [Peer(2)]);

    assert_eq!(server.act(STUDIO, 1, Act::Ban(Some(0))), Err(Refusal::NotOffered));
    assert_eq!(server.ask(STUDIO, Ask::Act(1, Act::Ban(Some(7)))), []);
    let Bar { ticket, owner, ban } = server.kit.sent()[0];
    assert_eq!((owner, ban), (Owner(2), Some(Ban { until_seconds: Some(START_SECONDS + 604_800) })));
    server.kit.send(Barred { ticket, is_saved: false }).decide();
    assert_eq!(server.kit.sent::<Notice>(), [Notice::Answer(Err(Refusal::Unavailable))]);
    let trail = server.order("audit-trail 4").unwrap();
    let acts = Vec::from_iter(trail.lines().skip(1).map(|line| line.rsplit('\t').next().unwrap()));
    assert_eq!(acts, ["The change to the ban was not saved", "Banned for 7 days", "Kicked", "Lifted the fraud hold"]);

    let bad = ["ban player2 0", "ban player2 -1", "ban player2 1.5", "ban nobody 1", "set-role player2 king", "case 9"];
    for line in bad.into_iter().chain(["cases open", "audit-trail 0"]) {
        assert!(server.order(line).unwrap_err().contains(": "), "{line}");
    }
    assert_eq!(server.order("audit-trail 4").unwrap(), trail);
}

#[test]
fn the_operator_is_told_the_account_of_a_character_who_has_the_name_of_another() {
    let mut server = Server::new();
    server.change(2, |player| player.passenger.name = "player3".to_owned());
    server.report(1, 2).unwrap();
    server.act(STUDIO, 1, Act::Kick).unwrap();
    assert!(server.order("case 1").unwrap().contains("\nAccount: player2 (id 2)\nPlaying as: player3\n"));
    for line in ["cases new", "audit-trail 1"] {
        let table = server.order(line).unwrap();
        assert!(table.contains("\taccount\tplaying as\t") && table.contains("\tplayer2\tplayer3\t"), "{table}");
    }
}

#[test]
fn a_report_from_frozen_results_is_stamped_from_the_servers_own_roster() {
    let mut server = Server::new();
    server.change(2, |player| {
        player.posting.purpose = Purpose::Match(Fixture { name: "Ladder".to_owned(), ..Fixture::default() });
        player.instance = "arena-5".to_owned();
    });
    server.wait(300);
    let placing = Placing { character: CharacterId(Owner(2).id(3)), name: "Alt".to_owned(), ..Placing::default() };
    server.kit.send(Concluded { instance: "arena-5".to_owned(), mode: Mode::Ladder, placings: vec![placing] }).decide();
    server.change(2, |player| player.instance = "ring-1".to_owned());
    let real = format!("ab/arena-5/{START_SECONDS}");
    for (target, id) in [(2, &*real), (3, &*real), (4, "ab/ring-1/1900000300"), (5, "@everyone")] {
        server.answer(1, Ask::Report(Complaint { of_match: Some(id.to_owned()), ..complaint(target) })).unwrap();
    }
    let file = server.desk(STUDIO, open(1)).file.unwrap();
    assert_eq!(
        (&*file.case.target.name, &*file.case.place.to_string(), file.scene == Scene::Here),
        ("Alt", "Ladder  ·  arena-5", false)
    );
    assert_eq!(server.act(STUDIO, 1, Act::Spectate), Err(Refusal::InstanceGone));
    assert_eq!([2, 3, 4].map(|number| server.case(number).unwrap().place.to_string()), ["An earlier match"; 3]);
}

#[test]
fn a_long_queue_comes_in_pages_and_old_cases_go_with_their_clips() {
    let mut server = Server::new();
    for (reporter, round) in (1..=9).flat_map(|reporter| (0..5).map(move |round| (reporter, round))) {
        server.change(10, |player| player.instance = format!("ring-{reporter}{round}"));
        server.report(reporter, 10).unwrap();
    }
    let first = server.desk(VOLUNTEER, Outlook::default());
    let second = server.desk(VOLUNTEER, Outlook { before: first.older, ..Outlook::default() });
    assert!(first.cases.iter().chain(&second.cases).map(|case| case.number).eq((1..=45).rev()));
    assert_eq!((first.cases.len(), second.older), (40, None));

    server.kit.send(footage(1)).decide();
    server.act(STUDIO, 1, Act::Move(State::Closed)).unwrap();
    let left_after = |days: u64| {
        server.wait(days * DAY_SECONDS);
        server.kit.tick(60 * TICK_HZ).decide();
        let lists = ["new", "closed"].map(|state| server.order(&format!("cases {state}")).unwrap().lines().count() - 1);
        (lists, server.kit.stored::<Clip>(&Clip::key(1, 0)).is_some())
    };
    assert_eq!([89, 2, 275].map(left_after), [([44, 1], true), ([44, 0], false), ([0, 0], false)]);
}

#[test]
fn a_report_quotes_chat_only_if_asked_and_a_case_has_each_line_once_up_to_its_cap() {
    let mut server = Server::new();
    server.kit.provide(|it: &realm_contracts::Overheard| {
        let said = |text| realm_contracts::Remark { text, ..Default::default() };
        let own = (0..11).map(|line| format!("{} to {}: {line}", it.speaker.0, it.hearer.0));
        ["to all".to_owned()].into_iter().chain(own).map(said).collect()
    });
    server.report(1, 10).unwrap();
    for reporter in 2..=9 {
        server.answer(reporter, Ask::Report(Complaint { has_chat: true, ..complaint(10) })).unwrap();
    }
    let evidence = server.case(1).unwrap().evidence;
    assert_eq!(Vec::from_iter(evidence.iter().map(|it| it.remarks.len())), [0, 12, 11, 11, 11, 11, 11, 5, 0]);
    assert_eq!(evidence[7].remarks[4].text, "10 to 8: 10");
    assert!(server.order("case 1").unwrap().contains("10 to 2: 0"));
}
