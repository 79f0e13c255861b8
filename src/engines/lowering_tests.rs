//! Ties the rule checker to what the engines share: the primitives, the implied sums and the groups of a sum.
//!
//! The checker sees only grids that an engine returns. So a lowering that is too tight would make both engines lose
//! the same solutions, and agree. Here the grids come from no engine.

use std::collections::HashSet;
use std::sync::Arc;

use super::ilp::islands::islands;
use super::verify;
use crate::puzzle::grid::{Cell, Digit, digits};
use crate::puzzle::marking::equation::Comparison;
use crate::puzzle::marking::random::random_marking;
use crate::puzzle::marking::{Kind, Marking};
use crate::puzzle::primitive::{Case, Digits, Linear, Primitive};
use crate::puzzle::rule::Rule;
use crate::puzzle::sight::Sight;
use crate::puzzle::{Grid, Puzzle, Variant, implied};
use crate::setting::dig::fill;
use crate::work::random::Random;

const BOARDS: [(&str, [usize; 2]); 3] = [("six", [2, 3]), ("classic", [3, 3]), ("classic", [4, 4])];
/// On each board, each kind must have so many markings that some grid keeps.
const WANTED: usize = 25;
const MOST_TRIALS: usize = 2000;
/// Each marking is held against so many random grids, and then against a walk from one that keeps it.
const GRIDS: usize = 12;
const STEPS: usize = 100;

/// A change to each primitive, as a mistake in `lower.rs` would make it.
type Mistake = fn(&mut Primitive);

fn weight(weights: &[i64], digit: Digit) -> i64 {
    weights[usize::from(digit) - 1]
}

fn sum_holds(linear: &Linear, grid: &Grid) -> bool {
    let total = linear.terms.iter().map(|(cell, weights)| weight(weights, grid[*cell])).sum();
    linear.comparison.holds(total, linear.target)
}

fn all_differ(cells: &[Cell], grid: &Grid) -> bool {
    cells.iter().map(|&cell| grid[cell]).collect::<Digits>().len() == cells.len()
}

fn case_holds(Case { allowed, sum }: &Case, cells: &[Cell], grid: &Grid) -> bool {
    cells.iter().zip(allowed).all(|(&cell, digits)| digits.has(grid[cell]))
        && sum.iter().all(|(places, total)| places.clone().map(|at| i64::from(grid[cells[at]])).sum::<i64>() == *total)
}

/// As `primitive.rs` words it.
fn holds(primitive: &Primitive, grid: &Grid) -> bool {
    match primitive {
        Primitive::Allowed(cell, digits) => digits.has(grid[*cell]),
        Primitive::Pair([first, second], partners) => partners[usize::from(grid[*first]) - 1].has(grid[*second]),
        Primitive::Distinct(cells) => all_differ(cells, grid),
        Primitive::Linear(linear) => sum_holds(linear, grid),
        Primitive::OneOf(cells, cases) => cases.iter().filter(|case| case_holds(case, cells, grid)).count() == 1,
        Primitive::Automaton(condition) => condition.result(&|cell| grid[cell]) == 1,
        Primitive::AnyOf(branches) => branches.iter().any(|branch| branch.result(&|cell| grid[cell]) == 1),
        Primitive::Connected(area) => islands(area, grid).len() <= 1,
    }
}

fn primitives(puzzle: &Puzzle) -> impl Iterator<Item = &Primitive> {
    puzzle.rules.list.iter().filter_map(|rule| match rule {
        Rule::Marked(_, primitive) => Some(primitive),
        Rule::Region(_) => None,
    })
}

/// For a solution. Returns the number of implied sums.
fn check_sums_and_groups(puzzle: &Puzzle, grid: &Grid) -> usize {
    let rules = &puzzle.rules;
    let sight = Sight::new(rules);
    let implied = implied::sums(rules, &sight).into_iter().chain(implied::cheap_sums(rules, &sight));
    let implied: Vec<Linear> = implied.map(|sum| sum.linear).collect();
    let declared =
        primitives(puzzle).filter_map(|it| if let Primitive::Linear(linear) = it { Some(linear) } else { None });
    for linear in declared.chain(&implied) {
        assert!(sum_holds(linear, grid), "{linear:?} on {grid}");
        let mut regrouped = Vec::new();
        for group in sight.groups(linear) {
            assert!(all_differ(&group.cells, grid), "{:?} on {grid}", group.cells);
            regrouped.extend(group.cells.iter().map(|&cell| (cell, group.weights.to_vec())));
        }
        let mut terms = linear.terms.clone();
        terms.sort();
        regrouped.sort();
        assert_eq!(regrouped, terms);
    }
    implied.len()
}

