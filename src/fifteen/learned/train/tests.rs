use std::collections::HashSet;

use super::*;
use crate::fifteen::Goal;
use crate::fifteen::dataset::Recipe;
use crate::fifteen::heuristic::LinearConflict;
use crate::fifteen::learned::Guesser;
use crate::fifteen::learned::network::inputs;
use crate::fifteen::notation::Entry;
use crate::fifteen::search::{Effort, Estimator, Updated, best_first};

fn examples(rows: u64) -> Examples {
    let (mut examples, mut bound) = (Examples::default(), Updated(LinearConflict::new(Shape::FIFTEEN)));
    let boards = (0..rows).map(|index| Recipe { seed: 1, walk: Some(30), with_moves: true }.board(index));
    for board in boards {
        let effort = Effort { margin: Some(0.0), ..Effort::USUAL };
        let frame = Goal::Last.frame(Shape::FIFTEEN).unwrap();
        let moves = best_first::<u64>(frame.standard(board), &mut bound, effort, Deadline::default()).moves.unwrap();
        let letters = moves.iter().map(|&direction| frame.users_move(direction).letter()).collect();
        let entry = Entry { board, cost: Some(moves.len() as u32), moves: Some(letters), goal: None };
        examples.add(along_path(&entry, &bound.0).unwrap());
    }
    examples
}

fn trainer(loss: Loss, epochs: u32) -> Trainer {
    Trainer::new(Plan { hidden: vec![64, 32], loss, epochs, seed: 1, bootstrap: None }, examples(2000)).unwrap()
}

fn finish(trainer: &mut Trainer, threads: usize) -> Validation {
    while !trainer.is_finished() {
        trainer.run_epoch(threads, Deadline::default(), |_| {}).unwrap();
    }
    trainer.validate().unwrap()
}

#[test]
fn a_tiny_network_learns_and_the_asymmetric_loss_overestimates_less() {
    let mut plain = trainer(Loss::Squared, 12);
    let squared = finish(&mut plain, 1);
    let truths: Vec<f32> = plain.examples.validation.iter().map(|example| example.excess).collect();
    let mean = truths.iter().sum::<f32>() / truths.len() as f32;
    let variance = truths.iter().map(|truth| (truth - mean).powi(2)).sum::<f32>() / truths.len() as f32;
    assert!(squared.loss < 0.6 * variance, "{squared:?} against {variance}");
    let asymmetric = finish(&mut trainer(Loss::Asymmetric(0.7), 12), 1);
    assert!(asymmetric.share_overestimated < squared.share_overestimated - 0.15, "{asymmetric:?} {squared:?}");
}

#[test]
fn resuming_on_other_threads_gives_the_same_bytes() {
    let mut whole = trainer(Loss::Squared, 2);
    whole.run_epoch(1, Deadline::default(), |_| {}).unwrap();
    let checkpoint = whole.checkpoint();
    assert!(Checkpoint::from_bytes(&checkpoint).unwrap().is_unfinished());
    let plan = whole.plan.clone();
    let resume = |rows| Checkpoint::from_bytes(&checkpoint).unwrap().resume(plan.clone(), examples(rows));
    let mut resumed = resume(2000).unwrap();
    finish(&mut whole, 1);
    finish(&mut resumed, 3);
    assert!(whole.product() == resumed.product());
    assert_eq!(resume(1999).err().unwrap().to_string(), "it was made from other data");
}

