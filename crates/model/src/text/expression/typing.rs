//! Resolves an expression's names, and checks that numbers, conditions and lists are not mixed up.

use std::collections::BTreeSet;

use crate::{Phrase, ToPhrase, phrase};

use super::Vocabulary;
use super::syntax::{Arithmetic, Comparison, Definition, Form, Operator, Syntax};
use super::term::{Fold, Term};

/// The most terms that definitions and `for` may expand to, and how deep they may nest.
const MAX_TERMS: usize = 200_000;
const MAX_DEPTH: usize = 1_000;
const COUNTING_A_CONDITION: Phrase = phrase!("to use a condition as a number, write (condition ? 1 : 0)");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scalar {
    Number,
    Condition,
}

/// A scalar inside `depth` lists. An empty list has no scalar, and fits any list as deep or deeper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    scalar: Option<Scalar>,
    depth: usize,
}

impl Type {
    pub const NUMBER: Self = Self { scalar: Some(Scalar::Number), depth: 0 };
    pub const CONDITION: Self = Self { scalar: Some(Scalar::Condition), depth: 0 };
    pub const ANY: Self = Self { scalar: None, depth: 0 };

    pub fn shared_with(self, other: Self) -> Option<Self> {
        let gives_way = |loose: Self, to: Self| loose.scalar.is_none() && loose.depth <= to.depth;
        if self == other || gives_way(other, self) { Some(self) } else { gives_way(self, other).then_some(other) }
    }

    pub fn list(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub fn item(self) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(1)?, ..self })
    }
}

impl ToPhrase for Type {
    fn to_phrase(&self) -> Phrase {
        let is_condition = self.scalar == Some(Scalar::Condition);
        if self.depth == 0 {
            return if is_condition { phrase!("a condition") } else { phrase!("a number") };
        }
        let innermost = if is_condition { phrase!("conditions") } else { phrase!("numbers") };
        let items = (1..self.depth).fold(innermost, |items, _| phrase!("lists of {items}", items));
        phrase!("a list of {items}", items)
    }
}

/// The source from the place of a fault on, and what is wrong there.
pub struct Fault<'a>(pub &'a str, pub Phrase);

pub type Checked<'a, T = (Term, Type)> = Result<T, Fault<'a>>;

/// Turns syntax into terms. Definitions and `for` are written out in full.
pub struct Checker<'a, 'v> {
    pub vocabulary: &'v mut Vocabulary,
    /// Those that can be used here. A definition can use only earlier ones, so none is recursive.
    definitions: &'v [Definition<'a>],
    /// Parameters, and the names after `for`. The last of a name hides the others.
    pub bindings: Vec<(&'a str, (Term, Type))>,
    pub named_colours: BTreeSet<i64>,
    terms: usize,
    depth: usize,
}

