use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Similar {
    pub query: String,
    pub most: usize,
    /// Compare counted contexts in this way, rather than the project's vectors.
    pub counts: Option<(Association, Similarity)>,
    /// Whether to leave out words far rarer than the query, whose likeness is mostly chance.
    pub without_rare: bool,
    /// Whether to work out the neighbours' shared contexts and groups.
    pub explain: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    pub word: String,
    pub score: f32,
    /// In the corpus.
    pub count: u32,
    /// Collocates that it has in common with the query.
    pub shared: Vec<String>,
    /// Neighbours that resemble each other have one number, from 0. A group hints at a sense.
    pub group: Option<usize>,
}

/// A word's neighbours in the project's second language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Translations {
    pub query: String,
    pub most: usize,
}

/// The graph-of-words around a word.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Neighbourhood {
    pub query: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub nodes: Vec<GraphNode>,
    /// Two places in `nodes`, and how often their words stand together.
    pub links: Vec<(usize, usize, u32)>,
}

impl Graph {
    /// The size of the drawing, in units of which a letter is about [`Self::LETTER`] wide.
    pub const SIZE: [f32; 2] = [760.0, 460.0];
    pub const LETTER: f32 = 8.0;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GraphNode {
    pub word: String,
    /// How often it stands near the query.
    pub count: u32,
    pub core: u32,
    pub centre: [f32; 2],
    pub size: [f32; 2],
}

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
