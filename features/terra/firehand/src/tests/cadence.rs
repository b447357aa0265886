//! Measured rates of fire.

use super::*;
use crate::{
    content::FireMode,
    governor::Governor,
    mechanism::{Handling, Mechanism, Motion},
};
use std::collections::BTreeSet;

/// Each Receiver's Frames and their rounds a minute.
const RPM: [(&str, &str); 16] = [
    ("auto", "adaptive 600 precision 450 rapid 720 lightweight 660 high_impact 360 support 520"),
    (
        "pulse",
        "rapid 540 lightweight 420 high_impact 340 heavy_burst 300 adaptive_burst 390 aggressive_burst 450 rocket_assisted 160",
    ),
    ("scout", "adaptive 200 aggressive 120 precision 180 rapid 260 lightweight 220 high_impact 150"),
    ("hc", "adaptive 140 aggressive 120 precision 180 spread_shot 80 heavy_burst 260"),
    ("smg", "adaptive 800 precision 600 lightweight 950"),
    (
        "sidearm",
        "adaptive 300 precision 260 rapid 450 lightweight 360 rocket_assisted 90 heavy_burst 325 adaptive_burst 490",
    ),
    ("sg", "aggressive 55 precision 65 rapid 140 lightweight 100 slug 70"),
    ("sniper", "adaptive 90 aggressive 72 rapid 140 disruption 50"),
    ("trace", "adaptive 1000"),
    (
        "gl",
        "adaptive 90 precision 72 rapid 150 lightweight 100 compressed_wave 60 wave 80 double_fire 85 micro_missile 110 area_denial 120",
    ),
    ("rocket", "adaptive 20 aggressive 25 precision 15 high_impact 12 tracking 18"),
    ("mg", "adaptive 450 aggressive 600 rapid 900 high_impact 360"),
    ("heavy", "adaptive 420 aggressive 500 precision 360 high_impact 280 burst 240 sustained 550"),
    ("gatling_rifle", "adaptive 800 aggressive 950 rapid 1100 high_impact 650 spin_up 1100 rotor 800"),
    ("gatling_mg", "adaptive 900 aggressive 1100 rapid 1200 high_impact 700 spin_up 1200 rotor 900"),
    ("gatling_heavy", "adaptive 900 aggressive 1100 rapid 1200 high_impact 700 spin_up 1200 rotor 900"),
];

/// And their milliseconds of charge or draw.
const MS: [(&str, &str); 4] = [
    ("fusion", "adaptive 660 aggressive 740 precision 780 rapid 500 high_impact 960 line_burst 800"),
    ("linear", "precision 533 adaptive_burst 640"),
    ("bow", "lightweight 540 precision 684 high_impact 760"),
    ("crossbow", "lightweight 480 precision 620 high_impact 740 repeating 360"),
];

fn rows(table: &[(&str, &str)]) -> Vec<(String, f32)> {
    let row = |(receiver, frames): &(&str, &str)| {
        let words: Vec<_> = frames.split(' ').collect();
        words.chunks(2).map(|pair| (format!("{receiver}_{}", pair[0]), pair[1].parse().unwrap())).collect::<Vec<_>>()
    };
    table.iter().flat_map(row).collect()
}

/// The tick and the power of each round, with a bottomless magazine and the trigger as `pull` says.
fn rounds(gun: &Gun, count: usize, mut pull: impl FnMut(u64, &Mechanism) -> Pull) -> Vec<(u64, f32)> {
    let mut mechanism = Mechanism::default();
    let step = |tick| match mechanism
        .step(gun, Handling { pull: pull(tick, &mechanism), magazine: 9, ..Handling::default() })
    {
        Some(Motion::Fire { power, .. }) => Some((tick, power)),
        _ => None,
    };
    (0..200_000).filter_map(step).take(count).collect()
}

/// As fast as the gun allows.
fn flat_out(gun: &Gun, count: usize) -> Vec<(u64, f32)> {
    let looses = |mechanism: &Mechanism| gun.mode() == FireMode::Draw && mechanism.wound(gun) > 0.999;
    rounds(gun, count, |_, mechanism| if looses(mechanism) { Pull::Released } else { Pull::Pressed })
}

fn hold(tick: u64, _: &Mechanism) -> Pull {
    if tick == 0 { Pull::Pressed } else { Pull::Held }
}

