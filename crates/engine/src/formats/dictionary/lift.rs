//! LIFT, as FieldWorks and WeSay write it.

use super::{Located, is_synonymy};
use crate::formats::Warnings;
use crate::formats::flaws::{DANGLING, commonest_language};
use crate::formats::xml::{Element, texts};
use crate::model::{Entry, Sense};
use itertools::Itertools;
use roxmltree::{Node, NodeId};
use rustc_hash::FxHashMap;

struct Reader<'a, 'w> {
    /// The entry that each id of an entry or a sense belongs to.
    owners: FxHashMap<&'a str, Node<'a, 'a>>,
    warnings: &'w mut Warnings,
}

pub fn read(root: Node, warnings: &mut Warnings) -> Located {
    let entries = || root.all("entry").filter(|entry| entry.get("dateDeleted").is_empty());
    let mut owners = FxHashMap::default();
    for entry in entries() {
        let ids = entry.descendants().flat_map(|node| [node.get("id"), node.get("guid")]);
        owners.extend(ids.filter(|id| !id.is_empty()).map(|id| (id, entry)));
    }
    let mut reader = Reader { owners, warnings };
    let mut located = Located::default();
    for node in entries() {
        let (entry, places) = reader.entry(node);
        located.push(entry, node, places);
    }
    located.dictionary.language = commonest_language(entries().map(writing_system));
    located
}

/// The language tag of an entry's headword.
pub fn writing_system<'a>(entry: Node<'a, 'a>) -> &'a str {
    forms(entry, "lexical-unit").chain(forms(entry, "citation")).next().map_or("", |form| form.get("lang"))
}

fn forms<'a>(node: Node<'a, 'a>, holder: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.all(holder).flat_map(|holder| holder.all("form"))
}

fn text(form: Node) -> String {
    form.child("text").unwrap_or(form).words()
}

/// The citation form is the headword where there is one, as FieldWorks prints it.
fn spellings(entry: Node) -> impl Iterator<Item = String> {
    let language = writing_system(entry);
    let all = ["citation", "lexical-unit", "variant"].into_iter().flat_map(move |holder| forms(entry, holder));
    all.filter(move |form| form.get("lang") == language).map(text).filter(|text| !text.is_empty()).unique()
}

impl<'a> Reader<'a, '_> {
    fn entry(&mut self, node: Node<'a, 'a>) -> (Entry, Vec<NodeId>) {
        let mut spellings = spellings(node);
        let classes = node.descendants().filter(|node| node.name() == "grammatical-info").map(|info| info.get("value"));
        let mut entry = Entry {
            // FieldWorks rebuilds the id from the spelling; the guid stays.
            id: node.attribute("guid").unwrap_or(node.get("id")).into(),
            headword: spellings.next().unwrap_or_default(),
            variants: spellings.collect(),
            homograph: node.get("order").into(),
            pos: classes.dedup().exactly_one().unwrap_or_default().into(),
            senses: Vec::new(),
        };
        let mut places = Vec::new();
        self.add_senses(node, None, writing_system(node), &mut entry.senses, &mut places);
        if let Some(first) = entry.senses.first_mut() {
            self.add_relations(node, first);
        }
        (entry, places)
    }

    fn add_senses(
        &mut self,
        node: Node<'a, 'a>,
        parent: Option<usize>,
        language: &str,
        senses: &mut Vec<Sense>,
        places: &mut Vec<NodeId>,
    ) {
        for child in node.elements().filter(|child| matches!(child.name(), "sense" | "subsense")) {
            let definition = forms(child, "definition").min_by_key(|form| form.get("lang") != language).map(text);
            let examples = child.all("example").filter_map(|example| example.child("form")).map(text);
            let mut sense = Sense {
                id: child.get("id").into(),
                parent,
                definition: definition
                    .filter(|text| !text.is_empty())
                    .unwrap_or_else(|| texts(child.all("gloss")).join("; ")),
                examples: examples.filter(|text| !text.is_empty()).collect(),
                ..Sense::default()
            };
            self.add_relations(child, &mut sense);
            senses.push(sense);
            places.push(child.id());
            self.add_senses(child, Some(senses.len() - 1), language, senses, places);
        }
    }

    fn add_relations(&mut self, node: Node<'a, 'a>, sense: &mut Sense) {
        for relation in node.all("relation").filter(|relation| !relation.get("ref").is_empty()) {
            let words = if is_synonymy(relation.get("type")) { &mut sense.synonyms } else { &mut sense.related };
            match self.owners.get(relation.get("ref")) {
                Some(&target) => words.extend(spellings(target).next()),
                None => self.warnings.add(DANGLING, relation.get("ref")),
            }
        }
    }
}
