//! The names of vertices, rows and columns, numbered as they first appear.

use crate::model::{Phrase, phrase};
use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// Words that head a column of names.
const HEADINGS: [&str; 34] = [
    "source", "target", "from", "to", "src", "dst", "dest", "left", "right", "row", "column", "col", "node", "vertex",
    "parent", "child", "start", "end", "worker", "job", "task", "name", "head", "tail", "id", "student", "user",
    "item", "index", "no", "person", "姓名", "编号", "序号",
];

/// Whether a cell reads as the heading of a column of names: `worker`, `user_id`, `Job ID`.
pub fn is_heading(cell: &str) -> bool {
    let lower = cell.to_lowercase();
    let last = lower.rsplit(['_', ' ', '.']).find(|word| !word.is_empty()).unwrap_or_default();
    HEADINGS.contains(&lower.as_str()) || ["id", "name"].contains(&last)
}

#[derive(Default)]
pub struct Names<'a> {
    numbers: FxHashMap<Cow<'a, str>, u32>,
    pub list: Vec<Arc<str>>,
}

impl<'a> Names<'a> {
    pub fn number(&mut self, name: Cow<'a, str>) -> u32 {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.list.push(name.as_ref().into());
            self.list.len() as u32 - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    /// A warning about the first two names that differ only in case, width or how an accent is stored.
    pub fn lookalikes(&self) -> Option<Phrase> {
        let mut seen: FxHashMap<String, &str> = FxHashMap::default();
        let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        self.list.iter().filter(|name| !is_plain(name)).find_map(|name| {
            let folded = name.nfkc().collect::<String>().to_lowercase();
            let known = self.find(&folded).map(|number| &*self.list[number as usize]);
            let other = known.filter(|other| *other != &**name).or_else(|| seen.insert(folded, name))?;
            Some(phrase!(
                "{other:?} and {name:?} were read as two names; if they are one, spell them alike",
                other,
                name
            ))
        })
    }
}
