//! A packing's presolve: useless and dominated vertices are dropped, and each component gets an optimiser of its own.
//!
//! Invariant: the components' best solutions together are a solution, and their bounds add up to a bound. Takes time
//! near linear in the cliques' entries, beside the reductions. Checked against exhaustive search.

use qipan_core::{Control, Groups, Result, phrase};
use qipan_graph::digraph::Partition;
use rayon::prelude::*;

use super::{Packing, reduce};
use crate::linear::{Program, SCALE, chosen};
use crate::optimise::prover::WORKING_BYTES;
use crate::optimise::{Optimiser, Problem, Standing};

/// The components' own copies of the cliques and their transpose, and their weights, prices and solutions.
const BYTES_PER_ENTRY: f64 = 24.0;
const BYTES_PER_VERTEX: f64 = 160.0;

pub struct Presolved {
    components: Vec<Optimiser>,
    /// The whole packing's numbers for each component's vertices and cliques.
    vertices: Groups<u32>,
    cliques: Groups<u32>,
    /// Each vertex that conflicts with no other, with one of its cliques, and their weight in all.
    lone: Vec<(u32, u32)>,
    lone_weight: i128,
    is_kept: Vec<bool>,
    /// Each dominated vertex, in order, with the one that dominates it.
    dominated: Vec<(u32, u32)>,
}

impl Presolved {
    /// Each component starts from its share of the standing's best solution.
    pub fn new(packing: &Packing, tolerance: f64, standing: &Standing, control: &Control) -> Result<Self> {
        let program = &packing.program;
        let bytes = BYTES_PER_ENTRY * program.rows.items().len() as f64 + BYTES_PER_VERTEX * packing.sites.len() as f64;
        control.reserve(bytes, phrase!("the search"))?;
        let dominated = if packing.may_reduce { reduce::dominated(program, control) } else { Vec::new() };
        let mut is_kept: Vec<bool> = program.weights.iter().map(|&weight| weight > 0).collect();
        for &(vertex, _) in &dominated {
            is_kept[vertex as usize] = false;
        }
        let members = |clique: u32| program.rows[clique as usize].iter().copied().filter(|&own| is_kept[own as usize]);
        let mut partition = Partition::new(is_kept.len());
        for clique in 0..program.rows.len() {
            control.check_at(clique)?;
            partition.join(members(clique as u32));
        }
        let (component_of, components) = partition.numbered();
        let kept = component_of.iter().copied().zip(0u32..).filter(|&(_, vertex)| is_kept[vertex as usize]);
        let home = |clique: u32| Some((component_of[members(clique).next()? as usize], clique));
        let homes = (0..program.rows.len() as u32).filter_map(home);
        let [vertices, cliques] = [Groups::gather(components, kept), Groups::gather(components, homes)];
        let of_size = |is_wanted: fn(usize) -> bool| {
            vertices.iter().zip(cliques.iter()).filter(move |own| is_wanted(own.0.len()))
        };
        let lone: Vec<(u32, u32)> =
            of_size(|len| len == 1).map(|(vertices, cliques)| (vertices[0], cliques[0])).collect();
        let lone_weight = lone.iter().map(|&(vertex, _)| program.weights[vertex as usize]).sum();
        let cliques: Groups<u32> = of_size(|len| len > 1).map(|(_, own)| own.iter().copied()).collect();
        let vertices: Groups<u32> = of_size(|len| len > 1).map(|(own, _)| own.iter().copied()).collect();

        let mut place = vec![0; is_kept.len()];
        for (&vertex, at) in vertices.iter().flat_map(|own| own.iter().zip(0..)) {
            place[vertex as usize] = at;
        }
        let component = |(vertices, cliques): (&[u32], &[u32])| {
            control.check_after(vertices.len())?;
            let own = Packing::new(
                picked(&program.weights, vertices),
                cliques.iter().map(|&clique| members(clique).map(|vertex| place[vertex as usize])).collect(),
                picked(&packing.sites, vertices),
                false,
            );
            let prices = own.quick_prices(control)?;
            let mut optimiser = Optimiser::of_component(Problem { tolerance, ..own.into() }, prices);
            if let Some(best) = &standing.best {
                optimiser.standing.offer(picked(best, vertices));
            }
            Ok(optimiser)
        };
        let components = vertices.iter().zip(cliques.iter()).map(component).collect::<Result<_>>()?;
        Ok(Self { components, vertices, cliques, lone, lone_weight, is_kept, dominated })
    }

