//! Shows what the shell can draw: `gallery shapes|widgets|arcade|yard|MODEL.glb play|run [SCRIPT.ron] [TICKS]`.
//!
//! A quality such as `Lowest` fixes the step, and `x0.02` scales a model.
//! It ends by printing its frame rate, and with `GALLERY_EVENTS` set it prints each input event.

mod arcade;
mod fake;
mod shapes;
mod stand;
mod widgets;
mod yard;

use fake::Fake;
use keel_contracts::{
    content::Place,
    topics::{
        display::{Display, Quality},
        input,
        ui::UiAction,
    },
};
use keel_shell::{Options, Script};
use std::{any::Any, error::Error, fmt::Debug, path::Path, process::ExitCode, time::Instant};
use widgets::Values;

fn main() -> ExitCode {
    show().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn show() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| words.iter().any(|given| given == word);
    let (arcade, widgets) = (has("arcade"), has("widgets"));
    let model =
        words.iter().map(Path::new).find(|path| path.extension().is_some_and(|ext| ext == "glb" || ext == "gltf"));
    let model_name = model.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
    let (yard, size) = (has("yard"), words.iter().find_map(|word| word.strip_prefix("x")?.parse().ok()).unwrap_or(1.0));
    let mut game = Fake::new(Values::default(), move |values, tick, stage| {
        match &model_name {
            Some(name) => return stand::show(name, size, tick, stage),
            None if yard => return yard::show(tick, stage),
            None => {}
        }
        stage.show(if arcade || widgets {
            arcade::frame(if arcade { tick } else { 0 })
        } else {
            shapes::every_shape()
        });
        if widgets {
            widgets::show(values, tick, stage);
        } else if !arcade {
            stage.surfaces.push(("cabinet".to_owned(), vec![arcade::frame(tick)]));
        }
    });
    if let Some(model) = model {
        for file in std::fs::read_dir(model.canonicalize()?.with_file_name(""))?.flatten() {
            game.assets.insert(
                file.file_name().to_string_lossy().into_owned().leak(),
                std::fs::read(file.path()).unwrap_or_default(),
            );
        }
    }
    let quality = Quality::ALL.into_iter().find(|quality| has(&format!("{quality:?}"))).unwrap_or_default();
    game.states.push(Box::new(Display { quality, ..Display::default() }));
    game.hear = |values, event| {
        values.hear(event);
        if std::env::var_os("GALLERY_EVENTS").is_some() {
            [
                print::<input::Button>,
                print::<input::Typed>,
                print::<input::KeyLabel>,
                print::<input::Focus>,
                print::<input::Pointer>,
                print::<UiAction>,
            ]
            .iter()
            .for_each(|print| print(event));
        }
    };
    let mut options = Options { ticks: words.iter().find_map(|word| word.parse().ok()), ..Options::default() };
    if let Some(path) = words.iter().find(|word| word.ends_with(".ron")) {
        options.script = Some(Script::parse(&Place::root(path, std::fs::read_to_string(path)?)?)?);
    }
    let start = Instant::now();
    let outcome = if has("run") { keel_shell::run(&mut game, options) } else { keel_shell::play(&mut game, options) }?;
    let game_seconds = outcome.ticks as f64 / f64::from(keel_contracts::TICK_HZ);
    println!(
        "{outcome:?} in {:.2?}: {:.1} frames for each second of game time",
        start.elapsed(),
        outcome.frames as f64 / game_seconds
    );
    Ok(())
}

fn print<E: Debug + 'static>(event: &dyn Any) {
    event.downcast_ref::<E>().iter().for_each(|event| println!("{event:?}"));
}
