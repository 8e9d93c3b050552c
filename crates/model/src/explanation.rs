//! A plan, described without running it.

use crate::{Message, Phrase, Sketch, phrase};

/// How a question would be solved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    /// Headed facts in words: the model, the sizes, the method, the cost.
    pub facts: Vec<(&'static str, Message)>,
    /// The bytes of memory to expect, where they can be estimated.
    pub memory: Option<f64>,
    /// The seconds to expect on one core, to within a small factor.
    pub seconds: Option<f64>,
    /// For a count: the number of independent parts.
    pub parts: Option<usize>,
    /// The graph of a small matching or assignment, and the steps that solve it.
    pub sketch: Option<Sketch>,
}

impl Explanation {
    #[doc(hidden)]
    pub fn fact(mut self, heading: Phrase, text: Phrase) -> Self {
        self.facts.push((heading.pattern(), text.into()));
        self
    }

    /// Each fact's heading and text.
    #[doc(hidden)]
    pub fn phrases(&self) -> impl Iterator<Item = (Phrase, Phrase)> {
        self.facts.iter().map(|(heading, text)| (Phrase::of_pattern(heading, Vec::new()), text.phrase()))
    }

    /// The same graph with weights, which takes another method and some ten times the resources.
    #[doc(hidden)]
    pub fn weighted(mut self, method: Phrase) -> Self {
        self.facts.retain(|fact| fact.0 != "Method");
        if let Some(sketch) = &mut self.sketch {
            sketch.frames.clear();
            sketch.cover.clear();
        }
        [&mut self.memory, &mut self.seconds].into_iter().flatten().for_each(|amount| *amount *= 10.0);
        self.fact(phrase!("Method"), method)
    }
}
