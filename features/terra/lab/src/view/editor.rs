//! The pages that edit one piece, beside what it comes to.

use super::{
    doll::{described, title},
    fact_list, headings, note, overrides, pane, selected_if,
};
use crate::{
    editor::{Editor, Field, Offer, Page, TIERS},
    grades,
    recipe::{LONGEST_NAME, MOST_ARMOR},
};
use gear_contracts::{Compendium, Gear, Layer, Quality, Side};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Node, Size},
};
use terra_contracts::Bonus;

pub fn page(editor: &Editor, stage: &mut Stage) -> Node {
    let names = editor.pages().iter().map(|page| format!("{page:?}"));
    let pages = Node::tabs("lab.pages", names, editor.page as usize);
    let panes = match (editor.page, &editor.gunfeel) {
        (Page::Gunfeel, Some(draft)) => overrides::panes(draft),
        _ => {
            let form = match (&editor.picking, editor.page) {
                (Some((field, offers)), _) => pane(&format!("lab.offers.{}", field.key()), "Pick one", list(offers)),
                (_, Page::Affixes) => {
                    pane("lab.affixes", &title(editor.slot), [affixes(editor), lanes(editor)].concat())
                }
                (_, Page::Sockets) => pane("lab.sockets", &title(editor.slot), sockets(editor)),
                _ => pane("lab.stats", &title(editor.slot), stats(editor, stage)),
            };
            let mut about = described(&editor.gear, &editor.sheet);
            about.extend(editor.gunfeel.iter().map(|draft| fact_list(draft.trial.facts.clone()).id("lab.facts")));
            Node::row([form.fill(), pane("lab.preview", "As it will be", about).width(390.0)]).gap(24.0)
        }
    };
    let back = editor.picking.as_ref().map(|_| Node::button("lab.unpick", "Back").style("ghost"));
    let defaults = editor.gunfeel.as_ref().filter(|_| editor.page == Page::Gunfeel).map(overrides::defaults);
    // When a page is turned from under the focus, it would otherwise fall on Cancel.
    let pages = if takes_focus(&panes) { pages } else { pages.autofocus() };
    Node::column([pages, panes.height(Size::Fill), overrides::verdict(back.or(defaults))])
}

fn takes_focus(node: &Node) -> bool {
    !node.disabled && (node.autofocus || node.children.iter().any(takes_focus))
}

fn list(offers: &[Offer]) -> Vec<Node> {
    let section = |heading: &str| {
        let offers = offers.iter().filter(|offer| offer.heading == heading);
        let buttons =
            offers.map(|offer| Node::button(format!("lab.option.{}", offer.id), &offer.name).fill().autofocus());
        let heading = (!heading.is_empty()).then(|| Node::caption(heading));
        Node::column(heading.into_iter().chain([Node::grid(3, buttons).gap(6.0)]))
    };
    headings(offers.iter().map(|offer| &offer.heading)).into_iter().map(section).collect()
}

fn labelled(label: &str, control: Node) -> Node {
    Node::row([note(label).width(120.0), control.fill()])
}

/// A button that opens a field's list, unless the field is locked.
fn picker(editor: &Editor, field: Field, label: &str, value: Option<&str>) -> Node {
    let is_open = editor.fields().contains(&field);
    let text = value.unwrap_or(if is_open { "None" } else { "Locked at this quality" });
    labelled(label, opener(editor, field, text).align(Align::Start).enabled(is_open))
}

fn opener(editor: &Editor, field: Field, text: &str) -> Node {
    let button = Node::button(format!("lab.pick.{}", field.key()), text);
    if editor.last_field.unwrap_or(Field::Kit) == field { button.autofocus() } else { button }
}

