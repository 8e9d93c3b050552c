//! Exact cover in which each primary item has a range: Knuth's Algorithm M, with two-way branching.
//!
//! Invariant: an option is live while it is undecided and fits beside those chosen, and each item knows
//! how many of its options are. A node takes an option or rules it out, so copies of a shape are never
//! tried in another order. Exponential at worst. Checked against exhaustive search.

use std::ops::ControlFlow;

use super::{End, Problem};
use crate::random::Random;
use qipan_core::{Control, Groups, Range, Result};

/// How many items are compared for the fewest options. It keeps a step cheap on large boards.
const WINDOW: usize = 512;
const WORK_PER_CHECK: u64 = 1 << 20;

#[derive(Clone, Copy)]
struct Item {
    range: Range,
    used: u32,
    live: u32,
}

impl Item {
    fn need(self) -> u32 {
        self.range.least.saturating_sub(self.used)
    }
}

/// An option that was taken.
struct Level {
    option: u32,
    /// The length of `hidden` with the option itself, but nothing that it displaced.
    hidden: usize,
    first_open: usize,
}

enum Next {
    Solution,
    DeadEnd,
    Item(usize),
}

pub struct RangeSearch<'a> {
    problem: &'a Problem,
    /// Each item's options, with their colours for it.
    options_of: Groups<(u32, u32)>,
    items: Vec<Item>,
    is_live: Vec<bool>,
    hidden: Vec<u32>,
    levels: Vec<Level>,
    /// No primary item before this one has a live option or a need.
    first_open: usize,
    work: u64,
}

impl<'a> RangeSearch<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let entries = problem.options.iter().zip(0..);
        let entries =
            entries.flat_map(|(items, option)| items.iter().map(move |&(item, colour)| (item, (option, colour))));
        let options_of = Groups::gather(problem.items, entries);
        let item = |item: usize| Item { range: problem.range(item), used: 0, live: options_of[item].len() as u32 };
        let mut search = Self {
            problem,
            items: (0..problem.items).map(item).collect(),
            options_of,
            is_live: vec![true; problem.options.len()],
            hidden: Vec::new(),
            levels: Vec::new(),
            first_open: 0,
            work: 0,
        };
        for item in (0..problem.primary).filter(|&item| problem.range(item).most == 0) {
            search.close(item, 0);
        }
        search.hidden.clear();
        search
    }

    /// Shows each solution to `found`, spending at most `budget` steps. With `random`, it tries the most
    /// needed options first, and breaks ties by chance. It can be run again.
    pub fn run(
        &mut self,
        budget: u64,
        mut random: Option<&mut Random>,
        control: &Control,
        mut found: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<End> {
        self.rewind();
        let mut next_check = WORK_PER_CHECK;
        loop {
            if self.work > budget {
                return Ok(End::OverBudget);
            } else if self.work > next_check {
                next_check = self.work + WORK_PER_CHECK;
                control.check()?;
            }
            match self.next() {
                Next::Item(item) => {
                    let option = self.pick(item, random.as_deref_mut());
                    self.take(option);
                }
                Next::Solution if found(&self.chosen()).is_break() => return Ok(End::Stopped),
                Next::Solution | Next::DeadEnd if self.back_up() => {}
                Next::Solution | Next::DeadEnd => return Ok(End::Exhausted),
            }
        }
    }

    fn chosen(&self) -> Vec<u32> {
        self.levels.iter().map(|level| level.option).collect()
    }

    fn rewind(&mut self) {
        while self.back_up() {}
        self.unhide_to(0);
        self.first_open = 0;
        self.work = 0;
    }

    /// The item in need with the fewest options to spare, or else any that can take more.
    fn next(&mut self) -> Next {
        let primary = &self.items[..self.problem.primary];
        let Some(skipped) = primary[self.first_open..].iter().position(|item| item.live > 0 || item.need() > 0) else {
            return Next::Solution;
        };
        self.first_open += skipped;
        let open = primary.iter().enumerate().skip(self.first_open);
        let mut best = (u32::MAX, self.first_open);
        for (number, item) in open.filter(|(_, item)| item.need() > 0).take(WINDOW) {
            let Some(spare) = item.live.checked_sub(item.need()) else { return Next::DeadEnd };
            best = best.min((spare, number));
            self.work += 1;
        }
        Next::Item(best.1)
    }

    fn pick(&self, item: usize, random: Option<&mut Random>) -> u32 {
        let options = self.options_of[item].iter().map(|&(option, _)| option);
        let mut live = options.filter(|&option| self.is_live[option as usize]);
        let Some(random) = random else { return live.next().unwrap_or_default() };
        // An option matters as far as its items need more, and have few others.
        let urgency = |&option: &u32| {
            let items = self.problem.options[option as usize].iter().map(|&(item, _)| self.items[item as usize]);
            let urgency: u64 = items.map(|item| (u64::from(item.need()) << 16) / u64::from(item.live)).sum();
            (urgency + 1) * (32 + random.word() % 32)
        };
        live.max_by_key(urgency).unwrap_or_default()
    }

    fn take(&mut self, option: u32) {
        self.hide(option);
        self.levels.push(Level { option, hidden: self.hidden.len(), first_open: self.first_open });
        for &(number, colour) in &self.problem.options[option as usize] {
            let item = &mut self.items[number as usize];
            item.used += 1;
            if item.used == item.range.most {
                self.close(number as usize, colour);
            }
        }
    }

    /// Takes back the last option, which stays ruled out. False if there is none.
    fn back_up(&mut self) -> bool {
        let Some(level) = self.levels.pop() else { return false };
        self.unhide_to(level.hidden);
        self.first_open = level.first_open;
        for &(item, _) in &self.problem.options[level.option as usize] {
            self.items[item as usize].used -= 1;
        }
        true
    }

    /// Hides an item's options, but for those that agree with its colour.
    fn close(&mut self, item: usize, colour: u32) {
        for place in self.options_of.span(item) {
            let (option, own) = self.options_of.items()[place];
            if self.is_live[option as usize] && (colour == 0 || own != colour) {
                self.hide(option);
            }
        }
        self.work += self.options_of[item].len() as u64;
    }

    fn hide(&mut self, option: u32) {
        self.is_live[option as usize] = false;
        self.hidden.push(option);
        for &(item, _) in &self.problem.options[option as usize] {
            self.items[item as usize].live -= 1;
        }
    }

    fn unhide_to(&mut self, len: usize) {
        for option in self.hidden.drain(len..) {
            self.is_live[option as usize] = true;
            for &(item, _) in &self.problem.options[option as usize] {
                self.items[item as usize].live += 1;
            }
        }
    }
}
