use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::boards;
use crate::cli::args::{SeedArgs, ThreadArgs};
use crate::cli::batch::{Batch, Entry};
use crate::cli::exit::Exit;
use crate::cli::messages::{self, Progress};
use crate::cli::output::Output;
use crate::cli::text::with_flags;
use crate::fifteen::board::Shape;
use crate::fifteen::heuristic::LinearConflict;
use crate::fifteen::learned::file;
use crate::fifteen::learned::train::{
    Bootstrap, Checkpoint, Examples, Loss, Plan, Score, Trainer, along_path, check_hidden_widths,
};
use crate::fifteen::notation::Sizes;
use crate::text::words::{counted, thousands};
use crate::work::deadline::Deadline;

const USUAL_ASYMMETRY: f32 = 0.4;

#[derive(clap::Args)]
pub struct Args {
    /// Boards with their optimal costs, as `fifteen dataset` writes them
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["size", "boards"])]
    data: Vec<OsString>,
    /// Without --data, the network teaches itself on boards of this shape [default: 5x5]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Shape>,
    /// The boards that it scrambles for each epoch [default: 8000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    boards: Option<u32>,
    /// Squared error, or a loss that punishes overestimates [default: mse]
    #[arg(long, value_enum)]
    loss: Option<LossArg>,
    /// The a of the asymmetric loss d²(sign d + a)², from 0 to below 1 [default: 0.4]
    #[arg(long, value_name = "A", value_parser = asymmetry, allow_negative_numbers = true)]
    asymmetry: Option<f32>,
    /// The widths of the hidden layers [default: 512,128,64, or without --data 384,64,32]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    layers: Option<Vec<usize>>,
    /// An epoch draws as many examples as there are, and ends with a checkpoint [default: 10, or without --data 2400]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    epochs: Option<u32>,
    /// Go on from NETWORK.checkpoint, with the settings that it was started with
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// The safetensors file to write
    #[arg(short, long, value_name = "NETWORK")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LossArg {
    Mse,
    Asymmetric,
}

fn asymmetry(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|a| (0.0..1.0).contains(a)).ok_or("expected a number from 0 to below 1")
}

/// What the flags say, and for the rest what an earlier run had, or the defaults.
fn plan(args: &Args, earlier: Option<&Plan>) -> Result<Plan> {
    let loss = match (args.loss, earlier.map_or(Loss::Squared, |plan| plan.loss)) {
        (None | Some(LossArg::Asymmetric), Loss::Asymmetric(a)) => Loss::Asymmetric(args.asymmetry.unwrap_or(a)),
        (Some(LossArg::Asymmetric), _) => Loss::Asymmetric(args.asymmetry.unwrap_or(USUAL_ASYMMETRY)),
        _ => Loss::Squared,
    };
    ensure!(loss != Loss::Squared || args.asymmetry.is_none(), "--asymmetry goes with --loss asymmetric");
    let usual = match args.data[..] {
        [] => Plan::self_taught(),
        _ => Plan::from_data(),
    };
    let before = earlier.unwrap_or(&usual);
    let hidden = args.layers.as_ref().unwrap_or(&before.hidden).clone();
    let epochs = args.epochs.unwrap_or(before.epochs);
    check_hidden_widths(&hidden).context("--layers")?;
    ensure!(
        earlier.is_none_or(|plan| plan.bootstrap.is_some() || !args.data.is_empty()),
        "the run was started with --data, and needs it again"
    );
    let Bootstrap { size, boards } =
        before.bootstrap.unwrap_or(Bootstrap { size: Shape::TWENTY_FOUR, boards: Bootstrap::USUAL_BOARDS });
    let bootstrap = args
        .data
        .is_empty()
        .then(|| Bootstrap { size: args.size.unwrap_or(size), boards: args.boards.unwrap_or(boards) });
    let seed = args.seed.seed.or(earlier.map(|plan| plan.seed)).unwrap_or_else(SeedArgs::draw);
    Ok(Plan { hidden, loss, epochs, seed, bootstrap })
}

/// `None` if a row is bad. All such rows are reported first.
fn read_examples(args: &Args) -> Result<Option<Examples>> {
    let mut batch = Batch::writing_to(None)?;
    let mut examples = Examples::default();
    let bound = LinearConflict::new(Shape::FIFTEEN);
    if args.data.is_empty() {
        return Ok(Some(examples));
    }
    let rows = boards(&args.data, Sizes::default())?;
    batch.run(
        rows,
        args.threads.count(),
        move |_, entry| along_path(&entry, &bound),
        |batch, source, outcome| {
            match outcome {
                Ok(Ok(path)) => examples.add(path),
                Ok(Err(cause)) => batch.add(source, Entry::unreadable(cause))?,
                Err(_) => {}
            }
            Ok(())
        },
    )?;
    Ok((batch.finish()? == Exit::Done).then_some(examples))
}