fn stats(editor: &Editor, stage: &mut Stage) -> Vec<Node> {
    let (gear, book) = (&editor.gear, stage.get::<Compendium>().unwrap_or_default());
    let quality = |it: Quality| {
        selected_if(it == gear.quality, Node::button(format!("lab.quality.{it:?}"), format!("{it:?}")).fill())
    };
    let word = |index: usize| (gear.quality == Quality::Rare).then(|| editor.words()[index]);
    let (name, hint) = match editor.takes_unique_name() {
        true => (editor.recipe.name.as_str(), "Any name"),
        false => ("", "For a Legendary, Unique or Apex of your own"),
    };
    let name = Node::field("lab.unique-name", name, hint).max_chars(LONGEST_NAME as u32);
    let mut rows = vec![
        picker(editor, Field::Kit, "Kit", book.bases.get(&gear.base).map(|base| base.name.as_str())),
        picker(editor, Field::Package, "Authored item", gear.package.as_ref().map(|_| gear.name.as_str())),
        labelled("Quality", Node::grid(4, Quality::ALL.map(quality)).gap(6.0)),
        Node::choice("lab.tier", "Tier", TIERS.map(|tier| format!("{tier:?}")), gear.tier as usize),
    ];
    rows.extend(editor.armor().map(|armor| {
        Node::slider("lab.armor", "Armor value", armor, 0.0..=f32::from(MOST_ARMOR))
            .step(1.0)
            .readout(armor.to_string())
    }));
    rows.extend([
        picker(editor, Field::Word(0), "First word", word(0)),
        picker(editor, Field::Word(1), "Second word", word(1)),
        labelled("Unique name", name.enabled(editor.takes_unique_name())),
    ]);
    rows
}

fn affixes(editor: &Editor) -> Vec<Node> {
    let (choices, mut rows) = (&editor.sheet.choices, Vec::new());
    if editor.gear.package.is_some() {
        return vec![note(
            "An authored item has its own affixes, Traits and Origins. Set Authored item to None to change them.",
        )];
    }
    let lines: Vec<_> = editor.sheet.lines.iter().filter(|line| line.layer == Layer::Affix).collect();
    for side in [Side::Prefix, Side::Suffix] {
        for row in 0..grades::affixes_a_side(editor.gear.quality).max(1) {
            let index = editor.affix_at(side, row);
            let line = index.and_then(|index| lines.get(index));
            let text = line.map(|line| format!("{} · {}", line.source, Bonus::list(&line.bonuses)));
            rows.push(picker(editor, Field::Affix(side, row), &format!("{side:?} {}", row + 1), text.as_deref()));
            rows.extend(index.map(|index| {
                let roll = editor.gear.affixes[index].roll;
                let band = ["Low", "Middle", "High"][((roll * 3.0) as usize).min(2)];
                labelled(
                    "",
                    Node::slider(format!("lab.band.{index}"), "Band", roll, 0.0..=1.0).step(0.05).readout(band),
                )
            }));
        }
    }
    rows.extend(choices.traits.keys().next().map(|_| Node::caption("Traits")));
    rows.extend(choices.traits.iter().map(|(column, all)| {
        let held = all.iter().find(|choice| editor.gear.traits.get(column).is_some_and(|id| *id == choice.id));
        picker(editor, Field::Trait(*column), column.name_on(editor.gear.kind), held.map(|choice| choice.name.as_str()))
    }));
    rows
}

/// The Origins and Specs that can be picked.
fn lanes(editor: &Editor) -> Vec<Node> {
    let row = |field: Field| {
        let label = match field {
            Field::Origin(index) => format!("Origin {}", index + 1),
            Field::Spec(index) => format!("Field Spec {}", index + 1),
            Field::ShivSpec => "Shiv Spec".to_owned(),
            _ => return None,
        };
        let (own, all) = editor.lane(field);
        Some(picker(editor, field, &label, all.iter().find(|it| own == Some(&it.id)).map(|it| it.name.as_str())))
    };
    let mut rows: Vec<_> = editor.fields().into_iter().filter_map(row).collect();
    if !rows.is_empty() {
        rows.insert(0, Node::caption("Origins and Specs"));
    }
    rows
}

fn sockets(editor: &Editor) -> Vec<Node> {
    let (gear, count) = (&editor.gear, editor.gear.wells.len());
    let banner = match &editor.sheet.chord {
        Some(name) => Node::label(format!("Chord: {name}")).style("success"),
        None => Node::label("No Chord").style("muted"),
    };
    let wells = Node::slider("lab.wells", "Open wells", count as f32, 0.0..=Gear::MAX_WELLS as f32);
    let chord = opener(editor, Field::Chord, "Spell a Chord");
    let mut rows = vec![Node::row([banner.id("lab.chord").fill(), chord]), wells.step(1.0).readout(count.to_string())];
    rows.extend(gear.wells.iter().enumerate().map(|(index, chip)| {
        picker(editor, Field::Well(index), &format!("Well {}", index + 1), chip.as_ref().map(|it| it.name.as_str()))
    }));
    rows.push(picker(editor, Field::Artifact, "Artifact", gear.artifact.as_ref().map(|it| it.name.as_str())));
    rows
}
