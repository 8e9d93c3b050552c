//! The grammar of expressions. Names and types are left to `typing`.

use winnow::ascii::{digit1, hex_digit1, multispace1, till_line_ending};
use winnow::combinator::{
    Infix, Prefix, alt, cut_err, delimited, eof, expression, not, opt, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::token::{one_of, rest, take_while};
use winnow::{ModalResult, Parser};

/// A part of an expression.
pub struct Syntax<'a> {
    /// The source from this part on, less any sign before it, for errors to point at.
    pub start: &'a str,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    Integer(i64),
    Decimal(f64),
    Name(&'a str),
    Call(&'a str, Vec<Syntax<'a>>),
    List(Vec<Syntax<'a>>),
    Index(Box<[Syntax<'a>; 2]>),
    Not(Box<Syntax<'a>>),
    Negate(Box<Syntax<'a>>),
    Binary(Operator, Box<[Syntax<'a>; 2]>),
    /// A condition, the value if it holds, and the value if not.
    Choose(Box<[Syntax<'a>; 3]>),
    /// A list of one item, over and over.
    Comprehension(Box<Syntax<'a>>, Vec<Qualifier<'a>>),
}

pub enum Qualifier<'a> {
    For(&'a str, Syntax<'a>),
    If(Syntax<'a>),
}

/// `let name(parameters) = body;`
pub struct Definition<'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    pub body: Syntax<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    In,
    Range,
    Compare(Comparison),
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// The remainder that is never negative.
    Modulo,
    Power,
}

/// The error is the number of bytes that could be read.
pub fn parse(source: &str) -> Result<Syntax<'_>, usize> {
    terminated(choice, (blanks, eof)).parse(source).map_err(|error| error.offset())
}

/// The definitions at the start of a text, and the rest. The error is as for `parse`.
pub fn definitions(source: &str) -> Result<(Vec<Definition<'_>>, &str), usize> {
    (repeat(0.., definition), rest).parse(source).map_err(|error| error.offset())
}

fn definition<'a>(input: &mut &'a str) -> ModalResult<Definition<'a>> {
    let parameters = opt(delimited(token("("), separated(1.., name, token(",")), token(")")));
    let whole = cut_err((name, parameters, token("="), choice, token(";")));
    let (name, parameters, _, body, _) = preceded(keyword("let"), whole).parse_next(input)?;
    Ok(Definition { name, parameters: parameters.unwrap_or_default(), body })
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, &'a str, ErrMode<ContextError>> {
    terminated(token(word), not(one_of(is_in_name)))
}

fn name<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    preceded(blanks, (one_of(char::is_alphabetic), take_while(0.., is_in_name)).take()).parse_next(input)
}

fn blanks(input: &mut &str) -> ModalResult<()> {
    repeat(0.., alt((multispace1, preceded("//", till_line_ending)))).parse_next(input)
}

fn token<'a>(text: &'static str) -> impl Parser<&'a str, &'a str, ErrMode<ContextError>> {
    preceded(blanks, text)
}

fn choice<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    let condition = operations(input)?;
    let branches = preceded(token("?"), cut_err((choice, token(":"), choice)));
    Ok(match opt(branches).parse_next(input)? {
        None => condition,
        Some((yes, _, no)) => Syntax { start: condition.start, form: Form::Choose(Box::new([condition, yes, no])) },
    })
}

fn operations<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    use self::Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
    use self::Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    use Operator::{And, Arithmetic, Compare, In, Or, Range};

    // Each operator's spelling, how tightly it binds, and its meaning.
    macro_rules! infix {
        ($text:expr, $power:literal, $operator:expr) => {
            $text.value(Infix::Left($power, |_, left: Syntax<'a>, right| {
                Ok(Syntax { start: left.start, form: Form::Binary($operator, Box::new([left, right])) })
            }))
        };
    }
    macro_rules! prefix {
        ($text:literal, $form:expr) => {
            $text.value(Prefix(13, |_, inner: Syntax<'a>| Ok(Syntax { start: inner.start, form: $form(inner.into()) })))
        };
    }
    let logic = alt((infix!("||", 1, Or), infix!("&&", 3, And), infix!(("in", not(one_of(is_in_name))), 5, In)));
    let comparisons = alt((
        infix!("==", 5, Compare(Equal)),
        infix!("!=", 5, Compare(Unequal)),
        infix!("<=", 5, Compare(AtMost)),
        infix!(">=", 5, Compare(AtLeast)),
        infix!("<", 5, Compare(Less)),
        infix!(">", 5, Compare(Greater)),
    ));
    let arithmetic = alt((
        infix!("..", 7, Range),
        infix!("+", 9, Arithmetic(Add)),
        infix!("-", 9, Arithmetic(Subtract)),
        infix!("*", 11, Arithmetic(Multiply)),
        infix!("/", 11, Arithmetic(Divide)),
        infix!("%", 11, Arithmetic(Remainder)),
    ));
    expression(indexed)
        .prefix(preceded(blanks, alt((prefix!("!", Form::Not), prefix!("-", negated)))))
        .infix(preceded(blanks, alt((logic, comparisons, arithmetic))))
        .parse_next(input)
}

fn negated(inner: Box<Syntax>) -> Form {
    match inner.form {
        Form::Decimal(value) => Form::Decimal(-value),
        _ => Form::Negate(inner),
    }
}

fn indexed<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    let mut list = atom(input)?;
    while let Some(index) = opt(delimited(token("["), cut_err(choice), cut_err(token("]")))).parse_next(input)? {
        list = Syntax { start: list.start, form: Form::Index(Box::new([list, index])) };
    }
    Ok(list)
}

fn atom<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    blanks(input)?;
    let start = *input;
    let bracketed = delimited("(", cut_err(choice), cut_err(token(")"))).map(|inner| inner.form);
    let list = preceded("[", items_until("]")).map(|mut items| match &items[..] {
        [Syntax { form: Form::Comprehension(..), start }] if !start.starts_with('[') => items.remove(0).form,
        _ => Form::List(items),
    });
    let form = alt((number, name_or_call, bracketed, list)).parse_next(input)?;
    Ok(Syntax { start, form })
}

fn items_until<'a>(end: &'static str) -> impl Parser<&'a str, Vec<Syntax<'a>>, ErrMode<ContextError>> {
    cut_err(terminated(separated(0.., item, token(",")), (opt(token(",")), token(end))))
}

