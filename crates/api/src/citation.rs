use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// Where a sentence comes from. Stored in bundles and journals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Citation {
    pub title: String,
    pub author: String,
    /// ISO 8601, as far as it is known: `1990`, `1990-01` or `1990-01-31`.
    pub date: String,
}

impl Citation {
    pub fn year(&self) -> Option<i32> {
        self.date.get(..4)?.parse().ok()
    }
}

impl Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [self.author.as_str(), &self.title, &self.date];
        let known: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        f.write_str(&known.join(", "))
    }
}

/// A sentence split at its keyword, so that no offset has to cross into JavaScript.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quote {
    pub left: String,
    pub keyword: String,
    pub right: String,
    #[serde(default)]
    pub source: Citation,
}

impl Quote {
    /// The sentence as written.
    pub fn sentence(&self) -> String {
        [self.left.as_str(), &self.keyword, &self.right].concat()
    }
}
