//! Writes a type's `Data` implementation: its fields, variants and their doc comments.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, DeriveInput, Error, Fields, Result, ext::IdentExt};

/// serde attributes that would make the bytes differ from the schema.
const RESHAPING: [&str; 14] = [
    "skip",
    "skip_serializing",
    "skip_deserializing",
    "skip_serializing_if",
    "flatten",
    "untagged",
    "tag",
    "with",
    "serialize_with",
    "deserialize_with",
    "from",
    "try_from",
    "into",
    "other",
];

pub fn implement(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    if !input.generics.params.is_empty() {
        return Err(Error::new_spanned(&input.generics, "a message type cannot be generic"));
    }
    let doc = describe(&input.attrs)?;
    let body = match &input.data {
        syn::Data::Struct(data) => {
            let fields = fields(&data.fields)?;
            quote! { ::keel_contracts::schema::Body::Struct(#fields) }
        }
        syn::Data::Enum(data) => {
            let variants = data.variants.iter().map(|variant| {
                let (name, doc, fields) =
                    (variant.ident.unraw().to_string(), describe(&variant.attrs)?, fields(&variant.fields)?);
                Ok(quote! { ::keel_contracts::schema::Variant::new(#name, #doc, #fields) })
            });
            let variants = variants.collect::<Result<Vec<_>>>()?;
            quote! { ::keel_contracts::schema::Body::Enum(::std::vec![#(#variants),*]) }
        }
        syn::Data::Union(_) => return Err(Error::new_spanned(name, "a union cannot be a message")),
    };
    let label = name.to_string();
    Ok(quote! {
        impl ::keel_contracts::Data for #name {
            #[allow(unused)]
            fn describe(types: &mut ::keel_contracts::schema::Types) -> ::keel_contracts::schema::Type {
                types.define(::core::any::TypeId::of::<Self>(), #label, #doc, |types| #body)
            }
        }
    })
}

fn fields(fields: &Fields) -> Result<TokenStream> {
    let fields = fields.iter().enumerate().map(|(index, field)| {
        let name = field.ident.as_ref().map_or_else(|| index.to_string(), |name| name.unraw().to_string());
        let (doc, ty) = (describe(&field.attrs)?, &field.ty);
        Ok(quote! { (#name, #doc, <#ty as ::keel_contracts::Data>::describe) })
    });
    let fields = fields.collect::<Result<Vec<_>>>()?;
    Ok(quote! { types.fields(&[#(#fields),*]) })
}

/// The first paragraph of an item's doc comment. It also refuses attributes that reshape the item.
fn describe(attrs: &[Attribute]) -> Result<String> {
    let mut lines = Vec::new();
    for attr in attrs {
        match &attr.meta {
            syn::Meta::NameValue(doc) if doc.path.is_ident("doc") => {
                if let Ok(line) = syn::parse2::<syn::LitStr>(doc.value.to_token_stream()) {
                    lines.push(line.value().trim().to_owned());
                }
            }
            syn::Meta::List(serde) if serde.path.is_ident("serde") => {
                if let Some(word) =
                    serde.tokens.clone().into_iter().find(|word| RESHAPING.contains(&&*word.to_string()))
                {
                    let message = format!("`#[serde({word})]` would make this message's bytes differ from its schema");
                    return Err(Error::new(word.span(), message));
                }
            }
            _ => {}
        }
    }
    Ok(lines.into_iter().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
}
