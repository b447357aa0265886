//! A message as a list of numbers, and the difference between two such lists.
//!
//! A moving body's bytes all change, but most of its numbers do not, and the rest change by little.

use super::wire::{append, take};
use keel_contracts::{
    schema::{Body, Encoding, Scalar, Schema, Type},
    topic::{Live, TopicInfo},
};

/// A row with more goes whole.
pub const MAX_ATOMS: usize = 2048;
const MAX_DEPTH: u32 = 32;
const COARSE_STEPS: f64 = 256.0;

/// Its numbers, unless it has too many, or one that is too wild to round.
pub fn flatten(topic: &TopicInfo, mut bytes: &[u8]) -> Option<Vec<i64>> {
    let (mut atoms, is_plain) = (Vec::with_capacity(bytes.len().min(MAX_ATOMS)), is_plain(topic));
    walk(&topic.schema, |scalar| {
        macro_rules! read {
            ($ty:ty) => {
                if is_plain {
                    <$ty>::from_ne_bytes(bytes.split_off(..size_of::<$ty>())?.try_into().ok()?)
                } else {
                    take::<$ty>(&mut bytes)?
                }
            };
        }
        let atom = match scalar {
            Scalar::Bool | Scalar::U8 | Scalar::Char | Scalar::String => read!(u8).into(),
            Scalar::U16 => read!(u16).into(),
            Scalar::U32 => read!(u32).into(),
            Scalar::U64 => read!(u64).cast_signed(),
            Scalar::I8 => read!(i8).into(),
            Scalar::I16 => read!(i16).into(),
            Scalar::I32 => read!(i32).into(),
            Scalar::I64 => read!(i64),
            Scalar::F32 if topic.live == Live::Coarse => {
                let steps = (f64::from(read!(f32)) * COARSE_STEPS).round();
                (steps.abs() < 1e15).then_some(steps as i64)?
            }
            Scalar::F32 => read!(f32).to_bits().into(),
            Scalar::F64 => read!(f64).to_bits().cast_signed(),
        };
        atoms.push(atom);
        (atoms.len() <= MAX_ATOMS).then_some(atom)
    })?;
    Some(atoms)
}

/// The message again. The atoms may be forged, so its bytes still need checking.
pub fn unflatten(topic: &TopicInfo, atoms: &[i64]) -> Option<Vec<u8>> {
    let (mut bytes, mut atoms, is_plain) = (Vec::new(), atoms.iter(), is_plain(topic));
    walk(&topic.schema, |scalar| {
        macro_rules! write {
            ($value:expr) => {
                if is_plain { bytes.extend($value.to_ne_bytes()) } else { append(&$value, &mut bytes) }
            };
        }
        let atom = *atoms.next()?;
        match scalar {
            Scalar::Bool | Scalar::U8 | Scalar::Char | Scalar::String => write!(atom as u8),
            Scalar::U16 => write!(atom as u16),
            Scalar::U32 => write!(atom as u32),
            Scalar::U64 => write!(atom.cast_unsigned()),
            Scalar::I8 => write!(atom as i8),
            Scalar::I16 => write!(atom as i16),
            Scalar::I32 => write!(atom as i32),
            Scalar::I64 => write!(atom),
            Scalar::F32 if topic.live == Live::Coarse => write!((atom as f64 / COARSE_STEPS) as f32),
            Scalar::F32 => write!(f32::from_bits(atom as u32)),
            Scalar::F64 => write!(f64::from_bits(atom.cast_unsigned())),
        }
        Some(atom)
    })?;
    Some(bytes)
}

fn is_plain(topic: &TopicInfo) -> bool {
    topic.schema.encoding == Encoding::Plain
}

/// Has `pass` move each number of a value, and follows the lengths and variants that it returns.
fn walk(schema: &Schema, pass: impl FnMut(Scalar) -> Option<i64>) -> Option<()> {
    Walk { schema, pass, parts_left: MAX_ATOMS * MAX_DEPTH as usize }.part(&schema.root, 0)
}

struct Walk<'a, P> {
    schema: &'a Schema,
    pass: P,
    /// Parts with no numbers could otherwise be listed without end.
    parts_left: usize,
}

