//! The settings of a build, and the buttons that start it.

use super::draft::{Draft, ENCODER_FILES, Line, Purpose};
use crate::client::app;
use crate::widgets::{Choice, count};
use lemmary_api::project::{Build, EncoderFiles, File, SecondLanguage, TableFile};
use lemmary_api::sources::SourceKind::{Corpus, Dictionary, Thesaurus, Vectors};
use lemmary_api::words::Embedding;
use leptos::prelude::*;

const OTHER: &str = "other";
const LANGUAGES: [(&str, &str); 18] = [
    ("ar", "Arabic"),
    ("da", "Danish"),
    ("nl", "Dutch"),
    ("en", "English"),
    ("fi", "Finnish"),
    ("fr", "French"),
    ("de", "German"),
    ("el", "Greek"),
    ("hu", "Hungarian"),
    ("it", "Italian"),
    ("no", "Norwegian"),
    ("pt", "Portuguese"),
    ("ro", "Romanian"),
    ("ru", "Russian"),
    ("es", "Spanish"),
    ("sv", "Swedish"),
    ("ta", "Tamil"),
    ("tr", "Turkish"),
];

pub fn language_name(code: &str) -> &str {
    LANGUAGES.iter().find(|(known, _)| *known == code).map_or(code, |(_, name)| name)
}

#[derive(Clone, Copy, Default)]
struct Settings {
    name: RwSignal<String>,
    /// A code from the list, [`OTHER`], or nothing to leave it to the files.
    language: RwSignal<&'static str>,
    other_language: RwSignal<String>,
    second_language: RwSignal<String>,
    sentence_per_line: RwSignal<bool>,
    senses_by_frequency: RwSignal<bool>,
    embedding: RwSignal<Option<Embedding>>,
}

fn used_for(lines: &[Line], purpose: Purpose) -> impl Iterator<Item = &Line> {
    lines.iter().filter(move |line| line.purpose() == purpose)
}

fn files(lines: &[Line], purpose: Purpose) -> Vec<File> {
    used_for(lines, purpose).map(|line| line.file.clone()).collect()
}

fn filled(text: RwSignal<String>) -> Option<String> {
    Some(text.read().trim().to_owned()).filter(|text| !text.is_empty())
}

/// The build that the files and settings describe, or what stands in its way.
fn plan(lines: &[Line], settings: Settings) -> Result<Build, String> {
    let waiting = lines.iter().filter(|line| line.pending).count();
    if waiting > 0 {
        return Err(format!("Reading {}…", count(waiting, "file")));
    }
    if let Some(line) = lines.iter().find(|line| line.purpose() != Purpose::LeftOut && line.problem().is_some()) {
        return Err(format!("{} cannot be used as it is. See above, or leave it out.", line.file.name));
    }
    let only = |purpose, name: &str| match used_for(lines, purpose).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [line] => Ok(Some(TableFile { file: line.file.clone(), table: line.table.clone() })),
        [a, b, ..] => Err(format!("A project has one {name}. Leave out {} or {}.", a.file.name, b.file.name)),
    };
    let dictionary = only(Purpose::Source(Dictionary), "dictionary")?;
    let second =
        (files(lines, Purpose::SecondCorpus), only(Purpose::WordList, "word list")?, filled(settings.second_language));
    Ok(Build {
        name: filled(settings.name),
        language: match settings.language.get() {
            "" => None,
            OTHER => Some(filled(settings.other_language).ok_or("Give the code of the language.")?),
            code => Some(code.into()),
        },
        corpus: files(lines, Purpose::Source(Corpus)),
        sentence_per_line: settings.sentence_per_line.get(),
        senses_by_frequency: dictionary.is_some().then(|| settings.senses_by_frequency.get()),
        dictionary,
        thesaurus: only(Purpose::Source(Thesaurus), "thesaurus")?,
        vectors: only(Purpose::Source(Vectors), "file of word vectors")?.map(|vectors| vectors.file),
        embedding: settings.embedding.get(),
        encoder: encoder(&files(lines, Purpose::Encoder))?,
        second_language: match second {
            (corpus, None, _) if corpus.is_empty() => None,
            (corpus, Some(list), Some(language)) if !corpus.is_empty() => {
                Some(SecondLanguage { language, corpus, word_list: list.file })
            }
            _ => return Err("A second language needs its code, its corpus and a bilingual word list.".into()),
        },
        ..Build::default()
    })
}

fn encoder(files: &[File]) -> Result<Option<EncoderFiles>, String> {
    let named = ENCODER_FILES.map(|name| {
        files
            .iter()
            .filter(|file| file.name.rsplit('/').next() == Some(name))
            .min_by_key(|file| file.name.len())
            .cloned()
    });
    match named {
        _ if files.is_empty() => Ok(None),
        [Some(config), Some(tokenizer), Some(model)] => Ok(Some(EncoderFiles {
            name: model.name.rsplit('/').nth(1).unwrap_or("encoder").into(),
            files: [config, tokenizer, model],
        })),
        _ => Err(format!("An encoder model needs {}.", ENCODER_FILES.join(", "))),
    }
}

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
    let is_idle = move || obstacle.read().is_none() && app.progress.read().is_none();
    view! {
        <p class="faint" aria-live="polite">{move || obstacle.get().unwrap_or_else(|| consequences(draft))}</p>
        <div class="actions">
            <button class="primary" disabled=move || !(is_idle() && has_files.get()) on:click=move |_| build(None)>"Build a new project"</button>
            {open.map(|name| view! {
                <button disabled=move || !is_idle() || !has_files.get() && draft.removed.read().is_empty() on:click=move |_| build(app.bundle_file())>
                    {format!("Update “{name}”")}
                </button>
            })}
            <button class="quiet" on:click=move |_| draft.clear()>"Clear the list"</button>
        </div>
    }
    .into_any()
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
    format!("An update keeps every decision.{losses}")
}
