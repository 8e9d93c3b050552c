//! Counts that were published, or found by other programs.

use crate::support::{colourings, count};

#[test]
fn diagonal_runs() {
    for (rule, board, modulus, expected) in [
        ("run 3", "3x3", None, "288"),
        ("run 3", "4x4", None, "8100"),
        ("run 3", "4x5", None, "54756"),
        ("run 3", "5x5", None, "519616"),
        ("run 3", "6x6", None, "50466816"),
        ("run 3", "12x12", None, "67700979508820136911341156"),
        ("run 3", "20x20", Some(1_000_000_007), "80497737"),
        ("run 3", "24x24", Some(1_000_000_007), "13586455"),
        ("run 4", "5x5", None, "12990016"),
        ("run 4", "10x10", None, "149127536915003099502121216"),
        ("run 1", "4x4", None, "0"),
        ("run 2", "2x2", None, "4"),
        ("run 9", "8x8", None, "18446744073709551616"),
    ] {
        assert_eq!(count(&colourings(2, &[rule]), board, modulus), expected, "{rule} on {board}");
    }
}

#[test]
fn oeis_terms() {
    let cases: Vec<Vec<&str>> =
        include_str!("../data/counts.txt").lines().skip(1).map(|line| line.split(" | ").collect()).collect();
    assert_eq!(cases.len(), 15);
    for case in cases {
        let subject = match case[3].split_once(' ').unwrap() {
            ("placements", piece) => qipan::Subject::Placements(piece.parse().unwrap(), qipan::Sizes::Any),
            ("tilings", shapes) => qipan::Subject::Tilings(shapes.parse().unwrap()),
            (_, rest) => colourings(rest[..1].parse().unwrap(), &[&rest[3..]]),
        };
        assert_eq!(count(&subject, case[2], None), case[1], "{}", case[0]);
    }
}
