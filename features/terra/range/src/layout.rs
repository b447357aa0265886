//! The deck as content writes it, checked and turned into a [`Level`] and its dummies.

use keel_contracts::{Problem, content::Layers, glam::Vec3, prelude::*};
use std::collections::BTreeMap;
use terra_contracts::{Body, BrickSpot, Cloak, Form, Level, Rank, Solid, Spawn, SpawnPoint, Weight, slots::Objective};

/// No coordinate is further than this from the origin.
const REACH_M: f32 = 2000.0;
const MOST_COPIES: u32 = 256;
/// The heights that can be vaulted.
const LEDGE_M: std::ops::RangeInclusive<f32> = 0.5..=1.6;

/// What a piece is for. It sets both the tags and the look, so the two cannot disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Kind {
    Deck,
    /// It rises toward -Z.
    Ramp,
    Wall,
    /// It can be vaulted.
    Ledge,
    /// It can be run along.
    RunWall,
    /// It hangs over a gap to slide through.
    LowBar,
}

/// How many copies there are, and the step from each to the next.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Repeat(u32, Vec3);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    kind: Kind,
    /// Opposite corners, before it is turned about its middle.
    from: Vec3,
    to: Vec3,
    #[serde(default)]
    yaw_deg: f32,
    #[serde(default)]
    repeat: Vec<Repeat>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Dummy {
    name: String,
    at: Vec3,
    #[serde(default)]
    yaw_deg: f32,
    #[serde(default)]
    rank: Rank,
    #[serde(default)]
    weight: Weight,
    #[serde(default)]
    cloak: Option<Cloak>,
    #[serde(default)]
    patrol: Option<Patrol>,
    respawn_seconds: f32,
    #[serde(default)]
    repeat: Vec<Repeat>,
}

/// A walk from a dummy's mark and back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patrol {
    /// From the mark to the far end.
    pub by: Vec3,
    /// A share of walking speed.
    pub pace: f32,
}

/// Where one dummy stands, and what it does there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub spawn: Spawn,
    pub patrol: Option<Patrol>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Deck {
    name: String,
    spawns: Vec<SpawnPoint>,
    objective: Objective,
}

pub struct Layout {
    pub level: Level,
    /// The kind of each of the level's solids.
    pub kinds: Vec<Kind>,
    pub posts: BTreeMap<String, Post>,
    /// Where the locator points.
    pub objective: Objective,
}

impl Content for Layout {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (pieces, dummies) = (loader.table::<Piece>("pieces"), loader.table::<Dummy>("dummies"));
        let bricks = loader.table::<BrickSpot>("bricks");
        let (Deck { name, spawns, objective }, deck) = loader.value("deck")?;
        let level = Level { name, spawns, ..Level::default() };
        let mut layout = Self { level, kinds: Vec::new(), posts: BTreeMap::new(), objective };
        let (in_reach, help) = (is_in_reach(layout.objective.position), "keep its numbers within 2000 of 0");
        let mut problems =
            Vec::from_iter(require(in_reach, &deck.field("objective"), "this is out of reach", help).err());
        problems.extend(pieces.iter().filter_map(|(id, piece)| layout.add_piece(piece, &pieces.place(id)).err()));
        if problems.is_empty() {
            problems.extend(dummies.iter().filter_map(|(id, row)| layout.add_dummy(id, row, &dummies.place(id)).err()));
            problems.extend(bricks.iter().filter_map(|(id, brick)| layout.add_brick(brick, &bricks.place(id)).err()));
            problems.extend(layout.check_spawns(&deck.field("spawns")).err());
        }
        problems.into_iter().for_each(|problem| loader.reject(problem));
        Some(layout)
    }
}

