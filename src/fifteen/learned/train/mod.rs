//! Training on the CPU: gradient descent on random batches.

mod checkpoint;
mod descend;
mod examples;
mod pass;
#[cfg(test)]
mod tests;

pub(crate) use super::network::check_hidden_widths;
use super::network::{INPUTS, Layer, Network};
use crate::fault::Fault;
use crate::parallel::map_numbered;
use crate::random::Random;
pub(crate) use checkpoint::Checkpoint;
use examples::Example;
pub(crate) use examples::{Examples, along_path};
use pass::Pass;

/// A batch is worked in this many shares whatever the threads, so that they don't change the result.
const SHARES: usize = 8;
const LARGEST_SHARE: usize = 512;
/// Small sets get small batches, so that an epoch has about this many steps.
const LEAST_STEPS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Loss {
    #[serde(rename = "mse")]
    Squared,
    /// d²(sign d + a)² for an error d: the greater a is, the more an overestimate costs.
    Asymmetric(f32),
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Plan {
    pub hidden: Vec<usize>,
    pub loss: Loss,
    pub epochs: u32,
    pub seed: u64,
}

/// A point of the validation curve. Without validation boards there is only the training loss.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Score {
    pub training_loss: f32,
    pub validation: Option<Validation>,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Validation {
    pub loss: f32,
    pub mean_absolute_error: f32,
    pub share_overestimated: f32,
}

pub(crate) struct Trainer {
    pub plan: Plan,
    pub examples: Examples,
    pub network: Network,
    /// The running means of the gradient and of its square.
    moments: [Network; 2],
    /// One for each finished epoch.
    pub curve: Vec<Score>,
}

impl Network {
    fn values(&self) -> impl Iterator<Item = &[f32]> {
        self.layers.iter().flat_map(|layer| [&layer.weights[..], &layer.biases])
    }

    fn values_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.layers.iter_mut().flat_map(|layer| [&mut layer.weights[..], &mut layer.biases])
    }

    /// Weights are uniform, with a spread that keeps the sums about the same size in every layer.
    fn random(hidden: &[usize], gain: f32, random: &mut Random) -> Self {
        let widths = [&[INPUTS], hidden, &[1]].concat();
        let layer = |(number, sides): (usize, &[usize])| {
            let reach = gain * (if number == 0 { 1.0 / 16.0 } else { 3.0 / sides[0] as f32 }).sqrt();
            let weight = |_| reach * (random.below(1 << 24) as f32 / (1 << 23) as f32 - 1.0);
            Layer { weights: (0..sides[0] * sides[1]).map(weight).collect(), biases: vec![0.0; sides[1]] }
        };
        Self { layers: widths.windows(2).enumerate().map(layer).collect() }
    }
}

impl Trainer {
    pub fn new(plan: Plan, mut examples: Examples) -> Result<Self, Fault> {
        examples.finish();
        if examples.training.is_empty() {
            return Err("there is no board to train on".into());
        }
        let network = |gain| Network::random(&plan.hidden, gain, &mut Random::new(plan.seed, u64::MAX));
        Ok(Self { network: network(1.0), moments: [network(0.0), network(0.0)], plan, examples, curve: Vec::new() })
    }

    fn share_size(&self) -> usize {
        (self.examples.training.len() / (LEAST_STEPS * SHARES)).clamp(4, LARGEST_SHARE)
    }

    pub fn steps_an_epoch(&self) -> u64 {
        self.examples.training.len().div_ceil(SHARES * self.share_size()) as u64
    }

    /// `watch` hears of each step, by its number from the start of training.
    pub fn run_epoch(&mut self, threads: usize, mut watch: impl FnMut(u64)) -> Result<Score, Fault> {
        let (steps, mut total) = (self.steps_an_epoch(), 0.0);
        let first = self.curve.len() as u64 * steps;
        for step in first..first + steps {
            let (loss, gradient) = self.gradient(step, threads);
            if !loss.is_finite() {
                return Err("training diverged; try another seed".into());
            }
            self.descend(&gradient, step);
            total += f64::from(loss);
            watch(step + 1);
        }
        let seen = steps as usize * SHARES * self.share_size();
        let score = Score { training_loss: (total / seen as f64) as f32, validation: self.validate() };
        self.curve.push(score);
        Ok(score)
    }

    /// Each example is reflected half of the time.
    fn draw(&self, share: u64) -> Vec<Example> {
        let (all, mut random) = (&self.examples.training, Random::new(self.plan.seed, share));
        let mut drawn: Vec<_> = (0..self.share_size()).map(|_| all[random.below(all.len())]).collect();
        drawn.iter_mut().step_by(2).for_each(|example| *example = example.mirrored());
        drawn
    }

    fn gradient(&self, step: u64, threads: usize) -> (f32, Network) {
        let mut shares = map_numbered(SHARES, threads, |share| {
            let examples = self.draw(step * SHARES as u64 + share as u64);
            let pass = Pass::forward(&self.network, &examples);
            (pass.total(self.plan.loss), pass.backward(self.plan.loss))
        });
        let (mut loss, mut sum) = shares.pop().expect("a batch has shares");
        for (more_loss, more) in shares {
            loss += more_loss;
            for (sums, more) in sum.values_mut().zip(more.values()) {
                sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
            }
        }
        (loss, sum)
    }

    fn validate(&self) -> Option<Validation> {
        let count = self.examples.validation.len() as f32;
        let (mut loss, mut absolute, mut over) = (0.0, 0.0, 0);
        for examples in self.examples.validation.chunks(LARGEST_SHARE) {
            let pass = Pass::forward(&self.network, examples);
            loss += pass.total(self.plan.loss);
            absolute += pass.errors().map(f32::abs).sum::<f32>();
            over += pass.errors().filter(|&error| error > 0.0).count();
        }
        (count > 0.0).then_some(Validation {
            loss: loss / count,
            mean_absolute_error: absolute / count,
            share_overestimated: over as f32 / count,
        })
    }
}
