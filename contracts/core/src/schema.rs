//! The shape of a message, carried beside its type so that the host can compare, print and
//! convert messages without linking them.

use serde::{Deserialize, Serialize};
use std::{
    any::TypeId,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

/// A type that can describe its own shape, and so be part of a message.
///
/// Derive it beside `Serialize` and `Deserialize`. Add `#[topic(...)]` to make the type a
/// [topic](crate::topic).
pub trait Data: 'static {
    /// This type's shape. Structs and enums add their definitions to `types`.
    fn describe(types: &mut Types) -> Type;
}

/// A type with no parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Scalar {
    Bool,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
    Char,
    String,
}

/// A shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    /// A number, truth value or text.
    Scalar(Scalar),
    /// A value or none.
    Option(Box<Type>),
    /// Any number of values.
    List(Box<Type>),
    /// A fixed number of values.
    Array(Box<Type>, u32),
    /// Values of several types, by position.
    Tuple(Vec<Type>),
    /// Keys and values.
    Map(Box<Type>, Box<Type>),
    /// An index into [`Schema::definitions`].
    Named(u32),
}

/// A struct's or variant's field. Positional fields are named "0", "1" and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// As it is written in Rust.
    pub name: String,
    /// Its doc comment.
    pub doc: String,
    /// Its shape.
    pub ty: Type,
}

/// An enum's variant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// As it is written in Rust.
    pub name: String,
    /// Its doc comment.
    pub doc: String,
    /// What it holds, in order.
    pub fields: Vec<Field>,
}

impl Variant {
    #[doc(hidden)]
    pub fn new(name: &str, doc: &str, fields: Vec<Field>) -> Self {
        Self { name: name.to_owned(), doc: doc.to_owned(), fields }
    }
}

/// What a named type holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    /// Its fields, in order.
    Struct(Vec<Field>),
    /// Its variants, in order.
    Enum(Vec<Variant>),
}

/// A struct or an enum. Its name and docs are for people, and two schemas may differ in them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    /// As it is written in Rust.
    pub name: String,
    /// Its doc comment.
    pub doc: String,
    /// What it holds.
    pub body: Body,
}

/// How a message's bytes are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// Its fields as they lie in memory, in order and with no padding.
    Plain,
    /// postcard.
    Serde,
}

/// The whole shape of a message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schema {
    /// How its bytes are laid out.
    pub encoding: Encoding,
    /// The message's own type.
    pub root: Type,
    /// Every struct and enum in it.
    pub definitions: Vec<Definition>,
}

impl Schema {
    /// The schema of `M`.
    pub fn of<M: crate::Message>() -> Self {
        let mut types = Types::default();
        let root = M::describe(&mut types);
        Self { encoding: M::ENCODING, root, definitions: types.definitions }
    }
}

/// Collects definitions while a schema is built.
#[derive(Default)]
pub struct Types {
    ids: Vec<TypeId>,
    definitions: Vec<Definition>,
}

type Describe = fn(&mut Types) -> Type;

impl Types {
    /// Defines a struct or enum once, however often it appears, and even inside itself.
    pub fn define(&mut self, id: TypeId, name: &str, doc: &str, body: fn(&mut Self) -> Body) -> Type {
        let index = self.ids.iter().position(|known| *known == id).unwrap_or_else(|| {
            let index = self.ids.len();
            self.ids.push(id);
            self.definitions.push(Definition {
                name: name.to_owned(),
                doc: doc.to_owned(),
                body: Body::Struct(Vec::new()),
            });
            self.definitions[index].body = body(self);
            index
        });
        Type::Named(index as u32)
    }

    /// Describes fields, given the name, doc and type of each.
    pub fn fields(&mut self, fields: &[(&str, &str, Describe)]) -> Vec<Field> {
        fields
            .iter()
            .map(|&(name, doc, describe)| Field { name: name.to_owned(), doc: doc.to_owned(), ty: describe(self) })
            .collect()
    }
}

macro_rules! describe {
    ($([$($generics:tt)*] $ty:ty => |$types:pat_param| $shape:expr;)*) => {$(
        impl<$($generics)*> Data for $ty {
            fn describe($types: &mut Types) -> Type {
                $shape
            }
        }
    )*};
}

describe! {
    [] bool => |_| Type::Scalar(Scalar::Bool);
    [] u8 => |_| Type::Scalar(Scalar::U8);
    [] u16 => |_| Type::Scalar(Scalar::U16);
    [] u32 => |_| Type::Scalar(Scalar::U32);
    [] u64 => |_| Type::Scalar(Scalar::U64);
    [] i8 => |_| Type::Scalar(Scalar::I8);
    [] i16 => |_| Type::Scalar(Scalar::I16);
    [] i32 => |_| Type::Scalar(Scalar::I32);
    [] i64 => |_| Type::Scalar(Scalar::I64);
    [] f32 => |_| Type::Scalar(Scalar::F32);
    [] f64 => |_| Type::Scalar(Scalar::F64);
    [] char => |_| Type::Scalar(Scalar::Char);
    [] String => |_| Type::Scalar(Scalar::String);
    [] () => |_| Type::Tuple(Vec::new());
    [] glam::Vec2 => |types| <[f32; 2]>::describe(types);
    [] glam::Vec3 => |types| <[f32; 3]>::describe(types);
    [] glam::Vec4 => |types| <[f32; 4]>::describe(types);
    [] glam::Quat => |types| <[f32; 4]>::describe(types);
    [] glam::Mat4 => |types| <[f32; 16]>::describe(types);
    [T: Data] Box<T> => |types| T::describe(types);
    [T: Data] std::sync::Arc<T> => |types| T::describe(types);
    [] std::sync::Arc<str> => |types| String::describe(types);
    [T: Data] std::sync::Arc<[T]> => |types| Vec::<T>::describe(types);
    [T: Data] Option<T> => |types| Type::Option(Box::new(T::describe(types)));
    [T: Data] Vec<T> => |types| Type::List(Box::new(T::describe(types)));
    [T: Data] VecDeque<T> => |types| Type::List(Box::new(T::describe(types)));
    [T: Data] BTreeSet<T> => |types| Type::List(Box::new(T::describe(types)));
    [T: Data, const N: usize] [T; N] => |types| Type::Array(Box::new(T::describe(types)), N as u32);
    [K: Data, V: Data] BTreeMap<K, V> => |types| Type::Map(Box::new(K::describe(types)), Box::new(V::describe(types)));
    [A: Data, B: Data] (A, B) => |types| Type::Tuple(vec![A::describe(types), B::describe(types)]);
    [A: Data, B: Data, C: Data] (A, B, C) => |types| Type::Tuple(vec![A::describe(types), B::describe(types), C::describe(types)]);
    [T: Data, E: Data] Result<T, E> => |types| types.define(TypeId::of::<Self>(), "Result", "", |types| {
        let ok = Variant::new("Ok", "", types.fields(&[("0", "", T::describe)]));
        Body::Enum(vec![ok, Variant::new("Err", "", types.fields(&[("0", "", E::describe)]))])
    });
}
