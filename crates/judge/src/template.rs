//! Text with calculations in braces, such as `Case #{case}: {rows * columns - value}`.

use qipan_model::text::{Calculation, Wanted};
use qipan_model::{Error, Result, phrase};

/// The numbers that a text can read, in the order in which they are given to it.
#[derive(Clone)]
pub struct Names(pub Vec<&'static str>);

impl Names {
    /// A case's own names, and then those of its answer.
    pub fn for_output(mut self) -> Self {
        self.0.extend(["case", "value", "forced"]);
        self
    }

    /// The numbers for those names.
    pub fn with_answer(mut numbers: Vec<i64>, case: usize, value: i64, forced: usize) -> Vec<i64> {
        numbers.extend([case as i64, value, forced as i64]);
        numbers
    }
}

enum Part {
    Text(String),
    /// `{value}` alone, which may be of any length.
    Value,
    Calculation(Calculation),
}

pub struct Template(Vec<Part>);

impl Template {
    pub fn read(text: &str, names: &Names) -> Result<Self> {
        Self::split(text, |inside| {
            let calculation = Calculation::read(inside, Wanted::Number, &names.0)?;
            Ok(if inside.trim() == "value" { Part::Value } else { Part::Calculation(calculation) })
        })
    }

    /// The text with 1 for each calculation, for use before the names are known.
    pub fn with_ones(text: &str) -> Result<String> {
        Self::split(text, |_| Ok(Part::Value))?.filled(&[], "1")
    }

    /// `{{` and `}}` are plain braces.
    fn split(text: &str, in_braces: impl Fn(&str) -> Result<Part>) -> Result<Self> {
        let plain = |text: &str| Part::Text(text.replace("}}", "}"));
        let mut parts = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            parts.push(plain(before));
            if let Some(after) = after.strip_prefix('{') {
                parts.push(plain("{"));
                rest = after;
                continue;
            }
            let (inside, after) =
                after.split_once('}').ok_or_else(|| Error::input(phrase!("a brace is not closed")))?;
            parts.push(in_braces(inside)?);
            rest = after;
        }
        parts.extend((!rest.is_empty()).then(|| plain(rest)));
        Ok(Self(parts))
    }

    pub fn filled(&self, numbers: &[i64], value: &str) -> Result<String> {
        let fill = |part: &Part| match part {
            Part::Text(text) => Ok(text.clone()),
            Part::Value => Ok(value.into()),
            Part::Calculation(calculation) => Ok(calculation.value(numbers)?.to_string()),
        };
        self.0.iter().map(fill).collect()
    }

    /// Whether a calculation does. `{value}` alone is none.
    pub fn reads(&self, name: &str) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Calculation(calculation) if calculation.reads(name)))
    }

    /// Whether its last word is the value, with nothing joined to it.
    pub fn ends_with_value(&self) -> bool {
        match &self.0[..] {
            [Part::Text(before), Part::Value] if before.is_empty() => true,
            [.., Part::Text(before), Part::Value] => before.ends_with(char::is_whitespace),
            _ => false,
        }
    }
}
