//! Runs a network, in vector instructions that are chosen at run time.

use pulp::{Arch, Simd, WithSimd};

use super::network::{LANES, Layer, Network, input};
use crate::fifteen::board::Shape;
use crate::fifteen::heuristic::{Arithmetic, LinearConflict, Slide};
use crate::fifteen::search::{Estimate, Estimator};
use crate::fifteen::tiles::{SLOTS, Tiles, Word};
use crate::work::vectors::up_to_avx2;

/// A guess is kept within this of its bound, whatever a network says.
const MOST_EXCESS: f32 = 200.0;

/// One thread's use of a network.
pub(crate) struct Guesser<'a> {
    shape: Shape,
    layers: &'a [Layer],
    arch: Arch,
    bound: LinearConflict,
    /// The first layer's sums, for the board that is open.
    opened: Vec<f32>,
    opened_tiles: [u8; SLOTS],
    /// A layer's sums, and room for the next one's.
    sums: [Vec<f32>; 2],
    /// The rows of weights to add, with their factors.
    active: Vec<(u32, f32)>,
}

impl<'a> Guesser<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self::using(network, up_to_avx2())
    }

    pub(super) fn using(network: &'a Network, arch: Arch) -> Self {
        let widest = network.widths().into_iter().max().unwrap_or(0);
        Self {
            shape: network.shape,
            layers: &network.layers,
            arch,
            bound: LinearConflict::new(network.shape),
            opened: network.layers[0].biases.clone(),
            opened_tiles: [0; SLOTS],
            sums: [vec![0.0; widest], vec![0.0; widest]],
            active: Vec::new(),
        }
    }

    /// The network's output for the open board, with one input exchanged for another.
    pub(super) fn output(&mut self, exchange: [usize; 2]) -> f32 {
        self.arch.dispatch(Forward { guesser: self, exchange })
    }

    fn guess(&mut self, bound: u8, exchange: [usize; 2]) -> Estimate {
        let excess = self.output(exchange);
        Estimate { bound, guess: f32::from(bound) + if excess > 0.0 { excess.min(MOST_EXCESS) } else { 0.0 } }
    }
}

impl<W: Word> Estimator<W> for Guesser<'_> {
    fn estimate(&mut self, tiles: Tiles<W>) -> Estimate {
        self.open(tiles);
        match self.bound.of(tiles) {
            0 => Estimate { bound: 0, guess: 0.0 },
            bound => self.guess(bound, [0, 0]),
        }
    }

    /// Rows are cheaper to add again than the sums of every board would be to keep. After a like
    /// board, only the rows that differ are exchanged.
    fn open(&mut self, tiles: Tiles<W>) {
        let (shape, before) = (self.shape, self.opened_tiles);
        (0..shape.cells()).for_each(|cell| self.opened_tiles[cell] = tiles.at(cell) as u8);
        let differing = |cell: &usize| before[*cell] != self.opened_tiles[*cell];
        let is_alike = 2 * (0..shape.cells()).filter(differing).count() < shape.cells();
        self.active.clear();
        for cell in (0..shape.cells()).filter(|cell| !is_alike || differing(cell)) {
            let rows = [(self.opened_tiles[cell], 1.0), (if is_alike { before[cell] } else { 0 }, -1.0)];
            let rows = rows.into_iter().filter(|&(tile, _)| tile != 0);
            self.active.extend(rows.map(|(tile, factor)| (input(shape, tile.into(), cell) as u32, factor)));
        }
        let Layer { weights, biases } = &self.layers[0];
        if !is_alike {
            self.opened.copy_from_slice(biases);
        }
        self.arch.dispatch(AddRows { weights, rows: &self.active, sums: &mut self.opened });
    }

    fn child(&mut self, parent_bound: u8, slide: Slide<W>, useless: u8) -> Option<Estimate> {
        let bound = self.bound.after(parent_bound, slide);
        (bound < useless)
            .then(|| self.guess(bound, [slide.from, slide.to].map(|cell| input(self.shape, slide.tile, cell))))
    }
}

struct Forward<'a, 'b> {
    guesser: &'a mut Guesser<'b>,
    exchange: [usize; 2],
}

impl WithSimd for Forward<'_, '_> {
    type Output = f32;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f32 {
        let Guesser { layers, opened, sums: [sums, next], active, .. } = self.guesser;
        let [first, hidden @ .., last] = layers else { unreachable!("a network has a hidden layer") };
        let mut width = opened.len();
        let (gone, come) = (&first.weights[self.exchange[0] * width..], &first.weights[self.exchange[1] * width..]);
        for (((sum, opened), gone), come) in sums.iter_mut().zip(&*opened).zip(gone).zip(come) {
            *sum = opened + (come - gone);
        }
        for layer in hidden {
            // Most sums are below 0, and their rows are skipped.
            active.clear();
            for (first, sums) in (0..).step_by(LANES).zip(sums[..width].as_chunks::<LANES>().0) {
                let mut above =
                    sums.iter().enumerate().fold(0u32, |bits, (lane, &sum)| bits | u32::from(sum > 0.0) << lane);
                active.extend((0..above.count_ones()).map(|_| {
                    let lane = above.trailing_zeros() % LANES as u32;
                    above &= above.wrapping_sub(1);
                    (first + lane, sums[lane as usize])
                }));
            }
            width = layer.biases.len();
            next[..width].copy_from_slice(&layer.biases);
            AddRows { weights: &layer.weights, rows: active, sums: &mut next[..width] }.with_simd(simd);
            std::mem::swap(sums, next);
        }
        let mut totals = [0.0; LANES];
        for (sums, weights) in sums.as_chunks::<LANES>().0.iter().zip(last.weights.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                totals[lane] += sums[lane].max(0.0) * weights[lane];
            }
        }
        totals.iter().sum::<f32>() + last.biases[0]
    }
}

/// Adds some rows of weights to the sums, each times its factor.
struct AddRows<'a> {
    weights: &'a [f32],
    rows: &'a [(u32, f32)],
    sums: &'a mut [f32],
}

impl WithSimd for AddRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) {
        if self.sums.len().is_multiple_of(2 * LANES) {
            self.in_strips::<{ 2 * LANES }>()
        } else {
            self.in_strips::<LANES>()
        }
    }
}

impl AddRows<'_> {
    /// A strip of sums stays in registers. Nothing is fused, so every processor gives the same bits.
    #[inline(always)]
    fn in_strips<const STRIP: usize>(&mut self) {
        let (weights, strips) = (self.weights.as_chunks::<STRIP>().0, self.sums.len() / STRIP);
        for (strip, sums) in self.sums.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let mut totals = *sums;
            for &(row, factor) in self.rows {
                let weights = &weights[row as usize * strips + strip];
                for lane in 0..STRIP {
                    totals[lane] += factor * weights[lane];
                }
            }
            *sums = totals;
        }
    }
}
