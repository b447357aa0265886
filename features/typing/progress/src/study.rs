//! What the player is looking at. It holds one screenful of History, and only while its page is open.

use crate::{
    advice::{self, Advice},
    content::Tables,
    export::Exporter,
    review::{Part, Review},
    trends::Trends,
    widget as id,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Date, TimeZone, Tone,
        ui::{Action, UiAction},
    },
};
use std::{collections::BTreeMap, ops::Range};
use typing_contracts::{
    history::{History, ReadHistory, ReadRun, RunDetail, RunSummary},
    hub::{OpenPage, Page, Pages},
    keys::KeyModel,
    practice::Practise,
    profile::Profile,
    recording::{Among, DeleteRecordings, LastRecording, ReadReels, ReadSessions, Session, Sessions},
    waves::{CompareWave, ReadWaveRecords, WaveRecords},
};

const PAGE: &str = "progress";
pub const RUNS_PER_SHEET: u32 = 8;
pub const RECORDINGS_PER_SHEET: u32 = 7;
const NO_PROFILE: &str = "There is no typing profile in this game, so no runs are kept.";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Overview,
    History,
    Recordings,
    Keyboard,
    Waves,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum RunTab {
    #[default]
    Timeline,
    Keys,
    Table,
    Rewards,
}

/// What the heat map shows.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    #[default]
    Accuracy,
    Latency,
    Presses,
}

pub const TABS: [(Tab, &str); 5] = [
    (Tab::Overview, "Overview"),
    (Tab::History, "History"),
    (Tab::Recordings, "Run analysis"),
    (Tab::Keyboard, "Keyboard"),
    (Tab::Waves, "Wave records"),
];
pub const RUN_TABS: [(RunTab, &str); 4] =
    [(RunTab::Timeline, "Timeline"), (RunTab::Keys, "Keys"), (RunTab::Table, "Table"), (RunTab::Rewards, "Rewards")];
pub const MEASURES: [(Measure, &str); 3] =
    [(Measure::Accuracy, "Accuracy"), (Measure::Latency, "Time to reach"), (Measure::Presses, "Presses")];

/// All that the page shows of the profile.
#[derive(Serialize, Deserialize)]
pub struct Digest {
    /// The names of the games that have been played, by id.
    pub games: BTreeMap<String, String>,
    pub trends: Trends,
    pub advice: Vec<Advice>,
    pub model: KeyModel,
    /// From the newest.
    pub sheet: Vec<RunSummary>,
    pub picked: Option<(RunSummary, Result<RunDetail, String>)>,
    /// One sheet of recordings, and those of the runs on History's sheet.
    pub sessions: Result<Sessions, String>,
    recorded: Vec<Session>,
    /// It has no value without Starfall.
    pub waves: Option<Vec<WaveRecords>>,
    /// The place in those of the tier that is shown, and the wave that was picked there.
    pub tier: usize,
    wave: Option<u32>,
}

impl Digest {
    pub fn sheets(&self) -> u32 {
        self.trends.career.runs.div_ceil(RUNS_PER_SHEET).max(1)
    }

    pub fn game_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.games.get(id).map_or(id, String::as_str)
    }

    pub fn recording_of(&self, run: u32) -> Option<&Session> {
        self.recorded.iter().rfind(|session| session.run == Some(run))
    }

    /// The wave that was picked, or else the one with the best score.
    pub fn comparison(&self) -> Option<CompareWave> {
        let WaveRecords { sector, tier, waves, .. } = self.waves.as_ref()?.get(self.tier)?;
        let best = waves.iter().max_by_key(|(_, (score, _))| *score).map(|(wave, _)| *wave);
        Some(CompareWave { sector: sector.clone(), tier: *tier, wave: self.wave.or(best)? })
    }

    /// Another run on the sheet, or else its first.
    fn pick(&mut self, number: Option<u32>, ctx: &mut Ctx) {
        let run = self.sheet.iter().find(|run| Some(run.number) == number).or(self.sheet.first());
        self.picked = run.map(|run| (run.clone(), detail(run.number, ctx)));
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    pub tab: Tab,
    pub run_tab: RunTab,
    pub measure: Measure,
    pub is_shifted: bool,
    /// The only game that is shown, if one is.
    pub game: Option<String>,
    /// From 0 for the newest runs.
    pub sheet: u32,
    pub recordings_sheet: u32,
    /// While the page is open: what it shows, or why it cannot.
    pub digest: Option<Result<Digest, String>>,
    /// While the page is not open, it is shown over the results of its run.
    pub review: Option<Review>,
    /// The deletion that waits for a yes.
    pub question: Option<DeleteRecordings>,
    pub exporter: Exporter,
}

