//! Growable bytes that either side of the boundary may fill.

use abi_stable::{StableAbi, std_types::RVec};
use std::ops::{Deref, DerefMut};

#[repr(C, align(16))]
#[derive(Clone, Copy, StableAbi)]
struct Block([u8; Buffer::ALIGN]);

/// Bytes whose start is aligned to [`Buffer::ALIGN`], so that plain data is read in place.
///
/// It grows through the allocator of whichever side made it.
#[repr(C)]
#[derive(Default, StableAbi)]
pub struct Buffer {
    /// All initialised. The first `len` bytes are in use, and `len` never exceeds their size.
    blocks: RVec<Block>,
    len: usize,
}

impl Buffer {
    /// The largest alignment that a plain-data message may need.
    pub const ALIGN: usize = 16;

    /// Appends `bytes`.
    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.extend(bytes.len()).copy_from_slice(bytes);
    }

    /// Appends `count` bytes of unspecified value, and returns them to be written.
    #[inline(always)]
    pub fn extend(&mut self, count: usize) -> &mut [u8] {
        let start = self.len;
        if count > self.blocks.len() * Self::ALIGN - start {
            self.grow(count);
        }
        self.len = start + count;
        // SAFETY: the blocks hold at least `start + count` initialised bytes.
        unsafe { std::slice::from_raw_parts_mut(self.blocks.as_mut_ptr().cast::<u8>().add(start), count) }
    }

    /// Pads the length to a multiple of [`Buffer::ALIGN`].
    #[inline(always)]
    pub fn align(&mut self) {
        self.len = (self.len + Self::ALIGN - 1) & !(Self::ALIGN - 1);
    }

    /// Keeps the first `len` bytes.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Empties the buffer and keeps its room.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, count: usize) {
        let wanted = self.len.checked_add(count).expect("a buffer's size overflowed");
        let blocks = wanted.div_ceil(Self::ALIGN).max(self.blocks.len() * 2);
        self.blocks.resize(blocks, Block([0; Self::ALIGN]));
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: the blocks hold at least `len` initialised bytes.
        unsafe { std::slice::from_raw_parts(self.blocks.as_ptr().cast(), self.len) }
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: the blocks hold at least `len` initialised bytes.
        unsafe { std::slice::from_raw_parts_mut(self.blocks.as_mut_ptr().cast(), self.len) }
    }
}

impl From<&[u8]> for Buffer {
    fn from(bytes: &[u8]) -> Self {
        let mut buffer = Self::default();
        buffer.push(bytes);
        buffer
    }
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        Self::from(&self[..])
    }
}

impl std::io::Write for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.push(bytes);
        Ok(())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
