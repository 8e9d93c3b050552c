//! Simulated annealing: put a vertex in, and take out whatever shares a clique with it.
//!
//! Each clique remembers its one chosen vertex, so a move costs a few lookups however long the
//! cliques are. Half the moves aim at a priced clique that is empty, which is where value is missing.
//! Invariant: the chosen vertices share no clique. It proves nothing. Checked by `verify`, as every test passes its
//! solutions to that.

use super::Packing;
use crate::linear::Program;
use crate::random::Random;
use qipan_core::{Control, Groups};

const NONE: u32 = u32::MAX;
/// The first round's moves for each vertex. Each round doubles them, but only so often, which keeps them within 64 bits.
const FIRST_MOVES: u64 = 128;
const MOST_DOUBLINGS: u32 = 20;
/// A run cools in this many steps.
const TEMPERATURES: u32 = 64;
/// Losing one average vertex is first accepted with probability 2^-this.
const FIRST_COLDNESS: f64 = 4.0;
/// Each step multiplies the coldness by this. Unequal weights need a colder end to sort themselves out.
const COOLING_EQUAL: f64 = 1.022;
const COOLING_UNEQUAL: f64 = 1.05;
const MOVES_PER_CHECK: u64 = 1 << 16;

struct State<'a> {
    program: &'a Program,
    cliques_of: &'a Groups<u32>,
    holder: Vec<u32>,
    value: i128,
    /// Priced cliques that were empty when last seen, and whether each clique is priced and unlisted.
    empty: Vec<u32>,
    may_list: Vec<bool>,
}

impl State<'_> {
    fn set(&mut self, vertex: u32, holder: u32) {
        for &clique in &self.cliques_of[vertex as usize] {
            self.holder[clique as usize] = holder;
            if holder == NONE && std::mem::take(&mut self.may_list[clique as usize]) {
                self.empty.push(clique);
            }
        }
        self.value += self.program.weights[vertex as usize] * if holder == NONE { -1 } else { 1 };
    }

    /// Puts `vertex` in, unless that loses more than `allowance`.
    #[inline]
    fn offer(&mut self, vertex: u32, allowance: i128) {
        let cliques = &self.cliques_of[vertex as usize];
        let mut balance = self.program.weights[vertex as usize] + allowance;
        for (at, &clique) in cliques.iter().enumerate() {
            let rival = self.holder[clique as usize];
            if rival != NONE && cliques[..at].iter().all(|&earlier| self.holder[earlier as usize] != rival) {
                balance -= self.program.weights[rival as usize];
                if balance < 0 || rival == vertex {
                    return;
                }
            }
        }
        for &clique in cliques {
            if self.holder[clique as usize] != NONE {
                self.set(self.holder[clique as usize], NONE);
            }
        }
        self.set(vertex, vertex);
    }

    fn pick(&mut self, word: u64) -> u32 {
        let below = |bits: u32, len: usize| ((u64::from(bits) * len as u64) >> 32) as usize;
        let first = (word >> 32) as u32;
        let second = (word as u32).rotate_right(12);
        if word & 1 == 1 && !self.empty.is_empty() {
            let at = below(second, self.empty.len());
            let clique = self.empty[at] as usize;
            if self.holder[clique] == NONE {
                return self.program.rows[clique][below(first, self.program.rows[clique].len())];
            }
            self.empty.swap_remove(at);
            self.may_list[clique] = true;
        }
        below(first, self.program.weights.len()) as u32
    }

    fn chosen(&self) -> Vec<u32> {
        let mut chosen: Vec<u32> = self.holder.iter().copied().filter(|&vertex| vertex != NONE).collect();
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }
}

impl Packing {
    /// One round's run from the greedy solution, which ends early at `target`. There may be no prices.
    pub(in crate::optimise) fn anneal(&self, prices: &[i128], round: u32, target: i128, control: &Control) -> Vec<u32> {
        let program = &*self.program;
        let moves = (FIRST_MOVES * program.weights.len() as u64) << round.min(MOST_DOUBLINGS);
        let empty = (0..prices.len() as u32).filter(|&clique| prices[clique as usize] > 0).collect();
        let mut state = State {
            program,
            cliques_of: self.cliques_of(),
            holder: vec![NONE; program.rows.len()],
            value: 0,
            empty,
            may_list: vec![false; program.rows.len()],
        };
        for vertex in 0..program.weights.len() as u32 {
            state.offer(vertex, -1);
        }
        let mut best = (state.value, state.chosen());
        let mean = program.weights.iter().sum::<i128>() as f64 / program.weights.len() as f64;
        let cooling = if program.weights.iter().all(|&weight| weight == program.weights[0]) {
            COOLING_EQUAL
        } else {
            COOLING_UNEQUAL
        };
        let mut random = Random::new(round.into());
        let mut coldness = FIRST_COLDNESS;
        for _ in 0..TEMPERATURES {
            if state.value >= target || control.should_settle() {
                break;
            }
            // A count of trailing zeros is geometric, which spares a logarithm that would differ by platform.
            let allowances: [i128; 32] = std::array::from_fn(|zeros| (zeros as f64 * mean / coldness) as i128);
            for turn in 0..moves / u64::from(TEMPERATURES) {
                if state.value >= target || (turn % MOVES_PER_CHECK == 0 && control.should_settle()) {
                    break;
                }
                let word = random.word();
                let vertex = state.pick(word);
                state.offer(vertex, allowances[(word >> 1).trailing_zeros() as usize % 32]);
            }
            if state.value > best.0 {
                best = (state.value, state.chosen());
            }
            coldness *= cooling;
        }
        best.1
    }
}
