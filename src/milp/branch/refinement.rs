//! What makes the search fast, as steps that can be taken one at a time.

/// Each step keeps those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refinement {
    /// A new LP at each node, and a branch on the shortest constraint.
    Plain,
    /// One LP, solved again from its last basis.
    WarmStart,
    /// A branch on the variable whose two values both fix the most.
    LookAhead,
    /// Propagation also tries each variable at 1, and fixes it at 0 if that fails.
    Probing,
    /// The LP leaves out what the root has fixed.
    #[default]
    SmallLp,
}

impl Refinement {
    pub const ALL: [Self; 5] = [Self::Plain, Self::WarmStart, Self::LookAhead, Self::Probing, Self::SmallLp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::WarmStart => "+warm-start",
            Self::LookAhead => "+look-ahead",
            Self::Probing => "+probing",
            Self::SmallLp => "+small-lp",
        }
    }
}
