//! Loading brains, callouts and settings, and saying what is wrong with them.

use crate::{
    brain::{Brain, Gait, Graph, Profile, Senses},
    fuzzy::Curve,
    nav::Footwork,
};
use campaign_contracts::{Temper, kinds};
use keel_contracts::{
    content::{Layers, Rows},
    did_you_mean,
    prelude::*,
    topics::{canvas::Color, sound::Sound},
};
use std::{collections::BTreeMap, ops::RangeInclusive};
use terra_contracts::Difficulty;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether the pause menu offers sparring bots.
    pub sparring: bool,
    /// Whether a player may switch on the overlay, which shows where every agent is.
    pub overlay: bool,
    /// The same on a server, where it shows every client what cloaks and walls should hide.
    pub overlay_online: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { sparring: false, overlay: true, overlay_online: false }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Callout {
    pub text: String,
    /// One character, in the marker.
    pub sign: char,
    pub color: Color,
    pub sound: Sound,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sparring {
    pub brain: String,
    /// Its profiles, from the easiest.
    pub ladder: Vec<String>,
    pub temper: Temper,
    pub most_bots: u32,
    /// How far from the player one arrives.
    pub arrives_m: f32,
    pub respawn_seconds: f32,
}

pub struct Doctrine {
    pub brains: BTreeMap<String, Brain>,
    pub callouts: BTreeMap<String, Callout>,
    pub sparring: Sparring,
    pub settings: Settings,
}

impl Doctrine {
    /// What players call each rung of the sparring ladder.
    pub fn skills(&self) -> impl Iterator<Item = &str> {
        let profiles = &self.brains[&self.sparring.brain].profiles;
        self.sparring.ladder.iter().map(|id| profiles[id].label.as_str())
    }
}

impl Content for Doctrine {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (brains, callouts) = (loader.table::<Brain>("brains"), loader.table::<Callout>("callouts"));
        loader.offer(kinds::BRAIN, brains.iter().map(|(id, _)| id));
        for (id, brain) in brains.iter() {
            Check { loader, place: brains.place(id) }.brain(brain, &callouts);
        }
        let (sparring, place) = loader.value::<Sparring>("sparring")?;
        let brain = loader.lookup(&brains, &sparring.brain, &place.field("brain"))?;
        Check { loader, place }.sparring(&sparring, brain);

        let mut brains = brains.into_map();
        for Brain { squad, agent, .. } in brains.values_mut() {
            for (_, tactic) in &mut agent.options {
                let intents = squad.options.iter().enumerate();
                tactic.serves = intents.filter_map(|(index, (id, _))| Some((index, *tactic.under.get(id)?))).collect();
            }
        }
        Some(Self { brains, callouts: callouts.into_map(), sparring, settings: loader.settings()? })
    }
}

struct Check<'a> {
    loader: &'a mut Loader,
    place: Layers,
}

