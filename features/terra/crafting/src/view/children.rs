//! The screens that open over the Character screen: Rewrite, and the question before a loss.

use super::{
    flourish::{Flourish, strip},
    pieces::*,
};
use crate::{
    client::{
        board::Chip,
        doubt::DoubtPage,
        rewrite::{BANDS, RewritePage},
    },
    content::Tables,
    widget::*,
};
use gear_contracts::slots::LAYER;
use keel_contracts::topics::{
    canvas::{Canvas, Font, Shape},
    ui::{Align, Node, Screen, Size},
};
use stock_contracts::menu;

const COLUMN_WIDTH: f32 = 320.0;
const GAP: f32 = 12.0;
const REWRITE_WIDTH: f32 = 3.0 * COLUMN_WIDTH + 2.0 * GAP;

pub fn rewrite(page: &RewritePage, flourish: Option<&Flourish>, on_pad: bool, tables: &Tables) -> Screen {
    let title = [
        Node::caption("Rewrite"),
        Node::label(&page.name).style("heading"),
        small(&page.subtitle).color(page.icon.color),
    ];
    let lanes = Node::tabs(&page.lanes.id, &page.lanes.options, page.lanes.selected);
    let header = Node::row([badge_node(&page.icon, 64.0, tables), Node::column(title).gap(0.0).fill(), lanes]);

    let places = page.places.iter().map(|(heading, chip)| {
        let heading = fitted(&heading.to_uppercase(), [0.0, 7.0], 11.0, 280.0).font(Font::Bold).color(ACCENT);
        let heading = Node::canvas(Canvas::new([280.0, 14.0]).with([heading])).width(280.0);
        let place = entry(chip, Some(heading)).enabled(!chip.is_dim);
        if chip.is_chosen { place.autofocus() } else { place }
    });
    let places = Node::scroll(PLACES, places).gap(4.0);
    let pool = page.pool.iter().flat_map(|(group, names)| {
        [
            Node::label(group).style("strong"),
            small(format!("Rolls one of these, as far as the item's level allows: {}", names.join(", "))),
        ]
    });
    let (middle_title, middle, pool) = match page.picks.len() {
        0 => ("Stays in its group", Node::panel(pool).style("inset"), Vec::new()),
        _ => (
            "Put in its place",
            Node::scroll(PICKS, page.picks.iter().map(|it| entry(it, None))).gap(4.0),
            pool.collect(),
        ),
    };
    let odds = page.odds.iter().flat_map(|(overpay, bands)| [odds(*bands), dial(overpay)]);
    let terms = Node::panel(odds).with(pool).with([Node::spring(), checkout(&page.etch, COLUMN_WIDTH - 24.0, tables)]);
    let terms = terms.style("inset").padding(12.0).gap(6.0);
    let columns = [
        ("On the item", places),
        (middle_title, middle),
        (if page.odds.is_some() { "Odds and price" } else { "Price" }, terms),
    ];
    let column = |(title, body): (&str, Node)| {
        Node::column([Node::caption(title), body.height(Size::Fill)]).gap(6.0).width(COLUMN_WIDTH).height(Size::Fill)
    };

    let hints: &[(&[&str], &str)] = match on_pad {
        true => &[(&["A"], "Select"), (&["LB", "RB"], "Tabs"), (&["B"], "Back")],
        false => &[(&["Enter"], "Select"), (&["Arrows"], "Move and change"), (&["Esc"], "Back")],
    };
    let footer = Node::row([menu::hints(hints).fill(), Node::button(BACK, "Back").padding(7.0).width(120.0)]);
    let status =
        strip(flourish, ("Nothing is paid until you Etch, and an Etch cannot be taken back", MUTED), REWRITE_WIDTH);
    let panel =
        Node::panel([header, Node::row(columns.map(column)).gap(GAP).height(440.0), status, footer]).padding(20.0);
    Screen::new(REWRITE, panel.width(REWRITE_WIDTH + 40.0)).layer(LAYER + 1).margin(12.0).modal().backdrop().closable()
}

fn entry(chip: &Chip, heading: Option<Node>) -> Node {
    let name = Node::label(&chip.label).style("strong").color(if chip.is_dim { FAINT } else { TEXT });
    let note = (!chip.note.is_empty()).then(|| small(&chip.note).color(if chip.is_dim { FAINT } else { MUTED }));
    card(chip, Node::column(heading).with([name]).with(note).gap(0.0), 6.0)
}

fn odds(bands: [u8; 3]) -> Node {
    let width = COLUMN_WIDTH - 24.0;
    let rows = BANDS.into_iter().zip(bands).zip([(12.0, MUTED), (36.0, ACCENT), (60.0, GOOD)]);
    let shapes = rows.flat_map(|((name, percent), (y, color))| {
        let bar = |share: f32| Shape::rect([46.0, y - 5.0], [(width - 92.0) * share, 10.0]).rounded(2.0);
        [
            Shape::text(name, [0.0, y], 14.0).color(TEXT),
            bar(1.0).color(OUTLINE),
            bar(f32::from(percent) / 100.0).color(color),
            Shape::text(format!("{percent}%"), [width, y], 15.0).font(Font::Bold).color(TEXT).align(Align::End),
        ]
    });
    Node::canvas(Canvas::new([width, 72.0]).with(shapes))
}

pub fn doubt(page: &DoubtPage, tables: &Tables) -> Screen {
    let section = |title, body: Node| Node::column([Node::caption(title), body]).gap(4.0);
    let lessons = (!page.lessons.is_empty()).then(|| small(page.lessons.join("\n")).color(TEXT));
    let sections = [
        price(&page.price, 520.0, tables).map(|it| section("It costs", it)),
        yields(&page.yields, 520.0, tables).map(|it| section("You get", it)),
        lessons.map(|it| section("You learn", it)),
    ];
    let (cancel, confirm) =
        (Node::button(CANCEL, "Cancel").autofocus(), Node::button(CONFIRM, &page.verb).style("danger"));
    let body = [Node::label(page.warnings.join(" ")).style("muted")].into_iter().chain(sections.into_iter().flatten());
    let body = body.chain([Node::row([cancel, confirm]).justify(Align::End)]);
    menu::dialog(DIALOG, format!("{} {}?", page.verb, page.subject), body).layer(LAYER + 2)
}
