//! What each event looks like.

use super::{
    effects::{Effect::*, Effects},
    lettering::stage_name,
    scene::{DANGER, FIRE, GOLD},
};
use crate::content::Presentation;
use keel_contracts::topics::canvas::{Color, Point};
use raid_contracts::{Definition, KindId, LossCause, Objective, RaidEvent as Event, RaidState, Surface};

pub fn show(event: &Event, def: &Definition, state: &RaidState, content: &Presentation, effects: &mut Effects) {
    let look = content.look(&def.id);
    let (accent, people, dust) = (look.accent, look.people, look.soil.rim);
    let craft = [state.craft.x, state.craft.y];
    let ground = |x: f32| [x, def.ground_at(x)];
    let tint = |kind: KindId| content.gallery.enemy(def, kind).map_or(FIRE, |(_, tint)| tint);
    let girth = |kind: KindId| def.kind(kind).map_or(8.0, |kind| (kind.width * kind.height).sqrt().min(30.0));
    match *event {
        Event::GameStart { .. } | Event::SnapshotRestored => {
            *effects = Effects::default();
            effects.burst(Warp, craft, 20.0, accent)
        }
        Event::WaveStart { wave, restored } => effects.burst(Gather, craft, 36.0, accent).announce(
            format!("{} {wave}", stage_name(def)),
            orders(def, wave, restored),
            accent,
        ),
        Event::WaveComplete { .. } => fireworks(def, state, &look.shots, effects),
        Event::LevelFailed { .. } => effects.burst(Ring, craft, 60.0, DANGER).jolt(0.5),
        Event::GameOver { .. } => effects.burst(Ring, craft, 120.0, DANGER).tint(DANGER),
        Event::ExtraLife { .. } => effects.burst(Ring, craft, 30.0, GOLD).burst(Cheer, craft, 20.0, GOLD).announce(
            "SUPPLIES RECEIVED",
            "",
            GOLD,
        ),

        Event::Fire { x, y, .. } => effects.burst(Flash, [x, y], 6.0, look.shots[0]),
        Event::ShotImpact { x, y, on: Surface::Ground } => {
            effects.burst(Dust, [x, y], 12.0, dust).burst(Sparks, [x, y], 9.0, GOLD)
        }
        Event::ShotImpact { x, y, on: Surface::Source } => {
            effects.burst(Flash, [x, y], 8.0, GOLD).burst(Sparks, [x, y], 12.0, GOLD)
        }
        Event::SmartBomb { .. } => effects
            .burst(Ring, craft, def.view.width * 0.8, accent)
            .burst_after(0.1, Ring, craft, def.view.width * 0.6, Color::WHITE)
            .tint(accent)
            .jolt(0.8),
        Event::Hyperspace { x, y } => effects.burst(Warp, [x, y], 26.0, accent).burst(Sparks, [x, y], 50.0, accent),
        Event::HyperspaceExit { x, y, .. } => effects.burst(Warp, [x, y], 26.0, accent).tint(accent).jolt(0.3),
        Event::CraftDestroyed { x, y, .. } => effects
            .burst(Blast, [x, y], 64.0, accent)
            .burst_after(0.12, Blast, [x - 5.0, y + 2.0], 34.0, FIRE)
            .burst_after(0.3, Blast, [x + 6.0, y - 3.0], 26.0, GOLD)
            .tint(DANGER)
            .jolt(1.0),
        Event::CraftRespawn { x, y } => effects.burst(Gather, [x, y], 36.0, accent).burst(Warp, [x, y], 18.0, accent),
        Event::Landed { x, .. } => effects.burst(Dust, ground(x), 26.0, dust).jolt(0.25),
        Event::Takeoff { x } => effects.burst(Dust, ground(x), 32.0, dust),
        Event::Trip { .. } => effects.burst(Ring, craft, 34.0, accent).announce("WELCOME HOME", "", accent),

        Event::EnemyFire { x, y, .. } => effects.burst(Flash, [x, y], 7.0, look.enemy_shots),
        Event::EnemySpawn { enemy, x, y, .. } if def.kind(enemy).is_some_and(|kind| kind.appear_s > 0.0) => {
            effects.burst(Gather, [x, y], 22.0, tint(enemy))
        }
        Event::EnemySpawn { enemy, x, y, .. } => effects.burst(Ring, [x, y], 10.0, tint(enemy)),
        Event::EnemyKilled { enemy, x, y, score, .. } => {
            let jolt = if def.on_screen(state.view_x, x, 0.0) { 0.2 + girth(enemy) / 50.0 } else { 0.0 };
            effects.burst(Blast, [x, y], 10.0 + 1.6 * girth(enemy), tint(enemy)).points([x, y], score).jolt(jolt)
        }
        Event::EnemyConverted { to, x, y, .. } => {
            effects.burst(Warp, [x, y], 16.0, tint(to)).burst(Sparks, [x, y], 24.0, tint(to))
        }
        Event::PodBurst { x, y, .. } => effects.burst(Ring, [x, y], 44.0, FIRE).burst(Sparks, [x, y], 36.0, FIRE),
        Event::MineLaid { x, y } => effects.burst(Ring, [x, y], 8.0, look.enemy_shots),

        Event::TargetCaptured { x, y, .. } => {
            effects.burst(Ring, [x, y], 18.0, DANGER).warn("ABDUCTION IN PROGRESS", DANGER)
        }
        Event::TargetDropped { x, y, .. } => effects.burst(Ring, [x, y], 16.0, GOLD),
        Event::TargetCaught { x, y, score, .. } => effects.burst(Ring, [x, y], 18.0, people).points([x, y], score),
        Event::TargetSetDown { x, y, score, .. } | Event::TargetLanded { x, y, score, .. } => {
            effects.burst(Cheer, [x, y], 14.0, people).points([x, y], score)
        }
        Event::TargetKilled { x, y, cause, .. } => {
            effects.burst(Sparks, [x, y], 14.0, people).burst(Ring, [x, y], 12.0, DANGER).warn(epitaph(cause), DANGER)
        }
        Event::TargetBoarded { .. } => effects.burst(Cheer, craft, 8.0, people),
        Event::TargetFull { .. } => effects.burst(Ring, craft, 28.0, GOLD).announce("FULL LOAD: HEAD HOME", "", GOLD),
        Event::TargetRescued { id, score, .. } => {
            let door = state.targets.iter().find(|target| target.id == id).map_or(craft, |target| [target.x, target.y]);
            effects.burst(Cheer, door, 14.0, people).points([door[0], door[1] - 20.0], score)
        }

        Event::SourceHit { x, .. } => effects.burst(Dust, ground(x), 26.0, FIRE).jolt(0.25),
        Event::SourceOpened { x, score, .. } => {
            let wall = [x, def.ground_at(x) - 10.0];
            effects.burst(Blast, wall, 38.0, FIRE).points(wall, score).jolt(0.6)
        }
        Event::WorldDestroyed => shatter(def, state, effects),
    };
}

