//! What the player has open on the Library page.

use crate::{
    catalogue::{self, Entry, Filter, Format, Topics},
    stock::Stock,
};
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::{
        Awaiting, Tone,
        files::{Export, Exported},
        ui::{Action, UiAction},
    },
};
use typing_contracts::{
    hub::{OpenPage, Page, Pages},
    lexicon::WordTier,
    practice::Practise,
};

const PAGE: &str = "library";

pub const FORMAT: &str = "library.format";
pub const TOPIC: &str = "library.topic";
pub const TIER: &str = "library.tier";
pub const SEARCH: &str = "library.search";
pub const PREVIOUS: &str = "library.previous";
pub const NEXT: &str = "library.next";
pub const EXPORT: &str = "library.export";
pub const PRACTISE: &str = "library.practise";

/// Each choice has "all" before these.
pub const FORMATS: [Format; 4] = [Format::Passage, Format::Sentence, Format::Phrase, Format::Word];

/// A sheet is this many rows of the grid, each of one format. So many passages need no scrolling.
const ROWS: usize = 5;

pub fn columns(format: Format) -> usize {
    match format {
        Format::Passage => 1,
        Format::Sentence => 3,
        Format::Phrase => 4,
        Format::Word => 5,
    }
}

pub fn entries(count: usize) -> String {
    format!("{} {}", figures(count as u64), if count == 1 { "entry" } else { "entries" })
}

#[derive(Serialize, Deserialize)]
pub struct Sheet {
    pub rows: Vec<Vec<Entry>>,
    /// How many entries match, and how many sheets they fill.
    pub found: usize,
    pub sheets: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Library {
    pub filter: Filter,
    /// Which sheet is open, from 0.
    pub place: usize,
    /// It has no value while another page is showing.
    pub sheet: Option<Sheet>,
    /// How many entries each has.
    exports: Awaiting<usize>,
}

impl Library {
    pub fn load(&mut self, ctx: &mut Ctx) {
        ctx.claim(&Pages(vec![Page { id: PAGE.to_owned(), title: "Library".to_owned(), order: 800 }]));
        self.refresh(ctx);
    }

    fn found(&self, ctx: &mut Ctx) -> Vec<Entry> {
        self.filter.find(&ctx.content::<Stock>().0, ctx.content())
    }

    pub fn refresh(&mut self, ctx: &mut Ctx) {
        self.sheet = None;
        if ctx.get::<OpenPage>().is_some_and(|OpenPage(id)| id == PAGE) {
            let found = self.found(ctx);
            let formats = found.chunk_by(|a, b| a.format == b.format);
            let rows: Vec<_> = formats.flat_map(|entries| entries.chunks(columns(entries[0].format))).collect();
            let sheets = rows.len().div_ceil(ROWS).max(1);
            self.place = self.place.min(sheets - 1);
            let rows = rows.iter().skip(self.place * ROWS).take(ROWS).map(|row| row.to_vec()).collect();
            self.sheet = Some(Sheet { rows, found: found.len(), sheets });
        }
    }

    /// The words on the open sheet.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let entries = self.sheet.iter().flat_map(|sheet| sheet.rows.iter().flatten());
        entries.filter(|entry| entry.format == Format::Word).map(|entry| entry.text.as_str())
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let (before, past_all) = (self.filter.clone(), |index: &u32| (*index as usize).checked_sub(1));
        match (action.id.as_str(), &action.kind) {
            _ if self.sheet.is_none() => return,
            (FORMAT, Action::Select(index)) => {
                self.filter.format = past_all(index).and_then(|at| FORMATS.get(at).copied())
            }
            (TIER, Action::Select(index)) => {
                self.filter.tier = past_all(index).and_then(|at| WordTier::ALL.get(at).copied())
            }
            (TOPIC, Action::Select(index)) => {
                let topic = past_all(index).and_then(|at| ctx.content::<Topics>().0.get(at));
                self.filter.topic = topic.map(|topic| topic.id.clone());
            }
            (SEARCH, Action::Edit(text)) => self.filter.search.clone_from(text),
            (PREVIOUS, Action::Click) => self.place = self.place.saturating_sub(1),
            (NEXT, Action::Click) => self.place += 1,
            (EXPORT, Action::Click) => return self.export(ctx),
            (PRACTISE, Action::Click) => return ctx.send(Practise::Words(self.words().map(str::to_owned).collect())),
            _ => return,
        }
        if self.filter != before {
            self.place = 0;
        }
        self.refresh(ctx);
    }

    fn export(&mut self, ctx: &mut Ctx) {
        let found = self.found(ctx);
        let (ticket, text) = (self.exports.add(ctx, found.len()), catalogue::json(&found, ctx.content()));
        ctx.send(Export { ticket, name: "reading-library.json".to_owned(), text });
    }

    pub fn hear(&mut self, exported: &Exported, ctx: &mut Ctx) {
        let Some(count) = self.exports.take(exported.ticket) else { return };
        ctx.send(match &exported.path {
            Ok(path) => Toast::new(format!("Exported {} to {path}", entries(count))).tone(Tone::Success),
            Err(why) => Toast::new(why).tone(Tone::Error),
        });
    }
}
