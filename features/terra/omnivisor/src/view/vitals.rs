//! Top left: Shield, Armor and Health, and what ails the player.

use super::{
    Readout,
    chrome::{Bar, MARGIN, SEAT, figure, label, share},
};
use crate::content::Palette;
use keel_contracts::{
    prelude::*,
    topics::canvas::{Color, Shape},
};
use terra_contracts::{Channel, Pools, Status, Vitals};

const PLATE: f32 = 84.0;
const CHIP: [f32; 2] = [94.0, 20.0];
const CHIP_GAP: f32 = 5.0;
const CHIPS_ACROSS: usize = 3;
/// The share of a bar that its afterimage loses each second.
const DRAIN: f32 = 0.55;

pub fn each(pools: Pools) -> [f32; 3] {
    [pools.shield, pools.armor, pools.health]
}

pub fn colors(vitals: &Vitals, colors: &Palette) -> [Color; 3] {
    let tint = |own| if vitals.overshield > 0.0 { colors.overshield } else { own };
    [tint(colors.shield), tint(colors.armor), colors.health]
}

pub fn drain(afterimage: Pools, vitals: &Vitals, seconds: f32) -> Pools {
    let [shield, armor, health] = [0, 1, 2]
        .map(|bar| (each(afterimage)[bar] - each(vitals.full)[bar] * DRAIN * seconds).max(each(vitals.now)[bar]));
    Pools { shield, armor, health }
}

fn chips(hud: &Readout) -> usize {
    hud.statuses.0.len() + usize::from(hud.vitals.overshield > 0.0)
}

/// How far down the seat reaches from its margin.
pub fn height(hud: &Readout) -> f32 {
    PLATE + chips(hud).div_ceil(CHIPS_ACROSS) as f32 * (CHIP[1] + CHIP_GAP)
}

pub fn draw(hud: &Readout, afterimage: Pools) -> Shape {
    let (vitals, palette) = (&hud.vitals, hud.colors);
    let alarm = hud.is_critical().then(|| palette.foe.mix(palette.text, 0.5 - 0.5 * hud.pulse(1.5)));
    let mut shapes = vec![hud.plate([0.0; 2], [SEAT, PLATE], alarm.unwrap_or(palette.chrome))];
    for (row, (name, cells, thickness)) in
        [("Shield", 16, 9.0), ("Armor", 6, 9.0), ("Health", 1, 12.0)].into_iter().enumerate()
    {
        let (now, full, y) = (each(vitals.now)[row], each(vitals.full)[row], 19.0 + 23.0 * row as f32);
        let color = alarm.filter(|_| row == 2).unwrap_or(colors(vitals, palette)[row]);
        let bar = Bar { at: [80.0, y - thickness / 2.0], size: [156.0, thickness], cells };
        shapes.extend([
            label(name, [16.0, y], 12.0, color),
            hud.gauge(bar, share(each(afterimage)[row], full), palette.foe),
            bar.fill(share(now, full), color),
            figure(now.ceil(), [SEAT - 14.0, y], 16.0, if now > 0.0 { palette.text } else { palette.foe }),
        ]);
    }
    let overshield = (vitals.overshield > 0.0).then_some(("Overshld", vitals.overshield, palette.overshield));
    let ailments = hud.statuses.0.iter().map(|(status, until)| {
        let (name, channel) = describe(*status);
        (name, until.saturating_sub(hud.moment.me.seen_tick) as f32 * TICK_SECONDS, channel.color())
    });
    for (index, (name, number, color)) in overshield.into_iter().chain(ailments).enumerate() {
        let x = (index % CHIPS_ACROSS) as f32 * (CHIP[0] + CHIP_GAP);
        let y = PLATE + CHIP_GAP + (index / CHIPS_ACROSS) as f32 * (CHIP[1] + CHIP_GAP);
        shapes.extend([
            hud.cell([x, y], CHIP, color.fade(0.7)),
            label(name, [x + 7.0, y + 10.0], 10.0, color),
            figure(number.ceil().min(999.0), [x + CHIP[0] - 6.0, y + 10.0], 10.0, palette.text),
        ]);
    }
    Shape::group(shapes).at([MARGIN; 2])
}

/// A status's name, and the channel whose colour it takes.
fn describe(status: Status) -> (&'static str, Channel) {
    match status {
        Status::Burning => ("Burning", Channel::Thermal),
        Status::Chilled => ("Chilled", Channel::Cryo),
        Status::Frozen => ("Frozen", Channel::Cryo),
        Status::Shocked => ("Shocked", Channel::Arc),
        Status::Poisoned => ("Poisoned", Channel::Toxin),
        Status::Bleeding => ("Bleeding", Channel::Kinetic),
        Status::Unhealing => ("No heal", Channel::Isotopic),
        Status::Exposed => ("Exposed", Channel::Fission),
    }
}
