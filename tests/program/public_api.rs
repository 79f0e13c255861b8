//! Uses every public item of the released library, with its type spelled out, so that none can change.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::time::Duration;

use bincube::exact_cover::{BadOption, Problem, Search};
use bincube::sudoku::{
    Backend, Disagreement, Engine, Formulation, Grid, Puzzle, ReadError, Report, Solver, Strategy, Variant,
    VariantError, Verdict,
};

const FOUR: &str = "1... ..2. .3.. ...4";

fn is_value<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn is_choice<T: Copy + Debug + Default + Eq + Send + Sync>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
fn is_key<T: Clone + Eq + Hash + Display>() {}

// These hold at compile time.
const _: [fn(); 5] =
    [is_choice::<Engine>, is_choice::<Backend>, is_choice::<Formulation>, is_choice::<Strategy>, is_choice::<Search>];
const _: [fn(); 4] = [is_error::<Disagreement>, is_error::<ReadError>, is_error::<VariantError>, is_error::<BadOption>];
const _: [fn(); 4] = [is_value::<Solver>, is_value::<Report>, is_value::<Puzzle>, is_value::<Variant>];
const _: [fn(); 4] = [is_value::<Verdict>, is_value::<Problem>, is_value::<Grid>, is_key::<Grid>];
const _: fn() -> std::process::ExitCode = bincube::cli::main;

#[test]
fn every_setting_of_the_solver_gives_the_same_grid() {
    let puzzle: Puzzle = Puzzle::parse(FOUR, &Variant::classic()).unwrap();
    let minute = Duration::from_secs(60);
    let solvers = [
        Solver::default().engine(Engine::Both).time_limit(minute).grace(minute),
        Solver::new().engine(Engine::Dlx),
        Solver::new().engine(Engine::Ilp).formulation(Formulation::Reduced).strategy(Strategy::Mip),
        Solver::new().backend(Backend::Microlp).formulation(Formulation::Textbook).strategy(Strategy::Branch),
        #[cfg(feature = "highs")]
        Solver::new().backend(Backend::Highs),
    ];
    for (number, solver) in solvers.iter().enumerate() {
        let report: Report = solver.solve(&puzzle);
        let verdict: Result<&Verdict, &Disagreement> = report.verdict();
        let Ok(Verdict::Unique(grid)) = verdict else { panic!("{report:?}") };
        assert_eq!(grid.to_string(), "1243342143122134");
        assert_eq!(report.cross_checked(), ![1, 2].contains(&number));
    }
    let clues: &Grid = puzzle.clues();
    assert_eq!((clues.size(), clues.get(1, 2), clues.get(0, 1), clues.get(4, 0)), (4usize, Some(2u8), None, None));
}

#[test]
fn every_verdict_can_be_matched_and_made() {
    let grid = Puzzle::parse(FOUR, &Variant::classic()).unwrap().clues().clone();
    let verdicts = [
        Verdict::Unique(grid.clone()),
        Verdict::Multiple(grid.clone(), grid.clone()),
        Verdict::Unsolvable,
        Verdict::Undecided { reason: String::new(), found: Some(grid) },
    ];
    for verdict in verdicts {
        let word: &'static str = match verdict {
            Verdict::Unique(_) => "unique",
            Verdict::Multiple(_, _) => "multiple",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Undecided { reason: _, found: _ } => "undecided",
        };
        assert_eq!((verdict.word(), &verdict), (word, &verdict.clone()));
    }
}

#[test]
fn variants_are_named_or_read_and_errors_name_their_line() {
    let hyper: Option<Variant> = Variant::named("windoku");
    assert_eq!(hyper.unwrap().name(), "hyper");
    assert_eq!(Variant::from_toml(include_str!("../../fixtures/released/variant.toml")).unwrap().name(), "pinned");
    let bad_variant: VariantError = Variant::from_toml("version = ").unwrap_err();
    let bad_puzzle: ReadError = Puzzle::parse("12345", &Variant::classic()).unwrap_err();
    assert!([bad_variant.to_string(), bad_puzzle.to_string()].iter().all(|text| text.starts_with("line 1: ")));
}

#[test]
fn an_exact_cover_is_built_and_searched() {
    let mut problem = Problem::new(2, 1);
    let added: [Result<usize, BadOption>; 5] =
        [&[0, 2][..], &[1], &[3], &[0, 0], &[2]].map(|it| problem.add_option(it));
    let refused = [BadOption::UnknownItem(3), BadOption::RepeatedItem(0), BadOption::NoPrimaryItem].map(Err);
    assert_eq!(added[..], [&[Ok(0), Ok(1)][..], &refused].concat());
    let (before, mut covers) = (problem.clone(), Vec::new());
    let Search { nodes, updates, exhausted, .. } = problem.for_each_cover(|options: &[usize]| {
        covers.push(options.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!((covers, nodes, updates, exhausted), (vec![vec![0, 1]], 3u64, 4u64, true));
    assert_eq!(problem, before);
}

#[cfg(feature = "highs")]
#[test]
fn the_library_shares_a_thread_with_a_host_that_runs_highs_on_several() {
    use bincube::sudoku::{Puzzle, Solver, Strategy};

    let host = || {
        let mut problem = highs::RowProblem::default();
        problem.add_integer_column(1.0, 0..3);
        let mut model = problem.optimise(highs::Sense::Maximise);
        model.set_option("threads", 2);
        assert_eq!(model.try_solve().unwrap().status(), highs::HighsModelStatus::Optimal);
    };
    let ours = |strategy| {
        let puzzle: Puzzle = crate::run::ESCARGOT.parse().unwrap();
        assert!(Solver::new().strategy(strategy).solve(&puzzle).cross_checked());
    };
    for strategy in [Strategy::Mip, Strategy::Branch] {
        std::thread::spawn(move || [ours(strategy), host(), ours(strategy), host()]).join().unwrap();
    }
}
