//! The tables of `content/abilities`.

mod checks;
mod effect;
mod looks;
mod skill;
mod words;

pub use effect::*;
pub use looks::*;
pub use skill::*;

use gear_contracts::{Skill, Syllabus, Training};
use keel_contracts::{content::Rows, prelude::*};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    /// How many ranks an active skill or an aura has, and how many the rest have. A mod has one.
    pub combat_ranks: u8,
    pub other_ranks: u8,
    /// Shares more for each rank past the first: of damage and help, and of durations.
    pub power_per_rank: f32,
    pub seconds_per_rank: f32,
    /// A share more damage for each character level past the first.
    pub damage_per_level: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ordnance {
    pub charges: u8,
    pub recharge_seconds: f32,
    pub cooldown_seconds: f32,
    pub speed_mps: f32,
    /// Added upward to a throw.
    pub loft_mps: f32,
    pub gravity_mps2: f32,
    /// How near a Field brick refills from.
    pub pickup_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limbs {
    /// What a point that is mirrored or absorbed costs.
    pub energy_per_point: f32,
    /// How long they absorb nothing, once the Energy has run out.
    pub slack_seconds: f32,
    /// The skill of Mechanical Arms and of a set with none mounted, for each polarity.
    pub lowest: [String; 2],
    /// Factors on that skill, for each of the two.
    pub arms: f32,
    pub bare: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub growth: Growth,
    pub ordnance: Ordnance,
    pub limbs: Limbs,
    /// The most that Cooldown, AuraUpkeep or TentacleCost can take off.
    pub most_relief: f32,
    pub dash_mps: f32,
    pub bolt_range_m: f32,
    pub ultimate_cooldown_seconds: f32,
    pub encore_seconds: f32,
    /// Whom a tentacle's discharge strikes.
    pub discharge: Area,
}

/// Strokes, in a square from -10 to 10 with y down.
pub type Mark = Vec<Vec<(f32, f32)>>;

pub struct Codex {
    pub rules: Rules,
    pub skills: Rows<Row>,
    /// That of a player who has none of their own.
    pub training: Training,
    pub looks: Rows<Look>,
    pub cues: Cues,
    marks: Rows<Mark>,
}

impl Content for Codex {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (skills, looks, marks) = (loader.table("skills"), loader.table("looks"), loader.table("marks"));
        let (rules, training, cues) = (loader.value("rules"), loader.value("training"), loader.value("cues"));
        let ((rules, rules_place), (training, training_place)) = (rules?, training?);
        let codex = Self { rules, skills, training, looks, cues: cues?.0, marks };
        checks::rules(&codex, &rules_place, loader);
        checks::training(&codex, &training_place, loader);
        checks::skills(&codex, loader);
        Some(codex)
    }
}

impl Codex {
    pub fn ranks(&self, row: &Row) -> u8 {
        match row.kind {
            Kind::Active { .. } | Kind::Aura { .. } => self.rules.growth.combat_ranks,
            Kind::Mod(_) => 1,
            _ => self.rules.growth.other_ranks,
        }
    }

    /// What a rank makes of a skill, at level 1.
    pub fn scale(&self, rank: u8) -> Scale {
        let (growth, gained) = (&self.rules.growth, f32::from(rank.saturating_sub(1)));
        let power = 1.0 + growth.power_per_rank * gained;
        Scale { damage: power, help: power, size: 1.0, seconds: 1.0 + growth.seconds_per_rank * gained }
    }

    pub fn glyph(&self, row: &Row) -> Vec<Vec<(f32, f32)>> {
        let marks = row.icon.iter().filter_map(|id| self.marks.get(id)).enumerate();
        let strokes = marks.flat_map(|(index, mark)| {
            let size = if index == 0 && row.icon.len() > 1 { 0.058 } else { 0.1 };
            mark.iter().map(move |stroke| stroke.iter().map(|(x, y)| (x * size, y * size)).collect())
        });
        strokes.collect()
    }

    pub fn syllabus(&self) -> Syllabus {
        let skill = |row: &Row| Skill {
            name: row.name.clone(),
            branch: row.branch,
            usage: row.usage(),
            level: row.level.max(1),
            after: row.after.clone(),
            ranks: (1..=self.ranks(row)).map(|rank| words::rank(self, row, rank)).collect(),
            empowers: row.empowers.map(|empowerment| words::empowerment(self, row, empowerment)),
            color: row.color(),
            glyph: self.glyph(row),
        };
        Syllabus(self.skills.iter().map(|(id, row)| (id.to_owned(), skill(row))).collect())
    }
}
