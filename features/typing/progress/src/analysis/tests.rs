//! Small recordings, with figures that are worked out by hand.

use super::*;
use typing_contracts::recording::{Entry, Verdict, Verdict::*};

fn target(at_ms: u32, id: u32, scope: Scope, text: &str, part_of: Option<u32>) -> Entry {
    Entry { at_ms, deed: Deed::Target { id, scope, name: format!("Target {id}"), text: text.to_owned(), part_of } }
}

fn key(at_ms: u32, target: Option<u32>, position: u32, verdict: Verdict, engaged_ms: u32) -> Entry {
    Entry { at_ms, deed: Deed::Key { target, position, typed: 'x', verdict, engaged_ms } }
}

/// Five right keys, 200 ms apart, with the estimate for the first: 60 WPM.
fn word(from_ms: u32, id: u32) -> Vec<Entry> {
    let keys = (0..5).map(|nth| key(from_ms + nth * 200, Some(id), nth, Right, nth.min(1) * 200));
    let estimate = Deed::Engaged { target: Some(id), ms: 200, is_estimate: true };
    keys.chain([Entry { at_ms: from_ms + 800, deed: estimate }]).collect()
}

fn battle() -> Transcript {
    let appear = vec![
        target(0, 2, Scope::Enemy, "comet", None),
        target(0, 4, Scope::Enemy, "never", None),
        target(0, 6, Scope::Asteroid, "qzqzq", None),
        target(0, 3, Scope::Boss, "", None),
        target(0, 5, Scope::Boss, "yield", Some(3)),
        target(0, 8, Scope::Boss, "guard", Some(3)),
        key(1000, None, 0, Wrong, 0),
        Entry { at_ms: 1500, deed: Deed::Engaged { target: None, ms: 500, is_estimate: false } },
        Entry { at_ms: 1500, deed: Deed::Erase { target: None } },
    ];
    let blocked = vec![key(12_000, Some(6), 0, Blocked, 0)];
    Transcript::of([appear, word(4210, 2), blocked, word(12_000, 6), word(16_000, 5), word(19_700, 8)].concat())
}

#[test]
fn combat_leaves_out_asteroids_and_the_search_for_a_target() {
    let combat = battle().measured(Filter::Combat);
    let tally = Tally { correct: 15, typed: 16, active_ms: 3500 };
    assert_eq!(combat, Measured { tally, corrections: 1, estimated_ms: 600 });
    assert_eq!(battle().measured(Filter::Only(Scope::Asteroid)).tally, Tally { correct: 5, typed: 5, active_ms: 1000 });
    assert_eq!(battle().measured(Filter::Only(Scope::Repair)).wpm(), None);
}

#[test]
fn a_stray_mistake_follows_into_the_next_target_an_untyped_one_has_no_speed_and_a_boss_sums_its_parts() {
    let results = battle().results(Filter::Combat);
    let seen: Vec<_> = results.iter().map(|it| (it.id, it.measured.tally.typed, it.measured.wpm())).collect();
    assert_eq!(seen, [(2, 6, Some(40.0)), (4, 0, None), (3, 10, Some(60.0)), (5, 5, Some(60.0)), (8, 5, Some(60.0))]);
}

#[test]
fn a_window_divides_by_its_own_length_and_has_no_speed_if_it_is_idle_or_under_a_second() {
    let (windows, targets): (Vec<_>, Vec<_>) = windows::of(&battle(), Filter::Combat, 5000).into_iter().unzip();
    let seen: Vec<_> = windows.iter().map(|it| (it.length_ms, it.tally.typed, it.tally.active_ms, it.wpm())).collect();
    // The second window has one key and 10 ms of engaged time, which would be 1,200 WPM.
    let expected = [
        (5000, 5, 1290, Some(9.6)),
        (5000, 1, 10, Some(2.4)),
        (5000, 0, 0, None),
        (5000, 7, 1100, Some(16.8)),
        (500, 3, 500, None),
    ];
    let tenths = |(length, typed, engaged, wpm): (u32, u32, u32, Option<f32>)| {
        (length, typed, engaged, wpm.map(|wpm| (wpm * 10.0).round()))
    };
    assert_eq!(seen.into_iter().map(tenths).collect::<Vec<_>>(), expected.map(tenths));
    assert_eq!(targets[0], ["comet"]);
}

#[test]
fn a_key_at_the_very_end_is_in_the_last_window() {
    let transcript =
        Transcript::of(vec![target(0, 0, Scope::Paragraph, "a", None), key(10_000, Some(0), 0, Right, 10_000)]);
    let typed: Vec<_> = windows::of(&transcript, Filter::All, 5000).iter().map(|(it, _)| it.tally.typed).collect();
    assert_eq!(typed, [0, 1]);
}

#[test]
fn a_mistake_blames_its_key_in_each_context_and_those_behind_it_blame_none() {
    let mut entries = vec![target(0, 0, Scope::Paragraph, "a b,a b,a b,", None)];
    for position in 0..12 {
        if position == 2 || position == 6 {
            entries.extend([key(0, Some(0), position, Wrong, 0), key(0, Some(0), position + 1, FollowOn, 0)]);
        }
        entries.push(key(0, Some(0), position, Right, 0));
    }
    let (transcript, mut patterns) = (Transcript::of(entries), Patterns::default());
    patterns.add(&transcript, Filter::All);
    let thresholds = Thresholds { min_presses: 5, min_mistakes: 2 };
    let named = |found: [Vec<(String, typing_contracts::keys::Evidence)>; 4]| {
        found.map(|found| {
            found.iter().map(|(name, it)| format!("{name}:{}/{}", it.right, it.presses)).collect::<Vec<_>>().join("|")
        })
    };
    let findings = patterns.findings(thresholds);
    assert_eq!(findings.drill(), ["b", "b,"]);
    assert_eq!(named(findings.missed), ["b:3/5", " b:3/5", "b,:3/5", " b,:3/5"]);
    assert_eq!(named(findings.strengths), [""; 4], "three presses are no evidence");
    assert_eq!(transcript.measured(Filter::All).tally.accuracy(), 0.75);
    patterns.add(&transcript, Filter::All);
    assert_eq!(named(patterns.findings(thresholds).strengths)[0], " :6/6|,:6/6|a:6/6");
}
