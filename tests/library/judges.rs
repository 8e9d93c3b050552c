use std::path::Path;

use qipan::Control;
use qipan::judge::{self, Ruling};

/// Small cases worked out by hand for this project.
const CASES: [(&str, &str, &str); 27] = [
    ("robots", "1 3\n.G.\n1 3\n.#.\n", "1\n2\n"),
    ("diagonal-runs", "3 3 3\n2 2 2\n", "288\n4\n"),
    ("zoj1654", "2\n1 3\no*o\n1 3\no#o\n", "Case :1\n1\nCase :2\n2\n"),
    ("hdu1045", "2\n.X\nX.\n1\nX\n0\n", "2\n0\n"),
    ("hdu1281", "2 2 3\n1 1\n1 2\n2 1\n", "Board 1 have 2 important blanks for 2 chessmen.\n"),
    ("poj3041", "3 2\n1 1\n1 3\n", "1\n"),
    ("poj2226", "1 3\n*.*\n", "2\n"),
    ("poj2446", "2 3 2\n3 1\n3 2\n", "YES\n"),
    ("poj3020", "1\n1 5\n***o*\n", "3\n"),
    ("hdu1151", "1\n5\n4\n1 3\n2 3\n3 4\n3 5\n", "3\n"),
    ("poj2594", "1 0\n5 4\n1 3\n2 3\n3 4\n3 5\n0 0\n", "1\n2\n"),
    ("hdu2255", "2\n1 5\n7 2\n", "12\n"),
    ("luogu3355", "2 1\n1 2\n", "3\n"),
    ("luogu2774", "1 3\n2 3 2\n", "4\n"),
    ("luogu1896", "2 1\n", "4\n"),
    ("luogu1879", "1 3\n1 0 1\n", "4\n"),
    ("luogu2704", "1 4\nPHPP\n", "2\n"),
    ("poj2411", "2 5\n3 3\n0 0\n", "8\n0\n"),
    ("uva861", "2 2\n2 0\n0 0\n", "4\n1\n"),
    ("cses1709", "2\n..\noo\n", "1\n1 2\n"),
    ("cses2181", "2 10\n", "89\n"),
    ("cses1624", "*.......\n........\n........\n........\n........\n........\n........\n........\n", "88\n"),
    ("acl-maxflow", "2 3\n..#\n##.\n", "1\n><#\n##.\n"),
    ("yosupo-bipartitematching", "2 2 3\n0 0\n0 1\n1 0\n", "2\n0 1\n1 0\n"),
    ("yosupo-assignment", "2\n4 -1\n2 8\n", "1\n1 0\n"),
    ("ural1519", "3 3\n...\n.*.\n...\n", "1\n"),
    ("luogu5056", "3 4\n....\n....\n....\n", "2\n"),
];

fn rule(name: &str, input: &str, output: &str) -> Ruling {
    judge::find(name).unwrap().check(input, output, &Control::default()).unwrap()
}

#[test]
fn every_judge_prints_its_format() {
    assert_eq!(judge::all().iter().map(judge::Judge::name).collect::<Vec<_>>(), CASES.map(|case| case.0));
    for (name, input, output) in CASES {
        assert_eq!(
            judge::find(name).unwrap().solve(&input.replace('\n', " \r\n"), &Control::default()).unwrap(),
            output,
            "{name}"
        );
    }
}

#[test]
fn generated_and_shrunk_inputs_are_valid() {
    for judge in judge::all() {
        for seed in 0..24 {
            let input = judge.generate(seed, 1 + seed as usize % 8);
            let output = judge.solve(&input, &Control::default()).unwrap_or_else(|error| panic!("{error}: {input}"));
            assert_eq!(rule(judge.name(), &input, &output), Ruling::Right, "{input}");
            for smaller in judge.smaller(&input).unwrap().step_by(7).take(3) {
                assert!(smaller != input && judge.solve(&smaller, &Control::default()).is_ok(), "{smaller}");
            }
        }
    }
}

#[test]
fn checkers_accept_any_optimum_and_nothing_else() {
    let square = "2 2\n..\n..\n";
    assert_eq!(
        ["2\n><\n><\n", "2\nvv\n^^\n"].map(|output| rule("acl-maxflow", square, output)),
        [Ruling::Right, Ruling::Right]
    );
    for wrong in ["1\n><\n..\n", "2\n<>\n><\n", "2\n><\n..\n", "2\nv^\n^v\n"] {
        assert!(matches!(rule("acl-maxflow", square, wrong), Ruling::Wrong(_)), "{wrong}");
    }
    for malformed in ["", "two\n><\n><\n", "2\n><\n", "2\n><\n><\n2"] {
        assert!(matches!(rule("acl-maxflow", square, malformed), Ruling::Malformed(_)), "{malformed}");
    }
    assert!(matches!(rule("cses1709", "2\n..\noo\n", "1\n2 1\n"), Ruling::Wrong(_)));
    assert!(matches!(rule("yosupo-assignment", "2\n0 0\n0 0\n", "0\n1 1\n"), Ruling::Wrong(_)));
    assert!(matches!(rule("yosupo-bipartitematching", "2 2 1\n0 0\n", "1\n1 1\n"), Ruling::Wrong(_)));
}

/// The published samples are not in this repository. `QIPAN_CASES` names a folder that has them.
#[test]
#[ignore = "needs the published cases"]
fn published_samples() {
    let text = std::fs::read_to_string(Path::new(&std::env::var("QIPAN_CASES").unwrap()).join("judges.json")).unwrap();
    let problems: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(problems.len(), 25);
    for problem in problems {
        for case in problem["cases"].as_array().unwrap() {
            let [name, input, output] =
                [&problem["name"], &case["in"], &case["out"]].map(|text| text.as_str().unwrap());
            let own = judge::find(name).unwrap().solve(input, &Control::default()).unwrap();
            assert!(own == output || problem["any_optimum"] == true, "{name} gives {own}");
            assert_eq!([rule(name, input, output), rule(name, input, &own)], [Ruling::Right, Ruling::Right], "{name}");
        }
    }
}
