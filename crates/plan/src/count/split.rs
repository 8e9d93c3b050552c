//! A count whose dense tables are split into blocks, for a caller that moves the blocks between machines.

use super::planner::Planner;
use num_bigint::BigUint;

use super::counting::Counting;
use super::methods;
use super::sizes::needs_optimum;
use crate::emit::RuleTables;
use qipan_model::{Answer, Control, Error, Explanation, Options, Question, Result, bytes_in_words, phrase};
use qipan_solver::frontier::{BlockSize, Residue, SplitTable};
use qipan_solver::job::{Monitor, identity};
use qipan_solver::recipe;

/// The plan behind `qipan.distributed`. It is no part of the stable API.
///
/// A block of one stage is made of pieces of the stage before. Numbers out of range panic.
pub struct SplitCount {
    counting: Counting,
    /// For each part that is split.
    tables: Vec<Option<SplitTable>>,
}

/// Which tables are split, and how finely.
pub struct SplitSizes {
    /// A larger table is split.
    pub whole_bytes: u64,
    /// What the work on one block may take.
    pub task_bytes: u64,
    /// If the table and the limit on blocks allow so many.
    pub least_blocks: usize,
}

/// The size of one split table.
pub struct SplitShape {
    /// Of the whole table.
    pub bytes: f64,
    /// In each stage.
    pub blocks: usize,
    /// For each stage, the pieces that each block ends in.
    pub pieces: Vec<usize>,
}

impl SplitCount {
    /// `None` if the question has no dense table.
    ///
    /// # Errors
    /// If the question makes no sense, or a table would need too many blocks.
    pub fn new(
        question: &Question,
        options: &Options,
        SplitSizes { whole_bytes, task_bytes, least_blocks }: SplitSizes,
        control: &Control,
    ) -> Result<Option<Self>> {
        question.validate()?;
        crate::named_colours::check(question)?;
        let Question::Count(count) = question else { return Ok(None) };
        // These are counted by other means than a plan's job, or only after a search.
        let has_tally = count.subject.colourings().is_some_and(|colourings| !colourings.tallies.is_empty());
        if has_tally || needs_optimum(count) {
            return Ok(None);
        }
        let counting = methods::plan_as_asked(Planner::new(count, &RuleTables::default(), options, control))?;
        if counting.is_probe || counting.job.parts_as::<Residue>().all(|residue| residue.is_none()) {
            return Ok(None);
        }
        let split = |residue: Option<&Residue>| {
            let residue = residue.filter(|residue| residue.bytes() > whole_bytes as f64)?;
            Some(SplitTable::new(residue, BlockSize::within(task_bytes, least_blocks)))
        };
        let tables: Vec<_> = counting.job.parts_as().map(split).collect();
        if let Some(table) = tables.iter().flatten().find(|table| table.blocks() > SplitTable::MAX_BLOCKS) {
            return Err(Error::limit(phrase!(
                "the table of {size} would take more than {most} blocks; it needs workers with more memory for each thread",
                size = bytes_in_words(table.bytes()),
                most = SplitTable::MAX_BLOCKS
            )));
        }
        Ok(Some(Self { counting, tables }))
    }

    /// Names the count, its method and its blocks.
    pub fn digest(&self) -> String {
        let layouts: Vec<_> = self.tables.iter().map(|table| table.as_ref().map(SplitTable::identity)).collect();
        identity(&(self.counting.digest(), layouts))
    }

    /// For each part, its shape if it is split.
    pub fn shapes(&self) -> Vec<Option<SplitShape>> {
        let shape = |table: &SplitTable| SplitShape {
            bytes: table.bytes(),
            blocks: table.blocks() as usize,
            pieces: (0..table.stages()).map(|stage| table.pieces(stage)).collect(),
        };
        self.tables.iter().map(|table| table.as_ref().map(shape)).collect()
    }

    /// As [`explain`](crate::explain), with the blocks, the regroupings and the bytes moved.
    pub fn explain(&self) -> Explanation {
        let mut explanation = self.counting.describe();
        let descriptions: Vec<_> = self.tables.iter().flatten().map(SplitTable::describe).collect();
        for alike in descriptions.chunk_by(|a, b| a == b) {
            let table = alike[0].clone();
            let text = match alike.len() {
                1 => table,
                tables => phrase!("{tables} tables in turn, each in {table}", tables, table),
            };
            explanation = explanation.fact(phrase!("Split"), text);
        }
        explanation
    }

    /// The result of a part, done whole.
    ///
    /// # Errors
    /// If it is past the budget, or is stopped.
    pub fn run_part(&self, part: usize, control: &Control) -> Result<Vec<BigUint>> {
        let part = self.counting.job.part(part);
        control.reserve_in_all(part.least_memory(), phrase!("the table"))?;
        part.run(&Monitor::alone(control))
    }

    /// The block and the number of each piece that a block needs. The stage after the last is that of `share`.
    pub fn sources(&self, part: usize, stage: usize, block: usize) -> Vec<(usize, usize)> {
        let table = self.table(part);
        let sources = if stage < table.stages() { table.sources(stage, block) } else { table.final_sources(block) };
        sources.iter().map(|source| (source.block, source.piece)).collect()
    }

    /// From a block's sources, or none in stage 0, to its own pieces.
    ///
    /// # Errors
    /// If the pieces do not fit, or the block is past the budget or is stopped.
    pub fn run_block(
        &self,
        part: usize,
        stage: usize,
        block: usize,
        pieces: &[&[u8]],
        control: &Control,
    ) -> Result<Vec<Vec<u8>>> {
        self.table(part).run_block(stage, block, pieces, &Monitor::alone(control))
    }

    /// A block's share of its part's result, which is the sum of the shares.
    ///
    /// # Errors
    /// If the pieces do not fit.
    pub fn share(&self, part: usize, block: usize, pieces: &[&[u8]]) -> Result<u64> {
        self.table(part).share(block, pieces)
    }

    /// The answer from each part's result.
    ///
    /// # Errors
    /// If a result is missing.
    pub fn answer(&self, mut results: Vec<Vec<BigUint>>) -> Result<Answer> {
        for (result, residue) in results.iter_mut().zip(self.counting.job.parts_as::<Residue>()) {
            if let (Some(sum), Some(residue)) = (result.first_mut(), residue) {
                *sum %= residue.modulus;
            }
        }
        let answer = recipe::answer(&self.counting.recipe, &results.into_iter().enumerate().collect())?;
        Ok(answer.with_warnings(self.counting.warnings.clone()))
    }

    fn table(&self, part: usize) -> &SplitTable {
        self.tables[part].as_ref().expect("the part is split")
    }
}
