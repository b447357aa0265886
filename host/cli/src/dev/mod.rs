//! `keel dev`: plays, and rebuilds and swaps code as its source is saved.

mod builder;
mod panel;

use crate::{
    Failure,
    args::Dev,
    cargo::{Build, Built},
    places::{Access, Places},
    play, print, project,
};
use builder::{Builder, News};
use keel_contracts::{Problem, topics::ui::Screen};
use keel_package::stock::{self, is_checkout};
use keel_runtime::{Host, Pace, Wish, mods::Workshop};
use keel_shell::Options;
use std::path::{Path, PathBuf};

pub fn dev(Dev { experience, headless, session }: Dev) -> Result<(), Failure> {
    let mut places = Places::new(&session.installed, Access::Visitor)?;
    let own_checkout = Some(places.stock.root.clone()).filter(|root| is_checkout(root));
    let folder = project::enclosing(|folder| project::is_mod(folder) || is_checkout(folder)).or(own_checkout);
    let folder = folder.ok_or_else(project::not_in_a_mod)?;

    let workbench = if project::is_mod(&folder) {
        let build = project::prepare(&folder, &places.stock.sdk)?;
        let workshop = Workshop { path: folder.clone(), libraries: Vec::new() };
        Workbench::open(&folder, None, build, Some(workshop))?
    } else {
        let workbench = Workbench::open(&folder, Some(&["features", "contracts"]), Some(stock_build(&folder)?), None)?;
        // This program may have come from elsewhere than the checkout that is being worked on.
        let folders = &mut places.folders;
        folders
            .features
            .splice(..0, workbench.libraries.first().and_then(|library| library.parent()).map(Path::to_owned));
        folders.features.dedup();
        (folders.content, folders.experiences) = (vec![folder.join("content")], vec![folder.join("experiences")]);
        workbench
    };
    play::host(&experience, &session, &places, Pace::Live, Some(workbench), |game, options| match headless {
        true => keel_shell::run(game, Options { realtime: true, frames: true, ..options }),
        false => keel_shell::play(game, options),
    })
}

/// Every feature, of which cargo rebuilds those that a change reaches. The program has no library, so it is never
/// built. Selecting it keeps each dependency's cargo features as `cargo play` has them, so they share one build.
fn stock_build(checkout: &Path) -> Result<Build, Problem> {
    let features =
        stock::features(checkout).map_err(|error| Problem::new(format!("cannot list the features: {error}")))?;
    let packages = features.iter().map(String::as_str).chain([env!("CARGO_PKG_NAME")]);
    Ok(Build::new(checkout).args(["--keep-going"]).args(packages.flat_map(|package| ["--package", package])))
}

/// The game's side of the work: it takes each build, and says how the last one went.
pub struct Workbench {
    builder: Builder,
    /// With none, the work is on the stock features.
    workshop: Option<Workshop>,
    libraries: Vec<PathBuf>,
    errors: Vec<Problem>,
    is_building: bool,
    /// An experience that cannot start until there is a good build.
    waiting: Option<Wish>,
}

impl Workbench {
    /// Waits for the first build.
    fn open(
        folder: &Path,
        only: Option<&'static [&'static str]>,
        build: Option<Build>,
        workshop: Option<Workshop>,
    ) -> Result<Self, Problem> {
        let (builder, built) = Builder::start(folder, only, build)?;
        let (libraries, errors, is_building, waiting) = Default::default();
        let mut workbench = Self { builder, workshop, libraries, errors, is_building, waiting };
        workbench.note(built);
        Ok(workbench)
    }

    /// After a failed build, the game opens even if the experience cannot start yet.
    pub fn launch(&mut self, host: &mut Host, wish: Wish) -> Result<(), Vec<Problem>> {
        self.hand_over(host);
        match host.launch(wish.clone()) {
            Err(problems) if !self.errors.is_empty() => {
                problems.iter().for_each(|problem| print::problem("warning", problem));
                self.waiting = Some(wish);
                Ok(())
            }
            launched => launched,
        }
    }

    /// Call it before each tick.
    pub fn attend(&mut self, host: &mut Host) {
        while let Some(news) = self.builder.news() {
            match news {
                News::Building => self.is_building = true,
                News::Edited => self.reload(host),
                News::Built(built) => {
                    self.note(built);
                    self.reload(host);
                }
            }
        }
    }

    pub fn panel(&self) -> Option<Screen> {
        panel::panel(&self.errors, self.is_building, self.waiting.is_none())
    }

    fn note(&mut self, built: Built) {
        self.is_building = false;
        match built {
            Ok(libraries) => (self.libraries, self.errors) = (libraries, Vec::new()),
            Err(errors) => self.errors = errors,
        }
    }

    fn hand_over(&mut self, host: &mut Host) {
        if let Some(workshop) = &mut self.workshop {
            workshop.libraries.clone_from(&self.libraries);
            host.work_on(workshop.clone());
        }
    }

    fn reload(&mut self, host: &mut Host) {
        // Handing over waits for any swap that is being prepared, so it is done only when needed.
        if self.workshop.as_ref().is_some_and(|workshop| workshop.libraries != self.libraries) {
            self.hand_over(host);
        }
        host.reload_soon();
        if let Some(wish) = self.waiting.take_if(|_| !self.libraries.is_empty())
            && let Err(problems) = host.launch(wish.clone())
        {
            (self.errors, self.waiting) = (problems, Some(wish));
        }
    }
}
