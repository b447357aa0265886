//! Runs worlds, and does for them everything that happens between ticks.

mod calendar;
mod changes;
mod children;
mod files;
mod link;
mod options;
mod ports;
mod reports;
mod requests;
mod screens;
pub mod server;
mod site;
mod tools;
mod visit;
mod watchdog;
mod watcher;

pub use calendar::Calendar;
pub use options::{Options, Storage};
pub use ports::restrain;

use crate::{
    Folders,
    cast::Wish,
    casting::{Agency, Veto},
    recording::Recording,
    remote::Network,
    world::{Pace, Records, Summary, World},
};
use keel_contracts::{
    Problem, TICK_HZ,
    topics::{Toast, Tone, client, net::Corrected},
};
use parking_lot::Mutex;
use site::{Role, Site, realm};
use std::{
    collections::BTreeMap,
    io,
    path::PathBuf,
    sync::{Arc, atomic::AtomicU64},
    thread::JoinHandle,
};

const GAME: usize = 0;
const TOOLS: usize = 1;
const AUTHORITY: usize = 2;
/// The worlds that one experience fills.
const PLAYERS: [usize; 3] = [GAME, TOOLS, AUTHORITY];

/// The game's world, the tools' world beside it, and any others.
pub struct Host {
    sites: Vec<Site>,
    agency: Arc<Mutex<Agency>>,
    folders: Folders,
    pace: Pace,
    calendar: Calendar,
    watcher: Option<watcher::Watcher>,
    /// The casting that is being done off the game thread.
    preparing: Option<JoinHandle<changes::Prepared>>,
    /// Counts launches and preloads, so that a preload can tell that it is no longer wanted.
    launches: Arc<AtomicU64>,
    /// Whether something has changed that no casting has seen.
    stale: bool,
    vetoes: Vec<Veto>,
    reports: reports::Reports,
    mod_assets: BTreeMap<String, PathBuf>,
    /// Those of worlds that may open later, or again.
    records: Records,
    storage: Option<Box<dyn Storage>>,
    tools: tools::Tools,
    link: link::Link,
    network: Option<Box<dyn Network>>,
    /// While there is one, the link is idle.
    visit: Option<visit::Visit>,
    watchdog: watchdog::Watchdog,
    clerk: Option<files::Clerk>,
    /// Work that must finish before the process ends.
    chores: Vec<JoinHandle<()>>,
    /// What chores have to say.
    news: Arc<Mutex<Vec<Toast>>>,
    ticks: u64,
    finished: bool,
}

impl Host {
    /// A host whose game runs nothing yet.
    pub fn new(options: Options) -> Self {
        let Options { folders, seed, pace, watch, records, storage, network, lag_ticks, calendar } = options;
        let watcher = watch.then(|| watcher::Watcher::new(&folders)).flatten();
        let (sites, preparing, stale, vetoes, reports, mod_assets, watchdog, chores, news, ticks, finished) =
            Default::default();
        let agency = Arc::new(Mutex::new(Agency::new(folders.clone())));
        let mut host = Self {
            sites,
            agency,
            folders,
            pace,
            calendar,
            watcher,
            preparing,
            launches: Arc::default(),
            stale,
            vetoes,
            reports,
            mod_assets,
            records,
            storage,
            tools: tools::Tools::default(),
            link: link::Link::new(lag_ticks),
            network,
            visit: None,
            watchdog,
            clerk: None,
            chores,
            news,
            ticks,
            finished,
        };
        host.add_site("game".to_owned(), Role::Game, seed);
        host.add_site("tools".to_owned(), Role::Tools, seed);
        host.add_site("authority".to_owned(), Role::Authority, seed);
        host.join_halves();
        let game = host.game();
        game.preset(&client::Connection::default());
        game.tap::<client::Connect>();
        game.tap::<client::HostGame>();
        game.tap::<client::Disconnect>();
        game.tap::<client::Confide>();
        game.tap::<client::Recall>();
        game.tap::<client::Forget>();
        game.tap::<client::Authorize>();
        game.tap::<client::OpenPage>();
        game.tap::<Corrected>();
        host
    }

    /// Starts an experience in the game's world, changing only the features that differ. If it
    /// cannot start, nothing changes.
    pub fn launch(&mut self, wish: Wish) -> Result<(), Vec<Problem>> {
        self.launch_in(&PLAYERS, &wish)
    }

    /// Starts a world beside the game, which ticks on a thread of its own.
    pub fn open(&mut self, name: &str, wish: &Wish, seed: u64) -> Result<(), Vec<Problem>> {
        if name.contains('/') || self.world(name).is_some() {
            return Err(vec![
                Problem::new(format!("a new world cannot be named {name:?}")).help("choose a free name with no `/`"),
            ]);
        }
        let site = self.add_site(name.to_owned(), Role::Sibling, seed);
        self.launch_in(&[site], wish).inspect_err(|_| _ = self.sites.pop())
    }

    /// The game's world.
    pub fn game(&mut self) -> &mut World {
        &mut self.sites[GAME].world
    }

    /// The game's world, to read.
    pub fn view(&self) -> &World {
        &self.sites[GAME].world
    }

    /// A world by its path: `game`, `authority`, `tools`, a sibling's name, or a child's as in `game/cabinet`.
    pub fn world(&mut self, path: &str) -> Option<&mut World> {
        self.sites.iter_mut().find(|site| site.path == path).map(|site| &mut site.world)
    }

