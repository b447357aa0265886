//! Changes a world's features between ticks: first a rehearsal that can fail and changes
//! nothing, then a switch that cannot fail.

use super::{HOST_NAME, World, held::Held, ledger::Deferred, log_fault, quarantine::Remains, router::Seat};
use crate::{
    Name,
    cast::{Cast, Member},
    library::Runner,
};
use keel_abi::Letter;
use keel_contracts::{
    Problem,
    manifest::Wake,
    protocol::Control,
    topic::Kind,
    topics::{Activated, ContentReloaded, Deactivated, Running, Swapped, Toast, Tone},
};
use serde_bytes::ByteBuf;
use std::{collections::BTreeMap, sync::Arc};

/// A new cast, with an instance for each member that is new or has changed.
pub struct Recast {
    pub cast: Arc<Cast>,
    pub fresh: BTreeMap<Name, Runner>,
    /// It is another experience, so a feature that differs starts again and carries nothing.
    pub launch: bool,
}

/// A feature's state cannot go into its new code.
pub struct Refusal {
    pub feature: Name,
    pub why: String,
}

impl Refusal {
    pub fn problem(&self) -> Problem {
        let Self { feature, why } = self;
        let help = match why {
            _ if why.starts_with("it panicked") => "fix the panic, and build it again",
            _ if why.starts_with("the pending") => "keep a handler that takes it, or build again once it is done",
            _ if why.starts_with("in `") => "keep the topic's old type, or restart the game",
            _ if why.starts_with("missing field") => "give it `#[serde(default)]`, or write `Feature::migrate`",
            _ => "write `Feature::migrate`, or restart the game",
        };
        Problem::new(format!("the state of {feature:?} cannot be carried into the new code: {why}")).help(help)
    }
}

/// A recast whose instances hold their predecessors' state.
pub struct Rehearsal {
    recast: Recast,
    /// What changed in each feature that was carried over.
    carried: BTreeMap<Name, Vec<String>>,
    /// What topics of a new shape will hold.
    reshaped: Vec<(String, Held)>,
    /// What revived features held, and their timers and jobs.
    revived_held: Vec<(String, Held)>,
    revived_deferred: Vec<(u64, Deferred)>,
}

/// Old code, to be dropped off the game thread.
pub struct Retired(pub Member, pub Option<Runner>);

/// How a feature comes to be in a world.
pub enum Greeting {
    Started,
    /// With the topics that it was already hearing.
    Reloaded(Vec<String>),
}

/// Restores saved state in an instance. Returns what changed, or why it cannot.
pub fn carry(
    feature: &str,
    runner: &mut Runner,
    saved: &[u8],
    view: &[u8],
    deferred: &[(u64, Deferred)],
) -> Result<Vec<String>, String> {
    let pending = deferred.iter().map(|(_, deferred)| deferred.pending.clone()).collect();
    let restore = Control::Restore { saved: saved.to_vec().into(), view: view.to_vec().into(), pending };
    runner.ask(&restore).inspect_err(|fault| log_fault(feature, fault)).map_err(|fault| format!("it {fault}"))?
}

impl World {
    /// The keys of each feature's caches, for new code to build its own from.
    pub(crate) fn cache_keys(&mut self) -> BTreeMap<Name, Vec<(String, ByteBuf)>> {
        let keys =
            |seat: &mut Seat| Some((seat.member.name().clone(), seat.runner.as_mut()?.ask(&Control::CacheKeys).ok()?));
        self.router.seats.iter_mut().filter_map(keys).collect()
    }

    pub(crate) fn is_faulted(&self, feature: &str) -> Option<&str> {
        self.router.seats[self.router.seat_of(feature)? as usize]
            .quarantine
            .as_ref()
            .map(|quarantine| quarantine.reason.as_str())
    }

    /// Launches a cast. A launch carries nothing over, so its rehearsal cannot fail.
    pub(crate) fn start(&mut self, recast: Recast) {
        if let Ok(rehearsal) = self.rehearse(recast) {
            self.switch(rehearsal);
        }
    }

    /// Stops every feature.
    pub(crate) fn stop(&mut self) {
        self.start(Recast { cast: Arc::default(), fresh: BTreeMap::new(), launch: true });
    }

