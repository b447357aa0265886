//! Plays each frame's sounds, loops and music on kira, through named buses.

mod files;
mod limiter;
mod player;
mod score;
mod synth;
mod tape;

use crate::{FeatureName, assets::Assets, bounds::bound};
use files::Files;
use keel_contracts::topics::{
    display::Display,
    sound::{self, Loop, Music, Sound},
};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    backend::Backend,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};
use player::{Fades, Player, Playing, Source};
use score::Sequencer;
use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};
use synth::Oscillator;
pub use tape::Tape;

const MAX_BUSES: usize = 16;
const MAX_STARTS_PER_FRAME: usize = 16;
const MAX_SOUNDS: usize = 48;
const MAX_LOOPS: usize = 16;
const SOUND_FADES: Fades = Fades { in_seconds: 1e-6, out_seconds: 0.01 };
const LOOP_FADES: Fades = Fades { in_seconds: 0.03, out_seconds: 0.08 };
const MUSIC_FADES: Fades = Fades { in_seconds: 0.6, out_seconds: 1.0 };
/// How many scores may be fading out at once. A further change waits.
const MAX_SCORES: usize = 4;

/// What one frame asks to hear.
pub struct Heard<'a> {
    pub sounds: Vec<Sound>,
    pub loops: Vec<(FeatureName, Loop)>,
    pub music: Option<Music>,
    pub display: &'a Display,
    pub assets: Assets<'a>,
    pub asset_generation: u64,
}

struct Bus {
    track: TrackHandle,
    volume: Decibels,
}

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// Whether to wait for each file to be decoded, so that the mix repeats exactly.
    patient: bool,
    buses: BTreeMap<String, Bus>,
    files: Files,
    asset_generation: u64,
    /// The oldest is first.
    sounds: VecDeque<Playing>,
    loops: BTreeMap<(FeatureName, String), (Sound, Playing)>,
    music: Option<(Music, Playing)>,
    /// Each score holds a clone until it has faded out.
    scores: Arc<()>,
    started: u32,
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    pub fn new(patient: bool) -> Result<Self, B::Error> {
        let main_track_builder = MainTrackBuilder::new().with_built_effect(Box::new(limiter::Limiter::default()));
        let manager = AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })?;
        let (buses, files, asset_generation, sounds, loops, music, scores, started) = Default::default();
        Ok(Self { manager, patient, buses, files, asset_generation, sounds, loops, music, scores, started })
    }

    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    pub fn frame(&mut self, Heard { sounds, loops, music, display, assets, asset_generation }: Heard) {
        if std::mem::replace(&mut self.asset_generation, asset_generation) != asset_generation {
            self.files = Files::default();
            self.loops.retain(|_, (sound, _)| sound.file.is_none());
        }
        for (name, bus) in &mut self.buses {
            let volume = bus_volume(display, name);
            if std::mem::replace(&mut bus.volume, volume) != volume {
                bus.track.set_volume(volume, Tween::default());
            }
        }
        self.keep_music(music, display);
        self.keep_loops(loops, display, assets);
        self.start_sounds(sounds, display, assets);
    }

    fn start_sounds(&mut self, sounds: Vec<Sound>, display: &Display, assets: Assets) {
        self.sounds.retain(|playing| !playing.has_ended());
        let mut started = Vec::new();
        for mut sound in sounds {
            synth::limit(&mut sound.voices);
            // The same sound twice at one instant is only louder.
            if started.len() < MAX_STARTS_PER_FRAME && !started.contains(&sound) {
                if self.sounds.len() == MAX_SOUNDS {
                    self.sounds.pop_front();
                }
                let playing = self.start(&sound, false, display, assets);
                self.sounds.push_back(playing);
                started.push(sound);
            }
        }
    }

    fn keep_loops(&mut self, shown: Vec<(FeatureName, Loop)>, display: &Display, assets: Assets) {
        let mut before = std::mem::take(&mut self.loops);
        for (feature, Loop { id, mut sound }) in shown.into_iter().take(MAX_LOOPS) {
            synth::limit(&mut sound.voices);
            let key = (feature, id);
            if self.loops.contains_key(&key) {
                continue;
            }
            let playing = match before.remove(&key) {
                Some((old, playing))
                    if (&old.voices, &old.file, &old.bus) == (&sound.voices, &sound.file, &sound.bus) =>
                {
                    playing
                }
                _ => self.start(&sound, true, display, assets),
            };
            playing.set(sound.volume, sound.pan, sound.pitch);
            self.loops.insert(key, (sound, playing));
        }
    }

    fn keep_music(&mut self, shown: Option<Music>, display: &Display) {
        let Some(mut music) = shown else { return self.music = None };
        score::limit(&mut music);
        let volume = music.volume;
        (music.volume, music.priority) = (1.0, 0);
        if self.music.as_ref().is_none_or(|(old, _)| *old != music) && Arc::strong_count(&self.scores) <= MAX_SCORES {
            let score = Source::Score { sequencer: Sequencer::new(&music), _token: self.scores.clone() };
            let (player, playing) = Player::new(score, MUSIC_FADES);
            playing.set(volume, 0.0, 1.0);
            self.play(player, sound::MUSIC, display);
            self.music = Some((music, playing));
        } else if let Some((_, playing)) = &self.music {
            playing.set(volume, 0.0, 1.0);
        }
    }

    fn start(&mut self, sound: &Sound, held: bool, display: &Display, assets: Assets) -> Playing {
        self.started = self.started.wrapping_add(1);
        let source = match &sound.file {
            Some(path) => {
                let recording = self.files.get(path, assets);
                if self.patient {
                    recording.wait();
                }
                Source::File { recording, position: 0.0, repeats: held }
            }
            None => {
                let voices = sound.voices.iter().zip(0..);
                Source::Voices(
                    voices.map(|(voice, index)| Oscillator::new(*voice, held, self.started << 3 | index)).collect(),
                )
            }
        };
        let (player, playing) = Player::new(source, if held { LOOP_FADES } else { SOUND_FADES });
        playing.set(sound.volume, sound.pan, sound.pitch);
        self.play(player, &sound.bus, display);
        playing
    }

    fn play(&mut self, player: Player, name: &str, display: &Display) {
        let known = self.buses.contains_key(name) || [sound::MUSIC, sound::UI].contains(&name);
        let name = if known || self.buses.len() < MAX_BUSES { name } else { sound::EFFECTS };
        if !self.buses.contains_key(name) {
            let volume = bus_volume(display, name);
            let Ok(track) = self.manager.add_sub_track(TrackBuilder::new().volume(volume)) else { return };
            self.buses.insert(name.to_owned(), Bus { track, volume });
        }
        if self.buses.get_mut(name).is_some_and(|bus| bus.track.play(player).is_err()) {
            log::debug!("the bus {name:?} is full, so a sound was dropped");
        }
    }
}

/// Squaring a slider makes its travel sound even.
fn bus_volume(display: &Display, name: &str) -> Decibels {
    let slider = |name| bound(display.volume(name), 0.0, 1.0);
    let level = slider(sound::MASTER) * if name == sound::MASTER { 1.0 } else { slider(name) };
    Decibels((40.0 * level.log10()).max(Decibels::SILENCE.0))
}
