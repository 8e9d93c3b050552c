//! The yardstick for rooks among holes: a table over the subsets of columns, with one rook in each row.

fn main() {
    let path = std::env::args().nth(1).expect("a square board's file");
    let text = std::fs::read_to_string(path).expect("a readable file");
    let open = |line: &str| line.bytes().enumerate().map(|(column, symbol)| u32::from(symbol == b'.') << column).sum();
    let rows: Vec<u32> = text.lines().map(open).collect();
    let mut ways = vec![0u128; 1 << rows.len()];
    ways[0] = 1;
    for columns in 1..ways.len() {
        let mut last = columns as u32 & rows[columns.count_ones() as usize - 1];
        while last != 0 {
            ways[columns] += ways[columns ^ 1 << last.trailing_zeros()];
            last &= last - 1;
        }
    }
    println!("{}", ways[ways.len() - 1]);
}
