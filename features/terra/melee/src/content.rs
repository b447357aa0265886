//! The tables of `content/melee`, and the limits that they must keep.

use keel_contracts::{
    content::{Layers, Rows},
    did_you_mean,
    glam::Vec3,
    prelude::*,
    topics::{
        scene::{Burst, Color, Material, Mesh},
        sound::Sound,
    },
};
use std::{collections::BTreeMap, ops::RangeInclusive};
use terra_contracts::{
    Channel, Gesture, Item, ItemKind, Knob, Seat, Tunable, Tuning,
    mesh::{self, Authored, Domain, MELEE_SLOTS, Role, socket},
};

/// The five sockets of every melee weapon, in the order that they attach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Slot {
    #[default]
    Head,
    Guard,
    Haft,
    Pommel,
    Core,
}

impl Slot {
    pub const ALL: [Self; 5] = [Self::Head, Self::Guard, Self::Haft, Self::Pommel, Self::Core];

    pub fn socket(self) -> String {
        socket(Domain::Weapon, MELEE_SLOTS[self as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Grip {
    Wrist,
    OneHand,
    TwoHands,
}

impl Grip {
    pub fn kind(self) -> ItemKind {
        if self == Self::Wrist { ItemKind::Wrist } else { ItemKind::Melee }
    }

    pub fn label(self) -> &'static str {
        ["Wrist melee", "One-handed melee", "Two-handed melee"][self as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub name: String,
    pub grip: Grip,
    #[serde(default)]
    pub starter: Option<Seat>,
    /// Whether it is part of a monster's body, with no meshes and no parts.
    #[serde(default)]
    pub natural: bool,
    pub damage: f32,
    pub attack_rating: f32,
    pub swing_seconds: f32,
    /// The shares of a swing between which it can connect.
    pub window: (f32, f32),
    pub lunge_m: f32,
    pub reach_m: f32,
    /// How far to each side a cut reaches.
    pub sweep_m: f32,
    /// The most bodies that one swing can strike.
    pub cleave: u8,
    pub knockback_mps: f32,
    pub stagger_seconds: f32,
    pub draw_seconds: f32,
    #[serde(default)]
    pub burden: f32,
    /// The gestures of swings that follow one another.
    pub chain: Vec<Gesture>,
}

/// How a family looks and sounds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// Where each socket is from the grip, and the mesh on it.
    #[serde(default)]
    pub sockets: BTreeMap<Slot, (Vec3, Mesh)>,
    /// The part that takes a decal, and the middle and the size of the box that it fills there, from flank to flank.
    pub decal: Option<(Slot, Vec3, Vec3)>,
    /// How far from the grip its edge starts and ends.
    pub edge_m: (f32, f32),
    /// The colour of its trail and core, unless the core has a channel.
    pub color: Color,
    pub trail_width_m: f32,
    pub swing: Sound,
    pub impact: Sound,
}

/// What goes on a socket of any family. Numbers are factors, but for `guard_points`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fitting {
    pub name: String,
    pub slot: Slot,
    /// Whether it is the one that every weapon comes with.
    pub stock: bool,
    /// From 1 to 5. It is a finish, and changes nothing else.
    pub corp: u8,
    /// Which of its corp's five it is, from 1.
    pub variant: u8,
    pub damage: f32,
    pub attack_rating: f32,
    pub speed: f32,
    pub knockback: f32,
    /// Damage that is turned away during each swing.
    pub guard_points: f32,
    /// The share of damage that becomes an energy channel.
    pub bias: Option<(Channel, f32)>,
    pub scale: Vec3,
}

impl Default for Fitting {
    fn default() -> Self {
        let (name, slot, stock, guard_points, bias) = Default::default();
        let [damage, attack_rating, speed, knockback] = [1.0; 4];
        let (corp, variant, scale) = (1, 1, Vec3::ONE);
        Self { name, slot, stock, corp, variant, damage, attack_rating, speed, knockback, guard_points, bias, scale }
    }
}

impl Fitting {
    /// What its mesh is called on one family. An underscore would split the family's word.
    pub fn mesh_name(&self, family: &str) -> String {
        let (slot, host) = (MELEE_SLOTS[self.slot as usize], family.replace(['-', '_'], ""));
        mesh::name(Domain::Weapon, Role::Module, slot, &host, self.corp, Authored::Kit(self.variant))
    }
}

/// How a monster's swing is drawn out, so that a player can see it coming.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindUp {
    /// A factor on the swing's time.
    pub slowness: f32,
    /// In place of the family's.
    pub window: (f32, f32),
    /// A factor on its walking speed, until the window closes.
    pub pace: f32,
    pub color: Color,
    pub sound: Sound,
}

/// Factors on every family.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feel {
    pub damage: f32,
    pub speed: f32,
    pub lunge: f32,
    pub reach: f32,
    /// The share of a swing after which the other of two weapons may start.
    pub dual_share: f32,
}

impl Tunable for Feel {
    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![
            Knob::new("melee.damage", "Damage factor", 0.1..=4.0, &mut self.damage),
            Knob::new("melee.speed", "Swing speed factor", 0.25..=2.0, &mut self.speed),
            Knob::new("melee.lunge", "Lunge factor", 0.0..=3.0, &mut self.lunge),
            Knob::new("melee.reach", "Reach factor", 0.5..=3.0, &mut self.reach),
            Knob::new("melee.dual_share", "Wait between dual strikes", 0.65..=1.0, &mut self.dual_share),
        ]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub feel: Feel,
    /// How long a press waits for the swing before it to end.
    pub buffer_seconds: f32,
    /// How long after a swing the next still continues its chain.
    pub chain_seconds: f32,
    /// How far short of a body in its way a lunge stops.
    pub standoff_m: f32,
    /// A thrust's reach and sweep, as factors on a cut's.
    pub thrust: (f32, f32),
    /// What every family must take to kill: a grunt in one blow, and an elite in two or three.
    pub grunt_points: f32,
    pub elite_points: f32,
    pub wind_up: WindUp,
    /// The finish of each corp.
    pub corps: [Color; 5],
    pub steel: Material,
    pub sparks: Burst,
}

pub struct Armory {
    pub families: Rows<Family>,
    pub looks: Rows<Look>,
    pub parts: Rows<Fitting>,
    /// Meshes that take the place of a look's, by [name](Fitting::mesh_name).
    pub models: Rows<Mesh>,
    pub rules: Rules,
}

impl Armory {
    pub fn feel(&self, tuning: Option<Tuning>) -> Feel {
        tuning.unwrap_or_default().apply(&self.rules.feel)
    }
}

impl Content for Armory {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (families, looks) = (loader.table::<Family>("families"), loader.table::<Look>("looks"));
        let models = loader.table::<Mesh>("models");
        let (parts, (mut rules, place)) = (loader.table::<Fitting>("parts"), loader.value::<Rules>("rules")?);
        for knob in rules.feel.knobs() {
            within(loader, &place.field("feel"), [(knob.id.trim_start_matches("melee."), *knob.value, knob.range)]);
        }
        let limits = [
            ("buffer_seconds", rules.buffer_seconds, 0.0..=1.0),
            ("chain_seconds", rules.chain_seconds, 0.0..=5.0),
            ("standoff_m", rules.standoff_m, 0.0..=2.0),
            ("thrust", rules.thrust.0, 0.1..=3.0),
            ("thrust", rules.thrust.1, 0.1..=3.0),
        ];
        within(loader, &place, limits);
        let WindUp { slowness, window: (opens, closes), pace, .. } = rules.wind_up;
        let limits = [
            ("slowness", slowness, 1.0..=5.0),
            ("window", opens, 0.25..=0.5),
            ("window", closes, opens + 0.1..=0.65),
            ("pace", pace, 0.0..=1.0),
        ];
        within(loader, &place.field("wind_up"), limits);
        loader.offer(Item::MELEE, families.iter().map(|(id, _)| id));
        for (id, family) in families.iter() {
            loader.lookup(&looks, id, &families.place(id));
            check_family(loader, family, &rules, &families.place(id));
        }
        for (id, part) in parts.iter() {
            let factors = [("damage", part.damage), ("attack_rating", part.attack_rating), ("speed", part.speed)];
            within(loader, &parts.place(id), factors.map(|(field, factor)| (field, factor, 0.25..=4.0)));
            let bias = ("bias", part.bias.map_or(0.0, |(_, share)| share), 0.0..=1.0);
            let guard = ("guard_points", part.guard_points, 0.0..=500.0);
            within(loader, &parts.place(id), [bias, guard, ("knockback", part.knockback, 0.0..=4.0)]);
            let marks = [("corp", part.corp), ("variant", part.variant)];
            within(loader, &parts.place(id), marks.map(|(field, mark)| (field, mark.into(), 1.0..=5.0)));
        }
        check_names(loader, &families, &parts, &models);
        let is_forged = |id: &str| families.get(id).is_none_or(|family| !family.natural);
        for slot in Slot::ALL {
            for (id, _) in looks.iter().filter(|(id, look)| is_forged(id) && !look.sockets.contains_key(&slot)) {
                let problem = looks.place(id).field("sockets").problem(format!("it has no {slot:?} socket"));
                loader.reject(problem.help("give it Head, Guard, Haft, Pommel and Core"));
            }
            if parts.iter().filter(|(_, part)| part.slot == slot && part.stock).count() != 1 {
                let first = parts.iter().find(|(_, part)| part.slot == slot).map_or("", |(id, _)| id);
                let problem = parts.place(first).problem(format!("the {slot:?} socket needs one stock part"));
                loader.reject(problem.help("write `stock: true` on exactly one of its parts"));
            }
        }
        Some(Self { families, looks, parts, models, rules })
    }
}

