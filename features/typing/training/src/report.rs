//! Judges a finished run and hands it to the profile. The logbook changes only along with the payment.

use crate::{
    academy::Blocker,
    content::Tables,
    exercise::Exercise,
    grounds::Grounds,
    logbook::{Diploma, Logbook, ONLY},
    run::Run,
};
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{Date, TimeZone},
};
use std::{collections::BTreeMap, iter::repeat_n};
use typing_contracts::{
    passage::Sprinted,
    recording::Window,
    recording::{Heading, Status},
    run::{Dropped, Finish, Format, Milestone, Place, Placement, Receipt, fact},
};

/// How a run was judged here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Measured,
    Placed(Placement),
    Drilled {
        blockers: Vec<Blocker>,
    },
    /// With the baseline as it was before.
    Graded {
        stars: u8,
        baseline_wpm: Option<f32>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub run: Run,
    pub timeline: Vec<Window>,
    pub verdict: Verdict,
    /// These are empty unless the run counted.
    pub milestones: Vec<Milestone>,
    /// With no profile, there is none.
    pub answer: Option<Result<Receipt, Dropped>>,
}

/// Why nothing was kept. It is `None` with no profile.
struct Refusal(Option<Dropped>);

impl From<CallError> for Refusal {
    fn from(error: CallError) -> Self {
        Self((error != CallError::Absent).then(|| Dropped::Unsaved(error.to_string())))
    }
}

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Self {
        Self(Some(Dropped::Unsaved(error.to_string())))
    }
}

impl From<Dropped> for Refusal {
    fn from(dropped: Dropped) -> Self {
        Self(Some(dropped))
    }
}

impl Report {
    pub fn file(run: Run, grounds: &mut Grounds, ctx: &mut Ctx) -> Self {
        let timeline = run.timeline();
        let mut report = Self { run, timeline, verdict: Verdict::Measured, milestones: Vec::new(), answer: None };
        let answer = match report.run.exercise {
            Exercise::Placement => report.place(ctx),
            _ => report.finish(grounds, ctx),
        };
        report.answer = answer.map_or_else(|Refusal(dropped)| dropped.map(Err), |receipt| Some(Ok(receipt)));
        report.run.record(Some(Status::ended(report.has_counted())), ctx);
        if !report.has_counted() {
            report.milestones.clear();
        }
        if let (Exercise::Sprint(mode), None | Some(Ok(_))) = (&report.run.exercise, &report.answer) {
            ctx.send(Sprinted { mode: *mode, seed: report.run.seed, keys: report.run.passage.keys().to_vec() });
        }
        report
    }

    pub fn has_counted(&self) -> bool {
        matches!(self.answer, Some(Ok(_)))
    }

    /// Whether it deserves a fanfare.
    pub fn is_honoured(&self) -> bool {
        let is_news = |receipt: &Receipt| receipt.is_best || receipt.new_level.is_some();
        !self.milestones.is_empty() || self.answer.iter().flatten().any(is_news)
    }

    /// A placement is no run: it is in no History, and pays only the levels that it skips.
    fn place(&mut self, ctx: &mut Ctx) -> Result<Receipt, Refusal> {
        let passage = &self.run.passage;
        let placement = ctx.call(Place { tally: passage.result(), keys: passage.model().clone() })??;
        self.verdict = Verdict::Placed(placement);
        let has_risen = placement.granted_xp > 0;
        let xp = Vec::from_iter(has_risen.then(|| ("Placement".to_owned(), placement.granted_xp)));
        Ok(Receipt { xp, new_level: has_risen.then_some(placement.level), ..Receipt::default() })
    }

