//! Counts an exact cover problem with the `dlx` crate, and prints the count and the seconds solving.
//!
//! Standard input has the numbers of primary and secondary items, then one option a line.

use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};

fn main() {
    let numbers = |line: String| line.split_whitespace().map(|number| number.parse().expect("a number")).collect();
    let lines: Vec<Vec<dlx::Uint>> = std::io::stdin().lines().map(|line| numbers(line.expect("text"))).collect();
    let mut problem = dlx::x::make_problem(lines[0][0], lines[0][1], &lines[1..], dlx::OptOrder::Seq);
    let (mut solver, mut chooser) = (dlx::Solver::new(&mut problem), mrv_chooser(prefer_any(), no_tiebreak()));
    let (started, mut count) = (std::time::Instant::now(), 0u64);
    while solver.next_solution(&mut chooser) {
        count += 1;
    }
    println!("{count} {}", started.elapsed().as_secs_f64());
}
