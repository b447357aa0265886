//! The title screen, and the choice of realm.

use super::chrome::{self, Hint};
use crate::{client::Page, content::Look, dossier::Realm, widget::*};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Canvas, Color, Font, Shape},
        ui::{Anchor, Node, Screen},
    },
};
use online_contracts::Standing;

pub fn draw(page: &Page, seconds: f32, frame: &Frame, stage: &mut Stage) {
    let look = stage.content::<Look>();
    let canvas = chrome::canvas(frame, chrome::LAYER);
    let shade = Shape::rect([0.0; 2], [620.0, canvas.size[1]]).horizontal(Color::BLACK.fade(0.7), Color::CLEAR);
    stage.show(canvas.with([shade]));
    let (id, entries, hints) = match page {
        Page::Realms => (REALMS, realms(stage.get::<Standing>().is_some()), &[Hint::Select, Hint::Back("Back")][..]),
        _ => (TITLE, menu(), &[Hint::Select][..]),
    };
    let column =
        Node::column([Node::row([wordmark(look, seconds)]), Node::row([entries]), chrome::hints(hints, stage)]);
    let screen =
        Screen::new(id, Node::row([Node::space(32.0), column.gap(22.0)])).layer(chrome::LAYER).anchor(Anchor::Left);
    stage.show(screen.modal().closable());
}

fn wordmark(look: &Look, seconds: f32) -> Node {
    let theme = &look.theme;
    let eyes = theme.warning.mix(Color::WHITE, 0.2 + 0.2 * (seconds * 1.3).sin());
    let word = |text, y| Shape::text(text, [198.0, y], 78.0).font(Font::Bold).color(theme.text);
    let canvas = Canvas::new([500.0, 200.0]).with([
        chrome::mark(&look.mark, theme, eyes).scale([1.8; 2]).at([94.0, 100.0]),
        word("TERRA", 48.0),
        word("FIRMA", 118.0),
        Shape::line([204.0, 158.0], [452.0, 158.0], 1.5).horizontal(theme.accent, theme.accent.fade(0.0)),
        Shape::text("A W A K E N I N G", [203.0, 180.0], 24.0).font(Font::Bold).color(theme.warning).glow(5.0),
    ]);
    Node::canvas(canvas)
}

fn menu() -> Node {
    Node::column([
        Node::button(START, "Start").style("primary").autofocus(),
        Node::button(SETTINGS, "Settings"),
        Node::button(LAUNCHER, "Back to launcher"),
        Node::button(QUIT, "Quit"),
    ])
    .width(300.0)
}

/// Online needs `accounts`, to sign in with.
fn realms(has_accounts: bool) -> Node {
    let card = |id, realm: Realm, summary: &str| {
        let top = Node::row([Node::label(realm.name()).style("heading").fill(), Node::label(realm.tag()).style("tag")]);
        Node::card(id, [top, Node::label(summary).style("small")]).padding(16.0)
    };
    let online = "Fireteams, Raids and matches, with other characters that a server keeps. The world never pauses.";
    Node::column([
        Node::caption("Choose a realm"),
        card(SOLO, Realm::Solo, "The whole campaign, saved on this computer. Menus pause the world.").autofocus(),
    ])
    .with(has_accounts.then(|| card(ONLINE, Realm::Online, online)))
    .with([Node::row([Node::button(BACK, "Back").width(140.0)])])
    .width(460.0)
}
