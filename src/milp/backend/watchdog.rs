//! Stops waiting for a backend that overruns. On a large model either may ignore the clock for seconds.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::deadline::{Deadline, TIME_IS_UP};
use crate::sudoku::engines::ilp::model::Model;

/// Smaller models keep to their limits by themselves.
const LARGE: usize = 729;
const POLL: Duration = Duration::from_millis(5);
const STACK_BYTES: usize = 16 << 20;

/// Runs `solve`, and gives up on it once the deadline has passed. It has then been told to stop, and
/// ends by itself when it next looks.
pub(crate) fn in_time<T: Send + 'static>(
    model: &Model,
    deadline: Deadline,
    solve: impl FnOnce(&Model, Deadline) -> T + Send + 'static,
) -> Result<T, String> {
    if model.variables.len() <= LARGE || (deadline.remaining().is_none() && !deadline.may_move()) {
        return Ok(solve(model, deadline));
    }
    let (start, cutoff, (sender, answer)) = (Instant::now(), Arc::new(OnceLock::new()), mpsc::channel());
    let (model, limit, told) = (model.clone(), deadline.remaining(), cutoff.clone());
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || _ = sender.send(solve(&model, Deadline::after(limit).or_at(&told))))
        .map_err(|error| format!("can't start a thread: {error}"))?;
    loop {
        let is_late = deadline.has_passed();
        if is_late {
            cutoff.get_or_init(Instant::now);
        }
        // A moment more, so that a backend which does stop can hand in its counts.
        match answer.recv_timeout(if is_late { start.elapsed() / 50 } else { POLL }) {
            Ok(answer) => return Ok(answer),
            Err(RecvTimeoutError::Disconnected) => return Err("the backend failed".into()),
            Err(RecvTimeoutError::Timeout) if is_late => return Err(TIME_IS_UP.into()),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::engines::ilp::Formulation;
    use crate::sudoku::test_puzzles::classic;

    #[test]
    fn a_backend_that_never_looks_at_the_clock_is_left_behind() {
        let (model, (_release, wait)) =
            (Formulation::Textbook.model(&classic(&".".repeat(256))), mpsc::channel::<()>());
        let answer = in_time(&model, Deadline::after(Some(Duration::from_millis(50))), move |_, _| wait.recv());
        assert_eq!(answer, Err(TIME_IS_UP.into()));
    }
}
