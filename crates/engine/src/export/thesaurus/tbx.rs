//! TBX: additions in the source's version and style, and any thesaurus as TBX 2.

use super::revised::{Fact, Revised};
use crate::export::markup::{Tag, tag, xml_id};
use crate::export::splice::Splice;
use crate::formats::Warnings;
use crate::formats::decode::decode;
use crate::formats::tbx::{entries, language_sections};
use crate::formats::xml::{self, Element};
use crate::model::{Label, LabelKind, NoteKind};
use itertools::Itertools;
use lemmary_api::{Error, Result};
use roxmltree::Node;

/// The names that a file uses.
struct Writer<'a> {
    revised: &'a Revised,
    entry: &'a str,
    section: &'a str,
    term: &'a str,
    /// The prefix of `administrativeStatus` in a file whose data categories are tags.
    status_prefix: Option<&'a str>,
    /// The `id` of each concept.
    ids: Vec<String>,
}

impl Writer<'_> {
    fn term(&self, label: &Label) -> Tag {
        let status = match label.kind {
            LabelKind::Preferred => "preferredTerm-admn-sts",
            LabelKind::Alternative => "admittedTerm-admn-sts",
            LabelKind::Hidden => "deprecatedTerm-admn-sts",
        };
        let note = self.status_prefix.map_or(tag("termNote").with("type", "administrativeStatus"), |prefix| {
            tag(&format!("{prefix}:administrativeStatus"))
        });
        let parts = [tag("term").text(&label.text), note.text(status)];
        if self.term == "ntig" {
            tag("ntig").child(tag("termGrp").children(parts))
        } else {
            tag(self.term).children(parts)
        }
    }

    fn link(&self, kind: &str, other: usize) -> Tag {
        let name = self.revised.thesaurus.concepts[other].name(&self.revised.language);
        tag("descrip").with("type", kind).with("target", &self.ids[other]).text(name)
    }

    fn section(&self, language: &str) -> Tag {
        tag(self.section).with("xml:lang", if language.is_empty() { "und" } else { language })
    }

    fn entry(&self, at: usize) -> Tag {
        let concept = &self.revised.thesaurus.concepts[at];
        let notes = |wanted: &dyn Fn(&str) -> bool| {
            let notes = concept.notes.iter().filter(|note| wanted(&note.language));
            let kind = |kind| if kind == NoteKind::Definition { "definition" } else { "explanation" };
            notes.map(|note| tag("descrip").with("type", kind(note.kind)).text(&note.text)).collect_vec()
        };
        let languages = concept.labels.iter().map(|label| label.language.as_str()).unique().collect_vec();
        let section = |&language: &&str| {
            let labels =
                concept.labels.iter().filter(|label| label.language == language).sorted_by_key(|label| label.kind);
            self.section(language)
                .children(notes(&|tag| tag == language))
                .children(labels.map(|label| self.term(label)))
        };
        let iri = concept
            .id
            .contains("://")
            .then(|| tag("xref").with("type", "externalCrossReference").with("target", &concept.id).text(&concept.id));
        tag(self.entry)
            .with("id", &self.ids[at])
            .children(iri)
            .children(concept.broader.iter().map(|&other| self.link("broaderConceptGeneric", other)))
            .children(concept.related.iter().map(|&other| self.link("relatedConcept", other)))
            .children(notes(&|tag| !languages.contains(&tag)))
            .children(languages.iter().map(section))
    }
}

fn own_ids(revised: &Revised) -> Vec<String> {
    let id =
        |id: &str| if id.contains(':') { format!("c{}", crate::text::fingerprint(&[id])) } else { xml_id("c", id) };
    revised.thesaurus.concepts.iter().map(|concept| id(&concept.id)).collect()
}

/// TBX 2 is what most term bases import, and its default categories include the links between concepts.
pub fn whole(revised: &Revised) -> Vec<u8> {
    let writer = Writer {
        revised,
        entry: "termEntry",
        section: "langSet",
        term: "tig",
        status_prefix: None,
        ids: own_ids(revised),
    };
    let header = tag("martifHeader")
        .child(tag("fileDesc").child(tag("sourceDesc").child(tag("p").text("Exported from Lemmary"))));
    let body = tag("body").children((0..writer.ids.len()).map(|at| writer.entry(at)));
    let language = if revised.language.is_empty() { "und" } else { &revised.language };
    let root = tag("martif").with("type", "TBX").with("xml:lang", language);
    root.child(header).child(tag("text").child(body)).document()
}

pub fn edit(bytes: &[u8], revised: &Revised) -> Result<Vec<u8>> {
    let source = decode(bytes, &mut Warnings::default());
    let document = xml::parse(&source.text)?;
    let root = document.root_element();
    let entries = entries(root);
    let body = entries
        .last()
        .and_then(Node::parent_element)
        .ok_or_else(|| Error::new("the thesaurus differs from its file"))?;
    let is_second = entries[0].name() == "termEntry";
    let used = |names: &[&str]| root.descendants().map(Element::name).find(|name| names.contains(name));
    let mut writer = Writer {
        revised,
        entry: entries[0].name(),
        section: if is_second { "langSet" } else { "langSec" },
        term: used(&["tig", "ntig", "termSec"]).unwrap_or(if is_second { "tig" } else { "termSec" }),
        status_prefix: root
            .namespaces()
            .find(|space| root.get("style") == "dct" && space.uri().ends_with("/min"))
            .and_then(|space| space.name()),
        ids: own_ids(revised),
    };
    let mut splice = Splice::new(&source.text);
    name_targets(&entries, &mut writer, &mut splice);
    for facts in revised.facts.chunk_by(|a, b| a.0 == b.0) {
        match entries.get(facts[0].0) {
            Some(&entry) => add_to(entry, facts, &writer, &mut splice)?,
            None => splice.add(body, |_| false, &writer.entry(facts[0].0))?,
        }
    }
    Ok(splice.into_xml(&source))
}

/// Links go to entries' own ids. An entry that has none gets one if a new link needs it.
fn name_targets(entries: &[Node], writer: &mut Writer, splice: &mut Splice) {
    for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.get("id").is_empty()) {
        writer.ids[at] = entry.get("id").into();
    }
    let targets = writer.revised.facts.iter().flat_map(|(at, fact)| match fact {
        Fact::Broader(other) => vec![*other],
        Fact::Related(other) => vec![*at, *other],
        _ => Vec::new(),
    });
    for (at, entry) in
        targets.unique().filter_map(|at| Some((at, entries.get(at)?))).filter(|(_, entry)| !entry.has_attribute("id"))
    {
        splice.add_attribute(*entry, "id", &writer.ids[at]);
    }
}

fn add_to(entry: Node, facts: &[(usize, Fact)], writer: &Writer, splice: &mut Splice) -> Result<()> {
    let mut labels = Vec::new();
    for (_, fact) in facts {
        let link = match fact {
            Fact::Broader(other) => writer.link("broaderConceptGeneric", *other),
            Fact::Related(other) => writer.link("relatedConcept", *other),
            Fact::Label(label) => {
                labels.push(label);
                continue;
            }
            Fact::Concept => continue,
        };
        splice.add(entry, |node| node.name() == writer.section, &link)?;
    }
    let Some(first) = labels.first() else { return Ok(()) };
    let mut terms = labels.iter().map(|label| writer.term(label));
    match language_sections(entry).find(|section| section.language() == first.language) {
        Some(section) => terms.try_for_each(|term| splice.add(section, |_| false, &term)),
        None => splice.add(entry, |_| false, &writer.section(&first.language).children(terms)),
    }
}
