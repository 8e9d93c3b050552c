//! `path` and `loop`: rule out the plainly impossible, try the quick methods, and leave the rest to the optimiser.

mod areas;
mod barrier;
mod forests;
mod obstacles;
mod quick;
mod shortest;

use qipan_graph::digraph::two_colouring;
use qipan_model::{
    Answer, Basis, Cell, Control, Error, Explanation, Groups, Number, Options, Proof, Result, Route, Sizes, Status,
    Subject, counted, phrase,
};
use qipan_solver::optimise::{Optimiser, Problem, Standing};
use qipan_solver::tours::Annealing;

use crate::emit::{Form, Model, RuleTables, Source, routes};
use crate::models::{Fallback, RouteGraph, Weights, bounded};
use crate::optimum::{SECOND_UNDECIDED, TIME, Wording, claim};
use crate::{Plan, Planned, refuse_forced};
use obstacles::Obstacle;
use quick::Known;

/// In the first round of annealing.
const MOVES_PER_CELL: u64 = 64;

pub(super) fn plan<'a>(route: &'a Route, options: &Options, control: &Control) -> Planned<'a> {
    refuse_forced(options, phrase!("a path or a loop"))?;
    options.algorithm.require(&[])?;
    Ok(Box::new(Routing::new(route, control)?))
}

/// The number of cells in an optimum, which must be proved. `None` if there is no solution.
pub(super) fn best_size(route: &Route, control: &Control) -> Result<Option<u64>> {
    let answer = Routing::new(route, control)?.run(control)?;
    if answer.status == Status::Bounded {
        control.check()?;
        return Err(Error::limit(phrase!("the search would need more memory than the budget (--memory)")));
    }
    Ok(answer.integer().map(|cells| cells as u64))
}

struct Routing<'a> {
    route: &'a Route,
    graph: RouteGraph,
    neighbours: Groups<u32>,
    /// Each vertex's shade, if every step changes it.
    shades: Option<Vec<bool>>,
    weights: Weights<'a>,
    /// Each vertex's weight, negated for a minimum, so that the greatest sum is always the best.
    gains: Vec<i128>,
}

impl<'a> Routing<'a> {
    fn new(route: &'a Route, control: &Control) -> Result<Self> {
        let weights = Weights::signed(route.weights.as_ref(), &route.board)?;
        if route.unique && weights.is_float() {
            return Err(Error::input(phrase!("--unique needs integer weights, since floats may tie only by rounding")));
        }
        let graph = RouteGraph::new(&route.board, &route.routes, control)?;
        let gain = |&cell: &Cell| if route.minimum { -weights.at(cell) } else { weights.at(cell) };
        let neighbours = graph.steps.neighbours();
        let gains = graph.steps.cells.iter().map(gain).collect();
        Ok(Self { route, shades: two_colouring(&neighbours).ok(), graph, neighbours, weights, gains })
    }

    fn vertices(&self) -> std::ops::Range<u32> {
        0..self.gains.len() as u32
    }

    fn required(&self) -> impl Iterator<Item = u32> {
        self.vertices().filter(|&vertex| self.graph.is_required[vertex as usize])
    }

    fn cell(&self, vertex: u32) -> Cell {
        self.graph.steps.cells[vertex as usize]
    }

    /// A sum of gains in the user's own terms.
    fn number(&self, gain: i128) -> Number {
        self.weights.number(if self.route.minimum { -gain } else { gain })
    }

    /// The most that a route within these vertices gains, if it visits no more than so many.
    fn ceiling(&self, vertices: impl Iterator<Item = u32>, most: usize) -> i128 {
        let (required, optional): (Vec<u32>, Vec<u32>) =
            vertices.partition(|&vertex| self.graph.is_required[vertex as usize]);
        let gain = |vertex: u32| self.gains[vertex as usize];
        let mut welcome: Vec<i128> = optional.into_iter().map(gain).filter(|&gain| gain > 0).collect();
        welcome.sort_unstable();
        let room = most.saturating_sub(required.len());
        required.into_iter().map(gain).chain(welcome.into_iter().rev().take(room)).sum()
    }

