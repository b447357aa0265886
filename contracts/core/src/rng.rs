//! Seeded randomness that is the same on every platform and in every release.

use crate::Data;
use serde::{Deserialize, Serialize};

/// xoshiro128**. It is plain state, so a copy or a saved game continues the same stream.
///
/// ```
/// let mut dice = keel_contracts::Rng::new(7);
/// let mut copy = dice.clone();
/// assert_eq!(dice.below(6), copy.below(6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Rng([u32; 4]);

impl Default for Rng {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Rng {
    /// The stream for `seed`, spread over the state by SplitMix64.
    pub fn new(mut seed: u64) -> Self {
        let mut next = || {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ (mixed >> 31)
        };
        let (low, high) = (next(), next());
        Self([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    /// Any `u32`.
    pub fn u32(&mut self) -> u32 {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 9), d.rotate_left(11)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// Any `u64`, such as a seed for another stream.
    pub fn u64(&mut self) -> u64 {
        u64::from(self.u32()) << 32 | u64::from(self.u32())
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Between `low` and `high`.
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From 0 up to, but not including, `count`. It is 0 when `count` is.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.u32()) * u64::from(count)) >> 32) as u32
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }
}

/// Bytes as one number (FNV-1a): a seed from a name, or a sign that content has changed. It keeps no secret.
///
/// ```
/// assert_eq!(keel_contracts::digest("a".bytes()), 0xaf63_dc4c_8601_ec8c);
/// ```
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn follows_the_published_xoshiro128_star_star_stream() {
        let mut rng = Rng([1, 2, 3, 4]);
        assert_eq!([(); 5].map(|()| rng.u32()), [11520, 0, 5_927_040, 70_819_200, 2_031_721_883]);
    }
}
