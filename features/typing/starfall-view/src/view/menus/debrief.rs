//! The end of a run.

use super::{chart, styled};
use crate::{
    cockpit::widget,
    recorder::{self, LANES},
    view::{ink, scene::Scene},
};
use keel_contracts::{
    text::figures,
    topics::ui::{Node, Screen},
};
use starfall_contracts::field::{Ending, Mode, Summary};
use typing_contracts::{
    receipt::{self, figure},
    recording::ANALYSIS_SLOT,
};

const CHART_WIDTH: f32 = 690.0;
const SCORE_WIDTH: f32 = 170.0;
const TROUBLE_WORDS: usize = 6;

/// Until it is armed it takes no keys, so that the end of a word cannot dismiss it.
pub fn screen(summary: &Summary, is_armed: bool, scene: &Scene) -> Screen {
    let (outcome, totals) = (&summary.outcome, summary.outcome.totals);
    let sector = scene.sector().map_or("The sector", |sector| &sector.name);
    let verdict = match outcome.ending {
        Ending::Cleared => format!("{sector} is clear"),
        Ending::Destroyed => format!("Shot down on wave {}", outcome.wave),
        Ending::TimeUp => "Time is up".to_owned(),
    };
    let from = match outcome.mission.start_wave {
        1 => String::new(),
        wave => format!(" · from the checkpoint at wave {wave}"),
    };
    let heading =
        Node::caption(&format!("{sector} · Tier {} · {}{from}", outcome.mission.tier, ink::clock(outcome.duration_ms)));
    let tallies = [
        figure(format!("{:.0}", totals.tally.wpm()), "WPM"),
        figure(ink::percent(totals.tally.accuracy()), "accuracy"),
        figure(totals.waves_cleared.to_string(), "waves"),
        figure(totals.kills.to_string(), "kills"),
        figure(figures(totals.best_combo.into()), "best combo"),
    ];
    // A long run's earliest marks are gone.
    let first_ms = summary.timeline.marks.first().map_or(0, |mark| mark.at_ms);
    // Each bar stands over its own moment in the lanes.
    let pressure = chart::pressure(&summary.timeline, [CHART_WIDTH - chart::LABELS - chart::TAIL, 84.0]);
    let lanes = chart::lanes(&summary.timeline, &LANES, first_ms..outcome.duration_ms + 1, None, [CHART_WIDTH, 152.0]);
    let trouble: Vec<_> = summary.trouble_words.iter().take(TROUBLE_WORDS).map(String::as_str).collect();
    let left = Node::column([
        Node::row([figure(figures(totals.score), "score").width(SCORE_WIDTH)]).with(tallies.map(Node::fill)),
        Node::row([Node::space(chart::LABELS), Node::canvas(pressure)]).gap(0.0),
        Node::canvas(lanes),
    ]);
    let left =
        left.with((!trouble.is_empty()).then(|| styled("small", format!("Worth practising: {}", trouble.join(", ")))));
    let right = Node::panel([Node::scroll("starfall.earnings", earnings(summary)).gap(6.0)]).style("inset").fill();

    let is_solo = outcome.mode == Mode::Solo;
    let restart = scene.sector().and_then(|sector| sector.group(outcome.wave)).map_or(1, |group| group.first_wave);
    let again = is_solo
        .then(|| Node::button(widget::AGAIN, format!("Play again from wave {restart}")).style("primary").autofocus());
    let others = [Node::button(recorder::OPEN, "Flight recorder"), Node::button(widget::LEAVE, "Back to the hangar")];
    let buttons = Node::row(again.into_iter().chain(others).map(Node::fill));
    let buttons = buttons.with((is_solo && is_armed).then(|| Node::slot(ANALYSIS_SLOT))).enabled(is_armed);
    let body = Node::row([left.width(CHART_WIDTH), right.height(360.0)]).gap(20.0);
    let panel = Node::panel([Node::column([heading, styled("title", verdict)]).gap(0.0), body, buttons]);
    let screen = Screen::new(widget::DEBRIEF, panel.width(1120.0).gap(14.0)).backdrop();
    if is_armed { screen.modal().closable() } else { screen }
}

fn earnings(summary: &Summary) -> Vec<Node> {
    let mut lines = vec![styled("heading", "Earned")];
    lines.push(match &summary.receipt {
        Some(Ok(paid)) => receipt::receipt(Some(&Ok(paid.clone()))),
        Some(Err(why)) => styled("warning", why),
        None => styled("muted", "A race is for the score alone."),
    });
    if !summary.best_waves.is_empty() {
        let span = |waves: &[u32]| match waves {
            [first, .., last] => format!("{first} to {last}"),
            lone => lone[0].to_string(),
        };
        let waves: Vec<_> = summary.best_waves.chunk_by(|wave, next| wave + 1 == *next).map(span).collect();
        lines.push(styled("small", format!("New wave bests: {}", waves.join(", "))));
    }
    for (foe, granted) in &summary.loot {
        lines.push(Node::caption(&format!("Banked: {foe}")));
        lines.extend(receipt::spoils(granted));
    }
    lines
}
