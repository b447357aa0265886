//! Says how two features disagree on a topic, naming the field.

use super::{Topic, field_path, type_name, value::MAX_DEPTH};
use keel_contracts::schema::{Body, Field, Schema, Type};
use std::collections::BTreeSet;

/// What may differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tolerance {
    Exact,
    /// The reference may have fields that the other lacks.
    GainedFields,
}

/// The first way in which `ours` departs from `reference`. Each comes with its holder's name.
pub fn difference(reference: (&Topic, &str), ours: (&Topic, &str), tolerance: Tolerance) -> Option<String> {
    let ((reference, their_name), (ours, our_name)) = (reference, ours);
    if reference.fingerprint == ours.fingerprint {
        return None;
    }
    let compare = |theirs, ours, path| {
        let mut walk = Walk { theirs, ours, their_name, our_name, tolerance, seen: BTreeSet::new(), depth: 0 };
        match (theirs.encoding, ours.encoding) {
            (a, b) if a != b => Some(format!("it is {a:?} data in {their_name} and {b:?} data in {our_name}")),
            _ => walk.types(path, &theirs.root, &ours.root),
        }
    };
    if reference.down != ours.down {
        return Some(format!("it goes down to other clients in {our_name} than in {their_name}"));
    }
    if reference.kind != ours.kind {
        return Some(format!("its kind is {:?} in {their_name} and {:?} in {our_name}", reference.kind, ours.kind));
    }
    compare(&reference.schema, &ours.schema, "")
        .or_else(|| compare(reference.reply.as_ref()?, ours.reply.as_ref()?, "reply"))
}

struct Walk<'a> {
    theirs: &'a Schema,
    ours: &'a Schema,
    their_name: &'a str,
    our_name: &'a str,
    tolerance: Tolerance,
    seen: BTreeSet<(u32, u32)>,
    depth: u32,
}

impl Walk<'_> {
    fn types(&mut self, path: &str, theirs: &Type, ours: &Type) -> Option<String> {
        let body =
            |schema: &'_ Schema, index: u32| schema.definitions.get(index as usize).map(|named| named.body.clone());
        match (theirs, ours) {
            _ if self.depth > MAX_DEPTH => Some(format!("`{path}` nests too deeply")),
            (Type::Scalar(a), Type::Scalar(b)) if a == b => None,
            (Type::Option(a), Type::Option(b)) | (Type::List(a), Type::List(b)) => self.types(path, a, b),
            (Type::Array(a, n), Type::Array(b, m)) if n == m => self.types(path, a, b),
            (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => {
                a.iter().zip(b).find_map(|(a, b)| self.types(path, a, b))
            }
            (Type::Map(a, c), Type::Map(b, d)) => self.types(path, a, b).or_else(|| self.types(path, c, d)),
            (Type::Named(a), Type::Named(b)) if !self.seen.insert((*a, *b)) => None,
            (Type::Named(a), Type::Named(b)) => match (body(self.theirs, *a), body(self.ours, *b)) {
                (Some(Body::Struct(a)), Some(Body::Struct(b))) => self.fields(path, &a, &b),
                (Some(Body::Enum(a)), Some(Body::Enum(b))) => {
                    let names = (
                        a.iter().map(|variant| &*variant.name).collect(),
                        b.iter().map(|variant| &*variant.name).collect(),
                    );
                    self.names("variant", path, names, Tolerance::Exact).or_else(|| {
                        a.iter()
                            .zip(&b)
                            .find_map(|(a, b)| self.fields(&field_path(path, &a.name), &a.fields, &b.fields))
                    })
                }
                _ => Some(self.mismatch(path, theirs, ours)),
            },
            _ => Some(self.mismatch(path, theirs, ours)),
        }
    }

    fn fields(&mut self, path: &str, theirs: &[Field], ours: &[Field]) -> Option<String> {
        let names =
            (theirs.iter().map(|field| &*field.name).collect(), ours.iter().map(|field| &*field.name).collect());
        self.depth += 1;
        let found = self.names("field", path, names, self.tolerance).or_else(|| {
            let pairs =
                ours.iter().filter_map(|ours| Some((theirs.iter().find(|theirs| theirs.name == ours.name)?, ours)));
            pairs.into_iter().find_map(|(theirs, ours)| self.types(&field_path(path, &ours.name), &theirs.ty, &ours.ty))
        });
        self.depth -= 1;
        found
    }

    fn names(
        &self,
        noun: &str,
        path: &str,
        (mut theirs, ours): (Vec<&str>, Vec<&str>),
        tolerance: Tolerance,
    ) -> Option<String> {
        let only = |name: &str, has, lacks| {
            Some(format!("the {noun} `{}` is in {has} and not in {lacks}", field_path(path, name)))
        };
        if let Some(name) = ours.iter().find(|name| !theirs.contains(name)) {
            return only(name, self.our_name, self.their_name);
        }
        if let Some(name) = theirs.iter().find(|name| !ours.contains(name)).filter(|_| tolerance == Tolerance::Exact) {
            return only(name, self.their_name, self.our_name);
        }
        theirs.retain(|name| ours.contains(name));
        let (moved, _) = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs)?;
        Some(format!(
            "the {noun} `{}` is in another position in {} than in {}",
            field_path(path, moved),
            self.our_name,
            self.their_name
        ))
    }

    fn mismatch(&self, path: &str, theirs: &Type, ours: &Type) -> String {
        let subject = if path.is_empty() { "it".to_owned() } else { format!("the field `{path}`") };
        let (theirs, ours) = (type_name(self.theirs, theirs), type_name(self.ours, ours));
        format!("{subject} is {theirs} in {} and {ours} in {}", self.their_name, self.our_name)
    }
}
