//! Makes a player's files ready to type. Layout and typography count for nothing, so the same words give the same
//! passages whichever program saved them.

use keel_contracts::topics::files::TextFile;
use typing_contracts::lexicon::{OwnText, OwnTexts, PASSAGE_CHARS};
use unicode_normalization::UnicodeNormalization;

pub fn prepare(files: Vec<TextFile>) -> OwnTexts {
    let mut own = OwnTexts::default();
    for TextFile { name, text } in files {
        match text.and_then(|text| read(&name, &text)) {
            Ok(passages) => own.texts.push(OwnText { name, passages }),
            Err(problem) => own.problems.push(problem),
        }
    }
    own
}

fn read(name: &str, text: &str) -> Result<Vec<String>, String> {
    if text.starts_with("{\\rtf") {
        return Err(format!("{name} is rich text under another name: save it as plain text"));
    }
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        let line = index + 1;
        return Err(format!("{name} has a damaged character on line {line}: type it again, and save the file"));
    }
    let plain = plain(text);
    if !plain.iter().any(|letter| letter.is_alphanumeric()) {
        return Err(format!("{name} has no words to type: write some in it, or take it out of the folder"));
    }
    Ok(passages(&plain))
}

/// The text as a keyboard types it, with one space between words.
fn plain(text: &str) -> Vec<char> {
    let mut plain = Vec::new();
    let mut letters = text.nfc().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            // A terminal's colour code runs to its first letter.
            '\u{1b}' if letters.peek() == Some(&'[') => _ = letters.find(char::is_ascii_alphabetic),
            '‘' | '’' | '‚' | '‛' | '′' | '‹' | '›' | 'ʼ' | '´' => plain.push('\''),
            '“' | '”' | '„' | '‟' | '″' | '«' | '»' => plain.push('"'),
            '\u{2010}'..='\u{2015}' | '−' | '•' | '‣' | '◦' => plain.push('-'),
            '×' => plain.push('x'),
            '½' | '¼' | '¾' => {
                plain.extend(plain.last().is_some_and(char::is_ascii_digit).then_some(' '));
                plain.extend(letter.nfkc().map(|part| if part.is_ascii_digit() { part } else { '/' }));
            }
            '…' | 'ﬀ'..='ﬆ' | '℃' | '℉' | '№' | '㎀'..='㏟' => plain.extend(letter.nfkc()),
            _ if letter.is_whitespace() => plain.extend(plain.last().is_some_and(|last| *last != ' ').then_some(' ')),
            _ if has_no_key(letter) => {}
            _ => plain.push(letter),
        }
    }
    plain.pop_if(|last| *last == ' ');
    plain
}

fn has_no_key(letter: char) -> bool {
    let is_invisible = matches!(letter, '\u{ad}' | '\u{200b}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    let is_picture = matches!(letter, '©' | '®' | '™' | '\u{2190}'..='\u{2bff}' | '\u{e000}'..='\u{f8ff}' | '\u{1f000}'..='\u{1faff}');
    letter.is_control() || is_invisible || is_picture
}

/// Cuts a text after a sentence where it can, else after a word, and else anywhere.
fn passages(mut text: &[char]) -> Vec<String> {
    let (least, most) = (*PASSAGE_CHARS.start(), *PASSAGE_CHARS.end());
    let mut passages = Vec::new();
    while text.len() > most {
        // What is left must make a passage too.
        let cuts = || (least..=most.min(text.len() - least - 1)).rev();
        let ends_sentence = |cut: &usize| {
            matches!(
                text[..=*cut],
                [.., '.' | '!' | '?', ' '] | [.., '.' | '!' | '?', '"' | '\'' | ')', ' '] | [.., '。' | '！' | '？', _]
            )
        };
        let ends_word = |cut: &usize| text[*cut] == ' ';
        let cut = cuts().find(ends_sentence).or_else(|| cuts().find(ends_word)).or(cuts().next()).unwrap_or(most);
        passages.push(text[..cut].iter().collect());
        text = text[cut..].strip_prefix(&[' ']).unwrap_or(&text[cut..]);
    }
    passages.push(text.iter().collect());
    passages
}
