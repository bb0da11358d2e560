//! Taking in colleagues' journals and one's own backup.

use crate::client::app;
use crate::widgets::{DownloadJournal, FileButton, files_of, merge_journal};
use leptos::prelude::*;

/// The outcome goes to `log`, or without one to a message.
pub fn merge(files: Vec<web_sys::File>, as_own: bool, log: Option<RwSignal<Vec<String>>>) {
    let app = app();
    app.run(async move {
        for file in files {
            let lines = match merge_journal(&file, as_own).await {
                Ok(lines) => lines,
                Err(error) if log.is_some() => vec![error.to_string()],
                Err(error) => return Err(error),
            };
            if log.and_then(|log| log.try_update(|log| log.extend(lines.clone()))).is_none() {
                app.say(lines.join(" "));
            }
        }
        Ok(())
    });
}

pub fn section() -> AnyView {
    let log = RwSignal::new(Vec::new());
    let dropped = move |event: web_sys::DragEvent| {
        event.prevent_default();
        merge(files_of(event.data_transfer().and_then(|transfer| transfer.files())), false, Some(log));
    };
    view! {
        <section>
            <h2>"Journals"</h2>
            <div class="team-drop" on:dragover=|event| event.prevent_default() on:drop=dropped>
                <p>"Drop colleagues’ journals here to merge them. The order does not matter, nor does merging one twice."</p>
                <FileButton label="Choose journals…" multiple=true on_files=move |files| merge(files, false, Some(log)) />
            </div>
            <ul aria-live="polite" aria-label="Merged journals">{move || log.get().into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}</ul>
            <div class="actions">
                <DownloadJournal label="Download the whole journal" />
                <FileButton label="Restore my own backup…" on_files=move |files| merge(files, true, Some(log)) />
            </div>
        </section>
    }
    .into_any()
}
