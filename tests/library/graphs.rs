use std::collections::BTreeSet;

use qipan::format::{GraphFormat, read_graph};
use qipan::{Algorithm, Graph, GraphGoal, Hand, Name, Question, Solution, Status, Vertex};

use crate::oracle::{matchings, subsets};
use crate::support::*;

fn index(name: &Name) -> u32 {
    let Name::Index(index) = name else { panic!("named") };
    *index
}

pub fn pairs(solution: &Solution) -> Vec<(u32, u32)> {
    let Solution::Pairs(pairs) = solution else { panic!("not pairs") };
    pairs.iter().map(|(left, right)| (index(left), index(right))).collect()
}

fn vertices(solution: &Solution) -> Vec<(Hand, u32)> {
    let Solution::Vertices(vertices) = solution else { panic!("not vertices") };
    vertices
        .iter()
        .map(|vertex| if let Vertex::Sided { side, name } = vertex { (*side, index(name)) } else { panic!("no side") })
        .collect()
}

fn from_text(goal: GraphGoal, text: &str) -> Question {
    let format = GraphFormat { directed: goal.is_directed(), ..GraphFormat::default() };
    Question::Graph(goal, read_graph(text, format).unwrap().value)
}

#[test]
fn bipartite_questions_agree_with_exhaustive_search() {
    let mut edge_covers = 0;
    for seed in 0..600 {
        let dice = &mut Dice::new(seed);
        let (left, right) = (1 + dice.below(5), 1 + dice.below(5));
        let given: Vec<(u32, u32)> =
            (0..dice.below(12)).map(|_| (dice.below(left) as u32, dice.below(right) as u32)).collect();
        let edges = Vec::from_iter(BTreeSet::from_iter(given.clone()));
        let algorithm = dice.pick(&[Algorithm::Auto, Algorithm::Kuhn, Algorithm::HopcroftKarp]);
        let ask = |goal| {
            checked(&Question::Graph(goal, Graph::new(left, right, given.clone()).unwrap()), &options(algorithm, true))
        };
        let all: Vec<(Hand, u32)> =
            (0..left as u32).map(|at| (Hand::Left, at)).chain((0..right as u32).map(|at| (Hand::Right, at))).collect();

        let (size, largest) = optima(matchings(&edges), |matching| matching.len() as i128);
        assert_eq!(value(&ask(GraphGoal::Match)), size);
        assert_structure(&ask(GraphGoal::Match), &edges, &largest, pairs);

        let (size, largest) =
            optima(subsets(&all, |a, b, _| a.0 != b.0 && edges.contains(&(a.min(b).1, a.max(b).1))), |set| {
                set.len() as i128
            });
        assert_eq!(
            [GraphGoal::Independent, GraphGoal::Cover].map(|goal| value(&ask(goal))),
            [size, all.len() as i128 - size]
        );
        assert_structure(&ask(GraphGoal::Independent), &all, &largest, vertices);
        let covers: Vec<Vec<_>> =
            largest.iter().map(|set| all.iter().filter(|vertex| !set.contains(vertex)).copied().collect()).collect();
        assert_structure(&ask(GraphGoal::Cover), &all, &covers, vertices);

        let mut covers = subsets(&edges, |_, _, _| false);
        covers.retain(|cover| {
            all.iter()
                .all(|&(side, at)| cover.iter().any(|edge| at == if side == Hand::Left { edge.0 } else { edge.1 }))
        });
        if covers.is_empty() {
            assert_eq!(ask(GraphGoal::EdgeCover).status, Status::Infeasible);
        } else {
            assert_structure(
                &ask(GraphGoal::EdgeCover),
                &edges,
                &optima(covers, |cover| -(cover.len() as i128)).1,
                pairs,
            );
            edge_covers += 1;
        }
    }
    assert!(edge_covers > 100);
}