fn blank(variant: &str, size: usize) -> Puzzle {
    Puzzle::parse(&".".repeat(size * size), &Variant::named(variant).unwrap()).unwrap()
}

/// Changes each cell so as to break the fewest pairs, whatever the regions say.
fn with_pairs_mended(puzzle: &Puzzle, mut grid: Grid) -> Grid {
    let size = grid.size();
    let mut touching = vec![Vec::new(); size * size];
    for primitive in primitives(puzzle) {
        if let Primitive::Pair(cells, _) = primitive {
            for cell in cells.iter() {
                touching[cell.index(size)].push(primitive);
            }
        }
    }
    for cell in Cell::all(size).chain(Cell::all(size)) {
        let choices = [grid[cell]].into_iter().chain(digits(size));
        let broken = |&digit: &Digit| {
            grid[cell] = digit;
            touching[cell.index(size)].iter().filter(|primitive| !holds(primitive, &grid)).count()
        };
        grid[cell] = choices.min_by_key(broken).unwrap();
    }
    grid
}

/// One of the kind, perhaps with others on which its meaning depends.
fn random_markings(kind: Kind, size: usize, random: &mut Random) -> Vec<Marking> {
    let company = match kind {
        Kind::NonConsecutive | Kind::AllWhiteDots | Kind::AllBlackDots => &[Kind::WhiteDot, Kind::BlackDot][..],
        Kind::AllXv => &[Kind::X, Kind::V],
        Kind::Maximum | Kind::Minimum => &[kind],
        _ => &[],
    };
    let others: Vec<Kind> = company.iter().copied().filter(|_| random.below(2) == 0).collect();
    [kind].into_iter().chain(others).map(|kind| random_marking(kind, size, random)).collect()
}

/// Whether the grid keeps the markings. It fails if the checker and the primitives differ on that.
fn keeps(puzzle: &Puzzle, grid: &Grid) -> Result<bool, String> {
    let is_kept = verify::broken_markings(puzzle, grid).next().is_none();
    if is_kept == primitives(puzzle).all(|primitive| holds(primitive, grid)) {
        return Ok(is_kept);
    }
    let shown: Vec<String> = puzzle.rules.markings().map(Marking::to_string).collect();
    Err(format!("too {}: {shown:?} on {grid}", if is_kept { "tight" } else { "loose" }))
}

/// Changes a cell or swaps two, and goes on from there if the checker accepts that. So each grid that it tries is
/// near the edge of the rule, on one side or the other. Returns how many were rejected.
fn walk(puzzle: &Puzzle, mut grid: Grid, random: &mut Random) -> Result<usize, String> {
    let cells = puzzle.rules.marked[0].marking.scope().unwrap_or_else(|| Cell::all(grid.size()).collect());
    let mut rejected = 0;
    for _ in 0..STEPS {
        let [first, second] = [(); 2].map(|()| cells[random.below(cells.len())]);
        let mut next = grid.clone();
        if random.below(2) == 0 {
            next[first] = 1 + random.below(grid.size()) as Digit;
        } else {
            next[first] = grid[second];
            next[second] = grid[first];
        }
        if keeps(puzzle, &next)? {
            grid = next;
        } else {
            rejected += 1;
        }
    }
    Ok(rejected)
}

/// Holds random markings of one kind against grids, up to the first on which the checker and the primitives differ.
fn compare(kind: Kind, (variant, boxes): (&str, [usize; 2]), mistake: Mistake) -> Result<(), String> {
    let size = boxes[0] * boxes[1];
    let mut random = Random::new(20, kind as u64);
    let blank = blank(variant, size);
    let mut walks = 0;
    let mut rejected = 0;
    for _ in 0..MOST_TRIALS {
        let Ok(mut puzzle) = blank.clone().with_markings(&random_markings(kind, size, &mut random)) else { continue };
        for rule in &mut Arc::make_mut(&mut puzzle.rules).list {
            if let Rule::Marked(_, primitive) = rule {
                mistake(primitive);
            }
        }
        let mut grids: Vec<Grid> = (0..GRIDS).map(|_| fill::by_matchings::<u32>(boxes, &mut random)).collect();
        // No random grid keeps a rule on all cells.
        grids.extend([shifted_rows(boxes, &mut random), with_pairs_mended(&puzzle, grids[0].clone())]);
        let mut kept = Vec::new();
        for grid in grids {
            kept.extend(keeps(&puzzle, &grid)?.then_some(grid));
        }
        let Some(start) = kept.into_iter().next() else { continue };
        if verify::check_solution(&puzzle, &start).is_ok() {
            check_sums_and_groups(&puzzle, &start);
        }
        rejected += walk(&puzzle, start, &mut random)?;
        walks += 1;
        if walks >= WANTED && rejected >= WANTED {
            return Ok(());
        }
    }
    Err(format!("{kind:?} at size {size} had only {walks} walks, with {rejected} grids rejected"))
}

