use std::collections::BTreeSet;

use super::*;

fn count_covers(problem: &mut Problem) -> usize {
    let mut count = 0;
    let search = problem.for_each_cover(|_| {
        count += 1;
        ControlFlow::Continue(())
    });
    assert!(search.exhausted);
    count
}

fn queens(n: usize) -> Problem {
    let diagonals = 2 * n - 1;
    let mut problem = Problem::new(2 * n, 2 * diagonals);
    for row in 0..n {
        for column in 0..n {
            let rising = 2 * n + row + column;
            let falling = 2 * n + diagonals + row + n - 1 - column;
            problem.add_option(&[row, n + column, rising, falling]).unwrap();
        }
    }
    problem
}

#[test]
fn queens_have_their_known_counts() {
    let counts: Vec<_> = (1..=9).map(|n| count_covers(&mut queens(n))).collect();
    assert_eq!(counts, [1, 0, 0, 2, 10, 4, 40, 92, 352]);
}

fn orientations(drawing: &str) -> BTreeSet<Vec<(i32, i32)>> {
    let mut squares = Vec::new();
    for (y, line) in drawing.split('/').enumerate() {
        squares.extend(line.match_indices('#').map(|(x, _)| (x as i32, y as i32)));
    }
    let mut all = BTreeSet::new();
    for step in 0..8 {
        for (x, y) in &mut squares {
            (*x, *y) = if step == 4 { (*y, *x) } else { (*y, -*x) };
        }
        let left = squares.iter().map(|square| square.0).min().unwrap();
        let top = squares.iter().map(|square| square.1).min().unwrap();
        let mut shape: Vec<_> = squares.iter().map(|(x, y)| (x - left, y - top)).collect();
        shape.sort();
        all.insert(shape);
    }
    all
}

#[test]
fn pentominoes_fill_three_by_twenty_in_two_ways_and_their_mirror_images() {
    let pieces = ".##/##./.#. ##### ####/#... ##../.### ###/##. ###/.#./.#. #.#/### #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##";
    let mut problem = Problem::new(12 + 60, 0);
    for (piece, drawing) in pieces.split(' ').enumerate() {
        for shape in orientations(drawing) {
            for corner in 0..60 {
                let placed: Vec<_> = shape.iter().map(|(x, y)| (x + corner / 3, y + corner % 3)).collect();
                if placed.iter().all(|&(x, y)| x < 20 && y < 3) {
                    let mut items = vec![piece];
                    items.extend(placed.iter().map(|(x, y)| (12 + 3 * x + y) as usize));
                    problem.add_option(&items).unwrap();
                }
            }
        }
    }
    assert_eq!(count_covers(&mut problem), 2 * 4);
}

#[test]
fn every_link_is_restored_after_a_whole_or_a_stopped_search() {
    let fresh = queens(7);
    let mut problem = fresh.clone();
    count_covers(&mut problem);
    assert_eq!(problem, fresh);
    assert!(!problem.for_each_cover(|_| ControlFlow::Break(())).exhausted);
    assert_eq!(problem, fresh);
}

#[test]
fn work_is_counted() {
    let mut problem = Problem::new(2, 0);
    problem.add_option(&[0, 1]).unwrap();
    let search = problem.for_each_cover(|_| ControlFlow::Continue(()));
    // Two items leave the ring, and the option leaves the second item's list.
    assert_eq!((search.nodes, search.updates), (2, 3));
}

#[test]
fn masks_count_no_padding_as_updates() {
    // Item 2 forces the second option, which strikes the first from its two items.
    let search = table(3, &[vec![0, 1], vec![0, 2], vec![1]]).unwrap().search(&[], &mut Covers::default());
    assert_eq!((search.nodes, search.updates), (3, 2));
}

#[test]
fn malformed_options_are_refused() {
    let mut problem = Problem::new(2, 1);
    assert_eq!(problem.add_option(&[0, 3]), Err(BadOption::UnknownItem(3)));
    assert_eq!(problem.add_option(&[1, 1]), Err(BadOption::RepeatedItem(1)));
    assert_eq!(problem.add_option(&[2]), Err(BadOption::NoPrimaryItem));
}

#[test]
fn the_shortest_item_is_chosen_even_among_very_long_ones() {
    let mut problem = Problem::new(2, 0);
    for item in [0; 400].into_iter().chain([1; 300]) {
        problem.add_option(&[item]).unwrap();
    }
    assert_eq!(problem.for_each_cover(|_| ControlFlow::Continue(())).nodes, 1 + 300 + 300 * 400);
}

#[derive(Default)]
struct Covers(Vec<BTreeSet<usize>>);

impl Observer for Covers {
    fn cover(&mut self, options: &[usize]) -> ControlFlow<()> {
        self.0.push(options.iter().copied().collect());
        ControlFlow::Continue(())
    }
}

fn table(items: usize, options: &[Vec<usize>]) -> Option<masks::Masks> {
    masks::Masks::new(items, options.iter().map(|option| option.iter().copied()))
}

#[test]
fn masks_find_the_same_covers_as_links_at_every_width_and_length() {
    let mut random = crate::work::random::Random::new(1, 0);
    let mut total = 0;
    for case in 0..600 {
        let items = 8 + random.below(6);
        let width = 1 + case % 8;
        let mut option = |_| {
            let mut all: Vec<usize> = (0..items).collect();
            random.shuffle(&mut all);
            all[..1 + random.below(width)].to_vec()
        };
        let options: Vec<_> = (0..10 + case % 37).map(&mut option).collect();
        let Some(table) = table(items, &options) else { continue };
        let mut problem = Problem::new(items, 0);
        let mut by_links = Covers::default();
        let mut by_masks = Covers::default();
        for option in &options {
            problem.add_option(option).unwrap();
        }
        if case % 8 == 0 && options.len() > 24 {
            continue;
        }
        problem.search(&mut by_links);
        let given = &[0, 1][..case % 3];
        by_links.0.retain_mut(|cover| given.iter().all(|option| cover.remove(option)));
        assert!(table.search(given, &mut by_masks).exhausted);
        by_links.0.sort();
        by_masks.0.sort();
        assert_eq!(by_masks.0, by_links.0, "{options:?}");
        total += by_masks.0.len();
    }
    assert!(total > 1000);
}

