//! The wave cycle: the cards and cues on which a run stands still, and the waves between them.

use super::{Run, ticks_to_ms};
use crate::{
    library::Book,
    plan::{self, Plan},
};
use keel_contracts::Rng;
use starfall_contracts::field::{Beat, CueReason, Ending, Happening, Spoils, Wave, WaveResult};
use typing_contracts::measure::Tally;

impl Run {
    pub(super) fn step_card(&mut self, book: &Book) {
        let (beats, is_race) = (&book.rules.tuning.beats, self.is_race());
        let shown_ms = ticks_to_ms(self.frame - self.beat_frame);
        let is_quiet = is_race || ticks_to_ms(self.frame - self.key_frame) >= beats.quiet_ms;
        let count_down = |left_ms: &mut u32| {
            *left_ms = left_ms.saturating_sub(shown_ms - ticks_to_ms(self.frame - 1 - self.beat_frame));
            *left_ms == 0
        };
        let is_over = match &mut self.beat {
            Beat::Combat => false,
            Beat::Cue { left_ms, .. } => count_down(left_ms) && is_quiet,
            Beat::BossFalling { left_ms } => count_down(left_ms),
            Beat::Preflight { left_ms, is_armed } | Beat::WaveSummary { left_ms, is_armed, .. } => {
                *is_armed = shown_ms >= beats.skip_ms && !is_race;
                count_down(left_ms)
            }
            Beat::BossIntro { .. } | Beat::BossVictory { .. } if is_race => shown_ms >= beats.preflight_ms,
            Beat::BossIntro { is_armed } | Beat::BossVictory { is_armed, .. } | Beat::Over { is_armed, .. } => {
                *is_armed = shown_ms >= beats.arm_ms;
                false
            }
        };
        if is_over {
            self.leave_beat(book);
        }
    }

    fn enter(&mut self, beat: Beat) {
        (self.beat, self.beat_frame) = (beat, self.frame);
    }

    /// Nothing that was being typed crosses onto a card.
    pub(super) fn enter_card(&mut self, beat: Beat) {
        self.let_go();
        self.errors.clear();
        self.end_repair();
        self.enter(beat);
    }

    pub(super) fn enter_preflight(&mut self, book: &Book) {
        self.enter(Beat::Preflight { left_ms: book.rules.tuning.beats.preflight_ms, is_armed: false });
    }

    /// Freezes the fighting while the player reads a new prompt. A repair has the keyboard, so it needs none.
    pub(super) fn cue(&mut self, book: &Book, reason: CueReason) {
        if self.powers.repair.is_some() {
            return;
        }
        let beats = &book.rules.tuning.beats;
        let is_handoff = reason == CueReason::Passage;
        self.enter(Beat::Cue { reason, left_ms: if is_handoff { beats.handoff_ms } else { beats.cue_ms } });
        self.news.push(Happening::Cue(reason));
    }

    /// Keeps a passage that has ended in sight while the hands stop, so that its unread words become no mistakes.
    pub(super) fn see_out(&mut self, book: &Book, reason: CueReason) {
        if self.powers.repair.is_some() {
            return self.replace_passage(book, reason);
        }
        self.stop_clock();
        self.is_outgoing = true;
        self.enter(Beat::Cue { reason, left_ms: book.rules.tuning.beats.outgoing_ms });
        self.news.push(Happening::Cue(reason));
    }

    pub(super) fn leave_beat(&mut self, book: &Book) {
        match self.beat {
            Beat::Combat | Beat::Over { .. } => {}
            Beat::Cue { reason, .. } => {
                if self.is_outgoing {
                    self.replace_passage(book, reason);
                    self.is_outgoing = false;
                }
                self.enter(Beat::Combat);
                self.news.push(Happening::Ready);
            }
            Beat::Preflight { .. } => self.begin_wave(book),
            Beat::WaveSummary { .. } => {
                self.wave += 1;
                self.begin_wave(book);
            }
            Beat::BossIntro { .. } => {
                self.open_phase(book);
                self.cue(book, CueReason::Phase);
            }
            Beat::BossFalling { .. } => {
                let spoils = Spoils {
                    result: self.results.last().copied().unwrap_or_default(),
                    flares_restored: self.flares_restored,
                    checkpoint: Some(self.wave + 1).filter(|wave| self.sector.is_group_start(*wave) && !self.is_race()),
                    ..Spoils::default()
                };
                self.enter(Beat::BossVictory { is_armed: false, spoils });
            }
            Beat::BossVictory { .. } => {
                self.fight = None;
                if self.wave >= self.sector.last_wave() {
                    return self.end(Ending::Cleared);
                }
                if !self.is_race() {
                    self.ship.hull = self.stats().hull;
                }
                self.wave += 1;
                self.plan = Plan::default();
                self.enter_preflight(book);
            }
        }
    }

