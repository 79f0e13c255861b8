//! What branching on each variable has gained so far, as a guess at what it will gain next time.

use super::tree::Decision;

/// The gain in the LP's value, for each unit by which the branch moved its variable.
#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, gain: f64) {
        self.total += gain;
        self.count += 1;
    }
}

pub(super) struct Pseudocosts {
    /// For the values 0 and 1.
    of_variable: Vec<[Mean; 2]>,
    of_all: [Mean; 2],
}

impl Pseudocosts {
    pub fn new(variables: usize) -> Self {
        Self { of_variable: vec![Default::default(); variables], of_all: [Mean { total: 1.0, count: 1 }; 2] }
    }

    pub fn record(&mut self, (id, value): Decision, moved: f64, gain: f64) {
        let gain = gain.max(0.0) / moved.max(1e-3);
        self.of_variable[id][usize::from(value)].add(gain);
        self.of_all[usize::from(value)].add(gain);
    }

    /// The mean over all variables counts as one observation.
    pub fn gain(&self, (id, value): Decision, moved: f64) -> f64 {
        let own = self.of_variable[id][usize::from(value)];
        let all = self.of_all[usize::from(value)];
        moved * (own.total + all.total / f64::from(all.count)) / f64::from(own.count + 1)
    }
}
