//! New examples and senses in the markup of TEI, DMLex, WN-LMF and LIFT.

use super::{Addition, dmlex_place};
use crate::export::differs;
use crate::export::markup::{Tag, tag, xml_id};
use crate::export::xml::{self, Editor};
use crate::formats::decode::decode;
use crate::formats::dictionary::dmlex::{Orders, Relations};
use crate::formats::dictionary::{Layout, lift};
use crate::formats::xml::{Batch, Element, in_batches};
use crate::formats::{Format, Warnings};
use crate::model::Sense;
use lemmary_api::{Citation, Quote, Result};
use roxmltree::Node;

const WORDNET_METADATA: &str = "https://globalwordnet.github.io/schemas/dc/";

pub fn edit(bytes: &[u8], format: Format, mut additions: &[Addition]) -> Result<Vec<u8>> {
    let source = decode(bytes, &mut Warnings::default());
    let mut writer = Writer::new(&source.text, format)?;
    let (layout, mut passed) = (writer.layout, 0);
    let splice = xml::edit(
        &source.text,
        |name| layout.is_record(name),
        |batch, editor| {
            // The lexicon that the last batch left open is the first of this one.
            writer.add_synsets(batch.root.first_element_child(), batch, editor)?;
            for entry in (layout.entries)(batch.root) {
                let own;
                (own, additions) = additions.split_at(additions.partition_point(|addition| addition.entry <= passed));
                passed += 1;
                if !own.is_empty() {
                    writer.add_to(entry, own, editor)?;
                    writer.add_synsets(entry.parent_element(), batch, editor)?;
                }
            }
            Ok(())
        },
    )?;
    if additions.is_empty() { splice.into_xml(&source) } else { Err(differs()) }
}

struct Writer {
    layout: &'static Layout,
    markup: Markup,
    orders: Orders,
    /// Those of new senses in WN-LMF, which wait for the end of their lexicon.
    synsets: Vec<Tag>,
}

impl Writer {
    fn new(text: &str, format: Format) -> Result<Self> {
        let (markup, orders) = match format {
            Format::DmlexXml => dmlex_habits(text)?,
            Format::WnLmf => (Markup::WnLmf, Orders::default()),
            Format::Lift => (Markup::Lift, Orders::default()),
            _ => (Markup::Tei, Orders::default()),
        };
        Ok(Self { layout: Layout::of(format), markup, orders, synsets: Vec::new() })
    }

    fn add_to(&mut self, entry: Node, additions: &[Addition], editor: &mut Editor) -> Result<()> {
        let (senses, markup) = ((self.layout.senses)(entry), self.markup);
        for addition in additions {
            let mut examples = addition.quotes.iter().map(|quote| markup.example(quote, entry));
            if let Some(place) = addition.place {
                let sense = *senses.get(dmlex_place(&self.orders, addition.entry, place)).ok_or_else(differs)?;
                examples.try_for_each(|example| editor.add_before(sense, markup.after_examples(), &example))?;
            } else {
                let sense = markup.sense(&addition.sense, entry, &mut self.synsets).children(examples);
                editor.add(entry, after_senses(entry), &sense)?;
            }
        }
        Ok(())
    }

    fn add_synsets(&mut self, lexicon: Option<Node>, batch: &Batch, editor: &mut Editor) -> Result<()> {
        let Some(lexicon) = lexicon.filter(|&lexicon| batch.ends(lexicon)) else { return Ok(()) };
        self.synsets.drain(..).try_for_each(|synset| editor.add_before(lexicon, &["SyntacticBehaviour"], &synset))
    }
}

fn dmlex_habits(text: &str) -> Result<(Markup, Orders)> {
    let (mut relations, mut plain) = (Relations::default(), None);
    in_batches(
        text,
        |name| Layout::of(Format::DmlexXml).is_record(name),
        |batch| {
            relations.add_xml(batch.root);
            let first_text = || batch.elements().find(|node| matches!(node.name(), "example" | "definition"));
            plain = plain.or_else(|| Some(first_text()?.child("text").is_none()));
            Ok(())
        },
    )?;
    Ok((Markup::Dmlex { plain: plain.unwrap_or(false) }, relations.orders()))
}

/// The element that a new sense goes before.
fn after_senses<'a>(entry: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
    match entry.elements().rfind(|node| node.name().eq_ignore_ascii_case("sense")) {
        Some(last) => last.next_sibling_element(),
        None => {
            entry.elements().find(|node| matches!(node.name(), "entry" | "re" | "etymology" | "SyntacticBehaviour"))
        }
    }
}

