//! One recording's analysis. The same panel is on the Run analysis tab, and over a run's results.

mod chart;
mod patterns;
mod tables;

use super::{form, line, moment, percent, plot, section, tabs};
use crate::{
    analysis::{Filter, Report},
    content::{Rules, Tables},
    review::{PARTS, Part, Review},
    trends::Comparison,
    widget as id,
};
use keel_contracts::{
    text::figures,
    topics::{
        TimeZone,
        ui::{Node, Size},
    },
};
use typing_contracts::{
    measure::Tally,
    receipt::figure,
    recording::{Heading, Scope, Session, Status, WINDOWS_MS},
};

/// What stands for a figure that was not measured.
const UNMEASURED: &str = "N/A";

const METHOD: [(&str, &str); 7] = [
    (
        "Speed",
        "Right keys ÷ 5, for each engaged minute. A character that you erase and type again counts twice here, and \
         once in a Flight Check's result.",
    ),
    (
        "Accuracy",
        "Right keys ÷ all scored keys in the activity. Backspace does not take a mistake back. A key that the game \
         ignored, as in a jam, is not scored.",
    ),
    (
        "Engaged time",
        "The time that a target had your keyboard, with thinking and correcting. Pauses, cards and the search for \
         the next target are left out. A paragraph's clock starts with its first key.",
    ),
    (
        "Opening estimate",
        "A target's first key has no gap before it, so Starfall counts the next gap twice. That part is kept apart, \
         and the timeline leaves it out.",
    ),
    (
        "Timeline",
        "A window's speed is its right keys over its whole length, searching included, so it is usually lower. A \
         window with no keys is a gap, and one under a second has no speed.",
    ),
    (
        "Patterns",
        "Each counts the presses of one key, which is the one in the frame. Wrong keys that follow an unerased \
         mistake lower accuracy, but blame no key. They are counts, and do not say why.",
    ),
    (
        "Rewards",
        "A recording earns nothing, and stays on this computer. Deleting one leaves History and all that you earned.",
    ),
];

/// Where the panel is, which decides what it offers.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub tables: &'a Tables,
    pub zone: TimeZone,
    pub is_exporting: bool,
    pub can_drill: bool,
}

pub fn status(session: &Session) -> &'static str {
    match session.status {
        Status::Completed => "completed",
        Status::Uncounted => "not counted",
        Status::Abandoned => "abandoned",
        Status::Interrupted => "interrupted",
    }
}

pub fn panel(review: &Review, setting: Setting, close: Option<Node>) -> Node {
    let Session { number, heading: Heading { mode, variant, .. }, is_cut, unix_seconds, .. } = &review.session;
    let (name, when) = (format!("Recording {}", figures((*number).into())), moment(*unix_seconds, setting.zone));
    let about: [&str; 5] =
        [&name, &when, variant, status(&review.session), if *is_cut { "its end was not kept" } else { "" }];
    let about: Vec<&str> = about.into_iter().filter(|part| !part.is_empty()).collect();
    let title = Node::label(format!("{}: {mode}", review.game_name)).style("heading");
    let slim = |id, label| Node::button(id, label).style("ghost").padding(8.0).width(96.0);
    let heading = Node::row([
        Node::column([title, Node::label(about.join(" · ")).style("small")]).gap(0.0).fill(),
        slim(id::EXPORT_RECORDING, "Export").enabled(!setting.is_exporting),
        slim(id::DELETE, "Delete"),
    ]);
    let rest = match &review.report {
        None => vec![Node::label("Reading the recording…").style("muted")],
        Some(Err(why)) => vec![Node::label(why).style("warning")],
        Some(Ok(report)) => {
            let body = body(review, report, setting).height(Size::Fill);
            vec![headline(review, report), tabs(id::PARTS, &PARTS, review.part), Node::space(0.0), body]
        }
    };
    section([heading.gap(4.0).with(close)]).with(rest)
}

fn speed(wpm: Option<f32>) -> String {
    wpm.map_or(UNMEASURED.to_owned(), |wpm| format!("{wpm:.0}"))
}

fn share(tally: Tally) -> String {
    tally.charted_accuracy().map_or(UNMEASURED.to_owned(), percent)
}

