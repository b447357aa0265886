//! How a value becomes bytes on its way through the router.

use crate::{Data, schema::Encoding};
use keel_abi::Buffer;
use serde::{Serialize, de::DeserializeOwned};

/// A value that can travel: any type that derives `Data` or [`Plain`], and the usual standard
/// types, which serve as replies to calls.
pub trait Message: Data + Sized {
    /// How its bytes are laid out.
    const ENCODING: Encoding;

    /// Appends this value.
    fn encode(&self, out: &mut Buffer);

    /// Reads one value and steps past it. The host has matched the schemas, so wrong bytes panic.
    fn decode(bytes: &mut &[u8]) -> Self;

    /// Appends each of `messages`.
    #[inline]
    fn encode_all(messages: &[Self], out: &mut Buffer) {
        messages.iter().for_each(|message| message.encode(out));
    }

    /// These values' bytes, made in `scratch` unless they already lie in memory.
    #[inline]
    fn encoded<'a>(messages: &'a [Self], scratch: &'a mut Buffer) -> &'a [u8] {
        scratch.clear();
        Self::encode_all(messages, scratch);
        scratch
    }

    /// Visits `count` values that lie back to back.
    #[inline]
    fn each(mut bytes: &[u8], count: u32, mut visit: impl FnMut(&Self)) {
        (0..count).for_each(|_| visit(&Self::decode(&mut bytes)));
    }
}

/// A message that travels as its own bytes, with no copy for each listener and no allocation.
///
/// Derive it on a `#[repr(C)]` struct of numbers, arrays, [entities](crate::Entity) and other
/// `Plain` structs, with no padding. It is sent like any other message.
///
/// ```
/// use keel_contracts::prelude::*;
///
/// #[derive(Clone, Copy, Plain)]
/// #[repr(C)]
/// #[topic(event = "arena.hit")]
/// struct Hit {
///     target: Entity,
///     at: [f32; 3],
///     damage: f32,
/// }
/// ```
///
/// Padding is refused when the crate is built:
///
/// ```compile_fail
/// # use keel_contracts::prelude::*;
/// #[derive(Clone, Copy, Plain)]
/// #[repr(C)]
/// struct Padded {
///     small: u8,
///     large: u64,
/// }
/// ```
pub trait Plain: Message + bytemuck::Pod {}

struct Append<'a>(&'a mut Buffer);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Most numbers, lengths and variants take a byte or two, and a copy of unknown length is a call.
        match *bytes {
            [only] => self.0.push(&[only]),
            [low, high] => self.0.push(&[low, high]),
            _ => self.0.push(bytes),
        }
        Ok(())
    }

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Appends `value` as postcard.
#[inline]
pub fn encode_serde<T: Serialize + ?Sized>(value: &T, out: &mut Buffer) {
    postcard::serialize_with_flavor(value, Append(out)).expect("a message could not be serialized");
}

/// Reads a postcard value and steps past it.
#[inline]
pub fn decode_serde<T: DeserializeOwned>(bytes: &mut &[u8]) -> T {
    let (value, rest) = postcard::take_from_bytes(bytes).expect("a message did not match its schema");
    *bytes = rest;
    value
}

#[doc(hidden)]
#[macro_export]
macro_rules! serde_message {
    () => {
        const ENCODING: $crate::schema::Encoding = $crate::schema::Encoding::Serde;

        #[inline]
        fn encode(&self, out: &mut $crate::__private::Buffer) {
            $crate::__private::encode_serde(self, out)
        }

        #[inline]
        fn decode(bytes: &mut &[u8]) -> Self {
            $crate::__private::decode_serde(bytes)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! plain_message {
    () => {
        const ENCODING: $crate::schema::Encoding = $crate::schema::Encoding::Plain;

        #[inline(always)]
        fn encode(&self, out: &mut $crate::__private::Buffer) {
            out.push($crate::__private::bytes_of(self))
        }

        #[inline(always)]
        fn decode(bytes: &mut &[u8]) -> Self {
            let (own, rest) = bytes.split_at(size_of::<Self>());
            *bytes = rest;
            $crate::__private::pod_read_unaligned(own)
        }

        #[inline(always)]
        fn encode_all(messages: &[Self], out: &mut $crate::__private::Buffer) {
            out.push($crate::__private::cast_slice(messages))
        }

        #[inline(always)]
        fn encoded<'a>(messages: &'a [Self], _: &'a mut $crate::__private::Buffer) -> &'a [u8] {
            $crate::__private::cast_slice(messages)
        }

        #[inline(always)]
        fn each(mut bytes: &[u8], count: u32, mut visit: impl FnMut(&Self)) {
            if size_of::<Self>() == 0 {
                (0..count).for_each(|_| visit(&Self::decode(&mut bytes)))
            } else {
                $crate::__private::cast_slice(bytes).iter().for_each(visit)
            }
        }
    };
}

macro_rules! standard_messages {
    ($($ty:ty $(where $($part:ident),+)?;)*) => {$(
        impl$(<$($part: Data + Serialize + DeserializeOwned),+>)? Message for $ty {
            serde_message!();
        }
    )*};
}

standard_messages! {
    (); bool; u8; u16; u32; u64; i8; i16; i32; i64; f32; f64; char; String;
    Option<T> where T; Vec<T> where T; Result<T, E> where T, E; (A, B) where A, B;
}