    /// What a topic holds, as the game's world has it, or else as its authority's has.
    pub fn topic_json(&self, topic: &str) -> Option<serde_json::Value> {
        [GAME, AUTHORITY].into_iter().find_map(|site| self.sites[site].world.topic_json(topic))
    }

    /// Each child world, by its name.
    pub fn children(&mut self) -> impl Iterator<Item = (&str, &mut World)> {
        self.sites.iter_mut().filter_map(|site| {
            if let Role::Child { spec, .. } = &site.role { Some((spec.name.as_str(), &mut site.world)) } else { None }
        })
    }

    /// Takes any change that is ready, steps each world once, and then does what they ask.
    pub fn tick(&mut self) {
        let runs = self.begin_tick();
        self.hear_server();
        let has_siblings = self.sites.iter().any(|site| site.role == Role::Sibling);
        let sites =
            self.sites.iter_mut().filter(|site| runs && site.role != Role::Authority || site.role == Role::Tools);
        if has_siblings {
            let (siblings, here): (Vec<_>, Vec<_>) = sites.partition(|site| site.role == Role::Sibling);
            std::thread::scope(|threads| {
                siblings.into_iter().for_each(|site| _ = threads.spawn(|| site.world.tick()));
                here.into_iter().for_each(|site| site.world.tick());
            });
        } else {
            sites.for_each(|site| site.world.tick());
        }
        if runs {
            self.tell_server();
            self.tick_authority();
        }
        self.attend_all();
        self.report_to_tools(runs);
    }

    /// True if the game takes this tick.
    #[inline]
    fn begin_tick(&mut self) -> bool {
        self.poll_changes();
        self.poll_files();
        self.ticks += 1;
        let runs = self.tools.lets_game_run();
        if self.ticks.is_multiple_of(TICK_HZ.into()) {
            self.each_second();
        }
        if runs && (self.view().ticks() + 1).is_multiple_of(TICK_HZ.into()) {
            self.publish_date();
        }
        runs
    }

    /// On a server, the game's and the tools' worlds have no features, and only keep time.
    fn tick_empty_game(&mut self) {
        self.begin_tick();
        self.game().tick();
    }

    /// It goes by the game's clock, so that holding or rewinding the game does not move it to another tick.
    fn publish_date(&mut self) {
        let date = self.calendar.date(self.pace, self.view().ticks() + 1);
        let ticking = self.sites.iter_mut().filter(|site| !matches!(site.role, Role::Tools | Role::Template));
        ticking.for_each(|site| site.world.publish(&date));
    }

    fn each_second(&mut self) {
        self.pass_on_news();
        self.chores.retain(|chore| !chore.is_finished());
    }

    fn pass_on_news(&mut self) {
        let mut news = std::mem::take(&mut *self.news.lock());
        news.extend(self.storage.iter().flat_map(|storage| storage.notices()));
        news.iter().for_each(|toast| self.game().toast(toast));
    }

    /// Whether a feature has asked to quit.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The game's [summary](World::summary), with its authority's state, and its tools among the features.
    pub fn summary(&mut self) -> Summary {
        let mut summary = self.game().summary();
        summary.absorb(self.sites[AUTHORITY].world.summary());
        summary.features.extend(self.sites[TOOLS].world.summary().features);
        summary
    }

    /// The game's recording, up to this moment.
    pub fn recording(&mut self) -> Recording {
        let [game, authority] = [GAME, AUTHORITY].map(|site| Recording::of(&mut self.sites[site].world));
        game.with_authority(authority)
    }

    /// A model, sound or picture, by its path under `content`. A mod's comes before a stock one.
    pub fn asset(&self, path: &str) -> io::Result<Vec<u8>> {
        let stays_inside =
            std::path::Path::new(path).components().all(|part| matches!(part, std::path::Component::Normal(_)));
        let stock =
            || self.folders.content.iter().map(|folder| folder.join(path)).find(|file| stays_inside && file.is_file());
        std::fs::read(self.mod_assets.get(path).cloned().or_else(stock).ok_or(io::ErrorKind::NotFound)?)
    }

    /// Whether the game's clock is stopped, by a pause or by a tool.
    pub fn is_paused(&self) -> bool {
        self.tools.held || self.view().is_paused()
    }

    /// A number that changes whenever an asset may have.
    pub fn asset_generation(&self) -> u64 {
        self.reports.generation
    }

    /// Runs work off the game thread, and shows what it has to say.
    fn chore(&mut self, work: impl FnOnce() -> Option<Toast> + Send + 'static) {
        let news = self.news.clone();
        self.chores.push(std::thread::spawn(move || {
            let toast = work();
            news.lock().extend(toast);
        }));
    }

    fn complain(&mut self, headline: &str, problems: &[Problem]) {
        problems.iter().for_each(|problem| log::error!(target: crate::world::HOST_NAME, "{headline}: {problem}"));
        let more = if problems.len() > 1 {
            format!("\n…and {} more, in the log", problems.len() - 1)
        } else {
            String::new()
        };
        let first = problems.first().map(ToString::to_string).unwrap_or_default();
        self.game().toast(&Toast::new(format!("{headline}\n{first}{more}")).tone(Tone::Error));
    }
}

/// Stops every feature, stores what they write as they stop, and waits for unfinished work.
impl Drop for Host {
    fn drop(&mut self) {
        self.cancel_preload();
        _ = self.preparing.take().map(JoinHandle::join);
        for index in (0..self.sites.len()).rev() {
            self.sites[index].world.trace(Vec::new(), drop);
            self.close(index);
        }
        self.clerk = None;
        self.chores.drain(..).for_each(|chore| _ = chore.join());
    }
}
