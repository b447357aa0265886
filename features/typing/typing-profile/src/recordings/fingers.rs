//! The releases of physical keys. A game hears only characters, so the recorder listens for these itself.
//!
//! A key is the game's if the game reported something while it was down. So nothing that is pressed in a menu is kept.

use keel_contracts::{
    prelude::*,
    topics::input::{Button, Control, Key},
};
use typing_contracts::recording::{Deed, Entry};

/// A moment on the wall's clock.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Moment {
    tick: u64,
    ms: i64,
}

impl Moment {
    fn new(tick: u64, sub_tick: f32) -> Self {
        Self { tick, ms: ((tick as f64 + f64::from(sub_tick)) * 1000.0 / f64::from(TICK_HZ)) as i64 }
    }
}

#[derive(Serialize, Deserialize)]
struct Touch {
    key: Key,
    down: Moment,
    up: Option<Moment>,
    is_the_games: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Fingers {
    /// The keys that are down, and then those that wait for their place in the recording, in the order released.
    touches: Vec<Touch>,
    /// How far the run's clock was behind the wall's, at its last key.
    lag_ms: i64,
}

impl Fingers {
    pub fn feel(&mut self, button: &Button, tick: u64) {
        let Control::Key(key) = button.control else { return };
        let now = Moment::new(tick, button.sub_tick);
        self.touches.retain(|touch| touch.is_the_games || touch.up.is_none_or(|up| up.tick == tick));
        let held = self.touches.iter().position(|touch| touch.key == key && touch.up.is_none());
        match held.map(|place| self.touches.remove(place)) {
            _ if button.down => self.touches.insert(0, Touch { key, down: now, up: None, is_the_games: false }),
            Some(touch) => self.touches.push(Touch { up: Some(now), ..touch }),
            None => {}
        }
    }

    /// Takes what a game has reported in this tick.
    pub fn follow(&mut self, entries: &[Entry], tick: u64) {
        for touch in &mut self.touches {
            touch.is_the_games |= touch.up.is_none_or(|up| up.tick == tick);
        }
        let typed = entries.iter().rfind(|entry| matches!(entry.deed, Deed::Key { .. } | Deed::Erase { .. }));
        let pressed_ms = self.touches.iter().filter(|touch| touch.down.tick == tick).map(|touch| touch.down.ms).max();
        if let Some((entry, pressed_ms)) = typed.zip(pressed_ms) {
            self.lag_ms = pressed_ms - i64::from(entry.at_ms);
        } else if let Some(last) = entries.last() {
            // A repeat, an input method's text and all that is not typing have no press to be timed by.
            self.lag_ms = Moment::new(tick, 1.0).ms - i64::from(last.at_ms);
        }
    }

    /// The releases that came before `until_ms` of the run's clock, which this tick has reached. That clock may have
    /// halted meanwhile, so each is held between that and `since_ms`, the last entry's time.
    pub fn releases(&mut self, since_ms: u32, until_ms: u32, tick: u64) -> Vec<Entry> {
        let (lag_ms, until_ms) = (self.lag_ms, i64::from(until_ms));
        let is_due = |touch: &mut Touch| {
            touch.is_the_games && touch.up.is_some_and(|up| up.tick < tick || up.ms - lag_ms <= until_ms)
        };
        let entry = |Touch { key, down, up, .. }| {
            let up_ms = up.unwrap_or(down).ms;
            let deed = Deed::Release { key: key.name().to_owned(), held_ms: (up_ms - down.ms).max(0) as u32 };
            Entry { at_ms: (up_ms - lag_ms).max(since_ms.into()).min(until_ms) as u32, deed }
        };
        self.touches.extract_if(.., is_due).map(entry).collect()
    }

    /// What is still down as a run ends is no part of the next.
    pub fn disown(&mut self) {
        self.touches.iter_mut().for_each(|touch| touch.is_the_games = false);
    }
}
