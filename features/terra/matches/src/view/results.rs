//! The Results, live or frozen.

use super::{
    detail,
    parts::{self, Column},
    words,
};
use crate::{
    client::{Client, Page},
    content::{Look, Rules},
    recap::{Ending, Line, Outcome, Recap, Score},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    text::clock,
    topics::{
        canvas::{Canvas, Shape},
        ui::{Align, Node, Screen},
    },
};
use market_contracts::finery::tagged;
use realm_contracts::slots::TakesReports;

const EXPANDER: f32 = 28.0;
const EXPANDER_GAP: f32 = 3.0;

pub fn page(client: &Client, stage: &mut Stage) -> Screen {
    let Some(recap) = client.recap() else {
        return parts::page(vec![parts::notice("Results", "Asking the server…")], "Select", Vec::new(), stage);
    };
    let (me, takes_reports) = (client.character(stage), !stage.claimants::<TakesReports>().is_empty());
    let mine = me.and_then(|character| recap.line_of(character));
    let (columns, mut rows, mut detail) = (columns(recap, stage.content(), stage.content()), Vec::new(), None);
    let can_continue = client.page == Some(Page::Results) && recap.ending.is_some();
    for line in &recap.lines {
        let is_mine = mine.is_some_and(|mine| mine.number == line.number);
        let card = parts::card(format!("{ROW}{}", line.number), &columns, line);
        let card = if is_mine { card.style("selected") } else { card };
        let card = if is_mine && !can_continue { card.autofocus() } else { card };
        let is_reportable = takes_reports && line.other_than(me).is_some();
        let card = if is_reportable { card.tooltip(format!("Report {}", line.name)) } else { card };
        let is_expanded = client.expanded == Some(line.number);
        rows.push(Node::row([expander(line.number, is_expanded, stage), card.fill()]).gap(EXPANDER_GAP));
        if is_expanded {
            detail = Some(detail::panel(line, recap.heading.mode, is_mine, stage));
        }
    }
    let body = [header(recap, mine, stage)].into_iter().chain(teams(recap, mine, stage));
    let body = body.chain([parts::indented_table(EXPANDER + EXPANDER_GAP, &columns, rows)]).chain(detail).collect();
    let select = if takes_reports { "Expand, or report" } else { "Expand a row" };
    parts::page(body, select, if can_continue { way_out(client) } else { Vec::new() }, stage)
}

fn expander(row: u8, is_expanded: bool, stage: &Stage) -> Node {
    let points =
        if is_expanded { [[2.0, 7.0], [7.0, 12.0], [12.0, 7.0]] } else { [[5.0, 4.0], [10.0, 9.0], [5.0, 14.0]] };
    let chevron = Shape::polyline(points, 2.0).color(stage.content::<Look>().colors.text);
    let picture = Node::canvas(Canvas::new([14.0, 18.0]).with([chevron])).width(14.0).height(18.0);
    let card = Node::card(format!("{EXPAND}{row}"), [picture]).padding(7.0).width(EXPANDER);
    card.tooltip(if is_expanded { "Hide the details" } else { "Show the details" })
}

fn way_out(client: &Client) -> Vec<Node> {
    let note = match &client.sheet {
        Some(sheet) if sheet.is_unsaved => {
            Node::label("The server cannot save just now. Stay, and it will.").style("refusal")
        }
        _ => Node::label(if client.is_leaving { "Returning to orbit…" } else { "" }).style("small"),
    };
    vec![note, Node::button(CONTINUE, "Continue").style("primary").autofocus()]
}

fn header(recap: &Recap, mine: Option<&Line>, stage: &mut Stage) -> Node {
    let (heading, outcome) = (&recap.heading, mine.map_or(Outcome::Underway, |line| line.outcome));
    let (rules, colors) = (stage.content::<Rules>(), &stage.content::<Look>().colors);
    let reason = match recap.ending {
        None if outcome == Outcome::Left => "As it stood when you left",
        None => "Live",
        Some(Ending::ScoreLimit) => "Score limit reached",
        Some(Ending::TimeLimit) => "Time ran out",
        Some(Ending::Abandoned) => "Abandoned",
        Some(Ending::Cleared | Ending::Failed) => "Final",
    };
    let caption =
        format!("{}  ·  {} PLAYERS  ·  {}", words::mode(heading.mode), heading.size, heading.place.to_uppercase());
    let verdict = Node::column([
        Node::label(format!("{reason}  ·  {}", clock(heading.seconds))).style("small").id("matches.reason"),
        Node::label(words::outcome(outcome, heading.mode, rules))
            .style("title")
            .color(colors.of(outcome))
            .id("matches.outcome"),
    ]);
    // The toasts for what a match has earned come up at the right, just as this does.
    Node::row([parts::heading(caption, &heading.activity), verdict.gap(0.0)]).gap(48.0).align(Align::End)
}

