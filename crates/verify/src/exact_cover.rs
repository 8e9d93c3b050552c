//! Solutions of an exact cover problem.

use crate::{Arithmetic, Check, Rules, require, wrong_proof, wrong_solution};
use qipan_model::{Answer, ExactCover, Number, Range, Solution, phrase};

impl Rules for &ExactCover {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Options(options) = solution else { return wrong_solution() };
        let mut users: Vec<Option<(u64, u32)>> = vec![None; self.items.len()];
        let mut uses = vec![0u32; self.primary];
        let mut chosen = std::collections::BTreeSet::new();
        for &option in options {
            let number = u64::from(option) + 1;
            require!((option as usize) < self.options.len(), phrase!("there is no option {number}", number));
            let has_primary = self.options[option as usize].iter().any(|&(item, _)| (item as usize) < self.primary);
            require!(has_primary, phrase!("option {number} has no primary item, so it is in no solution", number));
            for &(item, colour) in &self.options[option as usize] {
                if self.ranges.get(item as usize).is_some() {
                    uses[item as usize] += 1;
                } else if let Some((other, earlier)) = users[item as usize].replace((number, colour)) {
                    require!(
                        colour != 0 && colour == earlier,
                        phrase!(
                            "options {other} and {number} clash on {item:?}",
                            other,
                            number,
                            item = self.items[item as usize]
                        )
                    );
                }
            }
            require!(chosen.insert(option), phrase!("option {number} is chosen twice", number));
        }
        for (item, name) in self.items[..self.primary].iter().enumerate() {
            let Some(&Range { least, most }) = self.ranges.get(item) else {
                require!(users[item].is_some(), phrase!("no option covers {name:?}", name));
                continue;
            };
            let times = uses[item];
            require!(
                (least..=most).contains(&times),
                phrase!("{name:?} is covered {times} times, not from {least} to {most}", name, times, least, most)
            );
        }
        Ok(options.len().into())
    }

    fn limit(&self, _: &Answer, _: Arithmetic) -> Check<Number> {
        wrong_proof()
    }
}
