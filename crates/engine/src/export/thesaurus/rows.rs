//! Thesauri as tables.

use super::revised::{Fact, Revised};
use crate::export::Original;
use crate::export::table::{Edited, list, table};
use crate::formats::Warnings;
use crate::formats::table::thesaurus::{ROLES, levels, read};
use crate::model::{Concept, LabelKind, NoteKind, Thesaurus};
use itertools::Itertools;
use lemmary_api::Result;
use std::collections::BTreeMap;

struct Editor<'a, 'r> {
    edited: Edited<'a>,
    revised: &'r Revised,
    /// The columns of a table whose rows are paths.
    levels: Vec<usize>,
    /// The row of each concept that has one.
    rows: Vec<Option<usize>>,
}

pub fn edit<'a>(bytes: &'a [u8], source: &Original, revised: &Revised) -> Result<Edited<'a>> {
    let edited = Edited::open(bytes, source, ROLES)?;
    let (_, mut rows) = read(&edited.original, &mut Warnings::default())?;
    rows.resize(revised.thesaurus.concepts.len(), None);
    let levels = levels(&edited.original).iter().map(|column| column.at).collect();
    let mut editor = Editor { edited, revised, levels, rows };
    let mut items = BTreeMap::<_, Vec<_>>::new();
    for &(at, ref fact) in &revised.facts {
        let (role, language, concept, item) = match *fact {
            Fact::Concept => {
                editor.row(at);
                continue;
            }
            Fact::Label(ref label) if label.kind == LabelKind::Preferred => continue,
            Fact::Label(ref label) if label.kind == LabelKind::Hidden => {
                ("hidden", &*label.language, at, label.text.clone())
            }
            Fact::Label(ref label) => ("synonyms", &*label.language, at, label.text.clone()),
            Fact::Related(other) => ("related", "", at, editor.reference(other)),
            Fact::Broader(other) if editor.add_path(at, other) => continue,
            Fact::Broader(other) if editor.lists_children() => ("narrower", "", other, editor.reference(at)),
            Fact::Broader(other) => ("broader", "", at, editor.reference(other)),
        };
        items.entry(editor.edited.column(role, language)).or_default().push((editor.row(concept), item));
    }
    items.iter().for_each(|(&column, items)| editor.edited.add_items(column, items));
    Ok(editor.edited)
}

impl Editor<'_, '_> {
    fn concept(&self, at: usize) -> &Concept {
        &self.revised.thesaurus.concepts[at]
    }

    fn name(&self, at: usize) -> String {
        self.concept(at).name(&self.revised.language).to_owned()
    }

    /// A new concept's id is an IRI if those of the table are.
    fn id(&self, at: usize) -> String {
        let first = &self.concept(0).id;
        let namespace = first.rfind(['/', '#']).filter(|_| first.contains("://")).map_or("", |end| &first[..=end]);
        [namespace, &self.concept(at).id].concat()
    }

    /// How a link names a concept: by id where the table has ids, else by label.
    fn reference(&self, at: usize) -> String {
        let table = &self.edited.original;
        match self.rows[at].and_then(|row| table.rows.get(row)).map(|row| table.cell(row, "id")) {
            Some(id) if !id.is_empty() => id.into(),
            None if at >= self.revised.old && table.column("id").is_some() => self.id(at),
            _ => self.name(at),
        }
    }

    fn lists_children(&self) -> bool {
        self.edited.original.column("narrower").is_some() && self.edited.original.column("broader").is_none()
    }

    /// From the top down to a concept, by its first broader concepts, if the levels can hold that.
    fn path(&self, at: usize) -> Option<Vec<usize>> {
        let upward = std::iter::successors(Some(at), |&at| self.concept(at).broader.first().copied());
        let path = upward.take(self.levels.len() + 1).collect_vec();
        (path.len() <= self.levels.len()).then(|| path.into_iter().rev().collect())
    }

    fn path_row(&mut self, path: &[usize]) -> usize {
        let row = self.edited.new_row();
        for (level, &concept) in path.iter().enumerate() {
            self.edited.set(row, self.levels[level], self.name(concept));
        }
        row
    }

