//! Numbers that `lab` can turn without knowing what they mean.
//!
//! A feature claims its [`Dials`] in both worlds, from content. `lab` owns the [`Tuning`], which goes
//! down, so both halves read the same values. With `lab` left out there is none, and content holds.
//!
//! ```
//! use terra_contracts::{Dials, Knob, Tunable, Tuning};
//!
//! #[derive(Clone)]
//! struct Jet {
//!     thrust: f32,
//! }
//!
//! impl Tunable for Jet {
//!     fn knobs(&mut self) -> Vec<Knob<'_>> {
//!         vec![Knob::new("jet.thrust", "Thrust", 0.0..=50.0, &mut self.thrust)]
//!     }
//! }
//!
//! let content = Jet { thrust: 12.0 };
//! assert_eq!(Dials::of("Jet pack", &content).0[0].default, 12.0);
//! let tuning = Tuning([("jet.thrust".to_owned(), 99.0)].into());
//! assert_eq!(tuning.apply(&content).thrust, 50.0);
//! ```

use keel_contracts::prelude::*;
use std::{collections::BTreeMap, ops::RangeInclusive};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Dial {
    /// Unique among all features, such as `combat.sprint_mps`.
    pub id: String,
    /// Its heading in a list.
    pub group: String,
    pub label: String,
    pub min: f32,
    pub max: f32,
    /// Its value in content.
    pub default: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.lab.dials", mods = open)]
pub struct Dials(pub Vec<Dial>);

impl Dials {
    /// The dials of some content, under one heading.
    pub fn of(group: &str, content: &impl Tunable) -> Self {
        let dial = |Knob { id, label, range, value }: Knob| {
            let (id, group, label) = (id.to_owned(), group.to_owned(), label.to_owned());
            Dial { id, group, label, min: *range.start(), max: *range.end(), default: *value }
        };
        Self(content.clone().knobs().into_iter().map(dial).collect())
    }
}

/// The dials that have been turned, by id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.lab.tuning", down, mods = listen)]
pub struct Tuning(pub BTreeMap<String, f32>);

impl Tuning {
    /// A dial's value now.
    pub fn value(&self, dial: &Dial) -> f32 {
        self.turned(&dial.id, dial.min..=dial.max).unwrap_or(dial.default)
    }

    /// A copy of some content with its dials turned. It suits a `Cache` whose key is the tuning.
    pub fn apply<T: Tunable>(&self, content: &T) -> T {
        let mut tuned = content.clone();
        for knob in tuned.knobs() {
            *knob.value = self.turned(knob.id, knob.range).unwrap_or(*knob.value);
        }
        tuned
    }

    fn turned(&self, id: &str, range: RangeInclusive<f32>) -> Option<f32> {
        self.0.get(id).filter(|value| value.is_finite()).map(|value| value.max(*range.start()).min(*range.end()))
    }
}

/// Content with numbers that can be turned.
pub trait Tunable: Clone {
    fn knobs(&mut self) -> Vec<Knob<'_>>;
}

/// One number of a [`Tunable`].
pub struct Knob<'a> {
    pub id: &'static str,
    pub label: &'static str,
    pub range: RangeInclusive<f32>,
    pub value: &'a mut f32,
}

impl<'a> Knob<'a> {
    pub fn new(id: &'static str, label: &'static str, range: RangeInclusive<f32>, value: &'a mut f32) -> Self {
        Self { id, label, range, value }
    }
}