/// Minutes and seconds. An hour would not fit where these go.
fn clock(ms: u32) -> String {
    format!("{}:{:02}", ms / 60_000, ms / 1000 % 60)
}

fn seconds(ms: u32) -> String {
    format!("{:.1} s", ms as f32 / 1000.0)
}

fn mistakes(tally: Tally) -> u32 {
    tally.typed - tally.correct
}

fn activity(filter: Filter) -> &'static str {
    match filter {
        Filter::All => "All activity",
        Filter::Combat => "Combat",
        Filter::Only(Scope::Enemy) => "Enemies",
        Filter::Only(Scope::Boss) => "Bosses",
        Filter::Only(Scope::MiniBoss) => "Mini-bosses",
        Filter::Only(Scope::Asteroid) => "Asteroids",
        Filter::Only(Scope::Repair) => "Repair",
        Filter::Only(Scope::Paragraph) => "Paragraph",
    }
}

fn headline(review: &Review, Report { measured, filters, .. }: &Report) -> Node {
    let estimated = format!("{} of it is the estimate for first keys", seconds(measured.estimated_ms));
    let tiles = [
        figure(speed(measured.wpm()), "WPM"),
        figure(share(measured.tally), "accuracy"),
        figure(figures(mistakes(measured.tally).into()), "mistakes"),
        figure(figures(measured.corrections.into()), "corrections"),
        figure(super::duration(measured.tally.active_ms.into()), "engaged").tooltip(estimated),
    ];
    let place = filters.iter().position(|filter| *filter == review.query.filter).unwrap_or(0);
    let choice = Node::choice(id::FILTER, "", filters.iter().copied().map(activity), place).width(220.0);
    // Each takes its own width, so that a long figure does not wrap.
    let between = || Node::spring().height(0.0);
    let tiles = tiles.into_iter().flat_map(|tile| [between(), tile]).chain([between()]);
    // With one kind of typing, there is nothing to choose between.
    Node::row(tiles).gap(0.0).with((filters.len() > 2).then_some(choice))
}

fn window_choice(review: &Review) -> Node {
    let place = WINDOWS_MS.iter().position(|ms| *ms == review.query.window_ms).unwrap_or(0);
    Node::choice(id::WINDOW, "", WINDOWS_MS.map(|ms| format!("{} s", ms / 1000)), place)
        .width(150.0)
        .tooltip("The length of a window")
}

fn body(review: &Review, report: &Report, setting: Setting) -> Node {
    match review.part {
        Part::Timeline => chart::timeline(review, report, &setting.tables.look),
        Part::Table => tables::windows(review, report),
        Part::Targets => tables::targets(review, &report.targets),
        Part::Patterns => patterns::lists(review, report, setting),
        Part::Trend => trend(review, &setting.tables.rules),
        Part::Keystrokes => tables::log(review, report),
        Part::Method => {
            let row = |(name, text)| {
                Node::row([Node::label(name).style("strong").width(160.0), Node::label(text).style("small").fill()])
            };
            Node::scroll("analysis.method", METHOD.map(row)).gap(6.0)
        }
    }
}

fn trend(review: &Review, rules: &Rules) -> Node {
    let Heading { game, mode, .. } = &review.session.heading;
    let comparison = Comparison::among(game, mode, review.trend.iter().rev().copied(), rules);
    let note = "These are observations, and no rating: the text, the length of a run, gear and tiredness all vary.";
    let side =
        form(comparison.as_ref(), &review.game_name, rules).with([Node::rule(), Node::label(note).style("small")]);
    let points =
        |measure: fn(Tally) -> f32| (1..).zip(&review.trend).map(|(nth, it)| [nth as f32, measure(*it)]).collect();
    let plots = match review.trend.len() {
        ..2 => Node::label("Complete two runs like this one, and they are charted here.").style("muted"),
        _ => Node::column([
            plot("WPM, in completed runs like this", [line("", points(Tally::wpm))]),
            plot("Accuracy, %", [line("", points(|tally| tally.accuracy() * 100.0))]),
        ])
        .height(Size::Fill),
    };
    Node::row([plots.fill(), Node::panel([side]).style("inset").padding(12.0).width(330.0).height(Size::Fill)])
}
