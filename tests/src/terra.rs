//! Plays Terra Firma in the real host: presses keys, orders the authority about, and reads both worlds.
//!
//! ```no_run
//! use keel_contracts::{glam::vec3, topics::input::MouseButton};
//! use keel_tests::terra::Plan;
//! use terra_contracts::Killed;
//!
//! let mut fight = Plan::with(&["firehand"]).lag(5).start();
//! let grunt = fight.dummy(vec3(0.0, 0.0, -10.0));
//! let head = fight.posture(grunt).head.position;
//! fight.aim_at(head).hold(MouseButton::Left, 2).tick(10);
//! assert_eq!(fight.heard::<Killed>().len(), 1);
//! ```

use crate::{Bench, library, online::PATIENCE_TICKS, root, start};
use keel_contracts::{
    Entity, TICK_SECONDS,
    glam::{Vec2, Vec3},
    topic::{Event, Request, State, Table},
    topics::{
        Frame,
        input::{Axis, Button, Control, Key, MouseButton, PadAxis, PadButton, Pointer},
        net::Peer,
    },
};
use keel_net::Metronome;
use keel_runtime::{Host, Options, World, library_file_name};
use serde::de::DeserializeOwned;
use std::{collections::BTreeMap, fs, path::Path};
use terra_contracts::*;

/// The client of a solo game.
pub const PLAYER: Peer = Peer(1);

/// 80 ms each way.
pub const LAG_TICKS: u32 = 5;

/// One tick's frame, at 1280x720.
pub const FRAME: Frame = Frame {
    delta_seconds: TICK_SECONDS,
    alpha: 1.0,
    paused: false,
    size: [1280.0, 720.0],
    pending_look: [0.0; 2],
    mesh_lease: 0,
};

/// A fight that has yet to start: `input-map` and `combat` on bare ground, with the player at the
/// origin looking along -Z. The ruleset is Progressive, which has no critical hits to upset a sum.
pub struct Plan {
    bench: Bench,
    features: Vec<String>,
    settings: String,
    lag_ticks: u32,
}

impl Plan {
    /// With these features too. `range` brings its own level.
    pub fn with(features: &[&str]) -> Self {
        crate::share_libraries();
        let features = ["input-map", "combat"].iter().chain(features).map(ToString::to_string).collect();
        Self { bench: Bench::new(), features, settings: String::new(), lag_ticks: 0 }
    }

    /// With a feature that is one of the tests' own examples.
    pub fn fixture(self, name: &str) -> Self {
        self.bench.install(name, name);
        self.feature(name)
    }

    pub fn feature(mut self, name: &str) -> Self {
        self.features.push(name.to_owned());
        self
    }

    /// With a feature's settings, as RON.
    pub fn settings(mut self, feature: &str, ron: &str) -> Self {
        self.settings += &format!("{feature:?}: {ron},");
        self
    }

    /// With the link delayed by this many ticks each way.
    pub fn lag(self, lag_ticks: u32) -> Self {
        Self { lag_ticks, ..self }
    }

    /// With these on the bare ground. Only `combat` knows of them: no `Level` is set.
    pub fn solids(self, solids: impl IntoIterator<Item = Solid>) -> Self {
        let floor = Solid::block(Vec3::NEG_Y, Vec3::new(1000.0, 2.0, 1000.0));
        let ground = Level { solids: solids.into_iter().chain([floor]).collect(), ..Level::default() };
        self.edit("combat/ground.ron", |_| ron::to_string(&ground).unwrap())
    }

    /// With one file under `content` changed.
    pub fn edit(self, file: &str, change: impl FnOnce(String) -> String) -> Self {
        edit_content(&self.bench, file, change);
        self
    }

    /// Runs until the player has a body, and can act.
    #[track_caller]
    pub fn start(self) -> Fight {
        let wish = self.bench.experience(&format!("(features: {:?}, settings: {{{}}})", self.features, self.settings));
        let host = start(Options { lag_ticks: self.lag_ticks, ..self.bench.options() }, wish);
        let mut fight =
            Fight { host, bench: self.bench, player: Entity::NONE, lag_ticks: self.lag_ticks, metronome: None };
        fight.host.show(true);
        fight.listen::<Spawned>().listen::<Hit>().listen::<Missed>().listen::<Blocked>().listen::<Killed>();
        fight.listen::<Healed>().listen::<Whiffed>().listen::<Fired>().listen::<Refused>();
        fight.order(SetEncounter(Encounter { ruleset: Ruleset::Progressive, ..Encounter::default() }));
        fight.tick(2).settle();
        fight.player = fight.me().body;
        fight
    }
}

