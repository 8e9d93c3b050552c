//! Transfer graphs whose paths are those of another with one size, or with the best.
//!
//! Take a rate off each period's size. If no cycle is then negative, potentials turn every arc's size into a loss
//! that is never negative, and a path's size is the rate times its periods, plus a constant, plus its losses. So a
//! size that grows at that rate is a fixed loss, which a state can count. And least losses, cut off above some
//! bound, take finitely many values, so they repeat. Checked against counting each length alone.

use rustc_hash::FxHashMap;

use super::Transfer;
use super::graph::{Edge, Layer, Part};
use qipan_core::{Control, Error, Result, phrase};

const NO_PATH: i64 = i64::MAX;
/// The most periods for potentials to settle, or least losses to repeat.
const MAX_ROUNDS: usize = 400;
/// The rate is guessed from the later half of this many lengths, as a fraction with at most this denominator.
const LENGTHS: usize = 192;
const MAX_CYCLE: usize = 36;

/// Which end of the sizes losses are measured from.
#[derive(Clone, Copy)]
pub enum Direction {
    Least,
    Greatest,
}

impl Direction {
    /// Sizes times this are least at that end.
    fn sign(self) -> i64 {
        match self {
            Self::Least => 1,
            Self::Greatest => -1,
        }
    }
}

/// The least sum from each state before each layer, and last from those after.
type Sums = Vec<Vec<i64>>;

/// Sums above `cap` count as that.
fn least_sums(layers: &[Layer], after: &[i64], cap: i64) -> Sums {
    let mut sums = vec![after.to_vec()];
    for layer in layers.iter().rev() {
        let later = &sums[sums.len() - 1];
        let through = |edge: &Edge| match later[edge.target as usize] {
            NO_PATH => NO_PATH,
            rest => cap.min(rest + i64::from(edge.size)),
        };
        sums.push(layer.iter().map(|edges| edges.iter().map(through).min().unwrap_or(NO_PATH)).collect());
    }
    sums.reverse();
    sums
}

fn least_before(layers: &[Layer], after: &[i64]) -> Vec<i64> {
    least_sums(layers, after, NO_PATH).swap_remove(0)
}

fn no_steady_rate() -> Error {
    Error::limit(phrase!("the best size was not found to grow at a steady rate"))
}

impl Transfer {
    /// With the paths of k periods whose size is `first + rate * k`. The graph must be merged.
    pub fn of_size(&self, first: i64, rate: i64, control: &Control) -> Result<Self> {
        for sign in [Direction::Least, Direction::Greatest].map(Direction::sign) {
            let Some((losses, base)) = self.rescaled(sign, sign * rate)?.losses(control)? else { continue };
            let wanted = i128::from(sign) * i128::from(first) - i128::from(base);
            let last = losses.tail.len() - 1;
            // A state is one of the old ones, and the loss so far.
            let successors = |part: Part, layer: usize, state: &[u64], found: &mut dyn FnMut(&[u64], i64)| {
                for edge in &losses.parts()[part as usize][layer][state[0] as usize] {
                    let loss = state[1] + edge.size as u64;
                    let is_end = part == Part::Tail && layer == last;
                    if i128::from(loss) == wanted || (i128::from(loss) < wanted && !is_end) {
                        found(&[edge.target.into(), loss], 0);
                    }
                }
                Ok(())
            };
            return Self::explore(losses.parts().map(<[_]>::len), 2, successors, control);
        }
        Err(Error::limit(phrase!(
            "a long strip's size is not known to stay on one side of the one asked for, so the count need have no linear recurrence"
        )))
    }

