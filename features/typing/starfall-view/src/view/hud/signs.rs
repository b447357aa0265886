//! Words that lie over the sky: the banner that opens something, and the aside that explains it while it lasts. Each fades
//! when a ship or its words come near, since those matter more.

use crate::{
    layout::{MIDDLE, STAGE, STRIP},
    view::{
        field::plates::{Area, Plates},
        ink::{self, AMBER, CYAN, GREEN, MUTED, NIGHT, RED, TEXT, bold, centred, ending, paragraph, tag},
        scene::Scene,
    },
};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Color, Shape},
};
use starfall_contracts::field::{Beat, Happening, Mechanic, Power, Purpose, action};

const SECONDS: f32 = 3.2;
const FADE_SECONDS: f32 = 0.2;
const BANNER: Area = Area { at: [MIDDLE, 294.0], size: [720.0, 60.0] };
const ASIDE: Area = Area { at: [130.0, STRIP + 54.0], size: [220.0, 84.0] };
const GOAL: Area = Area { at: [STAGE[0] - 100.0, STRIP + 20.0], size: [160.0, 14.0] };

#[derive(Serialize, Deserialize)]
enum Topic {
    Wave,
    Event(String),
    MiniBoss,
    /// A race cannot stop for a lesson.
    Found(Power),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Signs {
    /// With the seconds that it has left.
    banner: Option<(Topic, f32)>,
    /// How far the banner, the aside and the event's goal have given way, from 0 to 1.
    yielded: [f32; 3],
}

impl Signs {
    pub fn react(&mut self, happening: &Happening) {
        let topic = match happening {
            Happening::WaveBegan(_) => Topic::Wave,
            Happening::EventBegan(id) => Topic::Event(id.clone()),
            Happening::BossArrived { is_mini: true } => Topic::MiniBoss,
            Happening::Collected(power) => Topic::Found(*power),
            _ => return,
        };
        self.banner = Some((topic, SECONDS));
    }

    pub fn advance(&mut self, scene: &Scene, plates: &Plates, delta: f32) {
        self.banner.take_if(|(_, left)| {
            *left -= delta;
            *left <= 0.0
        });
        let step = if scene.is_still { 1.0 } else { delta / FADE_SECONDS };
        for (yielded, area) in self.yielded.iter_mut().zip([BANNER, ASIDE, GOAL]) {
            // A mini-boss's escorts have no words, and pass behind its banner.
            let is_near = plates.reach(area, scene) && !matches!(self.banner, Some((Topic::MiniBoss, _)));
            *yielded = (*yielded + if is_near { step } else { -step }).clamp(0.0, 1.0);
        }
    }

    pub fn draw(&self, scene: &Scene) -> impl Iterator<Item = Shape> {
        let is_fighting = matches!(scene.field.beat, Beat::Combat | Beat::Cue { .. });
        let signs = if is_fighting { [self.banner(scene), aside(scene), goal(scene)] } else { [None, None, None] };
        let shown = signs.into_iter().zip(self.yielded).filter(|(_, yielded)| *yielded < 1.0);
        shown.filter_map(|(sign, yielded)| Some(Shape::group([sign?]).opacity(1.0 - yielded)))
    }

    fn banner(&self, scene: &Scene) -> Option<Shape> {
        let ((topic, left), field, catalogue) = (self.banner.as_ref()?, scene.field, &scene.cockpit.catalogue);
        let (title, line, color) = match topic {
            Topic::Wave if field.wave.is_boss => return None,
            Topic::Wave => (field.wave.title.clone(), format!("Wave {}", field.wave.number), CYAN),
            Topic::Event(id) => {
                let (event, weather) = (catalogue.events.get(id)?, scene.content.weather.get(id));
                (event.name.clone(), event.about.clone(), weather.map_or(AMBER, |weather| weather.tint))
            }
            Topic::MiniBoss => {
                let boss = field.boss.as_ref()?;
                (boss.name.clone(), format!("“{}”", catalogue.bosses.get(&boss.id)?.taunt), RED)
            }
            Topic::Found(power) if scene.is_race() => {
                let (entry, key) = (catalogue.powers.get(power)?, scene.keys.of(action::POWERS[*power as usize]));
                (format!("{} · {key}", entry.name), entry.about.clone(), ink::power(*power).1)
            }
            Topic::Found(_) => return None,
        };
        let shown = (left.min(SECONDS - left) / FADE_SECONDS).min(1.0);
        Some(ribbon(&title, &line, color, if scene.is_still { 1.0 } else { shown }).opacity(shown))
    }
}

/// It opens from its middle.
fn ribbon(title: &str, line: &str, color: Color, open: f32) -> Shape {
    let ([x, y], half, height) = (BANNER.at, open * BANNER.size[0] / 2.0, BANNER.size[1]);
    let band = |top: f32, height: f32, color: Color| {
        let left = Shape::rect([x - half, top], [half, height]).horizontal(color.fade(0.0), color);
        [left, Shape::rect([x, top], [half, height]).horizontal(color, color.fade(0.0))]
    };
    let top = y - height / 2.0;
    let bands = [band(top, height, NIGHT.fade(0.85)), band(top, 1.5, color), band(top + height, 1.5, color)];
    let words = [bold(title.to_uppercase(), [x, y - 10.0], 23.0, color), ink::text(line, [x, y + 15.0], 15.0, TEXT)];
    Shape::group(bands.into_iter().flatten().chain(words.map(centred)))
}

fn aside(scene: &Scene) -> Option<Shape> {
    let (field, catalogue) = (scene.field, &scene.cockpit.catalogue);
    let (title, about) = if let Some(mechanic) = scene.mechanic() {
        // Once the shield is down, what is left is a transmission.
        let is_open = field.passage.as_ref().is_some_and(|passage| passage.purpose == Purpose::Transmission);
        let is_past = is_open && matches!(mechanic, Mechanic::Shielded | Mechanic::Cipher);
        let entry = catalogue.mechanics.get(if is_past { &Mechanic::Transmission } else { &mechanic })?;
        (entry.name.to_uppercase(), &entry.about)
    } else {
        let event = field.event.as_ref()?;
        let entry = catalogue.events.get(&event.id)?;
        (format!("{} · {}s", entry.name.to_uppercase(), event.left_ms.div_ceil(1000)), &entry.about)
    };
    let left = ASIDE.at[0] - ASIDE.size[0] / 2.0;
    let about = paragraph(about, [left, STRIP + 40.0], ASIDE.size[0], 14.0, MUTED);
    Some(Shape::group([tag(title, [left, STRIP + 20.0], AMBER), about]))
}

fn goal(scene: &Scene) -> Option<Shape> {
    let event = scene.field.event.as_ref().filter(|_| !scene.is_race())?;
    let (goal, color) = match event.kills >= event.goal {
        true => ("BONUS SECURED".to_owned(), GREEN),
        false => (format!("BONUS: {} OF {} KILLS", event.kills, event.goal), AMBER),
    };
    Some(ending(tag(goal, [GOAL.at[0] + GOAL.size[0] / 2.0, GOAL.at[1]], color)))
}
