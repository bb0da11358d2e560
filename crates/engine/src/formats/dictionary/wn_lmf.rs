//! WN-LMF, the Global WordNet Association's format. Definitions and most relations are on synsets.

use super::Located;
use crate::formats::Warnings;
use crate::formats::flaws::{DANGLING, commonest_language};
use crate::formats::xml::{Element, texts};
use crate::model::{Entry, Sense};
use itertools::Itertools;
use roxmltree::Node;
use rustc_hash::FxHashMap;

/// A synset such as *person* has hundreds of hyponyms, and every one of its senses would hold them all.
const MOST_WORDS: usize = 200;

#[derive(Default)]
struct Wordnet<'a> {
    synsets: FxHashMap<&'a str, Node<'a, 'a>>,
    /// The lemmas of a synset, or the lemma of a sense, by its id.
    lemmas: FxHashMap<&'a str, Vec<&'a str>>,
}

pub fn read(root: Node, warnings: &mut Warnings) -> Located {
    let parts = || root.elements().flat_map(Element::elements);
    let entries = || parts().filter(|node| node.name() == "LexicalEntry" || node.child("Sense").is_some());
    let mut wordnet = Wordnet::default();
    wordnet
        .synsets
        .extend(parts().filter(|node| node.name().ends_with("Synset")).map(|synset| (synset.get("id"), synset)));
    for entry in entries() {
        for id in entry.all("Sense").flat_map(|sense| [sense.get("id"), sense.get("synset")]) {
            wordnet.lemmas.entry(id).or_default().push(lemma(entry, "writtenForm"));
        }
    }
    let is_synset = |id: &&str| id.is_empty() || wordnet.synsets.contains_key(id);
    let targets = root.descendants().map(|node| node.get("target")).filter(|id| !wordnet.lemmas.contains_key(id));
    for id in targets.chain(root.descendants().map(|node| node.get("synset"))).filter(|id| !is_synset(id)) {
        warnings.add(DANGLING, id);
    }
    let mut located = Located::default();
    for node in entries() {
        located.push(wordnet.entry(node), node, node.all("Sense").map(|sense| sense.id()).collect());
    }
    located.dictionary.language =
        commonest_language(entries().filter_map(|entry| Some(entry.parent()?.get("language"))));
    located
}

fn lemma<'a>(entry: Node<'a, 'a>, attribute: &str) -> &'a str {
    entry.child("Lemma").map_or("", |lemma| lemma.get(attribute))
}

impl<'a> Wordnet<'a> {
    fn entry(&self, node: Node<'a, 'a>) -> Entry {
        let headword = lemma(node, "writtenForm");
        let pos = match lemma(node, "partOfSpeech") {
            "n" => "noun",
            "v" => "verb",
            "a" | "s" => "adjective",
            "r" => "adverb",
            "c" => "conjunction",
            "p" => "adposition",
            _ => "",
        };
        Entry {
            id: node.get("id").into(),
            headword: headword.into(),
            variants: node.all("Form").map(|form| form.get("writtenForm").into()).collect(),
            homograph: String::new(),
            pos: pos.into(),
            senses: node.all("Sense").map(|sense| self.sense(sense, headword)).collect(),
        }
    }

    fn sense(&self, node: Node<'a, 'a>, headword: &str) -> Sense {
        let synset = self.synsets.get(node.get("synset")).copied();
        let parts = || synset.into_iter().chain([node]).flat_map(Element::elements);
        let words = |ids: &mut dyn Iterator<Item = &str>| {
            let lemmas = ids.filter_map(|id| self.lemmas.get(id)).flatten();
            lemmas
                .filter(|&&word| word != headword && !word.is_empty())
                .unique()
                .take(MOST_WORDS)
                .map(|&word| word.into())
                .collect()
        };
        Sense {
            id: node.get("id").into(),
            definition: texts(parts().filter(|part| part.name() == "Definition")).join("; "),
            examples: texts(parts().filter(|part| part.name() == "Example")).into_iter().map(unquoted).collect(),
            synonyms: words(&mut [node.get("synset")].into_iter().filter(|id| !id.is_empty())),
            related: words(
                &mut parts().filter(|part| part.name().ends_with("Relation")).map(|link| link.get("target")),
            ),
            ..Sense::default()
        }
    }
}

/// Some wordnets keep the marks that set examples off in Princeton's glosses.
fn unquoted(example: String) -> String {
    example
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.contains('"'))
        .map(str::to_owned)
        .unwrap_or(example)
}
