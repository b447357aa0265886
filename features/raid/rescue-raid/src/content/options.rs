//! The experience's options. Each changes one part of whichever preset is chosen.

use super::limits::{self, MOST_PLACES, MOST_WAVES, population};
use keel_contracts::{Problem, content::Layers, prelude::*};
use raid_contracts::{Behaviour, Delivery, Ground, KindId, Objective, Preset, Source, Squad, Wave};
use std::collections::BTreeSet;

/// A list has one value for each wave, and its last repeats.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// With none, the first in order of id.
    pub preset: Option<String>,
    seed: Option<u64>,
    world_width: Option<f32>,
    view_width: Option<f32>,
    speed: Option<f32>,
    fire: Option<f32>,
    lives: Option<u32>,
    sorties: Option<u32>,
    capacity: Option<u32>,
    carry: Option<u32>,
    smart_bombs: Option<u32>,
    award_every: Option<u32>,
    hyperspace_risk: Option<f32>,
    humanoids: Option<u32>,
    restore_every: Option<u32>,
    landers: Option<Vec<u32>>,
    squad_size: Option<u32>,
    squad_intervals: Option<Vec<f32>>,
    bombers: Option<Vec<u32>>,
    pods: Option<Vec<u32>>,
    baiter_times: Option<Vec<f32>>,
    barracks: Option<u32>,
    hostages_per: Option<u32>,
    rescue_goal: Option<u32>,
    deliver_score: Option<u32>,
    tanks: Option<bool>,
    jets: Option<bool>,
    mines: Option<bool>,
}

