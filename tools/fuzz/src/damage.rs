//! Damage to a file's bytes.

/// Its kind, two bytes for its place, and the byte that it leaves. The kind's two lowest bits are the target's to use.
pub type Blow = [u8; 4];

/// A file as it was written.
pub struct Sound {
    pub bytes: Vec<u8>,
    /// Where its bytes are not 0. Most of a small file is.
    written: Vec<usize>,
}

impl Sound {
    pub fn read(path: &std::path::Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        Self { written: (0..bytes.len()).filter(|at| bytes[*at] != 0).collect(), bytes }
    }

    /// Changes a byte of a copy, or cuts it short.
    pub fn strike(&self, copy: &mut Vec<u8>, [kind, high, low, byte]: Blow) {
        let place = usize::from(u16::from_be_bytes([high, low]));
        let at =
            if kind & 4 == 0 { self.written[place % self.written.len()] } else { (place * self.bytes.len()) >> 16 };
        match kind {
            0xfc.. => copy.truncate(at),
            _ => copy.get_mut(at).into_iter().for_each(|old| *old = byte),
        }
    }

    /// Blows of one kind, spread over what was written.
    pub fn samples(&self, kind: u8, count: usize) -> impl Iterator<Item = Vec<u8>> {
        let places = (0..self.written.len() as u16).step_by(self.written.len().div_ceil(count));
        places.map(move |place| [&[kind][..], &place.to_be_bytes(), b"x"].concat())
    }
}
