//! The native half of the Python package. It only converts: `bincube/_native.pyi` has its types.

mod call;
mod cover;
mod fifteen;
mod marker;
mod puzzle;
mod rows;
mod setting;
mod solver;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| bincube::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::call::Undecided;
    #[pymodule_export]
    use super::fifteen::{SlidingSolver, evaluate_board, random_boards, train_network, write_dataset};
    #[pymodule_export]
    use super::marker::{Marker, check_certificate};
    #[pymodule_export]
    use super::puzzle::{Puzzle, Reader};
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::setting::{generate, make_book};
    #[pymodule_export]
    use super::solver::{Report, Round, Solver};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
