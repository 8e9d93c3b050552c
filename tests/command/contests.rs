//! `judge` as a checker, and `stress`.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use crate::shell::{expect, shell};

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
fn a_problem_of_ones_own_goes_the_whole_way() {
    let folder = &TempDir::new().unwrap();
    shell(folder, concat!("cp '", env!("CARGO_MANIFEST_DIR"), "'/examples/horses.* .; mkdir out"));
    expect(
        folder,
        "$Q judge horses.toml --generate --size 20 > in && $Q judge horses.toml < in | tee answer",
        0,
        "Field 1: ",
    );
    expect(folder, "$Q judge horses.toml --check testlib in answer answer", 0, "ok");
    expect(folder, "sed 's/: /: 1/' answer | $Q judge horses.toml --check kattis in answer out", 43, "");
    expect(
        folder,
        "$Q stress horses.toml --time-limit 100 --timeout 20 -- python3 horses.py",
        1,
        "expected 2, found 1",
    );
    let found = fs::read_to_string(folder.path().join("horses-failure.txt")).unwrap();
    assert!(["1\n1 2 0\n", "1\n2 1 0\n"].contains(&found.as_str()), "{found}");
    expect(folder, "echo 'cases = 3' >> horses.toml; $Q judge horses.toml --generate", 2, "horses.toml: line 7");
    expect(folder, "$Q judge horses.toml --check testlib in answer answer", 3, "line 7");
}

#[test]
fn a_problems_shapes_are_read_from_beside_its_file() {
    let folder = &TempDir::new().unwrap();
    shell(folder, r"mkdir own; printf '###\n###\n' > own/chip.txt; echo '#' | tee chip.txt own/domino");
    let ask = |question: &str| {
        fs::write(folder.path().join("own/chips.toml"), format!("question = '{question}'\ninput = 'size'")).unwrap();
        "echo 2 6 | $Q judge own/chips.toml"
    };
    for (question, output) in [("tile chip.txt", "2\n"), ("count tilings chip.txt", "1\n"), ("tile domino", "6\n")] {
        assert_eq!(shell(folder, ask(question)), (0, output.into()), "{question}");
    }
    expect(folder, ask("tile lost.txt"), 2, "\"lost.txt\" is not a shape, nor a file");
    shell(folder, r"printf '##\n##\n#o\n' > own/chip.txt");
    expect(folder, ask("tile chip.txt"), 2, "chips.toml: chip.txt: line 3, column 2");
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

#[test]
fn checkers_take_all_the_arguments_of_their_protocols() {
    let folder = &TempDir::new().unwrap();
    shell(folder, r"printf '1\no\n' > in; printf '1\n1 1\n' > row; echo 0 > none; touch empty; mkdir out");
    for (line, status, text) in [
        ("cses1709 --check testlib --testset tests --group 1 in row row", 0, "ok"),
        ("cses1709 --check testlib in row row report && cat report", 0, "ok"),
        ("cses1709 --check testlib in none row report -appes; cat report", 0, "<result outcome = \"wrong-answer\">"),
        ("cses1709 --check testlib in missing row", 2, "wrong output format"),
        ("cses1709 --check testlib missing row row", 3, "FAIL"),
        ("cses1709 --check testlib in row", 3, "testlib takes"),
        ("unknown --check testlib in row row", 3, "unknown"),
        ("cses1709 --check kattis in empty out < row", 42, ""),
        ("cses1709 --check kattis in row out/ --strict float_tolerance 1e-6 < row", 42, ""),
    ] {
        expect(folder, &format!("$Q judge {line}"), status, text);
    }
}

#[test]
fn stress_passes_a_right_program_that_reads_one_case() {
    let folder = &TempDir::new().unwrap();
    for (judge, program) in [
        ("robots", r#"read rows columns; (echo $rows $columns; head -n $rows) | "$Q" judge robots"#),
        ("diagonal-runs", r#"head -n 1 | "$Q" judge diagonal-runs"#),
    ] {
        expect(
            folder,
            &format!("$Q stress {judge} --time-limit 0.5 --timeout 20 -- sh -c '{program}'"),
            0,
            "No failure",
        );
    }
}

#[test]
fn every_judge_tells_its_formats() {
    let folder = &TempDir::new().unwrap();
    let listed = shell(folder, "$Q judge | cut -d' ' -f1").1;
    assert!(listed.lines().count() >= 25);
    for name in listed.lines() {
        let help = shell(folder, &format!("$Q judge {name} --help")).1;
        assert!(help.contains("Input") && help.contains("Output"), "{help}");
    }
}
