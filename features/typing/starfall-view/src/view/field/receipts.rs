//! What each kill paid, shown where it fell. Receipts keep clear of the words and of each other.

use super::plates::{Area, Plates};
use crate::view::{
    ink::{AMBER, MUTED, TEXT, bold, centred, plus, polar, tag},
    scene::Scene,
};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Point, Shape},
};
use starfall_contracts::field::KillReceipt;
use std::f32::consts::{FRAC_PI_2, PI};

const SECONDS: f32 = 2.2;
/// It waits this long for the kill's flash to dim.
const FLASH_SECONDS: f32 = 0.22;
const FADE_SECONDS: f32 = 0.5;
const RISE: f32 = 10.0;
const SIZE: Point = [150.0, 54.0 + RISE];
/// The oldest give way past this many.
const MOST: usize = 6;
/// A speed that was measured over less than this is marked as rough.
const SHORT_MS: u32 = 1000;

/// Each with where it is, and its age.
#[derive(Default, Serialize, Deserialize)]
pub struct Receipts(Vec<(KillReceipt, Point, f32)>);

/// The speed and the accuracy. What was not typed has neither.
pub fn measures(receipt: &KillReceipt) -> String {
    let Some(tally) = receipt.tally else { return "—".to_owned() };
    let accuracy = format!("{}%", tally.correct * 100 / tally.typed.max(1));
    match tally.active_ms {
        0 => accuracy,
        1..SHORT_MS => format!("~{:.0} WPM · {accuracy}", tally.wpm()),
        _ => format!("{:.0} WPM · {accuracy}", tally.wpm()),
    }
}

impl Receipts {
    pub fn add(&mut self, receipt: Option<KillReceipt>, at: Point) {
        self.0.extend(receipt.filter(|paid| *paid != KillReceipt::default()).map(|paid| (paid, at, -FLASH_SECONDS)));
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    pub fn advance(&mut self, plates: &Plates, delta: f32) {
        let mut older = Vec::new();
        self.0.retain_mut(|(_, at, age)| {
            *age += delta;
            *at = plates.beside(Area { at: *at, size: SIZE }.placed(*at), &older);
            older.push(Area { at: *at, size: SIZE });
            *age < SECONDS
        });
    }

    pub fn draw(&self, scene: &Scene) -> impl Iterator<Item = Shape> {
        self.0.iter().filter(|(.., age)| *age >= 0.0).map(|(receipt, at, age)| {
            let [x, y] = plus(*at, [0.0, if scene.is_still { 0.0 } else { RISE * (0.5 - age / SECONDS) }]);
            let mut shapes = vec![centred(bold(measures(receipt), [x, y - 17.0], 18.0, TEXT))];
            let scrap = (receipt.scrap > 0).then(|| format!("+{} scrap", receipt.scrap));
            let below = y + if scrap.is_some() { 20.0 } else { 1.0 };
            shapes.extend(scrap.map(|scrap| centred(bold(scrap, [x, y + 2.0], 17.0, AMBER))));
            if receipt.score >= 0.5 {
                let points = format!("+{:.0} POINTS", receipt.score);
                let is_perfect = receipt.tally.is_some_and(|tally| tally.correct == tally.typed);
                shapes.extend(is_perfect.then(|| star([x - 12.0 - 3.7 * points.len() as f32, below])));
                shapes.push(centred(tag(points, [x, below], MUTED)));
            }
            Shape::group(shapes).opacity(((SECONDS - age) / FADE_SECONDS).min(1.0))
        })
    }
}

fn star(at: Point) -> Shape {
    let corner = |n: u8| polar(f32::from(n) * PI / 5.0 - FRAC_PI_2, if n.is_multiple_of(2) { 7.0 } else { 3.0 });
    Shape::polygon((0..10).map(corner)).color(AMBER).at(at)
}
