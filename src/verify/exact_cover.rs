//! Solutions of an exact cover problem.

use super::{Arithmetic, Check, Rules, require, wrong_proof, wrong_solution};
use crate::model::{Answer, ExactCover, Number, Solution};

impl Rules for &ExactCover {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Options(options) = solution else { return wrong_solution() };
        let mut users: Vec<Option<(u64, u32)>> = vec![None; self.items.len()];
        for &option in options {
            let number = u64::from(option) + 1;
            require!((option as usize) < self.options.len(), "there is no option {number}");
            let has_primary = self.options[option as usize].iter().any(|&(item, _)| (item as usize) < self.primary);
            require!(has_primary, "option {number} has no primary item, so it is in no solution");
            for &(item, colour) in &self.options[option as usize] {
                if let Some((other, earlier)) = users[item as usize].replace((number, colour)) {
                    require!(
                        colour != 0 && colour == earlier,
                        "options {other} and {number} clash on {:?}",
                        self.items[item as usize]
                    );
                }
            }
        }
        match users[..self.primary].iter().position(Option::is_none) {
            Some(item) => Err(format!("no option covers {:?}", self.items[item])),
            None => Ok(options.len().into()),
        }
    }

    fn limit(&self, _: &Answer, _: Arithmetic) -> Check<Number> {
        wrong_proof()
    }
}
