//! Matrices as spreadsheets save them: titles, labels, empty rows and decimal commas.

use std::borrow::Cow;
use std::sync::Arc;

use super::costs::{CostFormat, Entry, Numbers};
use super::fields::Fields;
use super::{Line, Read};
use crate::model::{Costs, Error, Hand, Result};

/// Labels of a last row or column that probably adds up the others.
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "合计", "总计"];

type Row<'a> = Vec<Cow<'a, str>>;

struct Sheet<'a> {
    fields: Fields<'a>,
    lines: Vec<Line<'a>>,
    /// The fields of each line that belong to the table.
    columns: std::ops::Range<usize>,
    warnings: Vec<String>,
}

pub fn read(text: &str, format: CostFormat) -> Result<Read<Costs>> {
    let fields = Fields::new(text);
    let warnings = fields.doubtful_comment().into_iter().collect();
    let mut sheet = Sheet { lines: fields.lines().collect(), fields, columns: 0..usize::MAX, warnings };
    sheet.trim(format)?;
    sheet.skip_titles(format)?;
    let mut warnings = std::mem::take(&mut sheet.warnings);
    let (first, last) = (sheet.row(0)?, sheet.row(sheet.lines.len() - 1)?);
    let is_text = |field: &Cow<str>| sheet.entry(field) == Entry::Text;
    let has_row_labels = format.labels || (last.len() > 1 && is_text(&last[0]));
    let headings = &first[usize::from(has_row_labels && first.len() >= last.len()).min(first.len())..];
    let has_header = format.labels || (sheet.lines.len() > 1 && headings.iter().all(is_text));
    let counts_up = |start: usize| {
        first.len() > 2 && first[1..].iter().zip(start..).all(|(field, number)| *field == number.to_string())
    };
    if !has_header && first[0].is_empty() && (counts_up(0) || counts_up(1)) {
        warnings.push("the first row and column were read as costs; if they are labels, use --labels".into());
    }

    let (skipped, rows) = (usize::from(has_row_labels), usize::from(has_header)..sheet.lines.len());
    let width = if has_header { headings.len() } else { first.len().saturating_sub(skipped) };
    let (mut values, mut forbidden, mut labels, mut commas) =
        (Numbers::default(), Vec::new(), Vec::new(), Commas::default());
    for (row, number) in rows.clone().zip(0..) {
        let (line, cells) = (sheet.lines[row], sheet.row(row)?);
        if cells.len() != width + skipped {
            return Err(line.error_at_end(format!(
                "this row has {} cells where {} are expected",
                cells.len(),
                width + skipped
            )));
        } else if has_row_labels && !format.labels && !is_text(&cells[0]) {
            return Err(line.error(&cells[0], "other rows start with a label; if this is one too, use --labels"));
        }
        labels.extend(cells[..skipped].iter().map(|label| Arc::from(label.as_ref())));
        for (column, field) in cells[skipped..].iter().enumerate() {
            let entry = sheet.entry(field);
            let fault = |reason: &str| {
                line.error(field, format!("in row {}, column {}, {field:?} {reason}", number + 1, column + 1))
            };
            match entry {
                Entry::Forbidden => forbidden.push((number, column)),
                Entry::Unusable(reason) => return Err(fault(reason)),
                Entry::Text => {
                    return Err(fault(
                        "is not a number. Write numbers plainly, with no units or thousands separators. Labels go in the first row and column, and need --labels if they look like costs",
                    ));
                }
                Entry::Float(_) => commas.note(field, fault),
                Entry::Integer(_) => {}
            }
            values.push(entry);
        }
    }
    commas.check(sheet.fields.delimiter == Some(';'))?;
    let last_labels = [labels.last().map(AsRef::as_ref), headings.last().filter(|_| has_header).map(AsRef::as_ref)];
    for label in
        last_labels.into_iter().flatten().filter(|label: &&str| TOTALS.contains(&label.to_lowercase().as_str()))
    {
        warnings.push(format!("{label:?} was read like any other row or column; if it holds totals, remove it"));
    }
    let mut costs = Costs::dense(rows.len(), width, values.finish())?;
    forbidden.into_iter().for_each(|(row, column)| costs.forbid(row, column));
    if has_row_labels {
        costs = costs.labelled(Hand::Left, labels)?;
    }
    if has_header {
        costs = costs.labelled(Hand::Right, headings.iter().map(|label| label.as_ref().into()).collect())?;
    }
    Ok(Read { value: costs, warnings })
}

