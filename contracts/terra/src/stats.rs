//! What gear, attributes and skills add to a body.

use crate::{Channel, Seat, Sums};
use keel_contracts::prelude::*;
use std::collections::BTreeMap;

/// A number that bonuses add to. Shares and chances are from 0 to 1. No stat touches a fire mode, a cadence, aim assist
/// or the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Stat {
    // Points of an attribute. `combat` feeds them into the stats below.
    Strength,
    Dexterity,
    Constitution,
    Intelligence,
    Wisdom,

    // Points on a bar, and points a second.
    Shield,
    Armor,
    Health,
    Energy,
    HealthRegen,
    EnergyRegen,
    /// A share faster.
    ShieldRecharge,

    // As the fields of `Defences`.
    DefenceRating,
    Evade,
    /// For Kinetic, the share of reduction.
    Resist(Channel),
    /// Of every energy channel.
    AllResist,
    ResistCap,
    Absorb,
    AbsorbFlat,
    ReductionFlat,
    EnergyShift,
    Plating,
    /// Any amount above 0.
    CannotBeFrozen,
    /// The share taken off the length of statuses and staggers.
    Trauma,
    /// A share faster to recover from a block.
    BlockRecovery,
    /// Kinetic points dealt back to whoever lands a melee blow.
    Thorns,

    /// A share of enhanced damage on the weapon itself.
    WeaponDamage,
    /// A share of enhanced damage from anything else.
    Damage,
    MeleeDamage,
    /// A share more against Elites and Bosses.
    EliteDamage,
    HeadshotDamage,
    /// Points on each weapon blow. A blow of several pellets shares them out.
    FlatDamage(Channel),
    /// A share more on one channel, from any source.
    ChannelDamage(Channel),
    /// Taken off the target's resistance to one channel.
    Pierce(Channel),
    AttackRating,
    Critical,
    DeadlyStrike,
    CrushingBlow,
    OpenWounds,
    /// Any amount above 0.
    PreventHealing,
    LifeSteal,
    EnergySteal,
    /// A share more knockback and stagger.
    Knockback,
    HealthOnKill,
    EnergyOnKill,

    /// Points of RangeStat.
    Range,
    // Shares better.
    Stability,
    Accuracy,
    Handling,
    Reload,
    SwingSpeed,
    Reach,
    // Shares more rounds.
    Magazine,
    Reserve,

    /// A share faster.
    MoveSpeed,
    /// The share of speed that armour costs, before Strength eases it.
    Encumbrance,

    // `abilities` reads these. All are shares: more of the first five, and less of the rest.
    SkillDamage,
    UltimateDamage,
    UltimateCharge,
    GrenadeDamage,
    GrenadeRecharge,
    Cooldown,
    AuraUpkeep,
    TentacleCost,

    // Shares more, which `loot`, `economy` and `progression` read.
    ItemFind,
    CreditsFind,
    Experience,
    /// The share taken off the requirements of the item that has it.
    Requirements,
}

/// When a bonus counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub enum When {
    #[default]
    Always,
    Aiming,
    Crouched,
    Sprinting,
    Sliding,
    Airborne,
    WallRunning,
    Blocking,
    /// While Health is under this share.
    HealthBelow(f32),
    ShieldFull,
    ShieldDown,
    // For this many seconds.
    AfterHit(f32),
    AfterHeadshot(f32),
    AfterKill(f32),
    AfterDodge(f32),
    AfterWound(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub stat: Stat,
    pub amount: f32,
    #[serde(default)]
    pub when: When,
    /// The weapon that alone has it.
    #[serde(default)]
    pub seat: Option<Seat>,
}

impl Bonus {
    /// Several, as a player reads them on one line.
    pub fn list(bonuses: &[Self]) -> String {
        bonuses.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }
}

/// In the authority's world: what a feature adds to each body, in the order that it is summed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.combat.bonuses", mods = open)]
pub struct Bonuses(pub BTreeMap<Entity, Vec<Bonus>>);

/// The sum of the bonuses that count now, with what attributes feed. A body with none has no row. It changes only when
/// a claim does, or a [`When`] starts or ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.combat.stats", down = owner, mods = listen)]
pub struct Stats {
    pub body: Sums,
    pub seats: BTreeMap<Seat, Sums>,
}

impl Stats {
    /// The body's own.
    pub fn of(&self, stat: Stat) -> f32 {
        self.body.of(stat)
    }

    /// The body's, and that of the weapon in a seat.
    pub fn with(&self, seat: Seat, stat: Stat) -> f32 {
        self.of(stat) + self.seats.get(&seat).map_or(0.0, |own| own.of(stat))
    }

    /// A share [`with`](Self::with) a seat's, as a factor that no pile of penalties can bring to nothing.
    pub fn factor(&self, seat: Seat, stat: Stat) -> f32 {
        (1.0 + self.with(seat, stat)).max(0.1)
    }
}