/// An expression, perhaps with `for` and `if` after it.
fn item<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    let value = choice(input)?;
    let each = preceded(keyword("for"), cut_err((name, keyword("in"), choice)));
    let only = preceded(keyword("if"), cut_err(choice));
    let qualifier = alt((each.map(|(name, _, source)| Qualifier::For(name, source)), only.map(Qualifier::If)));
    blanks(input)?;
    let start = *input;
    let qualifiers: Vec<Qualifier> = repeat(0.., qualifier).parse_next(input)?;
    Ok(if qualifiers.is_empty() {
        value
    } else {
        Syntax { start, form: Form::Comprehension(value.into(), qualifiers) }
    })
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

fn name_or_call<'a>(input: &mut &'a str) -> ModalResult<Form<'a>> {
    let name = name(input)?;
    let arguments = opt(preceded(token("("), items_until(")"))).parse_next(input)?;
    Ok(arguments.map_or(Form::Name(name), |arguments| Form::Call(name, arguments)))
}

fn number<'a>(input: &mut &'a str) -> ModalResult<Form<'a>> {
    let hexadecimal = preceded("0x", hex_digit1).try_map(|digits| i64::from_str_radix(digits, 16));
    let decimal = (opt(digit1), ".", digit1).take().parse_to();
    alt((hexadecimal.map(Form::Integer), decimal.map(Form::Decimal), digit1.parse_to().map(Form::Integer)))
        .parse_next(input)
}
