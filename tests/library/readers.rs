use qipan::draw::{Printer, Shown};
use qipan::format::{self, CostFormat, GraphFormat, Symbols};
use qipan::{Assign, Board, GraphGoal, Hand, Question};

use crate::support::{Dice, json};

#[test]
fn every_spelling_is_the_same_board() {
    let clean: Board = "..#\n*..".parse().unwrap();
    for text in [
        "ooX\ngOo\n",
        ". . #\n* . .",
        ".\t.\t#\r\n*\t.\t.\r\n",
        ".,.,#\n*,.,.\n,,\n",
        ".; .; #;\n*; .; .;",
        "\".\",\".\",\"#\"\n\"*\",\".\",\".\"",
        "[\"..#\", \"*..\"]",
        "[[\".\",\".\",\"#\"],[\"*\",\".\",\".\"]]",
        "2 3\n..#\n*..",
        "2x3\n..#\n*..",
        "My board\n\n2,3\n..#  \n\n*..\n\n",
        "# Level 12\n..#\n*..",
        "棋盘示例一\n..#\r*..\r",
    ] {
        assert_eq!(text.parse::<Board>().unwrap(), clean, "{text:?}");
    }
    let utf16: Vec<u8> = "\u{feff}..#\r\n*..".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(format::decode(&utf16).unwrap().parse::<Board>().unwrap(), clean);
    let mut digits = Symbols::default();
    (digits.open, digits.hole, digits.wall) = ("1".into(), "0".into(), "2".into());
    for text in ["2 3\n1 1 2\n0 1 1", "112\n011", "[[1,1,2],[0,1,1]]"] {
        assert_eq!(format::read_board(text, &digits).unwrap(), clean, "{text:?}");
    }
}

#[test]
fn a_doubtful_board_is_an_error_with_its_place() {
    for (text, message) in [
        (".?.\n...", "line 1, column 2: the symbol '?' has no meaning; give it one with `open`, `hole`, `wall`"),
        ("RNB\n...", "line 1, column 1"),
        ("..p.\n...", "line 1, column 3"),
        ("...\n..", "line 2, column 3: this row has 2 cells"),
        ("3 3\n...\n...", "line 1, column 1: this reads as a size, but 2 rows"),
        ("1\n2 3\n...\n.#.", "line 1, column 1: this reads as a count of cases"),
        ("2\n1 1\n.\n1 2\n..", "line 1, column 1: this reads as a count of cases"),
        (".,,.\n.,.", "line 1, column 2: a cell is empty"),
        ("010\n101", "line 1, column 1"),
        ("", "the board has no cells"),
        ("[\"..\", 3]", "row 2 of the JSON"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?} gives {error}");
    }
}

fn assigned(text: &str) -> Result<serde_json::Value, String> {
    let costs =
        format::read_costs(std::io::Cursor::new(text), CostFormat::default()).map_err(|error| error.to_string())?;
    let question = Question::Assign(Assign::new(costs.value));
    Ok(json(&question, &qipan::solve(&question).unwrap()))
}

#[test]
fn spreadsheets_give_the_clean_answer() {
    for text in [
        "1.5,9,4\n7,2,x",
        "1.5 9 4\r\n7   2 inf\r\n",
        "1,5;9;4\n7;2;",
        "\"1,5\",\"9\",\"4\"\n7,2,",
        "Costs for May\n\n1.5\t9\t4\n7\t2\tx",
        "Costs,,\n,,\n1.5,9,4\n7,2,x\n,,",
        "2 3\n1.5 9 4\n7 2 x",
        ",,,\n,1.5,9,4,\n,7,2,x,",
        "sep=;\n1,5;9;4\n7;2;x",
        "a,b,c\n1.5,9,4\n7,2,x",
        "Ann,1.5,9,4\nBo,7,2,x",
        "%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 1.5\n2 2 2",
        "%%MatrixMarket matrix array real general\n2 3\n1.5\n7\n9\n2\n4\ninf",
    ] {
        assert_eq!(assigned(text).map(|answer| answer["value"].clone()), Ok(3.5.into()), "{text:?}");
    }
    for text in [
        "Plan\n,扫地,\"cook, wash\"\n小明,1,9\nZoë,7,2",
        "who;扫地;cook, wash\n小明;1;9\nZoë;7;2",
        "扫地\tcook, wash\n小明\t1\t9\nZoë\t7\t2",
    ] {
        assert_eq!(
            assigned(text).unwrap()["pairs"],
            serde_json::json!([["小明", "扫地"], ["Zoë", "cook, wash"]]),
            "{text:?}"
        );
    }
}

