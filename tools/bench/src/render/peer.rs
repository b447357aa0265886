//! The same two crowds in Keel and in Bevy: what a frame costs each, and whether their pictures agree.

use super::{played, thread_time};
use crate::{
    report::Report,
    rig::{self, Rig},
};
use anyhow::{Context, Result, ensure};
use keel_bench_fixtures::{
    SPRITE_FILE,
    crowds::{PICTURE_TICK, SIZE, sprites},
};
use keel_contracts::topics::display::Quality;
use std::{
    fs::{self, File},
    io::BufReader,
    path::Path,
    process::Command,
};

struct Crowd {
    name: &'static str,
    /// The settings of `bench-scene`.
    show: &'static str,
    /// The ways in which the peer can draw it. The quickest counts.
    ways: &'static [&'static str],
    /// Past this percentage, the two have not drawn the same thing.
    most_difference: f64,
}

const SPRITE_WAYS: &[&str] = &["sprites", "sprites-unculled", "sprites-masked"];

const CROWDS: [Crowd; 3] = [
    Crowd {
        name: "lit cubes",
        show: "Cubes",
        ways: &["cubes", "cubes-gpu-culled", "cubes-direct"],
        most_difference: 10.0,
    },
    Crowd { name: "sprites", show: "Sprites", ways: SPRITE_WAYS, most_difference: 1.0 },
    Crowd { name: "stamps", show: "Stamps", ways: SPRITE_WAYS, most_difference: 1.0 },
];

pub fn run(report: &mut Report, rig: &Rig) -> Result<()> {
    let peer = rig::peers("tools/peers/renderer")?.join("bevy-renderer");
    let pictures = rig::built()?.with_file_name("pictures");
    fs::create_dir_all(&pictures)?;
    save(&rig.path(SPRITE_FILE), [sprites::SIDE; 2], png::ColorType::Rgba, &sprites::texels())?;

    for Crowd { name, show, ways, most_difference } in CROWDS {
        let picture = |engine: &str| pictures.join(format!("{}-{engine}.png", show.to_lowercase()));
        let (keel_ms, ours) = (keel(rig, show, &picture("keel"))?, load(&picture("keel"))?);
        let mut tries = Vec::new();
        for way in ways {
            let bevy_ms = rig::ask(Command::new(&peer).arg(way).arg(rig.path(way)))?;
            tries.push((bevy_ms, way));
        }
        let (bevy_ms, way) = tries.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).context("the peer has no way")?;
        let theirs = fs::read(rig.path(way))?;
        save(&picture("bevy"), SIZE, png::ColorType::Rgb, &theirs)?;

        let (case, peer_name) = (format!("10,000 moving {name}"), format!("Bevy 0.19 ({way})"));
        report.beside(&format!("{case}, CPU, rasterising aside"), "ms/frame", keel_ms, 0.5, (&peer_name, bevy_ms));
        let difference = difference_percent(&ours, &theirs);
        report.case(&format!("{case}, difference from Bevy's picture"), "%", difference, most_difference);
        ensure!(difference <= most_difference, "the {name} differ, so their times do not compare: see {pictures:?}");
    }
    Ok(())
}

/// Saves a crowd's picture, and says what a frame costs with its tick.
fn keel(rig: &Rig, show: &str, picture: &Path) -> Result<f64> {
    let mut options = rig.options()?;
    options.folders.content.push(rig.path(""));
    let host = rig.launch(options, &["bench-scene"], &format!("\"bench-scene\": {show}"))?;
    let played = &mut played(host, Quality::Medium);
    let (ticks, screenshot) = (Some(PICTURE_TICK.into()), Some(picture.to_owned()));
    keel_shell::run(played, keel_shell::Options { size: SIZE, ticks, screenshot, ..Default::default() })?;

    let (mut frames, mut failure) = (keel_shell::frames(played, SIZE, 1), None);
    let milliseconds = thread_time::milliseconds_each(|| failure = frames.next().and_then(Result::err))?;
    drop(frames);
    failure.map_or(Ok(()), Err)?;
    rig::ensure_all_active(&mut played.host).map(|()| milliseconds)
}

/// As a share of how bright the pictures are, so that a black backdrop does not flatter them.
fn difference_percent(ours: &[u8], theirs: &[u8]) -> f64 {
    let total = |level: fn(u8, u8) -> u8| ours.iter().zip(theirs).map(|(a, b)| f64::from(level(*a, *b))).sum::<f64>();
    100.0 * total(u8::abs_diff) / total(u8::max)
}

fn save(path: &Path, [width, height]: [u32; 2], color: png::ColorType, samples: &[u8]) -> Result<()> {
    let mut encoder = png::Encoder::new(File::create(path)?, width, height);
    encoder.set_color(color);
    Ok(encoder.write_header()?.write_image_data(samples)?)
}

fn load(path: &Path) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    reader.next_frame(&mut samples)?;
    Ok(samples)
}
