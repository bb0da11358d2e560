//! Corpus evidence for a word or phrase: concordance, examples, profile and similar words.

use serde::{Deserialize, Serialize};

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

calls!(Words:);
