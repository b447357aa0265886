//! Answers each thing that happens with motion, words and a sound.

use super::{
    View,
    orbit::{maker_at, slot_at},
    pen::{around, duration},
};
use crate::{absence::Doubt, amount::Amount, content::Tables, happened::Happened, scene::HUB, session::Session};
use keel_contracts::{prelude::*, topics::sound::Sound};

/// Two octaves of a pentatonic scale, in semitones.
const SCALE: [f32; 11] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0, 21.0, 24.0];

/// A sound at a step of a tune that climbs the scale and comes down again.
fn note(sound: &Sound, step: u32) -> Sound {
    let top = SCALE.len() - 1;
    sound.clone().pitch((SCALE[top - top.abs_diff(step as usize % (2 * top))] / 12.0).exp2())
}

impl View {
    pub fn react(&mut self, session: &Session, happened: &Happened, stage: &mut Stage) {
        self.quiet_s = 0.0;
        if let Some(sound) = self.answer(session, happened, stage.content()) {
            stage.show(sound);
        }
    }

    fn answer(&mut self, session: &Session, happened: &Happened, tables: &Tables) -> Option<Sound> {
        let (effects, look, sounds) = (&mut self.effects, &tables.look, &tables.sounds);
        let below = [HUB[0], HUB[1] + 140.0];
        Some(match happened {
            Happened::Tapped { sparks, combo } => {
                effects.bounce = 1.0;
                effects.burst(HUB, look.seed, 110.0);
                let side = if session.game.progress.run.taps.is_multiple_of(2) { 1.0 } else { -1.0 };
                effects.note(format!("+{}", sparks.fine()), around(HUB, 92.0, side * 1.2), look.theme.text);
                note(&sounds.tap, combo.saturating_sub(1))
            }
            Happened::Overheated => {
                effects.burst(HUB, look.ember, 220.0);
                sounds.overheat.clone()
            }
            Happened::Strengthened => {
                effects.bounce = 1.0;
                effects.burst(HUB, look.theme.text, 170.0);
                sounds.buy.clone()
            }
            Happened::Hired { maker, level } => {
                let (index, rules) = (tables.makers.place_of(maker)?, &tables.rules.makers);
                let (at, color) = (maker_at(index, self.ring_radians, tables), tables.emblems[maker].color);
                effects.burst(at, color, 80.0);
                if level.is_multiple_of(rules.milestone_levels) {
                    let name = &tables.makers[index].1.name;
                    effects
                        .announce(format!("{name} {level}"), format!("Its output rises ×{}.", rules.milestone_times));
                }
                note(&sounds.buy, index as u32)
            }
            Happened::Unlocked { tool } => {
                effects.note("Now pick its slot", below, tables.emblems.get(tool)?.color);
                sounds.buy.clone()
            }
            &Happened::Fitted { slot, is_filled } => {
                effects.unsay(below);
                effects.burst(slot_at(slot.into(), tables), look.theme.text, 55.0);
                sounds.fit.clone().pitch(if is_filled { 1.0 } else { 0.75 })
            }
            Happened::Turned => sounds.turn.clone(),
            &Happened::Teamed { slot, .. } => {
                effects.burst(slot_at(slot.into(), tables), look.leaf, 130.0);
                sounds.team.clone().pitch([1.0, 1.5, 2.0][usize::from(slot)])
            }
            Happened::RushBegan => sounds.rush.clone(),
            &Happened::Caught { sparks, is_bright, starlight } => {
                let [x, y] = session.game.rush.as_ref()?.seed();
                let (color, size) = if is_bright { (look.seed, 150.0) } else { (look.starlight, 75.0) };
                effects.bounce = 1.0;
                effects.burst([x, y], color, size);
                effects.note(format!("+{sparks}"), [x, y - 80.0], color);
                note(&sounds.catch, starlight).pan(x / 700.0).volume(if is_bright { 1.6 } else { 1.0 })
            }
            Happened::RushEnded { starlight, sparks } => {
                effects.announce("STAR RUSH OVER", format!("{starlight} Starlight, worth {sparks} Sparks."));
                sounds.team.clone()
            }
            Happened::TaskDone { task } => {
                let task = tables.tasks.get(task)?;
                let line = if task.reward > 0.0 {
                    format!("Done! +{} Sparks", Amount::new(task.reward))
                } else {
                    "Done!".to_owned()
                };
                effects.announce(&task.name, line);
                effects.burst(HUB, look.leaf, 260.0);
                sounds.task.clone()
            }
            Happened::Achieved { achievement } => {
                let achievement = tables.achievements.get(achievement)?;
                effects.announce(format!("Achievement: {}", achievement.name), &achievement.lesson);
                sounds.achievement.clone()
            }
            Happened::Launched { .. } => {
                *effects = Default::default();
                sounds.launch.clone()
            }
            Happened::Gifted { gift } => {
                effects.burst(HUB, look.theme.danger, 200.0);
                effects.note(tables.gifts.get(gift)?.boost.to_string(), below, look.theme.text);
                sounds.task.clone()
            }
            Happened::Returned { seconds, sparks } => {
                effects
                    .announce("WELCOME BACK", format!("In {}, your Makers made {sparks} Sparks.", duration(*seconds)));
                effects.burst(HUB, look.seed, 300.0);
                sounds.task.clone()
            }
            Happened::Doubted(doubt) => {
                let why = match doubt {
                    Doubt::ClockUnset => "The clock was not set".to_owned(),
                    Doubt::ClockSetBack => "The clock went back".to_owned(),
                    Doubt::PastTheCap => format!("It was over {}", duration(tables.rules.away.cap_s)),
                };
                effects.announce("NO PAY FOR THE TIME AWAY", format!("{why}. All else is as you left it."));
                sounds.refuse.clone()
            }
            Happened::Refused(refusal) => {
                effects.note(refusal.reason(), below, look.theme.danger);
                sounds.refuse.clone()
            }
        })
    }
}
