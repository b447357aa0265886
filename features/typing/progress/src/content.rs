//! The thresholds of the analysis, and the inks and sounds of the page.

use keel_contracts::{
    prelude::*,
    topics::{canvas::Color, sound::Sound},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub recent_runs: usize,
    pub searched_runs: u32,
    pub trend_points: usize,
    pub activity_days: u32,
    pub compared_runs: usize,
    pub compared_min_ms: u32,
    pub tolerated_accuracy_drop: f32,
    pub min_presses: u32,
    pub min_mistakes: u32,
    pub good_accuracy: f32,
    pub slow_share: f32,
    pub export_batch_runs: u32,
    pub pooled_bytes: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// From the best, through the middle, to the worst.
    pub heat: [Color; 3],
    /// The accuracy that is drawn hottest.
    pub worst_accuracy: f32,
    pub unused: Color,
    pub text: Color,
    pub faint: Color,
    pub well: Color,
    pub speed: Color,
    pub accuracy: Color,
    pub deleted: Sound,
    pub exported: Sound,
}

pub struct Tables {
    pub rules: Rules,
    pub look: Look,
}

impl Content for Tables {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, look) = (loader.value::<Rules>("rules"), loader.value::<Look>("look"));
        let ((rules, place), (look, _)) = (rules?, look?);
        let counts = [
            ("export_batch_runs", rules.export_batch_runs as usize),
            ("trend_points", rules.trend_points),
            ("compared_runs", rules.compared_runs),
        ];
        for (field, _) in counts.into_iter().filter(|(_, count)| *count == 0) {
            loader.reject(place.field(field).problem("this cannot be 0").help("make it 1 or more"));
        }
        Some(Self { rules, look })
    }
}
