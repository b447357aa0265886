//! Reads the theme, and refuses sizes that would leave the menus unusable.

use keel_contracts::{content::Layers, prelude::*, topics::ui::Theme};
use std::ops::RangeInclusive;

pub struct Look(pub Theme);

impl Content for Look {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (theme, place) = loader.value::<Theme>("theme")?;
        let mut check = |place: &Layers, field: &str, points: f32, range: RangeInclusive<f32>| {
            if !range.contains(&points) {
                let problem = place.field(field).problem(format!("a `{field}` of {points} is out of range"));
                loader.reject(problem.help(format!("write a number from {} to {}", range.start(), range.end())));
            }
        };
        for (field, points) in [("radius", theme.radius), ("gap", theme.gap), ("padding", theme.padding)] {
            check(&place, field, points, 0.0..=64.0);
        }
        for (name, style) in &theme.styles {
            let place = place.field("styles").field(name);
            check(&place, "size", style.size, 8.0..=160.0);
            check(&place, "spacing", style.spacing, -4.0..=32.0);
        }
        Some(Self(theme))
    }
}
