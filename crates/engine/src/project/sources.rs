//! Reads the sources of a build, each from a new file or from the bundle that is being updated.

use super::meter::{Forecast, Meter, Metered};
use super::{Host, Stored};
use crate::bundle::{BundleWriter, Packing};
use crate::corpus::{Corpus, CorpusBuilder, SentenceId, Text};
use crate::formats::{self, Reading};
use crate::model::{Item, Passage};
use crate::text::{Language, LemmaTable};
use lemmary_api::Result;
use lemmary_api::project::{File, Source, TableFile};
use lemmary_api::sources::TableOptions;
use std::cell::Cell;
use std::sync::Arc;

type Reader<T> = fn(&str, &[u8], &TableOptions) -> Result<Reading<T>>;

/// Whether a stored sentence, of the file named, goes into the new corpus.
type Keeps<'a> = &'a dyn Fn(&str, SentenceId) -> bool;

/// A build under way.
pub(super) struct Site<'a> {
    pub host: &'a dyn Host,
    pub old: Option<&'a Stored>,
    /// The old bundle, if its corpus goes into the new one as it is.
    pub same_corpus: Option<&'a Stored>,
    pub writer: BundleWriter,
    pub warnings: Vec<String>,
}

/// A corpus with what its files held besides text.
pub(super) struct ReadCorpus {
    pub corpus: Corpus,
    /// Each with the name of its file.
    pub items: Vec<(String, Item)>,
    pub stated_language: Option<String>,
    pub warnings: Vec<String>,
}

impl Site<'_> {
    /// Reads the dictionary or the thesaurus, and stores its file as `part`.
    pub fn model<T: Default>(
        &mut self,
        part: &str,
        new: Option<&TableFile>,
        kept: Option<Source>,
        read: Reader<T>,
    ) -> Result<(Option<Source>, T)> {
        let found = match (new, kept.zip(self.old)) {
            (Some(new), _) => {
                Some((Source { name: new.file.name.clone(), table: new.table.clone() }, self.host.read(&new.file)?))
            }
            (None, Some((source, old))) => Some((source, old.bundle.bytes(part)?)),
            (None, None) => None,
        };
        let mut model = T::default();
        if let Some((source, bytes)) = &found {
            self.host.progress(&format!("Reading {}", source.name), 0.0);
            let reading = read(&source.name, bytes, &source.table)?;
            self.warnings.extend(named(&source.name, reading.warnings));
            self.writer.bytes(part, bytes, Packing::Deflated)?;
            model = reading.value;
        }
        Ok((found.map(|(source, _)| source), model))
    }

    /// A language with the bytes of its lemma table. An updated bundle keeps its own, so that its lemmas stay as they were.
    pub fn language(&self, code: &str) -> Result<(Arc<Language>, Option<Vec<u8>>)> {
        let table = match self.old.filter(|old| old.manifest.language == code) {
            Some(old) => old.lemma_table()?,
            None => Language::WITH_TABLES.contains(&code).then(|| self.host.lemma_table(code)).transpose()?,
        };
        Ok((Arc::new(Language::new(code, table.clone().map(LemmaTable::open).transpose()?)), table))
    }

    /// Indexes the sentences of a stored corpus that are kept, and then the new files.
    pub fn corpus(
        &self,
        language: Arc<Language>,
        stored: Option<(&Text, Keeps)>,
        files: &[File],
        sentence_per_line: bool,
    ) -> Result<ReadCorpus> {
        let mut builder = CorpusBuilder::new(language, self.host.word_limit());
        if let Some((text, keeps)) = stored {
            for document in text.documents() {
                self.host.progress("Reading the stored corpus", 0.0);
                builder.begin_file(&document.file);
                let mut next = None;
                for sentence in document.sentences.clone().filter(|&sentence| keeps(&document.file, sentence)) {
                    // Sentences with a gap between them are no context for each other.
                    if next.replace(sentence + 1) != Some(sentence) {
                        builder.add(Passage::Document(document.citation.clone()))?;
                    }
                    builder.add(text.passage(sentence)?)?;
                }
            }
        }
        let sizes = files.iter().map(|file| Ok(self.host.open_sized(file)?.1)).collect::<Result<Vec<u64>>>()?;
        let meter = Meter { host: self.host, read: Cell::new(0), total: sizes.iter().sum() };
        let (mut items, mut stated_language, mut warnings) = (Vec::new(), None, Vec::new());
        for (file, size) in files.iter().zip(sizes) {
            builder.begin_file(&file.name);
            let mut forecast = Forecast::new(builder.words(), meter.read.get() + size, self.host.word_limit() / 20);
            let mut input = Metered { input: self.host.open(file)?, meter: &meter };
            let reading = formats::read_corpus(&file.name, &mut input, sentence_per_line, &mut |passage| {
                if let Passage::Item(item) = &passage {
                    items.push((file.name.clone(), item.clone()));
                }
                builder.expect(forecast.update(builder.words(), meter.read.get()))?;
                builder.add(passage)
            })?;
            stated_language = stated_language.or(reading.value);
            warnings.extend(named(&file.name, reading.warnings));
        }
        let corpus = builder.finish(&|stage, done| self.host.progress(stage, done))?;
        Ok(ReadCorpus { corpus, items, stated_language, warnings })
    }
}

fn named(file: &str, warnings: Vec<String>) -> impl Iterator<Item = String> {
    warnings.into_iter().map(move |warning| format!("{file}: {warning}"))
}
