//! The faded log on the visor, compose, and the mute list in Settings.

mod log;

use crate::{
    client::{Client, Compose},
    content::{Look, Rules},
    link::{Channel, Speaker},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::{
        display::Display,
        store::Owner,
        ui::{Anchor, Fill, Node, Screen},
    },
};
use log::Pen;
use realm_contracts::slots::{SOCIAL_SETTINGS, TakesReports};
use stock_contracts::{Bindings, Device, Menu, menu};
use terra_contracts::slots;

/// Over the HUD's slots, and under every menu.
const LAYER: i32 = -5;
/// Narrow enough to keep off the reticle and the comms line.
const WIDTH: f32 = 430.0;
/// In play, it must also keep off the prompt and a match's banner.
const FADED_WIDTH: f32 = 384.0;
/// The visor's margin, and the room that its tracker takes, at an interface size of 1.
const MARGIN: f32 = 26.0;
const TRACKER_HEIGHT: f32 = 170.0;
const FADED_ROWS: usize = 6;
const OPEN_ROWS: usize = 9;

pub fn draw(client: &Client, _: &Frame, stage: &mut Stage) {
    let me = client.tuning.as_ref().map_or(Owner::LOCAL, |tuning| tuning.me);
    let pen = Pen { me, palette: &stage.content::<Look>().palette };
    match &client.compose {
        Some(compose) => show_compose(client, compose, &pen, stage),
        None => show_faded(client, &pen, stage),
    }
    if let Some(tuning) = client.tuning.as_ref().filter(|_| !stage.claimants::<Menu>().is_empty()) {
        stage.show(Fill::new(SOCIAL_SETTINGS, mute_list(&tuning.muted)).order(10));
    }
}

fn show_faded(client: &Client, pen: &Pen, stage: &mut Stage) {
    let (now, (bright_seconds, gone_seconds)) = (stage.tick(), stage.content::<Look>().linger_seconds);
    let age_seconds = |tick: u64| now.saturating_sub(tick) as f32 * TICK_SECONDS;
    let shown = log::latest(client.log.iter().filter(|entry| age_seconds(entry.tick) < gone_seconds), FADED_ROWS);
    let Some(newest) = shown.last() else { return };
    let panel = Node::panel(shown.iter().map(|entry| pen.entry(entry, |_| false))).style("inset");
    let panel = panel.gap(3.0).padding(8.0).width(FADED_WIDTH).enabled(age_seconds(newest.tick) < bright_seconds);
    stage.show(Fill::new(slots::BOTTOM_LEFT, panel).order(10));
}

fn show_compose(client: &Client, compose: &Compose, pen: &Pen, stage: &mut Stage) {
    let (rules, look) = (stage.content::<Rules>(), stage.content::<Look>());
    let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
    let shown =
        log::latest(client.log.iter().take(client.log.len().saturating_sub(compose.scrolled).max(1)), OPEN_ROWS);
    // A name that is clicked stops being a button, which gives the focus back to the field.
    let can_click = |owner| compose.whisper.as_ref().is_none_or(|to| to.owner != owner);
    let mut rows: Vec<_> = shown.iter().map(|entry| pen.entry(entry, can_click)).collect();
    rows.extend((compose.scrolled > 0).then(|| Node::label(format!("{} NEWER BELOW", compose.scrolled)).style("tag")));
    rows.extend((!rows.is_empty()).then(Node::rule));

    let (title, hint, color) = match (&compose.whisper, client.channel()) {
        (Some(to), _) => (format!("WHISPER  ·  {}", to.name), "Only they will hear", pen.palette.whisper),
        (None, channel) => (chip(client, channel), hearers(channel), pen.palette.of(channel)),
    };
    let tag = |id: &str, label: &str| Node::card(id, [Node::label(label).style("tag")]).padding(4.0);
    let mute = compose.whisper.as_ref().map(|_| tag(MUTE, "MUTE"));
    let can_report = compose.whisper.is_some() && !stage.claimants::<TakesReports>().is_empty();
    let buttons = mute.into_iter().chain(can_report.then(|| tag(REPORT, "REPORT").tooltip("Report this player")));
    let count = Node::label(format!("{} / {}", compose.text.chars().count(), rules.max_chars)).style("small");
    rows.push(Node::row([Node::label(title).style("caption").color(color).fill()]).with(buttons).with([count]));
    let field = Node::field(FIELD, &compose.text, hint).private().style("composer").max_chars(rules.max_chars);
    rows.push(field.color(color).autofocus());
    if on_pad {
        let phrase =
            |(index, text)| Node::card(format!("{PHRASE}{index}"), [Node::label(text).style("small")]).padding(6.0);
        rows.push(Node::grid(3, look.phrases.iter().enumerate().map(phrase)).gap(4.0));
    }
    let hints: &[(&[&str], &str)] = if on_pad {
        &[(&["A"], "Type, or send"), (&["LB", "RB"], "Channel"), (&["B"], "Close")]
    } else {
        &[(&["Enter"], "Send"), (&["Tab"], "Channel"), (&["Esc"], "Close")]
    };
    rows.push(menu::hints(hints));

    let scale = stage.get::<Display>().unwrap_or_default().ui_scale.max(0.5);
    let panel = Node::panel(rows).color(color).gap(5.0).padding(10.0).width(WIDTH);
    let root = Node::column([panel, Node::space(TRACKER_HEIGHT / scale)]).gap(0.0);
    stage.show(
        Screen::new(COMPOSE, root).layer(LAYER).anchor(Anchor::BottomLeft).margin(MARGIN / scale).modal().closable(),
    );
}

fn chip(client: &Client, channel: Channel) -> String {
    let name = format!("{channel:?}").to_uppercase();
    match client.tuning.as_ref().and_then(|tuning| tuning.clan.as_ref()) {
        Some(clan) if channel == Channel::Clan => format!("{name}  ·  {clan}"),
        _ => name,
    }
}

fn hearers(channel: Channel) -> &'static str {
    match channel {
        Channel::Fireteam => "To your fireteam",
        Channel::Clan => "To your clan",
        Channel::Match => "To everyone in this match",
        Channel::General => "To everyone in this instance",
        Channel::Proximity => "To those near you",
    }
}

fn mute_list(muted: &[Speaker]) -> Node {
    let row = |Speaker { owner, name }: &Speaker| {
        Node::row([Node::label(name).fill(), Node::button(format!("{UNMUTE}{}", owner.0), "Unmute")])
    };
    let none =
        muted.is_empty().then(|| Node::label("Nobody. To mute a player, pick their name in chat.").style("small"));
    Node::column([Node::space(6.0), Node::caption("Muted in chat")]).with(none).with(muted.iter().map(row))
}
