//! Files that the command writes: pictures, parts and checkpoints.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::shell::{QIPAN, expect, shell};

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = &TempDir::new().unwrap();
    expect(folder, "echo old > a.svg; ulimit -f 1; $Q place knight 40x40 --value --svg a.svg", 3, "a.svg");
    assert_eq!(shell(folder, "cat a.svg; ls -A").1, "old\na.svg\n");
}

#[test]
fn a_killed_count_resumes_and_a_foreign_checkpoint_is_left_alone() {
    let (folder, question) = (&TempDir::new().unwrap(), "count colourings 22x22 --run 3 --value");
    let (path, mut killed) = (folder.path().join("saved"), 0);
    for signal in ["KILL", "INT", "KILL", "TERM"] {
        let before = fs::read(&path).ok();
        let mut child = Command::new(QIPAN)
            .args(question.split(' '))
            .args(["--checkpoint-every", "0", "--checkpoint"])
            .arg(&path)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while fs::read(&path).ok() == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        if child.try_wait().unwrap().is_none() {
            shell(folder, &format!("kill -s {signal} {}", child.id()));
        }
        killed += usize::from(!child.wait().unwrap().success());
    }
    assert!(killed >= 2);
    let saved = fs::read(&path).unwrap();
    expect(folder, "$Q count colourings 21x22 --run 3 --checkpoint saved", 2, "another question");
    expect(folder, &format!("ulimit -f 1; $Q {question} --checkpoint saved --checkpoint-every 0"), 3, "cannot save");
    assert!(fs::read(&path).unwrap() == saved);
    assert_eq!(shell(folder, &format!("$Q {question} --checkpoint saved")), shell(folder, &format!("$Q {question}")));
}

/// Starts a count that takes minutes, and waits until it holds the checkpoint `saved`.
const LONG_RUN: &str = "$Q count colourings 26x900 --run 3 --mod 7 --checkpoint saved --checkpoint-every 9999 & run=$!
    until [ -e .saved.qipan-lock ]; do sleep 0.01; done; sleep 0.5";

#[test]
fn a_checkpoint_serves_one_run_at_a_time() {
    let folder = &TempDir::new().unwrap();
    let second = "$Q count colourings 26x900 --run 3 --mod 7 --checkpoint saved --time-limit 5";
    expect(folder, &format!("{LONG_RUN}; {second}; status=$?; kill -9 $run; wait; exit $status"), 2, "another run");
    // The system released the lock of the killed run.
    expect(folder, "$Q count colourings 4x4 --run 3 --checkpoint saved --value", 0, "8100");
}

#[test]
fn two_signals_at_once_still_save() {
    let folder = &TempDir::new().unwrap();
    shell(folder, &format!("{LONG_RUN}; kill $run; sleep 0.001; kill $run; wait"));
    assert_eq!(shell(folder, "ls -A").1, "saved\n");
}

#[test]
fn parts_merge_as_powershell_saves_them() {
    let folder = &TempDir::new().unwrap();
    let part = |index| shell(folder, &format!("$Q count colourings 4x4 --run 3 --shard {index}/2 2>/dev/null")).1;
    let wide = format!("\u{feff}{}", part(2).replace('\n', "\r\n"));
    fs::write(folder.path().join("1"), part(1).replace('\n', "\r\n")).unwrap();
    fs::write(folder.path().join("2"), wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).unwrap();
    expect(folder, "$Q merge 1 2 --value", 0, "8100");
}

/// Every part and checkpoint of `tests/data/format-1/counts` gives its count, and none is written over with less.
#[test]
fn the_work_that_a_release_stored_opens_whole() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1/counts");
    let questions = fs::read_to_string(stored.join("questions.txt")).unwrap();
    let mut half_finished = 0;
    for line in questions.lines().filter(|line| !line.starts_with('#')) {
        let [name, question, digits] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let folder = &TempDir::new().unwrap();
        let copy = |kind: &str| fs::copy(stored.join(format!("{name}.{kind}")), folder.path().join(kind)).is_ok();
        let gives_the_count = |command: &str| expect(folder, &format!("{command} --json"), 0, &format!("{digits}\""));
        assert!(copy("part-1") && copy("part-2") && copy("finished"), "{name}");

        gives_the_count("$Q merge part-1 part-2");
        gives_the_count(&format!("$Q count {question} --checkpoint finished"));
        gives_the_count(&format!("$Q count {question} --shard 2/2 --checkpoint part-1 > new && $Q merge part-1 new"));
        gives_the_count("$Q merge part-1 part-2");
        if copy("half") {
            gives_the_count(&format!("$Q count {question} --checkpoint half"));
            half_finished += 1;
        }
    }
    assert!(half_finished >= 7);
}