    pub(crate) fn rehearse(&mut self, mut recast: Recast) -> Result<Rehearsal, Refusal> {
        self.checkpoint(false);
        let present = self.snapshot();
        let (mut carried, mut reshaped, mut revived_held, mut revived_deferred) =
            (BTreeMap::new(), Vec::new(), Vec::new(), Vec::new());
        for (name, runner) in recast.fresh.iter_mut().filter(|_| !recast.launch) {
            let Some(seat) = self.router.seats.iter_mut().find(|seat| seat.member.name() == name) else { continue };
            let refuse = |why| Refusal { feature: name.clone(), why };
            let own = present.remains(name);
            let Some(Remains { saved, held, deferred }) =
                seat.quarantine.as_ref().map_or(own.as_ref(), |out| out.remains.as_ref())
            else {
                continue;
            };
            let view = seat.runner.as_mut().and_then(|old| old.control(&Control::SaveView).ok()).unwrap_or_default();
            let mut notes = carry(name, runner, saved, &view, deferred).map_err(refuse)?;
            if seat.quarantine.is_some() {
                revived_deferred.extend(deferred.iter().cloned());
                for (topic, held) in held.iter().filter(|(topic, _)| provides(&recast.cast, name, &topic.name)) {
                    let (held, changes) = held.reshaped(topic, &recast.cast.topics[&topic.name]).map_err(refuse)?;
                    revived_held.push((topic.name.clone(), held));
                    notes.extend(changes);
                }
            }
            carried.insert(name.clone(), notes);
        }
        for (topic, held) in present.held.iter() {
            let Some(shape) =
                recast.cast.topics.get(&topic.name).filter(|shape| shape.fingerprint != topic.fingerprint)
            else {
                continue;
            };
            let kept = held.of(|holder| provides(&recast.cast, holder, &topic.name) && carried.contains_key(holder));
            let Some(holder) = kept.holders().next() else { continue };
            let (held, changes) =
                kept.reshaped(topic, shape).map_err(|why| Refusal { feature: holder.clone(), why })?;
            carried.entry(holder.clone()).or_default().extend(changes);
            reshaped.push((topic.name.clone(), held));
        }
        Ok(Rehearsal { recast, carried, reshaped, revived_held, revived_deferred })
    }

    pub(crate) fn switch(&mut self, rehearsal: Rehearsal) -> Vec<Retired> {
        let Rehearsal { recast: Recast { cast, mut fresh, launch }, carried, reshaped, revived_held, revived_deferred } =
            rehearsal;
        let names: Vec<_> = self.router.seats.iter().map(|seat| seat.member.name().clone()).collect();
        let is_leaving = |name: &&Name| cast.member(name).is_none() || launch && fresh.contains_key(*name);
        let leaving: Vec<_> = names.iter().rev().filter(is_leaving).collect();
        leaving.iter().for_each(|name| self.dismiss(name));
        for name in carried.keys() {
            self.router.withdraw_held(&mut self.outbox, name, |topic| !provides(&cast, name, &topic.name));
            self.router.ledger.deferred_of(name).iter().for_each(|(id, _)| _ = self.jobs.outcomes.remove(id));
        }
        if launch {
            self.history.floor = self.ticks();
            self.take_over();
        }
        if self.get::<Running>().is_none_or(|running| running.0 != cast.info) {
            self.preset(&Running(cast.info.clone()));
        }
        self.drain();

        let mut old: BTreeMap<_, _> =
            self.router.seats.drain(..).map(|seat| (seat.member.name().clone(), seat)).collect();
        let (mut retired, mut greetings) = (Vec::new(), Vec::new());
        for member in &cast.members {
            let (name, before): (_, Option<Seat>) = (member.name(), old.remove(member.name()));
            let seat = match (fresh.remove(name), before) {
                (None, Some(seat)) => Seat { member: member.clone(), ..seat },
                (runner, before) => {
                    let heard: Vec<_> = before
                        .iter()
                        .filter(|seat| seat.runner.is_some())
                        .flat_map(|seat| heard(&seat.member))
                        .map(|(_, topic)| topic.to_owned())
                        .collect();
                    greetings.push((
                        name.clone(),
                        if carried.contains_key(name) { Greeting::Reloaded(heard) } else { Greeting::Started },
                    ));
                    retired.extend(
                        before.filter(|_| !leaving.contains(&name)).map(|seat| Retired(seat.member, seat.runner)),
                    );
                    Seat { member: member.clone(), runner, quarantine: None, routes: Vec::new(), stirred: true }
                }
            };
            self.router.seats.push(seat);
        }
        self.router.stirred =
            (0..).zip(&self.router.seats).filter(|(_, seat)| seat.stirred).map(|(index, _)| index).collect();
        for route in self.router.routes.iter_mut().filter(|route| {
            cast.topics.get(&route.topic.name).is_some_and(|new| new.fingerprint != route.topic.fingerprint)
        }) {
            route.held = reshaped
                .iter()
                .find(|(name, _)| *name == route.topic.name)
                .map(|(_, held)| held.clone())
                .unwrap_or_default();
            route.kept.iter_mut().for_each(|kept| kept.clear());
        }
        self.cast = cast;
        self.saves.forget();
        self.history.ahead.clear();
        self.rewire();

        for (topic, held) in &revived_held {
            held.iter().for_each(|(spot, value)| {
                self.router.change(&mut self.outbox, self.router.route_ids[topic], spot, Some(value))
            });
        }
        revived_deferred.into_iter().for_each(|(id, deferred)| _ = self.router.ledger.set_deferred(id, Some(deferred)));
        leaving
            .iter()
            .for_each(|name| self.router.announce(&mut self.outbox, &Deactivated { feature: name.to_string() }));
        for (name, _) in &greetings {
            let before = retired.iter().find(|retired| retired.0.name() == name);
            if before.is_none() && !launch && !self.is_authority() {
                log::info!(target: HOST_NAME, "Added {name}");
                self.router.announce(&mut self.outbox, &Toast::new(format!("Added {name}")).tone(Tone::Success));
            }
            self.announce_arrival(
                name,
                before.map(|retired| &retired.0),
                carried.get(name).cloned().unwrap_or_default(),
            );
        }
        self.greet(&greetings);
        self.drain();
        // One that failed as it started has no state yet. The last snapshot's is from another experience.
        for seat in self.router.seats.iter_mut().filter(|seat| leaving.contains(&seat.member.name())) {
            if let Some(quarantine) = seat.quarantine.as_mut().and_then(Arc::get_mut) {
                quarantine.remains = None;
            }
        }
        self.checkpoint(true);
        retired
    }

