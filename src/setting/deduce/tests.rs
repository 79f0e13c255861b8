use super::*;
use crate::engines::quick::verdict_with;
use crate::engines::verify;
use crate::puzzle::digits::Digits;
use crate::puzzle::marking::Kind;
use crate::puzzle::marking::random::random_marking;
use crate::puzzle::rule::Rule;
use crate::puzzle::{Grid, Puzzle, Variant, Verdict};
use crate::setting::dig::fill;
use crate::setting::dig::geometry::Geometry;
use crate::work::deadline::Deadline;
use crate::work::random::Random;

/// Random markings of each kind on 6×6 grids, each with whether its grid keeps it.
fn samples() -> impl Iterator<Item = (Puzzle, Network, Grid, bool)> {
    let blank = Puzzle::parse(&".".repeat(36), &Variant::named("six").unwrap()).unwrap();
    let geometry = Geometry::of_regions(&blank.rules);
    let mut random = Random::new(1, 0);
    Kind::ALL.iter().cycle().take(40 * Kind::ALL.len()).filter_map(move |&kind| {
        let puzzle = blank.clone().with_markings(&[random_marking(kind, 6, &mut random)]).ok()?;
        let keeps = |grid: &Grid| verify::check_solution(&puzzle, grid).is_ok();
        let grids: Vec<Grid> = (0..8).map(|_| fill::by_matchings::<u32>([2, 3], &mut random)).collect();
        let grid = grids.iter().find(|grid| keeps(grid)).unwrap_or(&grids[0]).clone();
        let primitives = puzzle
            .rules
            .list
            .iter()
            .filter_map(|rule| if let Rule::Marked(_, part) = rule { Some(part) } else { None });
        let tie = Tie::new(primitives, puzzle.board(), |cell, other| geometry.houses().share_one(cell, other));
        let tie = if random.below(2) == 0 { tie.with_tables() } else { tie };
        let network = Network::new(geometry.houses().clone(), vec![tie.into()]);
        let is_kept = keeps(&grid);
        Some((puzzle, network, grid, is_kept))
    })
}

fn singles(grid: &Grid) -> Vec<Digits> {
    grid.digits().iter().map(|&digit| Digits::of(digit)).collect()
}

#[test]
fn a_full_grid_settles_just_where_the_checker_accepts_it() {
    let mut counts = [0; 2];
    for (puzzle, network, grid, is_kept) in samples() {
        let settles = network.settle(&mut network.marks(singles(&grid)), Strength::Easy).is_ok();
        assert_eq!(settles, is_kept, "{:?} on {grid}", puzzle.rules());
        counts[usize::from(is_kept)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

#[test]
fn the_search_finds_a_second_solution_just_where_an_engine_does() {
    let mut random = Random::new(2, 0);
    let mut counts = [0; 2];
    for (puzzle, network, grid, _) in samples().filter(|&(.., is_kept)| is_kept) {
        let mut clues = puzzle.clues.clone();
        let mut marks = network.marks([]);
        for (cell, digit) in grid.filled().filter(|_| random.below(5) < 2) {
            clues[cell] = digit;
            marks.keep(cell.index(6), Digits::of(digit));
        }
        network.settle(&mut marks, Strength::Full).unwrap();
        assert!(marks.possible().iter().zip(grid.digits()).all(|(left, &digit)| left.has(digit)));
        let is_unique = matches!(verdict_with(&puzzle, &clues, Deadline::default()), Verdict::Unique(_));
        let rival = Search::new(&network, singles(&grid), usize::MAX).rival(&marks, 0..36);
        assert_eq!(matches!(rival, Found::None), is_unique, "{:?} with {clues}", puzzle.rules());
        counts[usize::from(is_unique)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
