//! The functions of expressions, and the lists that `for` makes.

use super::Reach;
use super::syntax::{Arithmetic, Comparison, Form, Qualifier, Syntax};
use super::term::{Fold, Term};
use super::typing::{Checked, Checker, Fault, Type, arithmetic, mismatch};
use crate::{Step, phrase};

/// Each function's name, and how it is called.
pub const FUNCTIONS: [(&str, &str); 16] = [
    ("count", "count(1), count(1, list) or count(condition for ...)"),
    ("abs", "abs(a)"),
    ("mod", "mod(a, m)"),
    ("pow", "pow(2, a)"),
    ("min", "min(a, b, ...) or min(list)"),
    ("max", "max(a, b, ...) or max(list)"),
    ("sum", "sum(list)"),
    ("distinct", "distinct(list)"),
    ("any", "any(condition for i in 0..3)"),
    ("all", "all(condition for i in 0..3)"),
    ("prime", "prime(a)"),
    ("sorted", "sorted(list)"),
    ("reversed", "reversed(list)"),
    ("rotations", "rotations(list)"),
    ("at", "at(0,1)"),
    ("block", "block(row, column, rows, columns)"),
];

/// An item of a list, which is there only if all its guards hold.
#[derive(Clone)]
struct Item {
    guards: Vec<Term>,
    term: Term,
}

/// Items, and their type.
type Items = (Vec<Item>, Type);

fn is_written_list(syntax: &Syntax) -> bool {
    matches!(syntax.form, Form::List(..) | Form::Comprehension(..))
}

impl Item {
    fn sure(term: Term) -> Self {
        Self { guards: Vec::new(), term }
    }

    fn or(self, absent: i64) -> Term {
        if self.guards.is_empty() {
            return self.term;
        }
        Term::Choose(Box::new([Term::Fold(Fold::All, self.guards), self.term, Term::Constant(absent)]))
    }
}

