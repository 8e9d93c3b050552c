//! Local search with row weights, for good solutions of any program. It proves nothing.
//!
//! The choice is always worth more than the best solution, and so breaks some rows. Each step mends one
//! of them, and rows that stay broken grow heavier until they are mended. A step looks at a bounded
//! sample of variables.
//! Checked by `verify`, as every test passes its solutions to that.

use super::{Program, chosen};
use crate::random::Random;
use qipan_core::{Control, Groups};

/// The candidates that a step compares. More makes each step better, and slower.
const SAMPLE: usize = 40;
/// A variable that was flipped stays so for this many flips.
const TENURE: u64 = 3;
const WORK_PER_CHECK: u64 = 1 << 18;

/// A set of numbers that can be sampled.
struct Pool {
    members: Vec<u32>,
    place: Vec<u32>,
}

impl Pool {
    const ABSENT: u32 = u32::MAX;

    fn new(len: usize) -> Self {
        Self { members: Vec::new(), place: vec![Self::ABSENT; len] }
    }

    fn set(&mut self, member: u32, is_in: bool) {
        let place = self.place[member as usize];
        if is_in && place == Self::ABSENT {
            self.place[member as usize] = self.members.len() as u32;
            self.members.push(member);
        } else if !is_in && place != Self::ABSENT {
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.place[moved as usize] = place;
            }
            self.place[member as usize] = Self::ABSENT;
        }
    }
}

struct State<'a> {
    program: &'a Program,
    rows_of: &'a Groups<u32>,
    values: Vec<u32>,
    value: i128,
    counts: Vec<u32>,
    heaviness: Vec<i64>,
    broken: Pool,
    /// The variables whose flip would add to the value.
    gainful: Pool,
    flipped_at: Vec<u64>,
    flips: u64,
    /// The flips since the best solution, until they are so many that a copy of it is cheaper.
    since_best: Option<Vec<u32>>,
    best: Option<Vec<u32>>,
    work: u64,
}

impl<'a> State<'a> {
    fn new(program: &'a Program, rows_of: &'a Groups<u32>) -> Self {
        let len = program.weights.len();
        let mut state = Self {
            program,
            rows_of,
            values: vec![0; len],
            value: 0,
            counts: vec![0; program.rows.len()],
            heaviness: vec![1; program.rows.len()],
            broken: Pool::new(program.rows.len()),
            gainful: Pool::new(len),
            flipped_at: vec![0; len],
            flips: TENURE,
            since_best: None,
            best: None,
            work: 0,
        };
        for (range, row) in program.ranges.iter().zip(0..) {
            state.broken.set(row, range.least > 0);
        }
        for (&weight, variable) in program.weights.iter().zip(0..) {
            state.gainful.set(variable, weight > 0);
        }
        state
    }

    fn flip(&mut self, variable: u32) {
        let index = variable as usize;
        self.values[index] ^= 1;
        let sign = if self.values[index] == 1 { 1 } else { -1 };
        let gain = i128::from(sign) * self.program.weights[index];
        self.value += gain;
        self.gainful.set(variable, gain < 0);
        for &row in &self.rows_of[index] {
            let count = &mut self.counts[row as usize];
            *count = count.wrapping_add_signed(sign);
            self.broken.set(row, !self.program.ranges[row as usize].contains(*count));
        }
        self.flips += 1;
        self.flipped_at[index] = self.flips;
        self.work += 1 + self.rows_of[index].len() as u64;
        if let Some(flips) = &mut self.since_best {
            flips.push(variable);
            if flips.len() > self.values.len() {
                self.keep_best();
            }
        }
    }

    fn keep_best(&mut self) {
        if let Some(flips) = self.since_best.take() {
            let mut values = self.values.clone();
            for variable in flips {
                values[variable as usize] ^= 1;
            }
            self.best = Some(chosen(&values));
        }
    }

    /// The heaviness of the rows that a flip would break further, less that of those it would help.
    fn harm(&self, variable: u32) -> i64 {
        let is_added = self.values[variable as usize] == 0;
        let harm = |&row: &u32| {
            let range = self.program.ranges[row as usize];
            // The count without this variable.
            let count = self.counts[row as usize] - u32::from(!is_added);
            let of_adding = i64::from(count >= range.most) - i64::from(count < range.least);
            self.heaviness[row as usize] * if is_added { of_adding } else { -of_adding }
        };
        self.rows_of[variable as usize].iter().map(harm).sum()
    }

    /// Of a sample of the candidates with this value, the flip with the least harm for its weight, and then the oldest.
    fn pick(&self, candidates: &[u32], value: Option<u32>, random: &mut Random) -> Option<(u32, u64)> {
        let start = random.index(candidates.len().max(1));
        let rotated = candidates[start..].iter().chain(&candidates[..start]).copied();
        let suitable = rotated.filter(|&variable| value.is_none_or(|value| self.values[variable as usize] == value));
        let mut work = 0;
        let rank = |variable: u32| {
            work += 2 + self.rows_of[variable as usize].len() as u64;
            let flipped_at = self.flipped_at[variable as usize];
            let weight = self.program.weights[variable as usize].abs().max(1) as f64;
            ((flipped_at + TENURE > self.flips, self.harm(variable) as f64 / weight, flipped_at), variable)
        };
        let best = suitable.take(SAMPLE).map(rank).reduce(|best, other| if other.0 < best.0 { other } else { best });
        best.map(|(_, variable)| (variable, work))
    }

    /// Gains value if that is needed, and otherwise mends a row. `None` if no flip can help.
    fn step(&mut self, to_beat: i128, random: &mut Random) -> Option<()> {
        let (variable, work) = if self.value <= to_beat {
            self.pick(&self.gainful.members, None, random)?
        } else if self.broken.members.is_empty() {
            // Only the program's own test fails, and it gives no direction.
            (random.index(self.values.len()) as u32, self.values.len() as u64)
        } else {
            for &row in self.broken.members.iter().rev().take(SAMPLE) {
                self.heaviness[row as usize] += 1;
            }
            let row = self.broken.members[random.index(self.broken.members.len())] as usize;
            let is_overfull = self.counts[row] > self.program.ranges[row].most;
            self.pick(&self.program.rows[row], Some(is_overfull.into()), random)?
        };
        self.work += work;
        self.flip(variable);
        Some(())
    }

    fn is_solution(&self) -> bool {
        self.broken.members.is_empty()
            && (self.program.accepts.is_none() || self.program.is_accepted(&chosen(&self.values)))
    }
}

/// The best solution found with a value in `wanted`, in so much work from `start`.
pub fn local_search(
    program: &Program,
    rows_of: &Groups<u32>,
    start: &[u32],
    wanted: std::ops::RangeInclusive<i128>,
    work: u64,
    control: &Control,
) -> Option<Vec<u32>> {
    let mut state = State::new(program, rows_of);
    for &variable in start {
        state.flip(variable);
    }
    let mut random = Random::new(work);
    let mut to_beat = wanted.start() - 1;
    let mut next_check = 0;
    while state.work < work && to_beat < *wanted.end() && !state.values.is_empty() {
        if state.work >= next_check {
            next_check = state.work + WORK_PER_CHECK;
            if control.should_settle() {
                break;
            }
        }
        if state.value > to_beat && state.is_solution() {
            to_beat = state.value;
            state.since_best = Some(Vec::new());
        } else if state.step(to_beat, &mut random).is_none() {
            break;
        }
    }
    state.keep_best();
    state.best
}
