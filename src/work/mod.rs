//! Running work: deadlines, the monitor, threads and seeded randomness.

pub(crate) mod deadline;
pub(crate) mod monitor;
pub(crate) mod parallel;
pub(crate) mod pipeline;
pub(crate) mod random;
pub(crate) mod vectors;
