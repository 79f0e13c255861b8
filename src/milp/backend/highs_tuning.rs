//! Our choice of HiGHS's options, for the HiGHS that is linked in and for the one in the workbench.

use crate::milp::program::Program;

/// Bits of `presolve_rule_off`. Two rules decide nearly every puzzle, and the others only delay them.
const OPTIONAL_PRESOLVE_RULES: i32 = 0xFF_FFC0;
const PROBING: i32 = 1 << 15;
const ENUMERATION: i32 = 1 << 16;
/// The mean length of a constraint above which a program is likely to have very many solutions.
const LOOSE_ROW: f64 = 5.5;

#[derive(Clone, Copy, serde::Serialize)]
#[serde(untagged)]
pub(super) enum Setting {
    Flag(bool),
    Whole(i32),
    Real(f64),
    Word(&'static str),
}

use Setting::{Flag, Real, Whole, Word};

pub(super) type Options = Vec<(&'static str, Setting)>;

/// Its defaults are slower than the tuned options, but far better tested.
pub(super) fn for_mip(program: &Program, is_tuned: bool) -> Options {
    let mut options = vec![
        // "Optimal" must mean proven, not nearly so.
        ("mip_rel_gap", Real(0.0)),
        // Programs run side by side instead.
        ("threads", Whole(1)),
        ("random_seed", Whole(program.seed as i32)),
    ];
    if is_tuned {
        options.push(("mip_detect_symmetry", Flag(false)));
        if program.objective.is_empty() {
            options.extend(for_feasibility(program));
        }
    }
    options
}

/// With no objective there is no bound to raise, and no solution to improve.
fn for_feasibility(program: &Program) -> Options {
    let is_loose = program.entries() as f64 > LOOSE_ROW * program.rows.len() as f64;
    let mut options = vec![
        ("mip_heuristic_run_rins", Flag(false)),
        ("mip_heuristic_run_rens", Flag(false)),
        ("mip_heuristic_run_root_reduced_cost", Flag(false)),
        ("mip_heuristic_effort", Real(0.0)),
        // Feasibility jump solves a loose program at once, but is wasted on a tight one.
        ("mip_heuristic_run_feasibility_jump", Flag(is_loose)),
        ("mip_allow_restart", Flag(false)),
        ("mip_allow_cut_separation_at_nodes", Flag(false)),
        ("mip_root_presolve_only", Flag(true)),
        // Cuts can't be turned off, only dropped at once.
        ("mip_pool_soft_limit", Whole(1)),
        ("mip_pool_age_limit", Whole(0)),
        ("mip_lp_age_limit", Whole(0)),
        // This ends strong branching.
        ("mip_pscost_minreliable", Whole(0)),
    ];
    // Without those rules, HiGHS 1.16.0 calls some feasible programs with other coefficients infeasible.
    if program.has_only_unit_rows() {
        options.push(("presolve_rule_off", Whole(OPTIONAL_PRESOLVE_RULES & !(PROBING | ENUMERATION))));
    }
    options
}

/// For an LP that is solved again and again. Presolve would lose the basis, and the dual ray with it.
pub(super) fn for_lp(program: &Program) -> Options {
    let mut options = vec![("presolve", Word("off")), ("solver", Word("simplex")), ("threads", Whole(1))];
    if program.has_only_unit_rows() {
        options.push(("simplex_scale_strategy", Whole(0)));
    }
    options
}