fn save(path: &Path, bytes: Vec<u8>) -> Result<()> {
    let mut output = Output::open(Some(path))?;
    output.print(bytes)?;
    output.finish()
}

const CURVE_HEADER: &str = "epoch  training loss  validation loss  mean |error|  overestimated\n";

const SEARCHES_HEADER: &str = "epoch  training loss  test boards solved  mean length\n";

/// A network that teaches itself has a line only for the epochs that end with a test.
fn curve_line(plan: &Plan, epoch: usize, Score { training_loss, validation, searches }: Score) -> String {
    if plan.bootstrap.is_some() {
        let Some(searches) = searches else { return String::new() };
        let length = searches.mean_length.map_or("-".into(), |length| format!("{length:.1}"));
        return format!("{epoch:5}  {training_loss:13.3}  {:17.0}%  {length:>11}\n", 100.0 * searches.share_solved);
    }
    let [loss, error, over] = validation.map_or([(); 3].map(|()| "-".into()), |it| {
        [
            format!("{:.3}", it.loss),
            format!("{:.3}", it.mean_absolute_error),
            format!("{:.1}%", 100.0 * it.share_overestimated),
        ]
    });
    format!("{epoch:5}  {training_loss:13.3}  {loss:>15}  {error:>12}  {over:>13}\n")
}

pub fn run(args: Args) -> Result<Exit> {
    ensure!(args.output != Path::new("-"), "-o must name a file");
    let mut checkpoint_path = args.output.clone().into_os_string();
    checkpoint_path.push(".checkpoint");
    let checkpoint_path = PathBuf::from(checkpoint_path);
    let cannot_resume = || format!("can't resume from {}", checkpoint_path.display());
    let read = || Checkpoint::from_bytes(&file::load(&checkpoint_path)?);
    let checkpoint = args.resume.then(read).transpose().with_context(cannot_resume)?;
    let plan = plan(&args, checkpoint.as_ref().map(|checkpoint| &checkpoint.plan))?;
    ensure!(
        args.resume || !read().is_ok_and(|earlier| earlier.is_unfinished()),
        "{} holds an unfinished run; add --resume, or remove it to start again",
        checkpoint_path.display()
    );
    Output::open(Some(&args.output)).and(Output::open(Some(&checkpoint_path)))?;
    let refusal = |cause| anyhow!("{}: {}", cannot_resume(), with_flags(&cause));
    checkpoint.iter().try_for_each(|checkpoint| checkpoint.check(&plan)).map_err(refusal)?;
    let Some(examples) = read_examples(&args)? else {
        messages::error("nothing was trained; mend or remove the rows above");
        return Ok(Exit::BadInput);
    };
    let mut trainer = match checkpoint {
        Some(checkpoint) => checkpoint.resume(plan.clone(), examples).map_err(refusal)?,
        None => Trainer::new(plan.clone(), examples)?,
    };
    let done = trainer.curve.len();
    let epochs = plan.epochs as usize;
    let [training, validation] = trainer.examples.counts();
    messages::note(&match plan.bootstrap {
        Some(Bootstrap { size, boards }) => format!(
            "the network teaches itself on {size}, with {} in each of {}",
            counted(boards.into(), "new board"),
            counted(epochs as u64, "epoch")
        ),
        None => format!(
            "training on {} and their reflections, validating on {}",
            counted(training, "board"),
            thousands(validation)
        ),
    });

    let mut curve = Output::open(None)?;
    curve.print(if plan.bootstrap.is_some() { SEARCHES_HEADER } else { CURVE_HEADER })?;
    for (&score, epoch) in trainer.curve.iter().zip(1..) {
        curve.print(curve_line(&plan, epoch, score))?;
    }
    let steps = trainer.steps_an_epoch();
    let progress = Progress::new(Some(steps * (epochs - done) as u64));
    curve.flush()?;
    let watch = |step: u64| {
        let message = || format!("epoch {} of {epochs}", step.div_ceil(steps));
        progress.update(step - steps * done as u64, message)
    };
    trainer.train(args.threads.count(), Deadline::default(), watch, |trainer, score| {
        save(&checkpoint_path, trainer.checkpoint())?;
        curve.print(curve_line(&plan, trainer.curve.len(), score))?;
        curve.flush()
    })?;
    save(&args.output, trainer.product())?;
    curve.finish().map(|()| Exit::Done)
}
