//! Entries packed for storage, with nothing lost. An ordinary key takes three or four bytes, and its release three.
//!
//! Saved recordings hold these bytes, so a tag, or a place in [`SCOPES`] or [`VERDICTS`], never changes its meaning.

use super::{Deed, Entry, Scope, Verdict};
use serde::{Deserialize, Serialize};

const TARGET: u32 = 0;
const TEXT: u32 = 1;
const ERASE: u32 = 2;
const ENGAGED: u32 = 3;
const ESTIMATE: u32 = 4;
const FATE: u32 = 5;
const NOTE: u32 = 6;
const HALT: u32 = 7;
const RELEASE: u32 = 8;
/// A release of what was held since the last key, so that its time is foretold.
const LIFT: u32 = 9;
/// A key's tag has its verdict in the low two bits, and a bit for each part that cannot be foretold.
const KEY: u32 = 64;
const HAS_PLACE: u32 = 4;
const HAS_TIME: u32 = 8;

const SCOPES: [Scope; 6] =
    [Scope::Enemy, Scope::Boss, Scope::MiniBoss, Scope::Asteroid, Scope::Repair, Scope::Paragraph];
const VERDICTS: [Verdict; 4] = [Verdict::Right, Verdict::Wrong, Verdict::FollowOn, Verdict::Blocked];

fn index_in<T: PartialEq>(all: &[T], one: &T) -> u32 {
    all.iter().take_while(|other| *other != one).count() as u32
}

/// What the entries so far foretell of the next. The writer and the reader keep the same one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Context {
    at_ms: u32,
    key_ms: u32,
    /// The target and the position of the next key, if typing simply goes on.
    place: (Option<u32>, u32),
    /// A name that has come before is written as its place here.
    names: Vec<String>,
}

impl Context {
    fn follow(&mut self, Entry { at_ms, deed }: &Entry) {
        self.at_ms = *at_ms;
        if let Deed::Key { target, position, verdict, .. } = *deed {
            (self.key_ms, self.place) = (*at_ms, (target, position.wrapping_add((verdict == Verdict::Right).into())));
        }
    }
}

/// Some entries in a row. Each reel can be read without those before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reel {
    pub bytes: Vec<u8>,
    context: Context,
}

impl Reel {
    pub fn push(&mut self, entry: &Entry) {
        let step_ms = entry.at_ms.wrapping_sub(self.context.at_ms);
        let optional = |id: Option<u32>| id.map_or(0, |id| id.wrapping_add(1));
        match &entry.deed {
            Deed::Target { id, scope, name, text, part_of } => {
                self.numbers([TARGET, step_ms, *id, index_in(&SCOPES, scope), optional(*part_of)]).name(name).text(text)
            }
            Deed::Text { target, more } => self.numbers([TEXT, step_ms, *target]).text(more),
            &Deed::Key { target, position, typed, verdict, engaged_ms } => {
                let place = ((target, position) != self.context.place).then_some([optional(target), position]);
                let time = (engaged_ms != entry.at_ms.wrapping_sub(self.context.key_ms)).then_some(engaged_ms);
                let tag = KEY | index_in(&VERDICTS, &verdict) | place.map_or(0, |_| HAS_PLACE);
                let tag = tag | time.map_or(0, |_| HAS_TIME);
                self.numbers([tag, step_ms, typed.into()]).numbers(place.into_iter().flatten()).numbers(time)
            }
            Deed::Erase { target } => self.numbers([ERASE, step_ms, optional(*target)]),
            Deed::Engaged { target, ms, is_estimate } => {
                self.numbers([if *is_estimate { ESTIMATE } else { ENGAGED }, step_ms, optional(*target), *ms])
            }
            Deed::Fate { target, fate } => self.numbers([FATE, step_ms, *target]).name(fate),
            Deed::Note { name, detail } => self.numbers([NOTE, step_ms]).name(name).name(detail),
            Deed::Halt { ms } => self.numbers([HALT, step_ms, *ms]),
            Deed::Release { key, held_ms } => {
                let time = Some(*held_ms).filter(|ms| *ms != entry.at_ms.wrapping_sub(self.context.key_ms));
                self.numbers([time.map_or(LIFT, |_| RELEASE), step_ms]).name(key).numbers(time)
            }
        };
        self.context.follow(entry);
    }

    /// Seven bits to a byte.
    fn numbers(&mut self, numbers: impl IntoIterator<Item = u32>) -> &mut Self {
        for mut number in numbers {
            while number >= 0x80 {
                self.bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.bytes.push(number as u8);
        }
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.numbers([text.len() as u32]).bytes.extend(text.as_bytes());
        self
    }

    fn name(&mut self, name: &String) -> &mut Self {
        let index = index_in(&self.context.names, name);
        self.numbers([index]);
        if index as usize == self.context.names.len() {
            self.text(name).context.names.push(name.clone());
        }
        self
    }

    /// The entries of some reels' bytes, unless one is damaged.
    pub fn unpack(reels: &[Vec<u8>]) -> Option<Vec<Entry>> {
        let mut entries = Vec::new();
        for bytes in reels {
            let mut reader = Reader { bytes, context: Context::default() };
            while !reader.bytes.is_empty() {
                entries.push(reader.entry()?);
            }
        }
        Some(entries)
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    context: Context,
}

impl Reader<'_> {
    fn entry(&mut self) -> Option<Entry> {
        let (tag, step_ms) = (self.number()?, self.number()?);
        let at_ms = self.context.at_ms.wrapping_add(step_ms);
        let deed = match tag {
            TARGET => Deed::Target {
                id: self.number()?,
                scope: *SCOPES.get(self.number()? as usize)?,
                part_of: self.optional()?,
                name: self.name()?,
                text: self.text()?,
            },
            TEXT => Deed::Text { target: self.number()?, more: self.text()? },
            ERASE => Deed::Erase { target: self.optional()? },
            ENGAGED | ESTIMATE => {
                Deed::Engaged { target: self.optional()?, ms: self.number()?, is_estimate: tag == ESTIMATE }
            }
            FATE => Deed::Fate { target: self.number()?, fate: self.name()? },
            NOTE => Deed::Note { name: self.name()?, detail: self.name()? },
            HALT => Deed::Halt { ms: self.number()? },
            RELEASE => Deed::Release { key: self.name()?, held_ms: self.number()? },
            LIFT => Deed::Release { key: self.name()?, held_ms: at_ms.wrapping_sub(self.context.key_ms) },
            _ if tag & !(HAS_PLACE | HAS_TIME | 3) == KEY => {
                let typed = char::from_u32(self.number()?)?;
                let (target, position) =
                    if tag & HAS_PLACE == 0 { self.context.place } else { (self.optional()?, self.number()?) };
                let engaged_ms =
                    if tag & HAS_TIME == 0 { at_ms.wrapping_sub(self.context.key_ms) } else { self.number()? };
                Deed::Key { target, position, typed, verdict: VERDICTS[tag as usize & 3], engaged_ms }
            }
            _ => return None,
        };
        let entry = Entry { at_ms, deed };
        self.context.follow(&entry);
        Some(entry)
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *self.bytes.split_off_first()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn optional(&mut self) -> Option<Option<u32>> {
        self.number().map(|number| number.checked_sub(1))
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number()? as usize;
        String::from_utf8(self.bytes.split_off(..length)?.to_vec()).ok()
    }

    fn name(&mut self) -> Option<String> {
        let index = self.number()? as usize;
        if index == self.context.names.len() {
            let name = self.text()?;
            self.context.names.push(name);
        }
        self.context.names.get(index).cloned()
    }
}
