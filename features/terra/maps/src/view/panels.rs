//! The buttons, the drawer and the details that lie over a map.

use super::{Scene, icons, local};
use crate::{
    console::{CLOSE, FILTER, VIEW_LOCAL},
    controls::{Command, PAN, ZOOM},
    drawer::{Row, Subject, area_kind_name},
    layout::Layout,
    sheet::Page,
};
use campaign_contracts::{Destination, Entry, Standing};
use keel_contracts::{
    text::shorten,
    topics::{
        canvas::{Align, Canvas, Font, Shape},
        ui::{Node, Size},
    },
};
use market_contracts::tasks::OnlineTask;
use realm_contracts::slots;
use stock_contracts::{Bindings, Device, menu};
use terra_contracts::Difficulty;

const STICK: &str = " stick";
const PADDING: f32 = 12.0;
const CARD_PADDING: f32 = 6.0;
const CARD_WIDTH: f32 = Layout::DRAWER_WIDTH - 2.0 * (PADDING + CARD_PADDING);

pub fn tree(scene: &Scene, rows: &[Row], bindings: &Bindings) -> Node {
    let (is_roomy, is_local) = (scene.layout.is_roomy(), scene.sheet.page == Page::Local);
    let swap = if is_local { "← World Map" } else { "View Local Map" };
    let back = if bindings.device == Device::Pad { "B" } else { "Esc" };
    let header = Node::row([
        button(Command::Swap, swap, bindings).style("primary"),
        Node::spring().height(0.0),
        Node::button(CLOSE, format!("Close ({back})")),
    ]);
    let mut body = vec![drawer(scene, rows, bindings), Node::spring()];
    if is_roomy {
        let width = Layout::DETAILS_WIDTH - 2.0 * PADDING;
        let legend = is_local.then(|| Node::panel([Node::canvas(local::legend(scene, width))]).padding(PADDING));
        let details = scene.selected.map(|row| details(scene, row, bindings));
        let side = Node::column(details).with([Node::spring()]).with(legend);
        body.push(side.gap(4.0).width(Layout::DETAILS_WIDTH).height(Size::Fill));
    }
    let body = Node::row(body).align(Align::Start).height(Size::Fill);
    let hints = hints(is_local, is_roomy && !scene.intel.is_match(), bindings);
    Node::column([header, body, hints]).gap(16.0).fill().height(Size::Fill)
}

fn keyed(label: &str, command: Command, bindings: &Bindings) -> String {
    bindings.label(command.id()).map_or_else(|| label.to_owned(), |key| format!("{label} ({key})"))
}

fn button(command: Command, label: &str, bindings: &Bindings) -> Node {
    Node::button(command.id(), keyed(label, command, bindings))
}

/// The Primary's two are left out in a match, and where their buttons show them for want of room.
fn hints(is_local: bool, with_primary: bool, bindings: &Bindings) -> Node {
    let keys = |ids: &[&str]| -> Vec<&str> {
        // The directions of a stick are named once, as the stick.
        let label = |id: &&str| {
            bindings.label(id).map(|label| label.find(STICK).map_or(label, |at| &label[..at + STICK.len()]))
        };
        let mut keys: Vec<_> = ids.iter().filter_map(label).collect();
        keys.dedup();
        keys
    };
    let (primary, clear) = ([Command::SetPrimary.id()], [Command::Clear.id()]);
    let all = [
        (keys(&[Command::Entry(-1).id(), Command::Entry(1).id()]), "Choose"),
        (keys(&[Command::Filter(-1).id(), Command::Filter(1).id()]), "Filter"),
        (keys(if with_primary { &primary } else { &[] }), "Set as Primary"),
        (keys(if with_primary { &clear } else { &[] }), "Clear"),
        (keys(&[PAN[2], PAN[0], PAN[3], PAN[1]]), if is_local { "Pan" } else { "Turn" }),
        (keys(if is_local { &ZOOM } else { &[] }), "Zoom"),
        (keys(&[Command::Center.id()]), "Centre"),
    ];
    let bound = all.iter().filter(|(keys, _)| !keys.is_empty());
    menu::hints(&bound.map(|(keys, meaning)| (&keys[..], *meaning)).collect::<Vec<_>>())
        .gap(14.0)
        .justify(Align::Center)
}

