use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const QIPAN: &str = env!("CARGO_BIN_EXE_qipan");

/// Runs a shell line in `folder`, with `$Q` for the command. Returns the status, and both outputs.
pub fn shell(folder: &TempDir, line: &str) -> (i32, String) {
    let output = Command::new("sh")
        .args(["-c", line])
        .env("Q", QIPAN)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

pub fn expect(folder: &TempDir, line: &str, status: i32, text: &str) {
    let found = shell(folder, line);
    assert!(found.0 == status && found.1.contains(text), "{line} gave {found:?}");
}
