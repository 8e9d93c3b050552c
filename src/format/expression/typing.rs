//! Resolves an expression's names, and checks that numbers, conditions and lists are not mixed up.

use std::fmt;

use super::Vocabulary;
use super::syntax::{Arithmetic, Comparison, Form, Operator, Syntax};
use super::term::Term;

const COUNTING_A_CONDITION: &str = "to use a condition as a number, write (condition ? 1 : 0)";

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
    const ANY: Self = Self { scalar: None, depth: 0 };

    fn shared_with(self, other: Self) -> Option<Self> {
        let gives_way = |loose: Self, to: Self| loose.scalar.is_none() && loose.depth <= to.depth;
        if self == other || gives_way(other, self) { Some(self) } else { gives_way(self, other).then_some(other) }
    }

    fn item(self) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(1)?, ..self })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.scalar == Some(Scalar::Condition) { "condition" } else { "number" };
        match self.depth {
            0 => write!(out, "a {noun}"),
            depth => write!(out, "a list of {}{noun}s", "lists of ".repeat(depth - 1)),
        }
    }
}

/// The source from the place of a fault on, and what is wrong there.
pub struct Fault<'a>(pub &'a str, pub String);

type Checked<'a, T = (Term, Type)> = Result<T, Fault<'a>>;

impl Vocabulary<'_> {
    pub(super) fn expect<'a>(&self, syntax: &Syntax<'a>, wanted: Type) -> Checked<'a, Term> {
        require(syntax, self.check(syntax)?, wanted)
    }

    fn expect_both<'a>(&self, [left, right]: &[Syntax<'a>; 2], wanted: Type) -> Checked<'a, Box<[Term; 2]>> {
        Ok(Box::new([self.expect(left, wanted)?, self.expect(right, wanted)?]))
    }

    fn check<'a>(&self, syntax: &Syntax<'a>) -> Checked<'a> {
        Ok(match &syntax.form {
            Form::Integer(value) => (Term::Constant(*value), Type::NUMBER),
            Form::Decimal(_) => {
                return Err(Fault(syntax.start, "arithmetic is on integers; a fraction can only be compared".into()));
            }
            Form::Name(truth @ ("true" | "false")) => (Term::Constant((*truth == "true").into()), Type::CONDITION),
            Form::Name(name) => {
                let number = self.variables.iter().position(|variable| variable == name);
                (Term::Variable(number.ok_or_else(|| self.unknown(syntax, name))?), Type::NUMBER)
            }
            Form::Call(name, arguments) => (self.call(syntax, name, arguments)?, Type::NUMBER),
            Form::List(items) => {
                let (items, item) = self.alike(items)?;
                (Term::List(items), Type { depth: item.depth + 1, ..item })
            }
            Form::Index(parts) => {
                let (list, item) = self.list(&parts[0])?;
                (Term::Index(Box::new([list, self.expect(&parts[1], Type::NUMBER)?])), item)
            }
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

    fn call<'a>(&self, syntax: &Syntax<'a>, name: &str, arguments: &[Syntax<'a>]) -> Checked<'a, Term> {
        let number = |argument| self.expect(argument, Type::NUMBER);
        match (name, arguments, self.block_columns) {
            ("count", [colour], _) => Ok(Term::Count(number(colour)?.into())),
            ("at", [row, column], Some(columns)) => Ok(Term::At(Box::new([number(row)?, number(column)?]), columns)),
            ("count", ..) => Err(Fault(syntax.start, "count takes one colour, as in count(1)".into())),
            ("at", _, Some(_)) => Err(Fault(syntax.start, "at takes a row and a column, as in at(0,1)".into())),
            _ => Err(self.unknown(syntax, name)),
        }
    }

    fn unknown<'a>(&self, syntax: &Syntax<'a>, name: &str) -> Fault<'a> {
        let variables = self.variables.join(", ");
        let at = if self.block_columns.is_some() { ", at(r,c)" } else { "" };
        Fault(syntax.start, format!("{name:?} means nothing here; this rule can use: {variables}, count(v){at}"))
    }

    fn binary<'a>(&self, operator: Operator, sides: &[Syntax<'a>; 2]) -> Checked<'a> {
        let [left, right] = sides;
        let condition = match operator {
            Operator::And => Term::And(self.expect_both(sides, Type::CONDITION)?),
            Operator::Or => Term::Or(self.expect_both(sides, Type::CONDITION)?),
            Operator::Compare(comparison) => self.comparison(comparison, left, right)?,
            Operator::In => {
                let (list, item) = self.list(right)?;
                let (wanted, own) = self.check(left)?;
                let shared = own.shared_with(item).ok_or_else(|| mismatch(left, own, item))?;
                Term::In(Box::new([wanted, list]), shared.depth)
            }
            Operator::Arithmetic(operator) => return self.calculation(operator, sides),
        };
        Ok((condition, Type::CONDITION))
    }

    fn calculation<'a>(&self, operator: Arithmetic, [left, right]: &[Syntax<'a>; 2]) -> Checked<'a> {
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

    fn comparison<'a>(&self, comparison: Comparison, left: &Syntax<'a>, right: &Syntax<'a>) -> Checked<'a, Term> {
        if [left, right].iter().any(|side| matches!(side.form, Form::Decimal(_))) {
            return Ok(Term::Compare(comparison, Box::new([self.doubled(left)?, self.doubled(right)?])));
        }
        let (sides, shared) = self.two_alike(left, right)?;
        match comparison {
            _ if shared.depth == 0 => Ok(Term::Compare(comparison, sides.into())),
            Comparison::Equal => Ok(Term::Same(sides.into(), shared.depth)),
            Comparison::Unequal => Ok(negation(Term::Same(sides.into(), shared.depth))),
            _ => Err(Fault(left.start, "lists can only be equal or unequal".into())),
        }
    }

    /// Twice a number. A fraction becomes the odd number between the doubles of the integers around it.
    fn doubled<'a>(&self, side: &Syntax<'a>) -> Checked<'a, Term> {
        Ok(match side.form {
            Form::Decimal(value) => Term::Constant((value.floor() + value.ceil()) as i64),
            _ => arithmetic(Arithmetic::Multiply, Term::Constant(2), self.expect(side, Type::NUMBER)?),
        })
    }

    /// A list, and the type of its items.
    fn list<'a>(&self, syntax: &Syntax<'a>) -> Checked<'a> {
        let (list, own) = self.check(syntax)?;
        let item = own.item().ok_or_else(|| Fault(syntax.start, format!("this is {own}, not a list such as [2,3]")))?;
        Ok((list, item))
    }

    fn two_alike<'a>(&self, left: &Syntax<'a>, right: &Syntax<'a>) -> Checked<'a, ([Term; 2], Type)> {
        let (first, own) = self.check(left)?;
        let (second, other) = self.check(right)?;
        Ok(([first, second], own.shared_with(other).ok_or_else(|| mismatch(left, own, other))?))
    }

    fn alike<'a>(&self, items: &[Syntax<'a>]) -> Checked<'a, (Vec<Term>, Type)> {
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
        Type::NUMBER => "; compare it, as in sum == 2".into(),
        Type::CONDITION => format!("; {COUNTING_A_CONDITION}"),
        _ => String::new(),
    };
    Err(Fault(syntax.start, format!("this is {found}, not {wanted}{advice}")))
}

fn mismatch<'a>(syntax: &Syntax<'a>, own: Type, other: Type) -> Fault<'a> {
    let advice = match own.depth + other.depth {
        0 => format!("; for a == b == c write a == b && b == c, and {COUNTING_A_CONDITION}"),
        _ => String::new(),
    };
    Fault(syntax.start, format!("this is {own}, but it is compared or paired with {other}{advice}"))
}

fn arithmetic(operator: Arithmetic, left: Term, right: Term) -> Term {
    Term::Arithmetic(operator, Box::new([left, right]))
}

fn negation(condition: Term) -> Term {
    arithmetic(Arithmetic::Subtract, Term::Constant(1), condition)
}
