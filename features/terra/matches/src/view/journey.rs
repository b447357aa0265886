//! The Journey page of the Command Deck.

use super::{
    parts::{self, Column, fact, facts},
    triumphs, words,
};
use crate::{
    client::{Client, Tab},
    content::{Look, MODES, Rules},
    journey::{Journey, Summary},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    text::clock,
    topics::ui::{Node, Screen, Size},
};
use realm_contracts::{Mode, SideTriumphs, kill_ratio, slots};
use terra_contracts::FlowTier;

const TITLES: [&str; 5] = ["Career", "Match History", "Triumphs", "Modes", "Ladder"];
const TABS_WIDTH: f32 = 760.0;

pub fn page(tab: Tab, client: &Client, journey: &Journey, stage: &mut Stage) -> Screen {
    let body = match tab {
        Tab::Career => career(journey, &stage.row(client.body).unwrap_or_default()),
        Tab::History => history(journey, client.left_past, stage),
        Tab::Triumphs => triumphs::catalog(journey, stage),
        Tab::Modes => Node::column([Node::row(MODES.map(|mode| totals(mode, journey)))]).height(Size::Fill),
        Tab::Ladder => {
            let board =
                Node::slot(slots::LADDER_BOARD).with([parts::notice("No Ladder", "This server keeps no board.")]);
            Node::column([board]).height(Size::Fill)
        }
    };
    let tabs =
        Node { autofocus: client.left_past.is_none(), ..Node::tabs(TABS, TITLES, tab as usize).width(TABS_WIDTH) };
    let top = Node::row([parts::heading("COMMAND DECK", "Journey").fill(), tabs]);
    Screen { id: JOURNEY_PAGE.to_owned(), ..parts::page(vec![top, body], "Select", Vec::new(), stage) }
}

fn inset(content: Node) -> Node {
    Node::panel([content.gap(9.0)]).style("inset").fill()
}

fn career(journey: &Journey, side: &SideTriumphs) -> Node {
    let tally = &journey.tally;
    let headlines = [
        ("Matches played", journey.sum(|totals| totals.matches).to_string()),
        ("Wins", journey.sum(|totals| totals.wins).to_string()),
        ("Losses", journey.sum(|totals| totals.losses).to_string()),
        ("Time played", clock(tally.seconds)),
        ("Triumphs earned", journey.triumphs_earned(side).to_string()),
    ];
    let headline = |(name, value): (&str, String)| {
        let value = Node::label(value).style("title").id(figure(CAREER, name));
        Node::panel([Node::label(name.to_uppercase()).style("tag"), value]).style("inset").gap(2.0).fill()
    };
    let combat = [
        fact(CAREER, "Kills", tally.kills()),
        fact(CAREER, "Assists", tally.assists),
        fact(CAREER, "Deaths", tally.deaths),
        fact(CAREER, "K/D", words::ratio(tally.kill_ratio())),
        fact(CAREER, "KDA", words::ratio(tally.kda())),
        fact(CAREER, "Efficiency", words::ratio(tally.efficiency())),
        fact(CAREER, "Best kill streak", tally.best_streak),
        fact(CAREER, "Average life", clock(tally.average_life_seconds())),
    ];
    let craft = [
        fact(CAREER, "Precision kills", tally.precision_kills),
        fact(CAREER, "Precision %", words::precision(tally)),
        fact(CAREER, "Ultimate kills", tally.ultimate_kills),
    ];
    let peak = |tier| fact(CAREER, words::flow(tier), journey.peaks.get(&tier).copied().unwrap_or(0));
    let panels = [
        facts("Combat", combat),
        facts("Kills", words::MEANS.map(|(means, name)| fact(CAREER, name, tally.kills_by(means)))).with(craft),
        facts("Matches by Peak Flow", [FlowTier::Baseline, FlowTier::Overclocked, FlowTier::Singularity].map(peak)),
    ];
    Node::column([Node::row(headlines.map(headline)), Node::row(panels.map(inset))]).height(Size::Fill)
}

fn history(journey: &Journey, focused: Option<u32>, stage: &mut Stage) -> Node {
    if journey.history.is_empty() {
        return parts::notice("No matches yet", "Each Raid, Vault and team match that you play is kept here.");
    }
    let (rules, colors) = (stage.content::<Rules>(), &stage.content::<Look>().colors);
    let outcome =
        |it: &Summary| Node::label(words::outcome(it.outcome, it.heading.mode, rules)).color(colors.of(it.outcome));
    let columns = [
        Column::words("Date (UTC)", Some(170.0), |it: &Summary| {
            Node::label(words::date(it.heading.began_unix_seconds))
        }),
        Column::words("Activity", None, |it: &Summary| Node::label(&it.heading.activity)),
        Column::words("Mode", Some(130.0), |it: &Summary| Node::label(words::mode(it.heading.mode))),
        Column::words("Size", Some(60.0), |it: &Summary| Node::label(it.heading.size.to_string())),
        Column::words("Outcome", Some(130.0), outcome),
        Column::figures("Duration", 80.0, |it: &Summary| clock(it.heading.seconds)),
        Column::figures("Standing", 80.0, |it: &Summary| words::or_none(it.standing)),
        Column::figures("Score", 80.0, |it: &Summary| words::or_none(it.score)),
        Column::figures("K/D", 80.0, |it: &Summary| words::ratio(kill_ratio(it.kills, it.deaths))),
    ];
    let row = |it: &Summary| Node {
        autofocus: focused == Some(it.number),
        ..parts::card(format!("{PAST}{}", it.number), &columns, it)
    };
    parts::table(&columns, journey.history.iter().map(row))
}

fn totals(mode: Mode, journey: &Journey) -> Node {
    let (id, totals) =
        (format!("{MODE}{mode:?}").to_lowercase(), journey.modes.get(&mode).copied().unwrap_or_default());
    let mean = |sum: f64| (totals.scored > 0).then(|| sum / f64::from(totals.scored));
    let mut rows = vec![
        Node::label(format!("{mode:?}")).style("heading"),
        Node::rule(),
        fact(&id, "Matches", totals.matches),
        fact(&id, "Wins", totals.wins),
        fact(&id, "Losses", totals.losses),
        fact(&id, "Kills", totals.kills),
        fact(&id, "Deaths", totals.deaths),
        fact(&id, "Average score", words::or_none(mean(totals.scores as f64).map(f64::round))),
        fact(&id, "Best standing", words::or_none(totals.best_standing)),
    ];
    if mode == Mode::Ladder {
        let standing = mean(totals.standings.into()).map(|mean| format!("{mean:.1}"));
        rows.extend([fact(&id, "Average standing", words::or_none(standing)), Node::slot(slots::LADDER_RANK)]);
    }
    inset(Node::column(rows))
}
