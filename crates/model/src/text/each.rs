//! The spelling of rules on groups of cells.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use super::Line;
use super::expression::{Cells, Expression, Vocabulary, Wanted};
use super::words::{board_size, spells};
use crate::score::block_steps;
use crate::{
    Clause, Clue, Demand, Each, Error, Extent, Family, Grouping, Lattice, Phrase, Reads, Result, Totals, choose, phrase,
};

const VARIABLES: [&str; 11] =
    ["sum", "distinct", "size", "rows", "columns", "colours", "clue", "product", "min", "max", "copies"];
const SUM: usize = 0;
const DISTINCT: usize = 1;
const ROWS: usize = 3;
const COLUMNS: usize = 4;
const CLUE: usize = 6;
const PRODUCT: usize = 7;
const EXTREMES: [usize; 2] = [8, 9];
const COPIES: usize = 10;

impl FromStr for Each {
    type Err = Error;

    /// Reads `row,column: sum == 2`.
    fn from_str(text: &str) -> Result<Self> {
        Lattice::Square.each_rule(text)
    }
}

impl Lattice {
    /// Reads `row,column: sum == 2` or `king: sum == clue`, where a piece is one of this lattice.
    ///
    /// # Errors
    /// If the text is not of that form.
    pub fn each_rule(self, text: &str) -> Result<Each> {
        let (head, source) = split_head(text).ok_or_else(|| {
            Error::input(phrase!(
                "{text:?} is not a rule on totals; write groups and a condition, as in 'row,column: sum == 2'",
                text
            ))
        })?;
        let (names, mark) = split_mark(head)?;
        let by_clue = names.trim_end().strip_suffix(" by clue");
        let names = by_clue.unwrap_or(names);
        let mut rule = Each::new(demand(names, source)?, head.trim().into(), source.trim());
        rule.by_clue = by_clue.is_some();
        let mut reads_clue = matches!(rule.demand, Demand::Runs(None));
        if let Demand::Totals | Demand::Pieces(_) = rule.demand {
            let condition = Expression::read(source, Wanted::Condition, &mut Vocabulary::totals(&VARIABLES))?;
            reads_clue = condition.reads(CLUE);
            rule.reads_sides = [condition.reads(ROWS), condition.reads(COLUMNS)];
            rule.named_colours = condition.named_colours().to_vec();
            rule.clauses = condition.conjuncts().into_iter().map(clause).collect();
        }
        rule.is_clued = reads_clue || mark.is_some();
        rule.mark = mark;
        if let Demand::Pieces(colour) = rule.demand {
            if mark.is_some() || rule.by_clue || rule.clauses.iter().any(|own| own.reads != Reads::default()) {
                return Err(Error::input(phrase!(
                    "a rule on pieces reads their size and clue, as in 'piece 0: size == clue'"
                )));
            }
            rule.named_colours.push(colour.into());
        } else if let Ok(groupings) = groupings(names, text) {
            rule.families = groupings.iter().copied().map(Family::Whole).collect();
            if matches!(rule.demand, Demand::Totals) && !rule.reads_clues() {
                rule.about = groupings.iter().map(|grouping| grouping.name()).collect::<Vec<_>>().join(",");
                rule.groupings = groupings;
            }
        } else {
            rule.families = self.families(names, text)?;
        }
        Ok(rule)
    }

    fn families(self, names: &str, text: &str) -> Result<Vec<Family>> {
        if let Some((rows, columns)) = board_size(names)? {
            let [rows, columns] = [rows, columns].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
            return block_steps(rows, columns).map(|_| vec![Family::Block(rows, columns)]);
        } else if let Ok(piece) = self.piece(names) {
            return Ok(vec![Family::Sight(piece)]);
        }
        let known = || Grouping::NAMES.map(|(name, own)| (name, Family::Whole(own))).into_iter().chain(Family::NAMES);
        let family = |word: &str| {
            let lower = word.to_ascii_lowercase();
            known().find(|(name, _)| spells(&lower, name)).map(|(_, family)| family).ok_or_else(|| {
                let names = known().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
                let fault = phrase!("{word:?} is not a group; choose from: {names}; or give one block, such as 2x2, or one piece, such as king", word, names);
                Line { number: 1, text }.error(word, fault)
            })
        };
        names.split(',').map(str::trim).map(family).collect()
    }
}

