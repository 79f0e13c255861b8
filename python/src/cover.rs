//! An exact cover, as Python gives it.

use std::io::Cursor;

use bincube::Error;
use bincube::cover::Instance;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

#[derive(FromPyObject)]
pub enum CoverSource {
    Text(PyBackedBytes),
    /// The primary items, the secondary items and the options.
    Lists(Vec<String>, Vec<String>, Vec<Vec<String>>),
}

impl CoverSource {
    pub fn read(self) -> Result<Instance, Error> {
        match self {
            Self::Text(bytes) => Instance::read(Cursor::new(bytes.to_vec())),
            Self::Lists(primary, secondary, options) => Instance::new(&primary, &secondary, &options),
        }
    }
}
