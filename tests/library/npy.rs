//! NumPy's files, written here byte by byte.

use std::io::Cursor;

use qipan::format::{CostFormat, read_costs};
use qipan::{Hand, Number};

fn file(version: u8, data_type: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {data_type}, 'fortran_order': {order}, 'shape': {shape}, }}   \n");
    let len = (header.len() as u32).to_le_bytes();
    [b"\x93NUMPY", &[version, 0][..], &len[..if version == 1 { 2 } else { 4 }], header.as_bytes(), data].concat()
}

fn read(bytes: &[u8]) -> qipan::Result<Vec<Vec<Option<f64>>>> {
    let costs = read_costs(Cursor::new(bytes), CostFormat::default())?.value;
    let row = |row| (0..costs.size(Hand::Right)).map(|column| costs.at(row, column).map(Number::to_f64)).collect();
    Ok((0..costs.size(Hand::Left)).map(row).collect())
}

#[test]
fn every_type_byte_order_layout_and_version_gives_the_same_matrix() {
    let little_endian = |kind: &str, value: i64| match kind {
        "f4" => (value as f32).to_le_bytes().to_vec(),
        "f8" => (value as f64).to_le_bytes().to_vec(),
        _ => value.to_le_bytes()[..kind[1..].parse().unwrap()].to_vec(),
    };
    for kind in ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8"] {
        let odd = if kind.starts_with('u') { 200 } else { -100 };
        let expected = [[1, 2, 3], [odd, 5, 6]].map(|row| row.map(|value| Some(value as f64)));
        for (order, values) in [("False", [1, 2, 3, odd, 5, 6]), ("True", [1, odd, 2, 5, 3, 6])] {
            for (version, byte_order) in [(1, '<'), (2, '>'), (3, '<')] {
                let mut entries = values.map(|value| little_endian(kind, value));
                entries.iter_mut().filter(|_| byte_order == '>').for_each(|entry| entry.reverse());
                let bytes = file(version, &format!("'{byte_order}{kind}'"), order, "(2, 3)", &entries.concat());
                assert_eq!(read(&bytes).unwrap(), expected, "{byte_order}{kind} {order}");
            }
        }
    }
}

#[test]
fn half_floats_and_booleans_are_read() {
    let halves = [0x3c00u16, 0xc100, 0x7bff, 0x0001, 0x7c00].map(u16::to_le_bytes).concat();
    let expected = [Some(1.0), Some(-2.5), Some(65504.0), Some(2f64.powi(-24)), None];
    assert_eq!(read(&file(1, "'<f2'", "False", "(1, 5)", &halves)).unwrap(), [expected]);
    assert_eq!(read(&file(1, "'|b1'", "False", "(1, 2)", &[1, 0])).unwrap(), [[Some(1.0), Some(0.0)]]);
}

#[test]
fn anything_else_is_refused_by_its_cause() {
    for (data_type, order, shape, cause) in [
        ("'<i4'", "False", "(4,)", "two-dimensional"),
        ("'<i4'", "False", "(1, 2, 2)", "two-dimensional"),
        ("[('a', '<i4')]", "False", "(2, 2)", "two-dimensional"),
        ("'<c8'", "False", "(1, 2)", "its type is <c8"),
        ("'|O'", "False", "(99999999999, 99999999999)", "too short"),
        ("'|O'", "False", "(1, 2)", "its type is |O"),
        ("'<i4'", "False", "(3000, 3000)", "too short"),
        ("'<i4'", "maybe", "(2, 2)", "its header"),
        ("'<u8'", "False", "(1, 2)", "past the range"),
    ] {
        let error = read(&file(1, data_type, order, shape, &[0xff; 16])).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let whole = file(1, "'<i4'", "False", "(2, 2)", &[0; 16]);
    assert!((6..whole.len()).all(|len| read(&whole[..len]).is_err()));
}
