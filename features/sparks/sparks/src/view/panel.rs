//! The side panel: the Shop, Tools, Gifts and the Sky, over a button for each move.

use super::pen::{Pen, badges, duration, star};
use crate::{
    amount::Amount,
    content::{
        GIFT_EMBLEM, TAP_EMBLEM,
        rows::{Gate, Tool},
    },
    input::{FIT, GIFT, HIRE, LAUNCH, RUSH, STRENGTHEN, TABS, TAP, TURN_LEFT, TURN_RIGHT, UNLOCK},
    ring::SLOTS,
    scene::{PANEL_MARGIN, PANEL_WIDTH},
    session::Page,
};
use keel_contracts::topics::{
    canvas::{Canvas, Shape},
    ui::{Align, Anchor, Node, Screen, Size},
};

/// How many of the latest stars the Sky lists.
const LISTED_STARS: usize = 20;

pub fn screen(pen: &Pen, page: Page) -> Screen {
    let rows = match page {
        Page::Shop => behind(pen, Gate::Shop).unwrap_or_else(|| shop(pen)),
        Page::Tools => behind(pen, Gate::Tools).unwrap_or_else(|| tools(pen)),
        Page::Gifts => gifts(pen),
        Page::Sky => sky(pen),
    };
    let panel = Node::panel([
        Node::tabs(TABS, Page::ALL.map(|page| format!("{page:?}")), page as usize),
        Node::scroll(format!("sparks.page.{}", page as usize), rows).gap(6.0).height(Size::Fill),
        moves(pen, page),
    ]);
    let panel = panel.width(PANEL_WIDTH).height(Size::Fill).padding(14.0).gap(10.0);
    Screen::new("sparks.panel", panel).anchor(Anchor::Right).margin(PANEL_MARGIN).modal()
}

fn moves(pen: &Pen, page: Page) -> Node {
    let is_open = |gate| pen.game.is_open(gate, pen.tables);
    let big = |id, label, is_ready| Node::button(id, label).style(if is_ready { "primary" } else { "" }).fill();
    let is_charged = is_open(Gate::Rush) && pen.game.progress.run.rush_wait == 0.0;
    let first = Node::row([
        Node { autofocus: page == Page::Shop, ..big(TAP, "Tap", !is_open(Gate::Shop)) },
        Node::button(TURN_LEFT, "← Ring").enabled(is_open(Gate::Ring)).fill(),
        Node::button(TURN_RIGHT, "Ring →").enabled(is_open(Gate::Ring)).fill(),
    ]);
    let second = Node::row([
        big(RUSH, "STAR RUSH", is_charged).enabled(is_open(Gate::Rush)),
        big(LAUNCH, "LAUNCH", is_open(Gate::Launch)).enabled(is_open(Gate::Launch)),
    ]);
    Node::column([first.gap(6.0), second.gap(6.0)]).gap(6.0)
}

/// What a page shows until its gate is open.
fn behind(pen: &Pen, gate: Gate) -> Option<Vec<Node>> {
    let task = pen.tables.tasks.iter().find(|(_, task)| task.opens == gate);
    let text = task.map_or_else(|| "This stays shut.".to_owned(), |(_, task)| format!("Opens after {}", task.name));
    let notice = Node::column([Node::space(150.0), icon(pen, TAP_EMBLEM, false), Node::label(text).style("muted")]);
    (!pen.game.is_open(gate, pen.tables)).then(|| vec![notice.align(Align::Center)])
}

fn icon(pen: &Pen, emblem: &str, is_lit: bool) -> Node {
    let color = pen.color_of(emblem);
    let ink = if is_lit { color } else { color.mix(pen.look.theme.outline, 0.55) };
    let tile = Shape::rect([0.0; 2], [42.0; 2]).rounded(10.0).color(color.fade(if is_lit { 0.16 } else { 0.05 }));
    Node::canvas(Canvas::new([42.0; 2]).with([tile, pen.emblem(emblem, 14.0, ink).at([21.0; 2])]))
}

fn entry(icon: Node, name: String, note: String, end: impl IntoIterator<Item = Node>) -> Node {
    let words = Node::column([Node::label(name).style("strong"), Node::label(note).style("small")]).gap(0.0).fill();
    Node::row([icon, words]).with(end).gap(10.0)
}

/// A price, with a bar that is full when it can be paid.
fn price_tag(pen: &Pen, text: String, share: f64) -> Node {
    let color = if share >= 1.0 { pen.look.seed } else { pen.look.theme.muted };
    let bar = Node::progress(share.min(1.0) as f32).color(color).height(4.0);
    Node::column([Node::label(text).style("strong").color(color).align(Align::End), bar]).gap(4.0).width(102.0)
}

/// A card that stays in reach when it is too dear, so that the focus does not jump as Sparks come and go.
fn offer(pen: &Pen, id: String, emblem: &str, [name, note]: [String; 2], price: Amount) -> Node {
    let share = pen.game.progress.run.sparks.get() / price.get();
    let tag = price_tag(pen, price.to_string(), share);
    Node::card(id, [entry(icon(pen, emblem, share >= 1.0), name, note, [tag])]).padding(10.0)
}