    /// States a link as a path, and says whether the table has the levels for it.
    fn add_path(&mut self, narrower: usize, broader: usize) -> bool {
        let Some(mut path) = self.path(broader).filter(|path| path.len() < self.levels.len()) else { return false };
        path.push(narrower);
        // A new concept's own row is already its first path.
        if narrower < self.revised.old || self.path(narrower).as_ref() != Some(&path) {
            self.path_row(&path);
        }
        true
    }

    /// A concept's row, which is added if it has none.
    fn row(&mut self, at: usize) -> usize {
        if let Some(row) = self.rows[at] {
            return row;
        }
        let row = if self.levels.is_empty() {
            self.labelled_row(at)
        } else {
            self.path_row(&self.path(at).unwrap_or(vec![at]))
        };
        if let Some(column) = self.edited.original.column("id").filter(|_| at >= self.revised.old) {
            self.edited.set(row, column, self.id(at));
        }
        *self.rows[at].insert(row)
    }

    fn labelled_row(&mut self, at: usize) -> usize {
        let row = self.edited.new_row();
        let language = self.concept(at).labels[0].language.clone();
        let column = self.edited.column("label", &language);
        self.edited.set(row, column, self.name(at));
        let table = &self.edited.original;
        // At the depth of the first row, it stands under none of the rows above it.
        let depth = table
            .column("depth")
            .or(table.column("level"))
            .zip(table.body().next())
            .map(|(column, (_, first))| (column, first.raw(column).to_owned()));
        for (column, text) in depth.into_iter().chain(table.column("language").map(|column| (column, language))) {
            self.edited.set(row, column, text);
        }
        row
    }
}

/// Any thesaurus as our own table, with a set of columns for each language.
pub fn convert(thesaurus: &Thesaurus, extension: &str) -> Result<Vec<u8>> {
    let concepts = &thesaurus.concepts;
    let texts = |concept: &Concept| {
        let preferred = concept.labels.iter().enumerate().filter(|(_, label)| label.kind == LabelKind::Preferred);
        let first = preferred.unique_by(|(_, label)| &label.language).map(|(at, _)| at).collect_vec();
        let labels = concept.labels.iter().enumerate().map(|(at, label)| {
            let role = if first.contains(&at) {
                (0, "label")
            } else if label.kind == LabelKind::Hidden {
                (2, "hidden")
            } else {
                (1, "synonyms")
            };
            ((label.language.clone(), role), label.text.clone())
        });
        let notes = concept.notes.iter().map(|note| {
            (
                (
                    note.language.clone(),
                    if note.kind == NoteKind::Definition { (3, "definition") } else { (4, "note") },
                ),
                note.text.clone(),
            )
        });
        labels.chain(notes).into_group_map()
    };
    let cells = concepts.iter().map(texts).collect_vec();
    let columns = cells.iter().flat_map(|cells| cells.keys()).unique().sorted().collect_vec();
    let names = columns
        .iter()
        .map(|(language, (_, role))| if language.is_empty() { role.to_string() } else { format!("{role}@{language}") })
        .collect_vec();
    let header = ["id"].into_iter().chain(names.iter().map(String::as_str)).chain(["broader", "related"]).collect_vec();
    let row = |(concept, cells): (&Concept, &std::collections::HashMap<_, Vec<String>>)| {
        let cell = |column: &&(String, (u8, &'static str))| match (cells.get(*column), column.1.1) {
            (Some(items), "synonyms" | "hidden") => list("synonyms", items),
            (items, _) => items.map(|texts| texts.join(" ")).unwrap_or_default(),
        };
        let links = [&concept.broader, &concept.related]
            .map(|others| list("related", &others.iter().map(|&at| &concepts[at].id).collect_vec()));
        [concept.id.clone()].into_iter().chain(columns.iter().map(cell)).chain(links).collect()
    };
    table(&header, &concepts.iter().zip(&cells).map(row).collect_vec(), extension)
}
