//! Follows the controls that are down, and works out each action's edges.

use crate::stack::Stack;
use keel_contracts::{prelude::*, topics::input::Control};
use std::collections::BTreeMap;
use stock_contracts::{ActionEvent, Edge, Held, InputAction, Trigger};

/// How far past its dead zone a stick must go to start an action, so that jitter does not repeat it.
const HYSTERESIS: f32 = 0.05;

/// The sub-tick time of whatever has none of its own.
pub const NOW: f32 = 1.0;

/// A control that is down.
#[derive(Serialize, Deserialize)]
struct Press {
    control: Control,
    pad: u8,
    /// From 0 to 1, before any dead zone.
    travel: f32,
    /// The actions that it works. A context that comes later needs a fresh press.
    actions: Vec<String>,
}

/// An action that is down.
#[derive(Serialize, Deserialize)]
struct Down {
    value: f32,
    since_ms: f64,
    trigger: Trigger,
    triggered: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Mapper {
    stack: Stack,
    covered: bool,
    presses: Vec<Press>,
    down: BTreeMap<String, Down>,
    /// When each double tap's first press came.
    first_taps_ms: BTreeMap<String, f64>,
    /// What started or was triggered since the last tick.
    fresh: Held,
    ticks: u64,
    /// Empty between calls.
    #[serde(skip)]
    events: Vec<ActionEvent>,
}

impl Mapper {
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    pub fn restack(&mut self, stack: Stack) -> Vec<ActionEvent> {
        self.first_taps_ms.retain(|id, _| stack.action(id).is_some());
        self.stack = stack;
        self.settle(NOW)
    }

    pub fn cover(&mut self, covered: bool) -> Vec<ActionEvent> {
        self.covered = covered;
        self.settle(NOW)
    }

    /// Lets go of controls, by their pad if they have one, and triggers no taps.
    pub fn forget(&mut self, lost: impl Fn(Option<u8>) -> bool) -> Vec<ActionEvent> {
        self.presses.retain(|press| !lost(press.control.is_pad().then_some(press.pad)));
        self.settle(NOW)
    }

    /// Moves a control to `travel`, from 0 for up to 1 for fully down.
    pub fn work(&mut self, control: Control, pad: u8, travel: f32, sub_tick: f32) -> Vec<ActionEvent> {
        self.finish_holds(sub_tick);
        let index = self.presses.iter().position(|press| (press.control, press.pad) == (control, pad));
        let before = index.map(|index| self.presses.remove(index).actions).unwrap_or_default();
        if travel > 0.0 {
            let reached = self.reach(control);
            let has_chord = reached.iter().any(|action| action.with.is_some());
            let works = |action: &&InputAction| match before.contains(&action.id) {
                true => travel > action.dead_zone,
                false => travel > action.dead_zone + HYSTERESIS && action.with.is_some() == has_chord,
            };
            let actions = reached.into_iter().filter(works).map(|action| action.id.clone()).collect();
            self.presses.push(Press { control, pad, travel, actions });
        }
        self.follow_presses(true, sub_tick);
        self.settle(sub_tick)
    }

    /// Ends a tick's input, and says what a game that polls should see in it.
    pub fn tick(&mut self) -> (Vec<ActionEvent>, Held) {
        self.finish_holds(NOW);
        self.ticks += 1;
        let mut held = std::mem::take(&mut self.fresh);
        held.values.extend(self.down.iter().map(|(id, down)| (id.clone(), down.value)));
        (std::mem::take(&mut self.events), held)
    }

    fn reach(&self, control: Control) -> Vec<&InputAction> {
        if self.covered { Vec::new() } else { self.stack.reach(control, |id| self.down.contains_key(id)) }
    }

