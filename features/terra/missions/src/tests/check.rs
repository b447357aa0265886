//! What the check refuses, and that all it lets through can be finished.

use super::*;

#[test]
fn mistakes_are_refused_with_their_place_and_a_fix() {
    let reach = steps(&[r#"Reach("field/a")"#]);
    let extra = |fields: &str| format!(r#"{{"extra": (title: "Extra", {fields})}}"#);
    let task = |task: &str| extra(&steps(&[task]));
    let cases = [
        ("missions", extra(""), "has no steps"),
        ("missions", extra(&format!(r#"needs: ["edn"], {reach}"#)), r#"did you mean "end""#),
        ("missions", extra(&format!(r#"needs: ["own"], sets: ["own"], {reach}"#)), "in a cycle"),
        ("missions", extra(&format!("part: 2, {reach}")), "no part 2"),
        ("missions", extra(&format!(r#"giver: "chef", {reach}"#)), r#"did you mean "chief""#),
        ("missions", task(r#"Talk("voice")"#), "stands nowhere"),
        ("missions", task(r#"Watch("flim")"#), r#"did you mean "film""#),
        ("missions", task(r#"Fight("field/a", "pear")"#), "in the table `encounters`"),
        ("missions", task(r#"Hold("field/a", "pair", 0)"#), "0 is out of range for `seconds`"),
        ("missions", extra(&steps(&[r#"Reach("field/a")"#; 2]).replace("s1", "s0")), "two steps have the id"),
        ("missions", task(r#"Reach("field/a"), sealed: "No""#), "can be sealed"),
        ("missions", task(r#"Reach("field/a"), hints: [(["jump", "jumb"], "Up")]"#), r#"did you mean "jump""#),
        ("missions", task(r#"Reach("field/a"), hints: [([], "Up")]"#), "never be shown"),
        ("encounters", r#"{"pair": (waves: [])}"#.into(), "fight is empty"),
        ("encounters", r#"{"pair": (waves: [(groups: [])])}"#.into(), "wave is empty"),
        ("encounters", r#"{"pair": (waves: [(groups: [{"grunt": 0}])])}"#.into(), "group is empty"),
        ("encounters", r#"{"pair": (waves: [(groups: [{"grunt": 13}])])}"#.into(), "over the budget of 12"),
        ("areas", r#"{"cave": (needs: ["key"], locked: "")}"#.into(), r#"no mission sets the flag "key""#),
        ("rules", r#"(finale: "never")"#.into(), r#"no mission sets the flag "never""#),
        ("director", "(forget_m: 10)".into(), "leave as they arrive"),
        ("director", "(peak_strain: NaN)".into(), "out of range"),
        ("scenes", r#"{"film": (shots: [])}"#.into(), "no shots"),
        ("scenes", r#"{"film": (shots: [(seconds: 1, line: ("Val", "Far too long for that"))])}"#.into(), "is heard"),
        ("scenes", r#"{"film": (actors: [(Player, [(seconds: 2), (seconds: 1)])])}"#.into(), "cannot be followed"),
        ("scenes", r#"{"film": (set: "bear")}"#.into(), "in the table `sets`"),
    ];
    for (file, overlay, message) in cases {
        let problems =
            job(&[r#"Reach("field/a")"#]).overlay(file, &overlay).build::<Authority>().err().unwrap_or_default();
        let [problem] = &problems[..] else { panic!("{overlay} gave {problems:?}") };
        let text = problem.to_string();
        assert!(text.contains(message) && text.contains(&format!("{file}.ron:")) && text.contains("help"), "{text}");
    }
}

#[test]
fn only_the_missions_that_cause_a_dead_end_are_reported() {
    let (field, cave) = (steps(&[r#"Reach("field/a")"#]), steps(&[r#"Reach("field/a")"#, r#"Use("cave/b")"#]));
    let missions = format!(
        r#"{{
"hen": (title: "Hen", needs: ["egg"], sets: ["hen"], {field}),
"egg": (title: "Egg", needs: ["hen"], sets: ["egg"], {field}),
"omelette": (title: "Omelette", needs: ["egg", "lamp"], sets: ["end"], {field}),
"delve": (title: "Delve", sets: ["lamp"], {cave}),
}}"#
    );
    let rig = rig(&missions).overlay("areas", r#"{"cave": (needs: ["lamp"], locked: "Too dark")}"#);
    let problems = rig.build::<Authority>().err().unwrap();
    let found: Vec<_> = problems.iter().map(|it| (it.location.as_ref().unwrap().line, it.message.as_str())).collect();
    assert_eq!(
        found,
        [
            (5, r#""delve" can never be finished: only it or a later mission unlocks "cave""#),
            (3, r#""egg" can never start: the flag "hen" is set only after it, in a cycle"#),
            (2, r#""hen" can never start: the flag "egg" is set only after it, in a cycle"#),
        ]
    );
    let help = r#"set "lamp", which would open "cave" (this mission sets it, but only as it ends)"#;
    assert!(problems[0].to_string().contains(help), "{}", problems[0]);
}

/// Up to six missions of any steps, with flags, seals and locked areas drawn at random.
fn any_story(rng: &mut Rng) -> (Rig, usize) {
    let count = 1 + rng.below(6);
    let flags = |rng: &mut Rng, chance: f32| -> Vec<_> {
        (0..count).filter(|_| rng.chance(chance)).map(|flag| format!("f{flag}")).collect()
    };
    let task = |rng: &mut Rng| {
        let spot = format!(r#""{}/{}""#, rng.pick(&AREAS).unwrap().0, rng.pick(&SITES[1..]).unwrap());
        match rng.below(8) {
            0 => format!("Reach({spot})"),
            1 => format!(r#"Fight({spot}, "waves")"#),
            2 => format!(r#"Hold({spot}, "pair", 1)"#),
            3 => r#"Talk("chief")"#.to_owned(),
            4 => r#"Watch("film")"#.to_owned(),
            5 => format!("Use({spot})"),
            _ => format!(r#"Use({spot}), sealed: "Not yet""#),
        }
    };
    let mut missions = String::new();
    for index in 0..count {
        let tasks: Vec<_> = (0..=rng.below(4)).map(|_| task(rng)).collect();
        let (giver, needs) = (if rng.chance(0.5) { r#"giver: "chief","# } else { "" }, flags(rng, 0.15));
        let (replays, end) = (rng.chance(0.3), if index == 0 { r#""end""# } else { "" });
        missions += &format!(
            r#""m{index}": (title: "M", {giver} needs: {needs:?}, sets: ["f{index}", {end}], replays: {replays}, {}),"#,
            steps(&tasks)
        );
    }
    let gates = ["moor", "cave"].map(|area| format!(r#"{area:?}: (needs: {:?}, locked: "Shut")"#, flags(rng, 0.15)));
    (rig(&format!("{{{missions}}}")).overlay("areas", &format!("{{{}}}", gates.join(","))), count as usize)
}

/// Does what the Primary says, and never gets past a lock.
fn follow(game: &mut Game, seed: u64) {
    let journal = game.journal();
    let Some(Primary::Mission(id)) = journal.primary.clone() else { panic!("seed {seed} has nothing to follow") };
    let entry = journal.entries.iter().find(|entry| entry.id == id).unwrap();
    let (errand, Whither { area, site }) = entry.next.clone().unwrap();
    if let Some(showing) = game.tick(TICK_HZ).duty().scene {
        game.ask(Ask::Watched(showing.mission));
    } else if area != game.area {
        assert!(!game.locks().areas.contains_key(&area), "seed {seed} leads to {area}, which is locked");
        game.travel(&area, seed);
    } else if game.go(&site).journal() == journal {
        match errand {
            Errand::Talk if entry.standing == Standing::Offered => game.ask(Ask::Accept(id)),
            Errand::Talk => game.ask(Ask::Talk("chief".to_owned())),
            Errand::Use => {
                assert!(!game.locks().sites.contains_key(&site), "seed {seed} leads to {site}, which is sealed");
                game.work(&site)
            }
            Errand::Fight | Errand::Hold | Errand::Reach | Errand::Watch => game.kill_all(),
        };
    }
}

#[test]
fn any_story_that_passes_the_check_can_be_finished_by_following_the_primary() {
    let (mut finished, mut refused) = (0, 0);
    for seed in 0..600 {
        let (rig, count) = any_story(&mut Rng::new(seed));
        let Ok(kit) = rig.build() else {
            refused += 1;
            continue;
        };
        let mut game = Game::with(kit, "hub");
        let mut done = std::collections::BTreeSet::new();
        for turn in 0.. {
            done.extend(game.journal().entries.into_iter().filter(|it| it.standing == Standing::Done).map(|it| it.id));
            if done.len() == count {
                break;
            }
            assert!(turn < 400, "seed {seed} is stuck at {:#?}", game.journal());
            follow(&mut game, seed);
        }
        assert!(game.journal().campaign_complete);
        finished += 1;
    }
    assert!(finished >= 30 && refused >= 30, "{finished} were finished, and {refused} refused");
}
