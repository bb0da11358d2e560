//! What a screen is built for. The frame builds it anew when any of this changes, so nothing here is tracked.

use crate::client::app;
use lemmary_api::project::Counts;
use leptos::prelude::*;

pub fn counts() -> Counts {
    app().manifest.read_untracked().as_ref().map(|manifest| manifest.counts.clone()).unwrap_or_default()
}

pub fn in_task() -> bool {
    app().assignment.read_untracked().task.is_some()
}

pub fn is_blind() -> bool {
    app().assignment.read_untracked().is_blind()
}
