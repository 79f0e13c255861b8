//! The search. It recurses, at most once for each primary item.

use std::ops::ControlFlow;

use pulp::Simd;

use super::bits::{self, WIDE_BITS, Wide};
use super::{Sets, Touch};
use crate::exact_cover::{Observer, Search};
use crate::work::vectors::up_to_avx2;

const NODES_BETWEEN_POLLS: u64 = 256;

/// Once `depth` options are chosen, the observer is shown those as if they were a cover.
pub(super) fn run(problem: &Sets, given: &[usize], depth: usize, observer: &mut dyn Observer) -> Search {
    let whole = Numbering::new(problem, (0..problem.touches.len()).collect());
    let mut live = bits::first(whole.options.len());
    let mut open = bits::first(problem.primary_items)[0];
    for &option in given {
        whole.choose(problem, option, &mut live, &mut open);
    }
    let searcher = &mut Searcher { problem, observer, depth, chosen: given.into(), work: Search::default() };
    let end = match live[..] {
        [only] => up_to_avx2().dispatch(Node { searcher, numbering: &whole, live: [only], open }),
        _ => up_to_avx2().dispatch(Node { searcher, numbering: &whole, live, open }),
    };
    Search { exhausted: end.is_continue(), ..searcher.work }
}

/// The sets, over some of the options.
struct Numbering {
    options: Vec<usize>,
    /// One after another, each as long as a set of all of `options`.
    sets: Vec<Wide>,
}

impl Numbering {
    #[inline(always)]
    fn new(problem: &Sets, options: Vec<usize>) -> Self {
        let width = options.len().div_ceil(WIDE_BITS).max(1);
        let mut sets = vec![Wide::default(); problem.count * width];
        for (number, &option) in options.iter().enumerate() {
            for touch in &problem.touches[option] {
                bits::insert(&mut sets[touch.all as usize * width..], number);
                if let Some(alike) = touch.alike {
                    bits::insert(&mut sets[alike as usize * width..], number);
                }
            }
        }
        Self { options, sets }
    }

    #[inline(always)]
    fn set(&self, number: usize, width: usize) -> &[Wide] {
        &self.sets[number * width..][..width]
    }

    /// Takes the option's rivals out of `live`, and its items out of `open`.
    #[inline(always)]
    fn choose(&self, problem: &Sets, option: usize, live: &mut [Wide], open: &mut Wide) {
        let width = live.len();
        for &Touch { all, alike } in &problem.touches[option] {
            for (place, (live, all)) in live.iter_mut().zip(self.set(all as usize, width)).enumerate() {
                let alike = alike.map_or(Wide::default(), |alike| self.set(alike as usize, width)[place]);
                *live = std::array::from_fn(|at| live[at] & (!all[at] | alike[at]));
            }
        }
        *open = std::array::from_fn(|at| open[at] & !problem.covered[option][at]);
    }

    /// The options of the first open item with the fewest live ones. `None` if it has none.
    #[inline(always)]
    fn shortest(&self, open: Wide, live: &[Wide]) -> Option<&[Wide]> {
        let mut best = usize::MAX;
        for (place, word) in open.into_iter().enumerate() {
            for item in bits::in_word(word, place) {
                let length = bits::count_shared(self.set(item, live.len()), live);
                if length == 0 {
                    return None;
                }
                best = best.min(length * WIDE_BITS + item);
            }
        }
        Some(self.set(best % WIDE_BITS, live.len()))
    }
}

struct Searcher<'a> {
    problem: &'a Sets,
    observer: &'a mut dyn Observer,
    depth: usize,
    chosen: Vec<usize>,
    work: Search,
}

/// One call of the search. As a type, it can be compiled once for each instruction set.
struct Node<'a, 'b, Live> {
    searcher: &'a mut Searcher<'b>,
    numbering: &'a Numbering,
    /// A `Vec`, or an array of one [`Wide`], for which every loop over it falls away.
    live: Live,
    /// The primary items that are not yet covered.
    open: Wide,
}

impl<Live: AsRef<[Wide]> + AsMut<[Wide]> + Clone> pulp::WithSimd for Node<'_, '_, Live> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> ControlFlow<()> {
        let Self { searcher, numbering, live, open } = self;
        let words = live.as_ref().as_flattened();
        let width = live.as_ref().len();
        searcher.work.nodes += 1;
        if searcher.work.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && searcher.observer.should_stop() {
            return ControlFlow::Break(());
        }
        if open == Wide::default() || searcher.chosen.len() == searcher.depth {
            return searcher.observer.cover(&searcher.chosen);
        }
        let Some(shortest) = numbering.shortest(open, live.as_ref()) else { return ControlFlow::Continue(()) };
        let live_count = bits::count_shared(live.as_ref(), live.as_ref());
        if width > 1 && live_count <= WIDE_BITS * (width / 4).max(1) {
            let mut options = Vec::with_capacity(WIDE_BITS);
            for (place, &word) in words.iter().enumerate() {
                options.extend(bits::in_word(word, place).map(|number| numbering.options[number]));
            }
            searcher.work.nodes -= 1;
            return searcher.search_among(simd, options, open);
        }
        for (place, (&word, &members)) in words.iter().zip(shortest.as_flattened()).enumerate() {
            for number in bits::in_word(word & members, place) {
                let option = numbering.options[number];
                let mut below = Node { searcher: &mut *searcher, numbering, live: live.clone(), open };
                numbering.choose(below.searcher.problem, option, below.live.as_mut(), &mut below.open);
                below.searcher.work.updates +=
                    (live_count - bits::count_shared(below.live.as_ref(), below.live.as_ref())) as u64;
                below.searcher.chosen.push(option);
                simd.vectorize(below)?;
                searcher.chosen.pop();
            }
        }
        ControlFlow::Continue(())
    }
}

impl Searcher<'_> {
    #[inline(always)]
    fn search_among<S: Simd>(&mut self, simd: S, options: Vec<usize>, open: Wide) -> ControlFlow<()> {
        let numbering = &Numbering::new(self.problem, options);
        let live = bits::first(numbering.options.len());
        match live[..] {
            [only] => simd.vectorize(Node { searcher: self, numbering, live: [only], open }),
            _ => simd.vectorize(Node { searcher: self, numbering, live, open }),
        }
    }
}