/// Changes one file under `content` in a bench, such as `combat/movement.ron`.
pub fn edit_content(bench: &Bench, file: &str, change: impl FnOnce(String) -> String) {
    let (content, feature) = (Path::new("content"), file.split('/').next().unwrap());
    if !bench.path(content.join(feature)).exists() {
        keel_package::copy(&root().join(content).join(feature), &bench.path(content.join(feature))).unwrap();
    }
    bench.write(content.join(file), change(fs::read_to_string(bench.path(content.join(file))).unwrap_or_default()));
}

/// A key, a mouse button or a pad button.
pub trait Pressable: Copy {
    fn control(self) -> Control;
}

impl Pressable for Key {
    fn control(self) -> Control {
        Control::Key(self)
    }
}

impl Pressable for MouseButton {
    fn control(self) -> Control {
        Control::Mouse(self)
    }
}

impl Pressable for PadButton {
    fn control(self) -> Control {
        Control::Pad(self)
    }
}

pub struct Fight {
    pub host: Host,
    pub bench: Bench,
    /// The player's body.
    pub player: Entity,
    pub(crate) lag_ticks: u32,
    /// Only a server's client has one, since it runs in real time.
    pub(crate) metronome: Option<Metronome>,
}

impl Fight {
    pub fn tick(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.metronome.as_mut().map(Metronome::wait);
            self.step();
        }
        self
    }

    /// One tick, at once. On a server, the player's body changes with each instance.
    pub(crate) fn step(&mut self) {
        self.host.tick();
        if self.metronome.is_some() {
            self.player = self.host.view().get::<Me>().map_or(Entity::NONE, |me| me.body);
        }
    }

    /// Waits out a round trip of the link.
    pub fn settle(&mut self) -> &mut Self {
        self.tick(2 * self.lag_ticks + 2)
    }

    /// Ticks until something is so, and returns how many that took.
    #[track_caller]
    pub fn until(&mut self, most_ticks: u32, mut is_so: impl FnMut(&mut Self) -> bool) -> u32 {
        let most_ticks = if self.metronome.is_some() { most_ticks.max(PATIENCE_TICKS) } else { most_ticks };
        let ticks = (1..=most_ticks).find(|_| is_so(self.tick(1)));
        ticks.unwrap_or_else(|| panic!("it was not so within {most_ticks} ticks"))
    }

    /// Draws a frame at 1280x720. Read it with `host.take`.
    pub fn frame(&mut self) -> &mut Self {
        self.host.frame(FRAME);
        self
    }

    /// The next tick hears it.
    pub fn down(&mut self, button: impl Pressable) -> &mut Self {
        self.post(Button { control: button.control(), down: true, pad: 0, sub_tick: 0.5 })
    }

    pub fn up(&mut self, button: impl Pressable) -> &mut Self {
        self.post(Button { control: button.control(), down: false, pad: 0, sub_tick: 0.5 })
    }

    /// Down for `ticks`, then up for one.
    pub fn hold(&mut self, button: impl Pressable, ticks: u32) -> &mut Self {
        self.down(button).tick(ticks).up(button).tick(1)
    }

    pub fn tap(&mut self, button: impl Pressable) -> &mut Self {
        self.hold(button, 1)
    }

    pub fn axis(&mut self, axis: PadAxis, value: f32) -> &mut Self {
        self.post(Axis { pad: 0, axis, value })
    }

    /// Up is positive. It takes a tick.
    pub fn wheel(&mut self, notches: f32) -> &mut Self {
        self.post(Pointer { wheel: [0.0, notches], ..Pointer::default() }).tick(1)
    }

    /// Moves the mouse until the player looks this way. It takes a tick.
    pub fn look(&mut self, look: Look) -> &mut Self {
        let rig = self.state::<CameraRig>();
        let turn = Vec2::new(wrap_angle(look.yaw - rig.look.yaw), look.pitch - rig.look.pitch);
        self.post(Pointer { motion: (turn / rig.per_count).into(), ..Pointer::default() }).tick(1)
    }

    pub fn aim_at(&mut self, point: Vec3) -> &mut Self {
        self.look(Look::along(point - self.me().pose.eye()))
    }

    /// Sends an event in the client's world.
    pub fn post(&mut self, event: impl Event) -> &mut Self {
        self.host.post(&event);
        self
    }

    /// Sends an event in the authority's world. Its next tick hears it.
    pub fn order(&mut self, event: impl Event) -> &mut Self {
        self.authority().post(&event);
        self
    }

    /// Gives the authority a request, as if the player's client had made it.
    pub fn request(&mut self, request: impl Request) -> &mut Self {
        self.authority().request(PLAYER, &request);
        self
    }

    /// Makes a body, and waits until the client sees it.
    #[track_caller]
    pub fn summon(&mut self, spawn: Spawn) -> Entity {
        self.heard::<Spawned>();
        let body = self.order(Summon(spawn)).tick(1).heard::<Spawned>().first().expect("it was refused").body;
        self.settle();
        body
    }

    /// A hostile grunt that stands still, facing +Z.
    pub fn dummy(&mut self, position: Vec3) -> Entity {
        self.summon(Spawn { position, yaw: std::f32::consts::PI, ..Spawn::default() })
    }

    /// Puts the player somewhere, and waits until the client knows.
    pub fn place(&mut self, position: Vec3, yaw: f32) -> &mut Self {
        self.order(Place { body: self.player, position, look: Look { yaw, pitch: 0.0 } }).settle()
    }

    /// Gives the player an item, and waits until it is drawn.
    #[track_caller]
    pub fn equip(&mut self, seat: Seat, item: &str) -> &mut Self {
        self.order(Equip { body: self.player, seat, item: Some(item.to_owned()), draw: true }).settle();
        let loadout = self.row::<Loadout>(self.player).unwrap();
        assert_eq!(loadout.item(seat).map(|item| item.id.as_str()), Some(item), "it was not equipped");
        self.until(400, |fight| fight.me().pose.acting.is_none_or(|acting| acting.gesture != Gesture::Draw));
        self.tick(1)
    }

    /// Swaps a feature for another copy of its library.
    pub fn swap(&mut self, feature: &str) -> &mut Self {
        let mut bytes = fs::read(library(feature)).unwrap();
        bytes.extend(self.host.view().ticks().to_le_bytes());
        self.bench.write(format!("features/{}", library_file_name(feature)), bytes);
        self.host.reload();
        self
    }

    pub fn authority(&mut self) -> &mut World {
        self.host.world("authority").unwrap()
    }

    /// Keeps an event of the authority's for [`heard`](Self::heard). Those of `combat` are kept already.
    pub fn listen<E: Event>(&mut self) -> &mut Self {
        self.authority().tap::<E>();
        self
    }

    /// Takes the events that have been sent in the authority's world.
    pub fn heard<E: Event>(&mut self) -> Vec<E> {
        self.authority().take().into_iter().map(|(_, event)| event).collect()
    }

    /// Takes the reasons for which the authority has refused something.
    pub fn refusals(&mut self) -> Vec<Refusal> {
        self.heard::<Refused>().into_iter().map(|refused| refused.why).collect()
    }

    /// A state topic in the client's world.
    #[track_caller]
    pub fn state<S: State>(&self) -> S {
        self.host.view().get().unwrap_or_else(|| panic!("`{}` has no value", S::NAME))
    }

    /// The player, as the client predicts it.
    #[track_caller]
    pub fn me(&self) -> Me {
        self.state()
    }

    /// A table in the authority's world.
    pub fn rows<T: Table + DeserializeOwned>(&mut self) -> BTreeMap<Entity, T> {
        rows_of(self.authority())
    }

    pub fn row<T: Table + DeserializeOwned>(&mut self, entity: Entity) -> Option<T> {
        self.rows().remove(&entity)
    }

    /// A row as the client has been told it.
    pub fn told<T: Table + DeserializeOwned>(&self, entity: Entity) -> Option<T> {
        rows_of(self.host.view()).remove(&entity)
    }

    /// A body's pose in the authority's world.
    #[track_caller]
    pub fn pose(&mut self, body: Entity) -> Pose {
        self.row(body).expect("there is no such body")
    }

    /// What is left of a body's three bars, in the authority's world.
    #[track_caller]
    pub fn pools(&mut self, body: Entity) -> Pools {
        self.row::<Vitals>(body).expect("there is no such body").now
    }

    /// Where the client sees a body, for aiming at it.
    #[track_caller]
    pub fn posture(&self, body: Entity) -> Posture {
        let crowd = self.state::<Crowd>();
        Posture::of(&crowd.0.iter().find(|seen| seen.body == body).expect("the client does not see it").now)
    }
}

pub fn rows_of<T: Table + DeserializeOwned>(world: &World) -> BTreeMap<Entity, T> {
    world.topic_json(T::NAME).map_or_else(BTreeMap::new, |rows| serde_json::from_value(rows).unwrap())
}