fn shop(pen: &Pen) -> Vec<Node> {
    let (run, yields, tables) = (&pen.game.progress.run, &pen.game.yields, pen.tables);
    let named = |name: &str, level: u32| if level == 0 { name.to_owned() } else { format!("{name}  {level}") };
    let makers = tables.makers.iter().enumerate().map(|(index, (id, maker))| {
        let level = run.level(id);
        let [now, next] = [level, level.saturating_add(1)].map(|level| yields.output(index, level, tables));
        let team = if yields.teams.contains(&Some(index)) { "  ·  TEAM" } else { "" };
        let note = format!("+{} a second{team}", next.less(now).unwrap_or_default().fine());
        offer(
            pen,
            format!("{HIRE}{id}"),
            id,
            [named(&maker.name, level), note],
            yields.maker_price(maker, level, tables),
        )
    });
    let words = [named("TAP POWER", run.tap_level), "More from every tap".to_owned()];
    makers
        .chain([offer(pen, STRENGTHEN.to_owned(), TAP_EMBLEM, words, yields.tap_price(run.tap_level, tables))])
        .collect()
}

fn tools(pen: &Pen) -> Vec<Node> {
    let advice = Node::label("A Tool in a slot that faces its Maker makes a TEAM.").style("small");
    [advice].into_iter().chain(pen.tables.tools.iter().map(|(id, tool)| tool_row(pen, id, tool))).collect()
}

fn tool_row(pen: &Pen, id: &str, tool: &Tool) -> Node {
    let run = &pen.game.progress.run;
    let name = format!("{}, for {}", tool.name, pen.tables.makers.get(&tool.maker).map_or("", |maker| &maker.name));
    if !run.tools.contains(id) {
        return offer(
            pen,
            format!("{UNLOCK}{id}"),
            id,
            [name, tool.boost.to_string()],
            pen.game.yields.price(tool.price),
        );
    }
    let fitted = run.ring.slot_of(id);
    let slots = (0..SLOTS).map(|slot| {
        let (style, hint) = if fitted == Some(slot) { ("primary", "Take it out of") } else { ("", "Put it in") };
        let button = Node::button(format!("{FIT}{}.{id}", slot + 1), (slot + 1).to_string());
        button.style(style).tooltip(format!("{hint} slot {}", slot + 1)).width(38.0)
    });
    let row = entry(icon(pen, id, true), name, tool.boost.to_string(), [Node::row(slots).gap(4.0)]);
    Node::panel([row]).style("inset").padding(10.0)
}

fn gifts(pen: &Pen) -> Vec<Node> {
    let legacy = &pen.game.progress.legacy;
    let heading = match legacy.launches {
        0 => Node::label("A launch earns Badges, and Badges buy Gifts that last.").style("small"),
        _ => Node::label(format!("{} to spend, of {} earned", badges(legacy.badges), legacy.badges_earned))
            .style("accent"),
    };
    let cards = pen.tables.gifts.iter().map(|(id, gift)| {
        let (is_owned, share) = (legacy.gifts.contains(id), f64::from(legacy.badges) / f64::from(gift.badges.max(1)));
        let tag =
            if is_owned { Node::label("Yours").style("success") } else { price_tag(pen, badges(gift.badges), share) };
        let row =
            entry(icon(pen, GIFT_EMBLEM, is_owned || share >= 1.0), gift.name.clone(), gift.boost.to_string(), [tag]);
        Node::card(format!("{GIFT}{id}"), [row]).padding(10.0)
    });
    [heading].into_iter().chain(cards).collect()
}

fn sky(pen: &Pen) -> Vec<Node> {
    let (legacy, achievements) = (&pen.game.progress.legacy, &pen.tables.achievements);
    let row = |points, color, name, note| {
        let mark = Canvas::new([42.0; 2]).with([star([21.0; 2], 15.0, points, 0.0).color(color).glow(4.0)]);
        Node::panel([entry(Node::canvas(mark), name, note, [])]).style("inset").padding(8.0)
    };
    let mut rows = vec![Node::caption("Stars")];
    rows.extend(legacy.stars.iter().rev().take(LISTED_STARS).map(|launched| {
        let note = format!("{} Sparks in {}", launched.earned, duration(launched.seconds));
        row(4, pen.look.seed, format!("Star {}  ·  {}", launched.number, badges(launched.badges)), note)
    }));
    rows.extend(
        legacy.stars.is_empty().then(|| Node::label("Each seed that you launch will shine here.").style("small")),
    );
    rows.extend([Node::space(8.0), Node::caption("Achievements")]);
    let (found, hidden): (Vec<_>, Vec<_>) = achievements.iter().partition(|(id, _)| legacy.achievements.contains(id));
    rows.extend(found.iter().map(|(_, found)| row(5, pen.look.leaf, found.name.clone(), found.lesson.clone())));
    rows.extend((!hidden.is_empty()).then(|| Node::label("There is more to find, just by playing.").style("small")));
    rows
}
