//! The Progress page, and the words and widgets that its tabs share.

mod heat_map;
mod history;
mod keyboard;
mod overview;
mod recordings;
mod review;
mod waves;

use crate::{
    content::Tables,
    study::{Digest, Study, TABS, Tab},
    widget::{self as id, Pager},
};
use keel_contracts::{
    prelude::*,
    text::{clock, shorten},
    topics::{
        Date, TimeZone,
        ui::{Align, Fill, Node, Screen, Series, Size},
    },
};
use overview::form;
use review::Setting;
use stock_contracts::menu::PAUSE_LAYER;
use typing_contracts::{
    hub::{Engaged, FLIGHT_CHECK_PAGE, PAGE_SLOT, Pages},
    layout::Layouts,
    measure::Tally,
    recording::{ANALYSIS_SLOT, LastRecording},
    waves::BOARDS_PAGE,
};

pub fn draw(study: &Study, _: &Frame, stage: &mut Stage) {
    if let Some(wanted) = study.question {
        stage.show(recordings::question(wanted));
    }
    let page = match &study.digest {
        None => return over_results(study, stage),
        Some(Err(why)) => notice("Progress has nothing to show", why),
        Some(Ok(digest)) => Node::column([bar(study, digest), tab(study, digest, stage).height(Size::Fill)]),
    };
    stage.show(Fill::new(PAGE_SLOT, page.fill().height(Size::Fill)));
}

fn tab(study: &Study, digest: &Digest, stage: &mut Stage) -> Node {
    let (tables, zone) = (stage.content::<Tables>(), stage.get().unwrap_or_default());
    let layouts = stage.get::<Layouts>().unwrap_or_default();
    let pages: Vec<_> = stage.claimants::<Pages>().into_iter().flat_map(|(_, Pages(pages))| pages).collect();
    let [can_drill, has_boards] = [FLIGHT_CHECK_PAGE, BOARDS_PAGE].map(|id| pages.iter().any(|page| page.id == id));
    let is_exporting = study.exporter.headway().is_some();
    match study.tab {
        Tab::Overview => overview::tab(digest, can_drill, &tables.rules),
        Tab::History => history::tab(study, digest, zone, &layouts.chosen, tables),
        Tab::Recordings => recordings::tab(study, digest, Setting { tables, zone, is_exporting, can_drill }),
        Tab::Keyboard => keyboard::tab(study, &digest.model, &layouts, tables),
        Tab::Waves => waves::tab(digest, has_boards),
    }
}

/// A run's results have a slot for the button that opens its analysis over them.
fn over_results(study: &Study, stage: &mut Stage) {
    if stage.get::<LastRecording>().is_none() || stage.claimants::<Engaged>().is_empty() {
        return;
    }
    stage.show(Fill::new(ANALYSIS_SLOT, Node::button(id::OPEN, "Typing analysis")));
    let Some(review) = &study.review else { return };
    let (tables, zone) = (stage.content::<Tables>(), stage.get().unwrap_or_default());
    let setting = Setting { tables, zone, is_exporting: study.exporter.headway().is_some(), can_drill: false };
    let close = Node::button(id::CLOSE, "Back").padding(8.0).width(96.0).autofocus();
    let panel = review::panel(review, setting, Some(close)).width(1160.0).height(570.0).padding(24.0);
    stage.show(Screen::new(id::OVERLAY, panel).layer(PAUSE_LAYER - 1).backdrop().modal().closable());
}

fn bar(study: &Study, digest: &Digest) -> Node {
    let games = ["All games"].into_iter().chain(digest.games.values().map(String::as_str));
    let shown = digest.games.keys().position(|game| Some(game) == study.game.as_ref()).map_or(0, |index| index + 1);
    let headway = study.exporter.headway();
    let label = headway.map_or("Export all".to_owned(), |done| format!("Exporting, {:.0}%", done * 100.0));
    let exports = [
        Node::button(id::EXPORT, label).tooltip("Writes every run and recording, and your keys, to a JSON file"),
        Node::button(id::EXPORT_COMPRESSED, "Compressed").style("ghost").tooltip("Writes the same, as .json.gz"),
    ];
    Node::row([
        tabs(id::TABS, &TABS, study.tab),
        Node::spring().height(0.0),
        Node::choice(id::GAME, "", games, shown).width(220.0).enabled(!matches!(study.tab, Tab::Keyboard | Tab::Waves)),
        Node::row(exports).gap(4.0).enabled(!digest.games.is_empty() && headway.is_none()),
    ])
}

