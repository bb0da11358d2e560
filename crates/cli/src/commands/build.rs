use crate::hub;
use crate::session::{Session, TableArguments, file, warn, write_file};
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lemmary_api::project::{Build, EncoderFiles, File, SecondLanguage, TableFile};
use lemmary_api::words::Embedding;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(clap::Args)]
pub struct Arguments {
    /// The bundle to write
    #[arg(short, long, value_name = "P")]
    output: PathBuf,
    /// The working language, such as en or nl [default: the one that the files state]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// The project's name, as the app shows it
    #[arg(long)]
    name: Option<String>,
    /// A bundle that gives the project's id, and whatever is not named anew
    #[arg(long, value_name = "OLD")]
    update: Option<PathBuf>,
    /// A fixed project id, for a script that builds the same project from scratch each time
    #[arg(long, conflicts_with = "update")]
    id: Option<String>,
    /// Files, folders or .gz files of text
    #[arg(long, value_name = "PATH", num_args = 1..)]
    corpus: Vec<PathBuf>,
    /// With --update: add to the corpus rather than replace it
    #[arg(long, requires = "update")]
    keep_corpus: bool,
    /// Each line of plain text is one sentence
    #[arg(long)]
    sentence_per_line: bool,
    /// TEI, DMLex, WN-LMF, LIFT or a table
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Entries list their common senses first
    #[arg(long)]
    senses_by_frequency: bool,
    /// SKOS, TBX or a table
    #[arg(long, value_name = "FILE")]
    thesaurus: Option<PathBuf>,
    /// Word vectors to import, in word2vec, GloVe or fastText's text format
    #[arg(long, value_name = "FILE", conflicts_with = "embedding")]
    vectors: Option<PathBuf>,
    /// How to make word vectors from the corpus [default: svd]
    #[arg(long, value_parser = embeddings())]
    embedding: Option<Embedding>,
    /// A sentence encoder: the name of a Hugging Face model, or its folder
    #[arg(long, value_name = "HUB_NAME|FOLDER")]
    encoder: Option<String>,
    /// A second language, in which to find each word's neighbours
    #[arg(long, value_name = "CODE", requires_all = ["second_corpus", "word_list"])]
    second_lang: Option<String>,
    /// The corpus of the second language
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "second_lang")]
    second_corpus: Vec<PathBuf>,
    /// Two columns: a word of the working language, and its translation
    #[arg(long, value_name = "FILE", requires = "second_lang")]
    word_list: Option<PathBuf>,
    /// Work out the review queues and the encoder's vectors now, so that the app need not
    #[arg(long)]
    precompute: bool,
    #[command(flatten)]
    table: TableArguments,
}

fn embeddings() -> impl TypedValueParser<Value = Embedding> {
    PossibleValuesParser::new(["svd", "skipgram", "cbow", "graph"]).try_map(|name| serde_json::from_value(name.into()))
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let table_file = |path: &PathBuf| TableFile { file: file(path), table: self.table.options() };
        let encoder = self.encoder.as_ref().map(|model| {
            let name = if Path::new(model).is_dir() { file(Path::new(model)).name } else { model.clone() };
            hub::model_files(model).map(|paths| EncoderFiles { name, files: paths.map(|path| file(&path)) })
        });
        let second_language = self.second_lang.clone().zip(self.word_list.as_ref()).map(|(language, word_list)| {
            files_under(&self.second_corpus).map(|corpus| SecondLanguage {
                language,
                corpus,
                word_list: file(word_list),
            })
        });
        let built = Session::new().call(Build {
            update: self.update.as_deref().map(file),
            id: self.id.clone(),
            name: self.name.clone(),
            language: self.lang.clone(),
            corpus: files_under(&self.corpus)?,
            sentence_per_line: self.sentence_per_line,
            without: Vec::new(),
            replace_corpus: !self.corpus.is_empty() && !self.keep_corpus,
            dictionary: self.dictionary.as_ref().map(table_file),
            senses_by_frequency: self.senses_by_frequency.then_some(true),
            thesaurus: self.thesaurus.as_ref().map(table_file),
            vectors: self.vectors.as_deref().map(file),
            embedding: self.embedding,
            encoder: encoder.transpose()?,
            second_language: second_language.transpose()?,
            precompute: self.precompute,
        })?;
        write_file(&self.output, &built.bundle)?;
        warn(built.manifest.warnings);
        let (counts, megabytes) = (built.manifest.counts, built.bundle.len() as f64 / 1e6);
        eprintln!(
            "{}: {} words, {} entries, {} concepts, {megabytes:.1} MB",
            self.output.display(),
            counts.words,
            counts.entries,
            counts.concepts
        );
        Ok(())
    }
}

/// The files named, and those in the folders named, in the order of their names and without hidden ones.
fn files_under(paths: &[PathBuf]) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for path in paths {
        let (before, top) = (files.len(), file(path).name);
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let is_hidden =
            |name: &str| name.starts_with('.') || name.starts_with("~$") || matches!(name, "Thumbs.db" | "desktop.ini");
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())) {
            let entry = entry?;
            if !entry.file_type().is_dir() {
                let inner = entry.path().strip_prefix(path)?.iter().map(|part| part.to_string_lossy().into_owned());
                let name = [top.clone()].into_iter().chain(inner).collect::<Vec<_>>().join("/");
                files.push(File { name, ..file(entry.path()) });
            }
        }
        ensure!(files.len() > before, "{}: the folder holds no files", path.display());
    }
    Ok(files)
}
