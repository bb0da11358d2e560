//! TEI Lex-0, and the freer dictionaries of TEI P5.

use super::{Located, is_synonymy};
use crate::formats::flaws::commonest_language;
use crate::formats::xml::{Element, texts};
use crate::model::{Entry, Sense};
use itertools::Itertools;
use roxmltree::{Node, NodeId};

/// Each has its own part of speech and senses.
const ENTRIES: [&str; 4] = ["entry", "entryFree", "hom", "re"];
const TRANSLATIONS: [&str; 3] = ["trans", "translation", "translationEquivalent"];

pub fn read(root: Node) -> Located {
    let mut located = Located::default();
    let mut languages = Vec::new();
    for node in root.descendants().filter(|node| ENTRIES.contains(&node.name())) {
        let (entry, places) = entry(node);
        if entry.senses.is_empty() && node.elements().any(is_homograph) {
            continue;
        }
        // The root's language is that of the header as often as that of the headwords.
        let first = spellings(node).into_iter().next().unwrap_or(node);
        languages.extend(
            first
                .ancestors()
                .take_while(|&above| above != root)
                .map(|node| node.get("lang"))
                .find(|tag| !tag.is_empty()),
        );
        located.push(entry, node, places);
    }
    let object = root
        .descendants()
        .find(|node| node.name() == "language" && matches!(node.get("role"), "objectLanguage" | "sourceLanguage"));
    let stated =
        [object.map_or("", |node| node.get("ident")), root.get("lang")].into_iter().find(|tag| !tag.is_empty());
    located.dictionary.language =
        commonest_language(languages.into_iter()).or_else(|| commonest_language(stated.into_iter()));
    located
}

fn is_homograph(node: Node) -> bool {
    node.name() == "hom" || node.get("type") == "homonymicEntry"
}

/// The elements inside one, not counting those in its senses, nested entries, citations and etymology.
fn own<'a>(node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let mut found = Vec::new();
    for child in node.elements().filter(|child| !ENTRIES.contains(&child.name()) && child.name() != "etym") {
        found.push(child);
        if !matches!(child.name(), "sense" | "cit" | "xr" | "def" | "eg") {
            found.extend(own(child));
        }
    }
    found
}

/// The lemma first, then its variants. Inflected forms and phrases count only where there is nothing else.
fn spellings<'a>(entry: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let rank = |node: &Node<'a, 'a>| match node
        .ancestors()
        .find(|above| above.name() == "form")
        .map_or("", |form| form.get("type"))
    {
        "lemma" | "headword" => 0,
        "" | "simple" | "variant" => 1,
        _ => 2,
    };
    let is_spelling =
        |node: &Node<'a, 'a>| node.name() == "orth" || node.name() == "form" && node.elements().next().is_none();
    let all = own(entry).into_iter().filter(is_spelling).sorted_by_key(rank).enumerate();
    all.filter(|(at, node)| *at == 0 || rank(node) < 2).map(|(_, node)| node).collect()
}

fn part_of_speech(node: Node) -> Option<String> {
    let is_pos = |node: &Node| node.name() == "pos" || node.name() == "gram" && node.get("type") == "pos";
    let pos = own(node).into_iter().find(is_pos)?;
    [pos.words(), pos.get("norm").into(), pos.get("value").into()].into_iter().find(|text| !text.is_empty())
}

fn entry(node: Node) -> (Entry, Vec<NodeId>) {
    let above = node.parent_element().filter(|_| is_homograph(node));
    let mut forms = texts(spellings(node).into_iter());
    if let Some(above) = above.filter(|_| forms.is_empty()) {
        forms = texts(spellings(above).into_iter());
    }
    let of_senses = || node.all("sense").filter_map(part_of_speech).dedup().exactly_one().ok();
    let mut forms = forms.into_iter().unique();
    let mut entry = Entry {
        id: node.get("id").into(),
        headword: forms.next().unwrap_or_default(),
        variants: forms.collect(),
        homograph: node.get("n").into(),
        pos: part_of_speech(node).or_else(of_senses).or_else(|| above.and_then(part_of_speech)).unwrap_or_default(),
        senses: Vec::new(),
    };
    let mut places = Vec::new();
    let direct = Sense { id: String::new(), number: String::new(), ..sense(node, None) };
    // A P5 entry need not wrap a meaning in a sense.
    let is_sense = !direct.definition.is_empty();
    if is_sense {
        entry.senses.push(direct.clone());
        places.push(node.id());
    }
    add_senses(node, None, &mut entry.senses, &mut places);
    match &mut entry.senses[..] {
        _ if is_sense => {}
        [only] => {
            only.examples.extend(direct.examples);
            only.synonyms.extend(direct.synonyms);
            only.related.extend(direct.related);
        }
        senses => senses
            .iter_mut()
            .for_each(|sense| sense.related.extend(direct.synonyms.iter().chain(&direct.related).take(50).cloned())),
    }
    (entry, places)
}

fn add_senses(node: Node, parent: Option<usize>, senses: &mut Vec<Sense>, places: &mut Vec<NodeId>) {
    for child in own(node).into_iter().filter(|child| child.name() == "sense") {
        senses.push(sense(child, parent));
        places.push(child.id());
        add_senses(child, Some(senses.len() - 1), senses, places);
    }
}

fn sense(node: Node, parent: Option<usize>) -> Sense {
    let number =
        Some(node.get("n").to_owned()).filter(|n| !n.is_empty()).or_else(|| node.child("num").map(Element::words));
    let mut sense = Sense { id: node.get("id").into(), parent, number: number.unwrap_or_default(), ..Sense::default() };
    let (mut definitions, mut glosses) = (Vec::new(), Vec::new());
    for part in own(node) {
        match (part.name(), part.get("type")) {
            ("def", _) => definitions.extend(texts([part].into_iter())),
            ("gloss" | "tr", _) => glosses.extend(texts([part].into_iter())),
            ("cit", kind) if TRANSLATIONS.contains(&kind) => glosses.extend(quoted(part)),
            ("cit" | "eg", _) => sense.examples.extend(quoted(part)),
            ("xr", kind) => {
                let targets = texts(part.descendants().filter(|node| node.name() == "ref"));
                (if is_synonymy(kind) { &mut sense.synonyms } else { &mut sense.related }).extend(targets);
            }
            ("usg", kind) if is_synonymy(kind) => sense.synonyms.extend(texts([part].into_iter())),
            _ => {}
        }
    }
    sense.definition = if definitions.is_empty() { glosses } else { definitions }.join("; ");
    sense
}

fn quoted(citation: Node) -> Vec<String> {
    texts(own(citation).into_iter().filter(|node| matches!(node.name(), "quote" | "q" | "orth")))
}
