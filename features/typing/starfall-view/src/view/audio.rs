//! What each happening sounds like, and the music. The run has already worked out every fact that is sounded here.

use super::scene::Scene;
use crate::{
    cockpit::{Cockpit, widget},
    content::{BOSS_MUSIC, DEBRIEF_MUSIC, Presentation, sounds::Sounds},
    preferences::Switch,
};
use keel_contracts::topics::sound::{Music, Sound};
use starfall_contracts::{
    field::{Band, Beat, Cause, Ending, Happening, KeyEffect, Place, Power},
    gear::{Loadout, Shot, Stats},
};

/// Two octaves of the minor pentatonic scale, in semitones.
const SCALE: [f32; 11] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0, 19.0, 22.0, 24.0];
/// The scale's step for the greatest streak bonus, so that each 10% is one step on every build.
const STREAK_STEPS: f32 = 6.0;
const PREVIEW_SECONDS: f32 = 1.2;

/// The pitch at a step of the scale, which may lie between two notes.
fn pitch(step: f32) -> f32 {
    let step = step.clamp(0.0, (SCALE.len() - 1) as f32);
    let (low, high) = (SCALE[step as usize], SCALE[step.ceil() as usize]);
    ((low + (high - low) * step.fract()) / 12.0).exp2()
}

fn streak_pitch(bonus: f32) -> f32 {
    pitch(bonus / Stats::MAX_STREAK * STREAK_STEPS)
}

fn charge_note(fullness: f32, shot: &Shot, sounds: &Sounds) -> Sound {
    let mut note = sounds.key.clone().pitch(0.5 * pitch(fullness * (SCALE.len() - 1) as f32));
    note.voices.iter_mut().take(1).for_each(|voice| voice.wave = shot.timbre);
    note
}

fn streak_note(bonus: f32, sounds: &Sounds) -> Sound {
    sounds.streak.clone().pitch(0.5 * streak_pitch(bonus))
}

/// What one of the guide's buttons plays: a weapon's notes from empty to full, or from no streak to the most.
pub fn preview(button: &str, loadout: &Loadout, sounds: &Sounds) -> Vec<Sound> {
    let mount =
        |ids: [&str; 2]| ids.iter().position(|id| *id == button).and_then(|mount| loadout.hardpoints().nth(mount));
    let note = |step: u8| {
        let share = f32::from(step) / STREAK_STEPS;
        let mut note = match (mount(widget::HEAR_CHARGE), mount(widget::HEAR_STREAK)) {
            (Some(hardpoint), _) => charge_note(share, &hardpoint.weapon.shot, sounds),
            (_, Some(_)) => streak_note(share * Stats::MAX_STREAK, sounds).volume(2.0),
            _ => return None,
        };
        // A sound's pitch is its speed, which shortens its delay too.
        note.voices.iter_mut().for_each(|voice| voice.delay_seconds += share * PREVIEW_SECONDS * note.pitch);
        Some(note)
    };
    (0..=STREAK_STEPS as u8).map_while(note).collect()
}

fn from(sound: &Sound, [x, _]: Place) -> Sound {
    sound.clone().pan((x - 0.5) * 1.2)
}

