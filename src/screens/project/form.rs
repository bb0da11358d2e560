//! The settings of a build, and the buttons that start it.

use super::draft::{Draft, Line, Purpose};
use super::languages::LANGUAGES;
use super::plan::{OTHER, Settings, plan, used_for};
use super::sources::listed;
use crate::client::app;
use crate::widgets::Choice;
use lemmary_api::project::{Build, File};
use lemmary_api::sources::SourceKind::{Corpus, Dictionary, Thesaurus, Vectors};
use lemmary_api::words::Embedding;
use leptos::prelude::*;

pub fn form(draft: Draft) -> AnyView {
    let settings = Settings::default();
    let has_work = Memo::new(move |_| !draft.lines.read().is_empty() || !draft.removed.read().is_empty());
    (move || {
        has_work
            .get()
            .then(|| view! { <div class="card stack">{fields(draft, settings)}{buttons(draft, settings)}</div> })
    })
    .into_any()
}

fn text_field(label: &'static str, placeholder: &'static str, value: RwSignal<String>) -> AnyView {
    view! { <label class="choice"><span>{label}</span><input size=placeholder.len() + 2 placeholder=placeholder bind:value=value /></label> }.into_any()
}

fn switch(label: &'static str, value: RwSignal<bool>) -> AnyView {
    view! { <label class="field"><input type="checkbox" bind:checked=value />{label}</label> }.into_any()
}

fn fields(draft: Draft, settings: Settings) -> AnyView {
    let has = |purpose| Memo::new(move |_| used_for(&draft.lines.read(), purpose).next().is_some());
    let [corpus, dictionary, second] =
        [Purpose::Source(Corpus), Purpose::Source(Dictionary), Purpose::SecondCorpus].map(has);
    let languages =
        [("", "as the files state")].into_iter().chain(LANGUAGES).chain([(OTHER, "another…")]).collect::<Vec<_>>();
    let embeddings = vec![
        (None, "the usual way"),
        (Some(Embedding::Svd), "SVD"),
        (Some(Embedding::Skipgram), "skip-gram"),
        (Some(Embedding::Cbow), "CBOW"),
        (Some(Embedding::Graph), "graph of words"),
    ];
    let doubt = move || settings.language.get().is_empty().then(|| doubt_about_language(&draft.lines.read())).flatten();
    view! {
        <div class="toolbar">
            {text_field("Name", "after its first file", settings.name)}
            <Choice label="Language" value=settings.language options=languages />
            {move || (settings.language.get() == OTHER).then(|| text_field("Language code", "such as cy", settings.other_language))}
            {move || second.get().then(|| text_field("Second language", "such as nl", settings.second_language))}
            <Choice label="Word vectors" value=settings.embedding options=embeddings />
        </div>
        {move || doubt().map(|doubt| view! { <p class="project-note">{doubt}</p> })}
        <div class="toolbar">
            {move || corpus.get().then(|| switch("Each line of plain text is one sentence", settings.sentence_per_line))}
            {move || dictionary.get().then(|| switch("Entries list their commonest senses first", settings.senses_by_frequency))}
        </div>
    }
    .into_any()
}

/// Why the language of a new project should not be left to its files.
fn doubt_about_language(lines: &[Line]) -> Option<&'static str> {
    let used = || lines.iter().filter(|line| matches!(line.purpose(), Purpose::Source(_)));
    let mut stated = used().filter_map(|line| line.inspection()?.language.as_deref()?.split('-').next());
    used().next()?;
    match stated.next() {
        None => Some(
            "None of the files states its language. For a new project, choose it, so that inflected forms find their headword.",
        ),
        Some(first) => stated
            .any(|other| other != first)
            .then_some("The files state different languages. Choose the one to work in."),
    }
}

fn buttons(draft: Draft, settings: Settings) -> AnyView {
    let app = app();
    let plan = move || plan(&draft.lines.read(), settings);
    let obstacle = Memo::new(move |_| plan().err());
    let has_files = Memo::new(move |_| draft.lines.read().iter().any(|line| line.purpose() != Purpose::LeftOut));
    let build = move |update: Option<File>| {
        let Ok(plan) = untrack(plan) else { return };
        let without = if update.is_some() { draft.removed.get_untracked() } else { Vec::new() };
        let done = if update.is_some() {
            "The project is updated, with all of its decisions."
        } else {
            "The project is built."
        };
        app.run(async move {
            app.build(Build { update, without, ..plan }).await?;
            draft.clear();
            app.say(done);
            Ok(())
        });
    };
    let open = app.manifest.get_untracked().map(|manifest| manifest.name);
    let updates = Memo::new(move |_| looks_like_update(draft));
    let is_idle = move || obstacle.read().is_none() && app.progress.read().is_none();
    view! {
        <p class="faint" aria-live="polite">{move || obstacle.get().unwrap_or_else(|| consequences(draft))}</p>
        <div class="actions">
            <button class:primary=move || !updates.get() disabled=move || !(is_idle() && has_files.get()) on:click=move |_| build(None)>"Build a new project"</button>
            {open.map(|name| view! {
                <button class:primary=updates disabled=move || !is_idle() || !has_files.get() && draft.removed.read().is_empty() on:click=move |_| build(app.bundle_file())>
                    {format!("Update “{name}”")}
                </button>
            })}
            <button class="quiet" on:click=move |_| draft.clear()>"Clear the list"</button>
        </div>
    }
    .into_any()
}

/// Whether the new files revise the open project, or bring only what it lacks.
fn looks_like_update(draft: Draft) -> bool {
    let Some(manifest) = app().manifest.get_untracked() else { return false };
    let (lines, sources) = (draft.lines.read(), listed(&manifest));
    let base_name = |path: &str| path.rsplit('/').next().map(str::to_owned);
    let revises = |line: &Line| sources.iter().any(|(_, name, _)| base_name(name) == base_name(&line.file.name));
    let present = [
        (Dictionary, manifest.dictionary.is_some()),
        (Thesaurus, manifest.thesaurus.is_some()),
        (Corpus, !manifest.corpus.is_empty()),
    ];
    let doubles = |&(kind, has): &(_, bool)| has && used_for(&lines, Purpose::Source(kind)).next().is_some();
    !draft.removed.read().is_empty() || lines.iter().any(revises) || !present.iter().any(doubles)
}

/// What an update would take out of the open project.
fn consequences(draft: Draft) -> String {
    let Some(manifest) = app().manifest.get_untracked() else { return String::new() };
    let is_replaced = |kind| used_for(&draft.lines.read(), Purpose::Source(kind)).next().is_some();
    let sources = [
        (Dictionary, manifest.dictionary.map(|source| source.name)),
        (Thesaurus, manifest.thesaurus.map(|source| source.name)),
        (Vectors, manifest.vectors),
    ];
    let replaced: Vec<_> =
        sources.into_iter().filter(|(kind, _)| is_replaced(*kind)).filter_map(|(_, name)| name).collect();
    let losses = [("replaces", replaced), ("removes", draft.removed.get())];
    let losses: String = losses
        .iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(verb, names)| format!(" It {verb} {}.", names.join(" and ")))
        .collect();
    format!("A new project leaves “{}” as it is. An update keeps every decision.{losses}", manifest.name)
}
