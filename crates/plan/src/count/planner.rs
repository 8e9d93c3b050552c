//! What every method of counting is given.

use qipan_model::{Control, Count, Options};

use crate::emit::{Form, RuleTables};

/// How far a sweep is shrunk before it runs. Each level includes those before it, and none changes the count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shrinking {
    Nothing,
    /// Lines become automata, tiles leave a skyline, and a sweep may stop at its middle.
    Frontier,
    /// Colours that no solution needs are left out, and a rule against equal neighbours is taken pair by pair.
    Colours,
    /// A sweep may take a whole line at each step.
    WholeLines,
}

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub count: &'a Count,
    /// It keeps the tables of a colouring's rules from one board to the next.
    pub rule_tables: &'a RuleTables,
    pub options: &'a Options,
    pub control: &'a Control,
    pub shrinking: Shrinking,
}

impl Shrinking {
    /// From the most to the least.
    pub const ALL: [Self; 4] = [Self::WholeLines, Self::Colours, Self::Frontier, Self::Nothing];
}

impl<'a> Planner<'a> {
    pub fn new(count: &'a Count, rule_tables: &'a RuleTables, options: &'a Options, control: &'a Control) -> Self {
        Self { count, rule_tables, options, control, shrinking: Shrinking::WholeLines }
    }

    pub fn is_automatic(self) -> bool {
        self.options.algorithm == qipan_model::Algorithm::Auto
    }

    /// A named algorithm is shown as it is.
    pub fn narrows_frontier(self) -> bool {
        self.is_automatic() && self.shrinking >= Shrinking::Frontier
    }

    /// The form of its system with so many colours, or with all.
    pub fn form(self, colours: Option<u8>) -> Form {
        Form { colours, whole_rules: self.shrinking < Shrinking::Colours, ..Form::default() }
    }
}
