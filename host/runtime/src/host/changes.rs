//! Launches, swaps and reloads: cast off the game thread, then switch between ticks, in every
//! world or in none.

use super::{AUTHORITY, Host, Role, Site};
use crate::{
    Name,
    cast::Wish,
    casting::{Agency, Call, Casting, Side, Veto},
    world::{Recast, Refusal, Retired, log_fault},
};
use keel_contracts::{
    Problem,
    topics::{
        Experiences, Toast, Tone,
        mods::{ModCommand, ModInfo},
    },
};
use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, atomic::Ordering},
};

/// What is installed, as the host needs to know it.
pub struct Inventory {
    pub experiences: Experiences,
    pub mods: Vec<ModInfo>,
    /// Each enabled mod that has problems of its own.
    pub broken_mods: Vec<(Name, Vec<Problem>)>,
    pub mod_assets: BTreeMap<String, PathBuf>,
}

/// A casting for each of some worlds, by path.
pub struct Prepared {
    inventory: Inventory,
    castings: Vec<(String, Call, Casting)>,
}

fn prepare(agency: &mut Agency, calls: Vec<(String, Call)>, vetoes: Vec<Veto>) -> Prepared {
    let catalog = agency.scan();
    let (paths, calls): (Vec<_>, Vec<_>) = calls.into_iter().unzip();
    let castings = agency.cast_all(&catalog, &calls, vetoes);
    let broken = catalog.mods.iter().filter(|own| own.enabled && !own.problems.is_empty());
    let unreadable = agency.shelf.choices_problem.iter().map(|problem| ("mods".into(), vec![problem.clone()]));
    let [shown, _] = catalog.described();
    let inventory = Inventory {
        experiences: Experiences(shown),
        mods: catalog.mod_infos(&agency.shelf.choices),
        broken_mods: broken.map(|own| (own.name.as_str().into(), own.problems.clone())).chain(unreadable).collect(),
        mod_assets: catalog.mod_assets,
    };
    Prepared {
        inventory,
        castings: paths
            .into_iter()
            .zip(calls)
            .zip(castings)
            .map(|((path, call), casting)| (path, call, casting))
            .collect(),
    }
}

impl Site {
    fn call(&mut self, launch: Option<&Wish>) -> (String, Call) {
        let running = self.world.cast().clone();
        let names = running.members.iter().map(|member| member.name());
        let call = Call {
            wish: launch.unwrap_or(&self.wish).clone(),
            side: match self.role {
                Role::Tools => Side::Tools,
                Role::Authority => Side::Authority,
                Role::Services | Role::Template | Role::Instance => Side::Server,
                Role::Game | Role::Sibling | Role::Child { .. } => Side::Game,
            },
            seed: self.world.seed(),
            launch: launch.is_some(),
            faulted: names.filter(|name| launch.is_some() && self.world.is_faulted(name).is_some()).cloned().collect(),
            cache_keys: if launch.is_some() { BTreeMap::new() } else { self.world.cache_keys() },
            running,
        };
        (self.path.clone(), call)
    }
}

impl Host {
    /// Does the slow part of [`launch_in`](Self::launch_in) off the game thread.
    pub(super) fn preload(&mut self, sites: &[usize], wish: &Wish) {
        let calls: Vec<_> = sites.iter().map(|site| self.sites[*site].call(Some(wish)).1).collect();
        let (own, launches, agency) = (self.cancel_preload(), self.launches.clone(), self.agency.clone());
        self.chore(move || {
            let (mut agency, is_wanted) = (agency.lock(), || launches.load(Ordering::Relaxed) == own);
            let catalog = is_wanted().then(|| agency.scan())?;
            agency.call_understudies(&catalog, &calls, &is_wanted);
            None
        });
    }

