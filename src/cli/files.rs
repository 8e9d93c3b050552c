//! Reading inputs within the budget, and writing outputs whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::session::Session;
use super::{Failure, LIMIT, Result};
use qipan_model::{Phrase, phrase};

/// The longest text file. A stream that never ends is refused here.
const MAX_TEXT: u64 = 1 << 30;

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Does something with a file, and names the file in any failure.
pub fn about<T>(path: &Path, action: impl FnOnce() -> Result<T>) -> Result<T> {
    action().map_err(|failure| failure.within(Phrase::text(name(path))))
}

/// A file's bytes, or standard input's for `-`.
pub fn bytes(path: &Path, session: &Session) -> Result<Vec<u8>> {
    let limit = MAX_TEXT.min(session.memory);
    let (input, len): (Box<dyn Read>, u64) = match path == Path::new("-") {
        true => (Box::new(io::stdin()), 0),
        false => (Box::new(File::open(path)?), fs::metadata(path)?.len()),
    };
    let mut bytes = Vec::with_capacity(len.min(limit) as usize + 1);
    if len > limit || input.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Failure(
            LIMIT,
            phrase!("it is longer than {limit} bytes, the most that is read with this memory budget", limit),
        ));
    }
    Ok(bytes)
}

/// Parses a text file.
pub fn parse<T>(path: &Path, session: &Session, parse: impl FnOnce(&str) -> crate::Result<T>) -> Result<T> {
    about(path, || Ok(parse(&session.decoding.decode(&bytes(path, session)?)?)?))
}

/// The folder of the file that `path` leads to, and a hidden name in it with this ending.
pub fn hidden_beside(path: &Path, ending: &str) -> (PathBuf, String) {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    (folder.into(), format!(".{}.{ending}", path.file_name().unwrap_or_default().display()))
}

/// Writes a file beside the old one, and puts it in place only when it is safely on disk.
///
/// Under a lock the new file has one fixed name, so that killed runs do not pile up leftovers.
pub fn replace(path: &Path, is_locked: bool, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return write(&mut File::create(path)?);
    }
    let (folder, name) = hidden_beside(path, "qipan-new");
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if is_locked {
        let _ = fs::remove_file(folder.join(&name));
    }
    let mut builder = tempfile::Builder::new();
    let new = builder
        .prefix(&name)
        .rand_bytes(if is_locked { 0 } else { 6 })
        .make_in(folder, |path| File::create_new(path))?;
    let mut out = BufWriter::new(new.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    Ok(new.persist(&path).map(drop)?)
}

pub fn save(path: &Path, text: &str) -> Result<()> {
    about(path, || Ok(replace(path, false, |out| out.write_all(text.as_bytes()))?))
}
