//! Numbers whose comma or point could be a thousands separator.

use crate::model::{Error, Phrase, Result, phrase};

#[derive(Default)]
struct Mark {
    /// The error to give if this mark stays in doubt.
    doubt: Option<Error>,
    /// Whether some number shows that it is a decimal mark.
    is_settled: bool,
}

#[derive(Default)]
pub struct Marks {
    point: Mark,
    comma: Mark,
}

impl Marks {
    pub fn note(&mut self, field: &str, fault: impl Fn(Phrase) -> Error) {
        let Some((whole, fraction)) = field.trim_start_matches(['-', '+', '−']).split_once(['.', ',']) else {
            return;
        };
        let mark = if field.contains(',') { &mut self.comma } else { &mut self.point };
        mark.is_settled |= fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
        mark.doubt.get_or_insert_with(|| {
            fault(phrase!("could have a decimal mark or a thousands separator; save plain numbers, with decimal points and commas between cells"))
        });
    }

    /// Semicolons mark a locale in which a point may group thousands.
    pub fn check(self, has_semicolons: bool) -> Result<()> {
        match (self.point.doubt, self.comma.doubt) {
            (Some(point), Some(_)) => Err(point),
            (_, Some(comma)) if !self.comma.is_settled => Err(comma),
            (Some(point), _) if has_semicolons && !self.point.is_settled => Err(point),
            _ => Ok(()),
        }
    }
}