pub fn history(wanted: ReadHistory, ctx: &mut Ctx) -> Result<History, String> {
    ctx.call(wanted).unwrap_or_else(|_| Err(NO_PROFILE.to_owned()))
}

pub fn detail(number: u32, ctx: &mut Ctx) -> Result<RunDetail, String> {
    ctx.call(ReadRun(number)).unwrap_or_else(|_| Err(NO_PROFILE.to_owned()))
}

pub fn reels(number: u32, ctx: &mut Ctx) -> Result<Vec<Vec<u8>>, String> {
    ctx.call(ReadReels(number)).unwrap_or_else(|_| Err(NO_PROFILE.to_owned()))
}

pub fn sessions(wanted: ReadSessions, ctx: &mut Ctx) -> Result<Sessions, String> {
    ctx.call(wanted).unwrap_or_else(|_| Err(NO_PROFILE.to_owned()))
}

fn only(number: Option<u32>) -> Range<u32> {
    number.map_or(0..0, |number| number..number + 1)
}

pub fn chosen<T: Copy + Default>(options: &[(T, &str)], index: u32) -> T {
    options.get(index as usize).map(|(option, _)| *option).unwrap_or_default()
}

impl Study {
    pub fn load(&mut self, ctx: &mut Ctx) {
        ctx.claim(&Pages(vec![Page { id: PAGE.to_owned(), title: "Progress".to_owned(), order: 59 }]));
    }

    /// A review belongs to the page, or to the results, that it was opened on.
    pub fn turn(&mut self, ctx: &mut Ctx) {
        (self.review, self.question) = (None, None);
        self.refresh(ctx);
    }

    pub fn refresh(&mut self, ctx: &mut Ctx) {
        let picked = self.digest.take().and_then(|digest| digest.ok()?.picked).map(|(run, _)| run.number);
        if ctx.get::<OpenPage>().is_some_and(|OpenPage(id)| id == PAGE) {
            self.digest = Some(self.read(picked, ctx));
            if self.tab == Tab::Recordings && self.review.is_none() {
                self.open_review(None, ctx);
            }
        } else {
            (self.sheet, self.recordings_sheet) = (0, 0);
        }
    }

