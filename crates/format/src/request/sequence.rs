//! From a request to a sequence, whose numbers may grow with n or with k.

use super::question::needed;
use super::{Request, Source};
use qipan_model::text::words::{divided_side, outline_side, sides, split_layers};
use qipan_model::{Each, Error, Outline, Parameter, Result, Sequence, Side, Subject, phrase};

impl Request {
    pub(super) fn sequence(&self, subject: Subject, each: Vec<Each>, terms: u64) -> Result<Sequence> {
        let (Source::Spelt(size) | Source::File { text: size, .. }) =
            needed(self.board.as_ref(), phrase!("a size with n in it"))?;
        let (outline, one_side) = outline_side(size).unzip();
        let (layer_size, layers) = split_layers(size).unzip();
        let (rows, columns) = one_side.map_or_else(|| sides(layer_size.unwrap_or(size)), |side| Ok((side, side)))?;
        let mut in_k = Vec::new();
        let mut has_n = false;
        let mut size_divisor = 1;
        let mut side = |parameter: Parameter, text: &str| -> Result<Side> {
            if let (Parameter::Total, Ok(plus)) = (parameter, text.trim().parse()) {
                return Ok(Side { times: 0, plus });
            }
            let is_in_n = text.contains(['n', 'N']);
            let is_in_k = text.contains('k') && !is_in_n;
            has_n |= is_in_n;
            in_k.extend(is_in_k.then_some(parameter));
            let text = if is_in_k { text.replace('k', "n") } else { text.into() };
            if !matches!(parameter, Parameter::Total | Parameter::Pieces) {
                return text.parse();
            }
            let side;
            (side, size_divisor) = divided_side(&text)?;
            Ok(side)
        };
        let rows = side(Parameter::Rows, rows)?;
        let columns = side(Parameter::Columns, columns)?;
        let layers = layers.map(|text| side(Parameter::Layers, text)).transpose()?;
        let mut optional =
            |parameter, text: &Option<String>| text.as_ref().map(|text| side(parameter, text)).transpose();
        let pieces = optional(Parameter::Pieces, &self.pieces)?;
        let colours = optional(Parameter::Colours, &self.growing_colours)?;
        let total = optional(Parameter::Total, &self.total)?;
        if !in_k.is_empty() && !has_n {
            return Err(Error::input(phrase!(
                "k is a table's second number, so it needs an n too; for one sequence, write n"
            )));
        }
        let claim = self.check_recurrence.as_ref().map(|parts| parts.join(",").parse());
        Ok(Sequence {
            subject,
            rows,
            columns,
            pieces,
            colours,
            total,
            in_k,
            triangle: outline == Some(Outline::Triangle),
            hexagon: outline == Some(Outline::Hexagon),
            lattice: self.lattice()?,
            layers,
            wrap: self.joined_edges()?,
            modulus: self.modulus,
            distinct: self.is_distinct(),
            moves: self.moves()?,
            each,
            divisor: self.divide.unwrap_or(1),
            from: self.from.unwrap_or(1),
            terms,
            recurrence: self.recurrence,
            size_divisor,
            claim: claim.transpose()?,
        })
    }
}
