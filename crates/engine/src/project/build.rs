use super::sources::{ReadCorpus, Site};
use super::{DERIVED, DICTIONARY_FILE, FORMAT, INDEXED, ITEMS, LEMMA_TABLE, MANIFEST, THESAURUS, THESAURUS_FILE};
use super::{Entries, Host, Project, Stored, Vectors};
use crate::bundle::{BundleWriter, Lazy, Packing};
use crate::corpus::{Corpus, SentenceId, Text};
use crate::formats;
use crate::model::{Dictionary, Thesaurus};
use crate::text::primary_subtag;
use lemmary_api::project::{Build, Built, CorpusFile, Counts, Manifest, Source};
use lemmary_api::{Result, refuse};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// A project that is built but not yet sealed, so that later layers can add to its bundle.
pub struct Draft {
    pub project: Project,
    pub(super) writer: BundleWriter,
}

impl Draft {
    /// Stores a result for [`Project::precomputed`].
    pub fn keep(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        self.writer.save(&format!("derived/precomputed/{name}"), value, Packing::Deflated)
    }

    pub fn seal(mut self) -> Result<Built> {
        self.keep_encoder_vectors()?;
        self.writer.json(MANIFEST, &self.project.manifest)?;
        Ok(Built { manifest: self.project.manifest, bundle: self.writer.finish()? })
    }
}

/// Builds a project. `old` gives what the plan does not name; of its corpus, `excerpt` keeps only these sentences.
pub fn build(
    plan: &Build,
    old: Option<&Stored>,
    excerpt: Option<&FxHashSet<SentenceId>>,
    host: &dyn Host,
) -> Result<Draft> {
    let before = old.map(|old| old.manifest.clone()).unwrap_or_default();
    let mut site = Site { host, old, same_corpus: None, writer: BundleWriter::default(), warnings: Vec::new() };
    let kept = |source: &Option<Source>| source.clone().filter(|source| !plan.without.contains(&source.name));
    let (dictionary_source, dictionary) =
        site.model(DICTIONARY_FILE, plan.dictionary.as_ref(), kept(&before.dictionary), formats::read_dictionary)?;
    let (thesaurus_source, thesaurus) =
        site.model(THESAURUS_FILE, plan.thesaurus.as_ref(), kept(&before.thesaurus), formats::read_thesaurus)?;

    let kept_language = Some(before.language.clone()).filter(|code| !code.is_empty());
    let language =
        plan.language.clone().or(kept_language).or(dictionary.language.clone()).or(thesaurus.language.clone());
    let same_corpus = old.filter(|old| excerpt.is_none() && keeps_corpus(plan, &old.manifest, language.as_deref()));
    // Deriving everything anew is what mends a damaged part.
    site.same_corpus = same_corpus.filter(|old| old.bundle.verify().is_ok());
    let ReadCorpus { corpus, items, .. } = match site.same_corpus {
        Some(old) => copy_corpus(&mut site.writer, old)?,
        None => corpus(&mut site, plan, language, excerpt)?,
    };
    let counts = count(&corpus, &dictionary, &thesaurus, items.len());
    if counts == Counts::default() && plan.vectors.is_none() && before.vectors.is_none() {
        refuse!("there is nothing to build from: no sentence, entry or concept was found");
    }
    site.writer.json(ITEMS, &items)?;
    site.writer.save(THESAURUS, &thesaurus, Packing::Deflated)?;

    let new_id = || if before.id.is_empty() { host.new_id() } else { before.id.clone() };
    let first_file = [&dictionary_source, &thesaurus_source].into_iter().flatten().map(|source| &source.name).next();
    let first_file = first_file.or(corpus.documents().first().map(|document| &document.file));
    let usual_name = first_file.and_then(|file| file.split(['/', '.']).next()).unwrap_or("Project");
    let manifest = Manifest {
        format: FORMAT,
        derived: DERIVED,
        id: plan.id.clone().unwrap_or_else(new_id),
        name: plan
            .name
            .clone()
            .unwrap_or_else(|| if old.is_some() { before.name.clone() } else { usual_name.to_owned() }),
        built: host.time(),
        language: corpus.language().code().to_owned(),
        corpus: corpus_files(&corpus),
        dictionary: dictionary_source,
        senses_by_frequency: plan.senses_by_frequency.unwrap_or(before.senses_by_frequency),
        thesaurus: thesaurus_source,
        embedding: plan.embedding.unwrap_or(before.embedding),
        excerpt: excerpt.is_some() || before.excerpt && !plan.replace_corpus,
        counts,
        ..Manifest::default()
    };
    let mut project = Project {
        manifest,
        bundle: None,
        entries: Entries::save(dictionary, &corpus, &mut site.writer)?,
        corpus,
        thesaurus: thesaurus.into(),
        items: items.into_iter().map(|(_, item)| item).collect::<Vec<_>>().into(),
        vectors: Vectors::default(),
        encoder: Lazy::default(),
        lookup: Default::default(),
    };
    project.build_encoder(plan, &mut site)?;
    project.build_vectors(plan, &mut site)?;
    project.manifest.warnings = site.warnings;
    Ok(Draft { project, writer: site.writer })
}

