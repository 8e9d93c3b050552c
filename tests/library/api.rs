//! What a program puts in, it can read back; and what it builds means what the text does.

use qipan::format::{self, Request};
use qipan::{Algorithm, Board, Colourings, Control, Count, ExactCover, Question, Resource, Rule, Step, Subject, Wrap};
use serde_json::json;

use crate::support::*;

#[test]
fn a_built_exact_cover_is_the_parsed_one() {
    let mut built = ExactCover::new(&["a", "b"], &["x"]).unwrap();
    built.add_coloured_option(&[0], &[(2, "red")]).unwrap();
    built.add_option(&[1, 2]).unwrap();
    built.add_coloured_option(&[1], &[(2, "red")]).unwrap();
    for (items, coloured) in [(&[3][..], &[][..]), (&[0, 0], &[]), (&[], &[(0, "red")]), (&[0], &[(2, "")])] {
        built.add_coloured_option(items, coloured).unwrap_err();
    }
    assert_eq!(built, "a b | x\na x:red\nb x\nb x:red".parse().unwrap());
    assert_eq!(built.options().last().unwrap(), [(1, None), (2, Some("red"))]);
    ExactCover::new(&["a"], &["a"]).unwrap_err();
}

#[test]
fn a_built_pattern_is_the_spelt_one_wherever_its_steps_start() {
    for start in [Step(0, 0), Step(-7, 3)] {
        let cell = |down, right, colour| (Step(start.0 + down, start.1 + right), colour);
        let built =
            Rule::avoid(&[cell(1, 1, Some(1)), cell(0, 0, Some(1)), cell(0, 1, None), cell(1, 0, Some(0))]).unwrap();
        let [built, spelt] = [built, format::avoid_rule("1?/01").unwrap()].map(|rule| {
            let subject = Subject::Colourings(Colourings::new(2, vec![rule]));
            count_with(&Count::new(subject, "....\n.*..\n....\n....".parse().unwrap()), Algorithm::Auto)
        });
        assert_eq!(built, spelt);
    }
}

#[test]
fn a_board_gives_back_what_it_was_given() {
    let mut board = Board::full(2, 2).wrapped(Wrap::Torus).with_regions(vec![5, 5, 6, 7]).unwrap();
    board.fix((1, 0).into(), 3).unwrap();
    assert_eq!(board.wrap(), Wrap::Torus);
    assert_eq!([(1, 1), (0, 2)].map(|cell| board.region(cell.into())), [Some(7), None]);
    assert!(board.fixed_cells().eq([((1, 0).into(), 3)]));
}

#[test]
fn an_error_keeps_its_place_under_a_file_name_and_its_limit_under_advice() {
    let file = json!({"piece": "rook", "board": {"name": "b.txt", "text": "..\n.?"}});
    let error = serde_json::from_value::<Request>(file).unwrap().into_question().unwrap_err();
    assert!(error.to_string().starts_with("b.txt: line 2, column 2: "), "{error}");
    assert_eq!((error.line(), error.column()), (Some(2), Some(2)));

    let count = Question::Count(Count::new(colourings(2, &["run 3"]), Board::full(34, 34)));
    let error = qipan::solve_with(&count, &Default::default(), &Control::default().with_memory(1 << 24)).unwrap_err();
    assert_eq!(error.excess().map(|excess| (excess.resource, excess.allowed)), Some((Resource::Memory, 2f64.powi(24))));
    assert!(error.to_string().contains("(`Control::with_memory`)"), "{error}");
}