/// Why an option cannot be applied.
enum Refusal {
    /// The preset has none of this.
    Lacks(&'static str),
    /// It must be from 1 to this many.
    Count(usize),
    /// This other option means the same.
    Twice(&'static str),
}

type Applied = Result<(), Refusal>;

impl Options {
    /// `base` as these options change it, or every problem with them.
    pub fn apply(&self, base: &Preset, place: &Layers) -> Result<Preset, Vec<Problem>> {
        let mut preset = base.clone();
        let (mut problems, mut given) = (Vec::new(), Vec::new());
        // Each line is an option, the parts of the preset that it answers for, and its change.
        macro_rules! apply {
            ($($name:ident $parts:expr => |$value:pat_param| $change:expr;)*) => {$(
                if let Some($value) = self.$name.as_ref() {
                    match $change {
                        Ok(()) => given.push((stringify!($name), &$parts[..])),
                        Err(refusal) => problems.push(Refusal::problem(refusal, stringify!($name), place)),
                    }
                }
            )*};
        }
        let it = &mut preset;
        apply! {
            seed ["seed"] => |&seed| reseed(it, seed);
            view_width ["view.width"] => |&width| set(&mut it.view.width, width);
            world_width ["world", "view.width", "zones", "territory"] => |&width| stretch(it, width);
            speed ["speed"] => |&factor| scale_speed(it, factor);
            fire ["fire"] => |&factor| scale_fire(it, factor);
            lives ["craft.lives"] => |&lives| set(&mut it.craft.lives, lives);
            sorties ["craft.lives"] => |&lives| unless(self.lives, "lives").and(set(&mut it.craft.lives, lives));
            capacity ["craft.capacity"] => |&seats| set(&mut it.craft.capacity, seats);
            carry ["craft.capacity"] => |&seats| unless(self.capacity, "capacity").and(set(&mut it.craft.capacity, seats));
            smart_bombs ["smart_bombs"] => |&bombs| arm(it, bombs);
            award_every ["awards"] => |&every| award_every(it, every);
            hyperspace_risk ["hyperspace"] => |&risk| {
                let hyperspace = it.craft.hyperspace.as_mut().ok_or(Refusal::Lacks("hyperspace"));
                hyperspace.map(|hyperspace| hyperspace.death_chance = risk)
            };
            humanoids ["targets.count"] => |&count| on_ground(base).and(set(&mut it.targets.count, count));
            restore_every ["restore_every"] => |&every| on_ground(base).and(set(&mut it.targets.restore_every, every));
            landers ["squads.total"] => |totals| landers(it, totals);
            squad_size ["squads.size"] => |&size| squads(it, &[size], |squad, size| squad.size = size);
            squad_intervals ["squads.interval_s"] => |times| squads(it, times, |squad, time| squad.interval_s = time);
            bombers ["start"] => |counts| groups(it, counts, "starting groups of bombers", |it| matches!(it, Behaviour::Bomber(_)));
            pods ["start"] => |counts| groups(it, counts, "starting groups of pods", |it| matches!(it, Behaviour::Pod(_)));
            baiter_times ["spoiler"] => |times| spoilers(it, times);
            hostages_per ["sources", "objective"] => |&count| fill_sources(it, count);
            barracks ["sources"] => |&count| build_sources(it, count);
            rescue_goal ["objective.goal"] => |&goal| rescue_goal(it, goal);
            deliver_score ["delivery"] => |&points| deliver_score(it, points);
            tanks ["tanks"] => |&keep| allow(it, keep, "tanks", |it| matches!(it, Behaviour::Tank(_)));
            jets ["jets"] => |&keep| allow(it, keep, "jets", |it| matches!(it, Behaviour::Jet(_)));
            mines ["mines"] => |&keep| allow(it, keep, "homing mines", |it| matches!(it, Behaviour::Mine(_)));
        }
        if let Objective::Rescue { goal, .. } = base.rules.objective
            && self.rescue_goal.is_none()
            && goal > population(it)
        {
            let kept_in_proportion = (goal * population(it)).div_ceil(population(base));
            rescue_goal(it, kept_in_proportion).ok();
        }
        problems.extend(blame(&preset, &given, place));
        if problems.is_empty() { Ok(preset) } else { Err(problems) }
    }
}

/// The flaws that options made, once for each option, at the option that answers for the flawed part.
fn blame(preset: &Preset, given: &[(&str, &[&str])], place: &Layers) -> Vec<Problem> {
    let (mut problems, mut blamed) = (Vec::new(), BTreeSet::new());
    for flaw in limits::flaws(preset) {
        let part = flaw.part();
        let fit = |parts: &[&str]| parts.iter().filter(|it| part.contains(**it)).map(|it| it.len()).max();
        let fitting = given.iter().rev().filter_map(|(name, parts)| Some((fit(parts)?, *name)));
        let culprit = fitting.max_by_key(|(fit, _)| *fit).map(|(_, name)| name);
        if blamed.insert(culprit) {
            let (place, cause) = match culprit {
                Some(name) => (place.field(name), format!("the option `{name}`")),
                None => (place.clone(), "these options".to_owned()),
            };
            problems.push(place.problem(format!("with {cause}, {}", flaw.message())).help(flaw.help));
        }
    }
    problems
}

impl Refusal {
    fn problem(self, option: &str, place: &Layers) -> Problem {
        let (message, help) = match self {
            Self::Lacks(part) => (
                format!("the option `{option}` does not apply: this preset has no {part}"),
                "remove the option, or choose another preset".to_owned(),
            ),
            Self::Count(most) => {
                (format!("the option `{option}` gives too few or too many"), format!("give from 1 to {most}"))
            }
            Self::Twice(other) => {
                (format!("the options `{option}` and `{other}` mean the same"), "remove one of them".to_owned())
            }
        };
        place.field(option).problem(message).help(help)
    }
}

fn set<T>(part: &mut T, value: T) -> Applied {
    *part = value;
    Ok(())
}

fn unless<T>(synonym: Option<T>, name: &'static str) -> Applied {
    synonym.map_or(Ok(()), |_| Err(Refusal::Twice(name)))
}

fn has(holds: bool, part: &'static str) -> Applied {
    if holds { Ok(()) } else { Err(Refusal::Lacks(part)) }
}

fn on_ground(preset: &Preset) -> Applied {
    has(preset.targets.count > 0, "targets that begin on the ground")
}

fn reseed(preset: &mut Preset, to: u64) -> Applied {
    if let Ground::Generated { seed, .. } = &mut preset.world.ground {
        *seed = to;
    }
    set(&mut preset.seed, Some(to))
}

/// Everything keeps its share of the way across the world.
fn stretch(preset: &mut Preset, width: f32) -> Applied {
    let old = std::mem::replace(&mut preset.world.width, width);
    if !(width > 0.0 && width.is_finite()) {
        return Ok(());
    }
    let sources = preset.sources.iter_mut().map(|source| &mut source.x);
    let zones = preset.zones.iter_mut().flat_map(|zone| [&mut zone.x0, &mut zone.x1, &mut zone.door]);
    let territory = preset.territory.iter_mut().flat_map(|territory| [&mut territory.x0, &mut territory.x1]);
    let step = if let Ground::Profile { step, .. } = &mut preset.world.ground { Some(step) } else { None };
    sources
        .chain(zones)
        .chain(territory)
        .chain(step)
        .chain([&mut preset.craft.start_x])
        .for_each(|x| *x = *x / old * width);
    Ok(())
}

fn scale_speed(preset: &mut Preset, factor: f32) -> Applied {
    let ramp = &mut preset.rules.ramp;
    let waves = preset.waves.iter_mut().flat_map(|wave| {
        wave.escalate.iter_mut().flat_map(|step| [&mut step.speed, &mut step.max_speed]).chain([&mut wave.speed])
    });
    waves.chain([&mut ramp.speed, &mut ramp.max_speed]).for_each(|speed| *speed *= factor);
    Ok(())
}

fn scale_fire(preset: &mut Preset, factor: f32) -> Applied {
    let ramp = &mut preset.rules.ramp;
    let waves = preset.waves.iter_mut().flat_map(|wave| {
        wave.escalate.iter_mut().flat_map(|step| [&mut step.fire, &mut step.min_fire]).chain([&mut wave.fire])
    });
    waves.chain([&mut ramp.fire, &mut ramp.min_fire]).for_each(|fire| *fire *= factor);
    Ok(())
}

fn arm(preset: &mut Preset, bombs: u32) -> Applied {
    preset.craft.max_smart_bombs = preset.craft.max_smart_bombs.max(bombs);
    set(&mut preset.craft.smart_bombs, bombs)
}

fn award_every(preset: &mut Preset, every: u32) -> Applied {
    preset.craft.awards.as_mut().ok_or(Refusal::Lacks("awards"))?.every = every;
    preset.craft.awards.take_if(|awards| awards.every == 0);
    Ok(())
}

/// The kinds whose behaviour is the one meant.
fn kinds(preset: &Preset, is_meant: fn(&Behaviour) -> bool) -> Vec<KindId> {
    preset.enemies.iter().filter(|(_, kind)| is_meant(&kind.behaviour)).map(|(id, _)| *id).collect()
}

/// Gives each wave its value, and lengthens the table to fit.
fn by_wave<T: Copy>(preset: &mut Preset, values: &[T], change: impl Fn(&mut Wave, T)) -> Applied {
    if !(1..=MOST_WAVES).contains(&values.len()) {
        return Err(Refusal::Count(MOST_WAVES));
    }
    preset.waves.resize(preset.waves.len().max(values.len()), preset.wave(u32::MAX).clone());
    for (index, wave) in preset.waves.iter_mut().enumerate() {
        change(wave, values[index.min(values.len() - 1)]);
    }
    Ok(())
}

/// The first of `items` that is meant. A wave with none gets a copy of another wave's.
fn first_or<T: Copy>(items: &mut Vec<T>, model: T, is_meant: impl Fn(&T) -> bool) -> &mut T {
    let index = items.iter().position(is_meant).unwrap_or_else(|| {
        items.push(model);
        items.len() - 1
    });
    &mut items[index]
}

fn landers(preset: &mut Preset, totals: &[u32]) -> Applied {
    let kinds = kinds(preset, |behaviour| matches!(behaviour, Behaviour::Abductor(_)));
    let model = preset.waves.iter().flat_map(|wave| &wave.squads).find(|squad| kinds.contains(&squad.kind));
    let model = *model.ok_or(Refusal::Lacks("squads of abductors"))?;
    by_wave(preset, totals, |wave, total| {
        first_or(&mut wave.squads, model, |it| kinds.contains(&it.kind)).total = total
    })
}

fn squads<T: Copy>(preset: &mut Preset, values: &[T], change: fn(&mut Squad, T)) -> Applied {
    has(preset.waves.iter().any(|wave| !wave.squads.is_empty()), "squads")?;
    by_wave(preset, values, |wave, value| wave.squads.iter_mut().for_each(|squad| change(squad, value)))
}

fn groups(preset: &mut Preset, counts: &[u32], part: &'static str, is_meant: fn(&Behaviour) -> bool) -> Applied {
    let kinds = kinds(preset, is_meant);
    let model = preset.waves.iter().flat_map(|wave| &wave.start).find(|group| kinds.contains(&group.kind));
    let model = *model.ok_or(Refusal::Lacks(part))?;
    by_wave(preset, counts, |wave, count| first_or(&mut wave.start, model, |it| kinds.contains(&it.kind)).count = count)
}

fn spoilers(preset: &mut Preset, times_s: &[f32]) -> Applied {
    let model = preset.waves.iter().find_map(|wave| wave.spoiler).ok_or(Refusal::Lacks("spoiler"))?;
    by_wave(preset, times_s, |wave, time_s| wave.spoiler.get_or_insert(model).interval_s = time_s)
}

fn fill_sources(preset: &mut Preset, count: u32) -> Applied {
    preset.sources.iter_mut().for_each(|source| source.count = count);
    has(!preset.sources.is_empty(), "sources")
}

/// Copies of the first source, spread evenly over the territory.
fn build_sources(preset: &mut Preset, count: u32) -> Applied {
    let model = *preset.sources.first().ok_or(Refusal::Lacks("sources"))?;
    if !(1..=MOST_PLACES).contains(&(count as usize)) {
        return Err(Refusal::Count(MOST_PLACES));
    }
    if count as usize != preset.sources.len() {
        let (x0, x1) = preset.territory.map_or((0.0, preset.world.width), |territory| (territory.x0, territory.x1));
        let source = |number: u32| Source {
            id: format!("barracks-{number}").parse().expect("the name is short"),
            x: x0 + (x1 - x0) * number as f32 / (count + 1) as f32,
            ..model
        };
        preset.sources = (1..=count).map(source).collect();
    }
    Ok(())
}

fn rescue_goal(preset: &mut Preset, to: u32) -> Applied {
    match &mut preset.rules.objective {
        Objective::Rescue { goal, .. } => set(goal, to),
        Objective::Destroy => Err(Refusal::Lacks("rescue goal")),
    }
}

fn deliver_score(preset: &mut Preset, points: u32) -> Applied {
    let (Delivery::Ground { score } | Delivery::Zone { score, .. }) = &mut preset.targets.delivery;
    set(score, points)
}

/// Takes the kinds that are meant out of every wave, unless they are to be kept.
fn allow(preset: &mut Preset, keep: bool, part: &'static str, is_meant: fn(&Behaviour) -> bool) -> Applied {
    let kinds = kinds(preset, is_meant);
    for wave in preset.waves.iter_mut().filter(|_| !keep) {
        wave.squads.retain(|squad| !kinds.contains(&squad.kind));
        wave.start.retain(|group| !kinds.contains(&group.kind));
        wave.spawners.retain(|spawner| !kinds.contains(&spawner.kind));
        wave.spoiler.take_if(|spoiler| kinds.contains(&spoiler.kind));
    }
    has(!kinds.is_empty(), part)
}
