//! Results as they are printed.

pub mod candidates;
pub mod comparison;
pub mod comparison_page;
pub mod costs;
pub mod covers;
pub mod evaluation;
pub mod experiment;
pub mod facts;
pub mod feedback;
pub mod gradebook;
pub mod lesson;
pub mod moves;
pub mod optimum;
pub mod rating;
pub mod redundancy;
pub mod repair;
pub mod report;
