//! One recording under study: what is asked of it, and the latest answer.

use crate::{
    analysis::{Examine, Filter, Findings, Query, Report, Thresholds},
    content::Tables,
    study::{self, chosen},
    widget as id,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};
use typing_contracts::{
    measure::Tally,
    practice::Practise,
    recording::{Among, Cut, ReadSessions, Session, Status, WINDOWS_MS},
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Part {
    #[default]
    Timeline,
    Table,
    Targets,
    Patterns,
    Trend,
    Keystrokes,
    Method,
}

pub const PARTS: [(Part, &str); 7] = [
    (Part::Timeline, "Timeline"),
    (Part::Table, "Table"),
    (Part::Targets, "Targets"),
    (Part::Patterns, "Patterns"),
    (Part::Trend, "Trend"),
    (Part::Keystrokes, "Keystrokes"),
    (Part::Method, "Method"),
];

#[derive(Serialize, Deserialize)]
pub struct Review {
    pub session: Session,
    pub game_name: String,
    pub query: Query,
    /// It has no value until the first answer. After that, the last answer stays until the next comes.
    pub report: Option<Result<Report, String>>,
    pub part: Part,
    /// The window that the chart describes, and the page of a table. Both count from 0.
    pub cursor: u32,
    pub page: u32,
    pub is_pooled: bool,
    /// The completed among the latest recordings with its heading, from the oldest.
    pub trend: Vec<Tally>,
    /// The others with its heading whose keys are pooled, finished or not.
    alike: Vec<u32>,
}

impl Review {
    pub fn open(number: u32, part: Part, ctx: &mut Ctx) -> Option<Self> {
        let session = study::sessions(ReadSessions::numbered(number, number), ctx).ok()?.listed.pop()?;
        let (rules, mut bytes) = (&ctx.content::<Tables>().rules, 0_u32);
        let like = ReadSessions::latest(Among::Like(session.heading.clone()), rules.searched_runs);
        let sessions = study::sessions(like, ctx).ok()?;
        let group = || sessions.listed.iter();
        let alike = group().rev().filter(|other| other.number != number).take_while(|other| {
            bytes = bytes.saturating_add(other.bytes);
            bytes <= rules.pooled_bytes
        });
        let window_ms = Cut::fitting(session.duration_ms).window_ms;
        let game = &session.heading.game;
        let mut review = Self {
            game_name: sessions.game_names.get(game).unwrap_or(game).clone(),
            query: Query { recording: number, filter: Filter::All, window_ms, log_page: 0 },
            report: None,
            part,
            cursor: 0,
            page: 0,
            is_pooled: true,
            trend: group().filter(|other| other.status == Status::Completed).map(|other| other.tally).collect(),
            alike: alike.map(|other| other.number).collect(),
            session,
        };
        review.ask(ctx);
        Some(review)
    }

    fn ask(&mut self, ctx: &mut Ctx) {
        let rules = &ctx.content::<Tables>().rules;
        let thresholds = Thresholds { min_presses: rules.min_presses, min_mistakes: rules.min_mistakes };
        match study::reels(self.session.number, ctx) {
            Ok(reels) => {
                let alike = self.alike.iter().filter_map(|number| study::reels(*number, ctx).ok()).collect();
                ctx.start_job(Examine { query: self.query, reels, alike, thresholds });
            }
            Err(why) => self.report = Some(Err(why)),
        }
    }

    pub fn answer(&mut self, (query, report): (Query, Result<Report, String>)) {
        if query == self.query {
            self.report = Some(report);
        }
    }

    pub fn findings<'a>(&self, report: &'a Report) -> &'a Findings {
        if self.is_pooled { &report.pooled } else { &report.findings }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let Some(Ok(report)) = &self.report else { return };
        let asked = self.query;
        match (action.id.as_str(), &action.kind) {
            (id::PARTS, Action::Select(index)) => (self.part, self.page) = (chosen(&PARTS, *index), 0),
            (id::FILTER, Action::Select(index)) => {
                (self.query.filter, self.page) = (report.filters.get(*index as usize).copied().unwrap_or_default(), 0);
            }
            (id::WINDOW, Action::Select(index)) => {
                let window_ms = WINDOWS_MS.get(*index as usize).copied().unwrap_or(asked.window_ms);
                self.cursor = self.cursor.saturating_mul(asked.window_ms) / window_ms;
                (self.query.window_ms, self.page) = (window_ms, 0);
            }
            (id::POOLED, Action::Toggle(is_on)) => self.is_pooled = *is_on,
            (id::DRILL, Action::Click) => ctx.send(Practise::Keys(self.findings(report).drill())),
            (name, Action::Click | Action::Focus) if name.starts_with(id::POINT) => {
                self.cursor = name[id::POINT.len()..].parse().unwrap_or(self.cursor);
            }
            _ => {
                self.page = id::ROWS.turn(self.page, action);
                self.cursor = id::CURSOR.turn(self.cursor, action);
            }
        }
        if self.part == Part::Keystrokes {
            self.query.log_page = self.page;
        }
        if self.query != asked {
            self.ask(ctx);
        }
    }
}
