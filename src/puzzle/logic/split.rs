//! An automaton that guesses, as one automaton for each guess.
//!
//! To follow all guesses at once, a state must be a set of states, and there can be far too many such sets.

use std::collections::{BTreeMap, BTreeSet};

use super::pattern::Transitions;

const MOST_SETS: usize = 3000;

impl Transitions {
    /// The states that a value can lead to from any of these, in order.
    pub fn after(&self, states: &[i64], value: i64) -> Vec<i64> {
        let moves = states.iter().filter_map(|&state| self.moves.get(&[state, value]));
        let mut next: Vec<i64> = moves.flatten().copied().collect();
        next.sort_unstable();
        next.dedup();
        next
    }

    /// Automata that together accept just the lines that this does. `None` if it is better left whole.
    pub fn split(&self, length: usize) -> Option<Vec<Self>> {
        let mut sources = BTreeMap::<i64, BTreeSet<i64>>::new();
        for (&[from, _], targets) in &self.moves {
            for &to in targets {
                sources.entry(to).or_default().insert(from);
            }
        }
        let before = |state: i64| sources.get(&state).into_iter().flatten().copied();
        let choices = self.moves.iter().filter(|(_, targets)| targets.len() > 1).map(|(&[from, _], _)| from);
        // From these states a choice can still come. A guess is the first state past them, or an accepting one.
        let early = closure(choices, before);
        let is_guess = |state: &i64| {
            if early.contains(state) {
                self.accepting.contains(state)
            } else {
                before(*state).any(|from| early.contains(&from))
            }
        };
        let states: BTreeSet<i64> = sources.keys().chain(&self.start).copied().collect();
        let guesses: Vec<i64> = states.into_iter().filter(is_guess).collect();
        if !(2..=MOST_SETS).contains(&guesses.len()) || self.has_few_sets(length) {
            return None;
        }
        let through = |guess: i64| {
            let lane = closure([guess], |state| before(state).filter(|from| early.contains(from)));
            self.with_moves(|from, to| !early.contains(&from) || lane.contains(&to))
        };
        Some(guesses.into_iter().map(through).collect())
    }

    fn has_few_sets(&self, length: usize) -> bool {
        let values: BTreeSet<i64> = self.moves.keys().map(|&[_, value]| value).collect();
        let mut sets = BTreeSet::from([self.start.clone()]);
        (0..length).all(|_| {
            sets = sets.iter().flat_map(|set| values.iter().map(|&value| self.after(set, value))).collect();
            sets.len() <= MOST_SETS
        })
    }

    /// With only the moves that are kept, and that it can then get to.
    fn with_moves(&self, keeps: impl Fn(i64, i64) -> bool) -> Self {
        let mut moves = BTreeMap::<_, BTreeSet<i64>>::new();
        closure(self.start.iter().copied(), |from| {
            let mut next = Vec::new();
            for (&key, targets) in self.moves.range([from, i64::MIN]..=[from, i64::MAX]) {
                for &to in targets.iter().filter(|&&to| keeps(from, to)) {
                    moves.entry(key).or_default().insert(to);
                    next.push(to);
                }
            }
            next
        });
        Self { start: self.start.clone(), accepting: self.accepting.clone(), moves }
    }
}

/// These states, and all that steps lead to from them.
fn closure<Next: IntoIterator<Item = i64>>(
    first: impl IntoIterator<Item = i64>,
    mut step: impl FnMut(i64) -> Next,
) -> BTreeSet<i64> {
    let mut waiting = Vec::from_iter(first);
    let mut seen = BTreeSet::new();
    while let Some(state) = waiting.pop() {
        if seen.insert(state) {
            waiting.extend(step(state));
        }
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::random::Random;

    fn accepts(automaton: &Transitions, line: &[i64]) -> bool {
        let last = line.iter().fold(automaton.start.clone(), |states, &value| automaton.after(&states, value));
        last.iter().any(|state| automaton.accepting.contains(state))
    }

    /// On the first cell it guesses a value that comes exactly twice after that.
    #[test]
    fn the_parts_accept_the_same_lines_as_the_whole() {
        let mut whole = Transitions { start: vec![0], accepting: Vec::from_iter(200..=209), ..Transitions::default() };
        for value in 1..=9 {
            whole.moves.insert([0, value], BTreeSet::from_iter(1..=9));
            for guess in 1..=9 {
                for times in 0..=2 {
                    whole.moves.insert(
                        [100 * times + guess, value],
                        [100 * (times + i64::from(value == guess)) + guess].into(),
                    );
                }
            }
        }
        assert_eq!(whole.split(3), None);
        let parts = whole.split(9).unwrap();
        assert_eq!(parts.len(), 9);
        let mut random = Random::new(1, 0);
        let lines: Vec<Vec<i64>> = (0..300).map(|_| (0..6).map(|_| 1 + random.below(9) as i64).collect()).collect();
        let accepted = lines.iter().filter(|line| accepts(&whole, line)).count();
        assert!((50..250).contains(&accepted));
        for line in &lines {
            assert_eq!(parts.iter().any(|part| accepts(part, line)), accepts(&whole, line), "{line:?}");
        }
    }
}
