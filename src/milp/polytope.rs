//! Questions about the LP relaxation as a whole, which don't depend on one solver run.

use super::backend::MipSolver;
use crate::deadline::Deadline;
use crate::sudoku::engines::ilp::formulate::index_objective;
use crate::sudoku::engines::ilp::model::{INTEGRALITY_TOLERANCE, Model, VariableId};

pub(crate) enum Polytope {
    Empty,
    /// Its only point.
    Point(Vec<f64>),
    /// One of its vertices, as far from the first as any.
    Larger(Vec<f64>),
}

/// `start` is a known solution. Without one, any vertex will do.
///
/// A vertex is the only point that has its zeros. So the polytope is a single point exactly when
/// the variables that are 0 at one vertex can't be raised: one LP.
pub(crate) fn shape(
    model: &Model,
    start: Option<&[VariableId]>,
    backend: &dyn MipSolver,
    deadline: Deadline,
) -> Result<Polytope, String> {
    let fixed = model.fixed();
    let mut lp = backend.relaxation(model)?;
    let first = match start {
        Some(ones) => model.point(ones),
        None => match lp.solve(&fixed, deadline).into_point()? {
            Some(vertex) => vertex,
            None => return Ok(Polytope::Empty),
        },
    };
    let raise: Vec<_> = (0..first.len()).filter(|&id| first[id] <= INTEGRALITY_TOLERANCE).map(|id| (id, -1)).collect();
    lp.minimise(&raise);
    let farthest = lp.solve(&fixed, deadline).into_point()?.ok_or("the backend lost a feasible point")?;
    let has_moved = raise.iter().any(|&(id, _)| farthest[id] > INTEGRALITY_TOLERANCE);
    Ok(if has_moved { Polytope::Larger(farthest) } else { Polytope::Point(first) })
}

/// The least and the greatest score over the polytope, with the variables weighed 1 to N³.
pub(crate) fn index_score_range(
    model: &Model,
    backend: &dyn MipSolver,
    deadline: Deadline,
) -> Result<Option<[f64; 2]>, String> {
    let weights = index_objective(model);
    let mut lp = backend.relaxation(model)?;
    let mut extreme = |sign: i64| {
        lp.minimise(&weights.iter().map(|&(id, weight)| (id, sign * weight)).collect::<Vec<_>>());
        let point = lp.solve(&model.fixed(), deadline).into_point()?;
        Ok::<_, String>(point.map(|point| weights.iter().map(|&(id, weight)| weight as f64 * point[id]).sum()))
    };
    Ok(extreme(1)?.zip(extreme(-1)?).map(<[f64; 2]>::from))
}
