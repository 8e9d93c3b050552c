use qipan::{Algorithm, BigInt, Board, Count, Question, Recurrence, Sequence, Sizes, Step, Subject, Wrap};

use crate::support::*;

fn family(subject: &Subject, size: &str, terms: u64) -> Sequence {
    let (rows, columns) = qipan::format::sequence_size(size).unwrap();
    Sequence::new(subject.clone(), rows, columns, terms)
}

fn recurrence(mut sequence: Sequence, from: u64, check: Option<&[i64]>) -> Recurrence {
    (sequence.from, sequence.recurrence, sequence.claim) = (
        from,
        check.is_none(),
        check.map(|check| qipan::Claim::of_coefficients(check.iter().map(|&c| c.into()).collect())),
    );
    qipan::solve(&Question::Sequence(sequence)).unwrap().recurrence.unwrap()
}

fn subjects() -> Vec<Subject> {
    let mut renamed = colourings(3, &["run 2@row,column"]);
    if let Subject::Colourings(colourings) = &mut renamed {
        colourings.up_to_renaming = true;
    }
    let rules = [
        "run 3",
        "run 2",
        "run 3@row",
        "avoid 110@row,antidiagonal",
        "avoid 1?/01",
        "cell wazir: same != 1",
        "cell knight: sum < 3",
    ];
    let pieces = [
        ("king", Sizes::Any),
        ("knight", Sizes::Any),
        ("rook", Sizes::Any),
        ("bishop", Sizes::Any),
        ("king", Sizes::Maximum),
        ("queen", Sizes::Exactly(2)),
    ];
    (rules.map(|rule| colourings(2, &[rule])).into_iter().chain([renamed]))
        .chain(pieces.map(|(piece, sizes)| Subject::Placements(piece.parse().unwrap(), sizes)))
        .chain(["domino", "trominoes", "O4", "L4,monomino"].map(|shapes| Subject::Tilings(shapes.parse().unwrap())))
        .collect()
}

#[test]
fn strips_agree_with_separate_counts_and_their_recurrences_hold() {
    for subject in subjects() {
        for (size, wrap) in [("nx1", Wrap::Flat), ("nx2", Wrap::Flat), ("3xn", Wrap::Flat), ("nx3", Wrap::Cylinder)] {
            let mut sequence = family(&subject, size, 28);
            sequence.wrap = wrap;
            let terms = qipan::solve(&Question::Sequence(sequence.clone())).unwrap().terms.unwrap();
            let alone = |n: u64| {
                count_with(
                    &Count::new(
                        subject.clone(),
                        size.replace('n', &n.to_string()).parse::<Board>().unwrap().wrapped(wrap),
                    ),
                    Algorithm::Sparse,
                )
            };
            terms.iter().for_each(|(n, term)| assert_eq!(*term, alone(*n), "{size} at {n}: {subject:?}"));

            let rides_round =
                wrap == Wrap::Cylinder && subject.piece().is_some_and(|piece| piece.rides().contains(&Step::DIAGONAL));
            if rides_round {
                assert!(!recurrence(sequence, 1, None).proved, "{subject:?}");
                continue;
            }
            let found = recurrence(sequence, 1, None);
            assert!(found.proved, "{size}: {subject:?}");
            let from = found.from.unwrap();
            let mut longer = family(&subject, size, from + 41);
            longer.wrap = wrap;
            let terms = qipan::solve(&Question::Sequence(longer)).unwrap().terms.unwrap();
            let term = |n: u64| BigInt::from(terms[n as usize - 1].1.clone());
            assert_eq!(term(from + 41), alone(from + 41).into(), "{size}: {subject:?}");
            let holds_at =
                |n: u64| term(n) == found.coefficients.iter().zip(1..).map(|(c, back)| c * term(n - back)).sum();
            assert!(holds_at(from) && holds_at(from + 41), "{size}: {subject:?}");
            assert!(from <= found.coefficients.len() as u64 + 1 || !holds_at(from - 1), "{size}: {subject:?}");
        }
    }
}

#[test]
fn diagonal_runs_have_the_known_orders() {
    let orders = ["nx5", "nx6", "nx7"].map(|size| {
        Some(recurrence(family(&colourings(2, &["run 3"]), size, 1), 3, None))
            .filter(|found| found.proved)
            .unwrap()
            .coefficients
            .len()
    });
    assert_eq!(orders, [36, 55, 144]);
}

/// The recurrences marked empirical in OEIS A204391, A204392 and A197230, by R. H. Hardin.
#[test]
fn empirical_recurrences_are_proved_or_refuted() {
    let runs = colourings(2, &["run 3"]);
    assert!(recurrence(family(&runs, "nx3", 1), 3, Some(&[5, 0, -10, 4])).proved);
    assert!(
        recurrence(
            family(&runs, "nx4", 1),
            3,
            Some(&[1, 15, 89, 211, 375, 149, -29, -195, -61, 61, 195, 29, -149, -375, -211, -89, -15, -1, 1])
        )
        .proved
    );
    let guess = [
        2, 3, 38, 40, 10, -150, -375, -175, 637, 2013, 1368, -1614, -4361, -4043, 946, 4156, 3551, 552, -881, -629,
        -1033, 508,
    ];
    let refuted =
        recurrence(family(&colourings(5, &["cell wazir: count([4,3,0,1,2][x]) == x"]), "nx3", 1), 1, Some(&guess));
    assert_eq!((refuted.proved, refuted.fails_at), (false, Some(23)));
}

