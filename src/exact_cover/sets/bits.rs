//! Sets of numbers, as bits.

/// Words that the processor can take in one step.
pub(super) type Wide = [u64; 4];
pub(super) const WIDE_BITS: usize = 256;

/// The numbers below `count`.
#[inline(always)]
pub(super) fn first(count: usize) -> Vec<Wide> {
    let mut set = vec![Wide::default(); count.div_ceil(WIDE_BITS).max(1)];
    for (word, start) in set.as_flattened_mut().iter_mut().zip((0..count).step_by(64)) {
        *word = u64::MAX >> (start + 64).saturating_sub(count);
    }
    set
}

#[inline(always)]
pub(super) fn insert(set: &mut [Wide], number: usize) {
    set.as_flattened_mut()[number / 64] |= 1 << (number % 64);
}

/// The numbers in the word that has this place in a set.
#[inline(always)]
pub(super) fn in_word(word: u64, place: usize) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(move |rest| 64 * place + rest.trailing_zeros() as usize)
}

#[inline(always)]
pub(super) fn count_shared(a: &[Wide], b: &[Wide]) -> usize {
    let mut count = 0;
    for (a, b) in a.as_flattened().iter().zip(b.as_flattened()) {
        count += (a & b).count_ones() as usize;
    }
    count
}
