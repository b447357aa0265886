//! The check against a player who tries everything, on roads that are drawn at random.

use super::*;
use std::collections::BTreeSet;

const NAMES: [&str; 5] = ["hub", "field", "moor", "cave", "crypt"];
/// Where the chief stands.
const HUB: usize = 0;
const FIRST_DUNGEON: usize = 3;
/// Each may be a way out.
const DOORS: [&str; 3] = ["a", "b", "c"];

/// `ways` are written `from/to/site`.
fn on_roads(rig: Rig, first: &str, ways: &[impl AsRef<str>]) -> Rig {
    let (ways, dungeons) = (Vec::from_iter(ways.iter().map(AsRef::as_ref)), &NAMES[FIRST_DUNGEON..]);
    let offered =
        format!(r#"{{"terra.first-area": [{first:?}], "terra.way": {ways:?}, "terra.dungeon": {dungeons:?}}}"#);
    rig.overlay("offered", &offered)
}

#[derive(Clone, Copy, Debug)]
struct Chore {
    area: usize,
    door: usize,
    /// Or else it is only stood at.
    is_used: bool,
}

/// It sets the flag of its own index.
#[derive(Debug)]
struct Quest {
    is_briefed: bool,
    needs: Vec<usize>,
    chores: Vec<Chore>,
}

#[derive(Debug)]
struct Land {
    first: usize,
    /// An area, its door, and where that leads.
    ways: BTreeSet<(usize, usize, usize)>,
    /// By area.
    keys: Vec<Vec<usize>>,
    quests: Vec<Quest>,
}

/// Where the player is, and for each quest that they have taken on, how many of its chores are done.
type Standpoint = (usize, Vec<Option<usize>>);

impl Land {
    /// With nothing shut, the first area leads to all the others.
    fn any(rng: &mut Rng) -> Self {
        let below = |rng: &mut Rng, end: usize| rng.below(end as u32) as usize;
        let (count, areas, first) = (1 + below(rng, 4), NAMES.len(), below(rng, 2));
        let flags = |rng: &mut Rng, chance: f32| Vec::from_iter((0..count).filter(|_| rng.chance(chance)));
        let mut ways = BTreeSet::new();
        for nth in 1..areas {
            let (from, to) = ((first + below(rng, nth)) % areas, (first + nth) % areas);
            ways.insert((from, below(rng, DOORS.len()), to));
            ways.extend(rng.chance(0.75).then(|| (to, below(rng, DOORS.len()), from)));
        }
        for _ in 0..below(rng, 5) {
            ways.insert((below(rng, areas), below(rng, DOORS.len()), below(rng, areas)));
        }
        let keys = (0..areas).map(|_| flags(rng, 0.1)).collect();
        let mut quest = |_| {
            let chore = |rng: &mut Rng| Chore {
                area: below(rng, areas),
                door: below(rng, DOORS.len()),
                is_used: rng.chance(0.5),
            };
            let chores = (0..=below(rng, 3)).map(|_| chore(rng)).collect();
            Quest { is_briefed: rng.chance(0.3), needs: flags(rng, 0.06), chores }
        };
        Self { first, ways, keys, quests: (0..count).map(&mut quest).collect() }
    }

    fn rig(&self) -> Rig {
        let flags = |flags: &[usize]| Vec::from_iter(flags.iter().map(|flag| format!("f{flag}")));
        let task = |Chore { area, door, is_used }: &Chore| {
            format!(r#"{}("{}/{}")"#, if *is_used { "Use" } else { "Reach" }, NAMES[*area], DOORS[*door])
        };
        let mission = |(index, quest): (usize, &Quest)| {
            let (giver, needs) = (if quest.is_briefed { r#"giver: "chief","# } else { "" }, flags(&quest.needs));
            let steps = steps(&Vec::from_iter(quest.chores.iter().map(task)));
            format!(r#""m{index}": (title: "M", {giver} needs: {needs:?}, sets: ["f{index}", "end"], {steps})"#)
        };
        let gate = |(name, keys): (&&str, &Vec<usize>)| format!(r#"{name:?}: (needs: {:?}, locked: "")"#, flags(keys));
        let way =
            |(from, door, to): &(usize, usize, usize)| format!("{}/{}/{}", NAMES[*from], NAMES[*to], DOORS[*door]);
        let missions = Vec::from_iter(self.quests.iter().enumerate().map(mission)).join(",");
        let gates = Vec::from_iter(NAMES.iter().zip(&self.keys).map(gate)).join(",");
        let rig = rig(&format!("{{{missions}}}")).overlay("areas", &format!("{{{gates}}}"));
        on_roads(rig, NAMES[self.first], &Vec::from_iter(self.ways.iter().map(way)))
    }

    /// Everything that the player can do next, one thing at a time.
    fn moves(&self, (here, done): &Standpoint) -> Vec<Standpoint> {
        let is_set = |flag: &usize| done[*flag] == Some(self.quests[*flag].chores.len());
        let is_open = |area: usize| self.keys[area].iter().all(is_set);
        let work = |door: usize, is_used: bool| {
            let step = |(quest, done): (&Quest, &Option<usize>)| {
                let is_it = |chore: &Chore| (chore.area, chore.door, chore.is_used) == (*here, door, is_used);
                done.map(|done| done + usize::from(quest.chores.get(done).is_some_and(is_it)))
            };
            Vec::from_iter(self.quests.iter().zip(done).map(step))
        };
        let mut moves = Vec::new();
        for (index, quest) in self.quests.iter().enumerate().filter(|(index, _)| done[*index].is_none()) {
            let is_told = !quest.is_briefed || *here == HUB && is_open(HUB);
            if is_told && quest.needs.iter().all(is_set) && quest.chores.iter().all(|chore| is_open(chore.area)) {
                let mut done = done.clone();
                done[index] = Some(0);
                moves.push((*here, done));
            }
        }
        for door in 0..DOORS.len() {
            moves.push((*here, work(door, false)));
            let exits = Vec::from_iter(self.ways.iter().filter(|way| (way.0, way.1) == (*here, door)));
            moves.extend(exits.is_empty().then(|| (*here, work(door, true))));
            for (.., to) in exits.into_iter().filter(|way| is_open(way.2)) {
                let mut done = work(door, true);
                for (quest, done) in self.quests.iter().zip(&mut done).filter(|_| *here >= FIRST_DUNGEON) {
                    let is_inside = |index: usize| quest.chores.get(index).is_some_and(|chore| chore.area == *here);
                    while done.is_some_and(|done| done > 0 && is_inside(done) && is_inside(done - 1)) {
                        *done = done.map(|done| done - 1);
                    }
                }
                moves.push((*to, done));
            }
        }
        moves
    }

    fn can_be_finished(&self) -> bool {
        let end = Vec::from_iter(self.quests.iter().map(|quest| Some(quest.chores.len())));
        let (mut open, mut seen) = (vec![(self.first, vec![None; end.len()])], BTreeSet::new());
        while let Some(standpoint) = open.pop() {
            if standpoint.1 == end {
                return true;
            }
            open.extend(self.moves(&standpoint).into_iter().filter(|next| seen.insert(next.clone())));
        }
        false
    }
}

#[test]
fn a_story_passes_the_check_exactly_when_some_way_of_playing_finishes_it() {
    let mut verdicts =
        BTreeMap::from(["passed", "would open", "leads back", "shut until", "starts over"].map(|verdict| (verdict, 0)));
    for seed in 0..800 {
        let land = Land::any(&mut Rng::new(seed));
        let problems = land.rig().build::<Authority>().err().unwrap_or_default();
        assert_eq!(problems.is_empty(), land.can_be_finished(), "seed {seed} gave {problems:#?} for {land:#?}");
        assert!(problems.iter().all(|it| it.location.is_some() && it.help.is_some()), "{problems:#?}");
        let text = problems.first().map_or_else(|| "passed".to_owned(), ToString::to_string);
        verdicts.iter_mut().for_each(|(verdict, count)| *count += u32::from(text.contains(verdict)));
    }
    assert!(verdicts.values().all(|count| *count >= 5) && verdicts["passed"] >= 150, "{verdicts:?}");
}

#[test]
fn a_step_whose_two_ways_are_both_shut_is_refused_until_either_opens() {
    let ways = ["hub/field/a", "hub/moor/b", "field/cave/a", "moor/cave/a", "cave/hub/c"];
    let check = |earlier: &str| {
        let missions = format!(
            r#"{{"warm-up": (title: "Warm up", sets: ["warm", {earlier}], {}),
"delve": (title: "Delve", sets: ["end", "map", "boots"], {})}}"#,
            steps(&[r#"Reach("hub/a")"#]),
            steps(&[r#"Reach("hub/a")"#, r#"Use("cave/b")"#]),
        );
        let gates = r#"{"field": (needs: ["warm", "map"], locked: ""), "moor": (needs: ["boots"], locked: "")}"#;
        on_roads(rig(&missions).overlay("areas", gates), "hub", &ways).build::<Authority>().err().unwrap_or_default()
    };
    assert_eq!((check(r#""map""#), check(r#""boots""#)), (vec![], vec![]));
    let [problem] = &check("")[..] else { panic!("{:#?}", check("")) };
    assert_eq!(problem.message, r#""delve" can never be finished: no open way leads to "cave" by then"#);
    let keys = [("boots", "moor"), ("map", "field")]
        .map(|(flag, area)| format!("{flag:?}, which would open {area:?} (this mission sets it, but only as it ends)"));
    let help = format!("have an earlier mission set {}; or {}; or add another way", keys[0], keys[1]);
    assert_eq!(problem.help, Some(help));
    assert!(problem.to_string().contains("missions.ron:2:149"), "{problem}");
}

#[test]
fn a_flag_that_shuts_several_ways_is_named_once_with_the_mission_that_holds_it_back() {
    let ways = ["hub/field/a", "hub/moor/b", "field/cave/a", "moor/cave/a", "cave/hub/c"];
    let missions = format!(r#"{{"delve": (title: "D", sets: ["end", "delved"], {})}}"#, steps(&[r#"Use("cave/b")"#]));
    let gates = r#"{"field": (needs: ["delved"], locked: ""), "moor": (needs: ["delved"], locked: "")}"#;
    let problems = on_roads(rig(&missions).overlay("areas", gates), "hub", &ways).build::<Authority>().err().unwrap();
    let key = r#""delved", which would open "field" and "moor" (this mission sets it, but only as it ends)"#;
    let help = format!("have an earlier mission set {key}; or add another way");
    assert_eq!(Vec::from_iter(problems.into_iter().map(|problem| problem.help)), [Some(help)]);
}

#[test]
fn a_misspelt_flag_a_cycle_and_a_dead_end_are_all_reported_at_once() {
    let [field, moor] = ["field", "moor"].map(|area| steps(&[format!(r#"Reach("{area}/a")"#)]));
    let missions = format!(
        r#"{{
"typo": (title: "Typo", needs: ["edn"], sets: ["map"], {field}),
"knot": (title: "Knot", needs: ["map", "rope"], sets: ["rope"], {field}),
"trek": (title: "Trek", needs: ["map"], sets: ["end"], {moor}),
}}"#
    );
    // The way to the moor is through the crypt, which only the trek opens.
    let areas = r#"{"crypt": (needs: ["end"], locked: "Shut")}"#;
    let ways = ["hub/field/a", "field/hub/a", "hub/crypt/b", "crypt/moor/a", "field/cave/b", "cave/field/a"];
    let problems = on_roads(rig(&missions).overlay("areas", areas), "hub", &ways).build::<Authority>().err().unwrap();
    assert_eq!(
        Vec::from_iter(problems.iter().map(|problem| problem.message.as_str())),
        [
            r#"no mission sets the flag "edn""#,
            r#""knot" can never start: the flag "rope" is set only after it, in a cycle"#,
            r#""trek" can never be finished: no open way leads to "moor" by then"#,
        ]
    );
}
