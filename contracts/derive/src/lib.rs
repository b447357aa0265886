//! The `Data` and `Plain` derives. `keel-contracts` re-exports and documents them.

mod schema;
mod topic;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error, Result, parse_macro_input};

/// A message that travels through serde. See `keel_contracts::Data`.
#[proc_macro_derive(Data, attributes(topic))]
pub fn derive_data(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let name = &input.ident;
    expand(&input, Ok(quote! { impl ::keel_contracts::Message for #name { ::keel_contracts::serde_message!(); } }))
}

/// A message that travels as its own bytes. See `keel_contracts::Plain`.
#[proc_macro_derive(Plain, attributes(topic))]
pub fn derive_plain(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(&input, plain(&input))
}

fn expand(input: &DeriveInput, message: Result<TokenStream>) -> proc_macro::TokenStream {
    let parts = [schema::implement(input), message, topic::implement(input)];
    parts.into_iter().collect::<Result<TokenStream>>().unwrap_or_else(Error::into_compile_error).into()
}

fn plain(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let syn::Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(name, "only a struct can be `Plain`; derive `Data` instead"));
    };
    let is_repr_c = |attr: &syn::Attribute| {
        attr.path().is_ident("repr") && attr.parse_args::<syn::Ident>().is_ok_and(|repr| repr == "C")
    };
    if !input.attrs.iter().any(is_repr_c) {
        return Err(Error::new_spanned(name, "a `Plain` struct needs `#[repr(C)]`"));
    }
    let types: Vec<_> = data.fields.iter().map(|field| &field.ty).collect();
    let padded =
        format!("`{name}` has padding: order its fields from largest to smallest, and fill any gap at the end");
    Ok(quote! {
        const _: () = {
            use ::keel_contracts::__private::{Buffer, Pod, Zeroable};
            const fn size<T: Pod>() -> usize { ::core::mem::size_of::<T>() }
            assert!(::core::mem::size_of::<#name>() == 0 #(+ size::<#types>())*, #padded);
            assert!(::core::mem::align_of::<#name>() <= Buffer::ALIGN, "a `Plain` struct is aligned to 16 bytes at most");
            // SAFETY: it is `repr(C)`, every field is `Pod`, and there is no padding.
            unsafe impl Zeroable for #name {}
            // SAFETY: as above.
            unsafe impl Pod for #name {}
            impl ::keel_contracts::Plain for #name {}
            impl ::keel_contracts::Message for #name { ::keel_contracts::plain_message!(); }
        };
    })
}
