//! What every command needs: a workbench, users' files, and a way to print.

use crate::host::Machine;
use anyhow::{Context, Result};
use lemmary_api::journal::AddJournal;
use lemmary_api::project::File;
use lemmary_api::sources::TableOptions;
use lemmary_api::{Answer, Call};
use lemmary_engine::handlers::Workbench;
use lemmary_engine::project::Host;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Session {
    pub workbench: Workbench,
    machine: Arc<Machine>,
}

impl Session {
    /// A session with no project open.
    pub fn new() -> Self {
        let machine = Arc::new(Machine::default());
        Self { workbench: Workbench::new(machine.clone(), "command-line"), machine }
    }

    pub fn open(project: &Path) -> Result<Self> {
        let (mut session, bundle) = (Self::new(), file(project));
        if session.workbench.open(&bundle.handle, session.machine.open(&bundle)?)?.is_some() {
            session.machine.clear_progress();
            let path = project.display();
            warn([format!(
                "{path} was indexed by another release, and so anew. To do that once: lemmary build --update {path} -o {path}"
            )]);
        }
        Ok(session)
    }

    /// Takes in the decisions of these journals.
    pub fn with_journals(mut self, journals: &[PathBuf]) -> Result<Self> {
        for journal in journals {
            warn(self.call(AddJournal { file: file(journal) })?.damage);
        }
        Ok(self)
    }

    pub fn call<C: Call>(&mut self, call: C) -> Result<C::Reply>
    where
        Workbench: Answer<C>,
    {
        let reply = self.workbench.answer(call);
        self.machine.clear_progress();
        Ok(reply?)
    }

    /// The named columns of an input table, the optional ones last.
    pub fn rows(&self, path: &Path, required: &[&str], optional: &[&str]) -> Result<Vec<Vec<String>>> {
        let (host, table): (&dyn Host, _) = (&*self.machine, file(path));
        Ok(lemmary_engine::formats::read_rows(&table.handle, &host.read(&table)?, required, optional)?)
    }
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

/// A file named without its folders, which have no place in a bundle that is passed on.
pub fn file(path: &Path) -> File {
    let name = path.file_name().unwrap_or(path.as_os_str());
    File { handle: path.to_string_lossy().into_owned(), name: name.to_string_lossy().into_owned() }
}

/// Prints a table as TSV. A tab or a line end inside a cell becomes a space.
pub fn print_table<Row: IntoIterator<Item: AsRef<str>>>(
    header: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    writeln!(out, "{}", header.join("\t"))?;
    let mut line = Vec::new();
    for row in rows {
        line.clear();
        for cell in row {
            line.extend(
                cell.as_ref().bytes().map(|byte| if matches!(byte, b'\t' | b'\n' | b'\r') { b' ' } else { byte }),
            );
            line.push(b'\t');
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}

pub fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|warning| eprintln!("warning: {warning}"));
}

/// Writes a file whole or not at all, so that a failure never harms the one it would replace.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Created as any other file is, where a temporary one would be for its owner alone.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("{} could not be written", path.display()))
}
