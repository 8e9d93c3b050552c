//! Balanced words of brackets by number, and what laying a strand or joining two does to those numbers.
//!
//! A word is a bit for each bracket, from the lowest: 1 opens and 0 closes. The tables take time and memory linear in
//! the words times their length. Checked through the table of plugs.

/// What can happen at one place of the words of one length.
#[derive(Default)]
pub struct Moves {
    /// For each word, the number of the longer one with `()` put in at the place.
    pub opened: Vec<u32>,
    /// Each longer word in which the two brackets at the place can be joined, with the word that this leaves.
    pub joined: Vec<[u32; 2]>,
}

/// The number of balanced words with so many pairs. It is exact below 2^53.
pub fn catalan(pairs: usize) -> f64 {
    (0..pairs).fold(1.0, |number, smaller| (number * (4 * smaller + 2) as f64 / (smaller + 2) as f64).round())
}

/// By the pairs in the shorter word, and then by the place, for longer words of up to `most_pairs`.
pub fn moves(most_pairs: usize) -> Vec<Vec<Moves>> {
    let words: Vec<Vec<u64>> = (0..=most_pairs).map(words).collect();
    let of_length = |pairs: usize| {
        let [shorter, longer] = [&words[pairs], &words[pairs + 1]];
        let number = |words: &[u64], word: u64| words.partition_point(|&other| other < word) as u32;
        let at_place = |place: usize| {
            let join = |(&word, own): (&u64, u32)| Some([own, number(shorter, joined(word, place)?)]);
            Moves {
                opened: shorter.iter().map(|&word| number(longer, opened(word, place))).collect(),
                joined: longer.iter().zip(0..).filter_map(join).collect(),
            }
        };
        (0..=2 * pairs).map(at_place).collect()
    };
    (0..most_pairs).map(of_length).collect()
}

/// Ascending.
fn words(pairs: usize) -> Vec<u64> {
    let mut prefixes = vec![0u64];
    for len in 0..2 * pairs {
        let closed = prefixes.iter().copied().filter(|word| 2 * word.count_ones() as usize > len);
        let opened = prefixes.iter().filter(|word| (word.count_ones() as usize) < pairs).map(|word| word | 1 << len);
        prefixes = closed.chain(opened).collect();
    }
    prefixes
}

fn opened(word: u64, place: usize) -> u64 {
    word & ((1 << place) - 1) | 1 << place | word >> place << (place + 2)
}

/// Without the two brackets at the place, and with their partners as a pair. `None` if they are a pair themselves.
fn joined(word: u64, place: usize) -> Option<u64> {
    let opens = |at: usize| word >> at & 1 == 1;
    let partner = |at: usize| {
        let mut depth = 1;
        let mut other = at;
        while depth > 0 {
            other = if opens(at) { other + 1 } else { other - 1 };
            depth += if opens(other) == opens(at) { 1 } else { -1 };
        }
        other
    };
    let word = match (opens(place), opens(place + 1)) {
        (true, false) => return None,
        (false, true) => word,
        (true, true) => word ^ 1 << partner(place + 1),
        (false, false) => word ^ 1 << partner(place),
    };
    Some(word & ((1 << place) - 1) | word >> (place + 2) << place)
}