impl Check<'_> {
    fn field(&mut self, name: &str) -> Check<'_> {
        Check { place: self.place.field(name), loader: self.loader }
    }

    fn item(&mut self, index: usize) -> Check<'_> {
        Check { place: self.place.item(index), loader: self.loader }
    }

    fn reject(&mut self, problem: impl Into<String>, help: impl Into<String>) {
        self.loader.reject(self.place.problem(problem).help(help));
    }

    fn number(&mut self, name: &str, value: f32, range: RangeInclusive<f32>) -> &mut Self {
        self.loader.within(&self.place, name, value, range);
        self
    }

    fn brain(&mut self, brain: &Brain, callouts: &Rows<Callout>) {
        self.field("senses").senses(&brain.senses);
        self.field("squad").graph(&brain.squad, |check, intent| {
            check.option(intent.weight, [&intent.needs, &intent.likes], intent.call.as_deref(), callouts);
            check.number("wings", intent.wings, 0.0..=1.0);
        });
        let intents = || brain.squad.options.iter().map(|(id, _)| id);
        self.field("agent").graph(&brain.agent, |check, tactic| {
            check.option(tactic.weight, [&tactic.needs, &tactic.likes], tactic.call.as_deref(), callouts);
            check.number("pace", tactic.pace, 0.0..=1.0).number(
                "goes",
                tactic.goes.extent().unwrap_or(1.0),
                0.1..=180.0,
            );
            for (id, share) in &tactic.under {
                check.field("under").number(id, *share, 0.0..=1.0);
                if !intents().any(|known| known == id) {
                    let problem = format!("this brain's squad has no intent named {id:?}");
                    check.field("under").field(id).reject(problem, did_you_mean(id, intents()));
                }
            }
        });
        let is_served = |id: &String| {
            brain.agent.options.iter().any(|(_, tactic)| tactic.under.is_empty() || tactic.under.contains_key(id))
        };
        for id in intents().filter(|id| !is_served(id)) {
            let help = "name it in the `under` of a tactic in the agent graph";
            self.field("squad").field("options").field(id).reject(format!("no tactic serves the intent {id:?}"), help);
        }
        for (id, profile) in &brain.profiles {
            self.field("profiles").field(id).profile(profile);
            if brain.gait == Gait::March && profile.footwork != Footwork::Walk {
                let help = "remove this, or give the brain `gait: Drive`";
                self.field("profiles").field(id).field("footwork").reject("one that marches cannot jump", help);
            }
        }
        for difficulty in [Difficulty::Operative, Difficulty::Veteran, Difficulty::ApexThreat] {
            let count = brain.profiles.values().filter(|profile| profile.difficulty == Some(difficulty)).count();
            if count != 1 {
                let help = format!("give just one of them `difficulty: {difficulty:?}`");
                self.field("profiles").reject(format!("{count} profiles are for {difficulty:?} areas"), help);
            }
        }
    }

    fn graph<T>(&mut self, graph: &Graph<T>, check_option: impl Fn(&mut Check, &T)) {
        let rule = graph.hysteresis;
        self.field("hysteresis")
            .number("margin", rule.margin, 0.0..=0.5)
            .number("dwell_seconds", rule.dwell_seconds, 0.0..=60.0)
            .number("exit", rule.exit, 0.0..=0.5)
            .number("overrule", rule.overrule, 0.2..=1.0)
            .number("settle_seconds", rule.settle_seconds, 0.0..=10.0);
        if rule.margin == 0.0 && rule.dwell_seconds == 0.0 {
            self.field("hysteresis").reject("its choice would thrash at a tie", "give it a margin or a dwell above 0");
        }
        if graph.options.is_empty() {
            self.field("options").reject("the graph has nothing to choose from", "give it at least one option");
        }
        for (id, option) in &graph.options {
            check_option(&mut self.field("options").field(id), option);
        }
    }

    fn option(&mut self, weight: f32, curves: [&[Curve]; 2], call: Option<&str>, callouts: &Rows<Callout>) {
        self.number("weight", weight, 0.0..=1.0);
        for (name, curves) in ["needs", "likes"].into_iter().zip(curves) {
            for (index, _) in curves.iter().enumerate().filter(|(_, curve)| !curve.is_in_order()) {
                let help = "write them from the least to the greatest, with no two equal";
                self.field(name).item(index).reject("this curve's readings are out of order", help);
            }
        }
        if let Some(call) = call {
            self.loader.lookup(callouts, call, &self.place.field("call"));
        }
    }

    fn senses(&mut self, senses: &Senses) {
        self.number("sight_m", senses.sight_m, 1.0..=300.0)
            .number("view_deg", senses.view_deg, 1.0..=360.0)
            .number("touch_m", senses.touch_m, 0.0..=30.0)
            .number("notice_seconds", senses.notice_seconds, 0.01..=60.0)
            .number("hears_shots_m", senses.hears_shots_m, 0.0..=300.0)
            .number("hears_sprints_m", senses.hears_sprints_m, 0.0..=300.0)
            .number("muffle", senses.muffle, 0.0..=1.0)
            .number("memory_seconds", senses.memory_seconds, 1.0..=600.0);
    }

    fn profile(&mut self, profile: &Profile) {
        self.number("reaction_seconds", profile.reaction_seconds, 0.0..=5.0)
            .number("aim_cone_deg", profile.aim_cone_deg, 0.0..=30.0)
            .number("tracking_seconds", profile.tracking_seconds, 0.0..=1.0)
            .number("turn_deg_per_second", profile.turn_deg_per_second, 30.0..=3600.0)
            .number("dodges_per_second", profile.dodges_per_second, 0.0..=4.0)
            .number("wall_rest_seconds", profile.wall_rest_seconds, 0.0..=600.0)
            .number("aggression", profile.aggression, -1.0..=1.0)
            .number("steepness", profile.steepness, 0.25..=8.0);
        if let Some(mercy) = profile.mercy {
            self.field("mercy")
                .number("shooters", mercy.shooters.into(), 1.0..=255.0)
                .number("strikers", mercy.strikers.into(), 1.0..=255.0)
                .number("warning_seconds", mercy.warning_seconds, 0.0..=10.0)
                .number("harm", mercy.harm, 0.01..=1.0);
        }
    }

    fn sparring(&mut self, sparring: &Sparring, brain: &Brain) {
        self.number("most_bots", sparring.most_bots as f32, 1.0..=64.0)
            .number("arrives_m", sparring.arrives_m, 2.0..=100.0)
            .number("respawn_seconds", sparring.respawn_seconds, 0.0..=600.0);
        if sparring.ladder.is_empty() {
            self.field("ladder").reject("there is no skill to choose", "list at least one of the brain's profiles");
        }
        for (index, id) in sparring.ladder.iter().enumerate().filter(|(_, id)| !brain.profiles.contains_key(*id)) {
            let problem = format!("the brain {:?} has no profile named {id:?}", sparring.brain);
            self.field("ladder").item(index).reject(problem, did_you_mean(id, brain.profiles.keys()));
        }
    }
}
