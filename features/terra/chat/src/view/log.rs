//! The lines of the log.

use crate::{
    client::{Entry, Said},
    content::Palette,
    link::{Heard, Route},
    widget::NAME,
};
use keel_contracts::topics::{
    store::Owner,
    ui::{Align, Node},
};

/// About how many letters fit in a row, and how many of them a channel's tag takes.
const ROW_CHARS: usize = 50;
const TAG_CHARS: usize = 12;

/// Whether a line fits beside its name. A longer one goes under it, where it has the whole width.
fn is_short(line: &Heard) -> bool {
    let to = if let Route::Whisper(to) = &line.route { to.name.chars().count() } else { 0 };
    let name = line.from.name.chars().count().max(to);
    !line.text.contains('\n') && TAG_CHARS + name + line.text.chars().count() <= ROW_CHARS
}

impl Entry {
    /// About how many rows it takes.
    fn rows(&self) -> usize {
        match &self.said {
            Said::Line(line) if !is_short(line) => {
                1 + line.text.lines().map(|row| row.chars().count().div_ceil(ROW_CHARS)).sum::<usize>()
            }
            _ => 1,
        }
    }
}

/// The newest that fit in so many rows, and at least one, with the oldest first.
pub fn latest<'a>(entries: impl DoubleEndedIterator<Item = &'a Entry>, rows: usize) -> Vec<&'a Entry> {
    let mut used = 0;
    let fits = |entry: &&Entry| {
        let is_first = used == 0;
        used += entry.rows();
        is_first || used <= rows
    };
    let mut shown: Vec<_> = entries.rev().take_while(fits).collect();
    shown.reverse();
    shown
}

/// Draws entries for one player.
pub struct Pen<'a> {
    pub me: Owner,
    pub palette: &'a Palette,
}

impl Pen<'_> {
    /// A name is a button if `can_click` its owner.
    pub fn entry(&self, entry: &Entry, can_click: impl Fn(Owner) -> bool) -> Node {
        match &entry.said {
            Said::Declined(why) => Node::label(why.to_string()).style("refusal"),
            Said::Muted(name) => {
                Node::label(format!("{name} is muted. Undo it in Settings, under Social.")).style("small")
            }
            Said::Line(line) => {
                let name = if line.other(self.me).is_some_and(|other| can_click(other.owner)) {
                    let button = Node::card(format!("{NAME}{}", entry.number), [self.name(line)]);
                    button.style("ghost").padding(0.0).tooltip("Click to whisper. Right-click to mute.")
                } else {
                    self.name(line)
                };
                let text = Node::label(&line.text).style("small").color(self.palette.text);
                if is_short(line) {
                    Node::row([name, text.fill()]).gap(8.0).align(Align::Start)
                } else {
                    Node::column([Node::row([name]), text]).gap(0.0)
                }
            }
        }
    }

    fn name(&self, line: &Heard) -> Node {
        let (tag, name, color) = match &line.route {
            Route::Channel(channel) => (format!("{channel:?}"), &line.from.name, self.palette.of(*channel)),
            Route::Whisper(to) if line.from.owner == self.me => ("To".to_owned(), &to.name, self.palette.whisper),
            Route::Whisper(_) => ("Whisper".to_owned(), &line.from.name, self.palette.whisper),
        };
        let parts = [Node::label(tag.to_uppercase()).style("tag"), Node::label(name).style("small")];
        Node::row(parts.map(|part| part.color(color))).gap(6.0)
    }
}