/// A grid whose rows are all turns of one row. Cells in the same place of their boxes differ.
fn shifted_rows([height, width]: [usize; 2], random: &mut Random) -> Grid {
    let size = height * width;
    let mut first: Vec<Digit> = digits(size).collect();
    random.shuffle(&mut first);
    let digit = |cell: Cell| first[(cell.row() % height * width + cell.row() / height + cell.column()) % size];
    Grid::from_digits(size, Cell::all(size).map(digit).collect())
}

#[test]
fn the_checker_accepts_a_grid_exactly_when_every_primitive_holds() {
    for board in BOARDS {
        for &kind in Kind::ALL {
            assert_eq!(compare(kind, board, |_| {}), Ok(()));
        }
    }
}

#[test]
fn a_lowering_that_is_too_tight_is_found_out() {
    let without_last_partners: Mistake = |primitive| {
        if let Primitive::Pair(_, partners) = primitive {
            *Arc::make_mut(partners).table.last_mut().unwrap() = Digits::default();
        }
    };
    let without_last_case: Mistake = |primitive| {
        if let Primitive::OneOf(_, cases) = primitive {
            cases.pop();
        }
    };
    let exactly: Mistake = |primitive| {
        if let Primitive::Linear(linear) = primitive {
            linear.comparison = Comparison::Equal;
        }
    };
    let without_repeats: Mistake = |primitive| {
        if let Primitive::Pair(_, partners) = primitive {
            let strict = partners.iter().zip(1..).map(|(set, own)| set.without(Digits::from_iter([own])));
            Arc::make_mut(partners).table = strict.collect();
        }
    };
    for board in BOARDS {
        for (kind, mistake) in [
            (Kind::Whispers, without_last_partners),
            (Kind::AntiKnight, without_last_partners),
            (Kind::Renban, without_last_case),
            (Kind::Quadruple, exactly),
            (Kind::SlowThermo, without_repeats),
        ] {
            let outcome = compare(kind, board, mistake);
            assert!(outcome.is_err_and(|witness| witness.starts_with("too tight")), "{kind:?} on {board:?}");
        }
    }
}

#[test]
fn implied_sums_and_groups_hold_on_every_solution() {
    let mut random = Random::new(21, 0);
    let mut implied = 0;
    for (variant, boxes) in BOARDS.into_iter().cycle().take(60) {
        let size = boxes[0] * boxes[1];
        let grid = fill::by_matchings::<u32>(boxes, &mut random);
        // Sums on short runs of cells, most of which don't overlap, with a few arrows and the like among them.
        let mut markings = Vec::new();
        let mut taken = HashSet::new();
        for _ in 0..4 * size * size {
            let mut cells = random_marking(Kind::Sum, size, &mut random).cells;
            cells.retain(|&cell| taken.insert(cell) || random.below(200) == 0);
            let kind = if all_differ(&cells, &grid) && random.below(4) > 0 { Kind::Cage } else { Kind::Sum };
            let total = cells.iter().map(|&cell| i64::from(grid[cell])).sum();
            markings.extend((!cells.is_empty() && random.below(8) > 0).then(|| Marking::new(kind, [total], cells)));
        }
        for kind in [Kind::Arrow, Kind::DoubleArrow, Kind::Zipper, Kind::RegionSum].into_iter().cycle().take(40) {
            let line = random_marking(kind, size, &mut random);
            let alone = blank(variant, size).with_markings(std::slice::from_ref(&line));
            markings.extend(alone.is_ok_and(|alone| verify::check_solution(&alone, &grid).is_ok()).then_some(line));
        }
        let puzzle = blank(variant, size).with_markings(&markings).unwrap();
        assert!(verify::check_solution(&puzzle, &grid).is_ok());
        implied += check_sums_and_groups(&puzzle, &grid);
    }
    assert!(implied > 500, "{implied}");
}
