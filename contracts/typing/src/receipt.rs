//! What a run was worth, as every results screen shows it.

use crate::{
    reward::{Find, Granted, Rarity},
    run::{Dropped, Receipt},
};
use keel_contracts::{
    text::figures,
    topics::ui::{Align, Color, Node},
};

/// A name at the left, and its value at the right.
pub fn entry(name: impl Into<String>, value: impl Into<String>) -> Node {
    Node::row([Node::label(name).style("muted").fill(), Node::label(value).style("strong").align(Align::End)])
}

/// A large figure over what it measures.
pub fn figure(value: impl Into<String>, name: impl Into<String>) -> Node {
    Node::column([Node::label(value).style("title"), Node::label(name).style("small")]).align(Align::Center).gap(0.0)
}

/// The funnel's answer as a column, for 300 points or more of width. `None` is a run that no profile was there to take.
pub fn receipt(answer: Option<&Result<Receipt, Dropped>>) -> Node {
    let note = |text: String| vec![Node::label(text).style("warning")];
    let lines = match answer {
        Some(Ok(receipt)) => earnings(receipt),
        Some(Err(Dropped::Implausible(why))) => note(format!("This run was not counted: {why}")),
        Some(Err(Dropped::Unsaved(why))) => note(format!("This run could not be saved: {why}")),
        None => note("There is no profile to keep this run, so it earned nothing.".to_owned()),
    };
    Node::column(lines).gap(4.0)
}

fn earnings(receipt: &Receipt) -> Vec<Node> {
    let mut lines = Vec::from_iter(receipt.is_best.then(|| Node::label("A NEW PERSONAL BEST").style("caption")));
    lines.extend(receipt.xp.iter().map(|(reason, xp)| entry(reason, format!("+{} XP", figures(*xp)))));
    lines.extend(spoils(&receipt.granted));
    lines.extend(receipt.new_level.map(|level| Node::label(format!("↑ Level {level} reached")).style("success")));
    if !receipt.badges.is_empty() {
        let plural = if receipt.badges.len() == 1 { "" } else { "s" };
        lines.push(Node::label(format!("Badge{plural} earned: {}", receipt.badges.join(", "))).style("accent"));
    }
    if lines.is_empty() {
        lines.push(Node::label("Nothing was earned this time.").style("muted"));
    }
    lines
}

/// A line for each currency that was paid, and a card for each find.
pub fn spoils(granted: &Granted) -> Vec<Node> {
    let paid = [("Scrap", granted.scrap), ("Cores", granted.cores.into())].into_iter().filter(|(_, sum)| *sum > 0);
    paid.map(|(name, sum)| entry(name, format!("+{}", figures(sum)))).chain(granted.finds.iter().map(find)).collect()
}

fn find(find: &Find) -> Node {
    let fate = find.duplicate_scrap.map_or("New".to_owned(), |scrap| format!("Owned: +{} scrap", figures(scrap)));
    let grade = Node::caption(&format!("{:?}", find.rarity)).color(ink(find.rarity));
    let name = Node::column([grade, Node::label(&find.name).style("strong")]).gap(0.0).fill();
    Node::panel([Node::row([name, Node::label(fate).style("small")])]).style("inset").padding(8.0)
}

/// A rarity's colour. Always write its name beside it.
pub fn ink(rarity: Rarity) -> Color {
    Color::hex(match rarity {
        Rarity::Common => 0xb4c0d6,
        Rarity::Rare => 0x5cb8ff,
        Rarity::Elite => 0xc792ff,
        Rarity::Legendary => 0xffc247,
    })
}
