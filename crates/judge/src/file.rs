//! A problem from its TOML file. Every mistake is reported with its line.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use crate::case::{Body, Field, Framing, GraphKind, Layout, MAX_SIZE, Parameter, Size};
use crate::command::Command;
use crate::problem::Problem;
use crate::shape_file::ShapeFile;
use crate::template::{Names, Template};
use crate::witness::Witness;
use qipan_format::Task;
use qipan_model::text::{Calculation, Meaning, Wanted};
use qipan_model::{Error, ErrorKind, GraphGoal, Phrase, Result, Terrain, phrase};

const SIZE_NAMES: [(&str, Field); 7] = [
    ("rows", Field::Rows),
    ("columns", Field::Columns),
    ("side", Field::Side),
    ("left", Field::Rows),
    ("right", Field::Columns),
    ("vertices", Field::Side),
    ("listed", Field::Listed),
];
/// Any other number in a header is named by one of these. A description calls the sizes R, C and N.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABDEFGHIJKLMOPQSTUVWXYZ";
const USUAL_VALUES: [i64; 2] = [0, 100];
/// So the width of any range fits 64 bits.
const MAX_VALUE: i64 = 1_000_000_000_000_000_000;

type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    question: Spanned<String>,
    command: Option<String>,
    about: Option<String>,
    cases: Key<Framing>,
    end: Key<String>,
    input: Key<Input>,
    header: Key<String>,
    ranges: Key<BTreeMap<String, [i64; 2]>>,
    symbols: Key<String>,
    spaced: Key<bool>,
    listed: Key<Listed>,
    column_first: Key<bool>,
    repeats: Key<bool>,
    first: Key<u8>,
    values: Key<[i64; 2]>,
    largest: Key<Largest>,
    limits: Key<String>,
    output: Key<String>,
    otherwise: Key<String>,
    solution: Key<Witness>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Input {
    Grid,
    Cells,
    Size,
    Matrix,
    Edges,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Listed {
    #[default]
    #[serde(alias = "hole")]
    Holes,
    #[serde(alias = "wall")]
    Walls,
    Open,
    Fixed,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a side such as 50, or rows and columns such as [40, 10]")]
enum Largest {
    Side(u32),
    Sides([u32; 2]),
}

/// A mistake, and the bytes of the file that it is in.
struct Mistake(Range<usize>, Error);

type Checked<T> = std::result::Result<T, Mistake>;

fn value<T: Copy>(key: &Key<T>) -> Option<T> {
    key.as_ref().map(|key| *key.get_ref())
}

fn span<T>(key: &Key<T>) -> Option<Range<usize>> {
    key.as_ref().map(Spanned::span)
}

impl Problem {
    pub fn read(name: &str, text: &str) -> Result<Self> {
        located(text, |file| file.problem(name, text))
    }

    /// As `read`, but with any file of shapes, and it finds the mistakes that show only in a case.
    pub fn read_and_try(
        name: &str,
        text: &str,
        read_file: impl FnOnce(&str) -> Result<Option<String>>,
    ) -> Result<Self> {
        let mut problem = Self::read(name, text)?;
        let command = located(text, |file| file.asked())?;
        // A mistake among the shapes keeps its place in their own file.
        problem.shape_file = ShapeFile::named_in(&command.request, read_file)?;
        located(text, |file| file.try_out(&problem))?;
        Ok(problem)
    }
}

fn located<T>(text: &str, read: impl FnOnce(File) -> Checked<T>) -> Result<T> {
    let misspelt = |error: toml::de::Error| {
        Mistake(error.span().unwrap_or_default(), Error::new(ErrorKind::Input, error.message()))
    };
    // Otherwise a text of several lines would keep the file's own line ends.
    let text = &text.replace("\r\n", "\n");
    toml::from_str(text)
        .map_err(misspelt)
        .and_then(read)
        .map_err(|Mistake(span, error)| error.at_byte(text, span.start))
}

impl File {
    /// At a key, or at the question if the key is left out.
    fn mistake<T>(&self, key: &Key<T>, fault: Phrase) -> Mistake {
        Mistake(span(key).unwrap_or(self.question.span()), Error::input(fault))
    }

    fn in_question(&self, error: Error) -> Mistake {
        Mistake(self.question.span(), error)
    }

    /// The question, with 1 for each calculation.
    fn asked(&self) -> Checked<Command> {
        Template::with_ones(self.question.get_ref())
            .and_then(|text| Command::read(&text))
            .map_err(|error| self.in_question(error))
    }

    fn problem(&self, name: &str, text: &str) -> Checked<Problem> {
        let command = self.asked()?;
        let layout = self.layout(&command)?;
        let names = layout.names();
        let framing = value(&self.cases).unwrap_or_default();
        let starts_with_size = matches!(layout.fields().next(), Some((_, Field::Rows | Field::Columns | Field::Side)));
        if framing == Framing::UntilZero && !starts_with_size {
            return Err(self.mistake(
                &self.cases,
                phrase!("the header starts with no size that could be 0; use until-end, and the key end"),
            ));
        }
        if self.end.is_some() && framing != Framing::UntilEnd {
            return Err(self.mistake(&self.end, phrase!("a closing line needs cases = \"until-end\"")));
        }
        let limits = self.limits.as_ref().map(|limits| {
            Calculation::read(limits.get_ref(), Wanted::Condition, &names.0)
                .map_err(|error| Mistake(limits.span(), error))
        });
        let plain_output = Spanned::new(self.question.span(), "{value}".into());
        let output = self.output.as_ref().unwrap_or(&plain_output);
        let template = |key: &Spanned<String>| self.output_template(key, &names, &command);
        let problem = Problem {
            name: name.into(),
            question: Template::read(self.question.get_ref(), &names).map_err(|error| self.in_question(error))?,
            command: self
                .command
                .clone()
                .unwrap_or_else(|| self.question.get_ref().trim_start_matches("qipan ").into()),
            about: self.about.clone().unwrap_or_else(|| self.usual_about(output.get_ref())),
            shape_file: None,
            framing,
            end: self.end.iter().flat_map(|key| key.get_ref().split_whitespace()).map(String::from).collect(),
            limits: limits.transpose()?,
            output: template(output)?,
            otherwise: self.otherwise.as_ref().map(template).transpose()?,
            witness: value(&self.solution),
            forced: command.is_forced,
            source: text.into(),
            layout,
        };
        let is_read = |parameter: &Parameter| problem.question.reads(parameter.name);
        let layout = &problem.layout;
        if layout.size() == Size::Fixed && layout.body == Body::Nothing && !layout.parameters.iter().any(is_read) {
            return Err(self.mistake(
                &self.header,
                phrase!("every case would ask the same; a size is named rows, columns or side"),
            ));
        }
        match problem.witness.map(|witness| witness.misfit(&command, &problem.layout)) {
            Some(Some(misfit)) => Err(self.mistake(&self.solution, misfit)),
            Some(None) if !problem.output.ends_with_value() => Err(self.mistake(
                &self.output,
                phrase!("before a solution, the output's last word must be {value}", value = "{value}"),
            )),
            _ => Ok(problem),
        }
    }

    fn usual_about(&self, output: &str) -> String {
        let solution = value(&self.solution).map(|witness| format!(", then {}", witness.words()));
        let otherwise = self.otherwise.as_ref().map(|key| format!("; with no solution, {:?}", key.get_ref()));
        format!("{output:?}{}{}", solution.unwrap_or_default(), otherwise.unwrap_or_default())
    }

    fn output_template(&self, key: &Spanned<String>, names: &Names, command: &Command) -> Checked<Template> {
        let template = Template::read(key.get_ref(), &names.clone().for_output());
        let template = template.map_err(|error| Mistake(key.span(), error))?;
        if template.reads("forced") && !command.is_forced {
            return Err(
                self.mistake(&Some(key.clone()), phrase!("forced needs {flag} in the question", flag = "--forced"))
            );
        }
        Ok(template)
    }

    fn input(&self, command: &Command) -> Checked<Input> {
        let allowed: (&[Input], _) = match command.request.task {
            Task::Graph | Task::Assign if command.has_weights => {
                return Err(self.in_question(Error::input(phrase!("{flag} is for place and tile", flag = "--weights"))));
            }
            Task::Graph => (&[Input::Edges], Phrase::text("edges")),
            Task::Assign => (&[Input::Matrix], Phrase::text("matrix")),
            _ if command.has_weights => (&[Input::Matrix], Phrase::text("matrix")),
            _ => (&[Input::Grid, Input::Cells, Input::Size], phrase!("grid, cells or size")),
        };
        let input = value(&self.input).unwrap_or(allowed.0[0]);
        if !allowed.0.contains(&input) {
            return Err(self.mistake(&self.input, phrase!("this question's input is {kinds}", kinds = allowed.1)));
        }
        let numbers_things = matches!(input, Input::Cells | Input::Edges) || self.solution.is_some();
        let keys = [
            (span(&self.symbols).or(span(&self.spaced)), input == Input::Grid),
            (span(&self.listed).or(span(&self.column_first)).or(span(&self.repeats)), input == Input::Cells),
            (span(&self.values), input == Input::Matrix),
            (span(&self.first), numbers_things),
        ];
        match keys.into_iter().find_map(|(span, applies)| span.filter(|_| !applies)) {
            Some(span) => Err(Mistake(span, Error::input(phrase!("this key does not apply to this kind of input")))),
            None => Ok(input),
        }
    }

    fn layout(&self, command: &Command) -> Checked<Layout> {
        let input = self.input(command)?;
        let mut layout = Layout {
            header: Vec::new(),
            parameters: Vec::new(),
            body: Body::Nothing,
            symbols: Vec::new(),
            meanings: Vec::new(),
            first: value(&self.first).unwrap_or(1).into(),
            largest: self.largest(input)?,
        };
        let goal = command.request.goal.as_deref().map(str::parse::<GraphGoal>).transpose();
        let goal = goal.map_err(|error| self.in_question(error))?;
        let usual_header = match input {
            Input::Edges if goal.is_some_and(GraphGoal::is_directed) => "vertices listed",
            Input::Edges => "left right listed",
            Input::Cells => "rows columns listed",
            _ => "rows columns",
        };
        self.read_header(self.header.as_ref().map_or(usual_header, |key| key.get_ref()), &mut layout)?;
        self.check_header(&layout, input)?;
        layout.body = match (input, goal) {
            (_, Some(goal)) => Body::Edges(self.graph_kind(goal, layout.size())?),
            (Input::Grid, _) => {
                (layout.symbols, layout.meanings) = self.symbols(command)?.into_iter().unzip();
                Body::Grid { is_spaced: value(&self.spaced).unwrap_or(false) }
            }
            (Input::Cells, _) => {
                layout.meanings = value(&self.listed).unwrap_or_default().meanings().into();
                let [column_first, may_repeat] =
                    [&self.column_first, &self.repeats].map(|key| value(key).unwrap_or(false));
                Body::Cells { column_first, may_repeat }
            }
            (Input::Matrix, _) => {
                let [least, most] = self.range(value(&self.values).unwrap_or(USUAL_VALUES), &self.values)?;
                Body::Matrix { least, most }
            }
            _ => Body::Nothing,
        };
        Ok(layout)
    }

    fn largest(&self, input: Input) -> Checked<Option<(usize, usize)>> {
        let sides = match value(&self.largest) {
            None => return Ok(None),
            Some(Largest::Side(side)) => [side; 2],
            Some(Largest::Sides(sides)) => sides,
        };
        let [rows, columns] = sides.map(u64::from);
        let size = if matches!(input, Input::Edges | Input::Size) { rows.max(columns) } else { rows * columns };
        if rows.min(columns) == 0 || size > MAX_SIZE as u64 {
            return Err(
                self.mistake(&self.largest, phrase!("a case has from 1 to {most} cells or vertices", most = MAX_SIZE))
            );
        }
        Ok(Some((rows as usize, columns as usize)))
    }

    fn range<T>(&self, [least, most]: [i64; 2], key: &Key<T>) -> Checked<[i64; 2]> {
        if least > most || least < -MAX_VALUE || most > MAX_VALUE {
            return Err(self.mistake(key, phrase!("a range is [least, most], within 10^18 of 0")));
        }
        Ok([least, most])
    }

    fn read_header(&self, header: &str, layout: &mut Layout) -> Checked<()> {
        let mut ranges = self.ranges.clone().map(Spanned::into_inner).unwrap_or_default();
        for line in header.lines().filter(|line| !line.trim().is_empty()) {
            let mut fields = Vec::new();
            for word in line.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                if let Some(&known) = SIZE_NAMES.iter().find(|known| known.0 == word) {
                    fields.push(known);
                    continue;
                }
                let letter = LETTERS.find(word).filter(|_| word.len() == 1).map(|place| &LETTERS[place..=place]);
                let Some((name, range)) = letter.zip(ranges.remove(word)) else {
                    let names = SIZE_NAMES.map(|known| known.0).join(", ");
                    let fault = phrase!(
                        "{word:?} is none of {names}; any other number is one letter but R, C and N, used once, with a range as in ranges = {example}",
                        word,
                        names,
                        example = "{ K = [1, 9] }"
                    );
                    return Err(self.mistake(&self.header, fault));
                };
                let [least, most] = self.range(range, &self.ranges)?;
                fields.push((name, Field::Parameter(layout.parameters.len())));
                layout.parameters.push(Parameter { name, range: least..=most });
            }
            layout.header.push(fields);
        }
        match ranges.keys().next() {
            Some(name) => Err(self.mistake(&self.ranges, phrase!("{name} is not in the header", name))),
            None => Ok(()),
        }
    }

    fn check_header(&self, layout: &Layout, input: Input) -> Checked<()> {
        let times = |field| layout.fields().filter(|own| own.1 == field).count();
        let lists = matches!(input, Input::Cells | Input::Edges);
        let fault = match [Field::Rows, Field::Columns, Field::Side].map(times) {
            _ if lists && times(Field::Listed) != 1 => {
                phrase!("the header needs listed once, for the number of cells or edges")
            }
            _ if !lists && times(Field::Listed) > 0 => phrase!("only cells and edges are listed; see the key input"),
            [1, 1, 0] | [0, 0, 1] => return Ok(()),
            [0, 0, 0] | [1, 0, 0] | [0, 1, 0] if layout.largest.is_none() => {
                phrase!("a size is rows and columns, or side; the key largest must give any that the header lacks")
            }
            [1, 0, 0] | [0, 1, 0] if input != Input::Edges => return Ok(()),
            [0, 0, 0] if input != Input::Edges => return Ok(()),
            _ => phrase!("a size is rows and columns, or side; for a graph it is left and right, or vertices"),
        };
        Err(self.mistake(&self.header, fault))
    }

    fn graph_kind(&self, goal: GraphGoal, size: Size) -> Checked<GraphKind> {
        match (goal.is_directed(), size == Size::Square) {
            (true, true) => Ok(GraphKind::Acyclic),
            (true, false) => Err(self.mistake(&self.header, phrase!("a directed graph's size is vertices"))),
            (false, false) => Ok(GraphKind::Bipartite),
            (false, true) if goal == GraphGoal::Match => Ok(GraphKind::Undirected),
            (false, true) => {
                Err(self
                    .mistake(&self.header, phrase!("this goal is for a bipartite graph, whose size is left and right")))
            }
        }
    }

    /// Unless they are given: those that the question names, with `.` for an open cell, or else `.` and `#`.
    fn symbols(&self, command: &Command) -> Checked<Vec<(char, Meaning)>> {
        let alphabet = command.request.symbols().map_err(|error| self.in_question(error))?;
        let named = alphabet.named();
        let symbols = match &self.symbols {
            Some(key) => key.get_ref().clone(),
            None if named.is_empty() => ".#".into(),
            None if alphabet.open.is_empty() && !named.contains('.') => format!(".{named}"),
            None => named,
        };
        let mut found: Vec<(char, Meaning)> = Vec::new();
        for symbol in symbols.chars() {
            let meaning = alphabet.meaning(symbol).map_err(|error| self.in_question(error))?;
            let unknown = || {
                phrase!(
                    "'{symbol}' means nothing; name it in the question with one of {flags}",
                    symbol,
                    flags = "--open, --hole, --wall, --fixed"
                )
            };
            found.push((symbol, meaning.ok_or_else(|| self.mistake(&self.symbols, unknown()))?));
        }
        let repeats = |(place, own): (usize, &(char, Meaning))| found[..place].contains(own);
        if found.is_empty() || found.iter().enumerate().any(repeats) || symbols.contains(char::is_whitespace) {
            return Err(self.mistake(&self.symbols, phrase!("list each symbol once, with no spaces")));
        }
        Ok(found)
    }

    fn try_out(&self, problem: &Problem) -> Checked<()> {
        let words: Vec<&str> = self.question.get_ref().split_whitespace().collect();
        let takes_number = |option: &str| ["--pieces", "--total", "--run"].contains(&option);
        let is_bare =
            |parameter: &&Parameter| words.windows(2).any(|pair| takes_number(pair[0]) && pair[1] == parameter.name);
        if let Some(Parameter { name, .. }) = problem.layout.parameters.iter().find(is_bare) {
            return Err(self.in_question(Error::input(phrase!(
                "for the header's {name}, write {braced}",
                name,
                braced = format!("{{{name}}}")
            ))));
        }
        if let Some(fault) = problem.plain_case().and_then(|case| problem.fault_in(&case)) {
            return Err(self.in_question(fault));
        }
        let impossible = || self.mistake(&self.limits, phrase!("no case was found that keeps these limits"));
        problem.smallest_case().map(drop).ok_or_else(impossible)
    }
}

impl Listed {
    /// Of the other cells, and of those that are listed.
    fn meanings(self) -> [Meaning; 2] {
        let open = (Terrain::Open, None);
        match self {
            Self::Holes => [open, (Terrain::Hole, None)],
            Self::Walls => [open, (Terrain::Wall, None)],
            Self::Fixed => [open, (Terrain::Open, Some(0))],
            Self::Open => [(Terrain::Hole, None), open],
        }
    }
}