/// The entries come in pages, so that the selected one is always in sight.
fn drawer(scene: &Scene, rows: &[Row], bindings: &Bindings) -> Node {
    let (sheet, per_page) = (scene.sheet, scene.layout.rows(scene.sheet.is_online));
    let (cursor, pages) = (sheet.cursor(rows), rows.len().div_ceil(per_page));
    let page = cursor / per_page;
    let filters = sheet.filters().iter().map(|filter| format!("{filter:?}"));
    let cards = rows.iter().enumerate().skip(page * per_page).take(per_page);
    let cards = cards.map(|(index, row)| card(scene, row, index == cursor));
    let empty = rows.is_empty().then(|| Node::label("Nothing here yet.").style("muted").align(Align::Center));
    // Each arrow is the card of the first entry on the page that it turns to.
    let pager = (pages > 1).then(|| {
        let arrow = |to: Option<usize>, label| {
            let row = to.and_then(|to| rows.get(to * per_page));
            let id = row.map(|row| row.subject.id()).unwrap_or_default();
            Node::button(id, label).enabled(row.is_some()).style("ghost").padding(2.0).width(64.0)
        };
        let count = Node::label(format!("Page {} of {pages}", page + 1)).style("small").align(Align::Center).fill();
        Node::row([arrow(page.checked_sub(1), "↑"), count, arrow(Some(page + 1), "↓")])
    });
    let can_follow = scene.selected.is_some_and(|row| row.primary.is_some() && !row.is_primary(scene.intel));
    let action = |command: Command, label| match scene.layout.is_roomy() {
        true => Node::button(command.id(), label),
        false => button(command, label, bindings).padding(10.0),
    };
    let actions = Node::row([
        action(Command::SetPrimary, "Set as Primary")
            .style("primary")
            .color(scene.colors.gold)
            .enabled(can_follow)
            .fill(),
        action(Command::Clear, "Clear").enabled(scene.intel.journal.primary.is_some()),
    ]);
    let actions = match scene.intel.is_match() {
        true => note("A match has one goal, and no travel.").id("maps.in-match").align(Align::Center),
        false => actions,
    };
    let list = Node::panel(sheet.is_online.then(|| Node::slot(slots::LAST_MATCH)));
    let list = list.with([Node::tabs(FILTER, filters, sheet.filter_index())]).with(cards).with(empty);
    let list = list.with([Node::spring()]).with(pager).with([actions]);
    list.gap(5.0).padding(PADDING).width(Layout::DRAWER_WIDTH).height(Size::Fill)
}

/// As much of a text as is sure to fit.
fn fit(text: &str, size: f32, width: f32) -> String {
    shorten(text, (width / (size * 0.52)) as usize)
}

fn card(scene: &Scene, row: &Row, is_selected: bool) -> Node {
    let (Scene { intel, colors, .. }, is_primary) = (*scene, row.is_primary(scene.intel));
    let icon = match &row.subject {
        Subject::Mission(id) => mission(scene, id).map(|entry| {
            icons::mission(entry.kind, colors).opacity(if entry.standing == Standing::Done { 0.35 } else { 1.0 })
        }),
        Subject::Task(_) => Some(icons::task(colors).opacity(if row.whither.is_some() { 1.0 } else { 0.35 })),
        Subject::Site(whither) => scene.relief.site(&whither.site).map(|site| icons::site(&site.kind, colors)),
        Subject::Area(id) => intel.atlas.0.get(id).map(|place| icons::area(place, intel.lock(id).is_some(), colors)),
    };
    let (left, right) = (44.0, CARD_WIDTH - 6.0);
    let (status, color) =
        if is_primary { ("PRIMARY".to_owned(), colors.gold) } else { (row.status.to_uppercase(), colors.chrome) };
    let title = fit(&row.title, 16.5, right - left - icons::text_width(&row.distance, 12.0) - 8.0);
    let rewards = fit(&row.rewards.join(" · "), 12.0, right - left - 72.0);
    let face = Canvas::new([CARD_WIDTH, 58.0]).with(icon.map(|icon| icon.at([20.0, 29.0]))).with([
        Shape::text(title, [left, 11.0], 15.5).font(Font::Bold).color(colors.text),
        Shape::text(&row.distance, [right, 11.0], 12.0).align(Align::End).color(colors.text),
        Shape::text(fit(&row.detail, 13.0, right - left), [left, 30.0], 13.0).color(colors.muted),
        Shape::text(status, [left, 48.0], 10.5).font(Font::Bold).color(color),
        Shape::text(rewards, [right, 48.0], 12.0).align(Align::End).color(colors.vault),
    ]);
    Node::card(row.subject.id(), [Node::canvas(face)]).padding(CARD_PADDING).style(if is_selected {
        "selected"
    } else {
        ""
    })
}

