use lemmary_api::decisions::{Decision, Shown};
use serde::{Deserialize, Serialize};

/// One line of a journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub id: String,
    pub author: String,
    /// A Lamport clock. It alone orders events, so a wrong wall clock changes nothing.
    pub clock: u64,
    /// RFC 3339, for people to read.
    pub time: String,
    pub decision: Decision,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<Shown>,
    /// The id of the first event of its step, if it is not that one itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub with: Option<String>,
    /// Whether it settles a disagreement.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ruling: bool,
}

impl Event {
    pub fn step(&self) -> &str {
        self.with.as_ref().unwrap_or(&self.id)
    }

    pub(super) fn order(&self) -> (u64, &str) {
        (self.clock, &self.id)
    }

    /// The event as a line of JSON, with its line end.
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("events hold only what JSON can") + "\n"
    }
}