impl<'a, 'v> Checker<'a, 'v> {
    pub fn new(vocabulary: &'v mut Vocabulary, definitions: &'v [Definition<'a>]) -> Self {
        Self { vocabulary, definitions, bindings: Vec::new(), named_colours: BTreeSet::new(), terms: 0, depth: 0 }
    }

    pub fn expect(&mut self, syntax: &Syntax<'a>, wanted: Type) -> Checked<'a, Term> {
        require(syntax, self.check(syntax)?, wanted)
    }

    /// A number, or a condition as 0 or 1.
    pub fn scalar(&mut self, syntax: &Syntax<'a>) -> Checked<'a, Term> {
        match self.check(syntax)? {
            (condition, Type::CONDITION) => Ok(condition),
            other => require(syntax, other, Type::NUMBER),
        }
    }

    fn expect_both(&mut self, [left, right]: &[Syntax<'a>; 2], wanted: Type) -> Checked<'a, Box<[Term; 2]>> {
        Ok(Box::new([self.expect(left, wanted)?, self.expect(right, wanted)?]))
    }

    /// Accounts for so many more terms.
    pub fn spend(&mut self, terms: usize, syntax: &Syntax<'a>) -> Checked<'a, ()> {
        self.terms = self.terms.saturating_add(terms);
        if self.terms > MAX_TERMS || self.depth > MAX_DEPTH {
            let fault = phrase!(
                "written out, this has over {max_terms} parts or is over {max_depth} deep",
                max_terms = MAX_TERMS,
                max_depth = MAX_DEPTH
            );
            return Err(Fault(syntax.start, fault));
        }
        Ok(())
    }

    /// A copy of a term, to stand here.
    pub fn copy(&mut self, term: &Term, syntax: &Syntax<'a>) -> Checked<'a, Term> {
        let is_too_deep = self.depth + term.depth() > MAX_DEPTH;
        self.spend(if is_too_deep { usize::MAX } else { term.parts().len() }, syntax)?;
        Ok(term.clone())
    }

    pub fn check(&mut self, syntax: &Syntax<'a>) -> Checked<'a> {
        self.depth += 1;
        self.spend(1, syntax)?;
        let checked = self.by_form(syntax);
        self.depth -= 1;
        checked
    }

    fn by_form(&mut self, syntax: &Syntax<'a>) -> Checked<'a> {
        Ok(match &syntax.form {
            Form::Integer(value) => (Term::Constant(*value), Type::NUMBER),
            Form::Decimal(_) => {
                return Err(Fault(syntax.start, phrase!("arithmetic is on integers; a fraction can only be compared")));
            }
            Form::Name(truth @ ("true" | "false")) => (Term::Constant((*truth == "true").into()), Type::CONDITION),
            Form::Name(name) => self.name(syntax, name)?,
            Form::Call(name, arguments) => match self.defined(syntax, name, arguments)? {
                Some(checked) => checked,
                None => self.function(syntax, name, arguments)?,
            },
            Form::List(items) => {
                let (items, item) = self.alike(items)?;
                (Term::List(items), item.list())
            }
            Form::Comprehension(..) => {
                let (items, item) = self.written_list(syntax)?;
                (Term::List(items), item.list())
            }
            Form::Index(parts) => self.index(parts)?,
            Form::Not(inner) => (negation(self.expect(inner, Type::CONDITION)?), Type::CONDITION),
            Form::Negate(inner) => {
                (arithmetic(Arithmetic::Subtract, Term::Constant(0), self.expect(inner, Type::NUMBER)?), Type::NUMBER)
            }
            Form::Binary(operator, sides) => self.binary(*operator, sides)?,
            Form::Choose(parts) => {
                let condition = self.expect(&parts[0], Type::CONDITION)?;
                let ([yes, no], shared) = self.two_alike(&parts[1], &parts[2])?;
                (Term::Choose(Box::new([condition, yes, no])), shared)
            }
        })
    }

    fn name(&mut self, syntax: &Syntax<'a>, name: &str) -> Checked<'a> {
        if let Some((_, (term, own))) = self.bindings.iter().rfind(|binding| binding.0 == name).cloned() {
            return Ok((self.copy(&term, syntax)?, own));
        }
        if let Some(checked) = self.defined(syntax, name, &[])? {
            return Ok(checked);
        }
        match self.vocabulary.names.iter().find(|known| known.0 == name) {
            Some((_, list @ Term::List(_))) => Ok((list.clone(), Type::NUMBER.list())),
            Some((_, number)) => Ok((number.clone(), Type::NUMBER)),
            None if self.vocabulary.is_around(name) => Err(Self::varying_length(syntax)),
            None => Err(self.unknown(syntax, name)),
        }
    }

    /// The body of the definition of this name, if there is one.
    fn defined(&mut self, syntax: &Syntax<'a>, name: &str, given: &[Syntax<'a>]) -> Checked<'a, Option<(Term, Type)>> {
        let all = self.definitions;
        let Some(place) = all.iter().rposition(|definition| definition.name == name) else { return Ok(None) };
        let Definition { parameters, body, .. } = &all[place];
        if parameters.len() != given.len() {
            return Err(Fault(
                syntax.start,
                phrase!("this was defined as {name}({parameters})", name, parameters = parameters.join(", ")),
            ));
        }
        let arguments = given.iter().map(|argument| self.check(argument)).collect::<Checked<Vec<_>>>()?;
        let outer = std::mem::replace(&mut self.bindings, parameters.iter().copied().zip(arguments).collect());
        self.definitions = &all[..place];
        let checked = self.check(body)?;
        self.definitions = all;
        self.bindings = outer;
        Ok(Some(checked))
    }

    pub fn unknown(&self, syntax: &Syntax<'a>, name: &str) -> Fault<'a> {
        Fault(
            syntax.start,
            phrase!("{name:?} means nothing here; this rule can use: {vocabulary}", name, vocabulary = self.vocabulary),
        )
    }

    fn index(&mut self, [list, index]: &[Syntax<'a>; 2]) -> Checked<'a> {
        let (list, item) = self.list(list)?;
        let index = self.expect(index, Type::NUMBER)?;
        Ok(match (list, index.constant().and_then(|place| usize::try_from(place).ok())) {
            (Term::List(mut items), Some(place)) if place < items.len() => (items.swap_remove(place), item),
            (list, _) => (Term::Index(Box::new([list, index])), item),
        })
    }

    fn range(&mut self, [first, last]: &[Syntax<'a>; 2]) -> Checked<'a> {
        let numbers = self.constant(first)?..=self.constant(last)?;
        self.spend(numbers.size_hint().0, first)?;
        Ok((Term::List(numbers.map(Term::Constant).collect()), Type::NUMBER.list()))
    }

    pub fn constant(&mut self, syntax: &Syntax<'a>) -> Checked<'a, i64> {
        let fault = phrase!(
            "this must be the same everywhere; to choose by a colour, index a list, as in [at(0,1), at(1,0)][x]"
        );
        self.expect(syntax, Type::NUMBER)?.constant().ok_or(Fault(syntax.start, fault))
    }

    fn binary(&mut self, operator: Operator, sides: &[Syntax<'a>; 2]) -> Checked<'a> {
        let [left, right] = sides;
        let condition = match operator {
            Operator::And => Term::And(self.expect_both(sides, Type::CONDITION)?),
            Operator::Or => Term::Or(self.expect_both(sides, Type::CONDITION)?),
            Operator::Compare(comparison) => self.comparison(comparison, left, right)?,
            Operator::In => {
                let (list, item) = self.list(right)?;
                let (wanted, own) = self.check(left)?;
                let shared = own.shared_with(item).ok_or_else(|| mismatch(left, own, item))?;
                self.note_matched(left, &list);
                self.note_matched(right, &wanted);
                Term::In(Box::new([wanted, list]), shared.depth)
            }
            Operator::Range => return self.range(sides),
            Operator::Arithmetic(operator) => return self.calculation(operator, sides),
        };
        Ok((condition, Type::CONDITION))
    }

    fn calculation(&mut self, operator: Arithmetic, [left, right]: &[Syntax<'a>; 2]) -> Checked<'a> {
        match (self.check(left)?, self.check(right)?) {
            ((Term::List(mut items), own), (Term::List(more), other)) if operator == Arithmetic::Add => {
                items.extend(more);
                Ok((Term::List(items), own.shared_with(other).ok_or_else(|| mismatch(left, own, other))?))
            }
            (first, second) => {
                let left = require(left, first, Type::NUMBER)?;
                Ok((arithmetic(operator, left, require(right, second, Type::NUMBER)?), Type::NUMBER))
            }
        }
    }

    fn comparison(&mut self, comparison: Comparison, left: &Syntax<'a>, right: &Syntax<'a>) -> Checked<'a, Term> {
        if [left, right].iter().any(|side| matches!(side.form, Form::Decimal(_))) {
            return Ok(Term::Compare(comparison, Box::new([self.doubled(left)?, self.doubled(right)?])));
        }
        let (sides, shared) = self.two_alike(left, right)?;
        if matches!(comparison, Comparison::Equal | Comparison::Unequal) {
            self.note_matched(left, &sides[1]);
            self.note_matched(right, &sides[0]);
        }
        match comparison {
            _ if shared.depth == 0 => Ok(Term::Compare(comparison, sides.into())),
            Comparison::Equal => Ok(Term::Same(sides.into(), shared.depth)),
            Comparison::Unequal => Ok(negation(Term::Same(sides.into(), shared.depth))),
            _ => match sides {
                [Term::List(own), Term::List(other)] if shared.depth == 1 => Ok(lexicographic(comparison, own, other)),
                _ => Err(Fault(left.start, phrase!("only plain lists of numbers have an order"))),
            },
        }
    }

    /// Twice a number. A fraction becomes the odd number between the doubles of the integers around it.
    fn doubled(&mut self, side: &Syntax<'a>) -> Checked<'a, Term> {
        Ok(match side.form {
            Form::Decimal(value) => Term::Constant((value.floor() + value.ceil()) as i64),
            _ => arithmetic(Arithmetic::Multiply, Term::Constant(2), self.expect(side, Type::NUMBER)?),
        })
    }

    /// A list, and the type of its items.
    pub fn list(&mut self, syntax: &Syntax<'a>) -> Checked<'a> {
        let (list, own) = self.check(syntax)?;
        let item =
            own.item().ok_or_else(|| Fault(syntax.start, phrase!("this is {own}, not a list such as [2,3]", own)))?;
        Ok((list, item))
    }

    fn two_alike(&mut self, left: &Syntax<'a>, right: &Syntax<'a>) -> Checked<'a, ([Term; 2], Type)> {
        let (first, own) = self.check(left)?;
        let (second, other) = self.check(right)?;
        Ok(([first, second], own.shared_with(other).ok_or_else(|| mismatch(left, own, other))?))
    }

    pub fn alike(&mut self, items: &[Syntax<'a>]) -> Checked<'a, (Vec<Term>, Type)> {
        let mut terms = Vec::new();
        let mut shared = Type::ANY;
        for item in items {
            let (term, own) = self.check(item)?;
            shared = own.shared_with(shared).ok_or_else(|| mismatch(item, own, shared))?;
            terms.push(term);
        }
        Ok((terms, shared))
    }
}

fn require<'a>(syntax: &Syntax<'a>, (term, found): (Term, Type), wanted: Type) -> Checked<'a, Term> {
    if found.shared_with(wanted).is_some() {
        return Ok(term);
    }
    let advice = match found {
        Type::NUMBER => phrase!("; compare it, as in sum == 2"),
        Type::CONDITION => phrase!("; ") + COUNTING_A_CONDITION,
        _ => Phrase::EMPTY,
    };
    Err(Fault(syntax.start, phrase!("this is {found}, not {wanted}{advice}", found, wanted, advice)))
}

pub fn mismatch<'a>(syntax: &Syntax<'a>, own: Type, other: Type) -> Fault<'a> {
    let advice = match own.depth + other.depth {
        0 => phrase!("; for a == b == c write a == b && b == c, and {advice}", advice = COUNTING_A_CONDITION),
        _ => Phrase::EMPTY,
    };
    Fault(syntax.start, phrase!("this is {own}, but it is compared or paired with {other}{advice}", own, other, advice))
}

pub fn arithmetic(operator: Arithmetic, left: Term, right: Term) -> Term {
    Term::Arithmetic(operator, Box::new([left, right]))
}

fn negation(condition: Term) -> Term {
    arithmetic(Arithmetic::Subtract, Term::Constant(1), condition)
}

/// The first difference decides, or else the lengths.
fn lexicographic(comparison: Comparison, left: Vec<Term>, right: Vec<Term>) -> Term {
    let lengths = Term::Constant(left.len() as i64 - right.len() as i64);
    let differences = left.into_iter().zip(right).map(|(left, right)| arithmetic(Arithmetic::Subtract, left, right));
    let first = Term::Fold(Fold::FirstNonzero, differences.chain([lengths]).collect());
    Term::Compare(comparison, Box::new([first, Term::Constant(0)]))
}
