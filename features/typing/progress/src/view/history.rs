//! The History tab: a sheet of runs, and one of them analysed.

use super::{
    duration, heat_map::HeatMap, keyboard, line, moment, notice, pager, percent, plot, run_card, run_name, section,
    tabs,
};
use crate::{
    content::Tables,
    study::{Digest, Measure, RUN_TABS, RunTab, Study},
    widget as id,
};
use keel_contracts::{
    text::figures,
    topics::{
        TimeZone,
        ui::{Align, Node, Size},
    },
};
use typing_contracts::{
    history::{RunDetail, RunSummary},
    layout::Layout,
    measure::median,
    receipt::{entry, figure},
    run::Stretch,
};

/// The table's nodes must fit in a frame's.
const TABLE_ROWS: usize = 300;

pub fn tab(study: &Study, digest: &Digest, zone: TimeZone, layout: &Layout, tables: &Tables) -> Node {
    let Some((run, detail)) = &digest.picked else {
        return notice("No runs yet", "Each run that you finish is kept here, with its timeline and its keys.");
    };
    let cards = digest.sheet.iter().map(|other| card(other, other.number == run.number, digest, zone));
    let list = section([
        Node::scroll("progress.runs", cards).gap(2.0).height(Size::Fill),
        pager(&id::SHEET, study.sheet, digest.sheets()),
    ]);
    let title = format!("{}: {}", digest.game_name(&run.game), run.mode);
    let when =
        format!("Run {} · {} · {}", figures(run.number.into()), moment(run.unix_seconds, zone), mark(run, digest));
    let heading = Node::row([
        Node::column([Node::label(title).style("heading"), Node::label(when).style("small")]).gap(0.0).fill(),
        Node::button(id::EXPORT_RUN, "Export").style("ghost").enabled(study.exporter.headway().is_none()),
    ])
    .with(digest.recording_of(run.number).map(|_| Node::button(id::ANALYSE_RUN, "Analyse")));
    let body = match (detail, study.run_tab) {
        (Err(why), _) => Node::label(why).style("warning"),
        (Ok(detail), RunTab::Timeline) => timeline(detail),
        (Ok(detail), RunTab::Keys) => keys(detail, layout, tables),
        (Ok(detail), RunTab::Table) => table(&detail.timeline),
        (Ok(detail), RunTab::Rewards) => rewards(run, detail),
    };
    let tabs = tabs(id::RUN_TABS, &RUN_TABS, study.run_tab);
    let analysis = section([heading, headline(run), tabs, Node::space(2.0), body.height(Size::Fill)]);
    Node::row([list.width(400.0).padding(10.0), analysis.fill()].map(|panel| panel.height(Size::Fill)))
}

/// A run from before recordings were kept, or whose recording was deleted, has only its summary.
fn mark(run: &RunSummary, digest: &Digest) -> &'static str {
    match (run.is_best, digest.recording_of(run.number)) {
        (true, Some(_)) => "new best",
        (true, None) => "best · summary only",
        (false, Some(_)) => "recorded",
        (false, None) => "summary only",
    }
}

fn card(run: &RunSummary, is_picked: bool, digest: &Digest, zone: TimeZone) -> Node {
    let (id, name) = (format!("{}{}", id::RUN, run.number), run_name(digest.game_name(&run.game), &run.mode, 26));
    run_card(id, &name, (moment(run.unix_seconds, zone), Some(mark(run, digest))), run.tally, is_picked)
}

fn headline(run: &RunSummary) -> Node {
    let tiles = [
        figure(format!("{:.0}", run.tally.wpm()), "WPM"),
        figure(percent(run.tally.accuracy()), "accuracy"),
        figure(figures((run.tally.typed - run.tally.correct).into()), "mistakes"),
        figure(duration(run.duration_ms.into()), "played"),
    ];
    Node::row(tiles.into_iter().chain((run.score > 0).then(|| figure(figures(run.score), "points"))).map(Node::fill))
}

/// Where each stretch goes along a plot: at the number in its label, so that a run from wave 16 starts at 16, or in the
/// middle of a span such as "20–25 s".
fn places(timeline: &[Stretch]) -> Vec<f32> {
    let numbers = |it: &Stretch| median(it.label.split([' ', '–']).filter_map(|word| word.parse().ok()));
    let numbers: Option<Vec<f32>> = timeline.iter().map(numbers).collect();
    numbers
        .filter(|numbers| numbers.is_sorted_by(|a, b| a < b))
        .unwrap_or_else(|| (1..=timeline.len()).map(|place| place as f32).collect())
}