    /// What it has made so far stays. Returns the new count of launches.
    pub(super) fn cancel_preload(&self) -> u64 {
        self.launches.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub(super) fn launch_in(&mut self, sites: &[usize], wish: &Wish) -> Result<(), Vec<Problem>> {
        self.cancel_preload();
        let calls = sites.iter().map(|site| self.sites[*site].call(Some(wish))).collect();
        let prepared = prepare(&mut self.agency.lock(), calls, Vec::new());
        let fatal =
            prepared.castings.iter().flat_map(|(.., casting)| &casting.setbacks).filter(|setback| setback.fatal);
        let mut problems = Vec::new();
        for problem in fatal.flat_map(|setback| &setback.problems) {
            // Both halves of a feature find the same fault in its content.
            if !problems.contains(problem) {
                problems.push(problem.clone());
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        sites.iter().for_each(|site| self.sites[*site].wish = wish.clone());
        self.apply(prepared);
        self.pass_on_news();
        sites.iter().for_each(|site| self.tend_children(*site));
        Ok(())
    }

    /// Takes every change to libraries, content, experiences and mods now, on this thread.
    pub fn reload(&mut self) {
        _ = self.preparing.take().map(std::thread::JoinHandle::join);
        self.stale = true;
        while std::mem::take(&mut self.stale) {
            let calls = self.calls();
            let prepared = prepare(&mut self.agency.lock(), calls, self.vetoes.clone());
            self.apply(prepared);
        }
    }

    /// Takes the same changes in some later tick, without holding up the game.
    pub fn reload_soon(&mut self) {
        self.stale = true;
    }

    /// Plays a mod from where its author works on it, from the next launch or reload on.
    pub fn work_on(&mut self, workshop: crate::mods::Workshop) {
        self.agency.lock().shelf.workshop = Some((workshop, crate::mods::Company::Playing));
    }

    fn calls(&mut self) -> Vec<(String, Call)> {
        self.sites.iter_mut().filter(|site| !site.wish.experience.is_empty()).map(|site| site.call(None)).collect()
    }

    #[inline]
    pub(super) fn poll_changes(&mut self) {
        if let Some(Ok(prepared)) =
            self.preparing.take_if(|thread| thread.is_finished()).map(std::thread::JoinHandle::join)
        {
            self.apply(prepared);
        }
        self.stale |= self.watcher.as_ref().is_some_and(|watcher| watcher.has_settled());
        if self.stale && self.preparing.is_none() {
            self.stale = false;
            let (agency, calls, vetoes) = (self.agency.clone(), self.calls(), self.vetoes.clone());
            self.preparing = Some(std::thread::spawn(move || prepare(&mut agency.lock(), calls, vetoes)));
        }
    }

    fn apply(&mut self, Prepared { inventory, castings }: Prepared) {
        // A launch, or a world that opened or closed, may have overtaken this casting.
        let find = |(path, call, _): &(String, Call, Casting)| {
            self.sites.iter().position(|site| site.path == *path && Arc::ptr_eq(site.world.cast(), &call.running))
        };
        let is_launch = castings.iter().any(|(_, call, _)| call.launch);
        let covers_all =
            is_launch || castings.len() == self.sites.iter().filter(|site| !site.wish.experience.is_empty()).count();
        let Some(sites) = castings.iter().map(find).collect::<Option<Vec<_>>>().filter(|_| covers_all) else {
            return self.reload_soon();
        };

        let (mut rehearsals, mut setbacks) = (Vec::new(), Vec::new());
        for (site, (_, call, casting)) in sites.into_iter().zip(castings) {
            let Casting { recast, setbacks: own, files, .. } = casting;
            self.watcher.iter_mut().for_each(|watcher| watcher.follow(&files));
            setbacks.push((site, own));
            if call.launch || differs(&recast, &call) {
                let cast = recast.cast.clone();
                match self.sites[site].world.rehearse(recast) {
                    Ok(rehearsal) => rehearsals.push((site, rehearsal)),
                    Err(refusal) => return self.veto(&cast, &refusal),
                }
            }
        }
        self.take_stock(inventory, is_launch);
        let retired: Vec<_> =
            rehearsals.into_iter().flat_map(|(site, rehearsal)| self.sites[site].world.switch(rehearsal)).collect();
        self.resend();
        self.report_setbacks(setbacks);
        if !retired.is_empty() {
            self.chore(|| retired.into_iter().filter_map(tear_down).last());
        }
    }

    /// Turns down one feature's new code for every world, and casts again without it.
    fn veto(&mut self, cast: &crate::cast::Cast, refusal: &Refusal) {
        let (feature, problem) = (&refusal.feature, refusal.problem());
        let Some(member) = cast.member(feature) else { return };
        self.vetoes.retain(|veto| veto.code.name != *feature || veto.code.reading == member.code.reading);
        self.vetoes.push(Veto {
            code: member.code.clone(),
            setup_hash: Some(member.setup_hash),
            problems: vec![problem],
        });
        self.reload_soon();
    }

    /// Stops all of a world's features.
    pub(super) fn close(&mut self, site: usize) {
        self.sites[site].world.stop();
        self.store_writes(site);
    }

    pub(super) fn manage_mods(&mut self, command: ModCommand) {
        let is_install = matches!(command, ModCommand::Install(_));
        let outcome = {
            let Agency { shelf, folders, loader, .. } = &mut *self.agency.lock();
            shelf.obey(command, folders, loader)
        };
        match outcome {
            Ok(()) if is_install => self.game().toast(&Toast::new("Mod installed").tone(Tone::Success)),
            Ok(()) => {}
            Err(problem) => self.complain("Mods", &[problem]),
        }
        self.reload();
    }

    /// Switches a feature off, or on again.
    pub fn toggle(&mut self, feature: &str) {
        for site in &mut self.sites[..=AUTHORITY] {
            if !site.wish.without.remove(feature) {
                site.wish.without.insert(feature.to_owned());
            }
        }
        self.reload();
    }
}

fn differs(recast: &Recast, call: &Call) -> bool {
    let (new, old) = (&recast.cast, &call.running);
    !recast.fresh.is_empty()
        || new.members.len() != old.members.len()
        || new.rejected != old.rejected
        || new.info != old.info
}

fn tear_down(Retired(member, runner): Retired) -> Option<Toast> {
    let fault = runner?.destroy().err()?;
    log_fault(member.name(), &fault);
    Some(Toast::new(format!("The old code of {} failed as it stopped: {fault}", member.name())).tone(Tone::Warning))
}
