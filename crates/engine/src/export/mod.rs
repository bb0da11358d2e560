//! Writes sources back with the decisions applied. In a source's own format, only the additions differ.

mod dictionary;
mod json;
mod markup;
mod report;
mod splice;
mod table;
mod thesaurus;
mod xml;

pub use dictionary::{dictionary, dictionary_additions};
pub use report::list_of_changes;
pub use table::table;
pub use thesaurus::{thesaurus, thesaurus_additions};

use crate::formats::decode::unpack;
use crate::formats::{self, Format};
use lemmary_api::sources::TableOptions;
use lemmary_api::{Error, Result};
use std::borrow::Cow;
use std::io::Write;

/// A source as the user gave it.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub options: &'a TableOptions,
}

impl<'a> Original<'a> {
    fn open(&self) -> Result<(Cow<'a, [u8]>, Format)> {
        let bytes = unpack(self.bytes)?;
        let format = formats::recognise(self.name, &bytes)?;
        Ok((bytes, format))
    }

    /// The extension that stands for its own format.
    pub fn extension(&self) -> Result<String> {
        let named = formats::extension(self.name);
        Ok(if named.is_empty() { self.open()?.1.extensions().first().copied().unwrap_or("tsv").into() } else { named })
    }

    fn is_own(&self, format: Format, extension: &str) -> bool {
        extension == formats::extension(self.name) || format.extensions().contains(&extension)
    }
}

fn cannot_write(what: &str, extension: &str, choices: &str) -> Error {
    Error::new(format!("{what} cannot be written as .{extension}; use {choices}"))
}

/// For a bundle whose model is not what its source holds.
fn differs() -> Error {
    Error::new("the bundle is damaged: a source differs from what was read from it. Build the project again.")
}

pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(bytes)?;
    Ok(packer.finish()?)
}

/// word2vec's text format, in which a word has no spaces.
pub fn vectors<'a>(
    count: usize,
    dimensions: usize,
    rows: impl Iterator<Item = (&'a str, Vec<f32>)>,
) -> Result<Vec<u8>> {
    let mut out = format!("{count} {dimensions}\n").into_bytes();
    for (word, vector) in rows {
        out.extend(word.replace(char::is_whitespace, "_").bytes());
        for value in vector {
            // Five decimals are finer than the stored vectors, and whole numbers print much faster.
            let scaled = (value.abs() * 1e5).round() as u64;
            write!(out, " {}{}.{:05}", if value < 0.0 { "-" } else { "" }, scaled / 100_000, scaled % 100_000)?;
        }
        out.push(b'\n');
    }
    Ok(out)
}
