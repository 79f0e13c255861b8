//! One pass of a batch through the network: forward for the errors, and backward for the gradient.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

use super::Loss;
use super::examples::Example;
use crate::fifteen::learned::network::{Layer, Network, inputs};
use crate::work::vectors::up_to_avx2;

pub(super) struct Pass<'a> {
    network: &'a Network,
    examples: &'a [Example],
    /// What each layer puts out, with a row for each example.
    outputs: Vec<Array2<f32>>,
}

impl<'a> Pass<'a> {
    pub fn forward(network: &'a Network, examples: &'a [Example]) -> Self {
        let mut outputs = vec![first_sums(network, examples)];
        for layer in &network.layers[1..] {
            let below = outputs.last_mut().expect("the first layer is there");
            below.mapv_inplace(|sum| sum.max(0.0));
            let sums = below.dot(&layer.matrix()) + ArrayView1::from(&layer.biases);
            outputs.push(sums);
        }
        Self { network, examples, outputs }
    }

    /// The output minus the true excess, for each example.
    pub fn errors(&self) -> impl Iterator<Item = f32> {
        let guesses = self.outputs.last().into_iter().flatten();
        guesses.zip(self.examples).map(|(guess, example)| guess - example.excess)
    }

    pub fn total(&self, loss: Loss) -> f32 {
        self.errors().map(|error| loss.weight(error) * error * error).sum()
    }

    /// The gradient of [`Pass::total`], by the chain rule from the last layer to the first.
    pub fn backward(&self, loss: Loss) -> Network {
        let of_errors: ndarray::Array1<f32> = self.errors().map(|error| 2.0 * loss.weight(error) * error).collect();
        let mut slopes = of_errors.insert_axis(Axis(1));
        let mut layers = Vec::new();
        for (layer, below) in self.network.layers[1..].iter().zip(&self.outputs).rev() {
            let weights = below.t().dot(&slopes).iter().copied().collect();
            layers.push(Layer { weights, biases: slopes.sum_axis(Axis(0)).to_vec() });
            let mut slopes_below = Array2::zeros(below.dim());
            ndarray::linalg::general_mat_mul(1.0, &slopes, &layer.matrix().t(), 0.0, &mut slopes_below);
            slopes_below.zip_mut_with(below, |slope, &output| *slope = if output > 0.0 { *slope } else { 0.0 });
            slopes = slopes_below;
        }
        layers.push(first_gradient(self.network, &slopes, self.examples));
        layers.reverse();
        Network { shape: self.network.shape, layers }
    }
}

impl Loss {
    /// The loss is this weight times the square of the error.
    fn weight(self, error: f32) -> f32 {
        match self {
            Self::Squared => 1.0,
            Self::Asymmetric(a) => (error.signum() + a).powi(2),
        }
    }
}

impl Layer {
    fn matrix(&self) -> ArrayView2<'_, f32> {
        let shape = (self.weights.len() / self.biases.len(), self.biases.len());
        ArrayView2::from_shape(shape, &self.weights).expect("a layer has a row of weights for each input")
    }
}

#[inline(always)]
fn add(sums: &mut [f32], row: &[f32]) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
}

/// The first layer adds up one row for each tile. As a product with one-hot rows it would take many times the work.
fn first_sums(network: &Network, examples: &[Example]) -> Array2<f32> {
    let layer = &network.layers[0];
    let width = layer.biases.len();
    let mut all = layer.biases.repeat(examples.len());
    up_to_avx2().dispatch(
        #[inline(always)]
        || {
            for (sums, example) in all.chunks_mut(width).zip(examples) {
                for input in inputs(network.shape, example.tiles) {
                    add(sums, &layer.weights[input * width..]);
                }
            }
        },
    );
    Array2::from_shape_vec((examples.len(), width), all).expect("each example has a row")
}

fn first_gradient(network: &Network, slopes: &Array2<f32>, examples: &[Example]) -> Layer {
    let width = slopes.ncols();
    let rows = slopes.as_slice().expect("the slopes are stored row by row").chunks(width);
    let mut weights = vec![0.0; network.layers[0].weights.len()];
    up_to_avx2().dispatch(
        #[inline(always)]
        || {
            for (row, example) in rows.zip(examples) {
                for input in inputs(network.shape, example.tiles) {
                    add(&mut weights[input * width..], row);
                }
            }
        },
    );
    Layer { weights, biases: slopes.sum_axis(Axis(0)).to_vec() }
}
