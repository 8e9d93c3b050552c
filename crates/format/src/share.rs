//! The file of a shard's part or a checkpoint: a line that names the format, a line of JSON, the
//! bytes of any table under way, and a SHA-256 of all that in hexadecimal.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::decode;
use qipan_model::{Error, Phrase, Progress, Recipe, Result, SavedTable, Share, phrase};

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
    /// No part of the digest, so files with and without it go together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    optimum: Option<i64>,
}

fn trailer(head: &[u8], table: &[u8]) -> String {
    format!("\n{:x}\n", Sha256::new_with_prefix(head).chain_update(table).finalize())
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
        optimum: share.optimum,
    };
    let text = format!("{MAGIC}{FORMAT}\n{}\n", serde_json::to_string(&head)?);
    let table = share.under_way.as_ref().map_or(&[][..], |(_, progress)| progress.table.bytes());
    out.write_all(text.as_bytes())?;
    out.write_all(table)?;
    out.write_all(trailer(text.as_bytes(), table).as_bytes())
}

/// Reads a share. A part may have been saved as text, in UTF-16 or with other line endings.
///
/// # Errors
/// If the bytes are damaged, are not a share, or are in a format from a later release.
pub fn read_share(bytes: &[u8]) -> Result<Share> {
    read_share_from(bytes, bytes.len() as u64)
}

/// As [`read_share`], from a file of `len` bytes, without holding its table twice.
///
/// # Errors
/// As [`read_share`], or if reading fails.
pub fn read_share_from(mut input: impl BufRead, len: u64) -> Result<Share> {
    let failed = |error: io::Error| Error::input(Phrase::text(error));
    let mut head = Vec::new();
    input.read_until(b'\n', &mut head).map_err(failed)?;
    if head.starts_with(MAGIC.as_bytes()) && !head.ends_with(b"\r\n") {
        return read_rest(head, input, len);
    }
    input.read_to_end(&mut head).map_err(failed)?;
    let text = decode(&head).unwrap_or_default().replace('\r', "");
    let (first, rest) = text
        .split_once('\n')
        .filter(|_| text.starts_with(MAGIC))
        .ok_or_else(|| Error::input(phrase!("it is damaged, or is not a qipan part or checkpoint")))?;
    read_rest(format!("{first}\n").into_bytes(), rest.as_bytes(), text.len() as u64)
}

/// `head` has the first line.
fn read_rest(mut head: Vec<u8>, mut input: impl BufRead, len: u64) -> Result<Share> {
    let damaged = || Error::input(phrase!("it is damaged: its checksum does not match"));
    let format = head[MAGIC.len()..].trim_ascii_end();
    if format != FORMAT.as_bytes() && format.iter().all(u8::is_ascii_digit) {
        return Err(Error::input(phrase!(
            "it has a format from a later release; this qipan reads format {format}",
            format = FORMAT
        )));
    }
    let json_start = head.len();
    input.read_until(b'\n', &mut head).map_err(|_| damaged())?;
    let table_len = (len as usize).checked_sub(head.len() + TRAILER_LEN).ok_or_else(damaged)?;
    let mut table = SavedTable { words: vec![0; table_len.div_ceil(8)], len: table_len };
    let mut end = Vec::new();
    input.read_exact(&mut bytemuck::cast_slice_mut(&mut table.words)[..table_len]).map_err(|_| damaged())?;
    input.take(TRAILER_LEN as u64 + 1).read_to_end(&mut end).map_err(|_| damaged())?;
    if end != trailer(&head, table.bytes()).as_bytes() {
        return Err(damaged());
    }
    let head: Option<Head> = serde_json::from_slice(&head[json_start..]).ok();
    let head = head.filter(|head| (1..=head.shard.1).contains(&head.shard.0)).ok_or_else(damaged)?;
    let tally = |(part, tally): (usize, Vec<String>)| {
        Some((part, tally.iter().map(|count| count.parse().ok()).collect::<Option<_>>()?))
    };
    Ok(Share {
        question: head.question,
        shard: head.shard,
        recipe: head.recipe,
        optimum: head.optimum,
        parts: head.parts,
        done: head.done.into_iter().map(tally).collect::<Option<_>>().ok_or_else(damaged)?,
        under_way: head.under_way.map(|(part, steps_done)| (part, Progress { steps_done, table })),
    })
}
