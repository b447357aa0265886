//! `keel play` and `keel run`.

use crate::{
    Failure,
    args::{Play, Run, Session},
    dev::Workbench,
    link, logging,
    online::{self, Visit},
    places::{Access, Places},
    print,
    saves::Saves,
};
use keel_contracts::{Problem, TICK_HZ, topic::Kind, topics};
use keel_hosted::{Attendant, Hosted};
use keel_runtime::{Calendar, Host, Installation, Pace, text::read_ron};
use keel_shell::{Options, Outcome, Script};
use std::hash::{BuildHasher, RandomState};

/// How long `run` goes on when nothing says when to stop.
const DEFAULT_RUN_TICKS: u64 = 60 * TICK_HZ as u64;

pub fn play(Play { mut experience, mut session }: Play) -> Result<(), Failure> {
    let word = link::follow(&mut experience, &mut session)?;
    let places = Places::new(&session.installed, Access::Player)?;
    if Installation::new(places.folders.clone()).is_server(&experience) {
        let problem = Problem::new(format!("{experience} is a server, and has nothing to show"));
        return Err(problem.help(format!("run `keel serve {experience}`, and join it from its game")).into());
    }
    host(&experience, &session, &places, Pace::Live, None, |game, options| {
        word.iter().for_each(|word| game.host.post(word));
        keel_shell::play(game, options)
    })
}

pub fn run(Run { mut experience, realtime, sound, mut session }: Run) -> Result<(), Failure> {
    let word = link::follow(&mut experience, &mut session)?;
    let places = Places::new(&session.installed, Access::Visitor)?;
    let outputs = topics::all().into_iter().map(|topic| topic.info).filter(|topic| topic.kind == Kind::Output);
    let frames =
        outputs.into_iter().any(|output| session.output.trace.iter().any(|prefix| output.name.starts_with(prefix)));
    let (is_online, pace) = if session.connect.is_some() { (true, Pace::Live) } else { (false, Pace::Exact) };
    let realtime = realtime || is_online;
    let ticks = session.ticks.or((session.script.is_none() && !realtime).then_some(DEFAULT_RUN_TICKS));
    host(&experience, &session, &places, pace, None, |game, options| {
        word.iter().for_each(|word| game.host.post(word));
        game.attendant.visit = is_online.then(|| Visit::new(ticks.is_none() && session.script.is_none()));
        keel_shell::run(game, Options { ticks, realtime, sound, frames, ..options })
    })
}

/// What some commands add to a game.
pub struct Extras {
    /// Only under `keel dev`.
    workbench: Option<Workbench>,
    /// Only under `keel run --connect`.
    visit: Option<Visit>,
}

impl Attendant for Extras {
    fn tick(&mut self, host: &mut Host) {
        self.workbench.iter_mut().for_each(|workbench| workbench.attend(host));
        host.tick();
        self.visit.iter_mut().for_each(|visit| visit.note(host));
    }

    fn panel(&self) -> Option<topics::ui::Screen> {
        self.workbench.as_ref()?.panel()
    }

    fn is_over(&self) -> bool {
        self.visit.as_ref().is_some_and(Visit::is_over)
    }
}

/// Launches an experience, lets `drive` play it, and then reports and saves.
pub fn host(
    experience: &str,
    session: &Session,
    places: &Places,
    pace: Pace,
    mut workbench: Option<Workbench>,
    drive: impl FnOnce(&mut Hosted<Extras>, Options) -> Result<Outcome, Problem>,
) -> Result<(), Failure> {
    logging::start(&places.logs);
    let script = session.script.as_deref().map(|path| Script::parse(&read_ron(path)?)).transpose()?;
    let (saves, records) = places.saves.as_deref().map(Saves::open).transpose()?.unzip();
    let defaults = Options::default();
    let mut host = Host::new(keel_runtime::Options {
        folders: places.folders.clone(),
        seed: session.seed.unwrap_or_else(|| if pace == Pace::Exact { 0 } else { RandomState::new().hash_one(()) }),
        pace,
        watch: true,
        records: records.unwrap_or_default(),
        storage: saves.clone().map(|saves| Box::new(saves) as _),
        lag_ticks: (session.lag * TICK_HZ).div_ceil(1000),
        calendar: session
            .date
            .unwrap_or_else(|| if pace == Pace::Exact { Calendar::default() } else { local_calendar() }),
        network: Some(Box::new(online::client(places, defaults.secrets.clone()))),
    });
    host.trace(&session.output.trace, |traced| print::json(&traced));
    if session.record.is_some() {
        host.game().keep_whole_history();
    }
    let wish = session.lineup.wish(experience);
    match &mut workbench {
        Some(workbench) => workbench.launch(&mut host, wish),
        None => host.launch(wish),
    }?;
    if let Some(address) = &session.connect {
        host.connect(&address.to_string());
    }

    let mut game = Hosted { host, attendant: Extras { workbench, visit: None } };
    let size = session.size.unwrap_or(defaults.size);
    let played = drive(
        &mut game,
        Options { size, ticks: session.ticks, script, screenshot: session.screenshot.clone(), ..defaults },
    );
    let joined = game.attendant.visit.take().map_or(Ok(()), |visit| visit.finish(&mut game.host));
    let recorded = session.record.iter().try_for_each(|path| game.host.recording().write(path));
    for prefix in session.output.trace.iter().filter(|prefix| !game.host.has_topic_under(prefix)) {
        let problem =
            Problem::new(format!("no topic here starts with {prefix:?}, so `--trace` printed nothing for it"));
        print::problem("warning", &problem.help("the manual's list of topics has their names"));
    }
    if session.output.json {
        print::json(&game.host.summary());
    }
    drop(game);
    let problems: Vec<_> = [joined, played.map(drop), recorded, saves.map_or(Ok(()), Saves::close)]
        .into_iter()
        .filter_map(Result::err)
        .collect();
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

fn local_calendar() -> Calendar {
    let offset_seconds = time::UtcOffset::current_local_offset().map_or(0, time::UtcOffset::whole_seconds);
    Calendar { start: None, zone: topics::TimeZone { offset_seconds } }
}
