use crate::session::{Session, warn, write_file};
use anyhow::Result;
use lemmary_api::project::{Export, Exported};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's bundle
    #[arg(value_name = "P")]
    project: PathBuf,
    what: What,
    /// The file to write, in the format of its extension; the source's own extension means its own format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A journal whose decisions to apply
    #[arg(long, value_name = "FILE")]
    journal: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    Dictionary,
    Thesaurus,
    /// The word vectors behind `similar`
    Vectors,
    /// A table of every labelled sentence
    Labels,
    /// Only what the decisions add to the dictionary
    DictionaryAdditions,
    /// Only what the decisions add to the thesaurus
    ThesaurusAdditions,
    /// A readable list of what the decisions change
    Changes,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let what = match self.what {
            What::Dictionary => Exported::Dictionary,
            What::Thesaurus => Exported::Thesaurus,
            What::Vectors => Exported::Vectors,
            What::Labels => Exported::Labels,
            What::DictionaryAdditions => Exported::DictionaryAdditions,
            What::ThesaurusAdditions => Exported::ThesaurusAdditions,
            What::Changes => Exported::Changes,
        };
        let extension = self.output.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let download = Session::open(&self.project)?.with_journals(&self.journal)?.call(Export { what, extension })?;
        write_file(&self.output, &download.bytes)?;
        warn(download.notes);
        Ok(())
    }
}
