//! Where a body is and what it is doing.

use crate::{Hand, Hands, Look, Stance, Triggers, wrap_angle};
use keel_contracts::{
    glam::{FloatExt, Vec2, Vec3},
    prelude::*,
};

/// How a body is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Verb {
    /// On its feet, still or moving.
    #[default]
    Walk,
    Sprint,
    Crouch,
    Slide,
    Dodge,
    Roll,
    /// In the air, from a jump or a fall.
    Air,
    /// In the air, turning a somersault that the camera does not follow.
    DoubleJump,
    /// Over a ledge, with one of [`Verb::VAULT_CLIPS`] animations. Each is highest half way through.
    Vault(u8),
    /// Along a wall that is on this side.
    WallRun(Hand),
    /// In the air, off a wall.
    WallJump,
    /// Across to the wall that is on this side.
    WallDash(Hand),
    Lunge,
    Stagger,
    Dead,
}

impl Verb {
    pub const VAULT_CLIPS: u8 = 3;
}

/// What a body's arms are doing, over whatever its legs do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Gesture {
    /// A cut from the hand's own side.
    Slash,
    /// A cut back from the other side.
    Backslash,
    Thrust,
    Overhead,
    /// A cut through a whole turn.
    Spin,
    /// The Special Takedown.
    Takedown,
    /// With the Physical Shield.
    Bash,
    Reload,
    /// Bringing up a new stance's weapons.
    Draw,
}

impl Gesture {
    /// Whether it is a melee strike, which pulls the camera to third person and can be Shifted-Out of.
    pub fn is_strike(self) -> bool {
        matches!(self, Self::Slash | Self::Backslash | Self::Thrust | Self::Overhead | Self::Spin)
    }
}

/// A gesture under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Acting {
    pub gesture: Gesture,
    pub hand: Hand,
    /// From 0 to 1. A strike winds up until 0.2, cuts until 0.5, and follows through.
    pub progress: f32,
}

/// A body in one tick. In a client's world this table is as late as the link: read [`Me`](crate::Me)
/// for the player, and [`Moment`](crate::Moment) in a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.combat.pose", down, live = coarse, mods = listen)]
pub struct Pose {
    /// Between its feet.
    pub position: Vec3,
    pub velocity: Vec3,
    /// Where it aims. Nothing that the body does changes this.
    pub look: Look,
    /// The yaw of its hips.
    pub facing: f32,
    /// Its movement controls, as [`Input::walk`](crate::Input::walk). A lunge goes this way.
    pub walk: Vec2,
    pub verb: Verb,
    /// How far through its verb it is, from 0 to 1. It is 0 in those that have no end.
    pub progress: f32,
    pub grounded: bool,
    /// How low it is, from 0 standing to 1 crouched.
    pub crouch: f32,
    /// Its gait, from 0 to 1 over two steps. The left foot lands at 0, and the right at 0.5.
    pub stride: f32,
    pub stance: Stance,
    pub hands: Hands,
    /// How far its sights are up, from 0 to 1.
    pub aim: f32,
    /// How far its Physical Shield is raised, from 0 to 1.
    pub block: f32,
    pub acting: Option<Acting>,
    pub triggers: Triggers,
    /// How far bullet time has slowed it, from 0 for not at all toward 1.
    pub dilation: f32,
    /// How much taller than an operative it is, as a share. It scales the [`Posture`](crate::Posture) and the eye.
    #[serde(default)]
    pub growth: f32,
}

impl Pose {
    pub const EYE_M: f32 = 1.66;
    const CROUCHED_EYE_M: f32 = 1.06;

    /// Where its shots start.
    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * Self::EYE_M.lerp(Self::CROUCHED_EYE_M, self.crouch) * self.scale()
    }

    /// Its size, as a multiple of an operative's.
    pub fn scale(&self) -> f32 {
        1.0 + self.growth
    }

    pub fn is_alive(&self) -> bool {
        self.verb != Verb::Dead
    }

    /// Which way its movement controls point along the ground, or else straight ahead.
    pub fn heading(&self) -> Vec3 {
        let forward = self.look.forward();
        (self.look.right() * self.walk.x + forward * self.walk.y).try_normalize().unwrap_or(forward)
    }

    /// The share `alpha` of the way from `before`, a tick earlier, to this.
    #[must_use]
    pub fn since(&self, before: &Self, alpha: f32) -> Self {
        let angle = |from: f32, to: f32| from + wrap_angle(to - from) * alpha;
        let onward = |from: f32, to: f32| if from <= to { from.lerp(to, alpha) } else { to };
        let acting = self.acting.map(|now| {
            let from = before.acting.filter(|was| was.gesture == now.gesture).map_or(0.0, |was| was.progress);
            Acting { progress: onward(from, now.progress), ..now }
        });
        Self {
            position: before.position.lerp(self.position, alpha),
            velocity: before.velocity.lerp(self.velocity, alpha),
            look: Look {
                yaw: angle(before.look.yaw, self.look.yaw),
                pitch: before.look.pitch.lerp(self.look.pitch, alpha),
            },
            facing: angle(before.facing, self.facing),
            progress: onward(if before.verb == self.verb { before.progress } else { 0.0 }, self.progress),
            crouch: before.crouch.lerp(self.crouch, alpha),
            stride: (before.stride + (self.stride - before.stride).rem_euclid(1.0) * alpha).fract(),
            aim: before.aim.lerp(self.aim, alpha),
            block: before.block.lerp(self.block, alpha),
            acting,
            ..*self
        }
    }
}

/// Starts a gesture, in place of any other. Zero seconds ends that gesture early.
///
/// For a player, send it in the client's world in the tick of the request, and again in the
/// authority's on accepting the request. It shows at once, and is undone if the authority never sends it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.combat.act", mods = open)]
pub struct Act {
    pub body: Entity,
    pub gesture: Gesture,
    pub hand: Hand,
    pub seconds: f32,
}

/// Drives a body along the ground in a straight line, until the distance or the level stops it. For
/// a player, send it in both worlds, as with [`Act`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.combat.lunge", mods = open)]
pub struct Lunge {
    pub body: Entity,
    pub direction: Vec3,
    pub distance_m: f32,
    pub seconds: f32,
}

/// In the authority's world: takes a body's controls away for a moment, but for its look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.combat.stagger", mods = open)]
pub struct Stagger {
    pub body: Entity,
    pub seconds: f32,
    /// Added to its velocity.
    pub knockback: Vec3,
}
