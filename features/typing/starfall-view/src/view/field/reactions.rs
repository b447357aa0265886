//! Which effects each happening starts.

use super::{
    effects::{Effects, Form},
    rounds,
};
use crate::{
    cockpit::Cockpit,
    content::Presentation,
    layout::{self, FIELD_SIZE, SHIP_RADIUS, point},
    view::{
        ink::{self, AMBER, CYAN, EMBER, GREEN, RED, TEXT, VIOLET, plus, polar},
        scene,
    },
};
use keel_contracts::topics::canvas::{Color, Point};
use starfall_contracts::{
    field::{BOSS_AT, Cause, Ending, Happening, KeyEffect, Power, SHIP_AT},
    gear::Shot,
};

/// When a falling boss's parts go off, and then its core, in step with its sound.
const BLASTS_S: [f32; 4] = [0.0, 0.35, 0.65, 1.0];
const RUPTURE_S: f32 = 1.5;

impl Effects {
    pub fn react(&mut self, happening: &Happening, cockpit: &Cockpit, content: &Presentation) {
        if let Happening::Swapped { mount } = happening {
            self.mount = *mount;
        }
        let shot = &scene::hardpoint(&cockpit.loadout, self.mount).weapon.shot;
        let (ship, boss) = (point(SHIP_AT), point(BOSS_AT));
        match *happening {
            Happening::Key { at, effect: KeyEffect::Letter, .. } => self.fire(shot, point(at), 1.0),
            Happening::Key { effect: KeyEffect::Damage(_), .. } => {
                let to = self.near(boss, [70.0, 36.0]);
                self.fire(shot, to, 1.0);
            }
            Happening::Key { effect: KeyEffect::Command, .. } => self.ripple(boss, 110.0, CYAN),
            Happening::Key { effect: KeyEffect::Repair(_), .. } => self.sparks(ship, 2, 130.0, GREEN),
            Happening::Mistake { .. } => self.sparks(ship, 4, 150.0, RED),
            Happening::Jammed => self.strike(ship, 0.8, EMBER),
            Happening::Zone(true) => self.ripple(ship, 200.0, AMBER),
            Happening::CapacitorFull | Happening::Swapped { .. } | Happening::Refitted => {
                self.ripple(ship, 80.0, shot.halo)
            }
            Happening::WordCleared { at, by, .. } => {
                if by == Cause::Nuke {
                    self.add(Form::Jump { to: point(at) }, ship, RED, 0.7);
                }
                self.add(Form::Flash { radius: 34.0 }, point(at), AMBER, 0.2);
                self.sparks(point(at), 6, 220.0, AMBER);
            }
            Happening::Destroyed { kind, at, by, receipt, .. } => {
                let craft = content.enemy(kind);
                if by == Cause::Turret {
                    self.fire(shot, point(at), 1.5);
                }
                self.wreck(point(at), craft.radius, craft.paint);
                self.ripple(point(at), craft.radius * 2.2, shot.halo);
                self.receipts.add(receipt, point(at));
            }
            Happening::Rewound { at, .. } => {
                self.ripple(point(at), 60.0, VIOLET);
                self.add(Form::figure("REWOUND"), point(at), VIOLET, 1.0);
            }
            Happening::Discharged { at, letters, radius } => {
                self.fire(shot, point(at), 2.4);
                self.ripple(point(at), (radius * FIELD_SIZE[1]).max(60.0), shot.halo);
                self.add(Form::figure(format!("SNAP SHOT {letters}")), plus(point(at), [0.0, -44.0]), shot.halo, 1.0);
                self.jolt = self.jolt.max(0.4);
            }
            Happening::Splashed { from, to } => self.add(Form::Jump { to: point(to) }, point(from), VIOLET, 0.4),
            Happening::Flared { at } => {
                self.add(Form::Jump { to: point(at) }, ship, AMBER, 0.5);
                self.shock(point(at), 260.0, AMBER);
            }
            Happening::Used(Power::Nuke) => self.shock(point([0.5, 0.4]), 620.0, TEXT),
            Happening::Used(power) => {
                let color = ink::power(power).1;
                self.add(Form::Jump { to: ship }, layout::slot(power), color, 0.4);
                self.ripple(ship, if power == Power::Slow { 760.0 } else { 170.0 }, color);
            }
            Happening::Collected(power) => self.ripple(layout::slot(power), 64.0, ink::power(power).1),
            Happening::Revealed { power, at } => self.ripple(point(at), 70.0, ink::power(power).1),
            Happening::Fired { from, .. } => {
                self.add(Form::Flash { radius: 30.0 }, plus(point(from), [0.0, 16.0]), RED, 0.2)
            }
            Happening::Hit { hull, shield } => {
                let (text, jolt, color) = match (hull > 0.0, shield > 0.0) {
                    (true, _) => (format!("HULL −{hull:.0}"), 1.0, RED),
                    (false, true) => (format!("SHIELD −{shield:.0}"), 0.4, CYAN),
                    (false, false) => ("BLOCKED".to_owned(), 0.0, GREEN),
                };
                self.strike(ship, jolt, color);
                self.add(Form::figure(text), plus(ship, [-100.0, -20.0]), color, 1.2);
            }
            Happening::BossArrived { .. } => self.shock(boss, 260.0, VIOLET),
            Happening::ShieldDown | Happening::ShieldUp => self.ripple(boss, 210.0, CYAN),
            Happening::PhaseBroken { receipt } => {
                self.wreck(boss, 46.0, self.boss_paint);
                self.shock(boss, 240.0, AMBER);
                self.receipts.add(receipt, plus(boss, [250.0, 60.0]));
            }
            Happening::BossDefeated { is_mini, .. } => self.break_up(boss, is_mini),
            Happening::Ended(Ending::Destroyed) => {
                self.wreck(ship, SHIP_RADIUS * 1.8, cockpit.look.ship.hull);
                self.shock(ship, 300.0, EMBER);
            }
            _ => {}
        }
    }

