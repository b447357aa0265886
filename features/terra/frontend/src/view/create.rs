//! Create Character, and the appearance controls that the Command Deck shares.

use super::{
    chrome::{self, Hint},
    studio::{Shot, Subject},
};
use crate::{
    client::{
        Client,
        draft::{Dial, Draft, Pick, SEXES, Section, Tint, WEIGHTS},
    },
    content::{Look, Orders},
    link::Roster,
    name,
    widget::{self, *},
};
use campaign_contracts::{Order, Stylebook};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Canvas, Shape},
        ui::{Node, Size},
    },
};

pub const PANEL_WIDTH: f32 = 440.0;
const FORM_HEIGHT: f32 = 356.0;
/// Enough for sixteen characters that are each made of several.
const FIELD_CHARS: u32 = 96;

pub fn draw(draft: &Draft, client: &Client, stage: &mut Stage) -> Subject<'static> {
    let roster = Roster::among(&stage.rows());
    let objection = name::vet(&draft.identity.name, roster.names()).err();
    let confirm = Node::button(CONFIRM, "Confirm").style("primary").autofocus().enabled(objection.is_none());
    let tabs = Node::tabs(SECTION, titles(draft), place(draft));
    // An objection comes and goes as a name is typed, and takes its room from the list so that the buttons stay put.
    let form = Node::column([controls(draft, stage).height(Size::Fill)])
        .with(chrome::refusal(objection.or(client.refusal)))
        .height(FORM_HEIGHT);
    let panel = Node::panel([chrome::heading(client.realm.name(), "Create Character"), tabs, form])
        .with(
            [Node::row([confirm.fill(), Node::button(SHUFFLE, "Shuffle look"), Node::button(BACK, "Back")]).gap(6.0)],
        );
    let hints = chrome::hints(&[Hint::Select, Hint::Tabs, Hint::Turn, Hint::Back("Back")], stage);
    let body = chrome::body(panel.width(PANEL_WIDTH), [creed(draft.identity.order, stage)]);
    stage.show(chrome::page(DRAFT, [body, hints]));
    subject(draft, 0.09, stage)
}

pub fn subject(draft: &Draft, aside: f32, stage: &Stage) -> Subject<'static> {
    let shot = if draft.is_close_up() { Shot::Face } else { Shot::Whole(1.0) };
    Subject { shot, aside, color: stage.content::<Orders>().of(draft.identity.order).color }
}

pub fn titles(draft: &Draft) -> impl Iterator<Item = String> {
    draft.sections().iter().map(|section| format!("{section:?}"))
}

pub fn place(draft: &Draft) -> usize {
    draft.sections().iter().position(|section| *section == draft.section).unwrap_or(0)
}

