//! Reads a message by its schema alone. The bytes and the schema may both be hostile.

use keel_contracts::schema::{Body, Encoding, Field, Scalar, Schema, Type};
use serde::Deserialize;
use serde_json::Value as Json;

/// How deeply a message may nest, counting each struct, list and option.
pub const MAX_DEPTH: u32 = 160;
const NAME_BYTES: usize = 64;

pub type Fields<'a> = Vec<(&'a str, Value<'a>)>;

/// A message, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Bool(bool),
    Integer(i128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(&'a str),
    Option(Option<Box<Self>>),
    List(Vec<Self>),
    Map(Vec<(Self, Self)>),
    Struct(Fields<'a>),
    Variant(&'a str, Fields<'a>),
}

/// The bytes are not what the schema says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its bytes do not match its schema")]
pub struct Malformed;

pub struct Reader<'a> {
    schema: &'a Schema,
    bytes: &'a [u8],
    /// Values with no bytes could otherwise be listed without end.
    values_left: usize,
    /// Off when the bytes are only being checked, so that nothing is allocated.
    keep: bool,
}

impl<'a> Reader<'a> {
    pub fn new(schema: &'a Schema, bytes: &'a [u8]) -> Self {
        Self { schema, bytes, values_left: 16_384 + bytes.len() * 8, keep: true }
    }

    /// Checks that `bytes` are exactly `count` messages.
    pub fn check(schema: &'a Schema, bytes: &'a [u8], count: u32) -> Result<(), Malformed> {
        let mut reader = Self { keep: false, ..Self::new(schema, bytes) };
        (0..count).try_for_each(|_| reader.message().map(drop))?;
        if reader.bytes.is_empty() { Ok(()) } else { Err(Malformed) }
    }

    /// The next message.
    pub fn message(&mut self) -> Result<Value<'a>, Malformed> {
        self.value(&self.schema.root, 0)
    }

    fn value(&mut self, ty: &'a Type, depth: u32) -> Result<Value<'a>, Malformed> {
        self.values_left = self.values_left.checked_sub(1).filter(|_| depth < MAX_DEPTH).ok_or(Malformed)?;
        let depth = depth + 1;
        Ok(match ty {
            Type::Scalar(scalar) if self.schema.encoding == Encoding::Plain => self.plain(*scalar)?,
            Type::Scalar(scalar) => self.scalar(*scalar)?,
            Type::Option(inner) => {
                let inner = self.take::<bool>()?.then(|| self.value(inner, depth)).transpose()?;
                Value::Option(inner.filter(|_| self.keep).map(Box::new))
            }
            Type::List(item) => {
                Value::List(self.take().and_then(|count| self.many(0..count, |this, _: u64| this.value(item, depth)))?)
            }
            Type::Array(item, count) => Value::List(self.many(0..*count, |this, _| this.value(item, depth))?),
            Type::Tuple(items) => Value::List(self.many(items, |this, item| this.value(item, depth))?),
            Type::Map(key, value) => {
                let count: u64 = self.take()?;
                Value::Map(self.many(0..count, |this, _| Ok((this.value(key, depth)?, this.value(value, depth)?)))?)
            }
            Type::Named(index) => match &self.schema.definitions.get(*index as usize).ok_or(Malformed)?.body {
                Body::Struct(fields) => Value::Struct(self.fields(fields, depth)?),
                Body::Enum(variants) => {
                    let variant = variants.get(self.take::<u32>()? as usize).ok_or(Malformed)?;
                    Value::Variant(self.name(&variant.name)?, self.fields(&variant.fields, depth)?)
                }
            },
        })
    }

    fn fields(&mut self, fields: &'a [Field], depth: u32) -> Result<Fields<'a>, Malformed> {
        self.many(fields, |this, field| Ok((this.name(&field.name)?, this.value(&field.ty, depth)?)))
    }

    /// A name is printed with each of its values, so a very long one counts as several.
    fn name(&mut self, name: &'a str) -> Result<&'a str, Malformed> {
        self.values_left = self.values_left.checked_sub(name.len() / NAME_BYTES).ok_or(Malformed)?;
        Ok(name)
    }

    fn many<I: IntoIterator, T>(
        &mut self,
        items: I,
        read: impl Fn(&mut Self, I::Item) -> Result<T, Malformed>,
    ) -> Result<Vec<T>, Malformed> {
        let mut values = Vec::new();
        for item in items {
            let value = read(self, item)?;
            if self.keep {
                values.push(value);
            }
        }
        Ok(values)
    }

    fn scalar(&mut self, scalar: Scalar) -> Result<Value<'a>, Malformed> {
        Ok(match scalar {
            Scalar::Bool => Value::Bool(self.take()?),
            Scalar::U8 => Value::Integer(self.take::<u8>()?.into()),
            Scalar::U16 => Value::Integer(self.take::<u16>()?.into()),
            Scalar::U32 => Value::Integer(self.take::<u32>()?.into()),
            Scalar::U64 => Value::Integer(self.take::<u64>()?.into()),
            Scalar::I8 => Value::Integer(self.take::<i8>()?.into()),
            Scalar::I16 => Value::Integer(self.take::<i16>()?.into()),
            Scalar::I32 => Value::Integer(self.take::<i32>()?.into()),
            Scalar::I64 => Value::Integer(self.take::<i64>()?.into()),
            Scalar::F32 => Value::F32(self.take()?),
            Scalar::F64 => Value::F64(self.take()?),
            Scalar::Char => Value::Char(self.take()?),
            Scalar::String => Value::Text(self.take()?),
        })
    }

    fn plain(&mut self, scalar: Scalar) -> Result<Value<'a>, Malformed> {
        Ok(match scalar {
            Scalar::U8 => Value::Integer(u8::from_ne_bytes(self.chunk()?).into()),
            Scalar::U16 => Value::Integer(u16::from_ne_bytes(self.chunk()?).into()),
            Scalar::U32 => Value::Integer(u32::from_ne_bytes(self.chunk()?).into()),
            Scalar::U64 => Value::Integer(u64::from_ne_bytes(self.chunk()?).into()),
            Scalar::I8 => Value::Integer(i8::from_ne_bytes(self.chunk()?).into()),
            Scalar::I16 => Value::Integer(i16::from_ne_bytes(self.chunk()?).into()),
            Scalar::I32 => Value::Integer(i32::from_ne_bytes(self.chunk()?).into()),
            Scalar::I64 => Value::Integer(i64::from_ne_bytes(self.chunk()?).into()),
            Scalar::F32 => Value::F32(f32::from_ne_bytes(self.chunk()?)),
            Scalar::F64 => Value::F64(f64::from_ne_bytes(self.chunk()?)),
            Scalar::Bool | Scalar::Char | Scalar::String => return Err(Malformed),
        })
    }

    fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Malformed> {
        let (value, rest) = postcard::take_from_bytes(self.bytes).map_err(|_| Malformed)?;
        self.bytes = rest;
        Ok(value)
    }

    fn chunk<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let (chunk, rest) = self.bytes.split_first_chunk().ok_or(Malformed)?;
        self.bytes = rest;
        Ok(*chunk)
    }
}

