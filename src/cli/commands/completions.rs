use anyhow::Result;
use clap::CommandFactory;

use super::Cli;
use crate::cli::exit::Exit;
use crate::cli::output::Output;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    // clap_complete panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "bincube", &mut script);
    Output::open(None)?.write_whole(|out| out.write_all(&script))?;
    Ok(Exit::Done)
}
