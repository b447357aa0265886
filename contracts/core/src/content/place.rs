//! A stretch of RON that knows where it was written.

use super::{
    index::{Contents, Index, SHORT_BYTES},
    outline::{self, Part},
};
use crate::{Location, Problem, did_you_mean};
use ron::{Options, extensions::Extensions, value::RawValue};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{ops::Range, sync::Arc};

/// How deeply a file may nest.
pub const MAX_DEPTH: usize = 64;

#[derive(Debug, Serialize, Deserialize)]
struct File {
    path: String,
    text: String,
    extensions: usize,
    #[serde(skip)]
    index: Index,
}

/// One RON value in a file whose syntax has been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    file: Arc<File>,
    start: usize,
    end: usize,
}

/// What is wrong, at a byte offset in some text.
pub(super) type Mistake = (usize, Problem);

impl Place {
    /// The value that a whole file holds.
    pub fn root(path: impl Into<String>, mut text: String) -> Result<Self, Problem> {
        // RON refuses a last line that is a comment, unless the line is ended.
        if text.rsplit('\n').next().is_some_and(|last_line| last_line.contains("//")) {
            text.push('\n');
        }
        let mut file = File { path: path.into(), text, extensions: 0, index: Index::default() };
        // RON counts two for each level: one for the brackets, and one for what is in them.
        let options = Options::default().with_recursion_limit(2 * MAX_DEPTH + 1);
        let span = ron::Deserializer::from_str_with_options(&file.text, &options).and_then(|mut reader| {
            file.extensions = reader.extensions().bits();
            let value = <&RawValue>::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
            value.map(|value| span_in(&file.text, value)).map_err(|error| reader.span_error(error))
        });
        match span {
            Ok((start, end)) => Ok(Self { file: Arc::new(file), start, end }),
            Err(error) => {
                let (offset, problem) = explain(&file.text, error);
                Err(problem.at(file.locate(offset)))
            }
        }
    }

    /// The value, as written.
    pub fn text(&self) -> &str {
        &self.file.text[self.start..self.end]
    }

    /// Where it starts.
    pub fn location(&self) -> Location {
        self.locate(0)
    }

    /// A problem here.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self.location())
    }

    /// Reads it as a `T`. A field that `T` lacks is an error.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        parse(self.text(), self.extensions()).map_err(|(offset, problem)| problem.at(self.locate(offset)))
    }

    /// The fields of a struct or the entries of a map, in the order written.
    pub fn entries(&self) -> Vec<(String, Self)> {
        let entry = |part: Part| Some((part.name()?.into_owned(), self.within(part.value)));
        outline::parts(self.text()).map(entry).collect::<Option<_>>().unwrap_or_default()
    }

    /// The items of a list or tuple.
    pub fn items(&self) -> Vec<Self> {
        self.each_item().collect()
    }

    /// One field or entry.
    pub fn field(&self, wanted: &str) -> Option<Self> {
        if let Some(contents) = self.contents_if_long() {
            return contents.fields.get(wanted).map(|span| self.within(span.clone()));
        }
        let mut parts = outline::parts(self.text());
        parts.find(|part| part.name().is_some_and(|name| name == wanted)).map(|part| self.within(part.value))
    }

    pub(super) fn item(&self, index: usize) -> Option<Self> {
        match self.contents_if_long() {
            Some(contents) => contents.items.get(index).map(|span| self.within(span.clone())),
            None => self.each_item().nth(index),
        }
    }

    fn contents_if_long(&self) -> Option<Arc<Contents>> {
        (self.text().len() > SHORT_BYTES).then(|| self.file.index.contents(&self.file.text, self.start..self.end))
    }

    fn each_item(&self) -> impl Iterator<Item = Self> {
        outline::parts(self.text()).take_while(|part| part.key.is_none()).map(|part| self.within(part.value))
    }

    fn within(&self, span: Range<usize>) -> Self {
        Self { file: self.file.clone(), start: self.start + span.start, end: self.start + span.end }
    }

    pub(super) fn locate(&self, offset: usize) -> Location {
        self.file.locate(self.start + offset)
    }

    pub(super) fn extensions(&self) -> Extensions {
        Extensions::from_bits_truncate(self.file.extensions)
    }
}

impl File {
    fn locate(&self, offset: usize) -> Location {
        self.index.locate(&self.path, &self.text, offset)
    }
}

fn span_in(text: &str, value: &RawValue) -> (usize, usize) {
    let (start, span) = (value.get_ron().as_ptr().addr() - text.as_ptr().addr(), outline::trimmed(value.get_ron()));
    (start + span.start, start + span.end)
}

fn options(extensions: Extensions) -> Options {
    // `Place::root` holds files to the exact depth. A typed read counts up to four for each level.
    Options::default()
        .with_recursion_limit(4 * MAX_DEPTH + 1)
        .with_default_extension(extensions | Extensions::IMPLICIT_SOME)
}

pub(super) fn parse<T: DeserializeOwned>(text: &str, extensions: Extensions) -> Result<T, Mistake> {
    // What `T` makes of some text, and the first field that it passes over.
    let read = |text: &str| {
        let mut unknown = None;
        let value = ron::Deserializer::from_str_with_options(text, &options(extensions)).and_then(|mut reader| {
            serde_ignored::deserialize(&mut reader, |path| _ = unknown.get_or_insert_with(|| path.to_string()))
                .map_err(|error| reader.span_error(error))
        });
        (value, unknown)
    };
    match read(text) {
        (_, Some(path)) => Err(unknown_field(text, &path, &|start| read(start).1.is_some())),
        (value, None) => value.map_err(|error| explain(text, error)),
    }
}

