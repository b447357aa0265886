//! Writes the topic reference, and the list of fingerprints, from the schemas themselves.

use crate::schema::{HOST_TOPICS, Topic, type_name};
use keel_contracts::{
    manifest::Manifest,
    schema::{Body, Definition, Field, Schema, Type},
    topic::ModAccess,
};
use std::{collections::BTreeMap, fmt::Write, sync::Arc};

/// Each topic, and who provides it.
fn topics(manifests: &[Manifest]) -> BTreeMap<String, (Arc<Topic>, Vec<String>)> {
    let of_host = HOST_TOPICS.iter().map(|(name, (topic, provided))| {
        (name.clone(), (topic.clone(), Vec::from_iter(provided.then(|| "the host".to_owned()))))
    });
    let mut topics: BTreeMap<_, _> = of_host.collect();
    for (manifest, used) in manifests.iter().flat_map(|manifest| manifest.uses.iter().map(move |used| (manifest, used)))
    {
        let (_, providers) =
            topics.entry(used.topic.name.clone()).or_insert_with(|| (Topic::new(used.topic.clone()), Vec::new()));
        providers.extend(used.roles.provides.then(|| format!("`{}`", manifest.name)));
    }
    topics
}

/// A line for each topic: its name, kind, openness to mods and fingerprint.
pub fn fingerprints(manifests: &[Manifest]) -> String {
    let line = |(topic, _): (Arc<Topic>, _)| {
        format!("{} {:?} {:?} {:016x}\n", topic.name, topic.kind, topic.mods, topic.fingerprint).to_lowercase()
    };
    topics(manifests).into_values().map(line).collect()
}

/// Markdown: a table of each family's topics, then every type in them.
pub fn markdown(manifests: &[Manifest]) -> String {
    let topics = topics(manifests);
    let (mut page, mut types, mut last_family) = (String::new(), BTreeMap::new(), "");
    for (topic, providers) in topics.values() {
        let family = topic.name.split('.').next().unwrap_or_default();
        if std::mem::replace(&mut last_family, family) != family {
            _ = writeln!(page, "\n## `{family}.*`\n");
            page += "| Topic | Kind | Type | Untrusted mods | From | What it is |\n|---|---|---|---|---|---|\n";
        }
        let root = |schema: &Schema| format!("`{}`", type_name(schema, &schema.root));
        let ty = std::iter::once(&topic.schema).chain(&topic.reply).map(root).collect::<Vec<_>>().join(" → ");
        let doc = if let Type::Named(index) = topic.schema.root {
            cell(&topic.schema.definitions[index as usize].doc)
        } else {
            String::new()
        };
        let mods = match topic.mods {
            ModAccess::Closed => "closed",
            ModAccess::Listen => "listen",
            ModAccess::Open => "open",
        };
        let kind = format!("{:?}", topic.kind).to_lowercase();
        _ = writeln!(page, "| `{}` | {kind} | {ty} | {mods} | {} | {doc} |", topic.name, providers.join(", "));
        for schema in std::iter::once(&topic.schema).chain(&topic.reply) {
            for named in schema.definitions.iter().filter(|named| named.name != "Result") {
                types.entry((named.name.clone(), describe(schema, named))).or_insert(family);
            }
        }
    }
    let mut types: Vec<_> = types.into_iter().map(|((name, body), family)| (family, name, body)).collect();
    types.sort();
    for family in types.chunk_by(|a, b| a.0 == b.0) {
        _ = writeln!(page, "\n## Types under `{}`", family[0].0);
        family.iter().for_each(|(_, name, body)| _ = write!(page, "\n### {name}\n{body}"));
    }
    page
}

fn describe(schema: &Schema, named: &Definition) -> String {
    let spell = |field: &Field| match field.name.parse::<u32>() {
        Ok(_) => type_name(schema, &field.ty),
        Err(_) => format!("{}: {}", field.name, type_name(schema, &field.ty)),
    };
    let parts: Vec<_> = match &named.body {
        Body::Struct(fields) => fields.iter().map(|field| (spell(field), &field.doc)).collect(),
        Body::Enum(variants) => {
            let fields = |fields: &[Field]| {
                if fields.is_empty() {
                    String::new()
                } else {
                    format!("({})", fields.iter().map(spell).collect::<Vec<_>>().join(", "))
                }
            };
            variants
                .iter()
                .map(|variant| (format!("{}{}", variant.name, fields(&variant.fields)), &variant.doc))
                .collect()
        }
    };
    let list = if parts.iter().all(|(_, doc)| doc.is_empty()) {
        parts.iter().map(|(part, _)| format!("`{part}`")).collect::<Vec<_>>().join(", ")
    } else {
        parts
            .iter()
            .map(|(part, doc)| format!("- `{part}` {}", cell(doc)).trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    };
    [cell(&named.doc), list]
        .iter()
        .filter(|paragraph| !paragraph.is_empty())
        .map(|paragraph| format!("\n{paragraph}\n"))
        .collect()
}

/// A doc comment without its links, which lead to Rust items.
fn cell(doc: &str) -> String {
    let unlinked = doc
        .split("](")
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once(')').map_or(part, |(_, rest)| rest) });
    unlinked.collect::<Vec<_>>().join("]").replace(['[', ']'], "").replace('|', "\\|")
}