/// Whether a plan leaves the corpus as an old bundle has it, indexed as this release would.
fn keeps_corpus(plan: &Build, old: &Manifest, language: Option<&str>) -> bool {
    (INDEXED..=DERIVED).contains(&old.derived)
        && plan.corpus.is_empty()
        && !plan.replace_corpus
        && old.corpus.iter().all(|file| !plan.without.contains(&file.name))
        && primary_subtag(language.unwrap_or_default()) == old.language
}

/// Indexes nothing, so a browser can replace the dictionary beside a corpus that it could not have built.
fn copy_corpus(writer: &mut BundleWriter, old: &Stored) -> Result<ReadCorpus> {
    for start in ["sources/corpus/", "derived/corpus/", LEMMA_TABLE] {
        writer.copy(&old.bundle, start)?;
    }
    Ok(ReadCorpus { corpus: old.corpus()?, items: old.items()?, stated_language: None, warnings: Vec::new() })
}

/// Reads and stores the corpus, with the items and the lemma table that go with it.
fn corpus(
    site: &mut Site,
    plan: &Build,
    language: Option<String>,
    excerpt: Option<&FxHashSet<SentenceId>>,
) -> Result<ReadCorpus> {
    let replaced: FxHashSet<&str> =
        plan.without.iter().chain(plan.corpus.iter().map(|file| &file.name)).map(String::as_str).collect();
    let keeps = |file: &str, sentence| !replaced.contains(file) && excerpt.is_none_or(|kept| kept.contains(&sentence));
    let old = site.old.filter(|_| !plan.replace_corpus);
    let stored = old.map(|old| Text::open(&old.bundle, "corpus")).transpose()?;

    let (rules, table) = site.language(&primary_subtag(language.as_deref().unwrap_or_default()))?;
    let mut read =
        site.corpus(rules, stored.as_ref().map(|text| (text, &keeps as _)), &plan.corpus, plan.sentence_per_line)?;
    if language.is_none() && read.stated_language.is_some() {
        // Only reading the files told their language, and that changes how they are split.
        return corpus(site, plan, read.stated_language, excerpt);
    }
    if let Some(old) = old.filter(|_| excerpt.is_none()) {
        read.items.splice(..0, old.items()?.into_iter().filter(|(file, _)| !replaced.contains(file.as_str())));
    }
    if let Some(table) = table {
        site.writer.bytes(LEMMA_TABLE, &table, Packing::Stored)?;
    }
    site.warnings.append(&mut read.warnings);
    read.corpus.save(&mut site.writer, "corpus")?;
    Ok(read)
}

fn count(corpus: &Corpus, dictionary: &Dictionary, thesaurus: &Thesaurus, items: usize) -> Counts {
    Counts {
        words: corpus.vocabulary().word_count(),
        sentences: corpus.sentence_count(),
        documents: corpus.documents().len(),
        items,
        entries: dictionary.entries.len(),
        senses: dictionary.entries.iter().map(|entry| entry.senses.len()).sum(),
        concepts: thesaurus.concepts.len(),
        labels: thesaurus.concepts.iter().map(|concept| concept.labels.len()).sum(),
    }
}

fn corpus_files(corpus: &Corpus) -> Vec<CorpusFile> {
    let files = corpus.documents().chunk_by(|a, b| a.file == b.file);
    let file = |documents: &[crate::corpus::Document]| CorpusFile {
        name: documents[0].file.clone(),
        sentences: documents.iter().map(|document| document.sentences.len() as u32).sum(),
        words: documents.iter().map(|document| document.words).sum(),
    };
    files.map(file).collect()
}
