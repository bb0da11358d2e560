//! Tables, messages and files.

use anyhow::{Context, Result, ensure};
use std::fmt::Display;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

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

/// A message that nobody reads any more is no reason to stop.
pub fn say(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}

pub fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|warning| say(format_args!("warning: {warning}")));
}

/// Where a command's result will go. It is checked before the work, which may take long.
pub struct Output<'a>(&'a Path);

impl<'a> Output<'a> {
    pub fn new(path: &'a Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        let name = path.display();
        ensure!(!path.is_dir(), "{name}: this is a folder; name a file to write");
        ensure!(folder_of(path).is_dir(), "{name}: its folder does not exist");
        if let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) {
            let is_input = inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real));
            ensure!(!is_input, "{name}: this is an input, which is never overwritten; name another file to write");
        }
        Ok(Self(path))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = match self.0 {
            path if path == "-" => std::io::stdout().write_all(bytes).and_then(|()| std::io::stdout().flush()),
            path if path.exists() && !path.is_file() => fs::write(path, bytes),
            path => replace(path, bytes),
        };
        written.with_context(|| format!("{} could not be written", self.0.display()))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a file whole or not at all, so that a failure never harms the one it would replace.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    // Created as any other file is, where a temporary one would be for its owner alone.
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
        draft.as_file().sync_all()?;
    }
    draft.persist(path).map(drop).map_err(|error| error.error)
}
