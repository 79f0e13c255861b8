//! The choice of vector instructions, at run time.

use pulp::Arch;

/// The widest of this processor's, but not AVX-512, which would round sums in another order.
pub(crate) fn up_to_avx2() -> Arch {
    #[cfg(target_arch = "x86_64")]
    if let Some(vectors) = pulp::x86::V3::try_new() {
        return Arch::V3(vectors);
    }
    Arch::new()
}
