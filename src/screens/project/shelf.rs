//! The projects that this browser keeps.

use crate::client::{Listed, app};
use crate::widgets::{FileButton, count};
use lemmary_api::project::Counts;
use leptos::prelude::*;

/// Such as `1,200 words · 3 entries`.
fn summary(counts: &Counts) -> String {
    let parts = [(counts.words as usize, "word"), (counts.entries, "entry"), (counts.concepts, "concept")];
    parts
        .iter()
        .filter(|(value, _)| *value > 0)
        .map(|&(value, noun)| count(value, noun))
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn projects() -> AnyView {
    let (app, listed) = (app(), RwSignal::new(Vec::new()));
    app.run(async move {
        let mut projects = app.projects().await;
        projects.sort_by_key(|project| (project.included, project.manifest.name.to_lowercase()));
        listed.try_set(projects);
        Ok(())
    });
    let project = move |Listed { manifest, included }| {
        let is_open = app.manifest.read_untracked().as_ref().is_some_and(|open| open.id == manifest.id);
        let open = move |_| {
            let id = manifest.id.clone();
            app.run(async move { app.open_project(&id).await });
        };
        view! {
            <li>
                <button aria-current=is_open.then_some("true") on:click=open>
                    <b class="reading" dir="auto">{manifest.name}</b>
                    <span class="faint">{summary(&manifest.counts)}</span>
                    {included.then(|| view! { <span class="faint">"Comes with this page"</span> })}
                </button>
            </li>
        }
    };
    let open_bundle = move |mut files: Vec<web_sys::File>| {
        let file = files.remove(0);
        app.run(async move { app.open_bundle(&file.name(), file.into()).await });
    };
    view! {
        <section class="project-shelf stack" aria-label="Projects">
            <h2 class="label">"Projects in this browser"</h2>
            <ul>{move || listed.get().into_iter().map(project).collect_view()}</ul>
            <FileButton label="Open a bundle" accept=".lemmary" on_files=open_bundle />
        </section>
    }
    .into_any()
}
