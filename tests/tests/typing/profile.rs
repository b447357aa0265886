//! The typing profile in the real host: across restarts, crashes, experiences and clocks.

#[path = "../../examples/stenographer/dictation.rs"]
mod dictation;

pub use dictation::Dictation;
use keel_contracts::{
    manifest::{Manifest, Roles},
    topics::{Date, Toast},
};
use keel_runtime::{Calendar, Host, Installation, Options, Records, Storage, Writes};
use keel_tests::{Bench, library, share_libraries, start};
use std::sync::{Arc, Mutex};
use typing_contracts::{
    keys::KeyModel,
    profile::Profile,
    reward::{Drop, Purse, Source},
    run::Settle,
};

/// Noon on Monday 7 January 2030.
pub const MONDAY: u64 = 1_894_017_600;

/// Each commit, in order. A crash keeps some of the first, and none of the rest.
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<Vec<Writes>>>);

impl Storage for Disk {
    fn commit(&self, writes: Writes) {
        self.0.lock().unwrap().push(writes);
    }

    fn notices(&self) -> Vec<Toast> {
        Vec::new()
    }
}

impl Disk {
    fn commits(&self) -> usize {
        self.0.lock().unwrap().len()
    }

    fn crashed_after(&self, commits: usize) -> Self {
        Self(Arc::new(Mutex::new(self.0.lock().unwrap()[..commits].to_vec())))
    }

    fn records(&self) -> Records {
        let mut records = Records::new();
        for (key, value) in self.0.lock().unwrap().iter().flatten().cloned() {
            match value {
                Some(value) => records.insert(key, value),
                None => records.remove(&key),
            };
        }
        records
    }

    pub fn launch(&self, bench: &Bench, others: &[&str], unix_seconds: u64) -> Host {
        let calendar = Calendar { start: Some(Date { unix_seconds }), ..Calendar::default() };
        let storage: Option<Box<dyn Storage>> = Some(Box::new(self.clone()));
        let features = [&["typing-profile", "stenographer"], others].concat();
        let options = Options { records: self.records(), storage, calendar, ..bench.options() };
        let mut host = start(options, bench.experience(&format!("(features: {features:?})")));
        host.tick();
        host
    }
}

pub fn bench() -> Bench {
    share_libraries();
    let bench = Bench::new();
    bench.install("stenographer", "stenographer");
    bench
}

pub fn dictate(host: &mut Host, dictation: Dictation) {
    host.post(&dictation);
    host.tick();
}

pub fn boss() -> Dictation {
    let drop = Drop { source: Source::Boss, foe: "warden".to_owned(), seed: 7, scale: 1.0, guaranteed: None };
    Dictation::Encounter(Settle { id: "7/5".to_owned(), drop })
}

fn profile(host: &Host) -> Profile {
    host.view().get().unwrap()
}

fn purse(host: &Host) -> Purse {
    host.view().get().unwrap()
}

