//! Values that are slow to build and never need saving.

use crate::{Given, saved};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    any::{Any, type_name},
    sync::Arc,
};

/// A pure function of a key and the feature's content, such as a level's collision tree.
///
/// It is neither saved nor hashed, and being pure it cannot change a result. Before a swap, the
/// new code builds it for the key in use, off the game thread.
pub trait Cache: Send + Sync + Sized + 'static {
    /// What it is built from, besides content. Keep it small.
    type Key: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static;

    /// Builds it.
    fn build(key: &Self::Key, given: &Given) -> Self;
}

pub(super) trait AnyCache: Any + Send {
    fn name(&self) -> &'static str;
    fn key(&self) -> Option<Vec<u8>>;
    fn warm(&mut self, key: &[u8], given: &Given);
}

/// The value for the last key that was asked for.
pub(super) struct Memo<C: Cache>(pub Option<(C::Key, Arc<C>)>);

impl<C: Cache> Memo<C> {
    pub fn get(&mut self, key: &C::Key, given: &Given) -> Arc<C> {
        self.0.take_if(|(known, _)| known != key);
        self.0.get_or_insert_with(|| (key.clone(), Arc::new(C::build(key, given)))).1.clone()
    }
}

impl<C: Cache> AnyCache for Memo<C> {
    fn name(&self) -> &'static str {
        type_name::<C>().rsplit("::").next().unwrap_or_default()
    }

    fn key(&self) -> Option<Vec<u8>> {
        self.0.as_ref().map(|(key, _)| saved::encode(key))
    }

    fn warm(&mut self, key: &[u8], given: &Given) {
        if let Ok(key) = saved::decode(key) {
            self.get(&key, given);
        }
    }
}