impl<P: FnMut(Scalar) -> Option<i64>> Walk<'_, P> {
    fn part(&mut self, ty: &Type, depth: u32) -> Option<()> {
        self.parts_left = self.parts_left.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
        let depth = depth + 1;
        match ty {
            Type::Scalar(Scalar::String | Scalar::Char) => {
                (0..self.length(Scalar::U64)?).try_for_each(|_| (self.pass)(Scalar::U8).map(drop))
            }
            Type::Scalar(scalar) => (self.pass)(*scalar).map(drop),
            Type::Option(inner) => (0..self.length(Scalar::Bool)?).try_for_each(|_| self.part(inner, depth)),
            Type::List(item) => (0..self.length(Scalar::U64)?).try_for_each(|_| self.part(item, depth)),
            Type::Array(item, count) => (0..*count).try_for_each(|_| self.part(item, depth)),
            Type::Tuple(items) => items.iter().try_for_each(|item| self.part(item, depth)),
            Type::Map(key, value) => (0..self.length(Scalar::U64)?)
                .try_for_each(|_| self.part(key, depth).and_then(|()| self.part(value, depth))),
            Type::Named(index) => {
                let fields = match &self.schema.definitions.get(*index as usize)?.body {
                    Body::Struct(fields) => fields,
                    Body::Enum(variants) => &variants.get(self.length(Scalar::U32)?)?.fields,
                };
                fields.iter().try_for_each(|field| self.part(&field.ty, depth))
            }
        }
    }

    fn length(&mut self, scalar: Scalar) -> Option<usize> {
        usize::try_from((self.pass)(scalar)?).ok().filter(|length| *length <= MAX_ATOMS)
    }
}

/// How many more atoms there are than in the base, and then how much each differs.
pub fn difference<'a>(base: &'a [i64], atoms: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
    let steps = atoms.iter().zip(base.iter().chain(std::iter::repeat(&0))).map(|(atom, base)| atom.wrapping_sub(*base));
    std::iter::once(atoms.len() as i64 - base.len() as i64).chain(steps)
}

/// Undoes [`difference`], whose last zeros may have been left off.
pub fn sum(base: &[i64], difference: &[i64]) -> Option<Vec<i64>> {
    let (more, steps) = difference.split_first().unwrap_or((&0, &[]));
    let count = usize::try_from(more.checked_add(base.len() as i64)?).ok().filter(|count| *count <= MAX_ATOMS)?;
    let mut atoms = base.to_vec();
    atoms.resize(count, 0);
    atoms.iter_mut().zip(steps).for_each(|(atom, step)| *atom = atom.wrapping_add(*step));
    Some(atoms)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remote::wire::encode;
    use keel_contracts::{Data, Plain};
    use proptest::prelude::*;
    use serde::{Deserialize, Serialize};
    use std::collections::BTreeMap;

    type Cargo = (Option<String>, BTreeMap<i16, Result<u64, char>>, [f32; 2]);

    #[derive(Serialize, Deserialize, Data)]
    #[topic(table = "test.hold", down, live)]
    struct Hold(Cargo);

    #[derive(Clone, Copy, Plain)]
    #[repr(C)]
    #[topic(table = "test.drift", down, live = coarse)]
    struct Drift {
        metres: f32,
    }

    fn carried(topic: &TopicInfo, base: &[u8], value: &[u8]) -> Option<Vec<u8>> {
        let base = flatten(topic, base)?;
        unflatten(topic, &sum(&base, &Vec::from_iter(difference(&base, &flatten(topic, value)?)))?)
    }

    #[test]
    fn a_shape_of_endless_empty_parts_is_given_up_on() {
        let mut topic = TopicInfo::of::<Hold>();
        topic.schema.root = (0..3).fold(Type::Tuple(Vec::new()), |item, _| Type::Array(item.into(), u32::MAX));
        assert_eq!((flatten(&topic, &[]), unflatten(&topic, &[])), (None, None));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_exact_row_arrives_bit_for_bit_whatever_its_base(base: Cargo, value: Cargo) {
            let value = encode(&Hold(value));
            prop_assert_eq!(carried(&TopicInfo::of::<Hold>(), &encode(&Hold(base)), &value), Some(value));
        }

        #[test]
        fn a_coarse_row_arrives_within_half_a_step(base in -1e4..1e4_f32, metres in -1e4..1e4_f32) {
            let bytes = carried(&TopicInfo::of::<Drift>(), &base.to_ne_bytes(), &metres.to_ne_bytes()).unwrap();
            let Drift { metres: arrived } = keel_contracts::Message::decode(&mut &bytes[..]);
            prop_assert!((arrived - metres).abs() <= 1.0 / 512.0);
        }

        #[test]
        fn a_forged_delta_makes_no_more_than_a_row_may_hold(more in -9..3000_i64, steps: Vec<i64>) {
            let bytes = sum(&[], &[vec![more], steps].concat()).and_then(|atoms| unflatten(&TopicInfo::of::<Hold>(), &atoms));
            prop_assert!(bytes.is_none_or(|bytes| bytes.len() <= 10 * MAX_ATOMS));
        }
    }
}
