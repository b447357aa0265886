//! The claimed contexts, and which actions a control reaches through them.

use keel_contracts::{prelude::*, topics::input::Control};
use std::collections::{BTreeMap, BTreeSet};
use stock_contracts::{Context, Contexts, InputAction};

/// Every context with its id, by feature name and then by id. No two actions share an id.
#[derive(Default, Serialize, Deserialize)]
pub struct Stack(pub Vec<(String, Context)>);

impl Stack {
    /// Also returns a line on each action that is left out because it is claimed twice. Giving it to
    /// either claimant would let a mod work a game's actions from keys of its own choosing.
    pub fn new(claims: Vec<(String, Contexts)>) -> (Self, Vec<String>) {
        let mut claimants = BTreeMap::<String, Vec<String>>::new();
        let mut contexts = Vec::new();
        for (feature, claim) in claims {
            for (mut id, mut context) in claim.0.into_iter().take(Contexts::MAX_CONTEXTS) {
                shorten(&mut id);
                clamp(&mut context);
                for action in &context.actions {
                    claimants.entry(action.id.clone()).or_default().push(feature.clone());
                }
                contexts.push((id, context));
            }
        }
        claimants.retain(|_, features| features.len() > 1);
        for (_, context) in &mut contexts {
            context.actions.retain(|action| !claimants.contains_key(&action.id));
        }
        let clashes = claimants.into_iter().map(|(id, mut features)| {
            features.dedup();
            format!("The action {id:?} is off: it is claimed twice, by {}.", features.join(" and "))
        });
        (Self(contexts), clashes.collect())
    }

    pub fn actions(&self) -> impl Iterator<Item = &InputAction> {
        self.0.iter().flat_map(|(_, context)| &context.actions)
    }

    pub fn action(&self, id: &str) -> Option<&InputAction> {
        self.actions().find(|action| action.id == id)
    }

    /// The actions on `control` in the highest active contexts that bind it and are not blocked.
    pub fn reach(&self, control: Control, is_down: impl Fn(&str) -> bool) -> Vec<&InputAction> {
        let takes =
            |action: &&InputAction| action.bindings.contains(&control) && action.with.as_deref().is_none_or(&is_down);
        let active = || self.0.iter().map(|(_, context)| context).filter(|context| context.active);
        let stops = active().filter(|context| context.blocks || context.actions.iter().any(|action| takes(&action)));
        let top = stops.map(|context| context.priority).max();
        active()
            .filter(|context| Some(context.priority) == top)
            .flat_map(|context| &context.actions)
            .filter(takes)
            .collect()
    }
}

/// A claim may come from an untrusted mod, and need not have been through the content checks.
fn clamp(context: &mut Context) {
    shorten(&mut context.label);
    context.actions.truncate(Contexts::MAX_ACTIONS);
    for action in &mut context.actions {
        [&mut action.id, &mut action.label].into_iter().chain(&mut action.with).for_each(shorten);
        tidy(&mut action.bindings);
        let dead_zone = if action.dead_zone.is_nan() { 0.0 } else { action.dead_zone };
        action.dead_zone = dead_zone.clamp(0.0, Contexts::MAX_DEAD_ZONE);
    }
}

/// Leaves each control once, and no more of them than an action may have.
pub fn tidy(controls: &mut Vec<Control>) {
    let mut seen = BTreeSet::new();
    controls.retain(|control| seen.insert(*control));
    controls.truncate(Contexts::MAX_BINDINGS);
}

fn shorten(text: &mut String) {
    *text = text.chars().take(Contexts::MAX_CHARS).collect();
}