fn timeline(detail: &RunDetail) -> Node {
    let points = |measure: fn(&Stretch) -> Option<f32>, scale: f32| {
        let places = detail.timeline.iter().zip(places(&detail.timeline));
        places.filter_map(|(stretch, place)| Some([place, measure(stretch)? * scale])).collect()
    };
    let plots = match (detail.timeline.first(), detail.timeline.last()) {
        (Some(first), Some(last)) => {
            let speeds = [
                line("Typed", points(|it| it.tally.charted_wpm(), 1.0)),
                line("Asked for", points(|it| it.asked_wpm, 1.0)),
            ];
            let shares = [
                line("Accuracy", points(|it| it.tally.charted_accuracy(), 100.0)),
                line("Health", points(|it| it.health, 100.0)),
            ];
            let from = first.label.split_once('–').map_or(&*first.label, |(from, _)| from);
            let to = last.label.split_once('–').map_or(&*last.label, |(_, to)| to);
            Node::row([plot(&format!("WPM, {from} to {to}"), speeds), plot("Per cent", shares)])
        }
        _ => Node::label("This game keeps no timeline.").style("muted"),
    };
    let words = match detail.trouble_words.as_slice() {
        [] => "None".to_owned(),
        words => words[..words.len().min(12)].join("  ·  "),
    };
    Node::column([plots.height(Size::Fill), Node::caption("Missed or slow words"), Node::label(words)]).gap(4.0)
}

fn keys(detail: &RunDetail, layout: &Layout, tables: &Tables) -> Node {
    let map = HeatMap { keys: &detail.keys.keys, measure: Measure::Accuracy, is_shifted: false, key_points: 52.0 };
    let [keys, pairs] = keyboard::missed(&detail.keys, &tables.rules).map(|missed| {
        let named =
            missed.iter().take(6).map(|(name, it)| format!("{name} ({} of {})", it.presses - it.right, it.presses));
        Some(named.collect::<Vec<_>>().join(",  ")).filter(|text| !text.is_empty()).unwrap_or("No pattern".to_owned())
    });
    let row = |name, text| Node::row([Node::caption(name).width(130.0), Node::label(text).style("small").fill()]);
    let picture = Node::column([Node::canvas(map.draw(layout, &tables.look))]).align(Align::Center);
    Node::scroll("progress.run-keys", [picture, row("Missed keys", keys), row("Missed pairs", pairs)]).gap(4.0)
}

fn table(timeline: &[Stretch]) -> Node {
    let or_dash = |text: Option<String>| text.unwrap_or("–".to_owned());
    let cells = timeline.iter().take(TABLE_ROWS).flat_map(|stretch| {
        [
            stretch.label.clone(),
            or_dash(stretch.tally.charted_wpm().map(|wpm| format!("{wpm:.0}"))),
            or_dash(stretch.asked_wpm.map(|wpm| format!("{wpm:.0}"))),
            or_dash(stretch.tally.charted_accuracy().map(percent)),
            or_dash(stretch.health.map(|health| format!("{:.0}%", health * 100.0))),
            figures(stretch.score),
        ]
    });
    let heads = ["Stretch", "WPM", "Asked for", "Accuracy", "Health", "Points"].map(Node::caption);
    Node::scroll("progress.table", [Node::grid(6, heads.into_iter().chain(cells.map(Node::label))).gap(4.0)])
}

fn rewards(run: &RunSummary, detail: &RunDetail) -> Node {
    let mut earned = vec![Node::caption("Earned")];
    earned.extend(detail.xp.iter().map(|(reason, xp)| entry(reason, format!("+{} XP", figures(*xp)))));
    earned.push(entry("Scrap", format!("+{}", figures(detail.scrap))));
    earned.extend(detail.badges.iter().map(|badge| Node::label(format!("Badge: {badge}")).style("accent")));

    let mut counted = vec![Node::caption("Counted"), entry("Characters", figures(run.tally.correct.into()))];
    counted.push(entry("Time typing", duration(run.tally.active_ms.into())));
    counted.extend(detail.own_pace_wpm.map(|own| {
        entry("Against your pace", format!("{:+.0}% on {own:.0} WPM", (run.tally.wpm() / own - 1.0) * 100.0))
    }));
    counted.extend(detail.facts.iter().map(|(name, amount)| match name.strip_suffix("-ms") {
        Some(name) => entry(spoken(name), duration(*amount)),
        None => entry(spoken(name), figures(*amount)),
    }));
    let column = |id, lines| Node::scroll(id, lines).gap(4.0).fill().height(Size::Fill);
    Node::row([column("progress.earned", earned), column("progress.counted", counted)]).gap(20.0)
}

/// A fact's name as words: `best-combo` is "Best combo".
fn spoken(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