fn teams(recap: &Recap, mine: Option<&Line>, stage: &mut Stage) -> Option<Node> {
    let sides = recap.teams.iter().zip(&stage.content::<Rules>().arena.sides).zip(0..);
    let strip = sides.map(|((team, side), number)| {
        let id = |name| figure(&format!("matches.team.{number}"), name);
        let yours = if mine.is_some_and(|line| line.side == number) { "Your team" } else { "" };
        let row = Node::row([
            Node::label(if team.standing == 1 { "1st" } else { "2nd" }).style("strong").id(id("standing")),
            Node::label(&team.name).style("heading").color(side.color).id(id("name")),
            Node::label(yours).style("small").fill(),
            Node::label(team.score.to_string()).style("heading").color(side.color).id(id("score")),
        ]);
        Node::panel([row.gap(14.0)]).style("inset").padding(9.0).fill()
    });
    (!recap.teams.is_empty()).then(|| Node::row(strip))
}

fn columns<'a>(recap: &'a Recap, rules: &'a Rules, look: &'a Look) -> Vec<Column<'a, Line>> {
    let (sides, colors) = (&rules.arena.sides, &look.colors);
    let (is_scored, has_teams) = (recap.lines.iter().any(|line| line.score.is_some()), !recap.teams.is_empty());
    let name = |line: &Line| {
        let color = if line.outcome == Outcome::Left { colors.muted } else { colors.text };
        let name = Node::label(tagged(line.club.as_deref(), &line.name)).color(color);
        let Some(rank) = &line.prestige else { return name };
        Node::column([name.style("figure"), Node::label(rank.label.to_uppercase()).style("column").color(rank.color)])
            .gap(0.0)
    };
    let team = move |line: &Line| {
        let side = usize::from(line.side);
        let named = recap.teams.get(side).zip(sides.get(side));
        named.map_or(Node::label(""), |(team, side)| Node::label(&team.name).color(side.color))
    };
    let order =
        |line: &Line| Node::label(line.character.map_or("Bot".to_owned(), |(_, order)| format!("{:?}", order.class())));
    let standing = |line: &Line| Node::label(format!("  {}", words::or_none(line.standing)));
    let completed = |line: &Line| match line.outcome {
        Outcome::Underway => words::NONE,
        Outcome::Left => "N",
        _ => "Y",
    };
    let scored = [
        is_scored.then(|| Column::words("Standing", Some(56.0), standing)),
        Some(Column::words("Name", None, name)),
        has_teams.then(|| Column::words("Team", Some(58.0), team)),
        Some(Column::words("Order", Some(80.0), order)),
        is_scored.then(|| {
            Column::figures("Score", 50.0, |line: &Line| words::or_none(line.score.as_ref().map(Score::total)))
        }),
    ];
    let counted = [
        Column::figures("Kills", 38.0, |line: &Line| line.tally.kills()),
        Column::figures("Assists", 48.0, |line: &Line| line.tally.assists),
        Column::figures("Deaths", 48.0, |line: &Line| line.tally.deaths),
        Column::figures("K/D", 48.0, |line: &Line| words::ratio(line.tally.kill_ratio())),
        Column::figures("KDA", 48.0, |line: &Line| words::ratio(line.tally.kda())),
        Column::figures("Efficiency", 64.0, |line: &Line| words::ratio(line.tally.efficiency())),
        Column::figures("Precision kills", 60.0, |line: &Line| line.tally.precision_kills),
        Column::figures("Precision %", 60.0, |line: &Line| words::precision(&line.tally)),
        Column::figures("Ultimate kills", 56.0, |line: &Line| line.tally.ultimate_kills),
        Column::figures("Peak Flow", 92.0, |line: &Line| words::flow(line.peak_flow)),
        Column::figures("Time played", 50.0, |line: &Line| clock(line.tally.seconds)),
        Column::figures("Completed", 68.0, completed),
    ];
    scored.into_iter().flatten().chain(counted).collect()
}
