//! The `bincube` program: arguments in, results out.

mod args;
mod batch;
mod bug_report;
mod class;
mod commands;
mod covers;
mod destination;
mod exit;
mod guard;
mod input;
mod marks;
mod messages;
mod objective;
mod output;
mod paper;
mod prompt;
mod proof_files;
mod puzzles;
mod sheet;
mod text;
mod views;
mod writer;

use std::ffi::OsString;
use std::process::ExitCode;

use exit::Exit;

/// Runs the program.
pub fn main() -> ExitCode {
    run(std::env::args_os()).into()
}

/// The same with these arguments, of which the first is the program's name. Returns the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    views::facts::remember_command(&arguments);
    match commands::run(commands::parse(arguments)) {
        Ok(exit) => exit.into(),
        Err(error) if output::is_closed_pipe(&error) => Exit::Done.into(),
        Err(error) => {
            messages::error(&format!("{error:#}"));
            Exit::BadInput.into()
        }
    }
}
