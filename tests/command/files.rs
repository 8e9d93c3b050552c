//! Files as users save them: read for what they are, or with a warning that names the options.

use std::fs;

use tempfile::TempDir;

use crate::shell::shell;

/// Runs `command` on a file whose lines are split by ` / `. Returns the status and all that was printed.
fn run(command: &str, lines: &str) -> (i32, String) {
    let folder = &TempDir::new().unwrap();
    fs::write(folder.path().join("file"), lines.replace(" / ", "\n") + "\n").unwrap();
    shell(folder, &format!("$Q {command} file"))
}

fn assert_quiet(command: &str, lines: &str, value: &str) {
    assert_eq!(run(&format!("{command} --value"), lines), (0, format!("{value}\n")), "{command} on {lines}");
}

#[test]
fn a_doubtful_file_keeps_its_reading_and_names_both_options() {
    for (command, lines, [(usual, kept), (other, meant)]) in [
        ("assign", "id,wash,cook / 1,40,10 / 2,20,50", [("--column-labels", "12"), ("--row-labels", "30")]),
        ("assign", "worker,1,2 / Ann,40,10 / Bo,20,50", [("--row-labels", "11"), ("--column-labels", "30")]),
        ("assign", ",101,102 / 7,40,10 / 8,20,50", [("--matrix", "119"), ("--labels", "30")]),
        ("assign", "0,1 / 40,10 / 20,50", [("--matrix", "10"), ("--column-labels", "30")]),
        ("assign", r#""V1" "V2" / "1" 40 10 / "2" 20 50"#, [("--matrix", "12"), ("--row-labels", "30")]),
        ("assign", "1 1 30 / 1 2 10 / 2 1 20 / 2 2 50", [("--matrix", "12"), ("--pairs", "30")]),
        ("assign", "i j c / 1 1 30 / 1 2 10 / 2 1 20 / 2 2 50", [("--column-labels", "12"), ("--pairs", "30")]),
        ("graph paths", "3 1 / 1 2", [("--no-header", "1"), ("--sizes", "2")]),
        ("graph match", "user_id,item_id / 1,7 / 2,7", [("--no-header", "2"), ("--header", "1")]),
        ("graph match", "u,v / 1,7 / 2,7", [("--no-header", "2"), ("--header", "1")]),
        ("graph match", r#""V1","V2" / 1,7 / 2,7"#, [("--no-header", "2"), ("--header", "1")]),
        ("graph match", "a b / b c / c d / d e", [("--bipartite", "4"), ("--undirected", "2")]),
    ] {
        let (status, text) = run(&format!("{command} --value"), lines);
        assert!(status == 0 && text.starts_with(&format!("{kept}\n")), "{lines} gave {text}");
        assert!(text.contains("warning") && text.contains(usual) && text.contains(other), "{lines} gave {text}");
        assert_quiet(&format!("{command} {usual}"), lines, kept);
        assert_quiet(&format!("{command} {other}"), lines, meant);
    }
}

#[test]
fn an_ordinary_file_is_read_without_a_word() {
    const COORDINATES: &str = "%%MatrixMarket matrix coordinate";
    for (command, lines, value) in [
        ("assign", "40,10 / 20,50", "30"),
        ("assign", "4 1 3 / 2 0 5 / 3 2 2", "5"),
        ("assign", "0 1 2 / 1 0 1 / 2 1 0", "0"),
        ("assign", ".5,1 / 1,.25", "0.75"),
        ("assign", r#""","V1","V2" / "1",40,10 / "2",20,50"#, "30"),
        ("assign --nan-forbids", r#""","V1","V2" / "1",40,NA / "2",20,50"#, "90"),
        ("assign", ",x,y,z / Nan,1,2,3 / Bo,2,9,9", "4"),
        ("assign", ",\"wash\nup\",cook / Ann,40,10 / Bo,20,50", "30"),
        ("assign", "[[1,2],[3,5]]", "5"),
        ("assign", "1.7976931348623157e308,1.5 / 2,1.7976931348623157e308", "3.5"),
        ("assign --maximize", "-inf,1 / 2,9", "3"),
        ("assign", "c----- / p asn 2 1 / n 1 / a 1 2 7", "7"),
        ("assign", "Ann wash 40 / Ann cook 10 / Bo wash 20", "30"),
        ("assign", "worker,task,cost / Ann,wash,40 / Ann,cook,10 / Bo,wash,20", "30"),
        ("assign", &format!("{COORDINATES} unsigned-integer general / 1 1 1 / 1 1 7"), "7"),
        ("assign", &format!("{COORDINATES} real general / 1 1 1 / 1 1 1.5D+00"), "1.5"),
        ("graph match", &format!("{COORDINATES} complex hermitian / 2 2 1 / 2 1 1 -1"), "2"),
        ("graph match", "1 1 / 1 2 / 2 1 / 3 2", "2"),
        ("graph match", "a x {} / b x {'weight': 2}", "1"),
        ("graph match", "a x 1.5 1700000000 / b y 2 1700000009", "2"),
        ("graph match", ",from,to / 0,a,x / 1,b,x", "1"),
        ("exact-cover --count", "// two items / A B |X / A X / B X / B", "1"),
        ("exact-cover --count", "1,0,1 / 0,1,0 / 1,1,1", "2"),
        ("cover lines --open 0", "0 12 / 0 7", "1"),
    ] {
        assert_quiet(command, lines, value);
    }
}

#[test]
fn the_answer_says_how_the_file_was_read() {
    for (command, lines, status, text) in [
        ("assign", "wash,cook / 40,10 / 20,50 / 90,90", 0, "3 rows by 2 columns, labelled from the first row"),
        ("assign --pairs", "1 1 30 / 1 2 10", 0, "1 row by 2 columns, from a list of pairs"),
        ("graph paths --sizes", "3 1 / 1 2", 0, "3 vertices"),
        ("assign", "%%MatrixMarket matrix coordinate integer general / 1 1 2 / 1 1 3 / 1 1 4", 0, "Total 7"),
        ("exact-cover --count", "A | X / A / X", 0, "no primary item"),
        ("assign", "name,cook,wash / Ann,10,20 / Bo,40,90 / Ann,30,50", 2, "appears twice"),
        ("assign", "1,5 2,5 / 3,5 1,25", 2, "not a number"),
        ("assign", "4,5,6 / 7O,9,3 / 1,2,3", 2, "line 2, column 1"),
        ("assign", ",a,b / Ann,sick,away / Bo,7,9", 0, "line 1 was skipped as a title"),
        ("graph match", ",cook,wash,shop / Ann,1,0,0 / Bo,0,1,0", 2, "a matrix of 0s and 1s"),
        ("graph match", "name,cook,wash,shop / Ann,5,3,2 / Bo,5,1,4", 0, "only the first two columns"),
        ("graph match", "id,source,target / 1,a,x / 2,b,x", 0, "put those columns first"),
        ("graph match", "Room 1 101 / Room 2 102", 0, "only the first two columns"),
        ("graph match", "a,b,? / c,d,2 / e,f,3", 0, "3 pairs"),
        ("graph independent --no-header", "Ann Lee / Bo,x1 / Cy,y1", 2, "quote it"),
        ("place rook --open 0 --wall 10,11", "0 1 0 / 101 11 10", 0, "2 open, 2 holes, 2 walls"),
        ("assign", "1,NA / 2,3", 2, "--nan-forbids"),
        ("count tilings domino", ",.,. / .,.,", 2, "a cell is empty"),
        ("count tilings domino", " ..\n.. ", 2, "a cell is empty"),
    ] {
        let found = run(command, lines);
        assert!(found.0 == status && found.1.contains(text), "{lines} gave {found:?}");
    }
}
