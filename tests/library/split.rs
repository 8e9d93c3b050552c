//! Tables split into blocks, with the pieces moved by hand.

use qipan::{Algorithm, BigUint, Control, Count, Question, SplitCount, SplitSizes};

use crate::support::*;

pub fn by_blocks(split: &SplitCount) -> BigUint {
    let control = &Control::default();
    let mut results = Vec::new();
    for (part, shape) in split.shapes().into_iter().enumerate() {
        let Some(shape) = shape else {
            results.push(split.run_part(part, control).unwrap());
            continue;
        };
        let mut pieces: Vec<Vec<Vec<u8>>> = Vec::new();
        for stage in 0..=shape.pieces.len() {
            let sources = |block| -> Vec<&[u8]> {
                let sources = if stage == 0 { Vec::new() } else { split.sources(part, stage, block) };
                sources.into_iter().map(|(block, piece)| &pieces[block][piece][..]).collect()
            };
            if stage == shape.pieces.len() {
                let share = |block| BigUint::from(split.share(part, block, &sources(block)).unwrap());
                results.push(vec![(0..shape.blocks).map(share).sum()]);
            } else {
                let run = |block| split.run_block(part, stage, block, &sources(block), control).unwrap();
                pieces = (0..shape.blocks).map(run).collect();
            }
        }
    }
    split.answer(results).unwrap().count.unwrap()
}

#[test]
fn a_split_table_gives_the_count_of_the_reachable_states() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..150 {
        let dice = &mut Dice::new(seed);
        let (colours, rule, side) = dice.pick(&[
            (2, "run 3", 13),
            (2, "run 2@row,column", 3),
            (2, "run 3@all", 6),
            (2, "avoid 11@row,column", 12),
            (2, "block 2x2: distinct > 1", 11),
            (2, "avoid 1?/01", 11),
            (3, "run 3", 6),
            (4, "block 2x2: sum != 6", 3),
        ]);
        let holes = dice.pick(&[0, 0, 20]);
        let board = drawn(side + dice.below(2), side + dice.below(3), |_, _| holes == 0 || dice.below(holes) > 0);
        let mut count = Count::new(colourings(colours, &[rule]), board.parse().unwrap());
        count.modulus = dice.pick(&[None, Some(1_000_000_007), Some(1 << 31), Some(1 << 63), Some(6)]);
        let question = Question::Count(count.clone());
        let blocks = dice.pick(&[1, 2, 4, 8]);
        let dense = options(Algorithm::Dense, false);
        let split = SplitCount::new(
            &question,
            &dense,
            SplitSizes { whole_bytes: 0, task_bytes: u64::MAX, least_blocks: blocks },
            None,
            &Control::default(),
        )
        .unwrap();
        let Some(split) = split else {
            assert_eq!(rule, "run 2@row,column", "only its variables are all merged away");
            continue;
        };
        assert_eq!(by_blocks(&split), count_with(&count, Algorithm::Sparse), "seed {seed}");
        let facts = format!("{:?}", split.explain().facts);
        kinds.insert((facts.contains("halved"), facts.contains("mirror")));
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn explain_sizes_the_blocks_of_a_table_past_the_budget() {
    let mut count = Count::new(colourings(2, &["run 3"]), "30x30".parse().unwrap());
    count.modulus = Some(1_000_000_007);
    let control = Control::default().with_memory(1 << 30);
    let facts = qipan::explain(&Question::Count(count), &Default::default(), &control).unwrap().facts;
    let (_, split) = facts.iter().find(|fact| fact.0 == "Split").unwrap();
    assert!(split.contains("32 blocks of 64.0 MiB"), "{split}");
}
