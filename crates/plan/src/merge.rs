//! Joining the shards of a count.

use std::collections::BTreeMap;

use crate::count::with_optimum;
use qipan_model::{Answer, Error, Result, Share, phrase};
use qipan_solver::recipe;

/// The most missing shards that an error names.
const NAMED: usize = 20;

/// The answer from one finished [`Share`] for each shard. Each comes with a name for error messages.
///
/// # Errors
/// If a shard is missing, repeated, unfinished or from another question.
pub fn merge(shares: &[(String, Share)]) -> Result<Answer> {
    let (first_name, first) = shares.first().ok_or_else(|| Error::input(phrase!("there are no parts to merge")))?;
    let mut names = BTreeMap::new();
    let mut done = BTreeMap::new();
    for (name, share) in shares {
        let (index, shards) = share.shard;
        let problem = if (&share.question, &share.recipe, share.parts) != (&first.question, &first.recipe, first.parts)
        {
            phrase!(
                "{name} is from another question than {first_name}, or another release; to match it, run the shard with --checkpoint {first_name}",
                name,
                first_name
            )
        } else if shards != first.shard.1 {
            phrase!(
                "{name} is one of {shards} shards, but {first_name} is one of {first_shards}",
                name,
                shards,
                first_name,
                first_shards = first.shard.1
            )
        } else if let Some(other) = names.insert(index, name) {
            phrase!("{name} repeats shard {index}/{shards}, which {other} already holds", name, index, shards, other)
        } else if !share.is_finished() {
            phrase!("{name} is not finished; run shard {index}/{shards} again", name, index, shards)
        } else {
            done.extend(
                share.done.iter().filter(|(part, _)| share.owns(**part)).map(|(&part, tally)| (part, tally.clone())),
            );
            continue;
        };
        return Err(Error::input(problem));
    }
    let shards = first.shard.1;
    let missing: Vec<String> = (1..=shards)
        .filter(|index| !names.contains_key(index))
        .take(NAMED)
        .map(|index| format!("{index}/{shards}"))
        .collect();
    if !missing.is_empty() {
        let more = phrase!(" and more").when(shards as usize - names.len() > NAMED);
        return Err(Error::input(phrase!("missing: shard {missing}{more}", missing = missing.join(", "), more)));
    }
    let recipe =
        first.recipe.as_ref().ok_or_else(|| Error::input(phrase!("{first_name} holds no count", first_name)))?;
    let optimum = shares.iter().find_map(|(_, share)| share.optimum);
    Ok(with_optimum(recipe::answer(recipe, &done)?, optimum))
}