    /// It reads the latest runs and one sheet, so it takes no longer as History grows.
    fn read(&mut self, picked: Option<u32>, ctx: &mut Ctx) -> Result<Digest, String> {
        let rules = &ctx.content::<Tables>().rules;
        let stretch = |through, count| ReadHistory { game: self.game.clone(), through, count };
        let History { runs, career, game_names: mut games } = history(stretch(u32::MAX, rules.searched_runs), ctx)?;
        self.sheet = self.sheet.min(career.runs.saturating_sub(1) / RUNS_PER_SHEET);
        let mut sheet = history(stretch(career.runs - self.sheet * RUNS_PER_SHEET, RUNS_PER_SHEET), ctx)?.runs;
        sheet.reverse();
        let zone = ctx.get::<TimeZone>().unwrap_or_default();
        let trends = Trends::of(career, &runs, ctx.get::<Date>().map_or(0, |date| zone.day(date)), rules);

        let recent = runs.iter().rev().take(rules.recent_runs);
        let trouble: Vec<_> = recent.filter_map(|run| Some(detail(run.number, ctx).ok()?.trouble_words)).collect();
        let model = ctx.get::<KeyModel>().unwrap_or_default();
        let is_placed = ctx.get::<Profile>().is_some_and(|profile| profile.placed_level.is_some());
        let advice = advice::advise(is_placed, trends.recent, &model, &trouble, rules);

        let (sessions, waves) = (self.read_recordings(ctx), ctx.call(ReadWaveRecords).ok());
        let of_runs = ReadSessions::latest(Among::Runs(sheet.iter().map(|run| run.number).collect()), u32::MAX);
        let recorded = self::sessions(of_runs, ctx).unwrap_or_default().listed;
        games.extend(sessions.iter().flat_map(|sessions| sessions.game_names.clone()));
        let mut digest = Digest {
            games,
            trends,
            advice,
            model,
            sheet,
            picked: None,
            sessions,
            recorded,
            waves,
            tier: 0,
            wave: None,
        };
        digest.pick(picked, ctx);
        Ok(digest)
    }

    fn among(&self) -> Among {
        self.game.clone().map_or(Among::All, Among::Game)
    }

    /// If a deletion has emptied the last sheet, it turns to the one before.
    fn read_recordings(&mut self, ctx: &mut Ctx) -> Result<Sessions, String> {
        let skip = self.recordings_sheet.saturating_mul(RECORDINGS_PER_SHEET);
        let read = sessions(ReadSessions { skip, ..ReadSessions::latest(self.among(), RECORDINGS_PER_SHEET) }, ctx)?;
        if read.listed.is_empty() && skip > 0 {
            self.recordings_sheet = read.count.saturating_sub(1) / RECORDINGS_PER_SHEET;
            return self.read_recordings(ctx);
        }
        Ok(read)
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        self.review.iter_mut().for_each(|review| review.choose(action, ctx));
        self.handle_recording(action, ctx);
        let Some(Ok(digest)) = &mut self.digest else { return };
        let shown = (self.game.clone(), self.sheet, self.recordings_sheet);
        match (action.id.as_str(), &action.kind) {
            (id::TABS, Action::Select(index)) => self.tab = chosen(&TABS, *index),
            (id::RUN_TABS, Action::Select(index)) => self.run_tab = chosen(&RUN_TABS, *index),
            (id::MEASURE, Action::Select(index)) => self.measure = chosen(&MEASURES, *index),
            (id::SHIFT, Action::Toggle(is_on)) => self.is_shifted = *is_on,
            (id::GAME, Action::Select(index)) => {
                self.game = index.checked_sub(1).and_then(|index| digest.games.keys().nth(index as usize)).cloned();
                (self.sheet, self.recordings_sheet, self.review) = (0, 0, None);
            }
            (id::TIER, Action::Select(index)) => (digest.tier, digest.wave) = (*index as usize, None),
            (id::COMPARE, Action::Click) => ctx.send_all(digest.comparison().as_slice()),
            (id::ACCURACY, Action::Click) => ctx.send(Practise::Accuracy),
            (id::MINUTE, Action::Click) => ctx.send(Practise::Minute),
            (id @ (id::EXPORT | id::EXPORT_COMPRESSED), Action::Click) => {
                let name = if id == id::EXPORT { "typing-history.json" } else { "typing-history.json.gz" };
                let runs = ctx.get::<Profile>().map_or(0, |profile| profile.runs);
                let newest = sessions(ReadSessions::latest(Among::All, 1), ctx).map(|mut all| all.listed.pop());
                match newest.map(|newest| newest.map_or(0, |session| session.number)) {
                    Ok(last) => self.exporter.start(name.to_owned(), 1..runs + 1, 1..last + 1, ctx),
                    Err(why) => {
                        ctx.send(Toast::new(why).tone(Tone::Warning));
                        self.exporter.start(name.to_owned(), 1..runs + 1, 0..0, ctx);
                    }
                }
            }
            (id::EXPORT_RUN, Action::Click) => {
                if let Some((RunSummary { number, .. }, _)) = digest.picked {
                    let recording = only(digest.recording_of(number).map(|session| session.number));
                    self.exporter.start(format!("typing-run-{number}.json"), only(Some(number)), recording, ctx);
                }
            }
            (id::ANALYSE_RUN, Action::Click) => {
                let recording = digest.picked.as_ref().and_then(|(run, _)| digest.recording_of(run.number));
                let Some(number) = recording.map(|session| session.number) else { return };
                let newer = ReadSessions { numbers: (number + 1, u32::MAX), ..ReadSessions::latest(self.among(), 0) };
                let place = sessions(newer, ctx).map_or(0, |newer| newer.count);
                (self.tab, self.recordings_sheet) = (Tab::Recordings, place / RECORDINGS_PER_SHEET);
                self.open_review(Some(number), ctx);
            }
            (id, Action::Click) => {
                let number = |prefix| id.strip_prefix(prefix).and_then(|number| number.parse::<u32>().ok());
                if let Some(run) = number(id::RUN) {
                    digest.pick(Some(run), ctx);
                } else if let Some(wave) = number(id::WAVE) {
                    digest.wave = Some(wave);
                } else if let Some(advice) = number(id::PRACTISE).and_then(|place| digest.advice.get(place as usize)) {
                    ctx.send(advice.practice());
                } else if let Some(recording) = number(id::RECORDING) {
                    self.open_review(Some(recording), ctx);
                }
            }
            _ => {}
        }
        self.sheet = id::SHEET.turn(self.sheet, action);
        self.recordings_sheet = id::RECORDINGS.turn(self.recordings_sheet, action);
        if shown != (self.game.clone(), self.sheet, self.recordings_sheet) {
            self.refresh(ctx);
        } else if self.tab == Tab::Recordings && self.review.is_none() {
            self.open_review(None, ctx);
        }
    }

