//! Does what a world has asked of the host during its tick.

use super::{GAME, Host, PLAYERS, Site, TOOLS, realm};
use crate::cast::Wish;
use keel_contracts::topics::{ChildWorlds, Launch, Preload, Quit, mods::ModCommand};

impl Host {
    pub(super) fn attend_all(&mut self) {
        let mut index = 0;
        while let Some(site) = self.sites.get_mut(index) {
            if site.world.wants_attention() {
                self.attend(index);
            }
            index += 1;
        }
    }

    pub(super) fn attend(&mut self, index: usize) {
        self.store_writes(index);
        self.route_mail(index);
        self.serve_files(index);
        for incident in self.sites[index].world.take_incidents() {
            self.note_incident(index, &incident.feature);
        }
        let Site { world, wish, .. } = &mut self.sites[index];
        let (is_players, mut wish) = (PLAYERS.contains(&index), wish.clone());
        let (quits, launch, mod_commands, commands) =
            (world.take::<Quit>(), world.take::<Launch>().pop(), world.take::<ModCommand>(), world.take());
        if is_players {
            self.finished |= !quits.is_empty();
            // A recorded click must not install or trust a mod a second time.
            if !self.sites[index].world.is_replaying() {
                mod_commands.into_iter().for_each(|(_, command)| self.manage_mods(command));
            }
        }
        if index == TOOLS {
            self.obey_tools(commands.into_iter().map(|(_, command)| command));
        }
        if index == GAME {
            self.obey_client();
        }
        let sites = if is_players { &PLAYERS[..] } else { &[index] };
        if let Some((_, Preload { experience })) = self.sites[index].world.take().pop() {
            self.preload(sites, &Wish { experience, ..wish.clone() });
        }
        if let Some((_, Launch { experience })) = launch {
            wish.experience = experience;
            match self.launch_in(sites, &wish) {
                Ok(()) if is_players => self.leave_server(),
                Ok(()) => {}
                Err(problems) => self.complain(&format!("Cannot start {}", wish.experience), &problems),
            }
        }
        if self.sites[index].world.has_changed::<ChildWorlds>() {
            self.tend_children(index);
        }
    }

    pub(super) fn store_writes(&mut self, index: usize) {
        let Site { world, path, role, .. } = &mut self.sites[index];
        let mut writes = world.take_writes();
        if writes.is_empty() || self.tools.scratch {
            return;
        }
        for (key, value) in &mut writes {
            key.feature.insert_str(0, &realm(path, role));
            match value {
                _ if role.is_lasting() => {}
                Some(value) => _ = self.records.insert(key.clone(), value.clone()),
                None => _ = self.records.remove(key),
            }
        }
        self.storage.iter().for_each(|storage| storage.commit(std::mem::take(&mut writes)));
    }
}
