//! Finding the contest problem that an argument names.

use std::path::Path;

use super::session::Session;
use super::{Result, files};
use crate::judge::{self, Judge};

/// A built-in problem by its name, or one of the user's own by its file.
pub fn find(name: &str, session: &Session) -> Result<Judge> {
    let path = Path::new(name);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Ok(*judge::find(name)?);
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    files::parse(path, session, |text| Judge::from_toml(&stem, text))
}
