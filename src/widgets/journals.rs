//! Journals going out and coming in.

use super::{count, number};
use crate::client::app;
use lemmary_api::Result;
use lemmary_api::journal::AddJournal;
use leptos::prelude::*;

#[component]
pub fn DownloadJournal(
    #[prop(default = "Download the journal")] label: &'static str,
    #[prop(optional, into)] primary: Signal<bool>,
) -> impl IntoView {
    let download = |_| app().run(async { app().saving.download_journal() });
    view! { <button class:primary=primary on:click=download>{label}</button> }
}

/// Merges a journal, and tells what came of it. `as_own` carries on as the author who saved it.
pub async fn merge_journal(file: &web_sys::File, as_own: bool) -> Result<Vec<String>> {
    let merged = app().change(AddJournal { file: app().lend(&file.name(), file) }).await?;
    if as_own && !merged.editor.is_empty() {
        app().become_editor(Some(merged.editor)).await?;
    }
    let (new, known) = (count(merged.new_events, "event"), number(merged.known_events));
    Ok([format!("{}: {new} new, {known} known already.", file.name())].into_iter().chain(merged.damage).collect())
}
