//! What each event sounds like, the engine and the music.

use super::{craft::Attitude, scene::Scene};
use crate::{
    cabinet::Mode,
    content::{Presentation, look::Look, sounds::Sounds},
};
use keel_contracts::topics::sound::{Loop, Music, Sound};
use raid_contracts::{Definition, Facing, Facings, RaidEvent as Event, RaidState, WeaponKind};

/// The demo plays under the title's music.
const DEMO_VOLUME: f32 = 0.25;
/// What happens off screen is still heard, as a warning.
const OFF_SCREEN_VOLUME: f32 = 0.45;

pub fn cue(event: &Event, def: &Definition, state: &RaidState, sounds: &Sounds) -> Sound {
    let (sound, x) = match *event {
        Event::GameStart { .. } => (&sounds.game_start, None),
        Event::SnapshotRestored | Event::HyperspaceExit { .. } | Event::CraftRespawn { .. } => (&sounds.warp_in, None),
        Event::WaveStart { .. } => (&sounds.wave_start, None),
        Event::WaveComplete { .. } => (&sounds.wave_complete, None),
        Event::LevelFailed { .. } => (&sounds.level_failed, None),
        Event::GameOver { .. } => (&sounds.game_over, None),
        Event::ExtraLife { .. } => (&sounds.extra_life, None),
        Event::Fire { weapon: WeaponKind::Beam, x, .. } => (&sounds.beam, Some(x)),
        Event::Fire { dir: Facing::Front, x, .. } => (&sounds.bomb, Some(x)),
        Event::Fire { x, .. } => (&sounds.gun, Some(x)),
        Event::ShotImpact { x, .. } => (&sounds.impact, Some(x)),
        Event::SmartBomb { .. } => (&sounds.smart_bomb, None),
        Event::Hyperspace { .. } => (&sounds.warp_out, None),
        Event::CraftDestroyed { .. } => (&sounds.wreck, None),
        Event::Landed { x, .. } => (&sounds.land, Some(x)),
        Event::Takeoff { x } => (&sounds.take_off, Some(x)),
        Event::Trip { .. } => (&sounds.trip, None),
        Event::EnemyFire { x, .. } => (&sounds.enemy_fire, Some(x)),
        Event::EnemySpawn { x, .. } => (&sounds.materialise, Some(x)),
        Event::EnemyKilled { x, .. } => (&sounds.explosion, Some(x)),
        Event::EnemyConverted { x, .. } => (&sounds.mutate, Some(x)),
        Event::PodBurst { x, .. } => (&sounds.pod_burst, Some(x)),
        Event::MineLaid { x, .. } => (&sounds.mine_laid, Some(x)),
        Event::TargetCaptured { x, .. } => (&sounds.captured, Some(x)),
        Event::TargetDropped { x, .. } => (&sounds.falling, Some(x)),
        Event::TargetCaught { x, .. } => (&sounds.caught, Some(x)),
        Event::TargetSetDown { x, .. } | Event::TargetLanded { x, .. } => (&sounds.safe, Some(x)),
        Event::TargetRescued { .. } => (&sounds.safe, None),
        Event::TargetKilled { x, .. } => (&sounds.lost, Some(x)),
        Event::TargetBoarded { .. } => (&sounds.board, None),
        Event::TargetFull { .. } => (&sounds.full, None),
        Event::SourceHit { x, .. } => (&sounds.wall_hit, Some(x)),
        Event::SourceOpened { x, .. } => (&sounds.breach, Some(x)),
        Event::WorldDestroyed => (&sounds.world_lost, None),
    };
    let pitch = match *event {
        // The note climbs an octave as the seats fill.
        Event::TargetBoarded { aboard, .. } => (aboard as f32 / def.craft.capacity.max(1) as f32).exp2(),
        // Larger things go off lower.
        Event::EnemyKilled { enemy, .. } => {
            def.kind(enemy).map_or(1.0, |kind| (10.0 / kind.width).sqrt().clamp(0.6, 1.5))
        }
        // No two shots in a row are quite alike.
        Event::Fire { .. } | Event::EnemyFire { .. } | Event::ShotImpact { .. } => {
            0.96 + 0.02 * (state.next_id.0 % 5) as f32
        }
        _ => 1.0,
    };
    heard(sound.clone().pitch(pitch), x, def, state)
}

/// A sound as it reaches the player from `x`.
fn heard(sound: Sound, x: Option<f32>, def: &Definition, state: &RaidState) -> Sound {
    let side = x.map_or(0.0, |x| def.view_offset(state.view_x, x) / def.view.width * 2.0 - 1.0);
    let volume =
        if side.abs() > 1.1 { OFF_SCREEN_VOLUME } else { 1.0 } * if state.is_demo() { DEMO_VOLUME } else { 1.0 };
    sound.pan((side * 0.6).clamp(-0.9, 0.9)).volume(volume)
}

pub fn engine(scene: &Scene, attitude: &Attitude, sounds: &Sounds) -> Option<Loop> {
    let (craft, rules) = (&scene.state.craft, &scene.def.craft);
    let speed = craft.vx.hypot(craft.vy) / rules.max_speed.max(1.0);
    let (id, sound) = match rules.facings {
        Facings::Three if craft.landed => ("rotor", sounds.rotor.clone().volume(0.55).pitch(0.8)),
        Facings::Three => ("rotor", sounds.rotor.clone().volume(0.8 + 0.2 * attitude.thrust).pitch(1.0 + 0.2 * speed)),
        Facings::Two => {
            ("thruster", sounds.thruster.clone().volume(0.2 + 0.8 * attitude.thrust).pitch(0.8 + 0.6 * speed))
        }
    };
    let is_running = craft.is_present() && scene.state.outcome().is_none();
    is_running.then(|| heard(sound, Some(craft.x), scene.def, scene.state).held(id))
}

pub fn music(look: &Look, content: &Presentation, mode: &Mode, paused: bool) -> Option<Music> {
    let score = &content.music[match mode {
        Mode::Playing => &look.play_music,
        Mode::Mourning { .. } => return None,
        _ => &look.title_music,
    }];
    Some(Music { volume: score.volume * if paused { 0.4 } else { 1.0 }, ..score.clone() })
}
