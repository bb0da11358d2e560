//! CSV and TSV. A cell that a spreadsheet would run gets an apostrophe, which our readers take off again.

use crate::export::splice::{Splice, encode};
use crate::formats::Warnings;
use crate::formats::decode::decode;
use crate::formats::table::Row;
use crate::formats::table::delimited::{Dialect, FORMULA_SIGNS, is_quoted_tsv};
use itertools::Itertools;
use std::borrow::Cow;

/// Whether a spreadsheet would take a cell for a formula, or a reader would take off its apostrophe.
fn needs_guard(cell: &str) -> bool {
    let is_number = cell.parse::<f64>().is_ok() && cell.ends_with(|c: char| c.is_ascii_digit());
    cell.trim_start_matches('\'').starts_with(FORMULA_SIGNS) && !is_number
}

/// Whether a user's own cell could do more in a spreadsheet than show an error, as the suffix *-ing* does.
fn could_run(cell: &str) -> bool {
    let calls = cell.chars().tuple_windows().any(|(name, next)| name.is_alphanumeric() && next == '(');
    needs_guard(cell) && (cell.starts_with(['=', '\'']) || calls || cell.contains('|') && cell.contains('!'))
}

fn write_cell(cell: &str, guarded: bool, Dialect { delimiter, quoted }: Dialect) -> Cow<'_, str> {
    let mut cell = if guarded { Cow::Owned(format!("'{cell}")) } else { Cow::Borrowed(cell) };
    let forbidden: &[char] = if quoted { &['\t'] } else { &['\t', '\r', '\n'] };
    if delimiter == b'\t' && cell.contains(forbidden) {
        cell = cell.replace(forbidden, " ").into();
    }
    // A spreadsheet set to another separator must not find the start of a cell inside this one.
    if quoted && cell.contains([delimiter as char, '"', '\r', '\n', ',', ';', '\t']) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}

fn lines(rows: &[&[String]], dialect: Dialect, end: &str) -> String {
    let delimiter = (dialect.delimiter as char).to_string();
    let line = |cells: &&[String]| {
        cells.iter().map(|cell| write_cell(cell, needs_guard(cell), dialect)).join(&delimiter) + end
    };
    rows.iter().map(line).collect()
}

/// As Excel writes it, with the mark by which Excel knows UTF-8.
pub fn csv(rows: &[&[String]]) -> String {
    "\u{feff}".to_owned() + &lines(rows, Dialect { delimiter: b',', quoted: true }, "\r\n")
}

/// Without quoting, unless the text's own quotation marks would be misread or would hide a formula.
pub fn tsv(rows: &[&[String]]) -> String {
    let plain = lines(rows, Dialect { delimiter: b'\t', quoted: false }, "\n");
    let hides_formula =
        rows.iter().copied().flatten().any(|cell| cell.starts_with('"') && could_run(cell.trim_start_matches('"')));
    if hides_formula || is_quoted_tsv(&plain) {
        lines(rows, Dialect { delimiter: b'\t', quoted: true }, "\n")
    } else {
        plain
    }
}

/// The source with its changed rows written anew, and its new rows at the end.
pub fn edit(bytes: &[u8], dialect: Dialect, old: &[Row], new: &[Row]) -> Vec<u8> {
    let source = decode(bytes, &mut Warnings::default());
    let text = &*source.text;
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let delimiter = (dialect.delimiter as char).to_string();
    let end = old.last().map_or(0, |row| row.bytes.end);
    let mut splice = Splice::new(text);
    for (at, row) in new.iter().enumerate() {
        let was = old.get(at);
        let is_guarded = |column, cell: &str| match was.filter(|was| !was.raw(column).is_empty()) {
            Some(was) => {
                could_run(cell)
                    || needs_guard(cell) && text[was.bytes.clone()].contains(&format!("'{}", was.raw(column)))
            }
            // A new sense repeats its entry's headword.
            None if needs_guard(cell) && old.iter().any(|row| row.raw(column) == cell) => could_run(cell),
            None => needs_guard(cell),
        };
        let line = || {
            row.cells
                .iter()
                .enumerate()
                .map(|(column, cell)| write_cell(cell, is_guarded(column, cell), dialect))
                .join(&delimiter)
        };
        match was {
            Some(was) if was.cells == row.cells && !row.cells.iter().any(|cell| could_run(cell)) => {}
            Some(was) => splice.replace(was.bytes.clone(), line()),
            None => splice.replace(end..end, [line_end, &line()].concat()),
        }
    }
    encode(&splice.into_text(), &source)
}
