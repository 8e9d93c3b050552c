//! NumPy's `.npy` files: a magic string, a version, a header that is a Python dictionary, and the raw entries.

use std::io::{Error, Read, Result};

use bytemuck::Pod;

use qipan_model::text::entry::Forbidding;
use qipan_model::{Costs, Values};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// The bytes that hold the magic, the version and the header's length.
pub const PREAMBLE: u64 = 12;
/// A matrix's header takes about a hundred bytes.
const MAX_HEADER: usize = 1 << 12;

/// `preamble` has been read from `input` already, and the whole file has `len` bytes.
pub fn read(preamble: &[u8], input: impl Read, len: u64, forbidding: Forbidding) -> Result<qipan_model::Result<Costs>> {
    let mut input = preamble.chain(input);
    let header = Header::read(&mut input)?;
    let Header { rows, columns, .. } = header;
    let bytes = rows.checked_mul(columns).and_then(|entries| entries.checked_mul(header.entry_bytes));
    if bytes.is_none_or(|bytes| bytes as u64 > len) {
        return Err(Error::other(format!("it is too short for a {rows}x{columns} matrix")));
    }
    let mut values = header.values(&mut input)?;
    if let Values::Float(floats) = &mut values
        && (forbidding.missing || forbidding.minus_infinity)
    {
        let forbids =
            |value: f64| (forbidding.missing && value.is_nan()) || (forbidding.minus_infinity && value.is_infinite());
        for value in floats.iter_mut().filter(|value| forbids(**value)) {
            *value = f64::INFINITY;
        }
    }
    Ok(Costs::dense(rows, columns, values))
}

struct Header {
    /// As in `<i4`: the byte order, a letter for the kind, and the size.
    data_type: String,
    entry_bytes: usize,
    rows: usize,
    columns: usize,
    is_by_columns: bool,
}

fn not_a_matrix() -> Error {
    Error::other("its header is not that of a matrix of numbers")
}

/// What a dictionary has for a key, between these two marks.
fn field<'a>(dictionary: &'a str, key: &str, opening: &str, closing: &[char]) -> Option<&'a str> {
    let (_, rest) = dictionary.split_once(&format!("'{key}':{opening}"))?;
    Some(rest.split_once(closing)?.0)
}

impl Header {
    fn read(input: &mut dyn Read) -> Result<Self> {
        let mut start = [0; MAGIC.len() + 2];
        input.read_exact(&mut start)?;
        let is_version_one = start[MAGIC.len()] == 1;
        let mut len = [0; 4];
        input.read_exact(&mut len[..if is_version_one { 2 } else { 4 }])?;
        let len = u32::from_le_bytes(len) as usize;
        if len > MAX_HEADER {
            return Err(not_a_matrix());
        }
        let mut text = vec![0; len];
        input.read_exact(&mut text)?;
        Self::parse(&String::from_utf8_lossy(&text).replace(char::is_whitespace, "").replace('"', "'"))
    }

    fn parse(dictionary: &str) -> Result<Self> {
        let not_a_table = || Error::other("it must hold a two-dimensional array of numbers");
        let order =
            field(dictionary, "fortran_order", "", &[',', '}']).filter(|order| ["True", "False"].contains(order));
        let is_by_columns = order.ok_or_else(not_a_matrix)? == "True";
        let shape = field(dictionary, "shape", "(", &[')']).ok_or_else(not_a_matrix)?;
        let sides = shape.split_terminator(',').map(|side| side.parse().map_err(|_| not_a_matrix()));
        let [rows, columns] = sides.collect::<Result<Vec<usize>>>()?[..] else { return Err(not_a_table()) };
        let data_type = field(dictionary, "descr", "'", &['\'']).ok_or_else(not_a_table)?.to_owned();
        let entry_bytes = data_type.get(2..).and_then(|size| size.parse().ok()).unwrap_or(0);
        Ok(Self { data_type, entry_bytes, rows, columns, is_by_columns })
    }

    fn values(&self, input: &mut dyn Read) -> Result<Values> {
        fn widened<T, U: From<T>>(values: Vec<T>) -> Vec<U> {
            values.into_iter().map(U::from).collect()
        }
        Ok(match self.data_type.strip_prefix(['<', '>', '|']).unwrap_or_default() {
            "b1" | "u1" => widened::<u8, i32>(self.entries(input)?).into(),
            "u2" => widened::<u16, i32>(self.entries(input)?).into(),
            "u4" => widened::<u32, i64>(self.entries(input)?).into(),
            "u8" => {
                let values: Vec<i64> = self.entries(input)?;
                if values.iter().any(|&value| value < 0) {
                    return Err(Error::other("a value is past the range of 64-bit signed integers"));
                }
                values.into()
            }
            "i1" => widened::<i8, i32>(self.entries(input)?).into(),
            "i2" => widened::<i16, i32>(self.entries(input)?).into(),
            "i4" => self.entries::<i32>(input)?.into(),
            "i8" => self.entries::<i64>(input)?.into(),
            "f2" => self.entries(input)?.into_iter().map(half_float).collect::<Vec<_>>().into(),
            "f4" => widened::<f32, f64>(self.entries(input)?).into(),
            "f8" => self.entries::<f64>(input)?.into(),
            _ => {
                let data_type = self.data_type.escape_debug();
                return Err(Error::other(format!(
                    "its type is {data_type}, not an integer or a float of up to 64 bits"
                )));
            }
        })
    }

    /// Row by row. It reads straight into the final vector: for a large matrix, reading is most of the run.
    fn entries<T: Pod>(&self, input: &mut dyn Read) -> Result<Vec<T>> {
        let mut values: Vec<T> = bytemuck::zeroed_vec(self.rows * self.columns);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut values);
        input.read_exact(bytes)?;
        if self.data_type.starts_with('>') != cfg!(target_endian = "big") {
            for entry in bytes.chunks_exact_mut(size_of::<T>()) {
                entry.reverse();
            }
        }
        if !self.is_by_columns {
            return Ok(values);
        }
        Ok((0..values.len()).map(|index| values[index % self.columns * self.rows + index / self.columns]).collect())
    }
}

/// IEEE 754's 16 bits: a sign, 5 of exponent and 10 of fraction.
fn half_float(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff) / 1024.0;
    let size = match i32::from(bits >> 10 & 0x1f) {
        0 => fraction * 2f64.powi(-14),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1.0 + fraction) * 2f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}