fn orders(def: &Definition, wave: u32, restored: bool) -> String {
    match def.rules.objective {
        _ if wave == 1 && !def.briefing.is_empty() => def.briefing.clone(),
        _ if restored => "Everyone is back. Keep them safe.".to_owned(),
        Objective::Destroy => "Clear the sky.".to_owned(),
        Objective::Rescue { goal: 0, .. } => "Bring everyone home.".to_owned(),
        Objective::Rescue { goal, .. } => format!("Bring {goal} home."),
    }
}

fn epitaph(cause: LossCause) -> &'static str {
    match cause {
        LossCause::Shot => "LOST TO YOUR OWN FIRE",
        LossCause::EnemyShot => "LOST TO ENEMY FIRE",
        LossCause::Fall => "LOST IN A FALL",
        LossCause::Crushed => "LOST UNDER YOUR CRAFT",
        LossCause::Abducted => "LOST TO THE RAIDERS",
        LossCause::CraftLost => "PASSENGERS LOST",
    }
}

/// The `index`th of a row of places that jumps about the window.
fn scattered(def: &Definition, state: &RaidState, index: u8) -> Point {
    let share = |step: f32| (f32::from(index) * step + 0.1).fract();
    [
        state.view_x + def.view.width * share(0.618),
        def.world.top + (def.world.bottom - def.world.top) * (0.1 + 0.5 * share(0.41)),
    ]
}

fn fireworks<'a>(def: &Definition, state: &RaidState, colors: &[Color], effects: &'a mut Effects) -> &'a mut Effects {
    (0..7).zip(colors.iter().cycle()).fold(effects, |effects, (index, color)| {
        effects.burst_after(f32::from(index) * 0.36, Blast, scattered(def, state, index), 26.0, *color)
    })
}

fn shatter<'a>(def: &Definition, state: &RaidState, effects: &'a mut Effects) -> &'a mut Effects {
    for index in 0..14 {
        let [x, _] = scattered(def, state, index);
        let delay_s = f32::from(index) * 0.13;
        effects.burst_after(delay_s, Blast, [x + state.craft.vx * delay_s, def.ground_at(x)], 42.0, FIRE);
    }
    effects.tint(FIRE).jolt(1.0).announce("WORLD DESTROYED", "Nobody is left. Every raider has turned.", DANGER)
}
