//! The colours that an expression names: numbers that are written out, and then counted or matched with a cell.
//!
//! A number that comes from `for`, `let` or arithmetic is left out, as such a rule may be meant for any number of colours.

use super::syntax::{Form, Syntax};
use super::term::Term;
use super::typing::Checker;

impl Checker<'_, '_> {
    /// For the argument of `count`.
    pub fn note_counted(&mut self, colour: &Syntax) {
        self.named_colours.extend(written_numbers(colour));
    }

    /// For something that is tested for equality with `other`, or with its items.
    pub fn note_matched(&mut self, written: &Syntax, other: &Term) {
        if is_colours(other) {
            // A step may lead to no open cell, which reads as -1.
            self.named_colours.extend(written_numbers(written).into_iter().filter(|&number| number >= 0));
        }
    }
}

/// Whether it is a cell's colour, or a list of nothing else.
fn is_colours(term: &Term) -> bool {
    match term {
        Term::Colour(_) | Term::At(..) => true,
        Term::List(items) => !items.is_empty() && items.iter().all(is_colours),
        _ => false,
    }
}

fn written_numbers(syntax: &Syntax) -> Vec<i64> {
    match &syntax.form {
        Form::Integer(number) => vec![*number],
        Form::Negate(inner) => written_numbers(inner).into_iter().map(|number| -number).collect(),
        Form::List(items) | Form::Call("rotations" | "reversed" | "sorted", items) => {
            items.iter().flat_map(written_numbers).collect()
        }
        _ => Vec::new(),
    }
}
