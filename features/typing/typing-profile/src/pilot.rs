//! All that a player has earned, and how a run changes it.

use crate::{
    board::{self, Prize},
    calendar::Calendar,
    content::{Rules, Tables},
    counts::{self, Counts, Totals},
    pace::{Paces, Showing},
};
use keel_contracts::prelude::*;
use std::{collections::BTreeMap, mem::take};
use typing_contracts::{
    measure::Tally,
    profile::Profile,
    reward::Purse,
    run::{Finish, Format, Placement},
};

#[derive(Clone, Default, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct GameRecord {
    pub xp: u64,
    pub plays: u32,
    pub best_score: u64,
}

/// The best Flight Check.
#[derive(Clone, Copy, Serialize, Deserialize, Data)]
pub struct Placed {
    pub level: u32,
    pub wpm: f32,
}

#[derive(Clone, Default, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Pilot {
    pub xp: u64,
    pub ascensions: u32,
    pub runs: u32,
    pub paces: Paces,
    pub placed: Option<Placed>,
    pub games: BTreeMap<String, GameRecord>,
    pub totals: Totals,
    /// The day on which each was earned, by its id.
    pub badges: BTreeMap<String, u32>,
    pub calendar: Calendar,
    pub prizes: Vec<Prize>,
}

/// What a run came to.
#[derive(Default)]
pub struct Earnings {
    /// Each part, with what it was for.
    pub xp: Vec<(String, u64)>,
    pub scrap: u64,
    /// The names of the badges that it earned, and of the contracts that it finished.
    pub badges: Vec<String>,
    pub contracts: Vec<String>,
}

impl Pilot {
    pub fn level(&self, rules: &Rules) -> u32 {
        rules.levels.rung(self.xp).level
    }

    pub fn ascension_bonus(&self, rules: &Rules) -> f32 {
        self.ascensions as f32 * rules.ascension.bonus
    }

    pub fn profile(&self, today: u32, rules: &Rules) -> Profile {
        let rung = rules.levels.rung(self.xp);
        Profile {
            level: rung.level,
            xp: self.xp,
            ascensions: self.ascensions,
            skill_wpm: self.paces.skill_wpm,
            baseline_wpm: self.paces.baseline_wpm,
            usual_wpm: self.paces.usual_wpm(),
            badges: self.badges.keys().cloned().collect(),
            title: rules.title(rung.level).to_owned(),
            level_xp: rung.earned,
            level_cost: rung.cost,
            ascension_bonus: self.ascension_bonus(rules),
            placed_level: self.placed.map(|placed| placed.level),
            runs: self.runs,
            streak_days: self.calendar.streak(today, &rules.streak),
            claimable: self.prizes.len() as u32,
        }
    }

    pub fn note_purse(&mut self, purse: Purse) {
        self.totals.raise(counts::GEAR, purse.gear_owned.into());
        self.totals.raise(counts::COSMETICS, purse.cosmetics_owned.into());
        self.totals.raise(counts::UPGRADE, purse.best_upgrade.into());
    }

    pub fn finish(&mut self, run: &Finish, showing: Showing, today: u32, tables: &Tables) -> Earnings {
        let (rules, counts) = (&tables.rules, counts::of_run(run, showing, tables));
        self.runs += 1;
        self.paces.note(run, rules);
        self.totals.add_all(&counts);
        let day = self.calendar.visit(today, &rules.streak);
        day.totals.add_all(&counts);
        self.totals.raise(counts::STREAK, day.streak.into());

        let mut earned = match run.format {
            Format::Performance { xp, scrap } => {
                Earnings { xp: vec![("Targets".to_owned(), xp.round() as u64)], scrap, ..Earnings::default() }
            }
            Format::Round | Format::Drill => self.pay_by_pace(run, showing, today, rules),
        };
        let xp: u64 = earned.xp.iter().map(|(_, xp)| xp).sum();
        self.gain(xp, rules);
        let game = self.games.entry(run.game.clone()).or_default();
        *game = GameRecord { xp: game.xp + xp, plays: game.plays + 1, best_score: game.best_score.max(run.score) };
        self.totals.raise(counts::GAME_RANK, rules.game_ranks.rung(game.xp).level.into());

        let pays_for_badges = !matches!(run.format, Format::Performance { .. });
        self.award_badges(&counts, pays_for_badges, today, tables, &mut earned);
        earned.contracts = self.finish_contracts(today, tables);
        earned.xp.retain(|(_, xp)| *xp > 0);
        earned
    }