/// Writes an experience with the hub, the profile and `others`, which starts with so many runs, and plays a script.
#[track_caller]
pub fn play(bench: &Bench, others: &[&str], runs: u32, steps: &str) -> keel_tests::Ran {
    let features = [&["typing-hub", "typing-profile"], others].concat();
    bench.write("hub.ron", format!(r#"(features: {features:?}, settings: {{"stenographer": (runs: {runs})}})"#));
    bench.write("script.ron", format!("[Wait(2), {steps}]"));
    let stenographer = library("stenographer");
    let command = ["run", "hub.ron", "--script", "script.ron", "--data-dir", "saves", "--json", "--with"];
    bench.keel(&[&command[..], &[stenographer.to_str().unwrap()]].concat()).succeeded()
}

#[test]
fn a_boss_pays_once_wherever_a_crash_falls_and_whether_or_not_the_armory_was_there() {
    let bench = bench();
    let mut clean = Disk::default().launch(&bench, &["armory"], MONDAY);
    let before = purse(&clean);
    dictate(&mut clean, boss());
    let paid = purse(&clean);
    assert!(paid.cores > before.cores && paid.scrap > before.scrap);

    let disk = Disk::default();
    for others in [&[][..], &["armory"]] {
        dictate(&mut disk.launch(&bench, others, MONDAY), boss());
    }
    let direct = Disk::default();
    dictate(&mut direct.launch(&bench, &["armory"], MONDAY), boss());
    for disk in [disk, direct] {
        for commits in 0..=disk.commits() {
            let mut host = disk.crashed_after(commits).launch(&bench, &["armory"], MONDAY);
            dictate(&mut host, boss());
            assert_eq!(purse(&host), paid, "after {commits} commits");
        }
    }
}

#[test]
fn a_run_is_kept_and_its_pay_is_owed_when_the_armory_panics() {
    let (bench, healthy, disk) = (bench(), Disk::default(), Disk::default());
    bench.install("cracked-purse", "cracked_purse");
    let mut hosts = [healthy.launch(&bench, &["armory"], MONDAY), disk.launch(&bench, &["cracked-purse"], MONDAY)];
    hosts.iter_mut().for_each(|host| dictate(host, Dictation::Runs(2)));
    assert_eq!((profile(&hosts[1]).runs, profile(&hosts[1]).xp), (2, profile(&hosts[0]).xp));
    assert_eq!(purse(&disk.launch(&bench, &["armory"], MONDAY)), purse(&hosts[0]));
}

#[test]
fn another_experience_finds_the_same_profile_and_a_clock_set_back_pays_no_new_day() {
    let (bench, disk) = (bench(), Disk::default());
    let mut first = disk.launch(&bench, &["typing-hub"], MONDAY);
    dictate(&mut first, Dictation::Runs(2));
    let next_run_on = |unix_seconds| {
        let mut host = disk.crashed_after(disk.commits()).launch(&bench, &[], unix_seconds);
        assert_eq!((profile(&host), host.view().get::<KeyModel>()), (profile(&first), first.view().get()));
        dictate(&mut host, Dictation::Runs(1));
        (profile(&host).streak_days, profile(&host).xp)
    };
    let [yesterday, today, tomorrow] = [MONDAY - 86_400, MONDAY, MONDAY + 86_400].map(next_run_on);
    assert_eq!((yesterday, today.0, tomorrow.0), (today, 1, 2));
    assert!(tomorrow.1 > today.1);
}

#[test]
fn a_player_claims_a_contract_sets_a_baseline_and_reads_a_badge() {
    let steps = r#"
        Click("hub.pilot"), Wait(1), Expect(Text("Starfall")), Expect(NoText("Claimed")),
        Click("pilot.claim.1"), Wait(1), Expect(Text("Claimed")), Expect(NoWidget("pilot.claim.1")),
        Slide("pilot.baseline", 55), Wait(1), Expect(Equals("typing.profile.standing", "baseline_wpm", 55)),
        Click("hub.badges"), Wait(1), Expect(Text("of 62 earned")),
        Click("badges.pick.giant-killer"), Wait(1), Expect(Text("Earned on 1 Jan 2030")),
        Click("badges.pick.regular"), Wait(1), Expect(Text("12 / 25 runs"))"#;
    play(&Bench::new(), &[], 12, steps);
}

#[test]
fn only_the_profile_pays_and_only_the_armory_is_paid() {
    let manifests = Installation::new(bench().folders()).manifests();
    let those = |topic: &str, has: fn(Roles) -> bool| {
        let has_role = |feature: &&Manifest| feature.uses.iter().any(|it| it.topic.name == topic && has(it.roles));
        Vec::from_iter(manifests.iter().filter(has_role).map(|feature| feature.name.as_str()))
    };
    assert_eq!(those("typing.reward.grant", |roles| roles.consumes), ["typing-profile"]);
    assert_eq!(those("typing.reward.grant", |roles| roles.provides), ["armory"]);
    assert_eq!(those("typing.profile.standing", |roles| roles.provides), ["typing-profile"]);
}
