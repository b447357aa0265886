//! What was said in the last minutes and who was sent it, so that a report can quote it. It is only ever in memory.

use crate::{
    content::Rules,
    link::{Heard, Route},
};
use keel_contracts::{prelude::*, topics::store::Owner};
use realm_contracts::{Overheard, Remark};
use std::collections::BTreeMap;

/// Between two looks for lines that are too old.
const FADE_TICKS: u32 = 30 * TICK_HZ;

#[derive(Serialize, Deserialize)]
pub struct Fade;

#[derive(Serialize, Deserialize)]
struct Line {
    remark: Remark,
    until_tick: u64,
    /// Those who may still quote it.
    hearers: Vec<Owner>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Transcript {
    /// By speaker, oldest first.
    lines: BTreeMap<Owner, Vec<Line>>,
    is_fading: bool,
}

impl Transcript {
    /// Each hearer has their own share, so a speaker cannot bury a line by talking to others.
    pub fn note(&mut self, heard: &Heard, mut hearers: Vec<Owner>, ctx: &mut Ctx) {
        hearers.retain(|hearer| *hearer != heard.from.owner);
        if hearers.is_empty() {
            return;
        }
        let (rules, at_seconds) = (ctx.content::<Rules>(), ctx.unix_seconds());
        let channel = match heard.route {
            Route::Channel(channel) => format!("{channel:?}"),
            Route::Whisper(_) => "Whisper".to_owned(),
        };
        let until_tick = ctx.game_tick() + u64::from(rules.quotable_seconds * TICK_HZ);
        let lines = self.lines.entry(heard.from.owner).or_default();
        lines.push(Line { remark: Remark { at_seconds, channel, text: heard.text.clone() }, until_tick, hearers });
        let mut counts = BTreeMap::<Owner, usize>::new();
        for line in lines.iter_mut().rev() {
            line.hearers.retain(|hearer| {
                let count = counts.entry(*hearer).or_default();
                *count += 1;
                *count <= rules.quotable_lines
            });
        }
        lines.retain(|line| !line.hearers.is_empty());
        self.fade_soon(ctx);
    }

    pub fn quote(&self, &Overheard { speaker, hearer }: &Overheard, now: u64) -> Vec<Remark> {
        let lines = self.lines.get(&speaker).into_iter().flatten();
        lines.filter(|it| now < it.until_tick && it.hearers.contains(&hearer)).map(|it| it.remark.clone()).collect()
    }

    pub fn fade(&mut self, ctx: &mut Ctx) {
        let now = ctx.game_tick();
        self.lines.retain(|_, lines| {
            lines.retain(|line| now < line.until_tick);
            !lines.is_empty()
        });
        self.is_fading = false;
        self.fade_soon(ctx);
    }

    fn fade_soon(&mut self, ctx: &mut Ctx) {
        if !self.lines.is_empty() && !std::mem::replace(&mut self.is_fading, true) {
            ctx.after(FADE_TICKS, Fade);
        }
    }
}
