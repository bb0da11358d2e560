//! Users' files: what they are taken for, and how a table's columns are read.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourceKind {
    Dictionary,
    Thesaurus,
    Corpus,
    Vectors,
}

/// What the user said about a table; whatever is left open is guessed. Stored in bundles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TableOptions {
    pub sheet: Option<String>,
    /// The header's row, counted from 1; 0 when the table has none.
    pub header_row: Option<u32>,
    /// A role, and the header or the number (from 1) of its column.
    pub columns: Vec<(String, String)>,
}

calls!(Sources:);
