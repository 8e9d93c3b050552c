//! The file that keeps a count's progress, and the lock that keeps a second run off it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{Error, Ledger, Share, format};
use qipan_model::phrase;

use super::{Failure, Result, files, warn};

pub const DEFAULT_INTERVAL: Duration = Duration::from_secs(10);

pub fn read_share(path: &Path) -> Result<Share> {
    files::about(path, || {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        // A pipe has no length.
        match metadata.is_file() {
            true => Ok(format::read_share_from(BufReader::new(file), metadata.len())?),
            false => Ok(format::read_share(&fs::read(path)?)?),
        }
    })
}

/// Makes `ledger` resume from the file, if there is one, and save to it. It holds the lock until it is dropped.
pub fn attach(mut ledger: Ledger, path: &Path, interval: Duration) -> Result<Ledger> {
    let lock = files::about(path, || Lock::take(path))?;
    if path.exists() {
        ledger = ledger.resume(read_share(path)?)?;
    }
    let path = path.to_owned();
    let saved_at = Arc::new(Mutex::new(Instant::now()));
    let last_save = saved_at.clone();
    let save = move |share: &Share| {
        let written = files::replace(&path, lock.is_some(), |out| format::write_share(out, share));
        *saved_at.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        written.map_err(|error| {
            Error::limit(phrase!(
                "cannot save {path}: {error}; any earlier checkpoint is still whole",
                path = path.display(),
                error
            ))
        })
    };
    Ok(ledger.saving(move || last_save.lock().is_ok_and(|time| time.elapsed() >= interval), save))
}

/// On a file beside the checkpoint, which is itself replaced at every save. The system releases it however the run ends.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// `None` on a file system that has no locks.
    fn take(checkpoint: &Path) -> Result<Option<Self>> {
        let (folder, name) = files::hidden_beside(checkpoint, "qipan-lock");
        let path = folder.join(name);
        loop {
            let file = File::options().append(true).create(true).open(&path)?;
            match file.try_lock() {
                // The last holder may have removed the file after this run opened it.
                Ok(()) if is_linked(&file)? => return Ok(Some(Self { path, _file: file })),
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    return Err(Failure::input(phrase!("another run is using this checkpoint")));
                }
                Err(TryLockError::Error(error)) => {
                    warn(phrase!("the checkpoint cannot be locked ({error}); let only one run use it", error));
                    return Ok(None);
                }
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if cfg!(unix) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(unix)]
fn is_linked(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 0)
}

#[cfg(not(unix))]
fn is_linked(_: &File) -> io::Result<bool> {
    Ok(true)
}
