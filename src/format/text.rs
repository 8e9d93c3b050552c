//! From bytes to text, and from text to lines that can point at a fault.

use std::borrow::Cow;

use crate::model::{Error, Phrase, Result, phrase};

/// How files that are not text begin, what they are, and what to do.
static SIGNATURES: [(&[u8], Phrase); 12] = [
    (b"\x1f\x8b", phrase!("compressed with gzip; unpack it, or pipe it in with gunzip -c and the name -")),
    (b"BZh91AY", phrase!("compressed with bzip2; unpack it")),
    (b"\xfd7zXZ", phrase!("compressed with xz; unpack it")),
    (b"\x28\xb5\x2f\xfd", phrase!("compressed with zstd; unpack it")),
    (
        b"\x93NUMPY",
        phrase!("a NumPy .npy file, which is read only as costs or weights; for a graph use scipy.io.mmwrite"),
    ),
    (b"\xd0\xcf\x11\xe0", phrase!("an Excel .xls workbook or another Office file; save the sheet as CSV")),
    (b"PAR1", phrase!("a Parquet file; save the table as CSV")),
    (b"\x89HDF", phrase!("an HDF5 file; save the table as CSV or .npy")),
    (b"\x80\x04", phrase!("a Python pickle; save the data as CSV or .npy")),
    (b"\x80\x05", phrase!("a Python pickle; save the data as CSV or .npy")),
    (b"\x89PNG", phrase!("a PNG picture; type the board as text")),
    (b"%PDF", phrase!("a PDF document; save the data as text")),
];

/// A file's text: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If it is neither. The message says what kind of file it is, where that is plain.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(Error::input(phrase!("this is {kind}", kind = kind_of(bytes)))),
    }
}

fn kind_of(bytes: &[u8]) -> Phrase {
    let mentions = |name: &[u8]| bytes.windows(name.len()).take(1 << 12).any(|window| window == name);
    match SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some((_, kind)) => kind.clone(),
        None if !bytes.starts_with(b"PK\x03\x04") => {
            phrase!("not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8")
        }
        None if mentions(b".npy") => {
            phrase!("a NumPy .npz archive; save one array with numpy.save, or a sparse one with scipy.io.mmwrite")
        }
        None => phrase!("a zip archive, such as an Excel .xlsx workbook; save the sheet as CSV, or unpack the archive"),
    }
}

/// A line of the input, which can point at a fault in itself.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error at `part`, which is normally a slice of this line.
    pub fn error(self, part: &str, message: Phrase) -> Error {
        let offset = Some(part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()))
            .filter(|&offset| offset <= self.text.len());
        let before = offset.or_else(|| self.text.find(part)).and_then(|offset| self.text.get(..offset)).unwrap_or("");
        Error::input(message).at(self.number, before.chars().count() + 1, self.text)
    }

    /// An error just past the end of the line.
    pub fn error_at_end(self, message: Phrase) -> Error {
        self.error(&self.text[self.text.trim_end().len()..], message)
    }
}

/// The lines of a text, whichever way they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines =
        text.trim_start_matches('\u{feff}').split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.zip(1..).map(|(text, number)| Line { number, text })
}