#[derive(Clone, Copy)]
enum Markup {
    Tei,
    /// `plain`: whether text stands directly in examples and definitions, as in Lexonomy's dictionaries.
    Dmlex {
        plain: bool,
    },
    WnLmf,
    Lift,
}

impl Markup {
    /// What follows the examples in a sense.
    fn after_examples(self) -> &'static [&'static str] {
        match self {
            Self::Tei => &["sense", "entry", "re"],
            Self::Dmlex { .. } => &["headwordExplanation", "headwordTranslation"],
            Self::WnLmf => &["Count"],
            Self::Lift => &["subsense"],
        }
    }

    fn example(self, quote: &Quote, entry: Node) -> Tag {
        let (sentence, source) = (quote.sentence(), quote.source.to_string());
        match self {
            Self::Tei => {
                tag("cit").with("type", "example").child(tag("quote").text(&sentence)).children(bibl(&quote.source))
            }
            Self::Dmlex { plain: true } => tag("example").with("sourceElaboration", &source).text(&sentence),
            Self::Dmlex { plain: false } => {
                let text =
                    tag("text").text(&quote.left).child(tag("headwordMarker").text(&quote.keyword)).text(&quote.right);
                tag("example").with("sourceElaboration", &source).child(text)
            }
            Self::WnLmf => {
                let unbound = entry.lookup_namespace_uri(Some("dc")).is_none() && !source.is_empty();
                tag("Example")
                    .with("xmlns:dc", if unbound { WORDNET_METADATA } else { "" })
                    .with("dc:source", &source)
                    .text(&sentence)
            }
            Self::Lift => {
                tag("example").with("source", &source).child(lift_form(lift::writing_system(entry), &sentence))
            }
        }
    }

    fn sense(self, sense: &Sense, entry: Node, synsets: &mut Vec<Tag>) -> Tag {
        let id = xml_id("sense-", &sense.id);
        match self {
            Self::Tei => {
                tag("sense").with("xml:id", &id).with("n", &sense.number).child(tag("def").text(&sense.definition))
            }
            Self::Dmlex { plain: true } => tag("sense").child(tag("definition").text(&sense.definition)),
            Self::Dmlex { plain: false } => {
                tag("sense").with("id", &id).child(tag("definition").child(tag("text").text(&sense.definition)))
            }
            Self::WnLmf => wordnet_sense(&id, &sense.definition, entry, synsets),
            Self::Lift => lift_sense(&id, &sense.definition, entry),
        }
    }
}

fn bibl(Citation { title, author, date }: &Citation) -> Option<Tag> {
    let parts = [(tag("author"), author), (tag("title"), title), (tag("date").with("when", date), date)];
    let parts: Vec<_> =
        parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(part, text)| part.text(text)).collect();
    (!parts.is_empty()).then(|| tag("bibl").children(parts))
}

fn lift_form(language: &str, text: &str) -> Tag {
    tag("form").with("lang", if language.is_empty() { "und" } else { language }).child(tag("text").text(text))
}

/// With the word class of the entry's other senses, and in the language that they are defined in.
fn lift_sense(id: &str, definition: &str, entry: Node) -> Tag {
    let is_explanation = |node: &Node| {
        node.name() == "gloss" || node.parent().is_some_and(|above| above.name() == "definition") && node.is_element()
    };
    let explanation = entry.descendants().chain(entry.document().descendants()).find(is_explanation);
    let language = explanation.map_or(lift::writing_system(entry), |form| form.get("lang"));
    let class = entry
        .descendants()
        .find(|node| node.name() == "grammatical-info")
        .map(|info| tag("grammatical-info").with("value", info.get("value")));
    tag("sense").with("id", id).children(class).child(tag("definition").child(lift_form(language, definition)))
}

/// A sense needs a synset to hold its definition, and both need ids that start with their lexicon's.
fn wordnet_sense(id: &str, definition: &str, entry: Node, synsets: &mut Vec<Tag>) -> Tag {
    let lexicon = entry.parent_element().unwrap_or(entry);
    let pos = entry.child("Lemma").map_or("u", |lemma| lemma.get("partOfSpeech"));
    let (sense, synset) =
        (format!("{}-{id}", entry.get("id")), xml_id("s", &format!("{}-{id}-{pos}", lexicon.get("id"))));
    let new = tag("Synset").with("id", &synset).with_even_empty("ili", "").with("partOfSpeech", pos);
    synsets.push(new.child(tag("Definition").text(definition)));
    tag("Sense").with("id", &xml_id("s", &sense)).with("synset", &synset)
}
