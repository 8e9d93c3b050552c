//! The expressions of `--block` and `--cell`, in the Common Expression Language.

use std::sync::{Arc, Mutex, PoisonError};

use cel::{Context, ExecutionError, Program, Value};

use crate::model::{Error, Result};

/// The longest expression, which bounds how deeply one can nest.
const MAX_LEN: usize = 1_000;
const OPERATORS: &str = "+ - * / % == != < <= > >= && || ! ?:";

/// An expression over some cells' colours.
pub struct Expression {
    source: String,
    program: Program,
    context: Context<'static, 'static>,
    /// What `count` and `at` read during an evaluation.
    colours: Arc<Mutex<Vec<u8>>>,
    turn: Mutex<()>,
}

impl Expression {
    /// With `columns`, the colours form a block of that width, and `at` reads it.
    pub fn new(source: &str, variables: &[&str], columns: Option<usize>) -> Result<Self> {
        let source = source.trim();
        if source.len() > MAX_LEN {
            return Err(Error::limit(format!("an expression has at most {MAX_LEN} bytes")));
        }
        let program = Program::compile(source).map_err(|errors| {
            let column = errors.errors.first().map_or(1, |error| error.pos.1.max(1) as usize);
            Error::at(1, column, source, format!("the expression cannot be read here; its operators are {OPERATORS}"))
        })?;
        let references = program.references();
        let is_function = |name: &str| {
            !name.starts_with(char::is_alphabetic) || name == "count" || (name == "at" && columns.is_some())
        };
        let unknown = references.variables().into_iter().filter(|name| !variables.contains(name));
        if let Some(name) = unknown.chain(references.functions().into_iter().filter(|name| !is_function(name))).min() {
            let known =
                format!("{}, count(v){}", variables.join(", "), if columns.is_some() { ", at(r,c)" } else { "" });
            return Err(Error::input(format!("{name:?} means nothing in {source:?}; it can use: {known}")));
        }

        let (mut context, colours) = (Context::default(), Arc::new(Mutex::new(Vec::<u8>::new())));
        let (counted, indexed) = (colours.clone(), colours.clone());
        let count = move |colour: i64| lock(&counted).iter().filter(|&&own| i64::from(own) == colour).count() as i64;
        let at = move |row: i64, column: i64| {
            let colours = lock(&indexed);
            let row = usize::try_from(row).ok().and_then(|row| colours.chunks(columns?).nth(row));
            let colour = row.and_then(|row| row.get(usize::try_from(column).ok()?)).map(|&colour| i64::from(colour));
            colour.ok_or_else(|| {
                ExecutionError::function_error("at", "that cell is outside the block; rows and columns count from 0")
            })
        };
        context
            .add_function("count", count)
            .and_then(|()| context.add_function("at", at))
            .map_err(|error| Error::input(error.to_string()))?;
        Ok(Self { source: source.into(), program, context, colours, turn: Mutex::new(()) })
    }

    pub fn holds(&self, colours: &[u8], variables: &[(&str, usize)]) -> Result<bool> {
        let _turn = lock(&self.turn);
        colours.clone_into(&mut lock(&self.colours));
        let mut scope = self.context.new_inner_scope();
        variables.iter().for_each(|&(name, value)| scope.add_variable_from_value(name, value as i64));
        match self.program.execute(&scope) {
            Ok(Value::Bool(holds)) => Ok(holds),
            Ok(_) => {
                Err(Error::input(format!("{:?} is a value, not a condition; compare it, as in sum == 2", self.source)))
            }
            Err(error) => Err(Error::input(format!("{:?} fails on the colours {colours:?}: {error}", self.source))),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