fn check_names(loader: &mut Loader, families: &Rows<Family>, parts: &Rows<Fitting>, models: &Rows<Mesh>) {
    let mut marked = BTreeMap::new();
    for (id, part) in parts.iter() {
        if let Some(other) = marked.insert((part.slot, part.corp, part.variant), id) {
            let problem = parts.place(id).problem(format!("its mesh would have the same name as {other:?}'s"));
            loader.reject(problem.help("give it another `corp` or `variant`"));
        }
    }
    let forged = || families.iter().filter(|(_, family)| !family.natural);
    let names: Vec<_> = forged().flat_map(|(id, _)| parts.iter().map(move |(_, part)| part.mesh_name(id))).collect();
    for (name, _) in models.iter().filter(|(name, _)| !names.iter().any(|known| known == name)) {
        let problem = models.place(name).problem(format!("no part has a mesh named {name:?}"));
        loader.reject(problem.help(did_you_mean(name, &names)));
    }
}

fn check_family(loader: &mut Loader, family: &Family, rules: &Rules, place: &Layers) {
    let limits = [
        ("attack_rating", family.attack_rating, 1.0..=10_000.0),
        ("swing_seconds", family.swing_seconds, 0.2..=3.0),
        ("window", family.window.0, 0.05..=0.5),
        ("window", family.window.1, family.window.0 + 0.1..=0.65),
        ("lunge_m", family.lunge_m, 0.0..=8.0),
        ("reach_m", family.reach_m, 0.5..=6.0),
        ("sweep_m", family.sweep_m, 0.1..=3.0),
        ("cleave", family.cleave.into(), 1.0..=16.0),
        ("knockback_mps", family.knockback_mps, 0.0..=30.0),
        ("stagger_seconds", family.stagger_seconds, 0.0..=3.0),
        ("draw_seconds", family.draw_seconds, 0.0..=3.0),
        ("burden", family.burden, 0.0..=0.5),
    ];
    within(loader, place, limits);
    let (least, most) = (rules.grunt_points.max(rules.elite_points / 3.0), rules.elite_points);
    if family.natural {
        within(loader, place, [("damage", family.damage, 1.0..=1000.0)]);
    } else if !(least..most).contains(&family.damage) {
        let problem =
            place.field("damage").problem("a blade must kill a grunt in one blow, and an elite in two or three");
        loader.reject(problem.help(format!("write at least {least}, and less than {most}")));
    }
    if family.chain.is_empty() || !family.chain.iter().all(|gesture| gesture.is_strike()) {
        let problem = place.field("chain").problem("a chain is one strike or more");
        loader.reject(problem.help("list some of Slash, Backslash, Thrust, Overhead and Spin"));
    }
    if family.natural && family.starter.is_some() {
        loader.reject(place.field("starter").problem("no player has a natural weapon").help("remove `starter`"));
    } else if family.starter.is_some_and(|seat| !seat.takes(family.grip.kind())) {
        let problem = place.field("starter").problem("that seat does not take this weapon");
        loader.reject(problem.help("use Wrist for a wrist weapon, and W1 to W4 for any other"));
    }
}

fn within<const N: usize>(loader: &mut Loader, place: &Layers, limits: [(&str, f32, RangeInclusive<f32>); N]) {
    limits.into_iter().for_each(|(field, value, range)| loader.within(place, field, value, range));
}
