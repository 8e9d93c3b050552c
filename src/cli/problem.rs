//! Finding the contest problem that an argument names.

use std::path::Path;

use super::session::Session;
use super::{Failure, LIMIT, Result, files};
use crate::judge::{self, Judge};
use crate::{Error, ErrorKind};

/// A built-in problem by its name, or one of the user's own by its file.
pub fn find(name: &str, session: &Session) -> Result<Judge> {
    let path = Path::new(name);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Ok(judge::find(name)?.clone());
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    files::parse(path, session, |text| Judge::from_toml_with(&stem, text, |name| text_beside(path, name, session)))
}

/// A problem's other files go by its own folder, since a contest system runs its checker from anywhere.
fn text_beside(problem: &Path, name: &str, session: &Session) -> crate::Result<Option<String>> {
    let path = problem.with_file_name(name);
    let text = path.is_file().then(|| files::parse(&path, session, |text| Ok(text.to_owned())));
    text.transpose().map_err(|Failure(status, message)| {
        Error::of(if status == LIMIT { ErrorKind::Limit } else { ErrorKind::Input }, message)
    })
}
