//! How many rounds a gun holds, and how fast it takes more.

use super::{Gun, factor};
use terra_contracts::MagFamily;

impl Gun<'_> {
    fn magazine_band(&self) -> f32 {
        self.receiver.magazine as f32 * self.frame.bands.1.of(self.rules().magazine)
    }

    fn whole_bursts(&self, rounds: f32) -> u32 {
        ((rounds / self.burst() as f32).round() as u32).max(1) * self.burst()
    }

    /// What it holds with the first magazine of a family that fits it, if any does.
    pub fn family_default(&self, family: MagFamily) -> Option<f32> {
        let mut choices = self.receiver.sockets.iter().flat_map(|socket| self.choices(socket));
        let first = choices.find(|module| module.family() == Some(family))?;
        Some(self.magazine_band() * factor(first.part.deltas.magazine))
    }

    /// The least and the most that an override may make its magazine.
    pub fn magazine_limits(&self) -> [u32; 2] {
        let default = self.family_default(self.family()).unwrap_or(self.magazine_band());
        <[f32; 2]>::from(self.rules().magazine_limits).map(|share| self.whole_bursts(default * share))
    }

    /// What it holds with the dial on every magazine at `dial`.
    pub fn magazine_at(&self, dial: f32) -> u32 {
        let asked = self.overrides.magazine.map(|rounds| {
            let [least, most] = self.magazine_limits();
            rounds.clamp(least, most) as f32
        });
        let rounds = asked.or_else(|| self.family_default(self.overrides.family?));
        self.whole_bursts(rounds.unwrap_or(self.magazine_band() * factor(self.deltas.magazine)) * dial)
    }

    pub fn magazine(&self) -> u32 {
        self.magazine_at(self.feel.magazine * self.boosts.magazine)
    }

    pub fn reserve(&self) -> u32 {
        let rounds = (self.magazine_band().round() as u32).max(1) * self.receiver.reserve_magazines;
        (rounds as f32 * self.boosts.reserve).round() as u32
    }

    pub fn family(&self) -> MagFamily {
        self.overrides.family.or_else(|| self.modules().find_map(|module| module.family())).unwrap_or(MagFamily::Box)
    }

    pub fn reload_speed(&self) -> f32 {
        let (least, most) = self.rules().reload_speed_limits;
        self.overrides.reload_speed.map_or(1.0, |speed| speed.clamp(least, most))
    }

    pub fn reload_seconds(&self, hands_full: bool) -> f32 {
        let speed = self.feel.reload * self.reload_speed() * if hands_full { self.feel.dual_reload } else { 1.0 };
        self.receiver.reload_seconds * factor(self.deltas.reload) / (speed * self.boosts.reload)
    }
}
