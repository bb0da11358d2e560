//! Says what a file is and what it holds.

use super::corpus::concordance;
use super::decode::{PIECE_BYTES, Stream, decode};
use super::table::{self, Role, Table};
use super::{Format, Warnings, corpus, reading, recognise, vectors};
use crate::model::Passage;
use crate::text::{Language, is_word};
use lemmary_api::sources::{Inspection, SourceKind, TableOptions, TablePreview};
use lemmary_api::{Error, Result, refuse};
use std::io::Read;

const PREVIEW_ROWS: usize = 8;

/// `kind` is what the user takes the file for. Counting a corpus or vectors stops at `most` words.
pub fn inspect(
    name: &str,
    input: &mut dyn Read,
    kind: Option<SourceKind>,
    options: &TableOptions,
    most: u64,
) -> Result<Inspection> {
    let read = reading(name, |warnings| {
        let stream = Stream::open(input)?;
        if stream.head.trim_ascii().is_empty() {
            refuse!("it is empty");
        }
        let format = recognise(name, &stream.head)?;
        let kind = kind.or_else(|| kind_of_roles(options).filter(|_| format.may_be_table())).or(format.kind());
        let mut found = Inspection {
            kind: kind.unwrap_or(SourceKind::Corpus),
            format: format.name().into(),
            language: None,
            counts: Vec::new(),
            complete: true,
            warnings: Vec::new(),
            table: None,
            problem: None,
        };
        match kind {
            Some(SourceKind::Corpus) => count_corpus(name, stream, format, most, &mut found, warnings)?,
            Some(SourceKind::Vectors) => count_vectors(stream, format, most, &mut found, warnings)?,
            _ => {
                let bytes = stream.into_bytes()?;
                found.kind = kind.map_or_else(|| kind_of_table(&bytes, format, options), Ok)?;
                if found.kind == SourceKind::Corpus {
                    count_corpus(name, Stream::open(&mut &bytes[..])?, format, most, &mut found, warnings)?;
                } else {
                    count_whole(name, &bytes, format, options, &mut found, warnings)?;
                }
            }
        }
        Ok(found)
    })?;
    Ok(Inspection { warnings: read.warnings, ..read.value })
}

/// The kind that the roles which the user named belong to.
fn kind_of_roles(options: &TableOptions) -> Option<SourceKind> {
    let names = |roles: &[&str]| options.columns.iter().any(|(role, _)| roles.contains(&role.as_str()));
    names(&["headword"])
        .then_some(SourceKind::Dictionary)
        .or(names(&["label", "level"]).then_some(SourceKind::Thesaurus))
}

fn kind_of_table(bytes: &[u8], format: Format, options: &TableOptions) -> Result<SourceKind> {
    let options = TableOptions { columns: Vec::new(), ..options.clone() };
    let top = decode(&bytes[..bytes.len().min(PIECE_BYTES)], &mut Warnings::default()).text;
    let open = |roles| match format {
        Format::Xlsx => Table::open(bytes, roles, &options, &mut Warnings::default()),
        _ => Ok(Table::sample(&top, roles).unwrap_or_default()),
    };
    if concordance::recognise(&open(concordance::ROLES)?) {
        return Ok(SourceKind::Corpus);
    }
    let fit = |table: Table, main: &[&str]| {
        (table.header.is_some(), main.iter().any(|role| table.column(role).is_some()), table.columns.len())
    };
    let as_dictionary = fit(open(table::dictionary::ROLES)?, &["headword"]);
    let as_thesaurus = fit(open(table::thesaurus::ROLES)?, &["label", "level"]);
    Ok(if as_thesaurus > as_dictionary { SourceKind::Thesaurus } else { SourceKind::Dictionary })
}

fn named(names: [&str; 2], counts: [u64; 2]) -> Vec<(String, u64)> {
    names.into_iter().map(str::to_owned).zip(counts).collect()
}

