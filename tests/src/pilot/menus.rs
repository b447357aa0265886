//! Working the screens. The pilot draws a frame only to read one, and uses only widgets that are in reach.

use super::{Lost, Pilot};
use crate::campaign::screens;
use keel_contracts::topics::{
    input::Key,
    ui::{Action, Screen, UiAction},
};

/// What it presses wherever it finds one, in this order.
const ALWAYS: [&str; 3] = ["frontend.revive", "frontend.respawn", "missions.accept"];
const SKIP: &str = "missions.skip";

impl Pilot<'_> {
    /// The top modal screen and those over it.
    fn screens(&mut self) -> Vec<Screen> {
        self.host.show(true);
        let mut screens = screens(self.host);
        self.host.show(false);
        screens.split_off(screens.iter().rposition(|screen| screen.modal).unwrap_or(0))
    }

    /// Works the first of these widgets that is in reach and enabled.
    fn work_any(&mut self, screens: &[Screen], ids: &[&str], kind: Action) -> bool {
        let is_live = |id: &&&str| screens.iter().filter_map(|screen| screen.root.find(id)).any(|node| !node.disabled);
        let found = ids.iter().find(is_live);
        found.inspect(|id| self.host.post(&UiAction { id: (**id).to_owned(), kind })).is_some()
    }

    /// Waits for a widget, holding `key` now and then if there is one, and works it.
    fn work(&mut self, id: &str, kind: Action, key: Option<Key>) -> Result<(), Lost> {
        for _ in 0..60 {
            let screens = self.screens();
            let is_done = self.work_any(&screens, &[id], kind.clone());
            key.filter(|_| !is_done).into_iter().for_each(|key| self.hands.tap(key));
            self.wait(4);
            if is_done {
                return Ok(());
            }
        }
        Err(self.lost(format!("it found no {id:?} on screen")))
    }

    fn click(&mut self, id: &str) -> Result<(), Lost> {
        self.work(id, Action::Click, None)
    }

    /// From the title screen, makes a character in the first slot and enters the world.
    pub fn enlist(&mut self, name: &str) -> Result<(), Lost> {
        ["frontend.start", "frontend.solo"].into_iter().try_for_each(|id| self.click(id))?;
        self.create(0, name)
    }

    /// From play, leaves by the Esc menu, and enters the world with a new character in another slot.
    pub fn start_over(&mut self, slot: u8, name: &str) -> Result<(), Lost> {
        for _ in 0..60 {
            self.answer_screen(&[]);
            self.wait(4);
        }
        self.work("frontend.leave", Action::Click, Some(Key::Escape))?;
        self.create(slot, name)?;
        // Until then, the journal is the last character's.
        self.wait(60);
        Ok(())
    }

    fn create(&mut self, slot: u8, name: &str) -> Result<(), Lost> {
        let slot = &format!("frontend.slot.{slot}");
        [slot, "frontend.create"].into_iter().try_for_each(|id| self.click(id))?;
        self.work("frontend.name", Action::Edit(name.to_owned()), None)?;
        ["frontend.confirm", slot, "frontend.play"].into_iter().try_for_each(|id| self.click(id))
    }

    /// From the title screen, plays on with the character in the first slot.
    pub fn resume(&mut self) -> Result<(), Lost> {
        ["frontend.start", "frontend.solo", "frontend.slot.0", "frontend.play"]
            .into_iter()
            .try_for_each(|id| self.click(id))
    }

    /// Makes a mission the Primary, on the map.
    pub(super) fn choose_mission(&mut self, id: &str) -> Result<(), Lost> {
        for _ in 0..16 {
            self.hands.hold(Key::Tab);
            self.wait(1);
        }
        if self.screens().first().is_some_and(|screen| screen.id == "maps") {
            self.work(&format!("maps.mission.{id}"), Action::Click, Some(Key::ArrowUp))?;
            self.hands.tap(Key::Enter);
            self.wait(16);
            self.click("maps.close")?;
        }
        Ok(())
    }

    /// Answers whatever covers play. If it is asked where to go, it takes the first of `areas` that is open.
    pub(super) fn answer_screen(&mut self, areas: &[String]) {
        let (screens, go) = (self.screens(), Vec::from_iter(areas.iter().map(|area| format!("world.go.{area}"))));
        let skip = (!self.watches_scenes).then_some(SKIP);
        let ids: Vec<_> = ALWAYS.into_iter().chain(skip).chain(go.iter().map(String::as_str)).collect();
        let is_scene = screens.iter().any(|screen| screen.root.find(SKIP).is_some());
        if !self.work_any(&screens, &ids, Action::Click)
            && !is_scene
            && let Some(screen) = screens.first().filter(|screen| screen.modal && screen.closable)
        {
            self.host.post(&UiAction { id: screen.id.clone(), kind: Action::Back });
        }
    }

    pub(super) fn screen_names(&mut self) -> Vec<String> {
        self.screens().into_iter().map(|screen| screen.id).collect()
    }
}
