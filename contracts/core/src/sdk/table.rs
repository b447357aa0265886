//! A table, read in place.

use crate::{Entity, Message, Plain};
use keel_abi::Rows;
use std::marker::PhantomData;

/// A table's rows, in order of entity.
pub struct Table<T>(Rows, PhantomData<T>);

impl<T: Message> Table<T> {
    pub(super) fn new(rows: Rows) -> Self {
        Self(rows, PhantomData)
    }

    /// The entities that have a row.
    pub fn entities(&self) -> &[Entity] {
        bytemuck::cast_slice(self.0.entities())
    }

    /// Each entity and its row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Entity, T)> {
        let mut bytes = self.0.bytes();
        self.entities().iter().map(move |entity| (*entity, T::decode(&mut bytes)))
    }
}

impl<T: Plain> Table<T> {
    /// The rows themselves, with no copy, beside [`entities`](Self::entities).
    pub fn as_slice(&self) -> &[T] {
        bytemuck::cast_slice(self.0.bytes())
    }

    /// One row, with no copy.
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.entities().binary_search(&entity).ok().map(|index| &self.as_slice()[index])
    }
}