    /// Ends the actions that their controls no longer reach. That can break a chord, so it repeats.
    fn settle(&mut self, sub_tick: f32) -> Vec<ActionEvent> {
        loop {
            let (count, mut presses) = (self.down.len(), std::mem::take(&mut self.presses));
            for press in &mut presses {
                let reached = self.reach(press.control);
                press.actions.retain(|id| reached.iter().any(|action| action.id == *id));
            }
            self.presses = presses;
            self.follow_presses(false, sub_tick);
            if self.down.len() == count {
                return std::mem::take(&mut self.events);
            }
        }
    }

    /// Gives each action the value of its furthest control. Only the player's own release is a tap.
    fn follow_presses(&mut self, by_player: bool, sub_tick: f32) {
        let mut wanted = BTreeMap::<String, (f32, Trigger)>::new();
        for press in &self.presses {
            for action in press.actions.iter().filter_map(|id| self.stack.action(id)) {
                let value = (press.travel - action.dead_zone) / (1.0 - action.dead_zone);
                if value > wanted.get(&action.id).map_or(0.0, |(best, _)| *best) {
                    wanted.insert(action.id.clone(), (value, action.trigger));
                }
            }
        }
        let ended: Vec<_> = self.down.extract_if(.., |id, _| !wanted.contains_key(id)).collect();
        for (id, down) in ended {
            let lasted_ms = self.time_ms(sub_tick) - down.since_ms;
            if by_player && matches!(down.trigger, Trigger::Tap { ms } if lasted_ms < ms.into()) {
                self.emit(&id, Edge::Triggered, down.value, sub_tick);
            }
            self.emit(&id, Edge::Ended, 0.0, sub_tick);
        }
        for (id, (value, trigger)) in wanted {
            match self.down.get_mut(&id).map(|down| std::mem::replace(&mut down.value, value)) {
                None => self.start(id, value, trigger, sub_tick),
                Some(old) if old != value => self.emit(&id, Edge::Changed, value, sub_tick),
                Some(_) => {}
            }
        }
    }

    fn start(&mut self, id: String, value: f32, trigger: Trigger, sub_tick: f32) {
        let since_ms = self.time_ms(sub_tick);
        let triggered = match trigger {
            Trigger::Press => true,
            Trigger::Tap { .. } | Trigger::Hold { .. } => false,
            Trigger::DoubleTap { ms } => {
                let is_second = self.first_taps_ms.remove(&id).is_some_and(|first| since_ms - first <= ms.into());
                self.first_taps_ms.extend((!is_second).then(|| (id.clone(), since_ms)));
                is_second
            }
        };
        self.emit(&id, Edge::Started, value, sub_tick);
        if triggered {
            self.emit(&id, Edge::Triggered, value, sub_tick);
        }
        self.fresh.values.insert(id.clone(), value);
        self.down.insert(id, Down { value, since_ms, trigger, triggered });
    }

    fn finish_holds(&mut self, sub_tick: f32) {
        let (last_tick_ms, now_ms) = (self.time_ms(0.0), self.time_ms(sub_tick));
        let mut finished = Vec::new();
        for (id, down) in self.down.iter_mut().filter(|(_, down)| !down.triggered) {
            if let Trigger::Hold { ms } = down.trigger
                && let due_ms = down.since_ms + f64::from(ms)
                && due_ms <= now_ms
            {
                down.triggered = true;
                finished.push((id.clone(), down.value, (due_ms - last_tick_ms) * f64::from(TICK_HZ) / 1000.0));
            }
        }
        for (id, value, due) in finished {
            self.emit(&id, Edge::Triggered, value, (due as f32).clamp(0.0, 1.0));
        }
    }

    fn emit(&mut self, id: &str, edge: Edge, value: f32, sub_tick: f32) {
        if edge == Edge::Triggered {
            self.fresh.triggered.insert(id.to_owned());
        }
        self.events.push(ActionEvent { id: id.to_owned(), edge, value, sub_tick });
    }

    fn time_ms(&self, sub_tick: f32) -> f64 {
        (self.ticks as f64 + f64::from(sub_tick)) * 1000.0 / f64::from(TICK_HZ)
    }
}