    fn search(&self, known: &Known, control: &Control) -> Result<Answer> {
        let Route { routes, board, each, .. } = self.route;
        let subject = Subject::Routes(routes.clone(), Sizes::Any);
        let source = Source { subject: &subject, board, each };
        let mut model = Model::emit(source, Form::default(), &RuleTables::default(), &control.impatient())?;
        let problem = Problem::new(std::mem::take(&mut model.system), self.gains.clone());
        let problem = Problem { tolerance: self.weights.tolerance(), ..problem };
        let mut optimiser = Optimiser::new(problem, Some(known.ceiling));
        if let Some((_, edges)) = &known.best {
            optimiser.standing.offer(routes::values(&self.graph, edges));
        }
        let wording = Wording { solution: &|values| model.solution(values), number: &|gain| self.number(gain) };
        let mut anneal = |round: u32, standing: &mut Standing, control: &Control| self.anneal(round, standing, control);
        let mut answer = wording.solve(&mut optimiser, (!routes.visit_all).then_some(&mut anneal), control)?;
        if self.route.unique {
            wording.add_second(&mut answer, &mut optimiser, None, control)?;
        }
        Ok(answer)
    }

    /// One round of annealing from the best so far.
    fn anneal(&self, round: u32, standing: &mut Standing, control: &Control) -> Result<()> {
        let Some(best) = &standing.best else { return Ok(()) };
        let annealing = Annealing {
            neighbours: &self.neighbours,
            gains: &self.gains,
            is_required: &self.graph.is_required,
            has_free_ends: self.graph.has_free_ends(),
        };
        let moves = (MOVES_PER_CELL * self.gains.len() as u64) << round;
        let mut edges = annealing.run(&routes::edges(&self.graph, best), moves, control)?;
        edges.sort_unstable();
        if self.is_legal(&edges) {
            standing.offer(routes::values(&self.graph, &edges));
        }
        Ok(())
    }

    fn fallback(&self, known: &Known) -> Option<Fallback> {
        let (gain, edges) = known.best.as_ref()?;
        let answer = bounded(self.graph.solution(edges), self.number(*gain), self.number(known.ceiling));
        let mut fallback = if self.route.minimum { Fallback::for_fewest(answer) } else { Fallback::for_most(answer) };
        if self.route.unique && *gain == known.ceiling {
            fallback.answer.warn(SECOND_UNDECIDED);
        }
        Some(fallback)
    }

    /// With a proof if one of the simple ones shows its claim, and with its value added up from the weights as given.
    fn finished(&self, mut answer: Answer) -> Result<Answer> {
        let Some(visited) = answer.routes().map(|routes| routes.items().to_vec()) else { return Ok(answer) };
        let proof = match claim(&answer) {
            Some(claim) if claim == self.number(self.ceiling(self.vertices(), usize::MAX)) => Some(Proof::Area {}),
            Some(Number::Integer(claim)) if !self.weights.is_given() && !self.route.minimum => {
                self.barrier(&[], |most| most == Some(claim as usize))
            }
            Some(Number::Integer(claim)) if self.route.minimum => self.distances(claim, &Control::default())?,
            _ => None,
        };
        answer.basis = proof.is_none().then_some(Basis::ExactSearch);
        answer.proof = proof;
        self.weights.require_resolution(&self.graph.steps.cells, &visited)?;
        answer.value = Some(visited.into_iter().map(|cell| self.route.weight(cell)).sum());
        Ok(answer)
    }
}

impl Plan for Routing<'_> {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        let size = counted(self.gains.len(), "cell") + phrase!(", ") + counted(self.graph.steps.edges.len(), "step");
        let explanation = Explanation::default()
            .fact(phrase!("Model"), phrase!("a graph with a vertex for each open cell, and an edge for each step"))
            .fact(phrase!("Size"), size);
        if self.suits_dijkstra() {
            return Ok(explanation.fact(phrase!("Method"), phrase!("Dijkstra's search")));
        }
        let method = phrase!(
            "give each cell two steps, and patch the loops that this makes into one; if that leaves a gap, annealing, clause learning and a sweep in turns"
        );
        Ok(explanation.fact(phrase!("Method"), method).fact(phrase!("Time"), TIME))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let areas = match self.areas() {
            Ok(areas) => areas,
            Err(obstacle) => return Ok(self.blocked_by(obstacle)),
        };
        let Some(known) = self.quickly(&areas, &control.impatient())? else {
            return Ok(self.blocked_by(Obstacle::NoFactor));
        };
        let second = if self.route.unique { self.second_shortest(control)? } else { None };
        self.finished(match (self.fallback(&known), second) {
            (Some(Fallback { answer, .. }), Some(second)) => {
                let second = second.map(|edges| self.graph.solution(&edges));
                Answer { unique: Some(second.is_none()), second, warnings: Vec::new(), ..answer }
            }
            (Some(Fallback { answer, .. }), _) if answer.status == Status::Optimal && !self.route.unique => answer,
            (fallback, _) => Fallback::behind(fallback, control, |control| self.search(&known, control))?,
        })
    }
}
