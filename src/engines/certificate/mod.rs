//! A proof of a verdict that can be checked without a solver. `docs/certificates.md` has the format.

mod check;
mod prove;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::text::fault::{Fault, fault};
pub(crate) use check::check;
pub(crate) use prove::{prove, prove_optimal};

const FORMAT: &str = "bincube-certificate";
const VERSION: u32 = 1;
/// Only for the verdict `optimal`, so that older checkers can read all others.
const OPTIMUM_VERSION: u32 = 2;
#[cfg(feature = "cli")]
pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;

/// Grids are lists of digits in reading order, with 0 for an empty cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Certificate {
    format: String,
    version: u32,
    variant: String,
    clues: Vec<u8>,
    pub verdict: String,
    /// Its line of rule text.
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
    solutions: Vec<Vec<u8>>,
    /// In depth-first order: after a branch come its x = 1 subtree, then its x = 0 subtree.
    tree: Vec<Step>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    /// A variable's name.
    Branch(String),
    /// The constraints, times their multipliers, add up to "… ≤ `rhs`", which can't hold.
    Leaf { rhs: i64, multipliers: BTreeMap<String, i64> },
}

#[derive(Deserialize)]
struct Heading {
    format: Option<String>,
    version: Option<u32>,
}

pub(crate) enum Unreadable {
    /// Not a certificate that this version knows.
    Foreign(Fault),
    /// One of ours, with parts missing or of the wrong kind.
    Damaged(Fault),
}

impl Certificate {
    pub fn from_json(text: &str) -> Result<Self, Unreadable> {
        let whole = serde_json::from_str::<Self>(text);
        let heading = match &whole {
            Ok(certificate) => Heading { format: Some(certificate.format.clone()), version: Some(certificate.version) },
            Err(_) => serde_json::from_str(text)
                .map_err(|error| Unreadable::Foreign(fault!("this is not a certificate: {error}")))?,
        };
        match (heading.format.as_deref(), heading.version) {
            (Some(FORMAT), Some(VERSION | OPTIMUM_VERSION)) => {
                whole.map_err(|error| Unreadable::Damaged(fault!("{error}")))
            }
            (Some(FORMAT), Some(version)) => Err(Unreadable::Foreign(fault!(
                "this certificate has version {version}, but this bincube reads versions {VERSION} and {OPTIMUM_VERSION}"
            ))),
            _ => Err(Unreadable::Foreign(fault!(
                "this is not a certificate: it lacks \"format\": \"{FORMAT}\" or a \"version\""
            ))),
        }
    }

    /// One step of the tree on each line.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(self).expect("a certificate has only string keys");
        let (head, tree) = json.rsplit_once(",\"tree\":").expect("the tree is the last field");
        format!(
            "{head},\n\"tree\":{}\n",
            tree.replace("{\"branch\":", "\n{\"branch\":").replace("{\"leaf\":", "\n{\"leaf\":")
        )
    }

    pub fn leaves(&self) -> usize {
        self.tree.iter().filter(|step| matches!(step, Step::Leaf { .. })).count()
    }
}