fn count_whole(
    name: &str,
    bytes: &[u8],
    format: Format,
    options: &TableOptions,
    found: &mut Inspection,
    warnings: &mut Warnings,
) -> Result<()> {
    let (roles, names, counted) = if found.kind == SourceKind::Dictionary {
        let read = super::dictionary_in(bytes, format, options, warnings);
        (
            table::dictionary::ROLES,
            ["entries", "senses"],
            read.map(|(dictionary, counts)| (dictionary.language, counts)),
        )
    } else {
        let read = super::thesaurus_in(bytes, format, options, warnings).map(|thesaurus| {
            let labels = thesaurus.concepts.iter().map(|concept| concept.labels.len()).sum();
            (thesaurus.language, [thesaurus.concepts.len(), labels])
        });
        (table::thesaurus::ROLES, ["concepts", "labels"], read)
    };
    if format.may_be_table() {
        found.format = if format == Format::Xlsx { format } else { Format::Delimited }.name().into();
        found.table = Some(preview(&Table::open(bytes, roles, options, &mut Warnings::default())?, roles));
    }
    match counted {
        Ok((language, counts)) => {
            (found.language, found.counts) = (language, named(names, counts.map(|count| count as u64)))
        }
        Err(problem) if found.table.is_some() => found.problem = Some(problem.in_file(name)),
        Err(error) => return Err(error),
    }
    Ok(())
}

fn preview(table: &Table, roles: &[Role]) -> TablePreview {
    let shown = table.rows.iter().take(table.header.unwrap_or(0) + PREVIEW_ROWS);
    let role = |at| table.columns.iter().find(|column| column.at == at).map(|column| column.role.clone());
    TablePreview {
        sheets: table.sheets.clone(),
        sheet: table.sheet.clone(),
        header_row: table.header.map_or(0, |at| table.rows[at].number as u32),
        rows: shown.map(|row| (row.number as u32, row.cells.clone())).collect(),
        row_count: table.body().count() as u64,
        columns: (0..table.width()).map(role).collect(),
        roles: roles.iter().map(|role| (role.name.into(), role.repeats)).collect(),
    }
}

/// Ends a reading once it has counted enough.
fn stop_at(count: u64, most: u64, complete: &mut bool) -> Result<()> {
    *complete = count <= most;
    if *complete { Ok(()) } else { Err(Error::new("counted enough")) }
}

fn count_corpus(
    name: &str,
    stream: Stream,
    format: Format,
    most: u64,
    found: &mut Inspection,
    warnings: &mut Warnings,
) -> Result<()> {
    let language = Language::new("", None);
    let (mut sentences, mut tokens) = (0, 0);
    let words = |text: &str| language.split(text).filter(|word| is_word(word)).count();
    let mut count = |passage| {
        let (more_sentences, more_tokens) = match passage {
            Passage::Document(_) => (0, 0),
            Passage::Prose(text) | Passage::Lines(text) => {
                (text.lines().map(|line| language.sentences(line).len()).sum(), words(&text))
            }
            Passage::Annotated(words) => (1, words.len()),
            Passage::Item(item) => (1, words(&item.quote.sentence())),
        };
        (sentences, tokens) = (sentences + more_sentences as u64, tokens + more_tokens as u64);
        stop_at(tokens, most, &mut found.complete)
    };
    match corpus::read(name, stream, format, false, &mut count, warnings) {
        Err(error) if found.complete => return Err(error),
        stated => found.language = stated.unwrap_or_default(),
    }
    found.counts = named(["sentences", "tokens"], [sentences, tokens]);
    Ok(())
}

fn count_vectors(
    stream: Stream,
    format: Format,
    most: u64,
    found: &mut Inspection,
    warnings: &mut Warnings,
) -> Result<()> {
    let (mut words, mut dimensions) = (0, 0);
    let mut count = |_: &str, vector: &[f32]| {
        (words, dimensions) = (words + 1, vector.len() as u64);
        // A vector takes about as long to read as ten words of text.
        stop_at(words, most / 10, &mut found.complete)
    };
    match vectors::read(stream, format, &mut count, warnings) {
        Err(error) if found.complete => return Err(error),
        _ => found.counts = named(["words", "dims"], [words, dimensions]),
    }
    Ok(())
}