    fn pay_by_pace(&mut self, run: &Finish, showing: Showing, today: u32, rules: &Rules) -> Earnings {
        let (pay, bonus) = (&rules.pay, self.ascension_bonus(rules));
        let mut xp = vec![("Typing".to_owned(), rules.pace_xp(run.tally))];
        xp.extend(rules.milestones_xp(&run.milestones));
        let mut add = |what: &str, amount| xp.push((what.to_owned(), amount));
        if !self.games.contains_key(&run.game) {
            add("First run", pay.first_run_xp);
        }
        if showing == Showing::Better {
            add("Personal best", pay.best_xp);
        }
        let day = self.calendar.visit(today, &rules.streak);
        if !std::mem::replace(&mut day.is_bonus_paid, true) {
            add("First of the day", pay.first_of_day_xp);
            add(&format!("{}-day streak", day.streak), rules.streak_xp(day.streak));
        }
        add("Welcome back", rules.comeback_xp(take(&mut self.calendar.days_away)));
        let plain: u64 = xp.iter().map(|(_, xp)| xp).sum();
        xp.push(("Ascension".to_owned(), (plain as f32 * bonus).round() as u64));
        Earnings { xp, scrap: (rules.pace_scrap(run.tally) * (1.0 + bonus)).round() as u64, ..Earnings::default() }
    }

    /// A badge's XP can bring a level that earns another.
    fn award_badges(&mut self, run: &Counts, pays: bool, today: u32, tables: &Tables, earned: &mut Earnings) {
        let mut paid = 0;
        while let Some((id, badge)) = tables
            .badges
            .iter()
            .find(|(id, badge)| !self.badges.contains_key(*id) && badge.goal.is_met(&self.totals, run))
        {
            self.badges.insert(id.to_owned(), today);
            earned.badges.push(badge.name.clone());
            let xp = if pays { tables.rules.badge_xp[badge.grade - 1] } else { 0 };
            self.gain(xp, &tables.rules);
            paid += xp;
        }
        earned.xp.push(("Badges".to_owned(), paid));
    }

    fn finish_contracts(&mut self, today: u32, tables: &Tables) -> Vec<String> {
        let mut names = Vec::new();
        for posting in board::postings(&self.calendar, today, tables) {
            if posting.headway.is_met() && !posting.is_finished {
                self.calendar.visit(today, &tables.rules.streak).finished.insert(posting.id.to_owned());
                self.prizes.push(posting.prize());
                self.totals.add(counts::CONTRACTS, 1);
                names.push(posting.contract.name.clone());
            }
        }
        names
    }

    /// Takes some of the waiting prizes. It gains their XP, and returns that with the scrap that is due.
    pub fn claim(&mut self, is_wanted: impl Fn(&Prize) -> bool, rules: &Rules) -> (u64, u64) {
        let prizes = self.prizes.extract_if(.., |prize| is_wanted(prize));
        let (xp, scrap) = prizes.fold((0, 0), |(xp, scrap), prize| (xp + prize.xp, scrap + prize.scrap));
        self.gain(xp, rules);
        (xp, scrap)
    }

    pub fn place(&mut self, tally: Tally, rules: &Rules) -> Placement {
        let (level, wpm) = (rules.placement_level(tally), tally.wpm());
        let granted_xp = rules.levels.total(level).saturating_sub(self.xp);
        self.gain(granted_xp, rules);
        self.paces.raise_to(wpm);
        self.totals.add(counts::CHECKS, 1);
        if self.placed.is_none_or(|best| (level, wpm) > (best.level, best.wpm)) {
            self.placed = Some(Placed { level, wpm });
        }
        Placement { level, granted_xp }
    }

    pub fn may_ascend(&self, rules: &Rules) -> bool {
        self.level(rules) == rules.levels.last
    }

    pub fn ascend(&mut self) {
        self.xp = 0;
        self.ascensions += 1;
        self.totals.add(counts::ASCENSIONS, 1);
    }

    fn gain(&mut self, xp: u64, rules: &Rules) {
        self.xp = self.xp.saturating_add(xp);
        self.totals.raise(counts::LEVEL, self.level(rules).into());
    }
}
