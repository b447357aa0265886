//! A recording's entries, each joined to its target, its text and the key before it.

use super::Filter;
use std::collections::BTreeMap;
use typing_contracts::recording::{Deed, Entry, Reel, Scope, Verdict};

pub struct Target {
    pub scope: Scope,
    pub name: String,
    pub text: Vec<char>,
    pub part_of: Option<u32>,
    pub fate: Option<String>,
}

pub struct Step {
    pub at_ms: u32,
    /// Since the recording began, with its pauses and cards.
    pub wall_ms: u64,
    pub deed: Deed,
    /// Typing with nothing chosen is charged to the next target that gets a key, as the game charges it.
    pub target: Option<u32>,
    /// For a key or a correction, the time since the last of either. It is not clamped.
    pub latency_ms: Option<u32>,
    /// Whether it is a key that came straight after a right one on its target, so that its latency is a reach.
    pub is_flowing: bool,
}

pub struct Transcript {
    pub steps: Vec<Step>,
    pub targets: BTreeMap<u32, Target>,
}

impl Transcript {
    pub fn read(reels: &[Vec<u8>]) -> Result<Self, String> {
        Reel::unpack(reels).map(Self::of).ok_or_else(|| "This recording is damaged, and cannot be read.".to_owned())
    }

    pub fn of(entries: Vec<Entry>) -> Self {
        let mut transcript = Self { steps: Vec::with_capacity(entries.len()), targets: BTreeMap::new() };
        let (mut halted_ms, mut pressed_ms, mut flowing) = (0, None, None);
        for Entry { at_ms, deed } in entries {
            let (target, mut latency_ms, mut is_flowing) = (transcript.learn(&deed), None, false);
            match deed {
                Deed::Halt { ms } => (halted_ms, flowing) = (halted_ms + u64::from(ms), None),
                Deed::Key { .. } | Deed::Erase { .. } => {
                    latency_ms = pressed_ms.replace(at_ms).map(|before| at_ms.saturating_sub(before));
                    is_flowing = flowing.is_some() && flowing == target;
                    flowing = target.filter(|_| matches!(deed, Deed::Key { verdict: Verdict::Right, .. }));
                }
                _ => {}
            }
            let wall_ms = u64::from(at_ms) + halted_ms;
            transcript.steps.push(Step { at_ms, wall_ms, deed, target, latency_ms, is_flowing });
        }
        transcript.charge_strays();
        transcript
    }

    /// Takes what a deed says of its target, and returns which that is.
    fn learn(&mut self, deed: &Deed) -> Option<u32> {
        match deed {
            &Deed::Target { id, scope, ref name, ref text, part_of } => {
                let (name, text) = (name.clone(), text.chars().collect());
                self.targets.insert(id, Target { scope, name, text, part_of, fate: None });
                Some(id)
            }
            Deed::Text { target, more } => {
                self.targets.get_mut(target)?.text.extend(more.chars());
                Some(*target)
            }
            Deed::Fate { target, fate } => {
                self.targets.get_mut(target)?.fate = Some(fate.clone());
                Some(*target)
            }
            Deed::Key { target, .. } | Deed::Erase { target } | Deed::Engaged { target, .. } => *target,
            Deed::Note { .. } | Deed::Halt { .. } | Deed::Release { .. } => None,
        }
    }

    fn charge_strays(&mut self) {
        let mut next = None;
        for step in self.steps.iter_mut().rev() {
            match step.deed {
                Deed::Key { target: Some(id), .. }
                    if self.targets.get(&id).is_some_and(|it| it.scope != Scope::Repair) =>
                {
                    next = Some(id);
                }
                Deed::Key { target: None, .. } | Deed::Erase { target: None } | Deed::Engaged { target: None, .. } => {
                    step.target = next;
                }
                _ => {}
            }
        }
    }

    pub fn target_of(&self, step: &Step) -> Option<&Target> {
        self.targets.get(&step.target?)
    }

    /// A stray key that no target followed was still typed at the enemy.
    pub fn scope_of(&self, step: &Step) -> Scope {
        self.target_of(step).map_or(Scope::Enemy, |target| target.scope)
    }

    pub fn steps_in(&self, filter: Filter) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| filter.admits(self.scope_of(step)))
    }

    /// The character that a key should have been, between those before and after it. A stray key has none.
    pub fn context(&self, step: &Step) -> Option<(Option<char>, char, Option<char>)> {
        let Deed::Key { target: Some(id), position, .. } = step.deed else { return None };
        let (before, rest) = self.targets.get(&id)?.text.split_at_checked(position as usize)?;
        Some((before.last().copied(), *rest.first()?, rest.get(1).copied()))
    }

    pub fn duration_ms(&self) -> u32 {
        self.steps.iter().map(|step| step.at_ms).max().unwrap_or(0)
    }
}
