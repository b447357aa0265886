//! What an open row of the Results shows.

use super::{
    parts::{self, Column, fact, facts},
    triumphs, words,
};
use crate::{
    content::Rules,
    recap::{Line, Outcome, Score, Usage},
    widget::{DETAIL, REPORT, TRIUMPH, WHISPER},
};
use keel_contracts::{
    prelude::*,
    text::clock,
    topics::ui::{Align, Node},
};
use realm_contracts::{Mode, slots::TakesReports};
use terra_contracts::Seat;

const SEATS_WIDTH: f32 = 400.0;

pub fn panel(line: &Line, mode: Mode, is_mine: bool, stage: &mut Stage) -> Node {
    let tally = &line.tally;
    let kills = facts("Kills", words::MEANS.map(|(means, name)| fact(DETAIL, name, tally.kills_by(means))));
    let left = match (line.outcome, line.character) {
        (Outcome::Left, Some(_)) => "Yes: left or dropped",
        (Outcome::Left, None) => "Yes: gave way to a player",
        _ => "No",
    };
    let feats = [
        fact(DETAIL, "Defeats", tally.defeats()),
        fact(DETAIL, "Best kill streak", tally.best_streak),
        fact(DETAIL, "Average life", clock(tally.average_life_seconds())),
        fact(DETAIL, "Best weapon", words::or_none(line.best_weapon.as_ref())),
        fact(DETAIL, "Left early", left),
    ];
    let captures = mode.has_teams().then(|| fact(DETAIL, "Relay captures", tally.captures));
    let score = line.score.as_ref().filter(|_| mode == Mode::Ladder).map(score);
    let columns = Node::row([kills, facts(&line.name, feats).with(captures), seats(line)]).with(score);
    let whisper = Node::button(WHISPER, "Whisper").padding(8.0);
    let report = stage.claimants::<TakesReports>().pop().map(|_| Node::button(REPORT, "Report").padding(8.0));
    let buttons = [whisper].into_iter().chain(report).filter(|_| line.character.is_some() && !is_mine);
    let foot = Node::row([earned(line, stage.content(), stage).fill()]).with(buttons);
    Node::panel([columns.gap(28.0).align(Align::Start), Node::rule(), foot]).style("inset").gap(8.0).id(DETAIL)
}

fn seats(line: &Line) -> Node {
    type Row = (Seat, Usage);
    let columns = [
        Column::words("Slot", Some(42.0), |(seat, _): &Row| Node::label(format!("{seat:?}"))),
        Column::words("Weapon", None, |(_, usage): &Row| Node::label(&usage.name)),
        Column::figures("Kills", 32.0, |(_, usage): &Row| usage.kills),
        Column::figures("Precision", 58.0, |(_, usage): &Row| usage.precision_kills),
        Column::figures("Damage", 54.0, |(_, usage): &Row| format!("{:.0}", usage.damage)),
    ];
    let row = |row: Row| parts::cells(&format!("{DETAIL}.{:?}", row.0).to_lowercase(), &columns, &row);
    Node::column([parts::names(&columns)]).with(line.seats.clone().into_iter().map(row)).gap(4.0).width(SEATS_WIDTH)
}

fn score(score: &Score) -> Node {
    let stack = score.multipliers.iter().map(|(name, factor)| fact(DETAIL, name, format!("×{factor:.2}")));
    let earned = [fact(DETAIL, "Base score", score.base), fact(DETAIL, "Objective bonus", score.objective)];
    facts("Ladder score", earned).with(stack).with([Node::rule(), fact(DETAIL, "Reward score", score.reward)])
}

fn earned(line: &Line, rules: &Rules, stage: &Stage) -> Node {
    let chip = |id: &String| {
        let triumph = rules.triumphs.get(id)?;
        let name = Node::label(&triumph.name).style("figure").id(format!("{TRIUMPH}{id}"));
        Some(Node::row([triumphs::icon(triumph, true, 26.0, stage), name]).gap(6.0).tooltip(&triumph.task))
    };
    let chips: Vec<_> = line.triumphs.iter().filter_map(chip).collect();
    let chips = if chips.is_empty() { Node::label("None in this match").style("small") } else { Node::grid(5, chips) };
    Node::row([Node::label("TRIUMPHS").style("tag"), chips.fill()]).gap(16.0)
}
