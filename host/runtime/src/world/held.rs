//! What a topic holds between messages: a value, claims or rows.

use super::{
    router::{HOST_SEAT, Router, Run},
    scope::Undo,
    table::Table,
};
use crate::{
    Name,
    schema::{Topic, convert},
};
use keel_abi::Buffer;
use keel_contracts::{Entity, Message, protocol::RowKey, topic::Kind};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// Cheap to copy, so that a snapshot costs little.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    /// By holder. State has one at most.
    pub values: Arc<BTreeMap<Name, Arc<[u8]>>>,
    /// With its owner.
    pub table: Option<(Name, Arc<Table>)>,
}

/// One value or one row.
#[derive(Clone)]
pub enum Spot {
    Value(Name),
    Row(Name, u64),
}

impl Held {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.rows().is_none_or(|table| table.is_empty())
    }

    /// Equal for copies of one another, until either is written.
    pub fn identity(&self) -> impl PartialEq {
        (Arc::as_ptr(&self.values), self.table.as_ref().map(|(owner, table)| (owner, Arc::as_ptr(table))))
    }

    pub fn rows(&self) -> Option<&Arc<Table>> {
        self.table.as_ref().map(|(_, table)| table)
    }

    pub fn get(&self, spot: &Spot) -> Option<&[u8]> {
        match spot {
            Spot::Value(holder) => self.values.get(holder).map(|value| &**value),
            Spot::Row(_, entity) => self.rows()?.get(*entity),
        }
    }

    /// An entity's row, or the one value of a state topic.
    pub fn value(&self, entity: u64) -> Option<&[u8]> {
        self.rows().map_or_else(|| self.values.values().next().map(|value| &**value), |table| table.get(entity))
    }

    pub fn put(&mut self, spot: Spot, value: Option<&[u8]>) {
        match (spot, value) {
            (Spot::Value(holder), Some(value)) => _ = Arc::make_mut(&mut self.values).insert(holder, value.into()),
            (Spot::Value(holder), None) => _ = Arc::make_mut(&mut self.values).remove(&holder),
            (Spot::Row(owner, entity), row) => {
                let (known, table) = self.table.get_or_insert_with(|| (owner.clone(), Arc::default()));
                *known = owner;
                Arc::make_mut(table).put(entity, row);
            }
        }
    }

    /// Every value and row, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Spot, &[u8])> {
        let values = self.values.iter().map(|(holder, value)| (Spot::Value(holder.clone()), &**value));
        let rows = self
            .table
            .iter()
            .flat_map(|(owner, table)| table.iter().map(|(entity, row)| (Spot::Row(owner.clone(), entity), row)));
        values.chain(rows)
    }

    /// The part that some holders hold.
    pub fn of(&self, is_wanted: impl Fn(&Name) -> bool) -> Self {
        if self.holders().all(&is_wanted) {
            return self.clone();
        }
        let values = self
            .values
            .iter()
            .filter(|(holder, _)| is_wanted(holder))
            .map(|(holder, value)| (holder.clone(), value.clone()));
        Self { values: Arc::new(values.collect()), table: self.table.clone().filter(|(owner, _)| is_wanted(owner)) }
    }

    pub fn holders(&self) -> impl Iterator<Item = &Name> {
        self.values.keys().chain(self.table.iter().map(|(owner, _)| owner))
    }

    pub fn size_bytes(&self) -> usize {
        self.values.values().map(shared_bytes).sum::<usize>() + self.rows().map_or(0, |table| table.size_bytes())
    }

    /// The size of what it does not share with `earlier`.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let is_shared = |holder, value| earlier.values.get(holder).is_some_and(|then| Arc::ptr_eq(then, value));
        let values = self.values.iter().filter(|(holder, value)| !is_shared(*holder, *value));
        let table = self.rows().filter(|table| earlier.rows().is_none_or(|then| !Arc::ptr_eq(then, table)));
        let map = if Arc::ptr_eq(&self.values, &earlier.values) { 0 } else { map_bytes(self.values.len()) };
        map + values.map(|(_, value)| shared_bytes(value)).sum::<usize>() + table.map_or(0, |table| table.size_bytes())
    }

    /// The same in another shape, with a note of each field that was dropped or zeroed.
    pub fn reshaped(&self, from: &Topic, to: &Topic) -> Result<(Self, BTreeSet<String>), String> {
        if from.fingerprint == to.fingerprint {
            return Ok((self.clone(), BTreeSet::new()));
        }
        if from.kind != to.kind {
            return Ok((Self::default(), BTreeSet::from([format!("`{}` was emptied, being of a new kind", to.name)])));
        }
        let (mut held, mut notes, mut bytes) = (Self::default(), BTreeSet::new(), Buffer::default());
        for (spot, value) in self.iter() {
            bytes.clear();
            notes.extend(
                convert(&from.schema, &to.schema, value, 1, &mut bytes)
                    .map_err(|why| format!("in `{}`, {why}", to.name))?,
            );
            held.put(spot, Some(&bytes));
        }
        Ok((held, notes.into_iter().map(|note| format!("in `{}`, {note}", to.name)).collect()))
    }
}

