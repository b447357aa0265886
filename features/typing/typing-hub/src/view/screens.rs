//! The title screen, and the frame around a page.

use crate::{
    look::Look,
    tabs::{ACCEPT, DECLINE, Hub, MENU, PLAY, SCREEN, SETTINGS, TAB_PREFIX},
};
use keel_contracts::{
    text::figures,
    topics::{
        ExperienceInfo,
        ui::{Align, Node, Screen, Size},
    },
};
use stock_contracts::{Device, menu::hints};
use typing_contracts::{
    hub::{PAGE_SLOT, Page},
    profile::Profile,
    reward::Purse,
};

fn tab(page: &Page) -> Node {
    Node::button(format!("{TAB_PREFIX}{}", page.id), &page.title)
}

/// The player's level, XP, scrap and cores, as far as anything keeps them.
pub fn standing(profile: Option<&Profile>, purse: Option<Purse>) -> Node {
    let count = |name: &str, value: u64| {
        Node::row([Node::label(name).style("tag"), Node::label(figures(value)).style("strong")]).gap(6.0)
    };
    let mut counts = Vec::new();
    if let Some(profile) = profile {
        counts.extend((profile.ascensions > 0).then(|| count("ASCENT", profile.ascensions.into())));
        let xp = match profile.level_cost {
            0 => format!("{} XP", figures(profile.xp)),
            cost => format!("{} / {} XP", figures(profile.level_xp), figures(cost)),
        };
        let bar = Node::row([Node::progress(profile.level_fraction()).width(120.0), Node::label(xp).style("tag")]);
        counts.extend([count("LEVEL", profile.level.into()).tooltip(&profile.title), bar.gap(8.0)]);
    }
    counts
        .extend(purse.into_iter().flat_map(|purse| [count("SCRAP", purse.scrap), count("CORES", purse.cores.into())]));
    Node::row(counts).gap(20.0)
}

pub fn title(hub: &Hub, game: &ExperienceInfo, look: &Look, standing: Node, has_offer: bool) -> Screen {
    let name = Node::column([
        Node::caption(&look.kicker),
        Node::label(game.title.to_uppercase()).style("wordmark"),
        Node::label(&game.description).style("muted"),
    ]);
    let mut entries: Vec<_> = hub.pages.iter().map(tab).collect();
    let first = match entries.is_empty() {
        true => Node::label("No feature of this experience has a page to show.").style("warning"),
        false => Node::button(PLAY, "Play").style("primary").height(54.0).autofocus(),
    };
    entries.extend([Node::button(SETTINGS, "Settings"), Node::button(MENU, "Leave")]);
    let menu =
        Node::column([first, Node::grid(3, entries.into_iter().map(|entry| entry.padding(10.0).fill())).gap(8.0)])
            .width(520.0);
    let middle = Node::row([menu, Node::spring().height(0.0)]).with(has_offer.then(|| offer(look))).align(Align::End);
    let foot = Node::row([
        Node::label(&game.controls).style("small").fill(),
        hints(&[(&["↑", "↓"], "Move"), (&["Enter", "A"], "Select")]),
    ]);

    let root = Node::column([standing, Node::spring(), name.gap(2.0), Node::space(14.0), middle, Node::spring(), foot]);
    Screen::new("hub-title", root.fill().height(Size::Fill)).margin(44.0).modal()
}

fn offer(look: &Look) -> Node {
    let answers =
        [Node::button(ACCEPT, "Take the Flight Check").fill(), Node::button(DECLINE, "Not now").style("ghost")];
    Node::panel([Node::caption("New pilot?"), Node::label(&look.offer), Node::row(answers)]).width(430.0).padding(20.0)
}

pub fn tabs(hub: &Hub, game: &ExperienceInfo, open: &Page, standing: Node, device: Device) -> Screen {
    let slim = |button: Node| button.style("ghost").padding(6.0);
    // A key that turns the page takes the focus to its tab, and not to whatever now lies where it was. The host moves
    // the focus only from a widget that has gone, so a tab that was left has another id until it does.
    let strip = hub.pages.iter().map(|page| match page == open {
        true if hub.is_entering => slim(tab(page)).style("primary").id("hub-left"),
        true if hub.is_focus_behind => slim(tab(page)).style("primary").autofocus(),
        true => slim(tab(page)).style("primary"),
        false if hub.left_behind() == Some(&page.id) => slim(tab(page)).id("hub-left"),
        false => slim(tab(page)),
    });
    let key = |name| Node::label(name).style("key").tooltip("Turns the page");
    let [back, on] = if device == Device::Pad { ["LT", "RT"] } else { ["Q", "E"] };
    // Each takes its own width, so that the gaps between the names are even.
    let spaced = strip.map(|tab| tab.padding(8.0)).chain([key(on)]).flat_map(|it| [Node::spring().height(0.0), it]);
    let strip = Node::row([key(back)]).with(spaced).gap(0.0);
    let name = Node::caption(&game.title).fill();
    let head = Node::row([name, standing, slim(Node::button(MENU, "Menu")).width(84.0)]).gap(20.0);
    // A page with no default of its own, or a disabled one, has the focus on its first control.
    let page = Node::column([Node::slot(PAGE_SLOT)]).height(Size::Fill).autofocus();
    let root = Node::column([Node::column([head, strip]).gap(4.0), page]).fill().height(Size::Fill).gap(12.0);
    Screen::new(SCREEN, root).margin(18.0).modal().closable()
}