/// `page` counts from 0.
fn pager(ids: &Pager, page: u32, pages: u32) -> Node {
    let (page, arrow) = (page.saturating_add(1), |id, text| Node::button(id, text).padding(8.0).width(40.0));
    let slider = Node::slider(ids.slider, "", page as f32, 1.0..=pages.max(2) as f32).step(1.0);
    Node::row([
        arrow(ids.back, "←").enabled(page > 1),
        slider.readout(page.to_string()).fill().enabled(pages > 1),
        arrow(ids.on, "→").enabled(page < pages),
    ])
    .gap(4.0)
}

/// A run's name in so many characters. If both do not fit, its mode says more than its game.
fn run_name(game: &str, mode: &str, columns: usize) -> String {
    Some(format!("{game}: {mode}")).filter(|name| name.chars().count() <= columns).unwrap_or(shorten(mode, columns))
}

/// A run in a list.
fn run_card(id: String, name: &str, (when, mark): (String, Option<&str>), tally: Tally, is_picked: bool) -> Node {
    let halves = |left: Node, right: Node| Node::row([Node::space(2.0), left.fill(), right]).gap(4.0);
    let small = |text: String| Node::label(text).style("small");
    let when = mark.into_iter().fold(when, |when, mark| format!("{when} · {mark}"));
    let lines = [
        halves(Node::label(name), Node::label(format!("{:.0} WPM", tally.wpm())).style("strong")),
        halves(small(when), small(percent(tally.accuracy()))),
    ];
    Node::card(id, lines).style(if is_picked { "selected" } else { "ghost" }).padding(8.0).gap(0.0)
}

/// In the player's time zone.
fn moment(unix_seconds: u64, zone: TimeZone) -> String {
    zone.civil(Date { unix_seconds }).to_string()
}

fn tabs<T: PartialEq>(id: &str, options: &[(T, &str)], chosen: T) -> Node {
    let place = options.iter().position(|(option, _)| *option == chosen).unwrap_or(0);
    Node::tabs(id, options.iter().map(|(_, title)| *title), place)
}

fn section(children: impl IntoIterator<Item = Node>) -> Node {
    Node::panel(children).padding(14.0).gap(6.0)
}

fn notice(title: &str, text: &str) -> Node {
    let lines = [Node::label(title).style("heading"), Node::label(text).style("muted").align(Align::Center)];
    section(lines).align(Align::Center).justify(Align::Center).fill().height(Size::Fill)
}

fn line(name: &str, points: Vec<[f32; 2]>) -> Series {
    Series { name: name.to_owned(), points, ..Series::default() }
}

fn plot(title: &str, series: impl IntoIterator<Item = Series>) -> Node {
    let plot = Node::plot(series.into_iter().filter(|series| !series.points.is_empty()));
    Node::column([Node::caption(title), plot.fill().height(Size::Fill)]).gap(4.0).fill().height(Size::Fill)
}

fn percent(share: f32) -> String {
    format!("{:.1}%", share * 100.0)
}

fn duration(ms: u64) -> String {
    match (ms + 500) / 1000 {
        seconds @ ..3600 => clock(seconds as u32),
        seconds @ ..36_000 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        seconds => format!("{} h", seconds / 3600),
    }
}

/// A key or a pair as it can be seen: a space would be a gap.
fn visible<const N: usize>(characters: [char; N]) -> String {
    match characters[..] {
        [' '] => "space".to_owned(),
        _ => characters.iter().map(|character| if character.is_whitespace() { '␣' } else { *character }).collect(),
    }
}

fn key_cap(text: impl Into<String>) -> Node {
    Node::label(text).style("key")
}
