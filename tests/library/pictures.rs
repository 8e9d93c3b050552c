//! What the options leave in a drawing or a picture, and where things stand.

use qipan::draw::{Printer, Shown, Style};
use serde_json::json;

use crate::support::*;

/// A terminal's columns, without its colour codes.
fn width(line: &str) -> usize {
    line.split('\x1b')
        .enumerate()
        .map(|(place, part)| part.chars().skip_while(|&own| place > 0 && own != 'm').count() - usize::from(place > 0))
        .sum()
}

#[test]
fn drawings_fit_the_terminal_and_lose_no_cell() {
    for seed in 0..200 {
        let dice = &mut Dice::new(seed);
        let columns = 1 + dice.below(60);
        let question =
            ask(&json!({"piece": "rook", "board": drawn(3, columns, |_, _| dice.below(4) > 0).replace('*', "#")}));
        let answer = qipan::solve(&question).unwrap();
        let mut printer = Printer::default();
        let most = 30 + dice.below(100);
        printer.width = Some(most);
        printer.style = dice.pick(&[Style::Plain, Style::Colour]);
        printer.layers.coordinates = dice.below(2) == 0;
        let text = printer.text(&question, Shown::Answer(&answer));
        let paragraphs: Vec<&str> = text.split("\n\n").collect();
        let drawings = paragraphs[1..paragraphs.len() - 1].join("\n");
        assert!(drawings.lines().all(|line| width(line) <= most), "{most}: {text}");
        assert_eq!(drawings.matches('R').count() as i128, value(&answer), "{text}");
    }
}

#[test]
fn numbers_stand_over_their_columns() {
    let mut printer = Printer::default();
    printer.layers.coordinates = true;
    let text = printer.text(&ask(&json!({"piece": "rook", "board": ".........#."})), Shown::Puzzle);
    assert!(text.ends_with("                    1 1\n  1 2 3 4 5 6 7 8 9 0 1\n1 . . . . . . . . . # .\n"), "{text}");
}

#[test]
fn each_option_drops_its_own_part() {
    let question = ask(&json!({"piece": "rook", "board": "..#\n..."}));
    let answer = qipan::solve(&question).unwrap();
    let parts = |change: fn(&mut Printer), shown: Shown| {
        let mut printer = Printer::default();
        change(&mut printer);
        let svg = printer.svg(&question, shown).unwrap().replace('\n', "");
        ["fit.</text>", ">wall<", "#e69f00", ">R<", ">3<"].map(|part| svg.contains(part))
    };
    let shown = Shown::Answer(&answer);
    assert_eq!(parts(|_| (), shown), [true, true, true, true, false]);
    assert_eq!(parts(|printer| printer.layers.title = false, shown), [false, true, true, true, false]);
    assert_eq!(parts(|printer| printer.layers.key = false, shown), [true, false, true, true, false]);
    assert_eq!(parts(|printer| printer.layers.proof = false, shown), [true, true, false, true, false]);
    assert_eq!(parts(|printer| printer.layers.legend = false, shown), [false, false, true, true, false]);
    assert_eq!(parts(|printer| printer.layers.coordinates = true, Shown::Puzzle), [false, true, false, false, true]);
}

#[test]
fn a_wall_is_drawn_on_its_own_cell() {
    let mut printer = Printer::default();
    printer.layers.legend = false;
    let svg = printer.svg(&ask(&json!({"piece": "rook", "board": "...\n..#"})), Shown::Puzzle).unwrap();
    assert!(svg.contains(r#"viewBox="0 0 30 20""#) && svg.contains(r#"d="m25 15h0""#), "{svg}");
}
