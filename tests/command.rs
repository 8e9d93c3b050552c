//! The command as a user meets it: the documents' examples, exit statuses, signals and child processes.

#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

const QIPAN: &str = env!("CARGO_BIN_EXE_qipan");

/// Runs a shell line in `folder`, with `$Q` for the command. Returns the status, and both outputs.
fn shell(folder: &TempDir, line: &str) -> (i32, String) {
    let output = Command::new("sh")
        .args(["-c", line])
        .env("Q", QIPAN)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn expect(folder: &TempDir, line: &str, status: i32, text: &str) {
    let found = shell(folder, line);
    assert!(found.0 == status && found.1.contains(text), "{line} gave {found:?}");
}

#[test]
fn the_documents_show_real_output() {
    trycmd::TestCases::new().register_bin("qipan", Path::new(QIPAN)).case("README*.md").case("docs/*.md");
}

#[test]
fn exit_statuses() {
    let folder = &TempDir::new().unwrap();
    for (line, status, text) in [
        ("printf '4,x\\n7,x\\n' | $Q assign - --value", 0, "infeasible\n"),
        ("$Q place rook 2x2 --json > a && $Q verify a place rook 2x2", 0, "Valid"),
        ("$Q verify a place rook 3x3", 1, "misses the open cell"),
        ("$Q count tilings domino 2x2 --json | $Q verify - count tilings domino 2x2", 4, "not checked"),
        ("echo 1 1 | $Q grade - place rook 2x2", 1, "add (2,2)"),
        ("echo '.?' | $Q place rook -", 2, "line 1, column 2"),
        ("$Q place king 3x3 --forced", 2, "--forced needs a matching or cut model"),
        ("$Q place rook 3x3 --shard 1/2", 2, "--shard does not apply"),
        ("$Q count colourings 3x3 --block '2x2: sum >'", 2, "cannot be read"),
        ("$Q count colourings 3x3 --run 3 --algorithm backtrack --stats", 0, "nodes pruned: "),
        ("$Q count colourings 200x200 --run 3", 3, "would need"),
        ("$Q place rook 99999999999x99999999999", 3, "the limit here is"),
        ("$Q place knight 9000x9000 --memory 10MB", 3, "the budget is"),
        ("$Q tile domino 1000x1000 --forced --memory 40MB", 3, "--forced would need"),
        ("seq 999999 | $Q graph paths - --memory 64MiB", 3, "the names fill the memory budget"),
        ("$Q count colourings 99999999x99999999", 3, "use --mod"),
        ("$Q place king 91x91 --wrap torus --time-limit 0 --json | cut -c1-40", 0, "bounded"),
        ("$Q sequence tilings domino 2xn --terms 3 --check-recurrence -1,2", 0, "first fails at n = 3"),
        ("$Q count colourings 8x8 --mod 1e9+7", 0, "582344008 colourings, modulo 1000000007"),
        ("$Q count colourings 8x8 --mod 2^61-1", 0, "8 colourings, modulo 2305843009213693951"),
        ("$Q count colourings 8x8 --mod 1e30", 2, "from 1 to 2^63"),
        ("$Q count queens 8x8", 2, "<colourings|placements|tilings>"),
        ("$Q place rook 2x2 --svg a.png", 2, "the picture is SVG"),
        ("$Q completions bash | grep -c exact-cover && $Q man", 0, ".TH qipan"),
    ] {
        expect(folder, line, status, text);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_memory_cap_ends_in_a_message() {
    let folder = &TempDir::new().unwrap();
    expect(folder, "ulimit -v 300000; $Q count placements knight 15x15", 3, "the budget is");
    expect(folder, "ulimit -v 300000; $Q place knight 9000x9000 --memory 9GB", 3, "no more memory");
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let folder = &TempDir::new().unwrap();
    shell(folder, "$Q judge robots --generate --seed 2 --size 14 | sed -n '2,/^[0-9]/{/^[0-9]/!p}' > board");
    for question in [
        "place queen board",
        "place king 9x9 --wrap torus",
        "tile L3 7x7",
        "count colourings 19x19 --run 3",
        "sample tilings domino 10x10",
    ] {
        let [one, four] = [1, 4].map(|threads| shell(folder, &format!("$Q {question} --json --threads {threads}")));
        assert_eq!((one.0, &one.1), (0, &four.1), "{question}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in ["list colourings 9x9 --run 3", "sequence tilings domino nx2 --terms 1000000"] {
        let mut child = Command::new(QIPAN)
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    }
}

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

#[test]
fn both_checker_protocols() {
    let folder = &TempDir::new().unwrap();
    shell(
        folder,
        "printf '1\\no\\n' > in; printf '1\\n1 1\\n' > row; printf '1\\n2 1\\n' > column; echo 0 > none; echo x > junk; mkdir out",
    );
    for (files, status) in [("column row", 0), ("none row", 1), ("junk row", 2), ("row none", 3)] {
        assert_eq!(shell(folder, &format!("$Q judge cses1709 --check testlib in {files}")).0, status, "{files}");
    }
    expect(folder, "$Q judge cses1709 --check kattis in row out < column", 42, "");
    expect(
        folder,
        "$Q judge cses1709 --check kattis in row out < none; s=$?; cat out/judgemessage.txt; exit $s",
        43,
        "misses the open cell",
    );
}

#[test]
fn stress_shrinks_the_classic_mistakes() {
    let (folder, program) = (&TempDir::new().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/mistaken.py"));
    for (judge, mistake, most) in
        [("robots", "holes-are-walls", 3), ("robots", "no-reset", 4), ("diagonal-runs", "reads-unfilled", 9)]
    {
        expect(
            folder,
            &format!("$Q stress {judge} --time-limit 100 --timeout 20 --save found -- python3 '{program}' {mistake}"),
            1,
            "wrong answer",
        );
        let found = fs::read_to_string(folder.path().join("found")).unwrap();
        let cells = found.lines().filter_map(|line| {
            line.split(' ').take(2).map(|side| side.parse::<usize>().ok()).product::<Option<usize>>()
        });
        assert!(cells.sum::<usize>() <= most, "{mistake} shrank only to {found}");
    }
    expect(folder, "$Q stress poj2446 --time-limit 0.3 -- $Q judge poj2446", 0, "No failure");
}

#[test]
fn stress_survives_crashes_hangs_and_floods() {
    let folder = &TempDir::new().unwrap();
    expect(folder, "$Q stress luogu1896 -- false", 1, "crash");
    expect(folder, "$Q stress luogu1896 -- yes", 1, "endless output");
    expect(folder, "$Q stress luogu1896 -- 'echo 1; touch ran'", 2, "cannot run");
    expect(folder, "$Q stress luogu1896 --timeout 0.1 -- sh -c '(sleep 1; touch ran) & sleep 9'", 1, "hang");
    std::thread::sleep(Duration::from_millis(1300));
    assert!(!folder.path().join("ran").exists());
}
