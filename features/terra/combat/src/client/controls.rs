//! From the player's actions to one tick's input: taps, holds, double taps and the sprint toggle.

use crate::content::Movement;
use keel_contracts::{glam::Vec2, prelude::*};
use std::collections::VecDeque;
use stock_contracts::{ActionEvent, Edge, Held};
use terra_contracts::{Heading, Input, Look, Pose, StanceChoice, Verb};

const MOVES: [(&str, Heading); 4] = [
    ("terra.move.forward", Heading::Forward),
    ("terra.move.back", Heading::Back),
    ("terra.move.left", Heading::Left),
    ("terra.move.right", Heading::Right),
];
/// The stance keys that mean something else when held.
const HOLDABLE: [u8; 4] = [2, 4, 6, 7];
/// How far a stick goes for a tap, and how far back before it can tap again.
const TAP_FROM: f32 = 0.7;
const TAP_UNTIL: f32 = 0.3;
const AUTO_SPRINT_FROM: f32 = 0.8;
const MOST_CHOICES: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct Controls {
    /// Whether each of [`MOVES`] is pushed.
    pushed: [bool; 4],
    /// The last push that may yet be doubled, and its tick.
    first_tap: Option<(Heading, u64)>,
    dodge: Option<Heading>,
    /// The stance key that is down and has yet to count as a tap or a hold, and for how many ticks.
    stance_key: Option<(u8, u32)>,
    choices: VecDeque<StanceChoice>,
    /// The part of a notch that the wheel has turned.
    wheel: f32,
    is_sprinting: bool,
    /// The toggle has turned Auto Sprint off, until the player next stops.
    is_walking: bool,
}

impl Controls {
    pub fn hear(&mut self, event: &ActionEvent, tick: u64, rules: &Movement) {
        if let Some(index) = MOVES.iter().position(|(id, _)| *id == event.id) {
            let (heading, was_pushed) = (MOVES[index].1, self.pushed[index]);
            self.pushed[index] = event.value > if was_pushed { TAP_UNTIL } else { TAP_FROM };
            if self.pushed[index] && !was_pushed {
                let is_recent = |then: u64| tick.saturating_sub(then) as f32 * TICK_SECONDS <= rules.double_tap_seconds;
                match self.first_tap.take() {
                    Some((first, then)) if first == heading && is_recent(then) => self.dodge = Some(heading),
                    _ => self.first_tap = Some((heading, tick)),
                }
            }
        } else if let Some(key) = event.id.strip_prefix("terra.stance.").and_then(|key| key.parse().ok()) {
            match event.edge {
                Edge::Started if HOLDABLE.contains(&key) => self.stance_key = Some((key, 0)),
                Edge::Started => self.choose(StanceChoice::Tap(key)),
                Edge::Ended if self.stance_key.take_if(|(down, _)| *down == key).is_some() => {
                    self.choose(StanceChoice::Tap(key))
                }
                _ => {}
            }
        }
    }

    /// Turning the wheel down goes on through the stance's loop.
    pub fn wheel(&mut self, notches: f32) {
        self.wheel += if notches.is_finite() { notches } else { 0.0 };
        let choice = if self.wheel < 0.0 { StanceChoice::Next } else { StanceChoice::Previous };
        (0..(self.wheel.abs() as usize).min(MOST_CHOICES)).for_each(|_| self.choose(choice));
        self.wheel = self.wheel.fract();
    }

    pub fn choose(&mut self, choice: StanceChoice) {
        if self.choices.len() < MOST_CHOICES {
            self.choices.push_back(choice);
        }
    }

    pub fn read(&mut self, held: &Held, look: Look, pose: &Pose, auto_sprint: bool, rules: &Movement) -> Input {
        if let Some((key, ticks)) = self.stance_key {
            let is_hold = ticks as f32 * TICK_SECONDS >= rules.hold_seconds - 1e-4;
            self.stance_key = (!is_hold).then_some((key, ticks + 1));
            if is_hold {
                self.choose(StanceChoice::Hold(key));
            }
        }
        let input = Input {
            walk: MOVES.iter().map(|(id, heading)| heading.walk() * held.value(id)).sum::<Vec2>().clamp_length_max(1.0),
            look,
            sprint: false,
            crouch: held.is_down("terra.crouch"),
            jump: held.triggered("terra.jump"),
            dodge: self.dodge.take(),
            attack: held.is_down("terra.attack"),
            aim: held.is_down("terra.aim"),
            strike: held.is_down("terra.strike"),
            stance: self.choices.pop_front(),
        };
        self.follow_sprint(&input, held.triggered("terra.sprint"), pose, auto_sprint);
        Input { sprint: self.is_sprinting || held.is_down("terra.hold-sprint"), ..input }
    }

    fn follow_sprint(&mut self, input: &Input, is_toggled: bool, pose: &Pose, auto_sprint: bool) {
        let has_stopped = input.walk.y <= 0.0 && pose.grounded && pose.verb != Verb::Slide;
        if is_toggled {
            (self.is_walking, self.is_sprinting) = (self.is_sprinting, !self.is_sprinting);
        }
        self.is_sprinting |= auto_sprint && !self.is_walking && pose.grounded && input.walk.y >= AUTO_SPRINT_FROM;
        self.is_walking &= !has_stopped;
        self.is_sprinting &=
            !(has_stopped || input.aim || input.attack || matches!(pose.verb, Verb::Crouch | Verb::Dead));
    }
}

/// Right and up.
pub fn look_stick(held: &Held) -> Vec2 {
    Vec2::new(held.axis("terra.look.left", "terra.look.right"), held.axis("terra.look.down", "terra.look.up"))
}