/// Those of the section that is open.
pub fn controls(draft: &Draft, stage: &mut Stage) -> Node {
    let book: Stylebook = stage.claimants().pop().map(|(_, book)| book).unwrap_or_default();
    let (sex, appearance) = (draft.identity.sex, &draft.identity.appearance);
    let pick = |pick: Pick, label| {
        let (options, id) = (pick.options(&book, sex), pick.of(&mut appearance.clone()).clone());
        let chosen = options.iter().position(|option| option.id == id).unwrap_or(0);
        (options.len() > 1)
            .then(|| Node::choice(widget::of(LOOK, pick), label, options.iter().map(|it| &it.name), chosen))
    };
    let tint = |tint: Tint, label| {
        let (options, color) = (tint.options(&book), *tint.of(&mut appearance.clone()));
        let chosen = options.iter().position(|(_, option)| *option == color).unwrap_or(0);
        let choice = Node::choice(widget::of(LOOK, tint), label, options.iter().map(|(name, _)| name), chosen);
        let swatch = Canvas::new([20.0, 40.0]).with([Shape::rect([0.0; 2], [20.0, 40.0]).rounded(3.0).color(color)]);
        (options.len() > 1).then(|| Node::row([choice.fill(), Node::canvas(swatch).width(20.0)]).gap(6.0))
    };
    let dial = |dial: Dial| {
        let value = *dial.of(&mut { appearance.features });
        let slider = Node::slider(widget::of(LOOK, dial), format!("{dial:?}"), value, -1.0..=1.0);
        Some(slider.step(0.1).readout(((value * 10.0).round() as i32).to_string()))
    };
    let weights = WEIGHTS.map(|weight| weight.map_or_else(|| "Off".to_owned(), |weight| format!("{weight:?}")));
    let worn = WEIGHTS.iter().position(|weight| *weight == draft.plates).unwrap_or(0);
    let plates = Some(Node::choice(PLATES, "Preview plates", weights, worn));
    let rows = match draft.section {
        Section::Identity => identity(draft, stage.content()).into_iter().map(Some).chain([plates]).collect(),
        Section::Face => {
            let picks = [pick(Pick::Face, "Face"), tint(Tint::SkinColor, "Skin"), pick(Pick::FaceTattoo, "Tattoo")];
            picks.into_iter().chain(Dial::ALL.map(dial)).collect()
        }
        Section::Hair => vec![
            pick(Pick::Hair, "Hair"),
            tint(Tint::HairColor, "Colour"),
            pick(Pick::Brows, "Brows"),
            pick(Pick::Beard, "Facial hair"),
        ],
        Section::Body => {
            let note = Node::label("Plates change nothing of the body under them.").style("small");
            vec![tint(Tint::SkinColor, "Skin"), pick(Pick::BodyTattoo, "Tattoo"), plates, Some(note)]
        }
    };
    Node::scroll(LIST, rows.into_iter().flatten()).gap(6.0).height(FORM_HEIGHT)
}

fn identity(draft: &Draft, orders: &Orders) -> Vec<Node> {
    let identity = &draft.identity;
    let field = Node::field(NAME, &draft.typed, &draft.suggested).max_chars(FIELD_CHARS).fill();
    let advice = if draft.typed.is_empty() && !draft.suggested.is_empty() {
        format!("Keep {}, or type 2 to 16 characters", draft.suggested)
    } else {
        "2 to 16 characters".to_owned()
    };
    let order = |order: Order| {
        let button = Node::button(widget::of(ORDER, order), format!("{order:?}")).color(orders.of(order).color);
        chrome::chosen(button.fill(), order == identity.order)
    };
    vec![
        Node::row([Node::label("NAME").style("tag").fill(), Node::label(advice).style("small")]),
        Node::row([field, Node::button(SUGGEST, "Suggest")]).gap(6.0),
        Node::choice(SEX, "Sex", SEXES.map(|sex| format!("{sex:?}")), identity.sex as usize),
        chrome::fact("Race", "Human").padding(12.0),
        Node::label("ORDER").style("tag"),
        Node::row(Order::ALL.map(order)).gap(6.0),
        Node::space(8.0),
    ]
}

/// What the Order makes of a character, and the subclasses that are still to come.
fn creed(order: Order, stage: &Stage) -> Node {
    let (creed, theme) = (stage.content::<Orders>().of(order), &stage.content::<Look>().theme);
    let subclass = |(name, tier): (&String, u8)| {
        let tier = Node::label(format!("T{tier}")).style("tag").color(creed.color).width(24.0);
        Node::row([tier, Node::label(name).style("muted").fill(), chrome::padlock(theme.muted)])
    };
    Node::panel([
        Node::caption(&creed.name).color(creed.color),
        Node::label(&creed.summary).style("small"),
        Node::rule(),
        chrome::fact("Faction", &creed.faction),
        Node::rule(),
        Node::label("SUBCLASSES · LOCKED").style("tag"),
    ])
    .with(creed.subclasses.iter().zip(1..).map(subclass))
    .with([Node::label("None is chosen now. They open in this order.").style("small")])
    .width(300.0)
}
