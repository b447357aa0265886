//! A feature's settings and content, by type.

use std::any::{Any, type_name};

/// What a feature was given. It never changes under a running instance.
#[derive(Default)]
pub struct Given(pub(super) Vec<Box<dyn Any + Send + Sync>>);

impl Given {
    /// What [`Wiring::content`](crate::Wiring::content) or
    /// [`Wiring::settings`](crate::Wiring::settings) loaded.
    #[track_caller]
    pub fn get<T: 'static>(&self) -> &T {
        match self.0.iter().find_map(|value| value.downcast_ref()) {
            Some(value) => value,
            None => panic!(
                "`{0}` was not loaded: add `wiring.content::<{0}>()` or `wiring.settings::<{0}>()`",
                type_name::<T>()
            ),
        }
    }
}
