//! The command as a user meets it: the documents' examples, exit statuses, signals and child processes.

#![cfg(unix)]

mod contests;
mod files;
mod hostile;
mod shell;
mod stored;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use shell::{QIPAN, expect, shell};
use tempfile::TempDir;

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
        ("printf '3 1\\n1 2\\n' | $Q place wazir graph:- --no-header", 0, "2 wazirs"),
        ("$Q place wazir 3x3 --no-header", 2, "only to a board graph:FILE"),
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
        ("$Q sequence tilings domino 2xn --terms 3 --check-recurrence -1,2", 0, "fails at n = 3"),
        ("$Q count colourings 8x8 --mod 1e9+7", 0, "582344008 colourings, modulo 1000000007"),
        ("$Q count colourings 8x8 --mod 2^61-1", 0, "8 colourings, modulo 2305843009213693951"),
        ("$Q count colourings 8x8 --mod 1e30", 2, "from 1 to 2^63"),
        ("$Q count queens 8x8", 2, "<colourings|placements|tilings|covers|paths|loops|trees>"),
        ("$Q cover knight 4x4 --json > a && $Q verify a cover knight 4x4", 0, "4 is optimal"),
        ("$Q cover queen 40x40 --time-limit 0.5", 3, "No value is below"),
        ("$Q cover lines 2x2 --each 'row: sum == 1'", 2, "--each does not apply"),
        ("$Q colour 2x2 --run 2@all", 0, "Infeasible"),
        ("printf '11..............\\n1...............\\n' | $Q puzzle sudoku - --value", 0, "infeasible\nseveral\n"),
        ("$Q puzzle akari 5x5 --generate --link > l && $Q puzzle akari l --svg p.svg --json", 0, r#""unique":true"#),
        (
            "$Q puzzle sudoku --toml | sed s/,box// > g.toml; echo ................ | $Q puzzle g.toml - --count",
            0,
            "576",
        ),
        ("$Q puzzle shikaku 5x5 --generate --symmetric", 2, "cannot be symmetric"),
        ("$Q puzzle sudoku 25x25 --generate --time-limit 0.1", 3, "stopped while searching for a puzzle"),
        ("$Q place rook 2x2 --unique", 0, "Another"),
        ("echo ab > r; $Q colour 2x2 --regions r --each 'region: sum == 1'", 2, "r: line 1"),
        ("printf '1 5\\n2 9\\n' > c; $Q list assign c --value", 0, "7\n10\n"),
        ("$Q list assign c --limit 1 --json", 0, r#"{"value":7,"pairs":[[0,1],[1,0]]}"#),
        ("$Q assign c --column-capacity 2 --value", 0, "3\n"),
        ("printf ',0,1\\nAnn,1,3\\nBo,2,9\\n' | $Q assign -", 0, "Ann -> 1"),
        ("$Q assign c --row-capacity -1", 2, "a capacity is a whole number"),
        ("$Q assign c --cost-limit nan", 2, "must be a finite number"),
        ("printf 'a b\\nb c\\nc a\\n' | $Q graph cover - --undirected", 2, "the odd cycle"),
        ("printf '3 3\\n010\\n000\\n101' | $Q place rook -", 2, "line 2, column 1: the symbol '0' has no meaning"),
        ("$Q place queen 3x3 --language zh", 0, "2 个皇后"),
        ("$Q place rook 2x2 --json > a; $Q verify a place rook 2x2 --language zh", 0, "通过：解是合法的"),
        ("$Q verify a place rook 3x3 --language zh", 1, "有错：证明漏掉了空地"),
        ("$Q verify a place rook 3x3 --language zh --json", 1, "the proof misses the open cell"),
        ("printf 'R.\\n..' | $Q grade - place rook 2x2 --language zh", 1, "改进方法：加上 (2,2)。"),
        (
            "echo 2 2 0 0 > i; echo 3 > o; $Q judge poj2411 --check testlib i o /dev/null --language zh",
            1,
            "应为 2，实为 3",
        ),
        ("$Q stress poj2411 --language zh -- false", 1, "第 1 个输入失败：崩溃"),
        ("printf '2 3 1\\n..#\\n...' | $Q place rook -", 2, "keep only the size"),
        ("printf '2 3\\n..#\\n...\\n0 0' | $Q place rook -", 2, "line 4, column 1: this reads as the line that ends"),
        ("printf '..\\n..\\n\\n..\\n.?' | $Q place rook - --grid cube", 2, "line 5, column 2"),
        ("printf 'Worth of each cell\\n1,2\\n3,4' > w; $Q path 2x2 --weights w", 0, "Skipped in the table"),
        ("$Q sequence placements wazir nx2 --grid hex --each 'antidiagonal: sum <= 1'", 2, "only along these lines"),
        ("printf '3 1\\n4 3' > w; $Q place rook 2x2 --weights w", 0, "Proof    Proof"),
        (
            r"printf '....\n.#..\n..*.' > b; printf '3 1 4 1\n5 9 2 6\n5 3 5 8' > w; $Q place king b --weights w",
            0,
            "add up to 20",
        ),
        ("$Q tile tetrominoes 4x5 --once --use-all", 0, "T4 covers 1 or 3"),
        ("$Q tile I3:1,domino 2x2 --use-all", 0, "there is no room anywhere for I3"),
        ("$Q place rock 3x3 --language zh-CN", 2, "不是棋子"),
        ("$Q place king 500x500 --unsolved --no-title --width 80 | head -3", 0, "(columns 1 to 40)"),
        ("$Q place rook 2x2 --unsolved --json", 2, "--json does not apply"),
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
fn an_option_that_does_not_apply_is_an_error() {
    let folder = &TempDir::new().unwrap();
    for line in [
        "sequence colourings nx3 --fixed 0",
        "list tilings domino 2x2 --algorithm kuhn-munkres",
        "sample tilings domino 2x2 --algorithm kuhn-munkres",
        "place knight 30x30 --algorithm dlx",
        "explain place knight 30x30 --algorithm dlx",
        "explain place king 3x3 --forced",
        "count tilings domino 2x2 --checkpoint-every 1",
    ] {
        expect(folder, &format!("$Q {line}"), 2, "qipan: ");
    }
}

#[test]
fn no_symmetry_changes_the_method_or_says_that_it_does_not() {
    let folder = &TempDir::new().unwrap();
    for question in ["tilings domino 12x12", "tilings domino 3000x4", "placements rook 8x8", "colourings 8x8 --run 3"] {
        let usual = shell(folder, &format!("$Q explain count {question}"));
        let plain = shell(folder, &format!("$Q explain count {question} --no-symmetry"));
        let recount = shell(folder, &format!("$Q count {question} --no-symmetry"));
        assert!(usual != plain || recount.1.contains("--no-symmetry"), "{question}");
    }
}

#[test]
fn tiles_keep_their_shapes_names() {
    let folder = &TempDir::new().unwrap();
    let question = "O4,S4 2x2 --once --wrap cylinder";
    expect(folder, &format!("$Q tile {question} --json > a; $Q verify a tile {question}"), 0, "Valid");
    let answer: serde_json::Value = serde_json::from_str(&shell(folder, "cat a").1).unwrap();
    assert!(answer["shapes"].is_array() && answer["shapes"] != answer["second_shapes"]);
    expect(folder, &format!("$Q list tilings {question} --json | grep -o .4 | sort | xargs"), 0, "O4 S4");
    expect(folder, "$Q tile pentominoes 3x20 --once --svg a.svg > text; grep -l X5 a.svg text", 0, "a.svg\ntext");
}

#[test]
fn help_shows_what_applies_and_an_example_that_runs() {
    let folder = &TempDir::new().unwrap();
    for (command, shown, hidden) in [
        ("place", "--forced", "--checkpoint"),
        ("colour", "--svg", "--once"),
        ("count tilings", "--shard", "--svg"),
        ("count colourings", "--tally", "--forced"),
        ("sequence covers", "--recurrence", "--wall"),
        ("list placements", "--limit", "--mod"),
        ("sample tilings", "--seed", "--value"),
        ("explain cover", "--steps", "--stats"),
        ("assign", "--decimal", "--coordinates"),
        ("merge", "--json", "--algorithm"),
    ] {
        let (status, help) = shell(folder, &format!("$Q {command} --help"));
        let has = |flag: &str| help.lines().any(|line| line.trim_start().split(' ').next() == Some(flag));
        assert!(status == 0 && has(shown) && !has(hidden), "{help}");
        let example = help.split("Example").last().unwrap().split("qipan ").nth(1).unwrap().trim();
        assert!(example.starts_with(command), "{help}");
        if !example.contains(['.', '|']) && command != "merge" {
            assert_eq!(shell(folder, &format!("$Q {example}")).0, 0, "{example}");
        }
    }
}