/// The name may also occur in comments, text and other structs. The one at fault is the first that `is_passed_over`
/// once the text is cut off just before the next.
fn unknown_field(text: &str, path: &str, is_passed_over: &dyn Fn(&str) -> bool) -> Mistake {
    let name = path.rsplit('.').next().unwrap_or(path);
    let starts: Vec<_> = text.match_indices(name).map(|(start, _)| start).collect();
    let after = starts.partition_point(|start| !is_passed_over(&text[..*start]));
    let problem = Problem::new(format!("no field named `{name}`")).help("correct its spelling, or remove it");
    (starts[..after].last().copied().unwrap_or(0), problem)
}

fn explain(text: &str, error: ron::error::SpannedError) -> Mistake {
    use ron::Error;
    let offset = |position: ron::error::Position| {
        let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
        text[line_start..].char_indices().nth(position.col - 1).map_or(text.len(), |(column, _)| line_start + column)
    };
    let (start, end) = (offset(error.span.start), offset(error.span.end));
    let start = text.len() - text[start.min(end)..].trim_start().len();
    let of = |outer: &Option<String>| outer.as_ref().map(|outer| format!(" in `{outer}`")).unwrap_or_default();
    let problem = match &error.code {
        Error::NoSuchStructField { expected, found, outer } => {
            Problem::new(format!("no field named `{found}`{}", of(outer))).help(did_you_mean(found, *expected))
        }
        Error::NoSuchEnumVariant { expected, found, outer } => {
            Problem::new(format!("no variant named `{found}`{}", of(outer))).help(did_you_mean(found, *expected))
        }
        Error::MissingStructField { field, outer } => {
            Problem::new(format!("the field `{field}` is missing{}", of(outer))).help(format!("add `{field}: ...`"))
        }
        Error::DuplicateStructField { field, outer } => {
            Problem::new(format!("the field `{field}` is given twice{}", of(outer))).help("remove one of them")
        }
        Error::ExpectedDifferentStructName { expected, found } => {
            Problem::new(format!("expected `{expected}(...)`, found `{found}`"))
                .help(format!("write `{expected}`, or no name"))
        }
        Error::ExceededRecursionLimit => Problem::new(format!("nested more than {MAX_DEPTH} levels deep"))
            .help("flatten it, or close a bracket that was left open"),
        other => match advice(other, text[end..].trim().is_empty(), &text[start..]) {
            Some((message, help)) => Problem::new(message).help(help),
            None => Problem::new(other.to_string()).help("correct the text here"),
        },
    };
    (start, problem)
}

/// What is wrong and what to do, for the slips that people often make. `rest` is the text from the slip on.
fn advice(error: &ron::Error, is_at_end: bool, rest: &str) -> Option<(&'static str, &'static str)> {
    use ron::Error::*;
    let is_unclosed = matches!(error, ExpectedComma | ExpectedStructLikeEnd | ExpectedArrayEnd | ExpectedMapEnd);
    Some(match error {
        _ if *error == Eof || is_unclosed && is_at_end => {
            ("the text ends too soon", "write a value, and close every bracket and quote")
        }
        _ if is_unclosed && rest.starts_with('=') => ("expected `:`, found `=`", "write `name: value`"),
        _ if is_unclosed => ("expected a comma or a closing bracket", "add the missing one, here or just before"),
        UnexpectedChar('“' | '”' | '„' | '‘' | '’') | ExpectedChar => {
            ("text cannot go in these quotes", "use straight double quotes: \"...\"")
        }
        ExpectedString => ("expected text", "put it in double quotes"),
        ExpectedStringEnd => ("this text is never closed", "end it with a double quote"),
        InvalidEscape(_) => ("a backslash starts an unknown escape", r"write `\\` for a backslash, or `/` in a path"),
        ExpectedArray => ("expected a list", "write it in square brackets: `[..., ...]`"),
        ExpectedMap => ("expected a map", r#"write it in braces: `{"name": ..., ...}`"#),
        ExpectedMapColon => ("expected `:` after this", "write `name: value`"),
        ExpectedStructLike | ExpectedNamedStructLike(_) => {
            ("expected a value in round brackets", "write it as in `(name: ..., ...)`")
        }
        ExpectedBoolean => ("expected `true` or `false`", "write one of them, in lower case and with no quotes"),
        ExpectedInteger | InvalidIntegerDigit { .. } => ("expected a whole number", "write digits alone, as in `12`"),
        ExpectedFloat => ("expected a number", "write it with no quotes or unit, as in `1.5`"),
        IntegerOutOfBounds => ("this number is out of range", "make it nearer to zero, or not negative"),
        ExpectedIdentifier => ("expected a name", "write one with no quotes, or remove a stray comma"),
        ExpectedAttribute => ("`#` starts no comment", "use `//`, or write `#![enable(...)]`"),
        TrailingCharacters => ("a file holds one value, and this comes after it", "move it inside, or remove it"),
        _ => return None,
    })
}
