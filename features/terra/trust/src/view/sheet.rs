//! The report sheet.

use super::hints;
use crate::{case::Category, client::sheet::Sheet, content::Rules, widget::*};
use keel_contracts::{prelude::*, topics::ui::Node};
use realm_contracts::slots::ReportedFrom;
use stock_contracts::menu;

pub fn draw(sheet: &Sheet, stage: &mut Stage) {
    let rules = stage.content::<Rules>();
    let about = match sheet.report.from {
        ReportedFrom::Results(_) => "About this match. Only this server's staff will see it.",
        ReportedFrom::Instance | ReportedFrom::Chat => "Only this server's staff will see it.",
    };
    let chip = |category: Category| {
        let chip = Node::button(format!("{CATEGORY}{}", category as u8), category.name()).padding(8.0).fill();
        let chip = if sheet.category.unwrap_or(Category::ALL[0]) == category { chip.autofocus() } else { chip };
        if sheet.category == Some(category) { chip.style("selected") } else { chip }
    };
    let chips = Category::ALL.chunks(3).map(|row| Node::row(row.iter().copied().map(chip)).gap(8.0));
    let send = Node::button(SEND, "Send").style("primary").enabled(sheet.category.is_some() && !sheet.is_sent);
    let body = [
        Node::label(about).style("small"),
        Node::column([Node::label("WHAT IS IT ABOUT?").style("tag")]).with(chips).gap(8.0),
        Node::field(TEXT, &sheet.text, "What happened? (optional)").private().max_chars(rules.text_chars),
        Node::toggle(WITH_CLIP, format!("Attach the last {} seconds of play", rules.clip_seconds), sheet.has_clip),
        Node::toggle(WITH_CHAT, "Attach what they have just said in your chat", sheet.has_chat),
    ];
    let refusal = sheet.refusal.map(|why| Node::label(why.to_string()).style("refusal"));
    let foot = Node::row([hints("Cancel", false, stage).fill(), Node::button(DISCARD, "Cancel"), send]);
    stage.show(menu::dialog(
        SHEET,
        format!("Report {}", sheet.report.name),
        body.into_iter().chain(refusal).chain([foot]),
    ));
}
