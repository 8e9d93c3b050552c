//! A count whose dense tables are split into blocks, for a caller that moves the blocks between machines.

use num_bigint::BigUint;

use super::counting::Counting;
use super::planner::Planner;
use super::sizes::needs_optimum;
use super::{methods, migration};
use crate::emit::RuleTables;
use qipan_model::{Answer, Control, Error, Explanation, Options, Question, Result, bytes_in_words, phrase};
use qipan_solver::frontier::{BlockSize, DenseTable, MAX_BLOCKS, Split};
use qipan_solver::job::{Monitor, identity};
use qipan_solver::recipe;

/// The plan behind `qipan.distributed`. It is no part of the stable API.
///
/// A block of one stage is made of pieces of the stage before. Numbers out of range panic.
pub struct SplitCount {
    counting: Counting,
    /// For each part that is split.
    tables: Tables,
}

type Tables = Vec<Option<Box<dyn Split>>>;

/// Which tables are split, and how finely.
#[derive(Clone, Copy)]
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

impl SplitSizes {
    fn tables(self, counting: &Counting) -> Tables {
        let split = |table: Option<&dyn DenseTable>| {
            let table = table.filter(|table| table.bytes() > self.whole_bytes as f64)?;
            Some(table.split(BlockSize::within(self.task_bytes, self.least_blocks)))
        };
        counting.job.dense_tables().map(split).collect()
    }
}

fn digest(counting: &Counting, tables: &Tables) -> String {
    let layouts: Vec<_> = tables.iter().map(|table| table.as_deref().map(Split::identity)).collect();
    identity(&(counting.digest(), layouts))
}

impl SplitCount {
    /// `None` if the question has no dense table. Work that is `stored` under a digest goes on with the plan that wrote it.
    ///
    /// # Errors
    /// If the question makes no sense, or a table would need too many blocks.
    pub fn new(
        question: &Question,
        options: &Options,
        sizes: SplitSizes,
        stored: Option<&str>,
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
        let rule_tables = RuleTables::default();
        let planner = Planner::new(count, &rule_tables, options, control);
        let is_stored =
            |counting: &Counting| stored.is_none_or(|stored| digest(counting, &sizes.tables(counting)) == stored);
        let mut counting = methods::plan_as_asked(planner)?;
        if !is_stored(&counting) {
            counting = migration::find_plan(planner, is_stored).unwrap_or(counting);
        }
        if counting.is_probe || counting.job.dense_tables().all(|table| table.is_none()) {
            return Ok(None);
        }
        let tables = sizes.tables(&counting);
        if let Some(table) = tables.iter().flatten().find(|table| table.blocks() > MAX_BLOCKS) {
            return Err(Error::limit(phrase!(
                "the table of {size} would take more than {most} blocks; it needs workers with more memory for each thread",
                size = bytes_in_words(table.bytes()),
                most = MAX_BLOCKS
            )));
        }
        Ok(Some(Self { counting, tables }))
    }

    /// Names the count, its method and its blocks.
    pub fn digest(&self) -> String {
        digest(&self.counting, &self.tables)
    }

    /// For each part, its shape if it is split.
    pub fn shapes(&self) -> Vec<Option<SplitShape>> {
        let shape = |table: &dyn Split| SplitShape {
            bytes: table.bytes(),
            blocks: table.blocks() as usize,
            pieces: (0..table.stages()).map(|stage| table.pieces(stage)).collect(),
        };
        self.tables.iter().map(|table| table.as_deref().map(shape)).collect()
    }

    /// As [`explain`](crate::explain), with the blocks, the regroupings and the bytes moved.
    pub fn explain(&self) -> Explanation {
        let mut explanation = self.counting.describe();
        let descriptions: Vec<_> = self.tables.iter().flatten().map(|table| table.describe()).collect();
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
        self.table(part).sources(stage, block)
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
        for (result, residue) in results.iter_mut().zip(self.counting.job.dense_tables()) {
            if let (Some(sum), Some(residue)) = (result.first_mut(), residue) {
                *sum %= residue.modulus();
            }
        }
        let answer = recipe::answer(&self.counting.recipe, &results.into_iter().enumerate().collect())?;
        Ok(answer.with_warnings(self.counting.warnings.clone()))
    }

    fn table(&self, part: usize) -> &dyn Split {
        self.tables[part].as_deref().expect("the part is split")
    }
}
