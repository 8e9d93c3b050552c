//! Users' text stays text: each hostile character goes in by every input, and is looked for in every output.

use std::fs;

use tempfile::TempDir;

use crate::shell::shell;

/// Two ways to start an escape sequence, other controls, changes of direction, and what XML forbids.
const HOSTILE: [char; 10] =
    ['\u{1b}', '\u{9b}', '\u{7}', '\u{8}', '\u{7f}', '\u{202e}', '\u{2066}', '\u{61c}', '\u{fffe}', '\u{ffff}'];

/// In names, files and command lines, `%` stands for a word with the hostile character in it.
const FILES: [(&str, &str); 14] = [
    ("costs", "name,x%,y%\na%,1,5\nb%,4,2\n"),
    ("graph", "a%,x%\nb%,x%\n"),
    ("cycle", "a%,b%\nb%,a%\n"),
    ("shapes", "a%:\n##\n\nb%:\n#\n"),
    ("cover", "a% b%\na%\nb%\n"),
    ("board", "..\n.%\n"),
    ("%.txt", "?\n"),
    ("status", r#"{"format":1,"status":"JSON"}"#),
    ("stranger", r#"{"format":1,"status":"optimal","value":1,"pairs":[["JSON","JSON"]]}"#),
    ("shape", r#"{"format":1,"status":"optimal","value":2,"tiles":[[[0,0],[0,1]]],"shapes":["JSON"]}"#),
    ("%.toml", "question = 'place rook'\nabout = \"JSON\"\noutput = \"JSON {value}\"\n"),
    ("in", "1 1\n.\n"),
    ("out", "%\n"),
    ("empty", ""),
];

const LINES: [&str; 40] = [
    "assign costs --forced",
    "list assign costs",
    "explain assign costs",
    "explain --steps assign costs --language zh",
    "explain --dot assign costs",
    "explain --steps assign costs --svg a.svg > text; cat a.svg",
    "graph match graph --forced",
    "graph cover graph",
    "graph paths graph",
    "graph paths cycle",
    "explain --steps graph match graph",
    "explain --dot graph match graph",
    "explain --steps graph match graph --svg a.svg > text; cat a.svg",
    "tile shapes 1x3 --once",
    "tile shapes 1x3 --once --svg a.svg > text; cat a.svg",
    "tile shapes 1x3 --unsolved",
    "sample tilings shapes 1x3 --once --svg a.svg > text; cat a.svg",
    "explain tile shapes 1x3",
    "exact-cover cover",
    "place rook board",
    "place rook %.txt",
    "place rook no%",
    "place % 2x2",
    "tile % 2x2",
    "place rook 2x2 --each %",
    "count colourings 2x2 --cell 'king: %'",
    "place rook 2x2 --svg no%/a.svg",
    "count colourings 2x2 --checkpoint no%/saved",
    "merge %.txt",
    "verify status place rook 2x2",
    "verify stranger graph match graph",
    "verify shape tile shapes 1x2",
    "grade stranger graph match graph",
    "judge %.toml --help",
    "judge %.toml --check testlib in in empty",
    "judge robots --check testlib in out empty report 2> text; cat report",
    "judge robots --check kattis in empty . < out; cat judgemessage.txt",
    "stress robots --timeout 20 --save %.failure -- cat out",
    "stress %.toml --timeout 20 -- echo 1",
    "stress robots -- no%",
];

fn is_hostile(symbol: char) -> bool {
    HOSTILE.contains(&symbol)
}

#[test]
fn hostile_characters_are_spelt_out() {
    for symbol in HOSTILE {
        let folder = &TempDir::new().unwrap();
        let word = format!("w{symbol}w");
        let escaped_word = format!("w\\u{:04x}w", u32::from(symbol));
        for (name, text) in FILES {
            let text = text.replace('%', &word).replace("JSON", &escaped_word);
            fs::write(folder.path().join(name.replace('%', &word)), text).unwrap();
        }
        let spelt = symbol.escape_unicode().to_string();
        for line in LINES {
            let output = shell(folder, &format!("$Q {}", line.replace('%', &word))).1;
            assert!(!output.contains(is_hostile) && output.contains(&spelt), "{line} gave {output:?}");
        }
        for line in ["%", "place rook 2x2 --%", "place rook 2x2 --threads %"] {
            let (status, output) = shell(folder, &format!("$Q {}", line.replace('%', &word)));
            assert!(status == 2 && !output.contains(is_hostile), "{line} gave {output:?}");
        }
    }
}

#[test]
fn only_qipans_own_line_breaks_start_lines() {
    let folder = &TempDir::new().unwrap();
    fs::write(folder.path().join("two\nlines"), ".\u{1b}?\n").unwrap();
    let output = shell(folder, "$Q place rook two?lines --open \"$(printf '\\033')\"").1;
    let lines: Vec<&str> = output.lines().collect();
    assert!(lines[0].starts_with("qipan: two\\nlines: line 1, column 3: "), "{output}");
    assert_eq!(lines[1..3], ["  | .\\u{1b}?", "  |        ^"]);
}

#[test]
fn other_scripts_and_joined_emoji_stay_as_they_are() {
    let folder = &TempDir::new().unwrap();
    for name in ["小明", "שלום", "Zoe\u{308}", "👩\u{200d}🔬", "a\\b"] {
        fs::write(folder.path().join("costs"), format!("name,x,y\n{name},1,5\nb,4,2\n")).unwrap();
        assert!(shell(folder, "$Q explain assign costs").1.contains(&format!("  {name}: ")), "{name}");
    }
}
