//! Many different puzzles from one seed, in the same order whatever the threads.

use std::collections::HashSet;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_128;

use super::{Failure, Made, Maker};
use crate::engines::Solver;
use crate::engines::cross_check::reconcile_verdicts;
use crate::puzzle::Verdict;
use crate::setting::rate::{self, Difficulty};
use crate::work::deadline::Deadline;
use crate::work::monitor::Monitor;
use crate::work::pipeline::{self, Event};
use crate::work::random::Random;

/// Starting threads for each of the last few duplicates would use up the time before they were made up for.
const FEW_MISSING: u64 = 64;

pub(crate) struct Series {
    pub generator: Maker,
    pub seed: u64,
    /// For making one puzzle, for verifying it, for grading it, and for finding one that is new.
    pub time_limit: Duration,
    /// Pass each puzzle through both engines.
    pub is_verified: bool,
    pub is_graded: bool,
    pub monitor: Option<Monitor>,
}

/// A puzzle, with its grade if the series is graded.
type Member = (Made, Option<Difficulty>);

impl Series {
    /// Hands `count` puzzles to `sink`. Duplicates are dropped in the order of the jobs, and made up for by further jobs.
    pub fn run<E: From<Failure> + From<std::io::Error>>(
        self,
        count: u64,
        threads: usize,
        mut sink: impl FnMut(Event<Member>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut sieve = Sieve::new(self.time_limit);
        let mut jobs = 0..0u64;
        while let missing @ 1.. = count - sieve.seen.len() as u64 {
            jobs = jobs.end..jobs.end.saturating_add(missing);
            let mut take = |event: Event<Result<Member, Failure>>| match event {
                Event::Result(made) => sieve.pass(made?)?.map_or(Ok(()), |member| sink(Event::Result(member))),
                Event::Pause => sink(Event::Pause),
            };
            if missing == 1 || jobs.start > 0 && missing <= FEW_MISSING {
                for job in jobs.clone() {
                    take(Event::Result(self.make(job)))?;
                }
            } else {
                pipeline::run_scoped(jobs.clone(), threads, |job| self.make(job), take)?;
            }
        }
        Ok(())
    }

    fn make(&self, job: u64) -> Result<Member, Failure> {
        let outcome = self.attempt(job);
        if self.deadline().is_cancelled() { Err(Failure::Cancelled) } else { outcome }
    }

    fn deadline(&self) -> Deadline<'_> {
        Deadline::after(Some(self.time_limit)).watched_by(self.monitor.as_ref())
    }

    fn attempt(&self, job: u64) -> Result<Member, Failure> {
        let made = self.generator.generate(&mut Random::new(self.seed, job), self.deadline())?;
        if self.is_verified {
            self.verify(&made)?;
        }
        let asked = self.generator.request.difficulty;
        let ungraded = || Failure::NoPuzzleInTime("Grading one took too long; try a longer time limit.".into());
        let graded = || asked.or_else(|| rate::difficulty(&made.puzzle, self.deadline())).ok_or_else(ungraded);
        let grade = self.is_graded.then(graded).transpose()?;
        Ok((made, grade))
    }

    fn verify(&self, Made { puzzle, solution }: &Made) -> Result<(), Failure> {
        // Both engines must finish, so the slower one gets all of the time.
        let report = Solver::new().grace(self.time_limit).solve_within(puzzle, self.deadline());
        let claim = Verdict::Unique(solution.clone());
        let answers = [report.answers(), vec![("the generator", &claim)]].concat();
        reconcile_verdicts(puzzle, &answers).map_err(|fault| Failure::wrong(puzzle, fault))?;
        if report.cross_checked() { Ok(()) } else { Err(Failure::Unverified) }
    }
}

/// Lets each puzzle through once.
struct Sieve {
    seen: HashSet<u128>,
    patience: Duration,
    /// For the next new puzzle.
    deadline: Deadline<'static>,
}

impl Sieve {
    fn new(patience: Duration) -> Self {
        Self { seen: HashSet::new(), patience, deadline: Deadline::after(Some(patience)) }
    }

    fn pass(&mut self, member: Member) -> Result<Option<Member>, Failure> {
        // Killers may have no clues at all.
        let Made { puzzle, solution } = &member.0;
        if self
            .seen
            .insert(xxh3_128(&[puzzle.clues.digits(), solution.digits(), puzzle.rules().concat().as_bytes()].concat()))
        {
            self.deadline = Deadline::after(Some(self.patience));
            return Ok(Some(member));
        }
        if self.deadline.has_passed() { Err(Failure::NoNewPuzzleInTime) } else { Ok(None) }
    }
}
