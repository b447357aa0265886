//! Walks a value and collects its flaws, each with the path to it.

use keel_contracts::{Problem, content::Layers};
use std::ops::RangeInclusive;

#[derive(Clone)]
enum Step {
    Field(String),
    Item(usize),
}

/// Something wrong, and its fix.
pub struct Flaw {
    path: Vec<Step>,
    complaint: String,
    pub help: String,
}

impl Flaw {
    /// The path less its list indices, such as `waves.squads.total`.
    pub fn part(&self) -> String {
        let field = |step: &Step| if let Step::Field(name) = step { Some(name.clone()) } else { None };
        self.path.iter().filter_map(field).collect::<Vec<_>>().join(".")
    }

    pub fn message(&self) -> String {
        let step = |step: &Step| match step {
            Step::Field(name) => format!(".{name}"),
            Step::Item(index) => format!("[{index}]"),
        };
        format!("`{}` {}", self.path.iter().map(step).collect::<String>().trim_start_matches('.'), self.complaint)
    }

    /// Points at the flawed part of the value that is written at `root`.
    pub fn problem(&self, root: &Layers) -> Problem {
        let place = self.path.iter().fold(root.clone(), |place, step| match step {
            Step::Field(name) => place.field(name),
            Step::Item(index) => place.item(*index),
        });
        place.problem(self.message()).help(&self.help)
    }
}

#[derive(Default)]
pub struct Check {
    path: Vec<Step>,
    pub flaws: Vec<Flaw>,
}

impl Check {
    pub fn under(&mut self, field: &str, check: impl FnOnce(&mut Self)) {
        self.path.push(Step::Field(field.to_owned()));
        check(self);
        self.path.pop();
    }

    pub fn maybe<T>(&mut self, field: &str, value: &Option<T>, check: impl FnOnce(&mut Self, &T)) {
        if let Some(value) = value {
            self.under(field, |this| check(this, value));
        }
    }

    pub fn each<T>(&mut self, field: &str, items: &[T], mut check: impl FnMut(&mut Self, &T)) {
        self.under(field, |this| {
            for (index, item) in items.iter().enumerate() {
                this.path.push(Step::Item(index));
                check(this, item);
                this.path.pop();
            }
        });
    }

    /// Notes a flaw in `field`, or with no name in the value itself, unless `holds`.
    pub fn require(&mut self, holds: bool, field: &str, complaint: impl Into<String>, help: impl Into<String>) {
        if !holds {
            let own = (!field.is_empty()).then(|| Step::Field(field.to_owned()));
            let path = self.path.iter().cloned().chain(own).collect();
            self.flaws.push(Flaw { path, complaint: complaint.into(), help: help.into() });
        }
    }

    /// A range with a bad end comes from another flaw, which is reported where it is.
    pub fn within(&mut self, field: &str, value: f32, range: &RangeInclusive<f32>) {
        if !range.is_empty() && !range.contains(&value) {
            let help = format!("write a number from {} to {}", range.start(), range.end());
            self.require(false, field, format!("is {value}, which is out of range"), help);
        }
    }

    pub fn length(&mut self, field: &str, length: usize, range: RangeInclusive<usize>) {
        let help = format!("give from {} to {}", range.start(), range.end());
        self.require(range.contains(&length), field, format!("has {length} entries"), help);
    }
}

/// Checks each named number against its range: `ranges!(check, craft; width, height: SIZE; drag: RATE)`.
/// With no value before the semicolon, the names are variables.
macro_rules! ranges {
    ($check:ident; $($($field:ident),+: $range:expr);+ $(;)?) => {{
        $($($check.within(stringify!($field), $field as f32, &$range);)+)+
    }};
    ($check:ident, $value:expr; $($($field:ident),+: $range:expr);+ $(;)?) => {{
        $($($check.within(stringify!($field), $value.$field as f32, &$range);)+)+
    }};
}
pub(super) use ranges;
