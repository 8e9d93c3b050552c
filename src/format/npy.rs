//! NumPy's `.npy` files.

use std::io::{Error, Read, Result};

use npyz::{DType, Endianness, NpyFile, NpyHeader, Order, TypeChar};

use super::entry::Forbidding;
use crate::model::{self, Costs, Values};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// The bytes that hold the magic, the version and the header's length.
pub const PREAMBLE: u64 = 12;
/// A matrix's header takes about a hundred bytes. A long one could nest deeply enough to exhaust the stack.
const MAX_HEADER: u32 = 512;

/// `preamble` has been read from `input` already, and the whole file has `len` bytes.
pub fn read(preamble: &[u8], input: impl Read, len: u64, forbidding: Forbidding) -> Result<model::Result<Costs>> {
    let header_len = match *preamble {
        [.., 1, _, a, b, _, _] => u32::from_le_bytes([a, b, 0, 0]),
        [.., a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        _ => u32::MAX,
    };
    let mut header = Vec::new();
    let mut input = preamble.chain(input);
    input
        .by_ref()
        .take(u64::from(header_len.min(MAX_HEADER)) + if preamble.get(6) == Some(&1) { 10 } else { 12 })
        .read_to_end(&mut header)?;
    let brackets = header.iter().skip(10).filter(|byte| b"([{".contains(byte)).count();
    let digits =
        header.split(|byte| !byte.is_ascii_digit()).filter(|run| run.len() > 2).map(<[u8]>::len).sum::<usize>();
    if header_len > MAX_HEADER || brackets > 3 || digits > 12 || header.iter().filter(|&&byte| byte == b',').count() > 6
    {
        return Err(Error::other("its header is not that of a matrix of numbers"));
    }
    let header = NpyHeader::from_reader(&header[..])?;
    let (DType::Plain(kind), &[rows, columns]) = (header.dtype(), header.shape()) else {
        return Err(Error::other("it must hold a two-dimensional array of numbers"));
    };
    if rows
        .checked_mul(columns)
        .and_then(|entries| entries.checked_mul(kind.size_field()))
        .is_none_or(|bytes| bytes > len)
    {
        return Err(Error::other(format!("it is too short for a {rows}x{columns} matrix")));
    }
    let matrix =
        Matrix { rows: rows as usize, columns: columns as usize, by_columns: header.order() == Order::Fortran };
    let is_native = kind.endianness() == Endianness::of_machine();
    let too_large = |_| Error::other("a value is past the range of 64-bit signed integers");
    let mut values: Values = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Int, 4) if is_native => matrix.in_place::<i32>(input)?.into(),
        (TypeChar::Int, 8) if is_native => matrix.in_place::<i64>(input)?.into(),
        (TypeChar::Float, 8) if is_native => matrix.in_place::<f64>(input)?.into(),
        (TypeChar::Bool, 1) => matrix.widened::<bool, i32>(header, input)?.into(),
        (TypeChar::Int, 1) => matrix.widened::<i8, i32>(header, input)?.into(),
        (TypeChar::Int, 2) => matrix.widened::<i16, i32>(header, input)?.into(),
        (TypeChar::Int, 4) => matrix.widened::<i32, i32>(header, input)?.into(),
        (TypeChar::Int, 8) => matrix.widened::<i64, i64>(header, input)?.into(),
        (TypeChar::Uint, 1) => matrix.widened::<u8, i32>(header, input)?.into(),
        (TypeChar::Uint, 2) => matrix.widened::<u16, i32>(header, input)?.into(),
        (TypeChar::Uint, 4) => matrix.widened::<u32, i64>(header, input)?.into(),
        (TypeChar::Uint, 8) => matrix
            .widened::<u64, u64>(header, input)?
            .into_iter()
            .map(|value| i64::try_from(value).map_err(too_large))
            .collect::<Result<Vec<_>>>()?
            .into(),
        (TypeChar::Float, 2) => matrix.widened::<npyz::half::f16, f64>(header, input)?.into(),
        (TypeChar::Float, 4) => matrix.widened::<f32, f64>(header, input)?.into(),
        (TypeChar::Float, 8) => matrix.widened::<f64, f64>(header, input)?.into(),
        _ => return Err(Error::other(format!("its type is {kind}, not an integer or a float of up to 64 bits"))),
    };
    if let Values::Float(floats) = &mut values
        && (forbidding.missing || forbidding.minus_infinity)
    {
        let forbids =
            |value: f64| (forbidding.missing && value.is_nan()) || (forbidding.minus_infinity && value.is_infinite());
        for value in floats.iter_mut().filter(|value| forbids(**value)) {
            *value = f64::INFINITY;
        }
    }
    Ok(Costs::dense(matrix.rows, matrix.columns, values))
}

struct Matrix {
    rows: usize,
    columns: usize,
    by_columns: bool,
}

impl Matrix {
    /// Reads straight into the final vector: for a large matrix, reading is most of the run.
    fn in_place<T: bytemuck::Pod>(&self, mut input: impl Read) -> Result<Vec<T>> {
        let mut values = bytemuck::zeroed_vec(self.rows * self.columns);
        input.read_exact(bytemuck::cast_slice_mut(&mut values))?;
        Ok(self.by_rows(values))
    }

    fn widened<T: npyz::Deserialize, U: From<T> + Copy>(&self, header: NpyHeader, input: impl Read) -> Result<Vec<U>> {
        let values = NpyFile::with_header(header, std::io::BufReader::new(input)).data::<T>().map_err(Error::other)?;
        Ok(self.by_rows(values.map(|value| value.map(U::from)).collect::<Result<_>>()?))
    }

    fn by_rows<T: Copy>(&self, values: Vec<T>) -> Vec<T> {
        if !self.by_columns {
            return values;
        }
        (0..values.len()).map(|index| values[index % self.columns * self.rows + index / self.columns]).collect()
    }
}
