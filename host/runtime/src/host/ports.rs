//! What a port gives the player's worlds, and takes from them.

use super::{AUTHORITY, GAME, Host, PLAYERS, Role, TOOLS};
use crate::world::Traced;
use keel_contracts::{
    topic::{Event, Output, Topic},
    topics::{
        Faulted, Frame, Runaway,
        mods::ModCommand,
        scene::Grab,
        ui::{Fill, Screen, Theme},
    },
};
use std::any::Any;

/// Layers from here up are kept for trusted features of the player's own world. A menu that lies on one can be covered
/// by no guest.
const FIRST_TRUSTED_LAYER: i32 = 100;

/// Keeps the screen of a guest, which is an untrusted mod or a child world, under the trusted layers and from taking
/// Escape. So the player can always leave it.
pub fn restrain(screen: &mut Screen) {
    (screen.layer, screen.closable, screen.capture) = (screen.layer.min(FIRST_TRUSTED_LAYER - 1), false, false);
}

impl Host {
    /// Gives input to the game and to its tools.
    pub fn post<E: Event>(&mut self, event: &E) {
        self.sites[GAME].world.post(event);
        if !self.sites[TOOLS].world.cast().members.is_empty() {
            self.sites[TOOLS].world.post(event);
        }
    }

    /// The outputs of the game, and then of its tools.
    pub fn take<O: Output>(&mut self) -> Vec<(crate::Name, O)> {
        let mut outputs: Vec<_> = self.sites[..=AUTHORITY].iter_mut().flat_map(|site| site.world.take()).collect();
        // Where a click can grant trust, an untrusted mod must not be able to disguise the button.
        let members = || self.sites[..=AUTHORITY].iter().flat_map(|site| &site.world.cast().members);
        // A tool that is open needs the cursor.
        if O::NAME == Grab::NAME && self.tools.is_watching() {
            outputs.clear();
        }
        let is_confined =
            |name: &crate::Name| members().any(|member| member.name() == name && member.code.is_confined());
        if [Screen::NAME, Fill::NAME, Theme::NAME].contains(&O::NAME)
            && members().any(|member| member.code.is_confined())
            && members().any(|member| member.code.provides(ModCommand::NAME))
        {
            outputs.retain(|(from, _)| !is_confined(from));
        }
        for (from, output) in &mut outputs {
            if let Some(screen) = (output as &mut dyn Any).downcast_mut::<Screen>().filter(|_| is_confined(from)) {
                restrain(screen);
            }
        }
        outputs
    }

    /// See [`World::trace`]. It covers the game, its authority and its tools. What crosses the link
    /// is traced where it is sent, and the host reports on a feature once, not for each half.
    pub fn trace(&mut self, prefixes: &[String], sink: impl Fn(Traced) + Clone + Send + 'static) {
        for index in PLAYERS {
            let sink = sink.clone();
            self.sites[index].world.trace(prefixes.to_vec(), move |traced| {
                let is_own = *traced.from != *crate::world::HOST_NAME
                    || [Faulted::NAME, Runaway::NAME].contains(&traced.topic.as_str());
                if is_own || index != AUTHORITY && traced.topic.starts_with("keel.") {
                    sink(traced);
                }
            });
        }
    }

    /// Whether a [`trace`](Self::trace) of `prefix` could have matched anything so far.
    pub fn has_topic_under(&self, prefix: &str) -> bool {
        PLAYERS.iter().any(|site| self.sites[*site].world.has_topic_under(prefix))
    }

    /// See [`World::show`].
    pub fn show(&mut self, shown: bool) {
        self.sites
            .iter_mut()
            .filter(|site| !matches!(site.role, Role::Sibling | Role::Authority))
            .for_each(|site| site.world.show(shown));
    }

    /// Runs the views of the game, its tools and its children.
    pub fn frame(&mut self, frame: Frame) {
        // A game that a tool holds still is drawn as it is, with no time passing.
        let still =
            if self.tools.held { Frame { delta_seconds: 0.0, alpha: 1.0, paused: true, ..frame } } else { frame };
        for site in &mut self.sites {
            match &site.role {
                Role::Game => site.world.frame(still),
                Role::Tools => site.world.frame(frame),
                Role::Child { spec, .. } => site.world.frame(Frame { size: spec.size, ..still }),
                _ => {}
            }
        }
    }
}