/// Roughly what shared bytes take, with their counts and the allocator's own header and rounding.
pub fn shared_bytes(bytes: &Arc<[u8]>) -> usize {
    32 + bytes.len()
}

/// Roughly what a map from names to bytes takes, beyond what they point to.
pub fn map_bytes(entries: usize) -> usize {
    if entries == 0 { 0 } else { 400 + 64 * entries }
}

impl Spot {
    /// 0 for a value.
    pub fn entity(&self) -> u64 {
        if let Self::Row(_, entity) = self { *entity } else { 0 }
    }

    pub fn holder(&self) -> &Name {
        let (Self::Value(holder) | Self::Row(holder, _)) = self;
        holder
    }

    /// Writes a change as listeners read it, and returns its count.
    pub fn encode_change(&self, value: Option<&[u8]>, out: &mut Buffer) -> u32 {
        if let Self::Row(_, entity) = self {
            RowKey::new(Entity(*entity)).encode(out);
        }
        out.push(value.unwrap_or_default());
        value.is_some().into()
    }
}

impl Router {
    /// Carries out a feature's change. True if anyone needs to be told.
    pub(super) fn apply(&mut self, run: Run, outbox: &Buffer) -> bool {
        let (holder, mut value) = (self.name(run.from).clone(), &outbox[run.start as usize..run.end as usize]);
        let spot = match self.routes[run.route as usize].kind {
            Kind::Table => Spot::Row(holder, RowKey::decode(&mut value).entity.0),
            _ => Spot::Value(holder),
        };
        self.write(run.route, spot, (run.count > 0).then_some(value))
    }

    /// Makes a change from the host's side, and tells the listeners.
    pub(super) fn change(&mut self, outbox: &mut Buffer, route: u32, spot: Spot, value: Option<&[u8]>) {
        if self.write(route, spot.clone(), value) {
            let from = self.seat_of(spot.holder()).unwrap_or(HOST_SEAT);
            self.append(outbox, route, from, value.is_some().into(), |outbox| _ = spot.encode_change(value, outbox));
        }
    }

    fn write(&mut self, id: u32, spot: Spot, value: Option<&[u8]>) -> bool {
        let route = &mut self.routes[id as usize];
        let old = route.held.get(&spot);
        let is_despawned = || matches!(&spot, Spot::Row(owner, entity) if !self.ledger.entities.contains_key(entity) && *owner != self.host_name);
        if old == value || old.is_none() && is_despawned() {
            return false;
        }
        if !self.scopes.is_empty() {
            self.undo.push(Undo::Held(id, spot.clone(), old.map(Box::from)));
        }
        route.held.put(spot, value);
        route.observed || !route.listeners.is_empty()
    }

    /// Removes whatever `holder` holds on the routes that `is_withdrawn` picks.
    pub(super) fn withdraw_held(&mut self, outbox: &mut Buffer, holder: &Name, is_withdrawn: impl Fn(&Topic) -> bool) {
        for route in 0..self.routes.len() {
            let own = &self.routes[route];
            if own.held.holders().any(|other| other == holder) && is_withdrawn(&own.topic) {
                let spots: Vec<_> = own.held.of(|other| other == holder).iter().map(|(spot, _)| spot).collect();
                spots.into_iter().for_each(|spot| self.change(outbox, route as u32, spot, None));
                self.routes[route].held.table.take_if(|(_, table)| table.is_empty());
            }
        }
    }

    pub(super) fn despawn(&mut self, outbox: &mut Buffer, entity: u64) {
        if let Some(owner) = self.ledger.set_entity(entity, None) {
            self.remember(|| Undo::Entity(entity, Some(owner)));
            for route in 0..self.routes.len() {
                if let Some((owner, _)) = &self.routes[route].held.table {
                    self.change(outbox, route as u32, Spot::Row(owner.clone(), entity), None);
                }
            }
        }
    }
}
