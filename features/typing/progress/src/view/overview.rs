//! The Overview tab: totals, trends, and what to practise.

use super::{duration, key_cap, line, notice, percent, plot, section, visible};
use crate::{
    advice::Advice,
    content::Rules,
    study::Digest,
    trends::{Comparison, Trends, smoothed},
    widget as id,
};
use keel_contracts::{
    text::figures,
    topics::ui::{Node, Series, Size},
};
use typing_contracts::{
    history::Career,
    measure::Tally,
    receipt::{entry, figure},
};

pub fn tab(digest: &Digest, has_training: bool, rules: &Rules) -> Node {
    let charts = match digest.trends.career.runs {
        0 => notice("No runs yet", "Finish a run, a sprint or a lesson, and your speed and accuracy are charted here."),
        _ => Node::column([totals(&digest.trends, rules), plots(&digest.trends, rules).height(Size::Fill)]),
    };
    let cards = digest.advice.iter().enumerate().map(|(place, advice)| suggestion(place, advice, has_training));
    let starts = [(id::ACCURACY, "Practise accuracy"), (id::MINUTE, "60-second check")];
    let starts = Node::row(starts.map(|(id, label)| Node::button(id, label).padding(8.0).fill())).enabled(has_training);
    let cards = Node::scroll("progress.advice", cards).height(Size::Fill);
    let advice = section([Node::caption("What to practise"), cards, starts.gap(6.0)]).gap(10.0);
    let comparison = digest.trends.comparison.as_ref();
    let form = form(comparison, comparison.map_or("", |it| digest.game_name(&it.game)), rules);
    let side = Node::column([section([form]), advice.height(Size::Fill)]);
    Node::row([charts.fill(), side.width(400.0)].map(|column| column.height(Size::Fill)))
}

fn totals(trends: &Trends, rules: &Rules) -> Node {
    let Career { runs, typing_ms, characters, .. } = trends.career;
    let recent = format!(
        "Over your last {} runs together, whatever their modes. It is an observation, and no proof of skill.",
        rules.recent_runs.min(runs as usize)
    );
    let tiles = [
        figure(format!("{:.0}", trends.recent.wpm()), "recent WPM").tooltip(&recent),
        figure(percent(trends.recent.accuracy()), "recent accuracy").tooltip(&recent),
        figure(figures(runs.into()), if runs == 1 { "run" } else { "runs" }),
        figure(duration(typing_ms), format!("for {} characters", figures(characters))),
    ];
    section([Node::row(tiles.map(Node::fill))]).padding(8.0)
}

fn plots(trends: &Trends, rules: &Rules) -> Node {
    let name = match trends.career.runs_per_point() {
        1 => "Each run".to_owned(),
        runs => format!("Every {runs} runs"),
    };
    let lines = |measure: fn(Tally) -> f32| {
        let points = trends.plot(measure);
        let trend = if points.len() > 2 { smoothed(&points, rules.trend_points) } else { Vec::new() };
        [line(&name, points), line("Trend", trend)]
    };
    let days = trends.daily_ms.iter().enumerate().map(|(ago, ms)| [-(ago as f32), *ms as f32 / 60_000.0]);
    let lower = Node::row([
        plot("Accuracy by run, %", lines(|tally| tally.accuracy() * 100.0)),
        plot("Minutes a day, to today", [Series { bars: true, ..line("", days.collect()) }]),
    ]);
    section([plot("Speed by run, WPM", lines(Tally::wpm)), lower.height(Size::Fill)]).gap(10.0)
}

pub fn form(comparison: Option<&Comparison>, game_name: &str, rules: &Rules) -> Node {
    let (runs, small) = (rules.compared_runs, |text: String| Node::label(text).style("small"));
    let Some(it) = comparison else {
        let seconds = rules.compared_min_ms / 1000;
        return Node::column([
            Node::caption("Recent form"),
            small(format!("It takes {runs} runs of one mode, of {seconds} seconds or more.")),
        ]);
    };
    let change = |by: Option<f32>| match by.map(|by| (by * 10.0).round() / 10.0) {
        Some(by) if by != 0.0 => format!("  {} {:.1}", if by > 0.0 { "↑" } else { "↓" }, by.abs()),
        Some(_) => "  no change".to_owned(),
        None => String::new(),
    };
    let faster = change(it.before.map(|before| it.now.wpm - before.wpm));
    let surer = change(it.before.map(|before| (it.now.accuracy - before.accuracy) * 100.0));
    let against = if it.before.is_some() { format!(", against the {runs} before") } else { String::new() };
    let warning = Node::label("You gained speed, but lost accuracy for it.").style("warning");
    Node::column([
        Node::caption("Recent form"),
        small(format!("{game_name}: {}\nYour last {runs} runs{against}", it.mode)),
        entry("Median speed", format!("{:.1} WPM{faster}", it.now.wpm)),
        entry("Median accuracy", format!("{}{surer}", percent(it.now.accuracy))),
    ])
    .with(it.trades_accuracy_for_speed(rules).then_some(warning))
    .gap(4.0)
}

fn suggestion(place: usize, advice: &Advice, has_training: bool) -> Node {
    let note = |text: String| Node::label(text).style("small");
    let keys = |keys: &[char]| Node::row(keys.iter().map(|key| key_cap(visible([*key])))).gap(4.0);
    let (title, evidence) = match advice {
        Advice::FlightCheck => ("Find your pace", note("One minute sets your level.".to_owned())),
        Advice::SlowDown(accuracy) => ("Accuracy first", note(format!("Lately it is {}.", percent(*accuracy)))),
        Advice::MissedKeys(missed) => ("Keys that you miss", keys(missed)),
        Advice::SlowKeys(slow) => ("Keys that hold you up", keys(slow)),
        Advice::MissedPairs(pairs) => {
            let caps = pairs.iter().map(|(first, second)| key_cap(visible([*first, *second])));
            ("Pairs that trip you", Node::row(caps).gap(4.0))
        }
        Advice::Words(words) => ("Words that recur", note(words.join(", "))),
        Advice::Stretch => ("Stretch yourself", note("Earn stars for beating your pace.".to_owned())),
    };
    let verb = match advice {
        Advice::FlightCheck => "Measure",
        Advice::Stretch => "Lesson",
        _ => "Drill",
    };
    let button = Node::button(format!("{}{place}", id::PRACTISE), verb).padding(8.0).width(104.0).enabled(has_training);
    let button = if has_training { button } else { button.tooltip("This game has no training.") };
    let text = Node::column([Node::label(title).style("strong"), evidence]).gap(4.0).fill();
    Node::panel([Node::row([text, button])]).style("inset").padding(10.0)
}
