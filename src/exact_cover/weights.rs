//! What the searches on masks and on planes share: they guess at the items that took part in the most dead ends.

pub(super) const GUESSES_BETWEEN_POLLS: u64 = 16;
/// Weights are halved here, so that a score and an item fit in one word.
const HEAVIEST: u32 = 1 << 12;

/// Weighs the item that ran out, and the items of the option that emptied it.
#[inline(always)]
pub(super) fn blame(weights: &mut [u32], emptying: impl Iterator<Item = usize>, dead: usize) {
    let mut heaviest = 0;
    for item in emptying.chain([dead]) {
        weights[item] += 1;
        heaviest = heaviest.max(weights[item]);
    }
    if heaviest >= HEAVIEST {
        for weight in weights {
            *weight = weight.div_ceil(2);
        }
    }
}