#[test]
fn a_network_teaches_itself_and_resumes_to_the_same_bytes() {
    let bootstrap = Some(Bootstrap { size: Shape::EIGHT, boards: 300 });
    let plan = Plan { hidden: vec![64, 32], epochs: 24, bootstrap, ..Plan::self_taught() };
    let mut whole = Trainer::new(plan.clone(), Examples::default()).unwrap();
    (0..20).for_each(|_| _ = whole.run_epoch(1, Deadline::default(), |_| {}).unwrap());
    let mut resumed = Checkpoint::from_bytes(&whole.checkpoint()).unwrap().resume(plan, Examples::default()).unwrap();
    for (trainer, threads) in [(&mut whole, 1), (&mut resumed, 3)] {
        (0..4).for_each(|_| _ = trainer.run_epoch(threads, Deadline::default(), |_| {}).unwrap());
    }
    assert!(whole.product() == resumed.product());

    let (mut guesser, mut bound) = (Guesser::new(&whole.network), Updated(LinearConflict::new(Shape::EIGHT)));
    let (mut learned_error, mut bound_error) = (0.0, 0.0);
    for index in 0..50 {
        let board = crate::fifteen::dataset::shuffled(
            crate::fifteen::board::Board::solved(Shape::EIGHT),
            &mut Random::new(9, index),
        );
        let cost = best_first::<u64>(board, &mut bound, Effort::USUAL, Deadline::default()).moves.unwrap().len() as f32;
        let estimate = guesser.estimate(board.tiles);
        learned_error += (estimate.guess - cost).abs();
        bound_error += cost - f32::from(estimate.bound);
    }
    assert!(learned_error < 0.5 * bound_error, "{learned_error} against {bound_error}");
}

#[test]
fn no_validation_board_is_trained_on_even_as_a_reflection() {
    let Examples { training, validation, .. } = trainer(Loss::Squared, 1).examples;
    let trained: HashSet<_> =
        training.iter().flat_map(|example| [example.tiles, example.mirrored(Shape::FIFTEEN).tiles]).collect();
    assert!(validation.len() > 50 && validation.iter().all(|example| !trained.contains(&{ example.tiles })));
}

#[test]
fn training_and_inference_give_the_same_output() {
    let (network, batch) = (Network::built_in(Shape::FIFTEEN).unwrap(), &examples(20).training[..]);
    let mut guesser = Guesser::new(network);
    for (example, error) in batch.iter().zip(Pass::forward(network, batch).errors()) {
        guesser.open(example.tiles);
        assert!((guesser.output([0, 0]) - example.excess - error).abs() < 1e-3);
    }
}

/// The loss by its definition, in double precision, with one weight moved by `nudge`.
fn plain_loss(network: &Network, batch: &[Example], a: f64, moved: [usize; 2], nudge: f64) -> f64 {
    let mut arrays: Vec<Vec<f64>> = network.values().map(|array| array.iter().map(|&x| x.into()).collect()).collect();
    arrays[moved[0]][moved[1]] += nudge;
    let loss = |example: &Example| {
        let mut values = vec![0.0f64; 256];
        inputs(network.shape, example.tiles).for_each(|input| values[input] = 1.0);
        for layer in arrays.chunks(2) {
            let mut sums = layer[1].clone();
            for (value, row) in values.iter().zip(layer[0].chunks(sums.len())) {
                sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value.max(0.0) * weight);
            }
            values = sums;
        }
        let error = values[0] - f64::from(example.excess);
        (error * (error.signum() + a)).powi(2)
    };
    batch.iter().map(loss).sum()
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    const NUDGE: f64 = 1e-7;
    let mut random = Random::new(1, 0);
    let (network, batch) =
        (Network::random(Shape::FIFTEEN, &[64, 32, 32], 1.0, &mut random), &examples(20).training[..24]);
    for (loss, a) in [(Loss::Squared, 0.0), (Loss::Asymmetric(0.5), 0.5)] {
        let gradient = Pass::forward(&network, batch).backward(loss);
        for (array, slopes) in gradient.values().enumerate() {
            assert!(slopes.iter().any(|&slope| slope != 0.0));
            for at in (0..30).map(|_| random.below(slopes.len())) {
                let [up, down] = [NUDGE, -NUDGE].map(|nudge| plain_loss(&network, batch, a, [array, at], nudge));
                let expected = (up - down) / (2.0 * NUDGE);
                assert!((f64::from(slopes[at]) - expected).abs() <= 1e-3 * (1.0 + expected.abs()), "{array} {at}");
            }
        }
    }
}