#[test]
fn a_guess_is_not_called_proved() {
    let two_rooks = Subject::Placements("rook".parse().unwrap(), Sizes::Exactly(2));
    let guess = recurrence(family(&two_rooks, "nxn", 18), 1, None);
    assert_eq!((guess.proved, guess.coefficients.len()), (false, 5));

    let mut too_few = family(&two_rooks, "nxn", 17);
    too_few.recurrence = true;
    assert!(
        qipan::solve(&Question::Sequence(too_few)).unwrap_err().to_string().contains("pin down no linear recurrence")
    );
}

/// Three knights on a square board are a polynomial of degree 6 in n, from n = 4 on.
#[test]
fn a_recurrence_that_starts_late_is_judged_by_its_terms() {
    let knights = Subject::Placements("knight".parse().unwrap(), Sizes::Exactly(3));
    let seventh_difference = [7, -21, 35, -35, 21, -7, 1];
    let checked = |terms| {
        let mut sequence = family(&knights, "nxn", terms);
        sequence.claim = Some(qipan::Claim::of_coefficients(seventh_difference.map(BigInt::from).into()));
        qipan::solve(&Question::Sequence(sequence))
    };
    let failing = checked(10).unwrap().recurrence.unwrap();
    assert_eq!((failing.from, failing.fails_at), (None, Some(8)));
    assert!(failing.argument.contains("still fails at n = 10"), "{}", failing.argument);
    assert!(checked(17).unwrap_err().to_string().contains("fails at n = 10, but may start later"));

    let answer = checked(18).unwrap();
    let late = answer.recurrence.unwrap();
    assert_eq!((late.proved, late.from, late.fails_at, late.last_failure), (false, Some(11), Some(8), Some(10)));
    let mut series: Vec<BigInt> = Vec::new();
    for place in 0..18 {
        let earlier: BigInt = series.iter().rev().zip(seventh_difference).map(|(term, times)| term * times).sum();
        series.push(earlier + late.numerator.get(place).cloned().unwrap_or_default());
    }
    let terms: Vec<BigInt> = answer.terms.unwrap().into_iter().map(|(_, term)| term.into()).collect();
    assert_eq!(series, terms);
}

#[test]
fn a_wrong_recurrence_on_a_wide_strip_is_refuted_without_a_proof() {
    let kings = Subject::Placements("king".parse().unwrap(), Sizes::Any);
    let refuted = recurrence(family(&kings, "nx18", 3), 1, Some(&[1, 1]));
    assert_eq!((refuted.proved, refuted.from, refuted.fails_at), (false, None, Some(3)));
    assert!(refuted.argument.contains("still fails at n = 102"), "{}", refuted.argument);
}

#[test]
fn jumping_agrees_with_sweeping() {
    for (subject, board) in [
        (colourings(2, &["run 3"]), "2501x5"),
        (Subject::Tilings("domino".parse().unwrap()), "4x3000"),
        (colourings(2, &["avoid 110@row,antidiagonal"]), "3x2100"),
    ] {
        for modulus in [None, Some(1_000_000_007), Some(1 << 63)] {
            let mut question = Count::new(subject.clone(), board.parse().unwrap());
            question.modulus = modulus;
            assert_eq!(
                count_with(&question, Algorithm::Auto),
                count_with(&question, Algorithm::Sparse),
                "{board} {modulus:?}"
            );
        }
    }
    // The Fibonacci numbers repeat modulo 1000 with period 1500.
    let dominoes = Subject::Tilings("domino".parse().unwrap());
    assert_eq!(count(&dominoes, "1500000000010x2", Some(1000)), "89");
}

#[test]
fn every_line_of_an_unproved_recurrence_says_so() {
    // The first 29 terms know nothing of the rule.
    let request = serde_json::json!(
        {"task": "colourings", "board": "nx1", "run": ["30@column"], "distinct": true, "terms": 20, "recurrence": true}
    );
    let question = ask(&request);
    let answer = qipan::solve(&question).unwrap();
    let notes = qipan::draw::Printer::default().notes(&question, &answer);
    assert_eq!(notes.lines().filter(|line| line.starts_with("Empirical")).count(), 4, "{notes}");

    let mut long_and_late = answer.recurrence.unwrap();
    long_and_late.coefficients[0] = BigInt::from(10).pow(2000);
    long_and_late.last_failure = Some(2);
    let text = qipan::draw::recurrence(&long_and_late);
    assert!(text.lines().count() > 6, "{text}");
    assert!(text.lines().all(|line| line.starts_with("Empirical") && line.len() < 1000), "{text}");
    long_and_late.proved = true;
    assert!(!qipan::draw::recurrence(&long_and_late).contains("Empirical"));
}