fn mission<'a>(scene: &Scene<'a>, id: &str) -> Option<&'a Entry> {
    scene.intel.journal.entries.iter().find(|entry| entry.id == id)
}

fn note(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

fn details(scene: &Scene, row: &Row, bindings: &Bindings) -> Node {
    let colors = scene.colors;
    let status = if row.is_primary(scene.intel) { format!("{} · Primary", row.status) } else { row.status.to_owned() };
    let head = [Node::caption(&status), Node::label(&row.title).style("heading")];
    let mut lines = Vec::new();
    match &row.subject {
        Subject::Mission(id) => {
            let entry = mission(scene, id);
            lines.extend(entry.map(|entry| note(&entry.summary)));
            lines.push(Node::rule());
            let goals = entry.map_or(&[][..], |entry| &entry.goals[entry.goals.len().saturating_sub(3)..]);
            lines.extend(goals.iter().map(|goal| match goal.done {
                true => note(format!("Done: {}", goal.text)),
                false => note(format!("→ {}", goal.text)).color(colors.text),
            }));
            lines.extend(
                (!row.rewards.is_empty())
                    .then(|| note(format!("Rewards: {}", row.rewards.join(", "))).color(colors.vault)),
            );
        }
        Subject::Task(id) => lines.extend(scene.intel.agenda.get(id).into_iter().flat_map(|it| task(scene, it, row))),
        Subject::Site(_) => lines.extend([note(&row.detail), note(&row.distance).color(colors.text)]),
        Subject::Area(id) => {
            lines.extend(scene.intel.atlas.0.get(id).into_iter().flat_map(|place| sector(scene, place, bindings)))
        }
    }
    Node::panel(head).with([Node::scroll("maps.details", lines).gap(6.0)]).gap(6.0).padding(PADDING + 2.0)
}

fn task(scene: &Scene, task: &OnlineTask, row: &Row) -> Vec<Node> {
    let (colors, area) = (scene.colors, &task.whither.area);
    let bar = Node::progress(task.fraction()).color(colors.task).fill();
    let mut lines = vec![
        note(&task.goal).color(colors.text),
        Node::row([bar, note(format!("{} / {}", task.done, task.of)).color(colors.text)]).gap(8.0),
    ];
    lines.extend(match scene.intel.lock(area) {
        _ if !task.is_open() => Some(note(&row.detail).color(colors.safe)),
        lock => lock.map(|why| note(format!("{}: {why}", scene.intel.area_name(area))).color(colors.danger)),
    });
    let left = match task.hours_left {
        0 => "within the hour".to_owned(),
        hours @ ..48 => format!("in {hours} h"),
        hours => format!("in {} days", hours / 24),
    };
    let reward = note(format!("Mints {}, of which 49% is yours.", task.reward())).color(colors.vault);
    lines.extend([Node::rule(), reward, note(format!("New {} tasks {left}.", task.cadence.label().to_lowercase()))]);
    lines
}

fn sector(scene: &Scene, place: &Destination, bindings: &Bindings) -> Vec<Node> {
    let (colors, info) = (scene.colors, &place.info);
    let difficulty = match info.difficulty {
        Difficulty::Operative => "Operative",
        Difficulty::Veteran => "Veteran",
        Difficulty::ApexThreat => "Apex Threat",
    };
    let threat = match info.kind {
        campaign_contracts::AreaKind::Hub => "Threat: none".to_owned(),
        _ => format!("Threat: {difficulty}, level {}", info.recommended_level),
    };
    let mut lines = vec![note(&info.summary), Node::rule(), note(threat).color(colors.text)];
    lines.extend(
        scene
            .intel
            .lock(&info.id)
            .map(|why| note(format!("{} locked: {why}", area_kind_name(place))).color(colors.danger)),
    );
    let is_queued_for = place.venue.is_some() && info.id != scene.intel.here;
    lines.extend(
        is_queued_for.then(|| note("For 2, 4 or 8 players. Queue for it from Activities.").color(colors.vault)),
    );
    let missions = scene.intel.errands().filter(|(_, whither)| whither.area == info.id);
    lines.extend(missions.map(|(entry, _)| note(format!("→ {}", entry.title)).color(colors.gold)));
    lines.extend(scene.intel.tasks_in(&info.id).map(|task| note(format!("→ {}", task.title)).color(colors.task)));
    lines.push(match scene.console.has_local_map(&info.id) {
        true => Node::button(VIEW_LOCAL, keyed("Local Map", Command::Swap, bindings)).padding(10.0),
        false => note("Its layout changes with each visit, so it has no map from outside."),
    });
    lines
}