#[test]
fn the_tables_hold_every_frame_receiver_and_fire_mode() {
    let kit = build::<Authority>();
    let armory = kit.given::<Armory>();
    let stated: BTreeSet<_> = rows(&RPM).into_iter().chain(rows(&MS)).map(|(id, _)| id).collect();
    assert_eq!(armory.frames.iter().map(|(id, _)| id.to_owned()).collect::<BTreeSet<_>>(), stated);
    let modes: BTreeSet<_> = armory.receivers.iter().map(|(_, receiver)| receiver.mode as u8).collect();
    assert_eq!(
        (stated.len(), armory.classes.iter().count(), armory.receivers.iter().count(), modes.len()),
        (101, 11, 20, 8)
    );
}

#[test]
fn every_frame_fires_at_its_stated_rate_on_average() {
    let kit = build::<Authority>();
    for (id, rpm) in rows(&RPM) {
        // 240 rounds are whole bursts of any size. The first 24 let a rotor spin up.
        let fired = flat_out(&stock(kit.given(), &id), 265);
        let error_ticks = (fired[264].0 - fired[24].0) as f32 - 240.0 * 3600.0 / rpm;
        assert!(error_ticks.abs() <= 1.0, "{id} is {error_ticks} ticks out after 240 rounds");
    }
}

#[test]
fn every_charge_and_draw_takes_its_stated_time() {
    let kit = build::<Authority>();
    for (id, ms) in rows(&MS) {
        let (gun, stated) = (stock(kit.given(), &id), ms * 0.06);
        let fired = flat_out(&gun, 121);
        let over = match gun.mode() {
            FireMode::Semi => ((fired[120].0 - fired[0].0) as f32 - 120.0 * stated).abs(),
            FireMode::Charge => fired[0].0 as f32 - stated,
            _ => {
                let loosed = |at| rounds(&gun, 1, |tick, _| if tick < at { Pull::Held } else { Pull::Released })[0].1;
                (15..).find(|at| loosed(*at) == 1.0).unwrap() as f32 - stated
            }
        };
        assert!((-0.01..1.0).contains(&over), "{id} is {over} ticks out");
    }
}

#[test]
fn a_held_trigger_works_each_fire_mode_in_its_own_way() {
    let kit = build::<Authority>();
    let ticks = |id| rounds(&stock(kit.given(), id), 4, hold).into_iter().map(|(tick, _)| tick).collect::<Vec<_>>();
    assert_eq!(ticks("auto_adaptive"), [0, 6, 12, 18]);
    assert_eq!(ticks("sidearm_rapid"), [0, 8, 16, 24]);
    assert_eq!(ticks("trace_adaptive"), [0, 4, 8, 11]);
    assert_eq!(ticks("sg_lightweight"), [0, 36, 72, 108]);
    assert_eq!(ticks("fusion_rapid"), [30, 78, 126, 174]);
    let counts = [
        "pulse_heavy_burst",
        "pulse_adaptive_burst",
        "pulse_aggressive_burst",
        "hc_adaptive",
        "gl_adaptive",
        "bow_precision",
    ];
    assert_eq!(counts.map(|id| ticks(id).len()), [2, 3, 4, 1, 1, 0]);
}

#[test]
fn a_spin_up_frame_starts_at_400_rounds_a_minute_and_quickens() {
    let kit = build::<Authority>();
    let gun = stock(kit.given(), "gatling_mg_spin_up");
    let fired = rounds(&gun, 30, hold);
    assert_eq!(gun.cadence_ticks(0), 9.0);
    assert_eq!((fired[1].0 - fired[0].0, fired[29].0 - fired[28].0), (8, 3));
}

#[test]
fn the_governor_passes_any_honest_trigger_even_with_jitter() {
    let kit = build::<Authority>();
    let (armory, mut rng) = (kit.given::<Armory>(), Rng::new(4));
    for (id, _) in armory.frames.iter() {
        let (gun, mut pull) = (stock(armory, id), Pull::Up);
        let fitful = rounds(&gun, 60, |_, _| {
            pull = pull.next(pull.is_down() != rng.chance(0.04));
            pull
        });
        for fired in [flat_out(&gun, 120), fitful] {
            let (mut governor, mut arrival) = (Governor::default(), 0);
            for (tick, power) in fired {
                arrival = (tick + u64::from(rng.below(3))).max(arrival);
                assert!(governor.admit(&gun, power, arrival).is_ok(), "{id} was refused at tick {tick}");
            }
        }
    }
}

#[test]
fn the_governor_holds_spam_to_the_stated_rate() {
    let kit = build::<Authority>();
    for (id, rpm) in rows(&RPM) {
        let (gun, mut governor) = (stock(kit.given(), &id), Governor::default());
        let passed =
            (0..3600).flat_map(|tick| [tick; 3]).filter(|tick| governor.admit(&gun, 1.0, *tick).is_ok()).count();
        assert!(passed as f32 <= rpm + gun.burst() as f32 + 1.0, "{id} fired {passed} rounds in a minute");
    }
}