/// One message as JSON, in serde's usual shapes. A malformed one is `null`.
pub fn to_json(schema: &Schema, bytes: &[u8]) -> Json {
    Reader::new(schema, bytes).message().map_or(Json::Null, Json::from)
}

impl From<Value<'_>> for Json {
    fn from(value: Value) -> Self {
        json(value, false)
    }
}

/// A key is written as text, which doubles its escapes. So a map inside a key is a list of pairs, and has no keys.
fn json(value: Value, is_in_key: bool) -> Json {
    let part = |value| json(value, is_in_key);
    let fields = |mut fields: Fields| match fields.first() {
        Some(("0", _)) if fields.len() == 1 => json(fields.remove(0).1, is_in_key),
        Some(("0", _)) => fields.into_iter().map(|(_, value)| json(value, is_in_key)).collect(),
        _ => fields.into_iter().map(|(name, value)| (name, json(value, is_in_key))).collect(),
    };
    let key = |key| match json(key, true) {
        Json::String(text) => text,
        other => other.to_string(),
    };
    match value {
        Value::Bool(truth) => truth.into(),
        Value::Integer(number) => serde_json::Number::from_i128(number).into(),
        // Through text, so that 0.1 does not print as 0.10000000149011612.
        Value::F32(number) => Value::F64(number.to_string().parse().unwrap_or(f64::NAN)).into(),
        Value::F64(number) if number.is_finite() => number.into(),
        Value::F64(number) => number.to_string().into(),
        Value::Char(letter) => letter.to_string().into(),
        Value::Text(text) => text.into(),
        Value::Option(inner) => inner.map_or(Json::Null, |inner| part(*inner)),
        Value::List(items) => items.into_iter().map(part).collect(),
        Value::Map(entries) if is_in_key => {
            entries.into_iter().map(|(name, value)| Json::Array(vec![part(name), part(value)])).collect()
        }
        Value::Map(entries) => entries.into_iter().map(|(name, value)| (key(name), part(value))).collect(),
        Value::Struct(own) => fields(own),
        Value::Variant(name, own) if own.is_empty() => name.into(),
        Value::Variant(name, own) => [(name, fields(own))].into_iter().collect(),
    }
}
