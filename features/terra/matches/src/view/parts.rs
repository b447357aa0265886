//! Pieces that several pages share.

use crate::widget::{self, CLOSE, PAGE, TABS, VITALS};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Node, Screen, Size},
};
use stock_contracts::{Bindings, Device, menu};
use terra_contracts::{Me, Pools, Vitals};

/// Over the Command Deck and a fallen player's screen, and under the pause menu.
const LAYER: i32 = 90;
const WIDTH: f32 = 1240.0;
const CELL_GAP: f32 = 6.0;
const ROW_PADDING: f32 = 7.0;

/// A page: `rows`, and under them the controls, `buttons` and Close.
pub fn page(rows: Vec<Node>, select: &str, buttons: Vec<Node>, stage: &mut Stage) -> Screen {
    let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
    let [moves, picks, leaves] = if on_pad { ["D-pad", "A", "B"] } else { ["Arrows", "Enter", "Esc"] }.map(|key| [key]);
    let mut hints = vec![(&moves[..], "Move"), (&picks[..], select), (&leaves[..], "Close")];
    if on_pad && rows.iter().flat_map(|row| &row.children).any(|node| node.id == TABS) {
        hints.insert(2, (&["LB", "RB"], "Tabs"));
    }
    let foot =
        Node::row([menu::hints(&hints).fill()]).with(vitals(stage)).with(buttons).with([Node::button(CLOSE, "Close")]);
    let panel = Node::panel(rows).with([foot]).width(WIDTH).height(Size::Fill).padding(18.0);
    Screen::new(PAGE, panel).layer(LAYER).margin(20.0).modal().backdrop().closable()
}

/// The page covers the visor, and the fight goes on under it.
fn vitals(stage: &mut Stage) -> Option<Node> {
    let body = stage.get::<Me>()?.body;
    let Pools { shield, armor, health } = stage.row::<Vitals>(body)?.now;
    let [shield, armor, health] = [shield, armor, health].map(f32::ceil);
    Some(Node::label(format!("SHIELD {shield}  ·  ARMOR {armor}  ·  HEALTH {health}")).style("tag").id(VITALS))
}

pub fn heading(caption: impl Into<String>, title: impl Into<String>) -> Node {
    Node::column([Node::label(caption).style("caption"), Node::label(title).style("title")]).gap(0.0)
}

/// What stands in the place of a list with nothing in it.
pub fn notice(title: &str, text: &str) -> Node {
    let lines = [Node::label(title).style("heading"), Node::label(text).style("muted")];
    Node::column(lines).align(Align::Center).justify(Align::Center).height(Size::Fill)
}

/// A figure of the panel `of`, at the right of its name.
pub fn fact(of: &str, name: &str, value: impl ToString) -> Node {
    let value = Node::label(value.to_string()).style("figure").id(widget::figure(of, name));
    Node::row([Node::label(name).style("small").fill(), value])
}

pub fn facts(title: &str, rows: impl IntoIterator<Item = Node>) -> Node {
    Node::column([Node::label(title.to_uppercase()).style("tag")]).with(rows).gap(4.0).fill()
}

/// A column of a table of `T`. One with no width takes the room that is left.
pub struct Column<'a, T> {
    name: &'static str,
    width: Option<f32>,
    align: Align,
    cell: Box<dyn Fn(&T) -> Node + 'a>,
}

impl<'a, T> Column<'a, T> {
    pub fn figures<S: ToString>(name: &'static str, width: f32, figure: impl Fn(&T) -> S + 'a) -> Self {
        let cell = Box::new(move |row: &T| Node::label(figure(row).to_string()));
        Self { name, width: Some(width), align: Align::End, cell }
    }

    pub fn words(name: &'static str, width: Option<f32>, label: impl Fn(&T) -> Node + 'a) -> Self {
        Self { name, width, align: Align::Start, cell: Box::new(label) }
    }

    fn fit(&self, label: Node) -> Node {
        label.width(self.width.map_or(Size::Fill, Size::Points)).align(self.align)
    }
}

/// The names of the columns, over a scroll of their rows.
pub fn table<T>(columns: &[Column<T>], rows: impl IntoIterator<Item = Node>) -> Node {
    indented_table(0.0, columns, rows)
}

/// The same, for rows that have something this wide in front of their cards.
pub fn indented_table<T>(indent: f32, columns: &[Column<T>], rows: impl IntoIterator<Item = Node>) -> Node {
    let scroll = Node::scroll(widget::LIST, rows).gap(3.0).height(Size::Fill);
    // The scroll keeps room for its bar.
    let names = names(columns).with([Node::space(14.0 - CELL_GAP)]).padding(ROW_PADDING);
    Node::column([Node::row([Node::space(indent), names.fill()]).gap(0.0), scroll]).gap(0.0).height(Size::Fill)
}

pub fn names<T>(columns: &[Column<T>]) -> Node {
    let name = |column: &Column<T>| column.fit(Node::label(column.name).style("column"));
    Node::row(columns.iter().map(name)).gap(CELL_GAP).align(Align::End)
}

pub fn cells<T>(id: &str, columns: &[Column<T>], row: &T) -> Node {
    let cell = |column: &Column<T>| column.fit((column.cell)(row).style("figure").id(widget::figure(id, column.name)));
    Node::row(columns.iter().map(cell)).gap(CELL_GAP)
}

/// A row that takes the focus, so that keys and a pad can scroll to it.
pub fn card<T>(id: String, columns: &[Column<T>], row: &T) -> Node {
    let cells = cells(&id, columns, row);
    Node::card(id, [cells]).padding(ROW_PADDING)
}