pub fn cues(happening: &Happening, shot: &Shot, cockpit: &Cockpit, content: &Presentation) -> Vec<Sound> {
    let sounds = &content.sounds;
    let has_notes = cockpit.preferences.is_on(Switch::KeyNotes);
    let plain = match *happening {
        Happening::Key { at, effect: effect @ (KeyEffect::Letter | KeyEffect::Damage(_)), charge, streak, .. } => {
            // A boss's passage banks no charge, so there the note follows the streak.
            let fullness = if effect == KeyEffect::Letter { charge } else { streak / Stats::MAX_STREAK };
            let under = (streak > 0.0).then(|| streak_note(streak, sounds));
            let notes = [charge_note(fullness, shot, sounds)].into_iter().chain(under).filter(|_| has_notes);
            return notes.chain([from(&shot.sound, at).volume(0.4)]).collect();
        }
        Happening::Key { effect: KeyEffect::Separator | KeyEffect::Retyped, .. } => &sounds.separator,
        Happening::Key { effect: KeyEffect::Command, .. } => &sounds.command,
        Happening::Key { effect: KeyEffect::Repair(_), .. } => &sounds.mend,
        Happening::Mistake { is_first: true, streak_before, streak, .. } if streak < streak_before && has_notes => {
            let mut fall = sounds.streak_lost.clone();
            for voice in &mut fall.voices {
                (voice.hz, voice.to_hz) =
                    (voice.hz * streak_pitch(streak_before), Some(voice.hz * streak_pitch(streak)));
            }
            return vec![sounds.mistake.clone(), fall];
        }
        Happening::Mistake { .. } => &sounds.mistake,
        Happening::Blocked => &sounds.blocked,
        Happening::Erased => &sounds.erase,
        Happening::Locked(_) => &sounds.lock,
        Happening::Refused(_) => &sounds.refused,
        Happening::Jammed => &sounds.jam,
        Happening::Unjammed => &sounds.unjam,
        Happening::Zone(true) => &sounds.zone,
        Happening::Zone(false) => &sounds.zone_lost,
        Happening::CapacitorFull => &sounds.full,
        Happening::Swapped { .. } | Happening::Refitted => &sounds.swap,
        Happening::Arrived { at, .. } => return vec![from(&sounds.arrive, at)],
        Happening::WordCleared { at, .. } => return vec![from(&sounds.breach, at)],
        Happening::Destroyed { kind, at, by, .. } => {
            // Larger things go off lower.
            let burst = from(&sounds.explosion, at).pitch((24.0 / content.enemy(kind).radius).sqrt());
            return [burst].into_iter().chain((by == Cause::Turret).then(|| from(&shot.sound, at))).collect();
        }
        Happening::Left { .. } | Happening::Began => return Vec::new(),
        Happening::Rewound { .. } => &sounds.rewind,
        Happening::Discharged { at, .. } => return vec![from(&sounds.discharge, at), from(&shot.sound, at).pitch(0.7)],
        Happening::Splashed { to, .. } => return vec![from(&sounds.splash, to)],
        Happening::Flared { .. } | Happening::Used(Power::Nuke) => &sounds.blast,
        Happening::PhaseBroken { .. } | Happening::BossDefeated { is_mini: true, .. } => &sounds.blast,
        Happening::BossDefeated { is_mini: false, .. } => &sounds.boss_down,
        Happening::Fired { from: at, .. } => return vec![from(&sounds.enemy_fire, at)],
        Happening::Hit { hull, .. } if hull > 0.0 => &sounds.hull_hit,
        Happening::Hit { .. } => &sounds.shield_hit,
        Happening::HullLow { .. } => &sounds.alarm,
        Happening::Revealed { .. } => &sounds.reveal,
        Happening::Collected(_) => &sounds.collect,
        Happening::Used(Power::Shield) => &sounds.shield,
        Happening::Used(Power::Slow) => &sounds.slow,
        Happening::Used(Power::Repair) => &sounds.repair,
        Happening::Used(Power::Focus) => &sounds.focus,
        Happening::PickupExpired(_) | Happening::WoreOff(_) | Happening::EventEnded { scrap: 0, .. } => &sounds.fade,
        Happening::WaveBegan(_) | Happening::PhaseBegan(_) => &sounds.wave,
        Happening::WaveCleared(_) | Happening::EventEnded { .. } => &sounds.cleared,
        Happening::EventBegan(ref id) => {
            let own = content.weather.get(id).map(|weather| weather.sound.clone());
            return own.into_iter().chain([sounds.event.clone()]).collect();
        }
        Happening::BossArrived { is_mini: true } => &sounds.mini_boss,
        Happening::BossArrived { is_mini: false } => &sounds.boss,
        Happening::ShieldDown => &sounds.shield_down,
        Happening::ShieldUp => &sounds.shield_up,
        Happening::Looted(_) => &sounds.loot,
        Happening::Cue(_) => &sounds.count,
        Happening::Ready => &sounds.ready,
        Happening::BandChanged(band) if band >= Band::Pressed && cockpit.preferences.is_on(Switch::Meter) => {
            return vec![sounds.pressure.clone().pitch(pitch(f32::from(band as u8)))];
        }
        Happening::BandChanged(_) => return Vec::new(),
        Happening::Ended(Ending::Destroyed) => return vec![sounds.blast.clone(), sounds.defeat.clone()],
        Happening::Ended(_) => &sounds.victory,
    };
    vec![plain.clone()]
}

pub fn music(scene: &Scene) -> Music {
    let field = scene.field;
    let score = &scene.content.music[match field.beat {
        Beat::BossFalling { .. } | Beat::BossVictory { .. } | Beat::Over { .. } => DEBRIEF_MUSIC,
        _ if field.boss.is_some() => BOSS_MUSIC,
        _ => &scene.content.region(&field.mission.sector).music,
    }];
    Music { volume: score.volume * if field.halt.is_some() { 0.4 } else { 1.0 }, ..score.clone() }
}
