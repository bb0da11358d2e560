use crate::arguments::{TableArguments, one_of};
use crate::output::warn;
use crate::session::{Session, file};
use anyhow::Result;
use lemmary_api::sources::{Inspect, Inspection, SourceKind};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what a file is and what it holds
    Inspect {
        /// A dictionary, a thesaurus, a corpus file or word vectors
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// What to read the file as [default: what its content says]
        #[arg(long = "as", value_name = "KIND", value_parser = one_of(KINDS))]
        kind: Option<SourceKind>,
        #[command(flatten)]
        table: TableArguments,
    },
}

const KINDS: [(&str, SourceKind); 4] = [
    ("dictionary", SourceKind::Dictionary),
    ("thesaurus", SourceKind::Thesaurus),
    ("corpus", SourceKind::Corpus),
    ("vectors", SourceKind::Vectors),
];

impl Command {
    pub fn run(self) -> Result<()> {
        let Self::Inspect { file: path, json, kind, table } = self;
        let found =
            Session::new().call(Inspect { file: file(&path), kind, table: table.options(), most_words: None })?;
        if let Some(problem) = found.problem {
            return Err(problem.into());
        }
        let mut out = std::io::stdout().lock();
        let facts = facts(&found);
        if json {
            let fields = facts.into_iter().chain([("warnings".into(), json!(found.warnings))]);
            writeln!(out, "{}", Value::Object(fields.collect()))?;
        } else {
            for (name, value) in facts {
                writeln!(out, "{name:<10} {}", plain(&value))?;
            }
        }
        warn(found.warnings);
        Ok(())
    }
}

fn facts(found: &Inspection) -> Vec<(String, Value)> {
    let mut facts =
        vec![("kind", json!(found.kind)), ("format", json!(found.format)), ("language", json!(found.language))];
    facts.extend(found.counts.iter().map(|(name, count)| (name.as_str(), json!(count))));
    if let Some(table) = &found.table {
        let roles =
            table.columns.iter().zip(1..).filter_map(|(role, number)| Some(format!("{}={number}", role.as_ref()?)));
        facts.extend([
            ("sheet", json!(table.sheet)),
            ("header_row", json!(table.header_row)),
            ("columns", roles.collect()),
        ]);
    }
    facts.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name.to_owned(), value)).collect()
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
