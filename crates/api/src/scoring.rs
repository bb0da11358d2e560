//! Scoring senses outside the labelling screen: for a table of sentences, and to compare the methods.

use crate::Quote;
use serde::{Deserialize, Serialize};

calls!(Scoring:
    SuggestSenses => Vec<Option<SuggestedSense>>,
    EvaluateSenses => Evaluation,
    FitSenseWeights => String,
);

/// A way to choose a sentence's sense.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Method {
    Lesk1,
    Lesk2,
    Mec,
    Cosine,
    #[default]
    Recipe,
}

impl Method {
    pub const ALL: [Self; 5] = [Self::Lesk1, Self::Lesk2, Self::Mec, Self::Cosine, Self::Recipe];

    /// Its name on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Lesk1 => "lesk1",
            Self::Lesk2 => "lesk2",
            Self::Mec => "mec",
            Self::Cosine => "cosine",
            Self::Recipe => "recipe",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Lesk1 => "Shared words (LESK1)",
            Self::Lesk2 => "Shared collocates (LESK2)",
            Self::Mec => "Maximum entropy",
            Self::Cosine => "Word vectors",
            Self::Recipe => "Lemmary",
        }
    }
}

/// A row of a table of sentences.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SentenceRow {
    pub id: String,
    pub headword: String,
    /// Empty when it is not known.
    pub pos: String,
    pub quote: Quote,
    /// The id of the sense that it was given, if any.
    pub label: Option<String>,
}

/// Goes through the rows in order: suggests a sense, then learns the row's label if it has one.
/// A headword that has no senses gets no suggestion.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SuggestSenses {
    pub rows: Vec<SentenceRow>,
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SuggestedSense {
    pub sense: String,
    pub probability: f32,
    /// The main sense above it, or the same sense, with the probability of all below that.
    pub main_sense: String,
    pub main_probability: f32,
    /// The words of the sentence that spoke for it.
    pub evidence: Vec<String>,
}

/// Tests every method on the labelled rows or, given none, on the sentences that the journal has settled on one sense.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EvaluateSenses {
    pub rows: Option<Vec<SentenceRow>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub headwords: u32,
    /// Labelled sentences past the limit, which were not tested on.
    pub left_out: u32,
    /// Those for all parts of speech first. Empty when nothing is labelled.
    pub rows: Vec<Accuracy>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    pub contestant: Contestant,
    /// `None` for all parts of speech together.
    pub pos: Option<String>,
    pub sentences: u32,
    /// The share of sentences for which it chose the very sense or subsense, from 0 to 1.
    pub senses: f32,
    /// The share for which it chose within the right main sense.
    pub main_senses: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Contestant {
    Chance,
    FirstSense,
    /// With no label of the headword itself.
    Method(Method),
    /// The recipe with the headword's earlier labels, as on the labelling screen.
    Learning,
}

impl Contestant {
    pub fn id(self) -> &'static str {
        match self {
            Self::Chance => "chance",
            Self::FirstSense => "first-sense",
            Self::Method(method) => method.id(),
            Self::Learning => "recipe-learning",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Chance => "Chance",
            Self::FirstSense => "Always the first sense",
            Self::Method(method) => method.label(),
            Self::Learning => "Lemmary, learning as you label",
        }
    }
}

/// Fits the weights that are shipped, and gives their table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FitSenseWeights {
    pub rows: Vec<SentenceRow>,
}
