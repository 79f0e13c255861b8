//! Primary items and their options, ready for many searches by the faster engine that can take them.

use super::masks::Masks;
use super::planes::Planes;
use super::{Observer, Search};

pub(crate) struct Table(Engine);

enum Engine {
    Planes(Box<Planes>),
    Masks(Masks),
}

impl Table {
    /// `None` if neither engine can.
    pub fn new<O: Iterator<Item = usize>>(items: usize, options: impl Iterator<Item = O> + Clone) -> Option<Self> {
        let planes = Planes::new(items, options.clone()).map(Box::new).map(Engine::Planes);
        planes.or_else(|| Masks::new(items, options).map(Engine::Masks)).map(Self)
    }

    /// Searches for the covers that hold the `given` options. The observer is told of the others.
    pub fn search(&self, given: &[usize], observer: &mut dyn Observer) -> Search {
        match &self.0 {
            Engine::Planes(planes) => planes.search(given, observer),
            Engine::Masks(masks) => masks.search(given, observer),
        }
    }
}
