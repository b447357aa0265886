//! The Library page.

use crate::{
    catalogue::{Entry, Filter, Format, Topics},
    library::{self, FORMATS, Library},
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Fill, Node, Size},
};
use typing_contracts::{
    hub::{FLIGHT_CHECK_PAGE, PAGE_SLOT, Pages},
    lexicon::WordTier,
};

pub fn draw(library: &Library, stage: &mut Stage) {
    let Some(sheet) = &library.sheet else { return };
    let topics = stage.content::<Topics>();
    let list = if sheet.rows.is_empty() {
        let hint = Node::label("Try fewer words, or another format or topic.").style("muted");
        Node::column([Node::label("Nothing matches").style("heading"), hint])
            .align(Align::Center)
            .justify(Align::Center)
    } else {
        Node::scroll("library.entries", sheet.rows.iter().map(|entries| row(entries, topics))).gap(6.0)
    };
    let mut pages = stage.claimants::<Pages>().into_iter().flat_map(|(_, Pages(pages))| pages);
    let can_drill = pages.any(|page| page.id == FLIGHT_CHECK_PAGE) && library.words().next().is_some();
    let button = |id, label, width: f32| Node::button(id, label).padding(8.0).width(width);
    let foot = Node::row([
        button(library::PREVIOUS, "←", 48.0).enabled(library.place > 0),
        button(library::NEXT, "→", 48.0).enabled(library.place + 1 < sheet.sheets),
        Node::label(format!("Sheet {} of {} · {}", library.place + 1, sheet.sheets, library::entries(sheet.found)))
            .style("small")
            .fill(),
    ])
    .with(can_drill.then(|| button(library::PRACTISE, "Practise these", 170.0)))
    .with([button(library::EXPORT, "Export", 120.0)
        .enabled(sheet.found > 0)
        .tooltip("Writes every entry that matches to a JSON file")]);
    let page = Node::panel([filters(&library.filter, topics), list.height(Size::Fill), foot]).padding(12.0).gap(8.0);
    stage.show(Fill::new(PAGE_SLOT, page.fill().height(Size::Fill)));
}

fn filters(filter: &Filter, Topics(topics): &Topics) -> Node {
    let past_all = |place: Option<usize>| place.map_or(0, |place| place + 1);
    let format = past_all(FORMATS.iter().position(|format| Some(*format) == filter.format));
    let formats = ["All".to_owned()].into_iter().chain(FORMATS.map(|format| format!("{}s", format_name(format))));
    let topic = past_all(topics.iter().position(|topic| Some(&topic.id) == filter.topic.as_ref()));
    let names = ["All topics"].into_iter().chain(topics.iter().map(|topic| topic.name.as_str()));
    let tier = past_all(WordTier::ALL.iter().position(|tier| Some(*tier) == filter.tier));
    let tiers = ["All tiers"].into_iter().chain(WordTier::ALL.map(tier_name));
    Node::row([
        Node::tabs(library::FORMAT, formats, format).width(500.0),
        Node::choice(library::TOPIC, "", names, topic).width(240.0),
    ])
    .with((filter.format == Some(Format::Word)).then(|| Node::choice(library::TIER, "", tiers, tier).width(200.0)))
    .with([Node::field(library::SEARCH, &filter.search, "Search the text").max_chars(40).fill()])
}

fn row(entries: &[Entry], topics: &Topics) -> Node {
    let card = |Entry { text, format, tier }: &Entry| {
        let mut about = vec![tier.map_or(format_name(*format), tier_name)];
        about.extend(topics.of(text));
        let lines = [Node::label(text), Node::label(about.join(" · ")).style("small")];
        Node::panel(lines).style("inset").padding(10.0).gap(2.0).fill()
    };
    Node::grid(entries.first().map_or(1, |entry| library::columns(entry.format)) as u16, entries.iter().map(card))
        .gap(6.0)
}

fn format_name(format: Format) -> &'static str {
    match format {
        Format::Passage => "Passage",
        Format::Sentence => "Sentence",
        Format::Phrase => "Phrase",
        Format::Word => "Word",
    }
}

fn tier_name(tier: WordTier) -> &'static str {
    match tier {
        WordTier::HomeRow => "Home row",
        WordTier::TopRow => "Top row",
        WordTier::Short => "Short",
        WordTier::Common => "Common",
        WordTier::Long => "Long",
        WordTier::Capitals => "Capitals",
        WordTier::Punctuation => "Punctuation",
        WordTier::Numbers => "Numbers",
        WordTier::Symbols => "Symbols",
        WordTier::Code => "Code",
    }
}
