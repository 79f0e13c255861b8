//! One step down the gradient: Muon between hidden layers, and Adam for the rest.

use ndarray::Array2;

use super::Trainer;
use crate::fifteen::learned::Network;

/// The rate rises for this share of the steps, and then falls to nothing.
const WARM_UP: f32 = 0.02;
const PEAK_RATE: f32 = 8e-3;
const DECAY: f32 = 0.02;
const MOMENTUM: [f32; 2] = [0.9, 0.99];

impl Trainer {
    pub(super) fn descend(&mut self, gradient: &Network, step: u64) {
        let done = (step as f32 + 0.5) / (self.steps_an_epoch() * u64::from(self.plan.epochs)) as f32;
        let rate = PEAK_RATE * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP));
        let unbias = MOMENTUM.map(|momentum| 1.0 / (1.0 - momentum.powi(step.min(10_000) as i32 + 1)));
        let widths = self.network.widths();
        let [means, squares] = self.moments.each_mut().map(Network::values_mut);
        let arrays = self.network.values_mut().zip(gradient.values()).zip(means.zip(squares));
        for (number, ((weights, slopes), (means, squares))) in arrays.enumerate() {
            blend(means, slopes.iter().copied(), MOMENTUM[0]);
            let (layer, is_bias) = (number / 2, number % 2 == 1);
            let direction = if is_bias || layer == 0 || layer + 2 == widths.len() {
                blend(squares, slopes.iter().map(|slope| slope * slope), MOMENTUM[1]);
                let scaled = |(mean, square): (&f32, &f32)| mean * unbias[0] / ((square * unbias[1]).sqrt() + 1e-6);
                means.iter().zip(&*squares).map(scaled).collect()
            } else {
                let mut ahead = means.to_vec();
                blend(&mut ahead, slopes.iter().copied(), MOMENTUM[0]);
                orthogonalised(ahead, widths[layer], widths[layer + 1])
            };
            weights.iter_mut().zip(direction).for_each(|(weight, way)| *weight -= rate * (way + DECAY * *weight));
        }
    }
}

fn blend(means: &mut [f32], values: impl Iterator<Item = f32>, momentum: f32) {
    for (mean, value) in means.iter_mut().zip(values) {
        let blended = momentum * *mean + (1.0 - momentum) * value;
        // The moments of a dead unit would sink to subnormal numbers, which are very slow.
        *mean = if blended.abs() < 1e-30 { 0.0 } else { blended };
    }
}

/// The matrix with all its singular values made about equal, by Newton-Schulz iteration with Keller
/// Jordan's coefficients, and scaled to the size of a typical Adam step.
fn orthogonalised(values: Vec<f32>, rows: usize, columns: usize) -> Vec<f32> {
    let norm = values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    let upright = |matrix: Array2<f32>| if rows < columns { matrix.reversed_axes() } else { matrix };
    let matrix = Array2::from_shape_vec((rows, columns), values).expect("the values fill the layer");
    let mut x = upright(matrix / (norm + 1e-12) as f32);
    let identity = Array2::<f32>::eye(rows.min(columns));
    for _ in 0..5 {
        let gram = x.t().dot(&x);
        x = x.dot(&(&identity * 3.4445 - &gram * 4.775 + gram.dot(&gram) * 2.0315));
    }
    let scale = 0.2 * (rows.max(columns) as f32).sqrt();
    upright(x).iter().map(|value| value * scale).collect()
}
