//! What lies between cells.
//!
//! It is the delimiter that splits the most lines into the same number of cells. A wrong choice leaves cells
//! that no reader accepts.

use rustc_hash::FxHashMap;

use super::brackets;
use super::scan::{CellSpans, HashSign, Scanner};
use crate::text::{Line, lines};

/// So many lines from each end of a text choose its delimiter.
const SAMPLE_LINES: usize = 30;
/// Fewer do if they are long.
const SAMPLE_BYTES: usize = 1 << 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    Spaces,
    Bar,
    Comma,
    Semicolon,
    Tab,
}

/// How well a delimiter fits some lines. The first field counts most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    /// The most lines that it splits into one number of cells.
    alike: usize,
    /// The lines that it splits at all.
    split: usize,
}

impl Delimiter {
    /// The later wins a tie, since an earlier one is likelier to stand inside a cell.
    const ALL: [Self; 5] = [Self::Spaces, Self::Bar, Self::Comma, Self::Semicolon, Self::Tab];

    pub(super) fn of(text: &str, hash: HashSign) -> Self {
        if let Some(named) = lines(text).next().and_then(Self::named_by) {
            return named;
        }
        let mut sample = sample(text.trim_start_matches('\u{feff}').split(['\n', '\r']), hash);
        let sampled = sample.last().map_or(0, |last| last.as_ptr().addr() + last.len() - text.as_ptr().addr());
        sample.extend(self::sample(text[sampled..].rsplit(['\n', '\r']), hash));
        if sample.iter().any(|line| line.contains('|') && Self::Bar.is_rule(line)) {
            return Self::Bar;
        }
        let supported = Self::ALL.map(|delimiter| (delimiter.support(&sample, hash), delimiter));
        let best = supported
            .into_iter()
            .filter(|(support, _)| *support > Support::default())
            .max_by_key(|(support, _)| *support);
        best.map_or(Self::Spaces, |(_, delimiter)| delimiter)
    }

    /// Excel reads a first line such as `sep=;`.
    pub(super) fn named_by(line: Line) -> Option<Self> {
        let named = line.text.strip_prefix("sep=").filter(|_| line.number == 1)?;
        Self::ALL.into_iter().find(|delimiter| named.starts_with(delimiter.symbol()))
    }

    fn support(self, sample: &[&str], hash: HashSign) -> Support {
        let mut lines_by_width: FxHashMap<usize, usize> = FxHashMap::default();
        let mut split = 0;
        for line in sample {
            let mut cells = CellSpans::default();
            let before_attributes = line.find("{'").map_or(*line, |brace| &line[..=brace]);
            let has_symbol = before_attributes.trim_matches(' ').contains(self.symbol());
            let has_symbol = has_symbol && !(self == Self::Comma && has_decimal_commas(line));
            if !has_symbol || Scanner::new(line, 0..line.len(), self, hash).scan(&mut cells).is_err() {
                continue;
            }
            split += usize::from(cells.len() > 1);
            if (0..cells.len()).filter(|&cell| !cells.get(line, cell).is_empty()).count() > 1 {
                *lines_by_width.entry(cells.len()).or_default() += 1;
            }
        }
        let alike = lines_by_width.into_values().max().unwrap_or(0);
        match self {
            // Prose has spaces too, so they never win by merely being there.
            Self::Spaces => Support { alike, split: 0 },
            // In a sparse table most rows have one filled cell. They count, less one so as not to win a tie.
            Self::Bar | Self::Comma | Self::Semicolon if 2 * split > sample.len() => {
                Support { alike: alike.max(split - 1), split }
            }
            _ => Support { alike, split },
        }
    }

    fn symbol(self) -> char {
        match self {
            Self::Spaces => ' ',
            Self::Bar => '|',
            Self::Comma => ',',
            Self::Semicolon => ';',
            Self::Tab => '\t',
        }
    }

    /// Where the next one is, or else the end.
    pub(super) fn find(self, text: &str) -> usize {
        let symbol = self.symbol() as u8;
        let found = match self {
            Self::Spaces => text.find(char::is_whitespace),
            _ => text.bytes().position(|byte| byte == symbol),
        };
        found.unwrap_or(text.len())
    }

    /// From the start of the next cell.
    pub(super) fn unpadded(self, text: &str) -> &str {
        if self == Self::Spaces { text.trim_start() } else { text.trim_start_matches(' ') }
    }

    /// A line without the bars or brackets round the whole of it.
    pub(super) fn unframed(self, line: &str) -> &str {
        match self {
            Self::Bar => line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(line),
            Self::Comma => brackets::unwrapped(line).filter(|inside| inside.contains(',')).unwrap_or(line),
            Self::Spaces if line.trim_start().starts_with('[') => brackets::unwrapped(line).unwrap_or(line),
            _ => line,
        }
    }

    /// Whether a line only rules off a header, as `|---|---|` does.
    pub(super) fn is_rule(self, line: &str) -> bool {
        let is_drawn = || line.bytes().all(|byte| b"|+-=: \t".contains(&byte));
        let has_stroke = || ["--", "==", ":-", "|-"].iter().any(|stroke| line.contains(stroke));
        matches!(self, Self::Spaces | Self::Bar) && is_drawn() && has_stroke()
    }
}

/// Whether a line is spaced, and all its commas are within numbers, as in `1,5 2` or `Ann wash 1,5`.
fn has_decimal_commas(line: &str) -> bool {
    let words = || line.split_whitespace();
    let is_number = |word: &str| {
        !word.ends_with(',') && !word.starts_with(',') && word.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    let is_spaced = words().count() > 2 || (words().count() == 2 && words().all(is_number));
    is_spaced && words().filter(|word| word.contains(',')).all(is_number)
}

fn sample<'a>(lines: impl Iterator<Item = &'a str>, hash: HashSign) -> Vec<&'a str> {
    let mut bytes = 0;
    let data = lines.filter(|line| !line.trim().is_empty() && !hash.starts_comment(line));
    let has_room = |(number, line): &(usize, &str)| {
        bytes += line.len();
        *number < 2 || bytes < SAMPLE_BYTES
    };
    data.take(SAMPLE_LINES).enumerate().take_while(has_room).map(|(_, line)| line).collect()
}