impl Stat {
    /// What players call it, and whether its amount is written as a percentage.
    pub fn label(self) -> (String, bool) {
        use Stat::*;
        let (label, is_share) = match self {
            Resist(channel) => return (format!("{channel:?} Resist"), true),
            FlatDamage(channel) => return (format!("{channel:?} Damage"), false),
            ChannelDamage(channel) => return (format!("{channel:?} Damage"), true),
            Pierce(channel) => return (format!("{channel:?} Pierce"), true),
            Strength | Dexterity | Constitution | Intelligence | Wisdom | Shield | Armor | Health | Energy | Thorns
            | Range => return (format!("{self:?}"), false),
            Evade | Absorb | Plating | Damage | Knockback | Stability | Accuracy | Handling | Reach | Magazine
            | Reserve | Encumbrance | Experience => return (format!("{self:?}"), true),
            HealthRegen => ("Health a second", false),
            EnergyRegen => ("Energy a second", false),
            ShieldRecharge => ("Shield Recharge", true),
            DefenceRating => ("Defence", false),
            AllResist => ("All Resists", true),
            ResistCap => ("Resist Cap", true),
            AbsorbFlat => ("Energy Damage Absorbed", false),
            ReductionFlat => ("Kinetic Damage Stopped", false),
            EnergyShift => ("Damage Taken as Energy", true),
            CannotBeFrozen => ("Cannot Be Frozen", false),
            Trauma => ("Trauma Resist", true),
            BlockRecovery => ("Block Recovery", true),
            WeaponDamage => ("Weapon Damage", true),
            MeleeDamage => ("Melee Damage", true),
            EliteDamage => ("Damage to Elites and Bosses", true),
            HeadshotDamage => ("Headshot Damage", true),
            AttackRating => ("Attack Rating", false),
            Critical => ("Critical Chance", true),
            DeadlyStrike => ("Deadly Strike", true),
            CrushingBlow => ("Crushing Blow", true),
            OpenWounds => ("Open Wounds", true),
            PreventHealing => ("Prevents Healing", false),
            LifeSteal => ("Life Steal", true),
            EnergySteal => ("Energy Steal", true),
            HealthOnKill => ("Health on Kill", false),
            EnergyOnKill => ("Energy on Kill", false),
            Reload => ("Reload Speed", true),
            SwingSpeed => ("Swing Speed", true),
            MoveSpeed => ("Move Speed", true),
            SkillDamage => ("Skill Damage", true),
            UltimateDamage => ("Ultimate Damage", true),
            UltimateCharge => ("Ultimate Charge", true),
            GrenadeDamage => ("Grenade Damage", true),
            GrenadeRecharge => ("Grenade Recharge", true),
            Cooldown => ("Cooldown Reduction", true),
            AuraUpkeep => ("Aura Upkeep Reduction", true),
            TentacleCost => ("Tentacle Cost Reduction", true),
            ItemFind => ("Item Find", true),
            CreditsFind => ("Credits Find", true),
            Requirements => ("Reduced Requirements", true),
        };
        (label.to_owned(), is_share)
    }
}

impl std::fmt::Display for Bonus {
    /// As a line of a tooltip, such as "+12% Reload Speed for 4 s after a kill".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let tenths = |number: f32| (number * 10.0).round() / 10.0;
        match (self.stat, self.stat.label()) {
            (Stat::CannotBeFrozen | Stat::PreventHealing, (label, _)) => write!(f, "{label}"),
            (_, (label, true)) => write!(f, "{:+}% {label}", tenths(self.amount * 100.0)),
            (_, (label, false)) => write!(f, "{:+} {label}", tenths(self.amount)),
        }?;
        let (seconds, cause) = match self.when {
            When::Always => return Ok(()),
            When::Aiming => return write!(f, " while aiming"),
            When::Crouched => return write!(f, " while crouched"),
            When::Sprinting => return write!(f, " while sprinting"),
            When::Sliding => return write!(f, " while sliding"),
            When::Airborne => return write!(f, " in the air"),
            When::WallRunning => return write!(f, " on a wall"),
            When::Blocking => return write!(f, " while blocking"),
            When::HealthBelow(share) => return write!(f, " below {}% Health", tenths(share * 100.0)),
            When::ShieldFull => return write!(f, " at full Shield"),
            When::ShieldDown => return write!(f, " with no Shield"),
            When::AfterHit(seconds) => (seconds, "a hit"),
            When::AfterHeadshot(seconds) => (seconds, "a headshot"),
            When::AfterKill(seconds) => (seconds, "a kill"),
            When::AfterDodge(seconds) => (seconds, "a dodge"),
            When::AfterWound(seconds) => (seconds, "being hit"),
        };
        write!(f, " for {seconds} s after {cause}")
    }
}
