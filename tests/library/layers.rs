//! What the compiler cannot enforce about the layers: the library reads no clock and prints nothing.

use std::fs;
use std::path::{Path, PathBuf};

pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Each file under a folder of the repository, without its comments.
fn code(folder: &str) -> Vec<(PathBuf, String)> {
    let uncommented = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    assert!(files.len() > 5);
    files.into_iter().map(|path| (path.clone(), uncommented(&path))).collect()
}

#[test]
fn the_library_has_no_clock_no_files_and_no_output() {
    for (path, code) in code("crates") {
        let mut words = code.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
        let banned = words.find(|word| ["Instant", "SystemTime", "println", "eprintln", "env", "fs"].contains(word));
        assert_eq!(banned, None, "{}", path.display());
    }
}

#[test]
fn the_checker_shares_no_geometry_with_the_solvers() {
    let shared = [".step(", ".open_step(", "board.walk(", ".laid(", ".orientations(", ".all_leaps(", "tile.worth("];
    for (path, code) in code("crates/verify") {
        assert_eq!(shared.into_iter().find(|call| code.contains(call)), None, "{}", path.display());
    }
}
