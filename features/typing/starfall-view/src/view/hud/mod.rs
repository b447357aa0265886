//! The readings around the field. Each system has a region of its own.

mod dock;
mod loot;
mod meter;
mod signs;
mod strip;

use super::{
    field::{
        plates::{Area, Plates},
        receipts,
    },
    ink::{self, AMBER, CYAN, EDGE, GREEN, MUTED, NIGHT, RED, TEXT, bold, centred, ending, mono, plus, tag, times},
    scene::Scene,
};
use crate::{
    cockpit::Cockpit,
    content::lessons::Spot,
    layout::{self, INPUT_AT, MIDDLE, SLOT_SIZE},
};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Color, Font, Point, Shape},
};
use meter::Dial;
use signs::Signs;
use starfall_contracts::field::{Beat, CueReason, Halt, Happening, Power, Refusal};
use typing_contracts::reward::Granted;

const NOTICE_SECONDS: f32 = 2.6;
const LAST_KILL_AT: Point = [1262.0, 617.0];
const INPUT_SIZE: Point = [300.0, 32.0];
const INPUT_POINTS: f32 = 19.0;
/// How much of a word the input line has room for, before its mistakes.
const INPUT_COLUMNS: usize = 16;

#[derive(Default, Serialize, Deserialize)]
pub struct Hud {
    dial: Dial,
    signs: Signs,
    /// The line under the ship, and the seconds that it has left.
    notice: Option<(String, Color, f32)>,
    /// What was salvaged last, and the seconds that its card has left.
    loot: Option<(Granted, f32)>,
    last_key: Option<char>,
    /// The measures of the last target that was typed.
    last_kill: Option<String>,
}

/// The number that a countdown shows.
pub fn count(left_ms: u32) -> u32 {
    left_ms.div_ceil(600).max(1)
}

impl Hud {
    pub fn react(&mut self, happening: &Happening, cockpit: &Cockpit) {
        self.signs.react(happening);
        let (text, color) = match happening {
            Happening::Destroyed { receipt: Some(receipt), .. } | Happening::PhaseBroken { receipt: Some(receipt) }
                if receipt.tally.is_some() =>
            {
                return self.last_kill = Some(receipts::measures(receipt));
            }
            Happening::Used(power) => (effect(*power).to_owned(), ink::power(*power).1),
            Happening::Key { character, .. } => return self.last_key = Some(*character),
            Happening::Mistake { streak_before, streak, .. } if streak < streak_before => {
                (format!("Streak bonus {} → {}", ink::percent(*streak_before), ink::percent(*streak)), AMBER)
            }
            Happening::Refused(why) if *why != Refusal::NoWords => (why.reason().to_owned(), AMBER),

            Happening::CapacitorFull => ("Capacitor full".to_owned(), CYAN),
            Happening::Refitted => (format!("{} fitted", cockpit.loadout.primary.weapon.name), CYAN),
            Happening::HullLow { is_critical: true } => ("Hull critical".to_owned(), RED),
            Happening::HullLow { is_critical: false } => ("Hull at half".to_owned(), AMBER),
            Happening::Collected(power) => (format!("{} stored", ink::power(*power).0), ink::power(*power).1),
            Happening::PickupExpired(power) => (format!("The spare {} is lost", ink::power(*power).0), MUTED),
            Happening::WoreOff(power) => (format!("{} has ended", ink::power(*power).0), MUTED),
            Happening::EventEnded { scrap: 0, .. } => ("The bonus window has closed".to_owned(), MUTED),
            Happening::EventEnded { scrap, .. } => (format!("Bonus earned: +{scrap} scrap"), GREEN),
            Happening::Looted(granted) => return self.loot = Some((granted.clone(), loot::SECONDS)),
            _ => return,
        };
        self.notice = Some((text, color, NOTICE_SECONDS));
    }

    pub fn advance(&mut self, scene: &Scene, plates: &Plates, delta: f32) {
        self.signs.advance(scene, plates, delta);
        self.dial.advance(scene, delta);
        self.loot.take_if(|(_, left)| {
            *left -= delta;
            // A boss's own card says it all.
            *left <= 0.0 || matches!(scene.field.beat, Beat::BossFalling { .. } | Beat::BossVictory { .. })
        });
        self.notice.take_if(|(.., left)| {
            *left -= delta;
            *left <= 0.0
        });
    }

    /// What shows at the edges of a canvas of this size.
    pub fn edges(&self, scene: &Scene, size: Point) -> Vec<Shape> {
        self.dial.edges(scene, size)
    }

    pub fn draw(&self, scene: &Scene) -> Vec<Shape> {
        let mut shapes = strip::draw(scene);
        shapes.extend(self.dial.draw(scene));
        shapes.extend(self.signs.draw(scene));
        shapes.extend(dock::draw(scene));
        // In a race, the standings are there.
        let last_kill = self.last_kill.as_ref().filter(|_| !scene.is_race());
        shapes.extend(last_kill.map(|last| ending(tag(format!("LAST TARGET: {last}"), LAST_KILL_AT, MUTED))));
        shapes.extend(self.loot.as_ref().and_then(|(granted, left)| loot::card(granted, *left, scene.is_still)));
        if let Some((text, color, left)) = &self.notice {
            let (size, points) = ([text.chars().count() as f32 * 8.2 + 24.0, 24.0], 15.0);
            let back = Shape::rect([MIDDLE - size[0] / 2.0, 692.0], size).rounded(12.0).color(NIGHT.fade(0.85));
            shapes.push(
                Shape::group([back, centred(bold(text, [MIDDLE, 704.0], points, *color))])
                    .opacity((left * 3.0).min(1.0)),
            );
        }
        if let Some(Halt::Resuming { left_ms }) = scene.field.halt {
            // Over the player's ship, since anywhere in the sky a plate could hide it.
            let at = [MIDDLE, 646.0];
            shapes.extend([Shape::circle(at, 42.0).color(NIGHT.fade(0.9)), ink::ring(at, 42.0, 3.0, CYAN).glow(12.0)]);
            shapes.push(centred(bold(count(left_ms).to_string(), at, 56.0, TEXT)));
        }
        shapes
    }