    /// Gives every open component a round, and tells the whole packing's standing. It fails if they all do.
    pub fn round(&mut self, round: u32, whole: &mut Standing, control: &Control) -> Result<()> {
        // A component can gain only what the whole bound leaves once the others have their share.
        let slack = whole.bound - self.sum(|own| own.value);
        let outcomes = self.each(control, |component| {
            component.standing.lower_bound_to(component.standing.value + slack);
            (!component.standing.is_closed()).then(|| component.round(round, None, control))
        });
        let best = self.components.iter().zip(self.vertices.iter()).flat_map(|(component, vertices)| {
            picked(vertices, &chosen(component.standing.best.as_deref().unwrap_or_default()))
        });
        whole.offer_chosen(&best.chain(self.lone.iter().map(|&(vertex, _)| vertex)).collect::<Vec<u32>>());
        whole.lower_bound_to(self.sum(|own| own.bound));
        if self.components.iter().all(|component| component.standing.is_closed()) {
            whole.close();
        }
        outcomes.into_iter().flatten().reduce(|earlier, later| earlier.or(later)).unwrap_or(Ok(()))
    }

    /// For each clique of the whole packing.
    pub fn prices(&mut self, whole: &Program, may_relax: bool, control: &Control) -> Vec<i128> {
        let own = self.each(control, |component| component.prices(may_relax, control).unwrap_or_default());
        let mut prices = vec![0; whole.rows.len()];
        for &(vertex, clique) in &self.lone {
            prices[clique as usize] = whole.weights[vertex as usize] * SCALE;
        }
        for (&clique, price) in self.cliques.iter().zip(own).flat_map(|(cliques, own)| cliques.iter().zip(own)) {
            prices[clique as usize] = price;
        }
        prices
    }

    /// As [`Program::bound`], but a dominated vertex is paid for by the cliques that it joins.
    pub fn bound(&self, whole: &Program, prices: &[i128]) -> i128 {
        let profits = whole.profits(prices).into_iter().zip(&self.is_kept);
        let unpaid: i128 = profits.filter(|(_, is_kept)| **is_kept).map(|(profit, _)| profit.max(0)).sum();
        (whole.charge(prices) + unpaid).div_euclid(SCALE)
    }

    /// These cliques as the prices mean them: each dominated vertex has joined those of the one that dominates it.
    pub fn restored<'a>(&self, cliques: impl Iterator<Item = &'a [u32]>) -> Vec<Vec<u32>> {
        let kept = |clique: &[u32]| clique.iter().copied().filter(|&vertex| self.is_kept[vertex as usize]).collect();
        let mut cliques: Vec<Vec<u32>> = cliques.map(kept).collect();
        reduce::restore(&mut cliques, &self.dominated, self.is_kept.len());
        cliques
    }

    pub fn components(&self) -> &[Optimiser] {
        &self.components
    }

    fn sum(&self, amount: impl Fn(&Standing) -> i128) -> i128 {
        self.lone_weight + self.components.iter().map(|component| amount(&component.standing)).sum::<i128>()
    }

    /// Components take turns unless each thread has room for its own.
    fn each<T: Send>(&mut self, control: &Control, work: impl Fn(&mut Optimiser) -> T + Sync + Send) -> Vec<T> {
        let has_room = control.room() / rayon::current_num_threads() as u64 >= 3 * WORKING_BYTES;
        self.components.par_iter_mut().with_min_len(if has_room { 1 } else { usize::MAX }).map(work).collect()
    }
}

fn picked<T: Copy>(all: &[T], places: &[u32]) -> Vec<T> {
    places.iter().map(|&place| all[place as usize]).collect()
}
