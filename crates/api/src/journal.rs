//! Making decisions, taking them back, and keeping them.

use crate::decisions::{Decision, Shown};
use serde::{Deserialize, Serialize};

calls!(Journal:
    Decide => (),
    Undo => Option<Step>,
    Redo => Option<Step>,
    RecentSteps => Vec<Step>,
    AddJournal => Merged,
);

/// Records decisions as one step, which is undone as a whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decide {
    pub decisions: Vec<(Decision, Option<Shown>)>,
    /// Whether they settle a disagreement between colleagues.
    pub ruling: bool,
}

impl Decide {
    pub fn one(decision: Decision, shown: Option<Shown>) -> Self {
        Self { decisions: vec![(decision, shown)], ruling: false }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Undo;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redo;

/// The editor's own last steps that still stand, the newest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecentSteps {
    pub most: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The step's last decision.
    pub decision: Decision,
    pub decisions: usize,
    /// What it was about and what was decided, in words.
    pub subject: String,
    pub verdict: String,
}

/// Joins a journal file to the project's journal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AddJournal {
    pub file: crate::project::File,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Merged {
    pub new_events: usize,
    pub known_events: usize,
    /// The author id of the editor who saved the file.
    pub editor: String,
    /// Lines that could not be read.
    pub damage: Vec<String>,
}
