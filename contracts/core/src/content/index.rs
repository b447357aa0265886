//! What has been found out about a file, so that pointing at each of its rows does not read it again for each.

use super::outline;
use crate::Location;
use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

/// Text of this length is as quick to go through as to look up.
pub const SHORT_BYTES: usize = 2048;

#[derive(Debug, Default)]
pub struct Index {
    marks: OnceLock<Vec<Mark>>,
    /// By where each value starts and ends.
    contents: Mutex<BTreeMap<(usize, usize), Arc<Contents>>>,
}

/// A byte offset, and where that is.
#[derive(Clone, Copy, Debug)]
struct Mark {
    offset: usize,
    line: u32,
    column: u32,
}

/// Where the parts of one value lie in it.
#[derive(Debug, Default)]
pub struct Contents {
    pub items: Vec<Range<usize>>,
    pub fields: BTreeMap<String, Range<usize>>,
}

impl Mark {
    fn moved_to(self, offset: usize, text: &str) -> Self {
        let Location { line, column, .. } = Location::in_text("", &text[self.offset..], offset - self.offset);
        Self { offset, line: self.line + line - 1, column: if line == 1 { self.column + column - 1 } else { column } }
    }
}

impl Index {
    /// As [`Location::in_text`].
    pub fn locate(&self, file: &str, text: &str, offset: usize) -> Location {
        let marks = self.marks.get_or_init(|| {
            let mut mark = Mark { offset: 0, line: 1, column: 1 };
            let next = |offset: usize| {
                mark = mark.moved_to(text.floor_char_boundary(offset), text);
                mark
            };
            (0..=text.len()).step_by(SHORT_BYTES).map(next).collect()
        });
        let offset = offset.min(text.len());
        let Mark { line, column, .. } = marks[offset / SHORT_BYTES].moved_to(offset, text);
        Location { file: file.to_owned(), line, column }
    }

    /// The parts of the value at `span` in `text`.
    pub fn contents(&self, text: &str, span: Range<usize>) -> Arc<Contents> {
        let key = (span.start, span.end);
        let list = || {
            let mut contents = Contents::default();
            for (index, part) in outline::parts(&text[span]).enumerate() {
                if let Some(name) = part.name() {
                    contents.fields.entry(name.into_owned()).or_insert(part.value);
                } else if part.key.is_none() && index == contents.items.len() {
                    contents.items.push(part.value);
                }
            }
            Arc::new(contents)
        };
        self.contents.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(list).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Layers, Place};

    #[test]
    fn a_place_in_a_long_file_is_where_counting_from_the_start_puts_it() {
        let text = format!("{}{}\n\nend", "é, ☃\n".repeat(700), "☃é".repeat(1500));
        let index = Index::default();
        for offset in (0..text.len() + 40).step_by(37) {
            assert_eq!(index.locate("a.ron", &text, offset), Location::in_text("a.ron", &text, offset));
        }
    }

    #[test]
    fn each_part_of_a_long_value_is_found() {
        let lines = |line: fn(u32) -> String| String::from_iter((0..600).map(line));
        let (list, map) = (lines(|n| format!("{n},\n")), lines(|n| format!("\"k{n}\": {n},\n")));
        let root = Layers::from(Place::root("a.ron", format!("(list: [\n{list}], map: {{\n{map}}})")).unwrap());
        let line = |place: Layers| place.problem("").location.unwrap().line;
        assert_eq!([0, 599, 600].map(|index| line(root.field("list").item(index))), [2, 601, 1]);
        assert_eq!(["k0", "k599", "k600"].map(|key| line(root.field("map").field(key))), [603, 1202, 602]);
    }
}
