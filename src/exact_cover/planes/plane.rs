//! A bit for each item: as words in memory, and as vectors in the processor's registers.

use std::ops::{BitAnd, BitOr, Sub};

use pulp::bytemuck::{self, Pod};

const WORDS: usize = 8;
pub(super) const MOST_ITEMS: usize = 64 * WORDS;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Plane(pub [u64; WORDS]);

impl Plane {
    /// 0 or 1.
    #[inline(always)]
    pub fn bit(&self, item: usize) -> usize {
        (self.0[item / 64 % WORDS] >> (item % 64) & 1) as usize
    }

    pub fn insert(&mut self, item: usize) {
        self.0[item / 64] |= 1 << (item % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, item: usize) {
        self.0[item / 64] &= !(1 << (item % 64));
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones() as usize;
        }
        count
    }

    /// `words` is what [`Held::words_in_use`] says of it, and is not 0.
    #[inline(always)]
    pub fn first(&self, words: u8) -> usize {
        let word = words.trailing_zeros() as usize % WORDS;
        64 * word + self.0[word].trailing_zeros() as usize % 64
    }
}

/// An instruction set. Left to itself, the compiler takes planes apart into words, which is three times as slow.
pub(super) trait Vectors: Copy {
    type Bits: Pod;

    fn and(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn or(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn xor(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// A bit for each word that is not 0.
    fn words_in_use(self, bits: Self::Bits) -> u8;
}

/// A plane in registers.
#[derive(Clone, Copy)]
pub(super) struct Held<V: Vectors>(V, V::Bits);

impl<V: Vectors> Held<V> {
    #[inline(always)]
    pub fn load(vectors: V, plane: &Plane) -> Self {
        Self(vectors, bytemuck::cast(plane.0))
    }

    #[inline(always)]
    pub fn store(self) -> Plane {
        Plane(bytemuck::cast(self.1))
    }

    #[inline(always)]
    pub fn words_in_use(self) -> u8 {
        self.0.words_in_use(self.1)
    }
}

impl<V: Vectors> BitAnd for Held<V> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0, self.0.and(self.1, other.1))
    }
}

impl<V: Vectors> BitOr for Held<V> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0, self.0.or(self.1, other.1))
    }
}

/// Takes a subset away.
impl<V: Vectors> Sub for Held<V> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0, self.0.xor(self.1, other.1))
    }
}

/// Implements `and`, `or` and `xor` for an array of parts, from what each does to one part.
macro_rules! part_by_part {
    (|$self:ident, $a:ident, $b:ident| $($name:ident: $part:expr),*) => {$(
        #[inline(always)]
        fn $name($self, mut left: Self::Bits, right: Self::Bits) -> Self::Bits {
            for at in 0..left.len() {
                let [$a, $b] = [left[at], right[at]];
                left[at] = $part;
            }
            left
        }
    )*};
}

/// For any processor.
#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Vectors for Plain {
    type Bits = [u64; WORDS];

    part_by_part!(|self, a, b| and: a & b, or: a | b, xor: a ^ b);

    #[inline(always)]
    fn words_in_use(self, bits: Self::Bits) -> u8 {
        (0..WORDS).map(|at| u8::from(bits[at] != 0) << at).sum()
    }
}

#[cfg(target_arch = "x86_64")]
impl Vectors for pulp::x86::V3 {
    type Bits = [pulp::u64x4; 2];

    part_by_part!(|self, a, b| and: self.and_u64x4(a, b), or: self.or_u64x4(a, b), xor: self.xor_u64x4(a, b));

    #[inline(always)]
    fn words_in_use(self, [low, high]: Self::Bits) -> u8 {
        let zero = self.splat_u64x4(0);
        let low_zeros = self.avx._mm256_movemask_pd(bytemuck::cast(self.cmp_eq_u64x4(low, zero)));
        let high_zeros = self.avx._mm256_movemask_pd(bytemuck::cast(self.cmp_eq_u64x4(high, zero)));
        !(low_zeros | high_zeros << 4) as u8
    }
}

#[cfg(target_arch = "x86_64")]
impl Vectors for pulp::x86::V4 {
    type Bits = [pulp::u64x8; 1];

    part_by_part!(|self, a, b| and: self.and_u64x8(a, b), or: self.or_u64x8(a, b), xor: self.xor_u64x8(a, b));

    #[inline(always)]
    fn words_in_use(self, [all]: Self::Bits) -> u8 {
        self.avx512f._mm512_test_epi64_mask(bytemuck::cast(all), bytemuck::cast(all))
    }
}
