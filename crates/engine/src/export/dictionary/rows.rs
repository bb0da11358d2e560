//! Dictionaries as tables.

use super::Addition;
use crate::export::Original;
use crate::export::table::{Edited, list, table};
use crate::formats::Warnings;
use crate::formats::table::dictionary::{ROLES, read};
use crate::model::{Dictionary, Sense};
use crate::text::fold;
use itertools::Itertools;
use lemmary_api::{Quote, Result};
use unicode_normalization::UnicodeNormalization;

/// A table has no markup, so the citation follows in brackets.
fn cited(quote: &Quote) -> String {
    let (sentence, source) = (quote.sentence(), quote.source.to_string());
    if source.is_empty() { sentence } else { format!("{sentence} [{source}]") }
}

pub fn edit<'a>(bytes: &'a [u8], source: &Original, additions: &[Addition]) -> Result<Edited<'a>> {
    let mut edited = Edited::open(bytes, source, ROLES)?;
    let (_, layout) = read(&edited.original, &mut Warnings::default())?;
    let mut examples = Vec::new();
    for addition in additions {
        let rows = &layout[addition.entry];
        let row = addition.place.map_or_else(|| new_sense(&mut edited, rows, &addition.sense), |place| rows[place]);
        examples.extend(addition.quotes.iter().map(|quote| (row, cited(quote))));
    }
    if !examples.is_empty() {
        let column = edited.column("examples", "");
        edited.add_items(column, &examples);
    }
    Ok(edited)
}

fn new_sense(edited: &mut Edited, entry_rows: &[usize], sense: &Sense) -> usize {
    let first = entry_rows.iter().min().map(|&at| edited.original.rows[at].clone()).unwrap_or_default();
    let row = edited.new_row();
    for role in ["headword", "pos", "homograph"] {
        if let Some(column) = edited.original.column(role) {
            edited.set(row, column, first.raw(column).into());
        }
    }
    if let Some(column) = edited.original.column("sense") {
        edited.set(row, column, if sense.number.is_empty() { &sense.id } else { &sense.number }.clone());
    }
    let column = edited.column("definition", "");
    edited.set(row, column, sense.definition.clone());
    row
}

/// Any dictionary as our own table.
pub fn convert(dictionary: &Dictionary, additions: &[Addition], extension: &str) -> Result<Vec<u8>> {
    let by_entry = additions.iter().into_group_map_by(|addition| addition.entry);
    let mut homographs = rustc_hash::FxHashMap::<_, usize>::default();
    let mut rows = Vec::new();
    for (at, entry) in dictionary.entries.iter().enumerate() {
        let mut senses = entry.senses.clone();
        for addition in by_entry.get(&at).into_iter().flatten() {
            if addition.place.is_none() {
                senses.push(Sense { examples: Vec::new(), ..addition.sense.clone() });
            }
            let place = addition.place.unwrap_or(senses.len() - 1);
            senses[place].examples.extend(addition.quotes.iter().map(|quote| cited(quote)));
        }
        if senses.is_empty() {
            senses.push(Sense::default());
        }
        // Rows with the same headword, part of speech and number would be read as one entry.
        let copies = *homographs
            .entry((entry.headword.nfc().collect::<String>(), fold(entry.pos.trim_end_matches('.')), &entry.homograph))
            .and_modify(|copies| *copies += 1)
            .or_insert(1);
        let homograph = if copies > 1 {
            format!(
                "{}{copies}",
                if entry.homograph.is_empty() { String::new() } else { entry.homograph.clone() + "~" }
            )
        } else {
            entry.homograph.clone()
        };
        for Sense { id, parent, definition, examples, synonyms, related, .. } in &senses {
            let parent = parent.map(|parent| senses[parent].id.clone()).unwrap_or_default();
            let texts = [&entry.headword, &entry.pos, &homograph, id, &parent, definition].map(String::clone);
            rows.push(
                texts
                    .into_iter()
                    .chain([list("examples", examples), list("synonyms", synonyms), list("related", related)])
                    .collect(),
            );
        }
    }
    table(&ROLES.iter().map(|role| role.name).collect_vec(), &rows, extension)
}
