//! Keeps a command from writing over a file that it reads, under whatever names the two are given.

use std::fs::{self, Metadata};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Output,
}

/// The device and the inode.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = std::path::PathBuf;

static CLAIMS: Mutex<Vec<(Identity, Role)>> = Mutex::new(Vec::new());

#[cfg(unix)]
fn identity(_: &Path, file: &Metadata) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path, _: &Metadata) -> Option<Identity> {
    fs::canonicalize(path).ok()
}

/// Fails if the same plain file has the other role already. Only a plain file has content to lose.
pub fn claim(path: &Path, role: Role) -> Result<()> {
    let file = fs::metadata(path).ok().filter(Metadata::is_file);
    let Some(identity) = file.and_then(|file| identity(path, &file)) else { return Ok(()) };
    let mut claims = CLAIMS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_free = !claims.iter().any(|(known, other)| *other != role && *known == identity);
    let shown = || fs::canonicalize(path).unwrap_or_else(|_| path.into());
    ensure!(is_free, "{} is both an input and the output; write to another file", shown().display());
    claims.push((identity, role));
    Ok(())
}

/// For a shell's `<`, `>` or `>>`.
pub fn claim_standard_stream(role: Role) -> Result<()> {
    claim(Path::new(if role == Role::Input { "/dev/stdin" } else { "/dev/stdout" }), role)
}
