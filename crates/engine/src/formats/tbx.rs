//! TBX 2 (`martif`) and TBX 3, with data categories as attributes or as tags.

use super::Warnings;
use super::flaws::DANGLING;
use super::xml::Element;
use crate::model::{Concept, Label, LabelKind, Note, NoteKind, Thesaurus};
use itertools::Itertools;
use roxmltree::Node;
use rustc_hash::FxHashMap;

/// The concept entries, in the order of [`Thesaurus::concepts`].
pub fn entries<'a>(root: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    root.descendants().filter(|node| matches!(node.name(), "termEntry" | "conceptEntry")).collect()
}

pub fn language_sections<'a>(entry: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    entry.elements().filter(|node| matches!(node.name(), "langSet" | "langSec"))
}

/// `definition`, for `<descrip type="definition">` and for `<basic:definition>`.
fn category<'a>(node: Node<'a, 'a>) -> &'a str {
    if matches!(node.name(), "descrip" | "termNote" | "admin" | "ref") { node.get("type") } else { node.name() }
}

pub fn read(root: Node, warnings: &mut Warnings) -> Thesaurus {
    let entries = entries(root);
    let mut thesaurus = Thesaurus { language: None, concepts: entries.iter().copied().map(concept).collect() };
    let places: FxHashMap<_, _> = entries.iter().enumerate().rev().map(|(at, entry)| (entry.get("id"), at)).collect();
    for (at, entry) in entries.iter().enumerate() {
        for link in entry.descendants().filter(|node| !node.get("target").is_empty()) {
            let kind = category(link);
            if !kind.contains("Concept") && kind != "crossReference" {
                continue;
            }
            match places.get(link.get("target").trim_start_matches('#')) {
                Some(&other) if kind.starts_with("broader") || kind.starts_with("superordinate") => {
                    thesaurus.link_broader(at, other)
                }
                Some(&other) if kind.starts_with("narrower") || kind.starts_with("subordinate") => {
                    thesaurus.link_broader(other, at)
                }
                Some(&other) => thesaurus.link_related(at, other),
                // A cross-reference may as well point at a term.
                None if kind == "crossReference" => {}
                None => warnings.add(DANGLING, link.get("target")),
            }
        }
    }
    // The file's own language is the working one if its terms are in it.
    let stated = crate::text::primary_subtag(root.get("lang"));
    let has_terms = |concept: &&Concept| concept.labels_in(&stated).next().is_some();
    if !stated.is_empty() && 2 * thesaurus.concepts.iter().filter(has_terms).count() >= entries.len() {
        thesaurus.language = Some(stated);
    }
    thesaurus
}

fn concept(entry: Node) -> Concept {
    let note = |node: Node| {
        let kind = match category(node) {
            "definition" => NoteKind::Definition,
            "explanation" => NoteKind::Scope,
            _ => return None,
        };
        Some(Note { text: node.words(), language: node.language().into(), kind })
    };
    let labels = language_sections(entry)
        .flat_map(labels)
        .unique_by(|label| (label.text.clone(), label.language.to_lowercase()));
    Concept {
        id: entry.get("id").into(),
        labels: labels.collect(),
        notes: entry.descendants().filter_map(note).collect(),
        ..Concept::default()
    }
}

/// Where no term of a language is marked as preferred, the first that is not deprecated is.
fn labels(section: Node) -> Vec<Label> {
    let label = |term: Node| {
        let is_status =
            |node: &Node| matches!(category(*node), "administrativeStatus" | "normativeAuthorization" | "usageStatus");
        let status = term
            .next_siblings()
            .flat_map(|node| node.descendants())
            .find(is_status)
            .map(Element::words)
            .unwrap_or_default();
        let kind = match status.get(..5) {
            Some("prefe") => LabelKind::Preferred,
            Some("depre" | "super" | "notRe" | "obsol") => LabelKind::Hidden,
            _ => LabelKind::Alternative,
        };
        Label { text: term.words(), language: section.language().into(), kind }
    };
    let terms = section.descendants().filter(|node| node.name() == "term");
    let mut labels: Vec<_> = terms.map(label).filter(|label| !label.text.is_empty()).collect();
    if let Some(best) =
        labels.iter_mut().min_by_key(|label| label.kind).filter(|label| label.kind == LabelKind::Alternative)
    {
        best.kind = LabelKind::Preferred;
    }
    labels
}