    fn fire(&mut self, shot: &Shot, to: Point, weight: f32) {
        let ship = point(SHIP_AT);
        self.aim = (to[1] - ship[1]).atan2(to[0] - ship[0]);
        let (muzzle, flight) = (plus(ship, polar(self.aim, 22.0)), rounds::flight_seconds(shot.shape));
        self.add(Form::Round { to, mount: self.mount, weight }, muzzle, shot.halo, flight);
        self.add(Form::Flash { radius: 15.0 * weight }, muzzle, shot.halo, 0.1);
        self.delay = flight;
        self.sparks(to, 2, 170.0, shot.halo);
        self.delay = 0.0;
    }

    fn ripple(&mut self, at: Point, radius: f32, color: Color) {
        self.add(Form::Ring { radius }, at, color, 0.45);
    }

    fn shock(&mut self, at: Point, radius: f32, color: Color) {
        self.add(Form::Ring { radius }, at, color, 0.8);
        self.add(Form::Flash { radius: radius * 0.8 }, at, color.fade(0.5), 0.6);
        self.jolt = 1.0;
    }

    fn strike(&mut self, at: Point, jolt: f32, color: Color) {
        self.sparks(at, 10, 260.0, color);
        self.ripple(at, 70.0, color);
        self.jolt = self.jolt.max(jolt);
    }

    fn break_up(&mut self, at: Point, is_mini: bool) {
        if !is_mini {
            for delay in BLASTS_S {
                self.delay = delay;
                let part = self.near(at, [105.0, 45.0]);
                self.wreck(part, 30.0, self.boss_paint);
            }
            self.delay = RUPTURE_S;
        }
        self.wreck(at, if is_mini { 60.0 } else { 110.0 }, self.boss_paint);
        self.shock(at, 420.0, AMBER);
        self.delay = 0.0;
    }
}
