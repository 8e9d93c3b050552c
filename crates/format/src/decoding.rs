//! From a file's bytes to its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use qipan_model::{Error, Phrase, Result, phrase};

const ZIP: &[u8] = b"PK\x03\x04";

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
    (b"\xd0\xcf\x11\xe0", phrase!("an Excel .xls workbook or another Office file; save it as .xlsx or CSV")),
    (b"PAR1", phrase!("a Parquet file; save the table as CSV")),
    (b"\x89HDF", phrase!("an HDF5 file; save the table as CSV or .npy")),
    (b"\x80\x04", phrase!("a Python pickle; save the data as CSV or .npy")),
    (b"\x80\x05", phrase!("a Python pickle; save the data as CSV or .npy")),
    (b"\x89PNG", phrase!("a PNG picture; type the board as text")),
    (b"%PDF", phrase!("a PDF document; save the data as text")),
];

/// How files become text. By default they are UTF-8, or UTF-16 with a byte-order mark.
#[derive(Clone, Debug, Default)]
pub struct Decoding {
    /// Another encoding, such as `gbk` or `windows-1252`. A byte-order mark overrules it.
    pub encoding: Option<String>,
    /// The sheet to read from an `.xlsx` workbook. It is needless if only one has cells.
    pub sheet: Option<String>,
}

impl Decoding {
    /// A file's text. With the feature `xlsx`, a workbook's is its sheet as CSV.
    ///
    /// # Errors
    /// If it is not text in this encoding. The message says what kind of file it is, where that is plain.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        #[cfg(feature = "xlsx")]
        if bytes.starts_with(ZIP) && mentions(bytes, b"xl/workbook.xml") {
            return crate::workbook::as_csv(bytes, self.sheet.as_deref()).map(Cow::Owned);
        }
        let encoding = self.encoding.as_deref().map_or(Ok(UTF_8), named)?;
        match encoding.decode(bytes) {
            (text, _, false) if !text.contains('\0') => Ok(text),
            _ => Err(Error::input(phrase!("this is {kind}", kind = kind_of(bytes, encoding)))),
        }
    }
}

/// A file's text, by the default [`Decoding`].
///
/// # Errors
/// As [`Decoding::decode`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Decoding::default().decode(bytes)
}

fn named(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::input(phrase!(
            "{label:?} is not an encoding; some are utf-8, gbk, big5, shift_jis and windows-1252",
            label
        ))
    })
}

/// A zip archive names its members in plain text.
fn mentions(bytes: &[u8], name: &[u8]) -> bool {
    bytes.windows(name.len()).any(|window| window == name)
}

fn kind_of(bytes: &[u8], encoding: &'static Encoding) -> Phrase {
    match SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some((_, kind)) => kind.clone(),
        None if !bytes.starts_with(ZIP) => phrase!(
            "not {encoding} text; name its encoding with --encoding, such as gbk or windows-1252, or save it as UTF-8",
            encoding = encoding.name()
        ),
        None if mentions(bytes, b".npy") => {
            phrase!("a NumPy .npz archive; save one array with numpy.save, or a sparse one with scipy.io.mmwrite")
        }
        None => phrase!("a zip archive, such as an .ods workbook; save the sheet as CSV, or unpack the archive"),
    }
}