impl<'a> Sheet<'a> {
    fn row(&self, row: usize) -> Result<Row<'a>> {
        let mut cells = Vec::new();
        self.fields.split(self.lines[row], &mut cells)?;
        cells.truncate(self.columns.end);
        cells.drain(..self.columns.start.min(cells.len()));
        Ok(cells)
    }

    /// Where commas do not split cells, one in a number is a decimal comma.
    fn entry(&self, field: &str) -> Entry {
        match Entry::parse(field) {
            Entry::Text if self.fields.delimiter.is_some() && field.matches(',').count() == 1 => {
                Entry::parse(&field.replace(',', "."))
            }
            entry => entry,
        }
    }

    /// Drops empty rows, and empty columns at either side, unless the expected size needs them.
    fn trim(&mut self, format: CostFormat) -> Result<()> {
        let (mut kept, mut used, mut widest) = (Vec::new(), (usize::MAX, 0), 0);
        for (row, &line) in self.lines.iter().enumerate() {
            let cells = self.row(row)?;
            widest = widest.max(cells.len());
            if let Some((first, last)) =
                cells.iter().position(|cell| !cell.is_empty()).zip(cells.iter().rposition(|cell| !cell.is_empty()))
            {
                used = (used.0.min(first), used.1.max(last + 1));
                kept.push(line);
            }
        }
        if kept.is_empty() {
            return Err(Error::input("the matrix has no numbers"));
        } else if format.size == Some((self.lines.len() as u64, widest as u64)) {
            return Ok(());
        } else if format.size.is_none() && (kept.len() < self.lines.len() || used.1 - used.0 < widest) {
            self.warnings
                .push("wholly empty rows or columns were skipped; to forbid all of one, fill it with x".into());
        }
        (self.lines, self.columns) = (kept, used.0..used.1);
        Ok(())
    }

    /// Drops titles, and a line that states the size.
    fn skip_titles(&mut self, format: CostFormat) -> Result<()> {
        let last = self.row(self.lines.len() - 1)?;
        let is_labelled = format.labels || self.entry(&last[0]) == Entry::Text;
        let mut skipped = 0;
        while skipped + 1 < self.lines.len() {
            let (cells, rest) = (self.row(skipped)?, self.lines.len() - skipped - 1);
            let filled: Vec<&str> = cells.iter().map(AsRef::as_ref).filter(|cell: &&str| !cell.is_empty()).collect();
            let is_text = |cell: &&str| self.entry(cell) == Entry::Text;
            let fits = cells.len() == last.len() || (is_labelled && cells.len() + 1 == last.len());
            let next_is_text =
                self.row(skipped + 1)?.iter().skip(1).all(|cell| is_text(&cell.as_ref())) && last.len() > 1 && rest > 1;
            let is_lone = filled.len() == 1
                && !cells[0].is_empty()
                && last.len() > 1 + usize::from(is_labelled && cells.len() == 1);
            let has_words = filled.iter().filter(|cell| is_text(cell)).count() > usize::from(is_labelled);
            let is_title = filled.first().is_some_and(is_text)
                && (next_is_text || (is_lone && (!is_labelled || !fits)) || (!fits && has_words));
            let sizes: Option<Vec<usize>> =
                filled.iter().flat_map(|cell| cell.split_whitespace()).map(|size| size.parse().ok()).collect();
            let is_size =
                sizes.is_some_and(|sizes| sizes == [rest, last.len()] || (sizes == [rest] && rest == last.len()));
            if is_size && fits && format.size.is_none() {
                self.warnings.push(format!(
                    "line {} was read as costs; if it is the size, remove it",
                    self.lines[skipped].number
                ));
            }
            if !(is_title || (is_size && !fits)) {
                break;
            }
            skipped += 1;
        }
        self.lines.drain(..skipped);
        Ok(())
    }
}

/// Watches for numbers whose comma or point could be a thousands separator.
#[derive(Default)]
struct Commas {
    /// For points and for commas: the error to give if that mark stays in doubt, and whether some number settles it.
    marks: [(Option<Error>, bool); 2],
}

impl Commas {
    fn note(&mut self, field: &str, fault: impl Fn(&str) -> Error) {
        let Some((whole, fraction)) = field.trim_start_matches(['-', '+', '−']).split_once(['.', ',']) else {
            return;
        };
        let (doubt, is_settled) = &mut self.marks[usize::from(field.contains(','))];
        *is_settled |= fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
        doubt.get_or_insert_with(|| fault("could have a decimal mark or a thousands separator; save plain numbers, with decimal points and commas between cells"));
    }

    /// Semicolons mark a locale in which a point may group thousands.
    fn check(self, has_semicolons: bool) -> Result<()> {
        match self.marks {
            [(Some(point), _), (Some(_), _)] => Err(point),
            [_, (Some(comma), false)] => Err(comma),
            [(Some(point), false), _] if has_semicolons => Err(point),
            _ => Ok(()),
        }
    }
}