#[test]
fn chains_and_paths_agree_with_matching_on_the_closure() {
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let len = 2 + dice.below(if seed % 2 == 0 { 6 } else { 50 });
        let ends: Vec<_> = (0..dice.below(2 * len))
            .map(|_| (dice.below(len) as u32, dice.below(len) as u32))
            .filter(|(a, b)| a != b)
            .collect();
        let arcs: BTreeSet<(u32, u32)> = ends.into_iter().map(|(a, b)| (a.max(b), a.min(b))).collect();
        let mut closure = arcs.clone();
        for middle in 0..len as u32 {
            let through =
                |&(from, _): &(u32, u32)| closure.range((middle, 0)..(middle + 1, 0)).map(move |arc| (from, arc.1));
            closure.extend(closure.iter().filter(|arc| arc.1 == middle).flat_map(through).collect::<Vec<_>>());
        }
        let ask = |goal, arcs: &BTreeSet<_>| {
            value(&checked(
                &Question::Graph(goal, Graph::new(len, len, Vec::from_iter(arcs.clone())).unwrap()),
                &options(Algorithm::Auto, false),
            ))
        };
        let fewest = len as i128 - ask(GraphGoal::Match, &closure);
        assert_eq!(
            [ask(GraphGoal::Chains, &arcs), ask(GraphGoal::Antichain, &arcs), ask(GraphGoal::Paths, &closure)],
            [fewest; 3],
            "seed {seed}"
        );
    }
}

#[test]
fn known_pitfalls() {
    let solve = |goal, text: &str| checked(&from_text(goal, text), &options(Algorithm::Auto, false));
    assert_eq!(value(&solve(GraphGoal::Match, &("0 0\n".repeat(50) + "0 1\n1 0"))), 2);
    assert_eq!(value(&solve(GraphGoal::Paths, "a b\nc")), 2);
    let question = from_text(GraphGoal::Cover, "0 0\n1 0\n2 0\n2 1\n2 2");
    let cover = json(&question, &qipan::solve(&question).unwrap());
    assert_eq!(cover["vertices"], serde_json::json!([{"side": "left", "name": "2"}, {"side": "right", "name": "0"}]));
    let cycle = qipan::solve(&from_text(GraphGoal::Paths, "a b\nb c\nc a")).unwrap_err();
    assert_eq!(cycle.to_string(), "the graph has a cycle: a -> b -> c -> a");
}

#[test]
fn long_paths_and_dead_ends_trouble_no_matcher() {
    let rows = 1_000_000;
    let staircase = (0..rows - 1).flat_map(|row| [(row, row), (row, row + 1)]).chain([(rows - 1, 0)]).collect();
    // Rungs 0 to 119 lead only to each other; the way out is the path through 120 to 199.
    let rungs = (0..120).flat_map(|at| {
        [(at, at)].into_iter().chain((0..2).map(move |next| (at, at / 2 * 2 + 2 + next)).filter(|edge| edge.1 < 120))
    });
    let ladder = rungs
        .chain((120..200).flat_map(|at| [(at, at), (at, at + 1)]))
        .chain([(200, 0), (200, 1), (200, 120)])
        .collect();
    for (size, edges) in [(rows as usize, staircase), (201, ladder)] {
        let question = Question::Graph(GraphGoal::Match, Graph::new(size, size, edges).unwrap());
        for algorithm in [Algorithm::Auto, Algorithm::Kuhn, Algorithm::HopcroftKarp] {
            assert_eq!(
                qipan::solve_with(&question, &options(algorithm, false), &Default::default()).unwrap().value,
                Some(size.into())
            );
        }
    }
}

#[test]
fn a_large_graph_gives_one_answer_with_its_edges_in_order_or_scattered() {
    const SIDE: usize = 300_000;
    let dice = &mut Dice::new(0);
    let scattered: Vec<(u32, u32)> =
        (0..2 * SIDE).map(|_| (dice.below(SIDE) as u32, dice.below(SIDE) as u32)).collect();
    let mut in_order = scattered.clone();
    in_order.sort_by_key(|edge| edge.0);
    let [first, second] = [scattered, in_order].map(|edges| {
        let question = Question::Graph(GraphGoal::Match, Graph::new(SIDE, SIDE, edges).unwrap());
        let answer = qipan::solve(&question).unwrap();
        assert_eq!(qipan::verify(&question, &answer).unwrap(), qipan::Verdict::Valid);
        answer
    });
    assert!(first == second);
}