    fn finish(&mut self, grounds: &mut Grounds, ctx: &mut Ctx) -> Result<Receipt, Refusal> {
        let (logbook, receipt) = ctx.transaction::<_, Refusal>(|ctx| {
            // It is read afresh, so that one that this release cannot read is never written over.
            let mut logbook = ctx.load::<Logbook>(ONLY)?.unwrap_or_default();
            self.judge(&mut logbook, grounds, ctx);
            ctx.save(ONLY, &logbook)?;
            let receipt = ctx.call(self.account(&logbook))??;
            Ok((logbook, receipt))
        })?;
        grounds.logbook = logbook;
        Ok(receipt)
    }

    fn judge(&mut self, logbook: &mut Logbook, grounds: &Grounds, ctx: &mut Ctx) {
        let (tables, tally) = (ctx.content::<Tables>(), self.run.passage.result());
        match &self.run.exercise {
            Exercise::Placement | Exercise::Sprint(_) | Exercise::WeakKeys | Exercise::Keys(_) | Exercise::Words(_) => {
            }
            Exercise::Own(name) => {
                let next = logbook.bookmark(name, grounds.passages_in(name)) + 1;
                logbook.bookmarks.insert(name.clone(), next);
            }
            Exercise::Group(id) => {
                let Some(group) = tables.group(id) else { return };
                let mut known = grounds.known.clone();
                self.run.passage.model().keys.iter().for_each(|(key, more)| known.entry(*key).or_default().add(*more));
                let keys = group.keys_on(&grounds.layouts.chosen);
                let blockers = tables.rules.academy.blockers(&keys, &known, Some(tally.accuracy()));
                logbook.drilled_ms += u64::from(tally.active_ms);
                if blockers.is_empty() && logbook.certified.insert(id.clone()) {
                    self.milestones.push(Milestone::GroupCertified);
                }
                if logbook.diploma.is_none() && tables.groups.iter().all(|(id, _)| logbook.certified.contains(id)) {
                    let zone = ctx.get::<TimeZone>().unwrap_or_default();
                    let day = ctx.get::<Date>().map_or(0, |date| zone.day(date));
                    logbook.diploma = Some(Diploma { day, drilled_ms: logbook.drilled_ms });
                    self.milestones.push(Milestone::Graduated);
                }
                self.verdict = Verdict::Drilled { blockers };
            }
            Exercise::Lesson(id) => {
                let (before, baseline_wpm) = (logbook.stars_on(id), grounds.baseline_wpm(&self.run.title));
                let stars = tables.rules.school.stars(tally, baseline_wpm);
                self.milestones.extend((before == 0 && stars > 0).then_some(Milestone::NodeCleared));
                self.milestones.extend(repeat_n(Milestone::Star, stars.saturating_sub(before).into()));
                logbook.stars.insert(id.clone(), stars.max(before));
                self.verdict = Verdict::Graded { stars, baseline_wpm };
            }
        }
    }

    fn account(&self, logbook: &Logbook) -> Finish {
        let (Run { exercise, passage, .. }, Heading { game, mode, .. }) = (&self.run, self.run.heading());
        let (format, facts) = match exercise {
            Exercise::Group(_) => (Format::Drill, vec![(fact::GROUPS_CERTIFIED, logbook.certified.len() as u64)]),
            Exercise::Lesson(_) => {
                (Format::Drill, vec![(fact::NODES_CLEARED, logbook.cleared()), (fact::STARS, logbook.total_stars())])
            }
            Exercise::Placement | Exercise::Sprint(_) => (Format::Round, Vec::new()),
            // A text that is the player's own, or is made for them, may be as easy as they like, so it sets no best.
            _ => (Format::Drill, Vec::new()),
        };
        Finish {
            game,
            mode,
            format,
            tally: passage.result(),
            duration_ms: passage.result().active_ms,
            score: 0,
            keys: passage.model().clone(),
            trouble_words: passage.missed_words(),
            facts: BTreeMap::from_iter(facts.into_iter().map(|(name, total)| (name.to_owned(), total))),
            milestones: self.milestones.clone(),
            timeline: self.timeline.iter().map(Window::stretch).collect(),
        }
    }
}
