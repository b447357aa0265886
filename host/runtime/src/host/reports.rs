//! Tells the player and the features what is installed, and what has gone wrong.

use super::{GAME, Host, Role, changes::Inventory};
use crate::{Name, cast::in_words, casting::Setback, library::Code, recording::Recording, world::HOST_NAME};
use keel_contracts::{
    Problem,
    topic::State,
    topics::{
        ContentRejected, Rejected, Toast, Tone,
        mods::{ModInfo, Mods},
    },
};
use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

/// How many recordings of faults are kept, and how many of instances that closed.
const KEPT_RECORDINGS: [(&str, usize); 2] = [("-fault-", 20), ("-closed.", 100)];

#[derive(Default)]
pub struct Reports {
    /// Goes up with each change to the files.
    pub generation: u64,
    /// By world: each setback that stands, so that it is told once.
    told: BTreeMap<String, Vec<Told>>,
    mods: Vec<ModInfo>,
    broken_mods: Vec<Setback>,
    /// What went wrong with each mod or feature, by the experience that it went wrong in.
    troubles: BTreeMap<String, Vec<(Name, String)>>,
    /// The last fault of each library, by its hash.
    faults: BTreeMap<String, String>,
}

impl Reports {
    /// A world has closed.
    pub fn forget(&mut self, path: &str) {
        self.told.remove(path);
    }
}

struct Told {
    subject: Name,
    reason: String,
    spurned: Option<Arc<Code>>,
}

impl Told {
    fn is(&self, other: &Self) -> bool {
        (&self.subject, &self.reason, self.spurned.as_ref().map(Arc::as_ptr))
            == (&other.subject, &other.reason, other.spurned.as_ref().map(Arc::as_ptr))
    }
}

impl Host {
    /// At a launch, features find the news already there when they start.
    pub(super) fn take_stock(&mut self, inventory: Inventory, is_launch: bool) {
        self.reports.generation += 1;
        self.reports.mods = inventory.mods;
        self.reports.broken_mods =
            inventory.broken_mods.into_iter().map(|(name, problems)| Setback::new(&name, problems)).collect();
        self.mod_assets = inventory.mod_assets;
        let is_first = is_launch && self.view().cast().members.is_empty();
        self.set_state(&inventory.experiences, is_first);
        self.set_state(&self.mods(), is_first);
    }

    fn set_state<S: State + PartialEq>(&mut self, value: &S, at_once: bool) {
        match self.game() {
            world if at_once => world.preset(value),
            world if world.get::<S>().as_ref() != Some(value) => world.publish(value),
            _ => {}
        }
    }

    fn mods(&self) -> Mods {
        let mut mods = self.reports.mods.clone();
        for own in &mut mods {
            let is_its =
                |subject: &str| own.name == subject || own.features.iter().any(|feature| feature.name == subject);
            let troubles = self
                .reports
                .troubles
                .values()
                .flatten()
                .filter(|(subject, _)| is_its(subject))
                .map(|(_, trouble)| trouble);
            let faults = own.features.iter().filter_map(|feature| self.reports.faults.get(&feature.hash));
            for problem in troubles.chain(faults).cloned().collect::<Vec<_>>() {
                if !own.problems.contains(&problem) {
                    own.problems.push(problem);
                }
            }
        }
        Mods { folder: self.folders.mods.first().map(|folder| folder.display().to_string()), mods }
    }

