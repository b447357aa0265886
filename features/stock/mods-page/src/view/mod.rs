//! The page, its button in the launcher, and the question about trust.

mod entry;

use crate::{page::ModsPage, widget::*};
use keel_contracts::{
    prelude::*,
    topics::{
        mods::Mods,
        ui::{Align, Fill, Node, Screen, Size},
    },
};
use stock_contracts::menu::{LAUNCHER_SLOT, PAGE_LAYER, dialog, hints};

/// The most characters in a path, or in a feature's settings.
const FIELD_CHARS: u32 = 4096;

pub fn draw(page: &ModsPage, _: &Frame, stage: &mut Stage) {
    let mods = stage.get::<Mods>().unwrap_or_default();
    let label = match mods.mods.iter().filter(|info| !info.problems.is_empty()).count() {
        0 => "Mods".to_owned(),
        troubled => format!("Mods ({troubled} to check)"),
    };
    stage.show(Fill::new(LAUNCHER_SLOT, Node::button(OPEN, label)));
    if page.open {
        stage.show(screen(page, &mods));
    }
    if let Some(question) = &page.question {
        stage.show(ask_for_trust(&question.name));
    }
}

fn screen(page: &ModsPage, mods: &Mods) -> Screen {
    let notice = |title, advice| {
        let lines = [Node::label(title).style("heading"), Node::label(advice).style("muted")];
        Node::column(lines).align(Align::Center).justify(Align::Center)
    };
    let list = match (&mods.folder, mods.mods.is_empty()) {
        (None, true) => notice("Mods are switched off", "Start Keel without --no-mods to use them."),
        (Some(_), true) => notice("No mods yet", "Drop one into the mods folder, or install it from a path below."),
        (_, false) => Node::scroll("mods.list", mods.mods.iter().map(|info| entry::node(info, page))),
    };
    let footer = Node::row([
        hints(&[(&["Enter", "A"], "Select"), (&["Esc", "B"], "Back")]),
        Node::spring(),
        Node::button(CLOSE, "Done").style("primary").width(120.0).autofocus(),
    ]);
    let panel = Node::panel([Node::label("Mods").style("title"), list.height(Size::Fill)])
        .with(mods.folder.as_deref().map(|folder| installer(&page.path, folder)))
        .with([Node::rule(), footer]);
    Screen::new(PAGE, panel.width(920.0).height(672.0).gap(14.0)).layer(PAGE_LAYER).modal().backdrop().closable()
}

fn installer(path: &str, folder: &str) -> Node {
    let field = Node::field(PATH, path, "Path to a mod's zip, folder or library").private().max_chars(FIELD_CHARS);
    let install = Node::button(INSTALL, "Install").enabled(!path.trim().is_empty()).width(120.0);
    Node::column([Node::row([field.fill(), install]), Node::label(format!("Mods folder: {folder}")).style("small")])
        .gap(6.0)
}

fn ask_for_trust(name: &str) -> Screen {
    let buttons =
        [Node::button(CANCEL, "Keep it isolated").autofocus(), Node::button(CONFIRM, "Trust it").style("danger")];
    let body = [
        Node::label(
            "A trusted mod can do anything that you can do on this computer: read, change and delete your files and \
             saves, use the network, and run other programs. It can also crash the game.",
        ),
        Node::label("Trust it only if you trust whoever made it. If its code changes, it is isolated again.")
            .style("muted"),
        Node::row(buttons).justify(Align::End),
    ];
    dialog(DIALOG, format!("Trust {}?", entry::brief(name, entry::NAME_CHARS)), body)
}