/// At the first colon that is no part of a piece's name, as that of `leaper:1,3` is.
pub(super) fn split_head(text: &str) -> Option<(&str, &str)> {
    let is_end =
        |&(at, _): &(usize, &str)| !["leaper", "rider", "offsets"].iter().any(|word| text[..at].ends_with(word));
    text.match_indices(':').find(is_end).map(|(at, _)| (&text[..at], &text[at + 1..]))
}

/// Reads the `@+` of `cage@+`.
pub(super) fn split_mark(head: &str) -> Result<(&str, Option<char>)> {
    let Some((names, mark)) = head.split_once('@') else { return Ok((head, None)) };
    let mark =
        mark.trim().parse().map_err(|_| Error::input(phrase!("write one mark after @, as in cage@+ or wazir@w")))?;
    Ok((names, Some(Clue::plain_mark(mark))))
}

fn demand(names: &str, source: &str) -> Result<Demand> {
    if let Some(colour) = names.trim().strip_prefix("piece") {
        let no_colour = |_| Error::input(phrase!("name the pieces' colour, as in 'piece 1: size == 4'"));
        return colour.trim_start_matches('s').trim().parse().map(Demand::Pieces).map_err(no_colour);
    } else if source.trim() == "different" {
        return Ok(Demand::Different);
    } else if !source.split(|symbol: char| !symbol.is_alphanumeric()).any(|word| word == "runs") {
        return Ok(Demand::Totals);
    }
    let sides = source.split_once("==").map(|(left, right)| (left.trim(), right.trim()));
    let lengths = match sides {
        Some(("runs", "clue") | ("clue", "runs")) => return Ok(Demand::Runs(None)),
        Some(("runs", list) | (list, "runs")) => serde_json::from_str::<Vec<u32>>(list).ok(),
        _ => None,
    };
    let misspelt = || Error::input(phrase!("a rule on runs is just runs == clue, or such as runs == [2,1]"));
    Ok(Demand::Runs(Some(lengths.ok_or_else(misspelt)?.into_iter().map(i64::from).collect())))
}

/// Reads `row,column`, which is a part of `text`.
pub(super) fn groupings(names: &str, text: &str) -> Result<Vec<Grouping>> {
    let line = Line { number: 1, text };
    let mut groupings = BTreeSet::new();
    for name in names.split(',').map(str::trim) {
        let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
        let grouping = choose(singular, Phrase::EMPTY, &Grouping::NAMES)
            .or_else(|_| choose(name, phrase!("a group"), &Grouping::NAMES));
        groupings.insert(grouping.map_err(|error| line.error(name, error.phrase()))?);
    }
    Ok(groupings.into_iter().collect())
}

fn clause(condition: Expression) -> Clause {
    let counted = condition.counted_colours();
    let reads_product = condition.reads(PRODUCT);
    let reads = Reads {
        sum: condition.reads(SUM),
        distinct: condition.reads(DISTINCT),
        extremes: EXTREMES.iter().any(|&extreme| condition.reads(extreme)),
        copies: condition.reads(COPIES),
        any_count: counted.is_none() || reads_product,
        counts: counted.unwrap_or_default(),
    };
    let reads_extremes = reads.extremes;
    let holds = move |totals: &Totals, Extent { rows, columns, colours, clue }| {
        let too_large = || Error::limit(phrase!("a group's product can pass the range of 64-bit integers"));
        let product = if reads_product { totals.product().ok_or_else(too_large)? } else { 0 };
        let present = || totals.present().take_while(|_| reads_extremes);
        let [min, max] = [present().next(), present().last()].map(|extreme| extreme.unwrap_or(0));
        let [rows, columns] = [rows, columns].map(|side| side as i64);
        let variables = [
            totals.sum,
            totals.distinct(),
            totals.size,
            rows,
            columns,
            colours.into(),
            clue,
            product,
            min,
            max,
            totals.copies(colours),
        ];
        let cells = Cells { variables: &variables, counts: Some(&totals.counts), ..Cells::default() };
        Ok(condition.value_of(&cells)? != 0)
    };
    Clause { reads, holds: Arc::new(holds) }
}