impl Layout {
    fn add_piece(&mut self, piece: &Piece, place: &Layers) -> Result<(), Problem> {
        let size = (piece.to - piece.from).abs();
        let in_reach = is_in_reach(piece.from) && is_in_reach(piece.to) && piece.yaw_deg.is_finite();
        require(in_reach, place, "this piece is out of reach", "keep its numbers within 2000 of 0")?;
        let help = "make `from` and `to` differ by 0.05 or more along X, Y and Z";
        require(size.min_element() >= 0.05, &place.field("to"), "this piece has no thickness", help)?;
        let can_be_vaulted = piece.kind != Kind::Ledge || LEDGE_M.contains(&size.y);
        let help = "make it from 0.5 to 1.6 m tall, or make it a `Wall`";
        require(can_be_vaulted, &place.field("to"), "a ledge of this height cannot be vaulted", help)?;
        for offset in offsets(&piece.repeat, &place.field("repeat"))? {
            self.kinds.push(piece.kind);
            self.level.solids.push(Solid {
                form: if piece.kind == Kind::Ramp { Form::Ramp } else { Form::Box },
                center: piece.from.midpoint(piece.to) + offset,
                size,
                yaw: piece.yaw_deg.to_radians(),
                vaultable: piece.kind == Kind::Ledge,
                wall_runnable: piece.kind == Kind::RunWall,
            });
        }
        Ok(())
    }

    fn add_dummy(&mut self, id: &str, dummy: &Dummy, place: &Layers) -> Result<(), Problem> {
        let returns = (0.5..=600.0).contains(&dummy.respawn_seconds);
        require(returns, &place.field("respawn_seconds"), "this wait is out of range", "use 0.5 to 600")?;
        require(dummy.yaw_deg.is_finite(), &place.field("yaw_deg"), "this is not an angle", "use -180 to 180")?;
        for (copy, offset) in offsets(&dummy.repeat, &place.field("repeat"))?.into_iter().enumerate() {
            let position = dummy.at + offset;
            self.check_footing(position, &place.field("at"))?;
            if let Some(Patrol { by, pace }) = dummy.patrol {
                let (place, moves) = (place.field("patrol"), (0.1..=1.0).contains(&pace) && by.length() >= 1.0);
                require(moves, &place, "this patrol goes nowhere", "use a `pace` of 0.1 to 1, and 1 m or more")?;
                self.check_footing(position + by, &place.field("by"))?;
            }
            let Dummy { rank, weight, cloak, .. } = *dummy;
            let spawn = Spawn {
                body: Body { name: dummy.name.clone(), rank, weight, cloak, ..Body::default() },
                position,
                yaw: dummy.yaw_deg.to_radians(),
                respawn_seconds: Some(dummy.respawn_seconds),
                ..Spawn::default()
            };
            self.posts.insert(format!("{id}/{copy}"), Post { spawn, patrol: dummy.patrol });
        }
        Ok(())
    }

    fn add_brick(&mut self, brick: &BrickSpot, place: &Layers) -> Result<(), Problem> {
        require(brick.rounds > 0, &place.field("rounds"), "this brick is empty", "give it 1 round or more")?;
        self.check_footing(brick.position, &place.field("position"))?;
        self.level.bricks.push(*brick);
        Ok(())
    }

    fn check_spawns(&self, place: &Layers) -> Result<(), Problem> {
        let help = "add one, such as `(position: (0, 0, 4))`";
        require(!self.level.spawns.is_empty(), place, "players have nowhere to arrive", help)?;
        let mut spawns = self.level.spawns.iter().enumerate();
        spawns.try_for_each(|(index, spawn)| self.check_footing(spawn.position, &place.item(index).field("position")))
    }

    fn check_footing(&self, feet: Vec3, place: &Layers) -> Result<(), Problem> {
        let is_solid = |rise_m: f32| self.level.solids.iter().any(|solid| solid.contains(feet + Vec3::Y * rise_m));
        require(!is_solid(0.3), place, &format!("{feet} is inside a piece"), "move it into the open")?;
        require(is_solid(-0.04), place, &format!("there is no floor at {feet}"), "put it on top of a piece")
    }
}

/// Where each copy lies, from the first. Each repeat copies all that those before it made.
pub fn offsets(repeats: &[Repeat], place: &Layers) -> Result<Vec<Vec3>, Problem> {
    repeats.iter().try_fold(vec![Vec3::ZERO], |made, &Repeat(count, step)| {
        let is_sane = (1..=MOST_COPIES / made.len() as u32).contains(&count) && is_in_reach(step * count as f32);
        require(is_sane, place, "this repeat is out of range", "make from 1 to 256 copies, within 2000 m")?;
        Ok((0..count).flat_map(|copy| made.iter().map(move |offset| *offset + step * copy as f32)).collect())
    })
}

pub fn is_in_reach(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(REACH_M)).all()
}

pub fn require(holds: bool, place: &Layers, problem: &str, help: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(place.problem(problem).help(help)) }
}