#[test]
fn a_doubtful_matrix_names_its_cause() {
    for (text, cause) in [
        ("1,2a,3\n4,5,6", "\"2a\" is not a number"),
        ("1,234;2\n3;4", "thousands separator"),
        ("1.234;2\n3;4", "thousands separator"),
        ("1,2\n3", "this row has 1 cell,"),
        ("99999999999999999999,1\n1,1", "64-bit"),
        (",a,a\nr,1,2", "appears twice"),
        ("%%MatrixMarket matrix coordinate integer general\n2 2 99999999999\n1 1 1", "does not fit"),
        ("%%MatrixMarket matrix coordinate integer general\n400000000 2 1\n1 1 1", "rows may be empty"),
        ("Costs\n%%MatrixMarket matrix coordinate integer general\n1 1 1\n1 1 5", "file starts with"),
    ] {
        assert!(assigned(text).unwrap_err().contains(cause), "{text:?} gives {:?}", assigned(text));
    }
}

#[test]
fn a_label_may_have_a_hash() {
    assert_eq!(assigned("Room # 1,1,9\nRoom # 2,7,2 # cheap").unwrap()["pairs"][1][0], "Room # 2");
}

#[test]
fn edge_lists_give_the_clean_answer() {
    let matched = |text: &str, header: bool| {
        let layout = GraphFormat { header, ..GraphFormat::default() };
        let read = format::read_graph(text, layout).unwrap();
        let question = Question::Graph(GraphGoal::Match, read.value);
        (json(&question, &qipan::solve(&question).unwrap())["pairs"].to_string(), read.warnings.len())
    };
    let clean = matched("a x\na y\nb x", false);
    assert_eq!(clean, (r#"[["a","y"],["b","x"]]"#.into(), 0));
    for text in [
        "a\tx\r\na\ty\r\nb\tx\r\n",
        "# edges\na, x\na, y\n,\nb, x\nb, x",
        "\"a\";\"x\";\n\"a\";\"y\";\nb;x;",
        "a x # first\n\na y\n% note\nb x",
    ] {
        assert_eq!(matched(text, false), clean, "{text:?}");
    }
    assert_eq!(matched("source,target\na,x\na,y\nb,x", true), clean);
    assert_eq!(matched("%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 0", false).0, "[[0,1],[1,0]]");
}

#[test]
fn users_text_stays_text() {
    let question = Question::Graph(
        GraphGoal::Match,
        format::read_graph("<script>&,\"a\"\"\\\u{1b}[2J\"", GraphFormat::default()).unwrap().value,
    );
    let explanation = qipan::explain(&question, &Default::default(), &Default::default()).unwrap();
    let picture = Printer::default().steps_svg(&question, &explanation, None).unwrap();
    assert!(picture.contains("&lt;script&gt;&amp;") && !picture.contains(['\u{1b}']));
    assert!(qipan::draw::dot(&explanation).unwrap().contains(r#"label="\"a\\\"\\\\\\u{1b}[2J\"""#));
    assert!(!Printer::default().text(&question, Shown::Answer(&qipan::solve(&question).unwrap())).contains('\u{1b}'));
}

#[test]
fn drawn_shapes_equal_the_named_ones() {
    let drawn = format::read_shapes("L3:\n#.\n##\n\n\nO4:\r\n oo\r\n oo\r\n").unwrap();
    assert_eq!(drawn, "L3,O4".parse().unwrap());
    assert!(format::read_shapes("# # .\n. # #").is_err());
}

#[test]
fn a_plain_matrix_is_seldom_doubted() {
    // Among costs from 0 to 3, a row such as `0 1` is common.
    let (mut doubted, mut doubted_in_wide_ranges) = (0, 0);
    for seed in 0..3000 {
        let dice = &mut Dice::new(seed);
        let (rows, columns) = (1 + dice.below(12), 2 + dice.below(4));
        let (least, most) = dice.pick(&[(0, 1), (1, 3), (0, 9), (1, 99), (-50, 50)]);
        let mut row = || (0..columns).map(|_| format!("{} ", dice.between(least, most))).collect::<String>() + "\n";
        let text: String = (0..rows).map(|_| row()).collect();
        match format::read_costs(std::io::Cursor::new(&text), CostFormat::default()) {
            Ok(read) => {
                assert_eq!([Hand::Left, Hand::Right].map(|side| read.value.size(side)), [rows, columns], "{text}")
            }
            Err(doubt) => {
                assert!(doubt.to_string().contains("could be"), "{doubt}");
                doubted += 1;
                doubted_in_wide_ranges += usize::from(most > 3);
            }
        }
    }
    assert!(doubted <= 150 && doubted_in_wide_ranges <= 25, "{doubted} and {doubted_in_wide_ranges} of 3000");
}
