//! A genre's own checker and its rule text must accept the same grids.

use super::{broken_markings, genres};
use crate::puzzle::Puzzle;
use crate::puzzle::genre::{Binairo, Genre, Hitori, Kakuro, Nonogram, Sheet, Size, Slitherlink, StarBattle, Totals};
use crate::puzzle::grid::{Digit, Grid};
use crate::work::random::Random;

/// A walk would seldom find a Star Battle's solution, so it starts from this one.
const STARS: [usize; 4] = [1, 7, 8, 14];

fn sheet<T>(size: Size, mut item: impl FnMut() -> T) -> Sheet<T> {
    Sheet { size, items: size.cells().map(|_| item()).collect() }
}

/// Small and loose enough that some grids are solutions.
fn random_genre(kind: usize, random: &mut Random) -> Genre {
    let mut below = |bound| random.below(bound);
    let size = Size { rows: 1 + below(3), columns: 1 + below(4) };
    match kind {
        0 => {
            let mut cells = sheet(Size { rows: 3, columns: 3 }, || {
                let [down, across] = [(); 2].map(|()| (below(3) == 0).then(|| 2 + below(6) as u8));
                (below(2) == 0).then_some(Totals { down, across })
            });
            cells.items[4] = None;
            Genre::Kakuro(Kakuro(cells))
        }
        1 => {
            let mut regions = sheet(Size { rows: 4, columns: 4 }, || below(4));
            STARS.iter().enumerate().for_each(|(region, &place)| regions.items[place] = region);
            Genre::StarBattle(StarBattle { stars: 1, regions, is_queens: false })
        }
        2 => {
            let size = Size { rows: 2 + 2 * below(2), columns: 2 + 2 * below(3) };
            Genre::Binairo(Binairo { size, lines_differ: below(2) == 0 })
        }
        3 => {
            let picture = sheet(size, || below(2) == 0);
            let blocks = |line: Vec<_>| line.split(|&cell| !picture[cell]).map(<[_]>::len).filter(|&n| n > 0).collect();
            Genre::Nonogram(Nonogram {
                rows: size.each_row().map(blocks).collect(),
                columns: size.each_column().map(blocks).collect(),
            })
        }
        4 => Genre::Hitori(Hitori(sheet(size, || Some(below(6)).filter(|&number| number > 0)))),
        _ => Genre::Slitherlink(Slitherlink(sheet(size, || (below(5) == 0).then(|| below(5) as u8)))),
    }
}

/// Walks towards a solution, since it is on and near those that a rule too many or too few would show.
#[test]
fn each_genres_checker_agrees_with_its_rule_text() {
    for kind in 0..6 {
        let mut verdicts = [0; 2];
        for board in 0..30 {
            let mut random = Random::new(kind as u64, board);
            let genre = random_genre(kind, &mut random);
            let puzzle = Puzzle::of_genre(genre.clone(), &[]).unwrap();
            let mut digits: Vec<Digit> = vec![1; puzzle.board().cell_count()];
            if matches!(genre, Genre::StarBattle(_)) {
                STARS.iter().for_each(|&place| digits[place] = 2);
            }
            let mut fewest = usize::MAX;
            for _ in 0..200 {
                let mut next = digits.clone();
                for _ in 0..=random.below(2) {
                    next[random.below(digits.len())] = 1 + random.below(puzzle.size().min(5)) as Digit;
                }
                let grid = Grid::from_digits_on(puzzle.board(), next.clone());
                let faults = genres::faults(&genre, &grid);
                let broken = broken_markings(&puzzle, &grid).next();
                assert_eq!(faults.is_empty(), broken.is_none(), "{genre:?} {grid} {faults:?} {broken:?}");
                verdicts[usize::from(faults.is_empty())] += 1;
                if faults.len() <= fewest || random.below(10) == 0 {
                    fewest = faults.len();
                    digits = next;
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count >= 20), "genre {kind}: {verdicts:?}");
    }
}
