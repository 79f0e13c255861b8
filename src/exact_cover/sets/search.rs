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
    let end = match (searcher.visit(&whole, &live, open), &live[..]) {
        (ControlFlow::Break(()), _) => ControlFlow::Break(()),
        (ControlFlow::Continue(None), _) => ControlFlow::Continue(()),
        (ControlFlow::Continue(Some(item)), &[only]) => {
            up_to_avx2().dispatch(Node { searcher, numbering: &whole, live: [only], open, item })
        }
        (ControlFlow::Continue(Some(item)), _) => {
            up_to_avx2().dispatch(Node { searcher, numbering: &whole, live, open, item })
        }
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

    /// The first open item with the fewest live options. `None` if it has none.
    #[inline(always)]
    fn shortest(&self, open: Wide, live: &[Wide]) -> Option<usize> {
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
        Some(best % WIDE_BITS)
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
    /// The one to branch on.
    item: usize,
}

impl<Live: AsRef<[Wide]> + AsMut<[Wide]> + Clone> pulp::WithSimd for Node<'_, '_, Live> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> ControlFlow<()> {
        let Self { searcher, numbering, live, open, item } = self;
        let words = live.as_ref().as_flattened();
        let width = live.as_ref().len();
        let problem = searcher.problem;
        let live_count = bits::count_shared(live.as_ref(), live.as_ref());
        if width > 1 && live_count <= WIDE_BITS * (width / 4).max(1) {
            let mut options = Vec::with_capacity(WIDE_BITS);
            for (place, &word) in words.iter().enumerate() {
                options.extend(bits::in_word(word, place).map(|number| numbering.options[number]));
            }
            return searcher.search_among(simd, options, open, item);
        }
        for (place, (&word, &members)) in words.iter().zip(numbering.set(item, width).as_flattened()).enumerate() {
            for number in bits::in_word(word & members, place) {
                let option = numbering.options[number];
                let mut live = live.clone();
                let mut open = open;
                numbering.choose(problem, option, live.as_mut(), &mut open);
                searcher.work.updates += (live_count - bits::count_shared(live.as_ref(), live.as_ref())) as u64;
                searcher.chosen.push(option);
                if let Some(item) = searcher.visit(numbering, live.as_ref(), open)? {
                    simd.vectorize(Node { searcher, numbering, live, open, item })?;
                }
                searcher.chosen.pop();
            }
        }
        ControlFlow::Continue(())
    }
}

impl Searcher<'_> {
    /// Counts a node, and returns the item to branch on. A cover and a dead end have none.
    #[inline(always)]
    fn visit(&mut self, numbering: &Numbering, live: &[Wide], open: Wide) -> ControlFlow<(), Option<usize>> {
        self.work.nodes += 1;
        if self.work.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && self.observer.should_stop() {
            return ControlFlow::Break(());
        }
        if open == Wide::default() || self.chosen.len() == self.depth {
            self.observer.cover(&self.chosen)?;
            return ControlFlow::Continue(None);
        }
        ControlFlow::Continue(numbering.shortest(open, live))
    }

    #[inline(always)]
    fn search_among<S: Simd>(&mut self, simd: S, options: Vec<usize>, open: Wide, item: usize) -> ControlFlow<()> {
        let numbering = &Numbering::new(self.problem, options);
        let live = bits::first(numbering.options.len());
        match live[..] {
            [only] => simd.vectorize(Node { searcher: self, numbering, live: [only], open, item }),
            _ => simd.vectorize(Node { searcher: self, numbering, live, open, item }),
        }
    }
}
