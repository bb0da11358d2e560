//! Arguments that several commands share.

use crate::session::Session;
use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use lemmary_api::sources::TableOptions;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Bundle {
    /// The project's bundle
    #[arg(id = "bundle", value_name = "P")]
    pub path: PathBuf,
}

impl Bundle {
    pub fn open(&self) -> Result<Session> {
        Session::open(&self.path)
    }
}

/// A bundle with the decisions made on it.
#[derive(clap::Args)]
pub struct Project {
    #[command(flatten)]
    pub bundle: Bundle,
    /// A journal whose decisions and settings apply; may be repeated
    #[arg(long, value_name = "FILE")]
    pub journal: Vec<PathBuf>,
}

impl Project {
    pub fn open(&self) -> Result<Session> {
        self.bundle.open()?.with_journals(&self.journal)
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.journal.iter().chain([&self.bundle.path])
    }
}

/// Takes one of these names for its value.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (impl Into<PossibleValue>, T)>,
) -> impl TypedValueParser<Value = T> {
    let (names, values): (Vec<PossibleValue>, Vec<T>) =
        choices.into_iter().map(|(name, value)| (name.into(), value)).unzip();
    PossibleValuesParser::new(names.clone()).try_map(move |chosen| {
        names.iter().position(|name| name.get_name() == chosen).map(|at| values[at]).context("it is no choice")
    })
}

/// How to read a dictionary or thesaurus that is kept as a table.
#[derive(clap::Args)]
#[command(next_help_heading = "Tables")]
pub struct TableArguments {
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The row of the header, or 0 if there is none
    #[arg(long, value_name = "NUMBER")]
    header_row: Option<u32>,
    /// The column that has a role, such as headword=Lemma or definition=3
    #[arg(long, value_name = "ROLE=HEADER|NUMBER", value_parser = role_and_column)]
    column: Vec<(String, String)>,
}

fn role_and_column(text: &str) -> Result<(String, String)> {
    let (role, column) = text.split_once('=').context("write it as ROLE=HEADER or ROLE=NUMBER")?;
    Ok((role.to_owned(), column.to_owned()))
}

impl TableArguments {
    pub fn options(&self) -> TableOptions {
        TableOptions { sheet: self.sheet.clone(), header_row: self.header_row, columns: self.column.clone() }
    }
}
