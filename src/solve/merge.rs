//! Joining the shards of a count.

use std::collections::BTreeMap;

use crate::engine::recipe;
use crate::model::{Answer, Error, Result, Share};

/// The most missing shards that an error names.
const NAMED: usize = 20;

/// The answer from one finished [`Share`] for each shard. Each comes with a name for error messages.
///
/// # Errors
/// If a shard is missing, repeated, unfinished or from another question.
pub fn merge(shares: &[(String, Share)]) -> Result<Answer> {
    let (first_name, first) = shares.first().ok_or_else(|| Error::input("there are no parts to merge"))?;
    let (mut names, mut done) = (BTreeMap::new(), BTreeMap::new());
    for (name, share) in shares {
        let (index, shards) = share.shard;
        let problem = if (&share.question, &share.recipe, share.parts) != (&first.question, &first.recipe, first.parts)
        {
            format!("{name} is from another question than {first_name}")
        } else if shards != first.shard.1 {
            format!("{name} is one of {shards} shards, but {first_name} is one of {}", first.shard.1)
        } else if let Some(other) = names.insert(index, name) {
            format!("{name} repeats shard {index}/{shards}, which {other} already holds")
        } else if (0..share.parts)
            .skip(index as usize - 1)
            .step_by(shards as usize)
            .any(|part| !share.done.contains_key(&part))
        {
            format!("{name} is not finished; run shard {index}/{shards} again")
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
        let more = if shards as usize - names.len() > NAMED { " and more" } else { "" };
        return Err(Error::input(format!("missing: shard {}{more}", missing.join(", "))));
    }
    recipe::answer(first.recipe.as_ref().ok_or_else(|| Error::input(format!("{first_name} holds no count")))?, &done)
}
