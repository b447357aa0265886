//! Finds where the parts of a RON value lie. `ron` gives no positions, and asking it to pass over each part takes
//! longer than reading the content does. The text's syntax has been checked already.

use std::{borrow::Cow, ops::Range};

/// A field, an entry or an item.
pub struct Part<'a> {
    /// What comes before its colon, as written.
    pub key: Option<&'a str>,
    pub value: Range<usize>,
    is_in_map: bool,
}

impl<'a> Part<'a> {
    /// A field's name, or an entry's key if that is text.
    pub fn name(&self) -> Option<Cow<'a, str>> {
        let key = self.key?;
        match key.strip_prefix('"').and_then(|key| key.strip_suffix('"')) {
            Some(text) if !text.contains('\\') => Some(text.into()),
            _ if self.is_in_map => ron::from_str::<String>(key).ok().map(Cow::Owned),
            _ => Some(key.strip_prefix("r#").unwrap_or(key).into()),
        }
    }
}

/// `text` less the space and comments around it.
pub fn trimmed(text: &str) -> Range<usize> {
    Tokens { text, at: 0 }.reduce(|first, last| first.start..last.end).unwrap_or(0..0)
}

/// The parts of a struct, map, list or tuple, inside any `Some`. Other values have none.
pub fn parts(text: &str) -> impl Iterator<Item = Part<'_>> {
    let mut tokens = Tokens { text, at: 0 };
    let bracket = loop {
        match tokens.next().map(|token| &text[token]) {
            Some("Some") => _ = tokens.next(),
            bracket @ Some("(" | "[" | "{") => break bracket,
            None | Some(")") => break None,
            Some(_) => {}
        }
    };
    let mut is_open = bracket.is_some();
    std::iter::from_fn(move || {
        let (mut key, mut value, mut depth) = (None, None::<Range<usize>>, 0_u32);
        while is_open {
            let token = tokens.next()?;
            match (text.as_bytes()[token.start], depth) {
                (b',', 0) => break,
                (b')' | b']' | b'}', 0) => is_open = false,
                (b':', 0) => key = value.take().map(|key| &text[key]),
                (first, _) => {
                    depth += u32::from(matches!(first, b'(' | b'[' | b'{'));
                    depth -= u32::from(matches!(first, b')' | b']' | b'}'));
                    value.get_or_insert(token.clone()).end = token.end;
                }
            }
        }
        Some(Part { key, value: value?, is_in_map: bracket == Some("{") })
    })
}

/// Each mark, quotation, and run of other characters.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let (start, rest) = (self.at, self.text.get(self.at..)?);
            let (length, counts) = match rest.as_bytes() {
                [] => return None,
                [b' ' | b'\t'..=b'\r', ..] => (1, false),
                [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':', ..] => (1, true),
                [b'/', b'/', ..] => (rest.find('\n').unwrap_or(rest.len()), false),
                [b'/', b'*', ..] => (block_comment(rest.as_bytes()), false),
                [b'"' | b'\'', ..] => (quotation(rest.as_bytes()), true),
                [0x80..=0xff, ..] if rest.starts_with(WIDE_SPACES) => (rest.ceil_char_boundary(1), false),
                _ => (raw_quotation(rest).unwrap_or_else(|| word(rest)), true),
            };
            self.at += length;
            if counts {
                return Some(start..self.at);
            }
        }
    }
}

const WIDE_SPACES: [char; 5] = ['\u{85}', '\u{200E}', '\u{200F}', '\u{2028}', '\u{2029}'];

fn word(text: &str) -> usize {
    let is_end = |letter| match letter {
        ' ' | '\t'..='\r' | '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '/' | '"' | '\'' => true,
        _ => !letter.is_ascii() && WIDE_SPACES.contains(&letter),
    };
    text.char_indices().skip(1).find(|(_, letter)| is_end(*letter)).map_or(text.len(), |(end, _)| end)
}

/// They nest.
fn block_comment(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match &text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// A string or a character. RON takes `'''` for an apostrophe.
fn quotation(text: &[u8]) -> usize {
    let mut at = 1 + usize::from(text.starts_with(b"''"));
    while let Some(byte) = text.get(at).filter(|byte| **byte != text[0]) {
        at += 1 + usize::from(*byte == b'\\');
    }
    text.len().min(at + 1)
}

/// As in `r#"..."#`, or `br"..."`.
fn raw_quotation(text: &str) -> Option<usize> {
    let fenced = text.strip_prefix('b').unwrap_or(text).strip_prefix('r')?;
    let (hashes, rest) = fenced.split_at(fenced.find(|letter| letter != '#')?);
    let inside = rest.strip_prefix('"')?;
    Some(text.len() - inside.len() + inside.find(&format!("\"{hashes}"))? + 1 + hashes.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{
        prelude::*,
        sample::select,
        test_runner::{Config, RngSeed},
    };

    /// A value as it is written, and the key and text of each of its parts.
    type Written = (String, Vec<(Option<String>, String)>);

    fn space() -> impl Strategy<Value = &'static str> {
        select(&["", " ", "\n\t", "\u{2028}", "// ), \"\n", "/* ] /* ' */ : */"][..])
    }

    fn value() -> impl Strategy<Value = Written> {
        const LEAVES: &[&str] = &[
            "-1.5e3",
            "None",
            "Überall",
            "()",
            "b'('",
            "'\\''",
            "'''",
            "'é'",
            r#""a, \"b\": (c // d\\""#,
            r#""""#,
            r###"r##"a"#, )\"##"###,
            r#"br"\""#,
        ];
        select(LEAVES).prop_map(|leaf| (leaf.to_owned(), Vec::new())).prop_recursive(4, 24, 4, |inner| {
            let shape = select(&[("[", "", "]"), ("(", "", ")"), ("Ship (", "r#a", ")"), ("{", "\"k:\"", "}")][..]);
            let parts = prop::collection::vec((inner, [space(), space(), space()]), 1..4);
            (shape, parts, any::<[bool; 2]>()).prop_map(|((open, key, close), parts, [has_last_comma, is_some])| {
                let key = Some(key.to_owned()).filter(|key| !key.is_empty());
                let spell = |((text, _), [a, b, c]): &(Written, [&str; 3])| match &key {
                    Some(key) => format!("{a}{key}{b}:{a}{text}{c}"),
                    None => format!("{a}{text}{c}"),
                };
                let body = Vec::from_iter(parts.iter().map(spell)).join(",") + if has_last_comma { "," } else { "" };
                let text =
                    if is_some { format!("Some( {open}{body}{close},)") } else { format!("{open}{body}{close}") };
                (text, parts.into_iter().map(|((text, _), _)| (key.clone(), text)).collect())
            })
        })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn each_part_is_found_as_it_was_written((text, written) in value(), before in space(), after in space()) {
            let padded = format!("{before}{text}{after}");
            prop_assert_eq!(ron::from_str::<serde::de::IgnoredAny>(&padded).err(), None);
            prop_assert_eq!(&padded[trimmed(&padded)], &text);
            let found = parts(&text).map(|part| (part.key.map(str::to_owned), text[part.value].to_owned()));
            prop_assert_eq!(Vec::from_iter(found), written);
        }

        #[test]
        fn no_text_panics(text in r#"[(){}\[\],:/*"'\\#rbé\u{2028} a]{0,24}"#) {
            parts(&text).for_each(|part| _ = &text[part.value]);
        }
    }
}
