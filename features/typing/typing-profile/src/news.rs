//! Tells the player what they have earned, in whichever game they are playing.

use crate::{content::Tables, pilot::Earnings};
use keel_contracts::{prelude::*, text::figures, topics::Tone};
use typing_contracts::reward::Granted;

fn cheer(text: String, ctx: &mut Ctx) {
    ctx.send(Toast::new(text).tone(Tone::Success));
}

/// Names the first few, so that a good first run does not fill the screen.
fn listed(names: &[String]) -> String {
    match names {
        [first, second, rest @ ..] if rest.len() > 1 => format!("{first}, {second} and {} more", rest.len()),
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

pub fn of_run(earned: &Earnings, new_level: Option<u32>, ctx: &mut Ctx) {
    let sounds = &ctx.content::<Tables>().sounds;
    // Only the greatest news is sounded.
    match new_level {
        Some(new_level) => level(new_level, ctx),
        None if !earned.badges.is_empty() => ctx.send(sounds.badge.clone()),
        None if !earned.contracts.is_empty() => ctx.send(sounds.contract.clone()),
        None => {}
    }
    for (names, kind, done) in [(&earned.badges, "Badge", "earned"), (&earned.contracts, "Contract", "ready to claim")]
    {
        if !names.is_empty() {
            cheer(format!("{kind}{} {done}: {}", if names.len() > 1 { "s" } else { "" }, listed(names)), ctx);
        }
    }
}

pub fn level(level: u32, ctx: &mut Ctx) {
    let Tables { rules, sounds, .. } = ctx.content();
    let offer = if level == rules.levels.last { ". You may now ascend, on the Pilot page." } else { "" };
    cheer(format!("Level {level}: {}{offer}", rules.title(level)), ctx);
    ctx.send(sounds.level.clone());
}

pub fn claimed(xp: u64, scrap: u64, ctx: &mut Ctx) {
    cheer(format!("Claimed {} XP and {} scrap", figures(xp), figures(scrap)), ctx);
    ctx.send(ctx.content::<Tables>().sounds.claim.clone());
}

pub fn ascended(bonus: f32, ctx: &mut Ctx) {
    cheer(format!("You have ascended. Training XP and salvage now pay {:.0}% more.", bonus * 100.0), ctx);
    ctx.send(ctx.content::<Tables>().sounds.ascend.clone());
}

pub fn cleared(ctx: &mut Ctx) {
    ctx.send(Toast::new("Your typing profile is cleared."));
    ctx.send(ctx.content::<Tables>().sounds.clear.clone());
}

pub fn collected(grants: &[Granted], ctx: &mut Ctx) {
    let scrap = grants.iter().map(|granted| granted.scrap).sum();
    let cores = grants.iter().map(|granted| u64::from(granted.cores)).sum();
    let amounts = [(scrap, "scrap"), (cores, if cores == 1 { "core" } else { "cores" })];
    let amounts = amounts.into_iter().filter(|(amount, _)| *amount > 0);
    let finds = grants.iter().flat_map(|granted| &granted.finds).map(|find| find.name.clone());
    let all: Vec<_> = amounts.map(|(amount, unit)| format!("{} {unit}", figures(amount))).chain(finds).collect();
    if !all.is_empty() {
        cheer(format!("Delivered from your earlier runs: {}", listed(&all)), ctx);
    }
}

pub fn failure(why: &str, ctx: &mut Ctx) {
    ctx.send(Toast::new(format!("Your typing profile was not changed: {why}")).tone(Tone::Error));
}
