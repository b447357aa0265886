//! Rewrites messages from one schema to another, by field name.

use super::{
    field_path, type_name,
    value::{Fields, MAX_DEPTH, Reader, Value},
};
use keel_abi::Buffer;
use keel_contracts::schema::{Body, Encoding, Field, Scalar, Schema, Type};
use serde::Serialize;
use std::collections::BTreeSet;

/// Appends `count` messages in the shape `to`. Returns each field that was dropped or zeroed, or
/// else the field that does not fit.
pub fn convert(
    from: &Schema,
    to: &Schema,
    bytes: &[u8],
    count: u32,
    out: &mut Buffer,
) -> Result<BTreeSet<String>, String> {
    let mut reader = Reader::new(from, bytes);
    let values_left = (1 << 20) + bytes.len() * 64;
    let mut writer = Writer { schema: to, out, notes: BTreeSet::new(), path: Vec::new(), depth: 0, values_left };
    for _ in 0..count {
        writer.write(&to.root, Some(&reader.message().map_err(|error| error.to_string())?))?;
    }
    Ok(writer.notes)
}

struct Writer<'a> {
    schema: &'a Schema,
    out: &'a mut Buffer,
    notes: BTreeSet<String>,
    path: Vec<&'a str>,
    /// Counted as the reader counts it.
    depth: u32,
    /// A hostile schema could ask for zeros without end.
    values_left: usize,
}

impl<'a> Writer<'a> {
    /// With no value, it writes the type's zero.
    fn write(&mut self, ty: &'a Type, value: Option<&Value>) -> Result<(), String> {
        let body = if let Type::Named(index) = ty {
            self.schema.definitions.get(*index as usize).map(|named| &named.body)
        } else {
            None
        };
        (self.values_left, self.depth) = (self.values_left.saturating_sub(1), self.depth + 1);
        match (ty, body, value) {
            _ if self.depth > MAX_DEPTH || self.values_left == 0 => return Err(self.misfit(ty)),
            (Type::Scalar(scalar), _, _) => self.scalar(*scalar, value).ok_or_else(|| self.misfit(ty))?,
            (Type::Option(_), _, None | Some(Value::Option(None))) | (Type::List(_) | Type::Map(..), _, None) => {
                self.put(&0_u8)
            }
            (Type::Option(inner), _, Some(Value::Option(Some(value)))) => {
                self.put(&true);
                self.write(inner, Some(value))?;
            }
            (Type::List(item), _, Some(Value::List(values))) => {
                self.put(&values.len());
                values.iter().try_for_each(|value| self.write(item, Some(value)))?;
            }
            (Type::Array(item, count), _, None) => (0..*count).try_for_each(|_| self.write(item, None))?,
            (Type::Array(item, count), _, Some(Value::List(values))) if values.len() == *count as usize => {
                values.iter().try_for_each(|value| self.write(item, Some(value)))?;
            }
            (Type::Tuple(items), _, None) => items.iter().try_for_each(|item| self.write(item, None))?,
            (Type::Tuple(items), _, Some(Value::List(values))) if values.len() == items.len() => {
                items.iter().zip(values).try_for_each(|(item, value)| self.write(item, Some(value)))?;
            }
            (Type::Map(keys, values), _, Some(Value::Map(entries))) => {
                self.put(&entries.len());
                entries.iter().try_for_each(|(key, value)| {
                    self.write(keys, Some(key)).and_then(|()| self.write(values, Some(value)))
                })?;
            }
            (_, Some(Body::Struct(fields)), None) => self.fields(fields, None)?,
            (_, Some(Body::Struct(fields)), Some(Value::Struct(values))) => self.fields(fields, Some(values))?,
            (_, Some(Body::Enum(variants)), None) if !variants.is_empty() => {
                self.put(&0_u32);
                self.fields(&variants[0].fields, None)?;
            }
            (_, Some(Body::Enum(variants)), Some(Value::Variant(name, values))) => {
                let index = variants.iter().position(|variant| variant.name == *name);
                let index = index.ok_or_else(|| format!("{} is `{name}`, which no longer exists", self.subject()))?;
                self.put(&index);
                self.fields(&variants[index].fields, Some(values))?;
            }
            _ => return Err(self.misfit(ty)),
        }
        self.depth -= 1;
        Ok(())
    }

    fn fields(&mut self, fields: &'a [Field], values: Option<&Fields>) -> Result<(), String> {
        for field in fields {
            self.path.push(&field.name);
            let value = values.and_then(|values| values.iter().find(|(name, _)| *name == field.name));
            if values.is_some() && value.is_none() {
                self.notes.insert(format!("`{}` was given its default", self.here()));
            }
            self.write(&field.ty, value.map(|(_, value)| value))?;
            self.path.pop();
        }
        for (name, _) in
            values.into_iter().flatten().filter(|(name, _)| !fields.iter().any(|field| field.name == *name))
        {
            self.notes.insert(format!("`{}` was dropped", field_path(&self.here(), name)));
        }
        Ok(())
    }

    fn scalar(&mut self, scalar: Scalar, value: Option<&Value>) -> Option<()> {
        macro_rules! number {
            ($number:expr) => {{
                let number = $number;
                match self.schema.encoding {
                    Encoding::Plain => self.out.push(&number.to_ne_bytes()),
                    Encoding::Serde => self.put(&number),
                }
            }};
        }
        let zero = match scalar {
            Scalar::Bool => Value::Bool(false),
            Scalar::F32 | Scalar::F64 => Value::F32(0.0),
            Scalar::Char => Value::Char('\0'),
            Scalar::String => Value::Text(""),
            _ => Value::Integer(0),
        };
        match (scalar, value.unwrap_or(&zero)) {
            (Scalar::Bool, Value::Bool(truth)) => self.put(truth),
            (Scalar::U8, Value::Integer(whole)) => number!(u8::try_from(*whole).ok()?),
            (Scalar::U16, Value::Integer(whole)) => number!(u16::try_from(*whole).ok()?),
            (Scalar::U32, Value::Integer(whole)) => number!(u32::try_from(*whole).ok()?),
            (Scalar::U64, Value::Integer(whole)) => number!(u64::try_from(*whole).ok()?),
            (Scalar::I8, Value::Integer(whole)) => number!(i8::try_from(*whole).ok()?),
            (Scalar::I16, Value::Integer(whole)) => number!(i16::try_from(*whole).ok()?),
            (Scalar::I32, Value::Integer(whole)) => number!(i32::try_from(*whole).ok()?),
            (Scalar::I64, Value::Integer(whole)) => number!(i64::try_from(*whole).ok()?),
            (Scalar::F32, Value::F32(real)) => number!(*real),
            (Scalar::F64, Value::F32(real)) => number!(f64::from(*real)),
            (Scalar::F64, Value::F64(real)) => number!(*real),
            (Scalar::Char, Value::Char(letter)) => self.put(letter),
            (Scalar::String, Value::Text(text)) => self.put(text),
            _ => return None,
        }
        Some(())
    }

    fn put(&mut self, value: &impl Serialize) {
        keel_contracts::protocol::encode(value, self.out);
    }

    fn here(&self) -> String {
        self.path.iter().fold(String::new(), |path, field| field_path(&path, field))
    }

    fn subject(&self) -> String {
        Some(self.here()).filter(|path| !path.is_empty()).map_or("the value".to_owned(), |path| format!("`{path}`"))
    }

    fn misfit(&self, ty: &Type) -> String {
        format!("{} does not fit its new type, {}", self.subject(), type_name(self.schema, ty))
    }
}
