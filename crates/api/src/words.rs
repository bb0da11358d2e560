//! Corpus evidence for a word or phrase: concordance, examples, profile and similar words.

use serde::{Deserialize, Serialize};

calls!(Words:);

/// How the vectors behind similar words are trained. Stored in bundles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Embedding {
    #[default]
    Svd,
    Skipgram,
    Cbow,
    Graph,
}

/// How a count of a word in a context is weighted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Association {
    #[default]
    Pmi,
    OddsRatio,
    LogLikelihood,
    /// PMI times the fourth root of the count, so that a chance meeting weighs less.
    SupportedPmi,
}

/// How two words' weighted contexts are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Similarity {
    #[default]
    Cosine,
    Jaccard,
}

/// How a collocate stands to the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Relation {
    Modifier,
    Modifies,
    Subject,
    SubjectOf,
    Object,
    ObjectOf,
    Genitive,
    GenitiveOf,
    VerbBefore,
    VerbAfter,
    NounBefore,
    NounAfter,
    Before,
    After,
    FurtherBefore,
    FurtherAfter,
    Coordination,
    Prepositional,
    PrepositionalOf,
    FunctionWordBefore,
    FunctionWordAfter,
}

impl Relation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Modifier => "modifier",
            Self::Modifies => "modifier of",
            Self::Subject => "subject",
            Self::SubjectOf => "subject of",
            Self::Object => "object",
            Self::ObjectOf => "object of",
            Self::Genitive => "genitive",
            Self::GenitiveOf => "genitive of",
            Self::VerbBefore => "verb before",
            Self::VerbAfter => "verb after",
            Self::NounBefore => "noun before",
            Self::NounAfter => "noun after",
            Self::Before => "just before",
            Self::After => "just after",
            Self::FurtherBefore => "2 to 4 before",
            Self::FurtherAfter => "2 to 4 after",
            Self::Coordination => "and/or",
            Self::Prepositional => "prepositional",
            Self::PrepositionalOf => "prepositional of",
            Self::FunctionWordBefore => "function word before",
            Self::FunctionWordAfter => "function word after",
        }
    }
}

/// What makes a good example. Each penalty is the share of the graded half that one such word costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExampleSettings {
    /// In words: the fit rises from 0 at the first to 1 at the second, and falls from the third to the fourth.
    pub lengths: [u32; 4],
    /// How many of the corpus's commonest lemmas count as common words.
    pub common_words: u32,
    pub names: f32,
    pub digits: f32,
    pub capitals: f32,
    pub pointers: f32,
    pub openers: f32,
    pub punctuation: f32,
    pub sensitive: f32,
    /// Words that count as sensitive beside the language's own list.
    pub avoid: Vec<String>,
    /// What a sentence without a typical collocate loses.
    pub collocate: f32,
    /// What a sentence loses when it repeats one that is listed before it.
    pub variety: f32,
}

impl ExampleSettings {
    /// The name of the journal's setting that holds them.
    pub const NAME: &str = "examples";
}

impl Default for ExampleSettings {
    fn default() -> Self {
        Self {
            lengths: [5, 10, 20, 40],
            common_words: 5000,
            names: 0.15,
            digits: 0.25,
            capitals: 0.3,
            pointers: 0.15,
            openers: 0.35,
            punctuation: 0.15,
            sensitive: 0.8,
            avoid: Vec::new(),
            collocate: 0.3,
            variety: 0.6,
        }
    }
}

/// One thing that speaks for or against an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub text: String,
    pub good: bool,
}