    /// Each wave has a stream of its own, so that it does not depend on the waves before it.
    fn wave_dice(&self) -> Rng {
        Rng::new(self.setup.seed ^ u64::from(self.wave).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn begin_wave(&mut self, book: &Book) {
        (self.opening, self.escaped, self.damage) = (self.ledger.totals, 0, 0.0);
        (self.ship.assists_used, self.powers.rocks) = (0, 0);
        (self.plan, self.plan_ms) = (Plan::default(), 0.0);
        let rung = self.rung(book);
        (self.deck.rung, self.spares.rung) = (rung, rung);
        self.news.push(Happening::WaveBegan(self.wave));
        if self.sector.is_boss(self.wave) {
            let (id, lap) = self.sector.boss(self.sector.group(self.wave));
            let id = id.to_owned();
            if self.meet(book, &id, lap) {
                return self.enter_card(Beat::BossIntro { is_armed: false });
            }
        }
        let (tier, mut dice) = (self.setup.mission.tier, self.wave_dice());
        (self.plan, self.window) = plan::wave(book, &self.sector, tier, self.wave, &mut dice, &mut self.deck);
        self.news.extend(self.window.as_ref().map(|window| Happening::EventBegan(window.id.clone())));
        self.enter(Beat::Combat);
    }

    pub(super) fn close_wave(&mut self, is_cleared: bool) -> WaveResult {
        self.let_go();
        self.ledger.totals.waves_cleared += u32::from(is_cleared);
        let (now, then) = (self.ledger.totals, self.opening);
        let result = WaveResult {
            wave: self.wave,
            asked_wpm: self.asked_wpm(),
            tally: Tally {
                correct: now.tally.correct - then.tally.correct,
                typed: now.tally.typed - then.tally.typed,
                active_ms: now.tally.active_ms - then.tally.active_ms,
            },
            score: now.score - then.score,
            scrap: now.scrap - then.scrap,
            kills: now.kills - then.kills,
            escaped: self.escaped,
            damage: self.damage,
            hull: self.hull_share(),
            is_cleared,
        };
        self.results.push(result);
        self.news.extend(is_cleared.then_some(Happening::WaveCleared(self.wave)));
        result
    }

    pub(super) fn clear_wave(&mut self, book: &Book) {
        self.close_window(book);
        let cleared = self.close_wave(true);
        if self.wave >= self.sector.last_wave() {
            return self.end(Ending::Cleared);
        }
        self.mend(self.stats().regen);
        let (left_ms, next) = (book.rules.tuning.beats.summary_ms, self.briefing(book, self.wave + 1));
        self.enter_card(Beat::WaveSummary { left_ms, is_armed: false, cleared, next });
    }

    pub(super) fn end(&mut self, ending: Ending) {
        if ending != Ending::Cleared {
            self.close_wave(false);
        }
        self.enter_card(Beat::Over { ending, is_armed: false });
        self.news.push(Happening::Ended(ending));
    }

    /// A wave as it is forecast. An event may change its formation.
    pub(super) fn briefing(&self, book: &Book, number: u32) -> Wave {
        let (rules, sector, is_boss) = (&book.rules, &self.sector, self.sector.is_boss(number));
        let title = if is_boss {
            let boss = rules.bosses.get(sector.boss(sector.group(number)).0);
            boss.map(|boss| boss.in_sector(&self.setup.mission.sector).0)
        } else {
            rules.formations.get(sector.formation(number)).map(|formation| formation.name.as_str())
        };
        Wave {
            number,
            asked_wpm: sector.wave_wpm(self.setup.mission.tier, number),
            is_boosted: !is_boss && sector.stage(number) > 1.0,
            title: title.unwrap_or_default().to_owned(),
            is_boss,
            progress: 0.0,
        }
    }
}
