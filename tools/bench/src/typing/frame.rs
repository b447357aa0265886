//! What a player waits for: a key's answer, and a frame of the busiest wave.

use crate::{
    render::{self, WINDOW},
    report::Report,
    rig::{self, Rig},
    timing::median,
};
use anyhow::{Context, Result, ensure};
use keel_contracts::{
    TICK_SECONDS,
    topics::{
        Frame,
        canvas::{Canvas, Form, Shape},
        display::Quality,
        input::Typed,
        sound::{Music, Sound},
        ui::{Fill, Screen, Theme},
    },
};
use keel_runtime::Host;
use starfall_contracts::field::{Beat, Field};

const FEATURES: [&str; 6] = ["input-map", "typing-hub", "typing-keyboard", "lexicon", "starfall", "starfall-view"];
/// The fastest tier's last ordinary wave, against a typist who falls behind, so that the sky fills.
const BUSIEST: &str = "start: (tier: 19, start_wave: 49), typist: (pace: Share(0.7))";
const WAVE_TICKS: usize = 3600;
const KEYS: usize = 50;

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&FEATURES)?;
    let rig = Rig::new()?;
    FEATURES.into_iter().try_for_each(|feature| rig.install(feature))?;
    report.case(
        "key to glyph and sound, the slowest of 50",
        "ticks",
        slowest_key(launch(&rig, "start: (tier: 19)")?)?,
        1.0,
    );

    let mut host = launch(&rig, BUSIEST)?;
    let mut frames: Vec<_> = (0..WAVE_TICKS)
        .map(|tick| {
            let ms = rig::time(|| drop(step(&mut host))).as_secs_f64() * 1e3;
            let field = host.view().get::<Field>().filter(|field| field.boss.is_none() && field.beat == Beat::Combat);
            (field.map_or(0, |field| field.targets.len()), tick, ms)
        })
        .collect();
    rig::ensure_all_active(&mut host)?;
    frames.sort_by_key(|(ships, ..)| std::cmp::Reverse(*ships));
    let (ships, peak_tick, _) = frames[0];
    let fullest = median(frames.iter().take(120).map(|(.., ms)| *ms));
    report.case(&format!("the busiest wave ({ships} ships), its tick and its views"), "ms/frame", fullest, 0.5);

    let mut played = render::played(launch(&rig, BUSIEST)?, Quality::Auto);
    (0..peak_tick.saturating_sub(60)).for_each(|_| drop(step(&mut played.host)));
    let costs = keel_shell::measure(&mut played, WINDOW, 120, 1)?;
    report.case(
        "the same, from its views to the GPU's commands",
        "ms/frame",
        render::median_ms(&costs, |cost| cost.cpu),
        0.5,
    );
    Ok(())
}

/// Past the first flight's lesson.
fn launch(rig: &Rig, settings: &str) -> Result<Host> {
    let settings = format!(r#""starfall": ({settings}), "starfall-view": (lessons: false)"#);
    let mut host = rig.launch(rig.options()?, &FEATURES, &settings)?;
    host.show(true);
    Ok(host)
}

/// A tick and a frame, with all that they show taken as the shell takes it.
fn step(host: &mut Host) -> (Vec<Shape>, usize) {
    host.tick();
    host.frame(Frame {
        delta_seconds: TICK_SECONDS,
        alpha: 1.0,
        size: WINDOW.map(|side| side as f32),
        ..Frame::default()
    });
    drop((host.take::<Screen>(), host.take::<Fill>(), host.take::<Theme>(), host.take::<Music>()));
    (host.take::<Canvas>().into_iter().flat_map(|(_, canvas)| canvas.shapes).collect(), host.take::<Sound>().len())
}

fn has_text(shapes: &[Shape], wanted: &str) -> bool {
    shapes.iter().any(|shape| match &shape.form {
        Form::Text { text, .. } => text == wanted,
        Form::Group { shapes, .. } => has_text(shapes, wanted),
        _ => false,
    })
}

/// Types keys inside words, and counts the ticks until each is on the input line and has sounded.
fn slowest_key(mut host: Host) -> Result<f64> {
    let mut waits = Vec::new();
    for _ in 0..WAVE_TICKS {
        step(&mut host);
        let field = host.view().get::<Field>().context("no run began")?;
        let mut labels = field.targets.iter().filter(|target| field.lock.is_none_or(|id| id == target.id));
        let Some(label) = labels.find_map(|target| target.label.as_ref()).filter(|_| field.beat == Beat::Combat) else {
            continue;
        };
        let typed: String =
            label.text.chars().take(usize::from(label.caret) + 1).skip(label.word_start.into()).collect();
        let key = typed.chars().last().context("a ship has no text left")?;
        host.post(&Typed { text: key.into(), sub_tick: 0.5, is_repeat: false });
        // A word's first key may be on show already, and its last takes the word away.
        if label.caret > label.word_start && usize::from(label.caret) + 1 < label.word_end() {
            let (mut has_sounded, mut is_shown) = (false, false);
            let is_answered = |_: &u32| {
                let (shapes, sounds) = step(&mut host);
                (has_sounded, is_shown) = (has_sounded || sounds > 0, is_shown || has_text(&shapes, &typed));
                has_sounded && is_shown
            };
            waits.push((1..60).find(is_answered).context("a key was never answered")?);
        }
        if waits.len() == KEYS {
            break;
        }
    }
    ensure!(waits.len() == KEYS, "only {} keys were typed", waits.len());
    Ok(waits.into_iter().max().unwrap_or_default().into())
}