#[test]
fn restarts_lose_no_cover_and_still_prove_that_there_is_none() {
    // Perfect matchings of a complete graph and, tied to it by one edge, another.
    let matchings = |left: usize, right: usize| {
        let pairs = |from: usize, to: usize| (from..to).flat_map(move |a| (a + 1..to).map(move |b| vec![a, b]));
        let options: Vec<_> = pairs(0, left).chain(pairs(left, left + right)).chain([vec![0, left]]).collect();
        let mut covers = Covers::default();
        let search = table(left + right, &options).unwrap().search(&[], &mut covers);
        assert!(search.exhausted && search.nodes > 10_000);
        covers.0.into_iter().collect::<BTreeSet<_>>().len()
    };
    assert_eq!(matchings(13, 2), 0);
    assert_eq!(matchings(13, 3), 11 * 9 * 7 * 5 * 3);
}

#[test]
fn what_does_not_fit_in_masks_is_refused() {
    assert!(table(9, &[(0..8).collect()]).is_some() && table(9, &[(0..9).collect()]).is_none());
    assert!(table(1, &vec![vec![0]; 30]).is_some() && table(1, &vec![vec![0]; 31]).is_none());
}

#[test]
fn the_public_solver_finds_the_covers_of_plain_algorithm_x() {
    let mut random = crate::work::random::Random::new(1, 0);
    let mut found = 0;
    for _ in 0..3000 {
        let primary = random.below(6);
        let secondary = random.below(3);
        let mut plain = Problem::new(primary, secondary);
        let mut fast = super::Solver::new(primary, secondary);
        for _ in 0..random.below(12) {
            let items: Vec<usize> = (0..primary + secondary).filter(|_| random.below(3) == 0).collect();
            assert_eq!(plain.add_option(&items), fast.add_option(&items, &[]));
        }
        let mut covers = [Vec::new(), Vec::new()];
        let mut keep = |side: usize, options: &[usize]| {
            covers[side].push(options.iter().copied().collect::<std::collections::BTreeSet<_>>());
            covers[side].sort();
            ControlFlow::Continue(())
        };
        plain.for_each_cover(|options| keep(0, options));
        assert!(fast.for_each_cover(|options| keep(1, options)).exhausted);
        assert_eq!(covers[0], covers[1], "{fast:?}");
        found += covers[0].len();
    }
    assert!(found > 1000);
}

fn sorted(search: impl FnOnce(&mut Covers) -> Search) -> (Vec<BTreeSet<usize>>, Search) {
    let mut covers = Covers::default();
    let search = search(&mut covers);
    covers.0.sort();
    (covers.0, search)
}

#[test]
fn planes_find_the_covers_of_masks_and_do_the_same_work_with_any_vectors() {
    let mut random = crate::work::random::Random::new(2, 0);
    let mut total = 0;
    for case in 0..300 {
        // Most items have one option, so that all words of a plane are in use.
        let items = 12 + random.below(500);
        let mut order: Vec<usize> = (0..items).collect();
        random.shuffle(&mut order);
        let (shared, alone) = order.split_at(12);
        let mut option = |_| (0..=random.below(3)).map(|_| shared[random.below(12)]).collect::<BTreeSet<_>>();
        let mut options: Vec<Vec<usize>> = (0..34).map(&mut option).map(Vec::from_iter).collect();
        options.extend(alone.chunks(4).map(Vec::from));
        let Some(planes) = planes::Planes::new(items, options.iter().map(|option| option.iter().copied())) else {
            continue;
        };
        let given = &[0, 1][..case % 3];
        let by_planes = sorted(|covers| planes.search(given, covers));
        assert_eq!(by_planes, sorted(|covers| planes.search_plainly(given, covers)));
        assert_eq!(by_planes.0, sorted(|covers| table(items, &options).unwrap().search(given, covers)).0);
        total += by_planes.0.len();
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn sets_count_what_the_learning_search_counts_with_colours_and_on_any_threads() {
    let mut random = crate::work::random::Random::new(3, 0);
    let mut total = 0;
    for case in 0..40 {
        // Up to 1,200 options, so that they are numbered anew on the way.
        let options: Vec<_> = (0..30 * (case + 1))
            .map(|_| {
                let items: BTreeSet<usize> = (0..4 + case / 8).map(|_| random.below(12)).collect();
                (Vec::from_iter(items), [12 + random.below(2), 14].map(|item| (item, random.below(3) as i64)))
            })
            .collect();
        // With more primary items than sets can take. One option covers those.
        let [few, many] = [0, 300].map(|more| {
            let mut solver = Solver::new(12 + more, 3);
            for (items, colours) in &options {
                solver.add_option(items, &colours.map(|(item, colour)| (item + more, colour))).unwrap();
            }
            _ = solver.add_option(&Vec::from_iter(12..12 + more), &[]);
            solver
        });
        let (count, search) = many.count(1);
        assert!(search.exhausted);
        assert_eq!([few.count(1).0, few.count(3).0], [count; 2]);
        let (capped, search) = few.count_within(Default::default(), 5, 2);
        assert_eq!((capped, search.exhausted), (count.min(5), count < 5));
        total += count;
    }
    assert!(total > 500, "{total}");
}