impl<'a> Checker<'a, '_> {
    pub fn function(&mut self, syntax: &Syntax<'a>, name: &str, arguments: &[Syntax<'a>]) -> Checked<'a> {
        let number = match (name, arguments, self.vocabulary.reach) {
            ("count", [only], _) if !is_written_list(only) && self.vocabulary.can_count() => {
                self.note_counted(only);
                Term::Count(self.expect(only, Type::NUMBER)?.into())
            }
            ("count", [_], _) => self.fold(Fold::Sum, arguments, Type::CONDITION)?,
            ("count", [colour, list], _) => self.count_in(colour, list)?,
            ("abs", [only], _) => Term::Abs(self.expect(only, Type::NUMBER)?.into()),
            ("mod" | "pow", [left, right], _) => {
                let operator = if name == "mod" { Arithmetic::Modulo } else { Arithmetic::Power };
                arithmetic(operator, self.expect(left, Type::NUMBER)?, self.expect(right, Type::NUMBER)?)
            }
            ("min", [_, ..], _) => self.fold(Fold::Min, arguments, Type::NUMBER)?,
            ("max", [_, ..], _) => self.fold(Fold::Max, arguments, Type::NUMBER)?,
            ("sum", [_, ..], _) => self.fold(Fold::Sum, arguments, Type::NUMBER)?,
            ("distinct", [_, ..], _) => self.fold(Fold::Distinct, arguments, Type::NUMBER)?,
            ("any", [_, ..], _) => return Ok((self.fold(Fold::Any, arguments, Type::CONDITION)?, Type::CONDITION)),
            ("all", [_, ..], _) => return Ok((self.fold(Fold::All, arguments, Type::CONDITION)?, Type::CONDITION)),
            ("prime", [only], _) => {
                return Ok((Term::IsPrime(self.expect(only, Type::NUMBER)?.into()), Type::CONDITION));
            }
            ("sorted" | "reversed" | "rotations", [list], _) => return self.rearranged(name, list),
            ("at", [row, column], Reach::Block { .. }) => self.in_block(row, column)?,
            ("at", [down, right], Reach::Steps) => self.by_step(down, right)?,
            ("block", [_, _, _, _], Reach::Block { .. }) => return self.part_of_block(syntax, arguments),
            _ => {
                let usage = self.vocabulary.functions().find(|function| function.0 == name);
                let misused = usage.map(|(_, usage)| Fault(syntax.start, phrase!("write this as in {usage}", usage)));
                return Err(misused.unwrap_or_else(|| self.unknown(syntax, name)));
            }
        };
        Ok((number, Type::NUMBER))
    }

    /// Of one list, or of several numbers. A sum may count conditions.
    fn fold(&mut self, fold: Fold, arguments: &[Syntax<'a>], wanted: Type) -> Checked<'a, Term> {
        let (items, own) = match arguments {
            [list] => self.items(list)?,
            _ => self.alike(arguments).map(|(terms, own)| (terms.into_iter().map(Item::sure).collect(), own))?,
        };
        if own.shared_with(wanted).is_none() && !(fold == Fold::Sum && own == Type::CONDITION) {
            return Err(Fault(arguments[0].start, phrase!("each of these must be {wanted}, not {own}", wanted, own)));
        }
        Ok(Term::Fold(fold, items.into_iter().map(|item| item.or(fold.neutral())).collect()))
    }

    fn count_in(&mut self, colour: &Syntax<'a>, list: &Syntax<'a>) -> Checked<'a, Term> {
        let wanted = self.expect(colour, Type::NUMBER)?;
        let (items, own) = self.items(list)?;
        own.shared_with(Type::NUMBER).ok_or_else(|| mismatch(list, own, Type::NUMBER))?;
        self.note_matched(colour, &Term::List(items.iter().map(|item| item.term.clone()).collect()));
        let mut matches = Vec::new();
        for Item { guards, term } in items {
            let term = Term::Compare(Comparison::Equal, Box::new([term, self.copy(&wanted, colour)?]));
            matches.push(Item { guards, term }.or(0));
        }
        Ok(Term::Fold(Fold::Sum, matches))
    }

    fn rearranged(&mut self, name: &str, syntax: &Syntax<'a>) -> Checked<'a> {
        let (mut items, item) = self.written_list(syntax)?;
        if name == "reversed" {
            items.reverse();
            return Ok((Term::List(items), item.list()));
        }
        let len = items.len();
        self.spend(len.saturating_mul(items.iter().map(|item| item.parts().len()).sum()), syntax)?;
        if name == "rotations" {
            let rotation = |by: usize| Term::List([&items[by..], &items[..by]].concat());
            return Ok((Term::List((0..len).map(rotation).collect()), item.list().list()));
        }
        item.shared_with(Type::NUMBER).ok_or_else(|| mismatch(syntax, item, Type::NUMBER))?;
        Ok((Term::List((0..len).map(|place| Term::Fold(Fold::Rank(place), items.clone())).collect()), item.list()))
    }

    fn in_block(&mut self, row: &Syntax<'a>, column: &Syntax<'a>) -> Checked<'a, Term> {
        let place = [self.expect(row, Type::NUMBER)?, self.expect(column, Type::NUMBER)?];
        let known = place[0].constant().zip(place[1].constant());
        let slot = known.and_then(|(row, column)| self.vocabulary.slot_in_block(row, column));
        Ok(slot.map_or_else(|| Term::At(place.into(), self.vocabulary.block_columns()), Term::Colour))
    }

    fn part_of_block(&mut self, syntax: &Syntax<'a>, arguments: &[Syntax<'a>]) -> Checked<'a> {
        let numbers = arguments.iter().map(|argument| self.constant(argument)).collect::<Checked<Vec<i64>>>()?;
        let span = |first: i64, len: i64| first..first.saturating_add(len.max(1));
        let mut colours = Vec::new();
        for row in span(numbers[0], numbers[2]) {
            for column in span(numbers[1], numbers[3]) {
                let slot = self.vocabulary.slot_in_block(row, column).filter(|_| numbers[2].min(numbers[3]) > 0);
                let outside = || Fault(syntax.start, phrase!("this is no part of the block, whose cells count from 0"));
                colours.push(Term::Colour(slot.ok_or_else(outside)?));
            }
        }
        self.spend(colours.len(), syntax)?;
        Ok((Term::List(colours), Type::NUMBER.list()))
    }

    fn by_step(&mut self, down: &Syntax<'a>, right: &Syntax<'a>) -> Checked<'a, Term> {
        let mut distance = |syntax: &Syntax<'a>| {
            let distance = i16::try_from(self.constant(syntax)?);
            distance.map(i32::from).map_err(|_| Fault(syntax.start, phrase!("this step is too long")))
        };
        let step = Step(distance(down)?, distance(right)?);
        Ok(Term::Colour(self.vocabulary.slot(step)))
    }

    pub fn varying_length(syntax: &Syntax<'a>) -> Fault<'a> {
        let fault = phrase!(
            "this list's length varies, so it can only go after `in` in a `for`, or into \
                     count, sum, min, max, distinct, any or all"
        );
        Fault(syntax.start, fault)
    }

    /// A list whose length is known.
    pub fn written_list(&mut self, syntax: &Syntax<'a>) -> Checked<'a, (Vec<Term>, Type)> {
        let (items, item) = self.items(syntax)?;
        if items.iter().any(|item| !item.guards.is_empty()) {
            return Err(Self::varying_length(syntax));
        }
        Ok((items.into_iter().map(|item| item.term).collect(), item))
    }

    fn items(&mut self, syntax: &Syntax<'a>) -> Checked<'a, Items> {
        match &syntax.form {
            Form::Name(name) if self.vocabulary.is_around(name) => {
                let is_open = |slot| Term::Compare(Comparison::AtLeast, [Term::Colour(slot), Term::Constant(0)].into());
                let neighbour = |slot| Item { guards: vec![is_open(slot)], term: Term::Colour(slot) };
                Ok(((1..self.vocabulary.counted.1).map(neighbour).collect(), Type::NUMBER))
            }
            Form::Comprehension(value, qualifiers) => {
                let mut items = (Vec::new(), Type::ANY);
                self.expand(value, qualifiers, &[], &mut items)?;
                Ok(items)
            }
            _ => match self.list(syntax)? {
                (Term::List(terms), item) => Ok((terms.into_iter().map(Item::sure).collect(), item)),
                _ => Err(Fault(syntax.start, phrase!("this list must be the same one everywhere"))),
            },
        }
    }

    /// Adds the value to `found` once for each way through the qualifiers.
    fn expand(
        &mut self,
        value: &Syntax<'a>,
        qualifiers: &[Qualifier<'a>],
        guards: &[Term],
        found: &mut Items,
    ) -> Checked<'a, ()> {
        let mut guards = guards.iter().map(|guard| self.copy(guard, value)).collect::<Checked<Vec<Term>>>()?;
        match qualifiers {
            [] => {
                let (term, own) = self.check(value)?;
                found.1 = own.shared_with(found.1).ok_or_else(|| mismatch(value, own, found.1))?;
                found.0.push(Item { guards, term });
            }
            [Qualifier::If(condition), later @ ..] => {
                let condition = self.expect(condition, Type::CONDITION)?;
                match condition.constant() {
                    Some(0) => return Ok(()),
                    Some(_) => {}
                    None => guards.push(condition),
                }
                self.expand(value, later, &guards, found)?;
            }
            [Qualifier::For(name, source), later @ ..] => {
                let (items, own) = self.items(source)?;
                for item in items {
                    self.bindings.push((name, (item.term, own)));
                    self.expand(value, later, &[guards.clone(), item.guards].concat(), found)?;
                    self.bindings.pop();
                }
            }
        }
        Ok(())
    }
}
