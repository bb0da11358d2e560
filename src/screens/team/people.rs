//! The editor's name, everyone's progress, and journals going out and coming in.

use crate::client::app;
use crate::widgets::{FileButton, count, files_of, number};
use lemmary_api::decisions::Decision;
use lemmary_api::journal::{AddJournal, Decide};
use lemmary_api::team::{Person, TaskSummary, Team, WhoWorks};
use leptos::prelude::*;

pub fn size(task: &TaskSummary) -> usize {
    task.sentences + task.terms + task.links
}

pub fn editor() -> AnyView {
    let (app, name) = (app(), RwSignal::new(String::new()));
    let known = Memo::new(move |_| app.assignment.read().name.clone());
    Effect::new(move || name.set(known.get()));
    let save = move || {
        let name = name.read_untracked().trim().to_owned();
        if name != known.get_untracked() {
            let named = app.change(Decide::one(Decision::Name(name), None));
            app.run(async move {
                named.await?;
                app.assignment.set(app.call(WhoWorks).await?);
                Ok(())
            });
        }
    };
    view! {
        <section>
            <h2>"You"</h2>
            <div class="actions">
                <label class="field">"Your name"<input autocomplete="name" bind:value=name on:change=move |_| save() /></label>
                <Show when=move || !known.read().is_empty()>
                    <button class="quiet" on:click=move |_| app.run(app.become_editor(None))>"Someone else takes over this browser"</button>
                </Show>
            </div>
            <p class="faint">"It goes with all of your decisions. Use the same name on every machine, and they count as one person’s."</p>
        </section>
    }
    .into_any()
}

pub fn hand_back(team: Memo<Team>) -> AnyView {
    let app = app();
    let Some(task) = app.assignment.get_untracked().task else { return ().into_any() };
    let (id, all) = (task.id.clone(), size(&task));
    let done = move || {
        team.with(|team| {
            team.tasks
                .iter()
                .position(|other| other.id == id)
                .and_then(|at| Some(team.people.first()?.tasks[at]))
                .unwrap_or(0)
        })
    };
    view! {
        <section>
            <h2>"Your task: "{task.name}</h2>
            <p>{move || format!("{} of {} decided.", number(done()), number(all))}" When you have finished, send the journal to whoever gave you the task."</p>
            <div class="actions">
                <button class="primary" on:click=move |_| app.run(async move { app.saving.download_journal() })>"Download the journal"</button>
                {(!app.handed_out.get_untracked()).then(|| view! { <button on:click=move |_| app.run(app.take_up(None))>"Leave the task"</button> })}
                <FileButton label="Carry on from my backup…" on_files=|files| merge(files, true, None) />
            </div>
        </section>
    }
    .into_any()
}

pub fn progress(team: Memo<Team>) -> AnyView {
    let figure = |value: usize| view! { <td class="figure">{number(value)}</td> };
    let table = move || {
        let Team { people, tasks } = team.get();
        let row = |person: Person| {
            let done = person
                .tasks
                .iter()
                .zip(&tasks)
                .map(|(&done, task)| view! { <td class="figure">{number(done)}" of "{number(size(task))}</td> });
            view! {
                <tr>
                    <td dir="auto">{person.name}</td>
                    {[person.sentences, person.terms, person.links].map(figure)}
                    {done.collect_view()}
                    <td>{person.last.get(..10).map(str::to_owned)}</td>
                </tr>
            }
        };
        let heads = ["Sentences", "Synonyms", "Links"]
            .map(str::to_owned)
            .into_iter()
            .chain(tasks.iter().map(|task| task.name.clone()));
        view! {
            <table aria-label="Progress">
                <thead><tr><th>"Person"</th>{heads.map(|head| view! { <th class="figure">{head}</th> }).collect_view()}<th>"Last decision"</th></tr></thead>
                <tbody>{people.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
    };
    view! { <section><h2>"Progress"</h2>{table}</section> }.into_any()
}

/// `as_own` carries on as the author who saved the file.
fn merge(files: Vec<web_sys::File>, as_own: bool, log: Option<RwSignal<Vec<String>>>) {
    let app = app();
    app.run(async move {
        for file in files {
            let merged = app.change(AddJournal { file: app.lend(&file.name(), &file) }).await;
            let lines = match merged {
                Ok(merged) => {
                    if as_own && !merged.editor.is_empty() {
                        app.become_editor(Some(merged.editor)).await?;
                    }
                    let summary = format!(
                        "{}: {} new, {} known already.",
                        file.name(),
                        count(merged.new_events, "event"),
                        number(merged.known_events)
                    );
                    [summary].into_iter().chain(merged.damage).collect()
                }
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

pub fn merging() -> AnyView {
    let (app, log) = (app(), RwSignal::new(Vec::new()));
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
                <button on:click=move |_| app.run(async move { app.saving.download_journal() })>"Download the whole journal"</button>
                <FileButton label="Restore my own backup…" on_files=move |files| merge(files, true, Some(log)) />
            </div>
        </section>
    }
    .into_any()
}
