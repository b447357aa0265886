//! The craft's guns and smart bombs.

use crate::raid::{Raid, run_down};
use raid_contracts::{Facing, Held, Id, KillCause, RaidEvent, RaidInput, Shooter, ShotState, ShotStyle, WeaponKind};

impl Raid<'_> {
    pub fn use_weapons(&mut self, input: &RaidInput, pressed: Held) {
        let is_cool = run_down(&mut self.state.craft.cooldown_s, self.dt_s);
        if self.state.craft.is_present() {
            if is_cool && input.fire {
                self.fire(pressed.fire);
            }
            if pressed.smart_bomb && self.state.smart_bombs > 0 {
                self.set_off_smart_bomb();
            }
        }
    }

    fn fire(&mut self, is_new_press: bool) {
        let (rules, craft) = (&self.def.craft, self.state.craft);
        let Some(weapon) = rules.weapons.facing(craft.facing) else { return };
        let from = if craft.facing == Facing::Front { Shooter::CraftForward } else { Shooter::CraftSide };
        let in_flight = self.state.shots.iter().filter(|shot| shot.from == from).count() as u32;
        let is_grounded = craft.landed && rules.landing.is_some_and(|landing| !landing.fire_when_landed);
        if is_grounded || in_flight >= weapon.max_active || !(weapon.auto || is_new_press) {
            return;
        }
        let x = self.def.world.confine(craft.x + craft.facing.sign() * rules.width / 2.0);
        let (y, (vx, vy)) = (craft.y + weapon.offset_y, weapon.launch(&craft));
        let (style, gravity) = match weapon.kind {
            WeaponKind::Beam => (ShotStyle::Beam, 0.0),
            WeaponKind::Projectile => (ShotStyle::Projectile, weapon.gravity),
        };
        let (range, width, height) = (Some(weapon.range), weapon.width, weapon.height);
        let shot =
            |id| ShotState { id, from, style, x, y, vx, vy, gravity, tail: x, life_s: None, range, width, height };
        if self.launch(shot) {
            self.state.craft.cooldown_s = weapon.cooldown_s;
            self.emit(RaidEvent::Fire { weapon: weapon.kind, x, y, dir: craft.facing });
        }
    }

    /// What a pod releases comes after the blast, and survives it.
    fn set_off_smart_bomb(&mut self) {
        self.state.smart_bombs -= 1;
        let doomed: Vec<Id> = (self.tangible_enemies())
            .filter(|(enemy, kind)| kind.smart_bomb && self.is_on_screen(enemy.x, kind.width / 2.0))
            .map(|(enemy, _)| enemy.id)
            .collect();
        self.emit(RaidEvent::SmartBomb { killed: doomed.len() as u32 });
        doomed.into_iter().for_each(|id| self.kill_enemy(id, KillCause::SmartBomb));
    }
}