    /// Stops a feature, and removes every trace of it but its seat.
    fn dismiss(&mut self, name: &Name) {
        self.wake(name, &Wake::Stop, &[]);
        self.drain();
        let runner = self.router.seat_of(name).and_then(|seat| self.router.seats[seat as usize].runner.take());
        self.withdraw(name);
        let entities: Vec<_> =
            self.router.ledger.entities.iter().filter(|(_, owner)| *owner == name).map(|(entity, _)| *entity).collect();
        entities.into_iter().for_each(|entity| self.router.despawn(&mut self.outbox, entity));
        if let Some(Err(fault)) = runner.map(Runner::destroy) {
            self.report_fault(name, &fault, "failed as it stopped");
        }
        self.drain();
    }

    fn announce_arrival(&mut self, name: &Name, before: Option<&Member>, changes: Vec<String>) {
        let Some(member) = self.cast.member(name) else { return };
        let (feature, version) = (name.to_string(), member.code.manifest.version.clone());
        let Some(before) = before else {
            return self.router.announce(&mut self.outbox, &Activated { feature, version });
        };
        let is_swap = !Arc::ptr_eq(&before.code, &member.code);
        let headline = if is_swap { format!("Swapped {name}") } else { format!("Reloaded {name}") };
        let text = std::iter::once(&headline).chain(&changes).cloned().collect::<Vec<_>>().join("\n");
        log::info!(target: HOST_NAME, "{}", text.replace('\n', "; "));
        // The client half tells the player of the same swap.
        if !self.is_authority() || !changes.is_empty() {
            self.router.announce(
                &mut self.outbox,
                &Toast::new(text).tone(if changes.is_empty() { Tone::Success } else { Tone::Warning }),
            );
        }
        if before.setup_hash != member.setup_hash {
            self.router.announce(&mut self.outbox, &ContentReloaded { feature: feature.clone() });
        }
        if is_swap {
            self.router.announce(&mut self.outbox, &Swapped { feature, version, changes });
        }
    }

    /// Runs newcomers' first handlers, and tells them what the topics that they hear already hold.
    pub(super) fn greet(&mut self, greetings: &[(Name, Greeting)]) {
        self.inbox.clear();
        for (name, greeting) in greetings {
            let Some(seat) = self.router.seat_of(name) else { continue };
            let own = &self.router.seats[seat as usize];
            let (wakes, known) = match greeting {
                Greeting::Started => (&[Wake::Start, Wake::Load][..], &[][..]),
                Greeting::Reloaded(known) => (&[Wake::Load][..], &known[..]),
            };
            for wake in wakes {
                let handlers = (0..).zip(&own.member.code.manifest.handlers).filter(|(_, other)| *other == wake);
                handlers
                    .for_each(|(handler, _)| self.post.address(seat, Letter { handler, count: 1, start: 0, end: 0 }));
            }
            for (handler, topic) in heard(&own.member).filter(|(_, topic)| !known.iter().any(|known| known == topic)) {
                let route = &self.router.routes[self.router.route_ids[topic] as usize];
                let Some(listener) =
                    route.listeners.iter().find(|listener| (listener.seat, listener.handler) == (seat, handler))
                else {
                    continue;
                };
                for (spot, value) in route.held.iter().take(if route.kind == Kind::Claim { 1 } else { usize::MAX }) {
                    self.inbox.align();
                    let start = self.inbox.len() as u32;
                    let (count, end) = (spot.encode_change(Some(value), &mut self.inbox), self.inbox.len() as u32);
                    self.post.route(&mut self.inbox, &route.topic, listener, count, start, end);
                }
            }
        }
        self.hand_out_mail();
    }
}

fn provides(cast: &Cast, feature: &str, topic: &str) -> bool {
    cast.member(feature).is_some_and(|member| member.code.provides(topic))
}

/// Each of a feature's message handlers, and its topic.
fn heard(member: &Member) -> impl Iterator<Item = (u32, &str)> {
    let manifest = &member.code.manifest;
    (0..).zip(&manifest.handlers).filter_map(|(handler, wake)| match wake {
        Wake::Message(slot) => Some((handler, manifest.uses[*slot as usize].topic.name.as_str())),
        _ => None,
    })
}