    /// With the paths of least or of greatest size for their length. The graph must be merged.
    pub fn of_best_size(&self, direction: Direction, control: &Control) -> Result<Self> {
        let sign = direction.sign();
        let (gain, cycle) = rate(&self.rescaled(sign, 0)?.least_by_length(control)?).ok_or_else(no_steady_rate)?;
        let (losses, _) = self.rescaled(sign * cycle, gain)?.losses(control)?.ok_or_else(no_steady_rate)?;
        // No best path that was seen loses this much. If a longer one does, the loop below gives up.
        let cap = losses.least_by_length(control)?.into_iter().flatten().max().unwrap_or(0) + 1;

        // A phase stands for the numbers of periods to come that give the same least losses.
        let tail = least_sums(&losses.tail, &[0], cap);
        let mut heads = Vec::new();
        let mut periods = Vec::new();
        let mut phases = FxHashMap::default();
        let mut least = tail[0].clone();
        while !phases.contains_key(&least) {
            control.check()?;
            control.reserve((size_of::<i64>() * losses.arcs()) as f64, phrase!("the strip's best sizes"))?;
            let head = least_sums(&losses.head, &least, cap);
            if head[0][0] == cap || heads.len() > MAX_ROUNDS {
                return Err(no_steady_rate());
            }
            let period = least_sums(&losses.period, &least, cap);
            phases.insert(std::mem::replace(&mut least, period[0].clone()), heads.len());
            heads.push(head);
            periods.push(period);
        }
        let one_more = |phase: usize| if phase + 1 < heads.len() { phase + 1 } else { phases[&least] };

        // A state is one of the old ones, and a phase. Only one choice of phases gets to the tail in phase 0.
        let successors = |part: Part, layer: usize, state: &[u64], found: &mut dyn FnMut(&[u64], i64)| {
            let own = state[0] as usize;
            let phase = state[1] as usize;
            let may_follow = |&next: &usize| match (part, layer) {
                (Part::Head, 0) => true,
                (Part::Period, 0) => one_more(next) == phase,
                (Part::Tail, _) => next == 0 && phase == 0,
                _ => next == phase,
            };
            for next in (0..heads.len()).filter(may_follow) {
                let sums = [&heads[next], &periods[next], &tail][part as usize];
                for edge in &losses.parts()[part as usize][layer][own] {
                    let loss = sums[layer + 1][edge.target as usize].saturating_add(edge.size.into());
                    if loss == sums[layer][own] && loss < cap {
                        found(&[edge.target.into(), next as u64], 0);
                    }
                }
            }
            Ok(())
        };
        Self::explore(losses.parts().map(<[_]>::len), 2, successors, control)
    }

    /// Sizes times `factor`, less `rate` in each period.
    fn rescaled(&self, factor: i64, rate: i64) -> Result<Self> {
        self.resized(|part, layer, _, edge| {
            let share = if part == Part::Period && layer == 0 { rate } else { 0 };
            (factor * i64::from(edge.size)).saturating_sub(share)
        })
    }

    fn resized(&self, size: impl Fn(Part, usize, usize, &Edge) -> i64) -> Result<Self> {
        let [head, period, tail] = [Part::Head, Part::Period, Part::Tail].map(|part| {
            let mut layers = Vec::new();
            for (number, layer) in self.parts()[part as usize].iter().enumerate() {
                let mut resized = Layer::default();
                for (state, edges) in layer.iter().enumerate() {
                    let edge =
                        |edge: &Edge| Some(Edge { size: size(part, number, state, edge).try_into().ok()?, ..*edge });
                    let edges: Option<Vec<Edge>> = edges.iter().map(edge).collect();
                    resized.push(edges.ok_or_else(|| Error::limit(phrase!("the sizes are too large")))?);
                }
                layers.push(resized);
            }
            Ok::<_, Error>(layers)
        });
        Ok(Self { head: head?, period: period?, tail: tail? })
    }

    /// The graph with losses for sizes, and what to add to a path's losses for its size. `None` if the potentials
    /// do not settle, as with a negative cycle.
    fn losses(&self, control: &Control) -> Result<Option<(Self, i64)>> {
        let mut tail = least_sums(&self.tail, &[0], NO_PATH);
        let mut potentials = tail[0].clone();
        for _ in 0..MAX_ROUNDS {
            control.check()?;
            let mut period = least_sums(&self.period, &potentials, NO_PATH);
            if period[0].iter().zip(&potentials).any(|(longer, known)| longer < known) {
                potentials = period[0].iter().zip(potentials).map(|(&longer, known)| longer.min(known)).collect();
                continue;
            }
            let head = least_sums(&self.head, &potentials, NO_PATH);
            period[0].clone_from(&potentials);
            tail[0] = potentials;
            let loss = |part: Part, layer: usize, state: usize, edge: &Edge| {
                let sums = [&head, &period, &tail][part as usize];
                i64::from(edge.size) + sums[layer + 1][edge.target as usize] - sums[layer][state]
            };
            return Ok(Some((self.resized(loss)?, head[0][0])));
        }
        Ok(None)
    }

    /// The least size of a path of each number of periods, if there is a path.
    fn least_by_length(&self, control: &Control) -> Result<Vec<Option<i64>>> {
        let mut least = least_before(&self.tail, &[0]);
        let mut by_length = Vec::new();
        for _ in 0..LENGTHS {
            control.check()?;
            by_length.push(Some(least_before(&self.head, &least)[0]).filter(|&size| size != NO_PATH));
            least = least_before(&self.period, &least);
        }
        Ok(by_length)
    }
}

/// What the later sizes gain in a cycle of lengths, and that cycle. It is only a guess, which the potentials test.
fn rate(sizes: &[Option<i64>]) -> Option<(i64, i64)> {
    let later = &sizes[sizes.len() / 2..];
    (1..=MAX_CYCLE).find_map(|cycle| {
        let pairs = || later.iter().zip(&later[cycle..]);
        let gain = pairs().find_map(|(&before, &after)| Some(after? - before?)).unwrap_or(0);
        pairs().all(|(before, &after)| before.map(|size| size + gain) == after).then_some((gain, cycle as i64))
    })
}
