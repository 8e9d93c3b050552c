//! The file of drawn shapes that a problem's question names.

use qipan_format::{Request, Source, read_shapes};
use qipan_model::{Phrase, Result, TileSet};

pub struct ShapeFile {
    /// As the question spells it.
    name: String,
    text: String,
}

impl ShapeFile {
    /// `None` if the request has built-in shapes, which come first as in the command, or if there is no such file.
    pub fn named_in(request: &Request, read_file: impl FnOnce(&str) -> Result<Option<String>>) -> Result<Option<Self>> {
        let name = match &request.shapes {
            Some(Source::Spelt(name)) if name.parse::<TileSet>().is_err() => name,
            _ => return Ok(None),
        };
        let Some(text) = read_file(name)? else { return Ok(None) };
        read_shapes(&text).map_err(|error| error.after(Phrase::text(format!("{name}: "))))?;
        Ok(Some(Self { name: name.clone(), text }))
    }

    /// Puts the drawings in place of their file's name.
    pub fn fill(&self, request: &mut Request) {
        if matches!(&request.shapes, Some(Source::Spelt(name)) if *name == self.name) {
            request.shapes = Some(Source::File { name: self.name.clone(), text: self.text.clone() });
        }
    }
}
