//! A system of 0–1 variables as a linear program. What no row can say is left to a test.
//!
//! Invariant: every solution of the system satisfies the rows. Takes time linear in the rows made. Checked against
//! exhaustive search.

use crate::linear::Program;
use crate::system::{Constraint, Pattern, System};
use qipan_core::{Groups, Range};

/// With no weights and no test. The rows are the items, and then the nogoods that can be rows.
/// Also whether that is all of the system.
pub fn of_system(system: &System) -> Option<(Program, bool)> {
    let claiming = system.claiming();
    let is_binary = system.variables.iter().all(|variable| variable.values == 2);
    if !is_binary || claiming.items().iter().any(|&(_, value)| value == 0) {
        return None;
    }
    let variables = |assignments: &[(u32, u32)]| assignments.iter().map(|&(variable, _)| variable).collect::<Vec<_>>();
    let mut rows: Groups<u32> = claiming.iter().map(variables).collect();
    let mut ranges = system.items.clone();
    let mut is_whole = true;
    for constraint in system.constraints() {
        let nogood = match constraint {
            Constraint::Nogood(nogood) => nogood,
            Constraint::Item(..) => continue,
            // No row would say anything of the edges.
            Constraint::Connection(connection) if connection.pattern != Pattern::Connected => return None,
            Constraint::Table(..) | Constraint::Automaton(..) | Constraint::Connection(_) => {
                is_whole = false;
                continue;
            }
            Constraint::Diagram(..) | Constraint::Test(..) => return None,
        };
        match nogood {
            [(_, 0)] => ranges.push(Range::EXACTLY_ONE),
            [_, ..] if nogood.iter().all(|&(_, value)| value == 1) => {
                ranges.push(Range::at_most(nogood.len() as u32 - 1))
            }
            _ => {
                is_whole = false;
                continue;
            }
        }
        rows.push(variables(nogood));
    }
    Some((Program { weights: vec![0; system.len()], rows, ranges, accepts: None }, is_whole))
}
