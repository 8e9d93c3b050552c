//! Files as users save them are read for what they are, or refused with a flag for each reading.
//!
//! A case in `tests/data/readings` is `COMMAND <<< FILE ==> OUTCOME`, where ` / ` parts the file's lines. The outcome is
//! a value; `--flag value; --other value` for a doubt; `refused: TEXT`; or `says: TEXT`.

use std::fs;

use tempfile::TempDir;

use crate::shell::shell;

/// The status, and all that was printed.
fn run(command: &str, bytes: &[u8]) -> (i32, String) {
    let folder = &TempDir::new().unwrap();
    fs::write(folder.path().join("file"), bytes).unwrap();
    shell(folder, &format!("$Q {command}"))
}

fn has_outcome(command: &str, bytes: &[u8], outcome: &str) -> bool {
    let gives =
        |flag: &str, value: &str| run(&format!("{command} file {flag} --value"), bytes) == (0, format!("{value}\n"));
    let (status, text) = run(&format!("{command} file"), bytes);
    if let Some(words) = outcome.strip_prefix("refused: ") {
        status == 2 && text.contains(words)
    } else if let Some(words) = outcome.strip_prefix("says: ") {
        status == 0 && text.contains(words)
    } else if outcome.starts_with("--") {
        let mut readings = outcome.split("; ").map(|reading| reading.rsplit_once(' ').unwrap());
        status == 2
            && readings.all(|(flag, value)| text.contains(flag.split(' ').next().unwrap()) && gives(flag, value))
    } else {
        gives("", outcome)
    }
}

fn check(cases: &str, least: usize) {
    let cases: Vec<&str> = cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(cases.len() >= least);
    let mut failures = String::new();
    for case in cases {
        let (command, rest) = case.split_once(" <<< ").unwrap();
        let (lines, outcome) = rest.split_once(" ==> ").unwrap();
        let file = lines.replace(" / ", "\n").replace("\\t", "\t") + "\n";
        if !has_outcome(command, file.as_bytes(), outcome) {
            failures += &format!("{case}\n{}\n", run(&format!("{command} file"), file.as_bytes()).1);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn tables() {
    check(include_str!("../data/readings/tables.txt"), 70);
}

#[test]
fn graphs() {
    check(include_str!("../data/readings/graphs.txt"), 60);
}

#[test]
fn boards_and_regions() {
    check(include_str!("../data/readings/boards.txt"), 25);
}

#[test]
fn exact_covers() {
    check(include_str!("../data/readings/exact-covers.txt"), 15);
}

#[test]
fn another_encoding_is_named_and_never_guessed() {
    for (encoding, bytes, name) in
        [("gbk", &b"\xd5\xc5,12,7\nBo,8,15"[..], "张"), ("windows-1252", b"Zo\xeb,12,7\nBo,8,15", "Zoë")]
    {
        assert!(has_outcome("assign", bytes, "refused: --encoding"));
        assert!(has_outcome(&format!("assign --encoding {encoding}"), bytes, &format!("says: {name}")));
    }
    assert!(has_outcome("assign --encoding runes", b"1", "refused: not an encoding"));
}
