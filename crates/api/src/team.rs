//! Working together: tasks, hand-off, agreement and adjudication.

use crate::Download;
use crate::project::{File, Manifest};
use serde::{Deserialize, Serialize};

calls!(Team:
    WhoWorks => Assignment,
    TakeUp => Assignment,
    Pack => Download,
);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WhoWorks;

/// Starts work on a task, or with `None` goes back to the whole project.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TakeUp {
    pub task: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    /// The editor's name; empty until they give one.
    pub name: String,
    pub task: Option<TaskSummary>,
}

impl Assignment {
    pub fn is_blind(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.blind)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskSummary {
    pub id: String,
    pub name: String,
    pub blind: bool,
    pub sentences: usize,
    pub terms: usize,
    pub links: usize,
}

/// Writes the app and the open project as one HTML file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pack {
    /// A `lemmary.html`, with or without a project.
    pub app: File,
    /// The open project's bundle.
    pub bundle: File,
    /// The task that the page opens on.
    pub task: Option<String>,
    /// Whether to leave out all corpus text beyond the task's sentences and their context.
    pub excerpt: bool,
}

/// What a page says of the project that comes with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Included {
    pub manifest: Manifest,
    /// The task that the page was handed out for.
    pub task: Option<String>,
}