    pub(super) fn report_setbacks(&mut self, setbacks: Vec<(usize, Vec<Setback>)>) {
        // Each world hears of its own setbacks, and the player hears once of one that several worlds meet.
        let mut complaints = BTreeMap::<String, Vec<Problem>>::new();
        let troubles_before = self.reports.troubles.clone();
        for (site, mut setbacks) in setbacks {
            // The client half meets the same setback, or is turned down because of it.
            if self.sites[site].role == Role::Authority {
                continue;
            }
            if site == GAME {
                let troubles =
                    setbacks.iter().map(|setback| (setback.subject.clone(), in_words(&setback.problems))).collect();
                self.reports.troubles.insert(self.view().cast().info.name.clone(), troubles);
                let unsaid = |broken: &&Setback| !setbacks.iter().any(|setback| setback.subject == broken.subject);
                setbacks.extend(self.reports.broken_mods.iter().filter(unsaid).cloned().collect::<Vec<_>>());
            }
            let before = self.reports.told.remove(&self.sites[site].path).unwrap_or_default();
            let mut standing = Vec::new();
            for setback in setbacks {
                let told = Told {
                    subject: setback.subject.clone(),
                    reason: in_words(&setback.problems),
                    spurned: setback.spurned.clone(),
                };
                if !before.iter().any(|old| old.is(&told)) {
                    let problems = complaints.entry(self.tell(site, &setback, told.reason.clone())).or_default();
                    let fresh = Vec::from_iter(setback.problems.into_iter().filter(|new| !problems.contains(new)));
                    problems.extend(fresh);
                }
                standing.push(told);
            }
            self.reports.told.insert(self.sites[site].path.clone(), standing);
        }
        complaints.iter().for_each(|(headline, problems)| self.complain(headline, problems));
        if self.reports.troubles.values().flatten().ne(troubles_before.values().flatten()) {
            self.set_state(&self.mods(), false);
        }
    }

    /// Tells a world's features, and returns the headline for the player.
    fn tell(&mut self, site: usize, setback: &Setback, reason: String) -> String {
        let is_experience = self.sites[site].wish.experience == *setback.subject;
        let (world, feature) = (&mut self.sites[site].world, setback.subject.to_string());
        let runs_on = world.cast().member(&feature).is_some() && world.is_faulted(&feature).is_none();
        let headline = match (runs_on, setback.in_content) {
            (true, true) => format!("{feature} keeps its old content"),
            (true, false) => format!("{feature} keeps its old code"),
            (false, true) if is_experience => format!("{feature} runs on as it was"),
            (false, _) => format!("{feature} was refused"),
        };
        if setback.in_content {
            world.post(&ContentRejected { feature: feature.clone(), reason: reason.clone() });
        }
        if !setback.in_content || setback.spurned.is_some() || world.cast().rejected.contains_key(&*feature) {
            world.post(&Rejected { feature, reason });
        }
        headline
    }

    pub(super) fn note_incident(&mut self, site: usize, feature: &str) {
        let world = &self.sites[site].world;
        let fault = world.cast().member(feature).zip(world.is_faulted(feature));
        self.reports.faults.extend(
            fault.map(|(member, reason)| {
                (member.code.hash.to_hex().to_string(), format!("{feature} stopped: {reason}"))
            }),
        );
        self.set_state(&self.mods(), false);
        if matches!(self.sites[site].role, Role::Game | Role::Authority) {
            self.save_recording(&format!("fault-{feature}"));
        }
    }

    pub(super) fn save_recording(&mut self, label: &str) {
        let recording = self.recording();
        self.write_recording(recording, label);
    }

    /// Off the game thread.
    pub(super) fn write_recording(&mut self, recording: Recording, label: &str) {
        let Some(folder) = self.folders.recordings.clone() else { return };
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let path = folder.join(format!("{}-{label}.keelrec", now.as_millis()));
        self.chore(move || {
            for (mark, kept) in KEPT_RECORDINGS {
                let is_marked =
                    |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().contains(mark));
                let older: Vec<_> = crate::folders::entries(&folder).into_iter().filter(is_marked).collect();
                older.iter().rev().skip(kept).for_each(|old| _ = std::fs::remove_file(old));
            }
            let toast = match recording.write(&path) {
                Ok(()) => Toast::new(format!("The recording is in {}", path.display())),
                Err(problem) => Toast::new(problem.message).tone(Tone::Warning),
            };
            log::info!(target: HOST_NAME, "{}", toast.text);
            Some(toast)
        });
    }
}
