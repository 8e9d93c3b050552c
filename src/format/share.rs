//! The file of a shard's part or a checkpoint: a line that names the format, a line of JSON, the
//! bytes of any table under way, and a SHA-256 of all that in hexadecimal.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::model::{Error, Progress, Recipe, Result, Share};

const MAGIC: &str = "qipan share ";
const FORMAT: &str = "1";
/// A newline, 64 digits and a newline.
const TRAILER_LEN: usize = 66;

#[derive(Serialize, Deserialize)]
struct Head {
    question: String,
    shard: (u32, u32),
    parts: usize,
    done: BTreeMap<usize, Vec<String>>,
    /// The part whose table follows, and its steps done.
    under_way: Option<(usize, u64)>,
    recipe: Option<Recipe>,
}

fn trailer(digest: Sha256) -> String {
    format!("\n{:x}\n", digest.finalize())
}

/// Writes a share.
///
/// # Errors
/// If writing fails.
pub fn write_share(mut out: impl Write, share: &Share) -> io::Result<()> {
    let head = Head {
        question: share.question.clone(),
        shard: share.shard,
        parts: share.parts,
        done: share.done.iter().map(|(&part, tally)| (part, tally.iter().map(ToString::to_string).collect())).collect(),
        under_way: share.under_way.as_ref().map(|(part, progress)| (*part, progress.steps_done)),
        recipe: share.recipe.clone(),
    };
    let text = format!("{MAGIC}{FORMAT}\n{}\n", serde_json::to_string(&head)?);
    let table = share.under_way.as_ref().map_or(&[][..], |(_, progress)| &progress.table);
    out.write_all(text.as_bytes())?;
    out.write_all(table)?;
    out.write_all(trailer(Sha256::new_with_prefix(text).chain_update(table)).as_bytes())
}

/// Reads a share.
///
/// # Errors
/// If the bytes are damaged, are not a share, or are in a format from a later release.
pub fn read_share(bytes: &[u8]) -> Result<Share> {
    let damaged = || Error::input("it is damaged: its checksum does not match");
    let rest = bytes
        .strip_prefix(MAGIC.as_bytes())
        .ok_or_else(|| Error::input("it is damaged, or is not a qipan part or checkpoint"))?;
    let (body, end) = bytes.split_at(bytes.len().checked_sub(TRAILER_LEN).ok_or_else(damaged)?);
    if rest
        .split(|&byte| byte == b'\n')
        .next()
        .is_some_and(|format| format != FORMAT.as_bytes() && format.iter().all(u8::is_ascii_digit))
    {
        return Err(Error::input(format!("it has a format from a later release; this qipan reads format {FORMAT}")));
    } else if end != trailer(Sha256::new_with_prefix(body)).as_bytes() {
        return Err(damaged());
    }
    let mut pieces = body.splitn(3, |&byte| byte == b'\n').skip(1);
    let head: Option<Head> = pieces.next().and_then(|head| serde_json::from_slice(head).ok());
    let head = head.filter(|head| (1..=head.shard.1).contains(&head.shard.0)).ok_or_else(damaged)?;
    let tally = |(part, tally): (usize, Vec<String>)| {
        Some((part, tally.iter().map(|count| count.parse().ok()).collect::<Option<_>>()?))
    };
    Ok(Share {
        question: head.question,
        shard: head.shard,
        recipe: head.recipe,
        parts: head.parts,
        done: head.done.into_iter().map(tally).collect::<Option<_>>().ok_or_else(damaged)?,
        under_way: head.under_way.map(|(part, steps_done)| {
            (part, Progress { steps_done, table: pieces.next().unwrap_or_default().to_vec() })
        }),
    })
}
