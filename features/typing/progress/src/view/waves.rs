//! The Wave records tab: the best on each wave of one tier of Starfall, and the way to the leaderboards.

use super::{line, notice, plot, section};
use crate::{study::Digest, widget as id};
use keel_contracts::{
    text::figures,
    topics::ui::{Align, Node, Series, Size},
};
use typing_contracts::{receipt::figure, waves::WaveRecords};

const WAVES_PER_ROW: u16 = 10;

pub fn tab(digest: &Digest, has_boards: bool) -> Node {
    let Some(tiers) = &digest.waves else {
        return notice("No wave records", "Starfall is not running in this game.");
    };
    let (Some(WaveRecords { waves, .. }), Some(picked)) = (tiers.get(digest.tier), digest.comparison()) else {
        return notice(
            "No wave records yet",
            "Clear a wave in the Arcade and finish the run, and its score is kept here.",
        );
    };
    let (score, scrap) = waves.get(&picked.wave).copied().unwrap_or_default();
    let compare = Node::button(id::COMPARE, "Compare on leaderboards").style("primary").enabled(has_boards);
    let compare = if has_boards { compare } else { compare.tooltip("This game has no leaderboards.") };
    let names = tiers.iter().map(|it| format!("{}, Tier {}", it.sector_name, it.tier));
    let figures_row = [
        figure(picked.wave.to_string(), "wave"),
        figure(figures(score), "best score"),
        figure(figures(scrap), "most scrap"),
    ];
    let head =
        Node::row([Node::choice(id::TIER, "", names, digest.tier).width(320.0)]).with(figures_row.map(Node::fill));

    let bars = |measure: fn(&(u64, u64)) -> u64| Series {
        bars: true,
        ..line("", waves.iter().map(|(wave, bests)| [*wave as f32, measure(bests) as f32]).collect())
    };
    let plots =
        Node::row([plot("Best score by wave", [bars(|it| it.0)]), plot("Most scrap by wave", [bars(|it| it.1)])]);
    let card = |(wave, (score, _)): (&u32, &(u64, u64))| {
        let lines = [Node::label(format!("Wave {wave}")).style("small"), Node::label(figures(*score)).style("strong")];
        let card =
            Node::card(format!("{}{wave}", id::WAVE), lines).padding(6.0).gap(0.0).align(Align::Center).width(114.0);
        card.style(if *wave == picked.wave { "selected" } else { "ghost" })
    };
    let cards: Vec<_> = waves.iter().map(card).collect();
    let rows = cards.chunks(WAVES_PER_ROW.into()).map(|row| Node::row(row.to_vec()).gap(4.0));
    let note = Node::label("A wave's score and scrap may come from different runs.").style("small");
    let cards = Node::scroll("progress.waves", rows).gap(2.0).height(Size::Fill);
    let records = section([plots.height(210.0), Node::row([Node::caption("Pick a wave").fill(), note]), cards]);
    Node::column([section([head.with([compare])]).padding(10.0), records.height(Size::Fill)])
}
