//! Topics and shared rules of Terra Firma.
//!
//! Units are metres, seconds and radians. Y is up, and a yaw of 0 looks along -Z. A tick that
//! crosses between worlds is the authority's `game_tick`. An [`Entity`](keel_contracts::Entity) that
//! names a body is the authority's, in every world.
//!
//! `combat` is the spine. It calls nobody: the others call it, send it events and hold claims.
//!
//! # In the authority's world
//!
//! | Feature | Owns (↓ goes down to clients) | Answers and hears |
//! |---|---|---|
//! | `range` | [`Level`]↓ | |
//! | `combat` | [`Body`]↓ [`Pose`]↓ [`Vitals`]↓ [`Energy`]↓ [`Statuses`]↓ [`Loadout`]↓ [`Encounter`]↓, and `Audience` | calls: [`Identify`] [`Vouch`] [`Ray`] [`Bullet`] [`Cone`] [`Reach`] [`Damage`] [`SpendEnergy`] [`Spawn`]; events: [`Summon`] [`Inflict`] [`Drive`] [`March`] [`Describe`] [`Place`] [`Remove`] [`Revive`] [`Equip`] [`Assign`] [`Act`] [`Lunge`] [`Stagger`] [`Heal`] [`SetEncounter`]; claims: [`Modifiers`] [`Catalogue`] [`Mortality`] |
//! | `firehand` | [`Brick`]↓ [`Inspection`]↓ | [`FitPart`] [`Override`] [`Resupply`] [`DropBrick`] |
//! | `singularity` | [`Flow`]↓ [`Ultimate`]↓ | call: [`SpendUltimate`]; [`Killed`] [`Hit`] [`Whiffed`] |
//! | `abilities` | [`Hotbar`]↓ | [`Credited`] |
//! | `vision` | [`Vision`]↓ | |
//! | `lab` | [`Tuning`]↓ | [`Dials`] claims |
//!
//! `combat` sends [`Hit`], [`Missed`], [`Blocked`], [`Killed`], [`Healed`] and [`Spawned`]; `melee` sends
//! [`Whiffed`], `firehand` sends [`Fired`], and anyone sends [`Refused`]. None goes down by itself.
//! `combat` sends each again in the world of every client that is told of the body, or whose player
//! struck it, and a refusal only in the world of the body's own client.
//!
//! # In a client's world
//!
//! | Feature | Owns | Answers and hears |
//! |---|---|---|
//! | `combat` | [`Me`] [`Crowd`] [`CameraRig`]; shows the scene's camera and grabs the cursor; sends [`slots::Interacted`] | calls: [`Ray`] [`Bullet`] [`Cone`] [`Reach`]; events: [`Act`] [`Lunge`] [`Kick`] [`ChooseStance`]; claims: [`Zoom`] [`AimAssist`] [`StickCapture`] [`Cutaway`] [`slots::Prompt`] |
//! | `firehand` | [`GunHud`] | calls: [`TryKit`] |
//! | `abilities` | a [`slots::GearPips`] claim | [`PickSlot`] |
//! | `omnivisor` | the HUD's [`slots`], and both radial menus | [`Connected`] |
//!
//! A view starts with [`Moment::of`], which gives this frame's camera and every body's pose.
//! [`Posture`] says where a pose's head, chest and hands are, and [`Camera::grip`] where the
//! first-person hands are. `figures` draws bodies, arms and the Physical Shield there; `firehand`
//! and `melee` draw their weapons there.
//!
//! # One shot, from click to kill
//!
//! 1. Client, `Phase::Think`: `combat` reads the controls, predicts, and sets [`Me`].
//! 2. Client, `Phase::Simulate`: `firehand` sees `me.pose.triggers`, casts a [`Ray`] from
//!    `me.pose.eye()` for its effects, sends a [`Kick`], and sends its own request with the origin,
//!    the direction and [`Me::seen_tick`].
//! 3. Authority, on that request: `firehand` calls [`Identify`] and [`Vouch`], checks cadence and
//!    ammunition, casts the [`Ray`] at that tick, and calls [`Damage`].
//!
//! A body with no [peer](Body::peer) is moved by [`Drive`] or [`March`], in `Phase::Think`.
//! `combat` steps it in `Phase::Simulate`.
//!
//! In `Phase::React`, the authority halves of `firehand` and `melee` read its
//! [`Pose::triggers`] and attack for it, through the checks of step 3.
//!
//! # Controls
//!
//! Each feature claims its own input context, at priority 0 so that a tap and a hold can share a
//! button. A hold is 200 ms. Interact is at priority 1, and active only while it is prompted.
//!
//! | Feature | Keyboard and mouse | Pad |
//! |---|---|---|
//! | `combat` | WASD, Space, Shift, Ctrl, 1 to 7, B, E, the wheel, three mouse buttons | sticks, L3, A, B, X, LT, RT, D-pad down |
//! | `firehand` | R | tap RB |
//! | `abilities` | Q E Z X C F, G, T | Y, R3 |
//! | `vision` | V | D-pad up |
//! | `omnivisor` | Tab, M | hold LB, hold RB, View |
//! | `lab` | O | |

mod armoury;
mod aside;
mod attack;
mod body;
mod camera;
mod client;
pub mod combat;
mod damage;
mod dials;
pub mod firehand;
mod guns;
mod input;
pub mod lab;
mod level;
mod loadout;
pub mod melee;
pub mod mesh;
mod meters;
mod overrides;
mod pose;
mod posture;
pub mod singularity;
pub mod slots;
mod space;
mod stance;
mod stats;
mod sums;
mod vision;
mod vitals;

pub use armoury::*;
pub use aside::*;
pub use attack::*;
pub use body::*;
pub use camera::*;
pub use client::*;
pub use damage::*;
pub use dials::*;
pub use guns::*;
pub use input::*;
pub use level::*;
pub use loadout::*;
pub use meters::*;
pub use overrides::*;
pub use pose::*;
pub use posture::*;
pub use space::*;
pub use stance::*;
pub use stats::*;
pub use sums::*;
pub use vision::*;
pub use vitals::*;
