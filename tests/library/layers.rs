//! Imports point one way, and the library reads no clock and prints nothing.

use std::fs;
use std::path::{Path, PathBuf};

const MAY_IMPORT: [(&str, &[&str]); 7] = [
    ("model", &[]),
    ("engine", &["model"]),
    ("verify", &["model"]),
    ("solve", &["engine", "model"]),
    ("format", &["model"]),
    ("draw", &["model"]),
    ("judge", &["draw", "format", "solve", "verify", "engine", "model"]),
];

pub fn sources(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .collect()
}

#[test]
fn imports_follow_the_layers() {
    let mut imports = 0;
    for (layer, allowed) in MAY_IMPORT {
        for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let code: String = fs::read_to_string(&path)
                .unwrap()
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                .flat_map(|line| [line, "\n"])
                .collect();
            let words: Vec<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            for target in
                code.split("crate::").skip(1).map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap())
            {
                assert!(target == layer || allowed.contains(&target), "{} imports {target}", path.display());
                imports += 1;
            }
            let shared =
                [".step(", ".open_step(", "board.walk(", ".laid(", ".orientations(", ".all_leaps(", "tile.worth("];
            let borrowed = shared.into_iter().find(|call| layer == "verify" && code.contains(call));
            assert_eq!(borrowed, None, "{} shares geometry with the solvers", path.display());
            let banned = ["Instant", "SystemTime", "println", "eprintln", "env", "fs"]
                .into_iter()
                .chain(["Board", "Cell", "Piece"].into_iter().filter(|_| layer == "engine"));
            banned.for_each(|word| assert!(!words.contains(&word), "{} uses {word}", path.display()));
        }
    }
    assert!(imports > 100);
}

#[test]
fn every_engine_file_names_its_oracle() {
    let engine = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine");
    for path in sources(&engine).into_iter().filter(|path| *path != engine.join("mod.rs")) {
        let code = fs::read_to_string(&path).unwrap();
        assert!(
            code.lines().take_while(|line| line.starts_with("//!")).any(|line| line.contains("Checked")),
            "{}",
            path.display()
        );
    }
}
