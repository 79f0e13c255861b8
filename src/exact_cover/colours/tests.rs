use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::*;
use crate::exact_cover::Observer;
use crate::work::random::Random;

#[derive(Default)]
struct Covers(Vec<Vec<usize>>);

impl Observer for Covers {
    fn cover(&mut self, options: &[usize]) -> ControlFlow<()> {
        self.0.push(options.to_vec());
        ControlFlow::Continue(())
    }
}

fn sorted_covers(problem: &Problem) -> Vec<Vec<usize>> {
    let mut covers = Covers::default();
    assert!(Searcher::new(problem).run(&mut covers).exhausted);
    covers.0.sort();
    covers.0
}

/// Each number from 1 to `n` stands twice in a row, with that many others in between.
fn langford(n: usize) -> Problem {
    let mut problem = Problem::default();
    let places: Vec<Item> = (0..2 * n).map(|_| problem.primary_item()).collect();
    for number in 1..=n {
        let item = problem.primary_item();
        for span in places.windows(number + 2) {
            let option = problem.option(item);
            problem.add(option, span[0]);
            problem.add(option, span[number + 1]);
        }
    }
    problem
}

#[test]
fn langford_pairs_have_their_known_counts_though_nogoods_are_forgotten_on_the_way() {
    for (n, count) in [(7, 26), (8, 150), (9, 0), (10, 0), (11, 17_792)] {
        let mut covers = sorted_covers(&langford(n));
        assert_eq!(covers.len(), 2 * count);
        covers.dedup();
        assert_eq!(covers.len(), 2 * count);
    }
}

/// Each primary item has four options of its own, which give random colours to a few secondary items.
fn tangle(random: &mut Random) -> Problem {
    let mut problem = Problem::default();
    let mut shared: Vec<Item> = (0..20).map(|_| problem.secondary_item()).collect();
    for _ in 0..14 {
        let item = problem.primary_item();
        for _ in 0..4 {
            let option = problem.option(item);
            random.shuffle(&mut shared);
            for &item in &shared[..3] {
                problem.colour(option, item, random.below(2) as i64);
            }
        }
    }
    problem
}

fn by_trying_all(problem: &Problem, chosen: &mut Vec<usize>, colours: [Option<i64>; 20], covers: &mut Vec<Vec<usize>>) {
    let Some(options) = problem.primary.get(chosen.len()) else { return covers.push(chosen.clone()) };
    for option in options.iter().map(|&option| option as usize) {
        let mut colours = colours;
        let fits = problem.options[option].iter().all(|&(item, colour)| match (item, colour) {
            (Item::Secondary(number), Some(colour)) => *colours[number as usize].get_or_insert(colour) == colour,
            _ => true,
        });
        if fits {
            chosen.push(option);
            by_trying_all(problem, chosen, colours, covers);
            chosen.pop();
        }
    }
}

#[test]
fn nogoods_lose_no_cover_and_no_option_that_is_in_one() {
    let mut random = Random::new(1, 0);
    let mut solvable = 0;
    for _ in 0..300 {
        let problem = tangle(&mut random);
        let mut expected = Vec::new();
        by_trying_all(&problem, &mut Vec::new(), [None; 20], &mut expected);
        assert_eq!(sorted_covers(&problem), expected);

        let mut shown = Covers::default();
        assert!(Searcher::new(&problem).cover_each_option(problem.options.len(), &mut shown));
        assert!(shown.0.iter().all(|cover| expected.contains(cover)));
        let used = |covers: &[Vec<usize>]| covers.concat().into_iter().collect::<BTreeSet<_>>();
        assert_eq!(used(&shown.0), used(&expected));
        solvable += usize::from(!expected.is_empty());
    }
    assert!((30..270).contains(&solvable), "{solvable}");
}

/// Items that three options share, so that taxes fall on secondary items too.
fn add_clashes(problem: &mut Problem, random: &mut Random) {
    for _ in 0..6 {
        let item = problem.secondary_item();
        for _ in 0..3 {
            problem.add(random.below(problem.options.len()), item);
        }
    }
}

#[test]
fn the_cheapest_cover_is_the_cheapest_of_all_and_no_bound_passes_it() {
    let mut random = Random::new(2, 0);
    let mut with_a_choice = 0;
    for round in 0..120 {
        let mut problem = if round % 3 == 0 { langford(7) } else { tangle(&mut random) };
        add_clashes(&mut problem, &mut random);
        let (unit, spread) = [(1, 10), (7, 3), (1, 1 << 50), (1, 1)][round % 4];
        let mut cost = || unit * (random.below(spread) as i64 - spread as i64 / 3);
        let costs: Vec<i64> = (5..problem.options.len()).map(|_| cost()).collect();
        let cost_of = |cover: &Vec<usize>| cover.iter().filter_map(|&option| costs.get(option)).sum::<i64>();
        let covers = sorted_covers(&problem);
        let least = covers.iter().map(cost_of).min();

        let best = cheapest(&problem, &costs, &|| false, &mut |so_far| assert!(so_far.bound <= least));
        assert!(best.is_proven && best.cover.iter().all(|cover| covers.contains(cover)));
        assert_eq!((best.cover.as_ref().map(cost_of), best.bound), (least, least));
        with_a_choice += usize::from(covers.len() > 5);
    }
    assert!(with_a_choice > 30, "{with_a_choice}");
}

#[test]
fn a_search_that_is_stopped_proves_nothing() {
    let problem = langford(11);
    let costs: Vec<i64> = (0..problem.options.len() as i64).map(|option| option * option % 17).collect();
    let has_cover = std::cell::Cell::new(false);
    let best = cheapest(&problem, &costs, &|| has_cover.get(), &mut |best| has_cover.set(best.cover.is_some()));
    assert!(best.cover.is_some() && !best.is_proven);
}
