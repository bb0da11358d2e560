//! The files that the user has brought, and what each is to be used for.

use crate::client::app;
use crate::widgets::merge_journal;
use lemmary_api::project::{File, Manifest};
use lemmary_api::sources::{Inspect, Inspection, SourceKind, TableOptions};
use lemmary_api::{Error, Result};
use leptos::prelude::*;
use std::sync::Arc;

/// Enough to say what a corpus is, without making the user wait for all of it.
const MOST_WORDS: u32 = 1_000_000;
pub const ENCODER_FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Source(SourceKind),
    SecondCorpus,
    WordList,
    Encoder,
    LeftOut,
}

#[derive(Clone, PartialEq)]
pub struct Line {
    pub file: File,
    /// What the user said it is for.
    pub chosen: Option<Purpose>,
    pub table: TableOptions,
    /// The last answer about it, which stays on screen while it is read again.
    pub found: Option<Arc<Result<Inspection>>>,
    pub pending: bool,
}

impl Line {
    pub fn inspection(&self) -> Option<&Inspection> {
        self.found.as_deref()?.as_ref().ok()
    }

    pub fn purpose(&self) -> Purpose {
        self.chosen.or(self.inspection().map(|found| Purpose::Source(found.kind))).unwrap_or(Purpose::LeftOut)
    }

    pub fn problem(&self) -> Option<&Error> {
        self.found.as_deref()?.as_ref().map_or_else(Some, |found| found.problem.as_ref())
    }

    fn request(&self) -> Inspect {
        let kind = match self.chosen {
            Some(Purpose::Source(kind)) => Some(kind),
            Some(Purpose::SecondCorpus) => Some(SourceKind::Corpus),
            _ => None,
        };
        Inspect { file: self.file.clone(), kind, table: self.table.clone(), most_words: Some(MOST_WORDS) }
    }
}

/// A model's folder also holds a README, a vocabulary and the like, which would pass for texts.
fn part_of_model(path: &str, folder: &str) -> Option<Purpose> {
    match path.strip_prefix(folder)? {
        name if ENCODER_FILES.contains(&name) => Some(Purpose::Encoder),
        _ => (!folder.is_empty()).then_some(Purpose::LeftOut),
    }
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub lines: RwSignal<Vec<Line>>,
    /// The open project's sources that an update is to leave out, by name.
    pub removed: RwSignal<Vec<String>>,
    /// Whether files have come that the screen has yet to bring into view.
    pub unseen: RwSignal<bool>,
    /// The id of the project that `removed` is about.
    project: StoredValue<String>,
    reading: StoredValue<bool>,
}

// It outlives the screen, so that a look at another one does not lose the files.
thread_local!(static DRAFT: (Owner, Draft) = {
    let owner = Owner::default();
    let draft = owner.with(|| Draft {
        lines: RwSignal::default(),
        removed: RwSignal::default(),
        unseen: RwSignal::default(),
        project: StoredValue::default(),
        reading: StoredValue::default(),
    });
    (owner, draft)
});

impl Draft {
    pub fn current() -> Self {
        DRAFT.with(|(_, draft)| *draft)
    }

    pub fn follow(self, open: Option<&Manifest>) {
        let id = open.map(|manifest| manifest.id.clone()).unwrap_or_default();
        if self.project.get_value() != id {
            self.project.set_value(id);
            self.removed.set(Vec::new());
        }
    }

    pub fn clear(self) {
        self.lines.set(Vec::new());
        self.removed.set(Vec::new());
    }

    /// Lists new files and reads them. A bundle is opened, and a journal is merged.
    pub async fn add(self, mut files: Vec<(String, web_sys::File)>) -> Result<()> {
        // Hidden files and Office's lock files are nobody's text.
        files.retain(|(path, _)| !path.split('/').any(|part| part.starts_with('.') || part.starts_with("~$")));
        files.sort_by(|a, b| (a.0.ends_with(".jsonl"), &a.0).cmp(&(b.0.ends_with(".jsonl"), &b.0)));
        let model_folder = files.iter().find_map(|(path, _)| Some(path.strip_suffix(ENCODER_FILES[2])?.to_owned()));
        let mut new = Vec::new();
        for (path, file) in files {
            if path.ends_with(".lemmary") {
                app().open_bundle(&path, file.into()).await?;
            } else if path.ends_with(".jsonl") {
                app().say(merge_journal(&file, false).await?.join(" "));
            } else {
                let chosen = model_folder.as_ref().and_then(|folder| part_of_model(&path, folder));
                let file = app().lend(&path, &file);
                new.push(Line { file, chosen, table: TableOptions::default(), found: None, pending: chosen.is_none() });
            }
        }
        // A file that is brought again, perhaps corrected, takes the place of its earlier self.
        let names: std::collections::BTreeSet<_> = new.iter().map(|line| line.file.name.clone()).collect();
        self.unseen.set(!new.is_empty());
        self.lines.update(|lines| {
            lines.retain(|line| !names.contains(&line.file.name));
            lines.extend(new);
        });
        self.read_pending();
        Ok(())
    }

    /// Changes how a file is to be read, and reads it again.
    pub fn revise(self, at: usize, change: impl FnOnce(&mut Line)) {
        if let Some(line) = self.lines.write().get_mut(at) {
            change(line);
            line.pending = matches!(line.chosen, None | Some(Purpose::Source(_) | Purpose::SecondCorpus));
            if !line.pending {
                line.found = None;
            }
        }
        self.read_pending();
    }

    /// One file at a time, so that the other screens' requests get their turn.
    fn read_pending(self) {
        if std::mem::replace(&mut *self.reading.write_value(), true) {
            return;
        }
        let next = move || {
            self.lines
                .with_untracked(|lines| lines.iter().position(|line| line.pending).map(|at| (at, lines[at].clone())))
        };
        leptos::task::spawn_local(async move {
            while let Some((at, asked)) = next() {
                let found = Some(Arc::new(app().call(asked.request()).await));
                if let Some(line) = self.lines.write().get_mut(at).filter(|line| **line == asked) {
                    (line.found, line.pending) = (found, false);
                }
            }
            self.reading.set_value(false);
        });
    }
}
