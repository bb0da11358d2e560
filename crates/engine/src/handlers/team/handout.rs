//! The one file for a colleague: what goes into it, and what stays out.

use super::{page, questions};
use crate::corpus::{Query, SentenceId};
use crate::handlers::{Workbench, wording};
use crate::journal::{Event, Journal, JournalFile, Key, is_judgement, usage_id};
use crate::project::{self, Project};
use lemmary_api::decisions::{Decision, Task};
use lemmary_api::project::Build;
use lemmary_api::team::{DescribePack, Handout, Included, Pack};
use lemmary_api::{Answer, Download, Result, refuse};
use rustc_hash::FxHashSet;

/// Sentences of context that are kept on each side of a task's sentence.
const CONTEXT: u32 = 2;
/// Sentences that are kept for each term and concept of a task.
const EXAMPLES: usize = 3;
/// A page much larger than this does not open.
const BUNDLE_LIMIT: u64 = 400 << 20;

fn task_of<'a>(journal: &'a Journal, handout: &Handout) -> Result<Option<&'a Task>> {
    match &handout.task {
        None if handout.excerpt => refuse!("only a task can do without the rest of the corpus"),
        None => Ok(None),
        Some(named) => match journal.tasks().filter(|task| task.id == *named || task.name == *named).last() {
            None => refuse!("the journal has no task “{named}”"),
            task => Ok(task),
        },
    }
}

fn excerpt(project: &Project, task: &Task) -> Result<FxHashSet<SentenceId>> {
    let (corpus, mut kept) = (project.corpus(), FxHashSet::default());
    for usage in &task.usages {
        if let Some(sentence) = corpus.locate(&usage.quote)? {
            let document = &corpus.documents()[corpus.document_of(sentence)].sentences;
            kept.extend((sentence.saturating_sub(CONTEXT)..=sentence + CONTEXT).filter(|near| document.contains(near)));
        }
    }
    let terms =
        task.terms.iter().flat_map(|(term, concept)| concept.iter().map(|concept| &concept.label).chain([term]));
    for text in terms.chain(task.links.iter().flat_map(|(a, b)| [&a.label, &b.label])) {
        kept.extend(Query::literal(corpus, text).hits(corpus)?.iter().take(EXAMPLES).map(|hit| hit.sentence));
    }
    Ok(kept)
}

/// Decisions hold their sentences, so an excerpt takes only those on the task; a blind task takes none.
fn events<'a>(journal: &'a Journal, task: Option<&Task>, excerpt: bool) -> Vec<&'a Event> {
    let Some(task) = task.filter(|task| task.blind || excerpt) else { return journal.events().iter().collect() };
    let asked: FxHashSet<Key> = questions(task).collect();
    let mut steps = FxHashSet::default();
    let goes = |event: &&'a Event| {
        let goes = match &event.decision {
            Decision::Task(other) => other.id == task.id,
            Decision::Setting { .. } => true,
            Decision::Undo(step) | Decision::Redo(step) => return steps.contains(step.as_str()),
            _ if task.blind => false,
            Decision::Name(_) | Decision::NewSense { .. } => true,
            other => other
                .usage()
                .map(|usage| Key::sense(&usage_id(usage)))
                .or(Key::of(other))
                .is_some_and(|key| asked.contains(&key)),
        };
        steps.extend(goes.then(|| event.step()));
        goes
    };
    journal.events().iter().filter(goes).collect()
}

impl Answer<DescribePack> for Workbench {
    fn answer(&mut self, DescribePack(handout): DescribePack) -> Result<Vec<String>> {
        let (project, task) = (self.project()?, task_of(&self.journal, &handout)?);
        let (manifest, mut holds) = (&project.manifest, Vec::new());
        match task.filter(|_| handout.excerpt) {
            Some(task) => holds.push(format!(
                "{} of the corpus’s {} sentences: the task’s, with {CONTEXT} on each side. Word statistics come from these alone.",
                excerpt(&project, task)?.len(),
                manifest.counts.sentences
            )),
            None if manifest.counts.sentences > 0 => {
                let second = if manifest.second_language.is_some() { " That of the second language too." } else { "" };
                holds.push(format!("The whole text of the corpus: {} sentences.{second}", manifest.counts.sentences));
            }
            None => {}
        }
        holds.extend(manifest.dictionary.iter().map(|source| format!("The whole dictionary, {}.", source.name)));
        holds.extend(manifest.thesaurus.iter().map(|source| format!("The whole thesaurus, {}.", source.name)));
        holds.extend(manifest.vectors.iter().map(|name| format!("The word vectors taken from {name}.")));
        holds.extend(manifest.encoder.iter().map(|name| format!("The encoder {name}.")));
        let answers =
            events(&self.journal, task, handout.excerpt).iter().filter(|event| is_judgement(&event.decision)).count();
        holds.push(match answers {
            0 => "Nobody’s answers.".into(),
            _ => format!("The decisions so far ({answers}), with their comments and their authors’ names."),
        });
        Ok(holds)
    }
}

impl Answer<Pack> for Workbench {
    fn answer(&mut self, Pack { app, bundle, handout }: Pack) -> Result<Download> {
        self.refuse_if_blind()?;
        let (project, task) = (self.project()?, task_of(&self.journal, &handout)?);
        let app_bytes = self.host.read(&app)?;
        let (manifest, bundle) = match task.filter(|_| handout.excerpt) {
            Some(task) => {
                let built = project::build(
                    &Build::default(),
                    Some(&project.stored()?),
                    Some(&excerpt(&project, task)?),
                    &*self.host,
                )?
                .seal()?;
                (built.manifest, built.bundle)
            }
            None if self.host.open_sized(&bundle)?.1 > BUNDLE_LIMIT => {
                refuse!(
                    "a bundle over 400 MB does not fit in one page. Hand out a task without the rest of the corpus, or send the bundle itself."
                )
            }
            None => (project.manifest.clone(), self.host.read(&bundle)?),
        };
        let events = events(&self.journal, task, handout.excerpt);
        let journal = (!events.is_empty()).then(|| JournalFile::write(&manifest.id, events));
        let name = wording::file_name(&[&manifest.name, task.map_or("", |task| &task.name)], "html");
        let included = Included { manifest, task: task.map(|task| task.id.clone()) };
        let bytes = page::pack(&app_bytes, &included, bundle.into(), journal.as_deref())
            .map_err(|error| error.in_file(&app.name))?;
        Ok(Download { name, bytes, notes: Vec::new() })
    }
}