    /// With no number, it is the newest on the list.
    fn open_review(&mut self, number: Option<u32>, ctx: &mut Ctx) {
        let Some(Ok(Digest { sessions: Ok(sessions), .. })) = &self.digest else { return };
        let number = number.or(sessions.listed.last().map(|session| session.number));
        let part = self.review.as_ref().map(|review| review.part).unwrap_or_default();
        self.review = number.and_then(|number| Review::open(number, part, ctx));
    }

    /// What can be done with the recording under review, on the page or over a run's results.
    fn handle_recording(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let session = self.review.as_ref().map(|review| &review.session);
        match (action.id.as_str(), &action.kind) {
            (id::OPEN, Action::Click) => {
                self.review = ctx.get().and_then(|LastRecording(last)| Review::open(last, Part::default(), ctx));
            }
            (id::CLOSE, Action::Click) | (id::OVERLAY, Action::Back) => self.review = None,
            (id::EXPORT_RECORDING, Action::Click) => {
                if let Some(session) = session {
                    let name = format!("typing-recording-{}.json", session.number);
                    self.exporter.start(name, only(session.run), only(Some(session.number)), ctx);
                }
            }
            (id::DELETE, Action::Click) => self.question = session.map(|it| DeleteRecordings::One(it.number)),
            (id::DELETE_ALL, Action::Click) => self.question = Some(DeleteRecordings::All),
            (id::CANCEL, Action::Click) | (id::QUESTION, Action::Back) => self.question = None,
            (id::CONFIRM, Action::Click) => {
                let Some(wanted) = self.question.take() else { return };
                match ctx.call(wanted).unwrap_or_else(|_| Err(NO_PROFILE.to_owned())) {
                    Ok(()) => ctx.send(ctx.content::<Tables>().look.deleted.clone()),
                    Err(why) => return ctx.send(Toast::new(why).tone(Tone::Error)),
                }
                self.review = None;
                self.refresh(ctx);
            }
            _ => {}
        }
    }
}