    /// The line over the ship: what has been typed of this word and its mistakes, or why keys count for nothing.
    pub fn input(&self, scene: &Scene) -> Vec<Shape> {
        let (field, [x, y]) = (scene.field, INPUT_AT);
        let corner = plus(INPUT_AT, times(INPUT_SIZE, -0.5));
        let banner = |text: String, color| {
            Vec::from_iter(
                ink::panel(corner, INPUT_SIZE, color, 3.0)
                    .into_iter()
                    .chain([centred(bold(text, INPUT_AT, 15.0, color))]),
            )
        };
        match field.beat {
            Beat::Cue { reason, .. } if scene.is_outgoing() => return banner(format!("{} · HOLD", cue(reason)), AMBER),
            Beat::Cue { reason, left_ms } => {
                return banner(format!("{} · READ {}", cue(reason), ink::seconds(left_ms)), AMBER);
            }
            Beat::Combat if field.ship.jam_ms > 0 => {
                return banner(format!("JAMMED {}", ink::seconds(field.ship.jam_ms)), RED);
            }
            Beat::Combat => {}
            _ => return Vec::new(),
        }
        let locked =
            field.targets.iter().find(|target| Some(target.id) == field.lock).and_then(|target| target.label.as_ref());
        let label = field.passage.as_ref().map(|passage| &passage.label).or(locked);
        let typed = label.map_or(String::new(), |label| {
            label.text.chars().take(label.caret.into()).skip(label.word_start.into()).take(INPUT_COLUMNS).collect()
        });
        let halo = scene.hardpoint().weapon.shot.halo;
        let (edge, width) = if field.errors.is_empty() { (halo.mix(EDGE, 0.4), 1.5) } else { (RED, 3.0) };
        let mut shapes = Vec::from(ink::panel(corner, INPUT_SIZE, edge, width));
        if scene.active(Power::Focus).is_some() {
            shapes.extend(
                ink::brackets(INPUT_AT, plus(times(INPUT_SIZE, 0.5), [5.0; 2]), 2.5, AMBER).map(|it| it.glow(6.0)),
            );
        }
        let (left, advance) = (corner[0] + 12.0, INPUT_POINTS * Font::MONO_ADVANCE);
        let end = left + typed.chars().count() as f32 * advance;
        shapes.push(mono(typed, [left, y], INPUT_POINTS, GREEN));
        match field.errors.chars().count() {
            0 => shapes.push(Shape::rect([end + 1.0, y - 10.0], [2.0, 20.0]).color(halo)),
            wrong => shapes.extend([
                Shape::rect([end, y - 12.0], [wrong as f32 * advance, 24.0]).rounded(2.0).color(RED.mix(NIGHT, 0.25)),
                mono(field.errors.replace(' ', "·"), [end, y], INPUT_POINTS, TEXT),
                ending(tag(format!("ERASE {wrong}"), [x + INPUT_SIZE[0] / 2.0 - 9.0, y], RED)),
            ]),
        }
        let cap = if field.errors.is_empty() { self.last_key.map(String::from) } else { Some("Backspace".to_owned()) };
        shapes.extend(cap.map(|cap| {
            let out = if field.errors.is_empty() { 22.0 } else { 52.0 };
            scene.cockpit.look.keycap.shape(&cap, 28.0).at([x + INPUT_SIZE[0] / 2.0 + out, y])
        }));
        shapes
    }
}

fn effect(power: Power) -> &'static str {
    match power {
        Power::Shield => "Shield raised",
        Power::Slow => "Enemies slowed",
        Power::Repair => "Type to mend the hull",
        Power::Focus => "Mistakes run cooler",
        Power::Nuke => "Nuke away",
    }
}

fn cue(reason: CueReason) -> &'static str {
    match reason {
        CueReason::MiniBoss => "MINI-BOSS",
        CueReason::Phase => "NEW PHASE",
        CueReason::Group => "NEW TARGETS",
        CueReason::Passage => "NEW PASSAGE",
        CueReason::CoreClosed => "CORE CLOSED",
        CueReason::BackToWave => "BACK TO THE WAVE",
        CueReason::TargetGone => "TARGET GONE",
    }
}

/// A frame around what a lesson's step is about.
pub fn spotlight(spot: Spot, plates: &Plates) -> Option<Shape> {
    let Area { at, size } = match spot {
        Spot::Words => plates.bounds()?,
        Spot::Input => Area { at: INPUT_AT, size: INPUT_SIZE },
        Spot::Hull => dock::HULL,
        Spot::Weapon => dock::WEAPON,
        Spot::Keys => dock::KEYS,
        Spot::Slot(power) => Area { at: layout::slot(power), size: SLOT_SIZE },
    };
    let size = plus(size, [14.0; 2]);
    Some(Shape::rect(plus(at, times(size, -0.5)), size).rounded(10.0).color(AMBER).stroke(3.0).glow(18.0))
}
