//! The pieces that several of the Armory's pages share.

use super::{Scene, art};
use crate::{
    browse::{Browser, ORDERS, SHOWINGS},
    catalogue::{Catalogue, Cost, Ware},
    locker::Refusal,
    sheet::{self, Build},
    words,
};
use keel_contracts::topics::ui::{Align, Color, Node, Size};
use starfall_contracts::gear::Stats;
use typing_contracts::receipt::ink;

pub const TEXT: Color = Color::hex(0xf0f5ff);
pub const GAIN: Color = Color::hex(0x72f0a8);
pub const LOSS: Color = Color::hex(0xff7f8e);
pub const WARNING: Color = Color::hex(0xffbe63);

pub fn small(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

/// The least of the hub's styles.
pub fn tag(text: &str) -> Node {
    Node::label(text.to_uppercase()).style("tag")
}

pub fn pane(children: impl IntoIterator<Item = Node>) -> Node {
    Node::panel(children).padding(14.0).gap(8.0).height(Size::Fill)
}

pub fn card(id: String, is_chosen: bool, children: impl IntoIterator<Item = Node>) -> Node {
    Node::card(id, children).style(if is_chosen { "selected" } else { "" })
}

/// A gain or a loss, by its mark as well as its colour.
pub fn verdict(is_gain: bool) -> (char, Color) {
    if is_gain { ('▲', GAIN) } else { ('▼', LOSS) }
}

pub fn notice(scene: Scene) -> Option<Node> {
    let notice = scene.counter.notice.as_ref()?;
    let (mark, color) = if notice.is_refusal { ('×', LOSS) } else { ('✓', GAIN) };
    Some(small(format!("{mark} {}", notice.text)).color(color))
}

/// Why a button would refuse, unless it just has and the notice says so.
pub fn obstacle(scene: Scene, why: Option<Refusal>) -> Option<Node> {
    let why = why?.to_string();
    scene.counter.notice.as_ref().is_none_or(|notice| notice.text != why).then(|| small(why).color(WARNING))
}

/// It stands out only if it would work. Otherwise it can still be pressed, and says why not.
pub fn offer_button(id: &str, label: String, would_work: bool) -> Node {
    Node::button(id, label).style(if would_work { "primary" } else { "" })
}

pub fn name(build: Build, ware: &Ware) -> String {
    build.locker.piece(build.catalogue, ware.id).map_or(ware.name.to_owned(), |piece| piece.name())
}

pub fn rarity(ware: &Ware) -> Node {
    tag(&format!("{:?}", ware.rarity)).color(ink(ware.rarity))
}

/// Its rarity and its kind.
pub fn grade(ware: &Ware) -> Node {
    tag(&format!("{:?} {}", ware.rarity, ware.kind_name())).color(ink(ware.rarity))
}

/// Whether it is in use or owned, or else what it takes.
pub fn standing(Build { catalogue, locker }: Build, ware: &Ware, price: Cost) -> Node {
    match ware.feat {
        _ if locker.mount_of(catalogue, ware.id).is_some() => small("✓ Fitted").color(GAIN),
        _ if ware.spot().is_some_and(|it| locker.wearing(catalogue, it).id == ware.id) => small("✓ Worn").color(GAIN),
        _ if locker.owns(ware) => small("Owned").color(TEXT),
        Some(feat) => small(feat.to_string()),
        None if locker.can_pay(price).is_ok() => small(price.to_string()).color(WARNING),
        None => small(price.to_string()),
    }
}

/// A ware's picture beside its name, as an inspector opens.
pub fn heading(scene: Scene, ware: &Ware) -> Node {
    let piece = scene.build.locker.piece(scene.build.catalogue, ware.id);
    let power =
        piece.map(|piece| small(format!("Item power {}", signed(sheet::item_power(scene.build.catalogue, piece)))));
    let names = Node::column([grade(ware), Node::label(name(scene.build, ware)).style("strong")]).with(power);
    Node::row([art::picture(72.0, [art::answering(scene, 15.0, art::badge(ware))]), names.gap(2.0).fill()])
}

pub fn signed(number: i32) -> String {
    format!("{}{}", ["−", "", "+"][(number.signum() + 1) as usize], number.unsigned_abs())
}

/// What a ware does, in sentences.
pub fn about(build: Build, ware: &Ware) -> Vec<Node> {
    let Some(piece) = build.locker.piece(build.catalogue, ware.id) else {
        return vec![small("It changes how you look, and nothing else.")];
    };
    let mut lines: Vec<_> = words::effects(build.catalogue, piece)
        .into_iter()
        .map(|effect| {
            let (mark, color) = verdict(effect.is_gain);
            let line = [small(mark).color(color).width(16.0), small(effect.sentence).color(TEXT).fill()];
            Node::row(line).gap(4.0).align(Align::Start)
        })
        .collect();
    if lines.is_empty() {
        lines.push(small("Standard issue. It changes nothing."));
    }

    lines
}

/// How a hardpoint with these totals fires.
pub fn handling(catalogue: &Catalogue, stats: &Stats, width: f32) -> [Node; 3] {
    let (at, band) = words::axis(catalogue, stats);
    let told = format!("{}. {}", words::demand(stats), words::firing(catalogue, stats).join(" "));
    [Node::rule(), art::track(at, band, width), small(told)]
}

pub fn search(id: &str, browser: &Browser) -> Node {
    Node::field(id, &browser.search, "Search names and stats").max_chars(40)
}

pub fn filters(ids: [&str; 2], browser: &Browser) -> [Node; 2] {
    [
        Node::choice(ids[0], "", SHOWINGS.map(|(_, name)| name), browser.showing as usize).fill(),
        Node::choice(ids[1], "", ORDERS.map(|(_, name)| name), browser.order as usize).fill(),
    ]
}

/// Cards in even columns, or a line that says why there are none.
pub fn shelf(id: &str, columns: u16, cards: Vec<Node>, when_empty: &str) -> Node {
    let content = match cards.len() {
        0 => Node::label(when_empty).style("muted"),
        count => {
            let blanks = (count..usize::from(columns)).map(|_| Node::column([]));
            Node::grid(columns, cards.into_iter().chain(blanks).map(Node::fill)).gap(8.0)
        }
    };
    Node::scroll(id, [content]).height(Size::Fill)
}

/// While another ware is under the pointer, the buttons still belong to the chosen one.
pub fn glance_hint(browser: &Browser) -> Option<Node> {
    browser.is_glancing().then(|| small("A click, Enter or A chooses this."))
}

pub fn pace([least, most]: [u32; 2]) -> String {
    if least == most { format!("{most}") } else { format!("{least}–{most}") }
}
