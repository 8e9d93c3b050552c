//! The yardstick for counting queens: a scalar bitboard search with mirror symmetry, on one thread.

fn count(all: u32, columns: u32, left: u32, right: u32, allowed: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut free, mut total) = (allowed & !(columns | left | right), 0);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1, all);
    }
    total
}

fn main() {
    let side: u32 = std::env::args().nth(1).and_then(|side| side.parse().ok()).expect("the board's side");
    let (all, half, middle) = ((1 << side) - 1, (1 << (side / 2)) - 1, (side % 2) << (side / 2));
    println!("{}", 2 * count(all, 0, 0, 0, half) + count(all, 0, 0, 0, middle));
}
