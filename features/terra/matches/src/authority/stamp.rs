//! Working out the Results: outcomes, standings, scores and Triumphs.

use super::{contest::Contest, entrant::Entrant};
use crate::{
    content::{Feat, Rules},
    recap::{Ending, Line, Outcome, Recap, Score, Tally, TeamLine, best_of},
};
use realm_contracts::Placing;
use std::cmp::{Ordering, Reverse};

impl Contest {
    pub fn stamp(&self, ending: Option<Ending>, rules: &Rules) -> Recap {
        let (mode, sides) = (self.fixture.mode, if self.fixture.mode.has_teams() { 0..2 } else { 0..0 });
        let team = |side: usize| TeamLine {
            name: rules.arena.sides[side].name.clone(),
            score: self.scores[side],
            standing: 1 + u8::from(self.scores[side] < self.scores[1 - side]),
        };
        let teams: Vec<_> = sides.map(team).collect();
        let took_part = |(_, it): &(u8, &Entrant)| it.is_player() || it.body.is_some() || it.tally.seconds > 0;
        let entrants = (0..=u8::MAX).zip(&self.entrants).filter(took_part);
        let mut lines: Vec<_> = entrants.map(|(number, entrant)| self.line(number, entrant, ending, rules)).collect();

        let merit = |line: &Line| {
            let team_standing = teams.get(usize::from(line.side)).map(|team| team.standing);
            let score = line.score.as_ref().map_or(line.tally.kills(), Score::total);
            (line.outcome == Outcome::Left, team_standing, Reverse(score))
        };
        lines.sort_by_key(merit);
        let merits: Vec<_> = lines.iter().map(merit).collect();
        for (line, merit) in lines.iter_mut().zip(&merits) {
            line.standing = line.score.is_some().then(|| 1 + merits.partition_point(|other| other < merit) as u8);
            let meets = |needs: &[Feat]| needs.iter().all(|feat| feat.holds(line, mode));
            let triumphs = rules.triumphs.iter().filter(|(_, it)| meets(&it.needs)).map(|(id, _)| id.to_owned());
            let multipliers = rules.general.multipliers.iter().filter(|it| meets(&it.needs));
            let multipliers: Vec<_> = multipliers.map(|it| (it.name.clone(), it.factor)).collect();
            line.triumphs = triumphs.collect();
            if let Some(score) = &mut line.score {
                let factor: f32 = multipliers.iter().map(|(_, factor)| factor).product();
                (score.reward, score.multipliers) = ((score.total() as f32 * factor).round() as u32, multipliers);
            }
        }
        Recap { heading: self.heading.clone(), ending, teams, lines }
    }

    /// All of a row but what depends on the others.
    fn line(&self, number: u8, entrant: &Entrant, ending: Option<Ending>, rules: &Rules) -> Line {
        let (side, tally, points) = (usize::from(entrant.side), &entrant.tally, &rules.general.points);
        let outcome = match ending {
            _ if entrant.body.is_none() => Outcome::Left,
            None => Outcome::Underway,
            Some(Ending::Cleared) => Outcome::Won,
            Some(Ending::Failed) => Outcome::Lost,
            Some(_) => match self.scores[side].cmp(&self.scores[1 - side]) {
                Ordering::Greater => Outcome::Won,
                Ordering::Equal => Outcome::Drew,
                Ordering::Less => Outcome::Lost,
            },
        };
        let score = Score {
            base: tally.kills() * points.kill + tally.assists * points.assist,
            objective: tally.captures * points.capture,
            multipliers: Vec::new(),
            reward: 0,
        };
        Line {
            number,
            name: entrant.name.clone(),
            club: entrant.club.clone(),
            prestige: entrant.prestige.clone(),
            character: entrant.character,
            side: entrant.side,
            outcome,
            standing: None,
            score: rules.of(self.fixture.mode).is_scored.then_some(score),
            tally: Tally { lives: tally.deaths + u32::from(entrant.is_alive), ..tally.clone() },
            peak_flow: entrant.peak_flow,
            best_weapon: best_of(&entrant.mastery).map(|(_, usage)| usage.name.clone()),
            seats: entrant.seats.clone(),
            triumphs: Vec::new(),
        }
    }
}

pub fn placings(recap: &Recap) -> Vec<Placing> {
    let placing = |line: &Line| {
        Some(Placing {
            character: line.character?.0,
            name: line.name.clone(),
            is_win: line.outcome == Outcome::Won,
            is_loss: line.outcome.is_loss(),
            score: line.score.as_ref().map_or(0, |score| score.reward),
            kills: line.tally.kills(),
            assists: line.tally.assists,
            deaths: line.tally.deaths,
        })
    };
    recap.lines.iter().filter_map(placing).collect()
}
