//! Presentation: handlers that keep cosmetic state and never write the simulation.

use super::{
    Ctx, Feature, Stage, Wiring,
    wiring::{HEARS, Parts},
};
use crate::{Message, manifest::Wake, saved, topic::Event, topics::Frame};
use serde::{Serialize, de::DeserializeOwned};
use std::{any::Any, marker::PhantomData};

/// A view's cosmetic state. It is carried through a swap, and never hashed.
pub(super) trait Cosmetic: Any + Send {
    fn save(&self) -> Vec<u8>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), String>;
}

impl<V: Default + Serialize + DeserializeOwned + Send + 'static> Cosmetic for V {
    fn save(&self) -> Vec<u8> {
        saved::encode(self)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), String> {
        saved::carry(bytes).map(|view| *self = view)
    }
}

/// Wires a view whose cosmetic state, such as particles, is a `V`.
///
/// Its handlers run only in a world that is being shown.
pub struct ViewWiring<'w, F, V>(&'w mut Wiring<F>, PhantomData<V>);

impl<F: Feature> Wiring<F> {
    /// Draws once a frame, from the feature's state alone.
    pub fn on_frame(&mut self, draw: impl Fn(&F, &Frame, &mut Stage) + Send + 'static) -> &mut Self {
        self.handle(Wake::Frame, move |parts, ctx, _, mut bytes| {
            draw(&parts.feature, &Frame::decode(&mut bytes), &mut Stage(ctx))
        })
    }

    /// Gives the feature a view with cosmetic state. It may have one such type.
    ///
    /// ```
    /// # use keel_contracts::prelude::*;
    /// # #[derive(Serialize, Deserialize, Data)]
    /// # #[topic(event = "arena.exploded")]
    /// # struct Exploded;
    /// # #[derive(Default, Serialize, Deserialize)]
    /// # struct Arena;
    /// #[derive(Default, Serialize, Deserialize)]
    /// struct Shake(f32);
    ///
    /// impl Feature for Arena {
    ///     fn setup(wiring: &mut Wiring<Self>) {
    ///         wiring
    ///             .view::<Shake>()
    ///             .on(|shake, _arena, _: &Exploded, _stage| shake.0 = 1.0)
    ///             .on_frame(|shake, _arena, frame, _stage| shake.0 = (shake.0 - frame.delta_seconds).max(0.0));
    ///     }
    /// }
    /// ```
    pub fn view<V: Default + Serialize + DeserializeOwned + Send + 'static>(&mut self) -> ViewWiring<'_, F, V> {
        let view = self.registry.view.get_or_insert_with(|| Box::new(V::default()));
        assert!((&**view as &dyn Any).is::<V>(), "a feature has one view type");
        ViewWiring(self, PhantomData)
    }
}

impl<F: Feature, V: 'static> ViewWiring<'_, F, V> {
    /// Answers an event with motion or sound, in the tick that it happens.
    pub fn on<E: Event>(&mut self, react: impl Fn(&mut V, &F, &E, &mut Stage) + Send + 'static) -> &mut Self {
        let slot = self.0.declare::<E>(HEARS);
        self.0.handle(Wake::ViewMessage(slot), move |parts, ctx, count, bytes| {
            let (view, feature, mut stage) = Self::split(parts, ctx);
            E::each(bytes, count, |event| react(view, feature, event, &mut stage));
        });
        self
    }

    /// Draws once a frame.
    pub fn on_frame(&mut self, draw: impl Fn(&mut V, &F, &Frame, &mut Stage) + Send + 'static) -> &mut Self {
        self.0.handle(Wake::Frame, move |parts, ctx, _, mut bytes| {
            let (view, feature, mut stage) = Self::split(parts, ctx);
            draw(view, feature, &Frame::decode(&mut bytes), &mut stage);
        });
        self
    }

    fn split<'p, 'a, 'b>(parts: &'p mut Parts<F>, ctx: &'b mut Ctx<'a>) -> (&'p mut V, &'p F, Stage<'a, 'b>) {
        let view = (&mut *parts.view as &mut dyn Any).downcast_mut().expect("`Wiring::view` checked the type");
        (view, &parts.feature, Stage(ctx))
    }
}
