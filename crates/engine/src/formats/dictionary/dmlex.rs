//! DMLex in XML and JSON. Its senses are flat; relations nest and link them.

use super::{Located, is_synonymy, nest};
use crate::formats::Warnings;
use crate::formats::flaws::DANGLING;
use crate::formats::json;
use crate::formats::xml::{Element, texts};
use crate::model::{Dictionary, Entry, Sense};
use lemmary_api::Result;
use roxmltree::Node;
use rustc_hash::FxHashMap;
use serde_json::Value;

const GLOSSES: [[&str; 2]; 4] = [
    ["definition", "definitions"],
    ["headwordExplanation", "headwordExplanations"],
    ["headwordTranslation", "headwordTranslations"],
    ["indicator", "indicator"],
];
/// Of one relation; each member is linked to all the others.
const MOST_MEMBERS: usize = 200;

/// An object of the data model in either serialisation. A property has an XML name and a JSON name.
trait Object: Copy {
    fn value(self, name: &'static str) -> String;
    fn parts(self, names: [&'static str; 2]) -> Vec<Self>;
    /// The text of a definition, an example or a tag.
    fn content(self) -> String;
}

impl<'a> Object for Node<'a, 'a> {
    fn value(self, name: &'static str) -> String {
        self.child(name).map_or_else(|| self.get(name).into(), Element::words)
    }

    fn parts(self, [name, _]: [&'static str; 2]) -> Vec<Self> {
        self.all(name).collect()
    }

    fn content(self) -> String {
        texts([self.child("text").unwrap_or(self)].into_iter()).pop().unwrap_or_else(|| self.get("tag").into())
    }
}

impl Object for &Value {
    fn value(self, name: &'static str) -> String {
        match &self[name] {
            Value::Number(number) => number.to_string(),
            value => value.as_str().unwrap_or_default().into(),
        }
    }

    fn parts(self, [_, name]: [&'static str; 2]) -> Vec<Self> {
        match &self[name] {
            Value::Array(items) => items.iter().collect(),
            Value::Null => Vec::new(),
            one => vec![one],
        }
    }

    fn content(self) -> String {
        self.as_str().map_or_else(|| self.value("text"), str::to_owned)
    }
}

pub fn read_xml(root: Node, warnings: &mut Warnings) -> Located {
    let nodes: Vec<_> = root.descendants().filter(|node| node.name() == "entry").collect();
    let (dictionary, orders) = read(root, &nodes, warnings);
    let place = |(node, order): (&Node, Vec<usize>)| {
        let senses: Vec<_> = node.all("sense").collect();
        super::Place { entry: node.id(), senses: order.into_iter().map(|at| senses[at].id()).collect() }
    };
    Located { dictionary, places: nodes.iter().zip(orders).map(place).collect() }
}

/// The dictionary, and for each sense its place among its entry's senses in the file.
pub fn read_json(text: &str, warnings: &mut Warnings) -> Result<(Dictionary, Vec<Vec<usize>>)> {
    let root = json::parse(text)?;
    let entries: Vec<_> = match &root {
        Value::Array(entries) => entries.iter().collect(),
        entry if entry.get("headword").is_some() => vec![entry],
        resource => resource.parts(["entry", "entries"]),
    };
    Ok(read(&root, &entries, warnings))
}

fn read<O: Object>(resource: O, entries: &[O], warnings: &mut Warnings) -> (Dictionary, Vec<Vec<usize>>) {
    let mut entries: Vec<_> = entries.iter().copied().map(entry).collect();
    relate(resource, &mut entries, warnings);
    let reorder = |entry: &mut Entry| {
        let order = nest(&entry.senses.iter().map(|sense| sense.parent).collect::<Vec<_>>());
        entry.senses =
            order.iter().map(|&(at, parent)| Sense { parent, ..std::mem::take(&mut entry.senses[at]) }).collect();
        order.into_iter().map(|(at, _)| at).collect()
    };
    let orders = entries.iter_mut().map(reorder).collect();
    (Dictionary { language: Some(resource.value("langCode")).filter(|tag| !tag.is_empty()), entries }, orders)
}

fn contents(object: impl Object, names: [&'static str; 2]) -> Vec<String> {
    object.parts(names).into_iter().map(Object::content).filter(|text| !text.is_empty()).collect()
}

fn entry<O: Object>(object: O) -> Entry {
    let sense = |sense: O| Sense {
        id: sense.value("id"),
        definition: GLOSSES
            .iter()
            .map(|&names| contents(sense, names).join("; "))
            .find(|text| !text.is_empty())
            .unwrap_or_default(),
        examples: contents(sense, ["example", "examples"]),
        ..Sense::default()
    };
    Entry {
        id: object.value("id"),
        headword: object.value("headword"),
        variants: Vec::new(),
        homograph: object.value("homographNumber"),
        pos: contents(object, ["partOfSpeech", "partsOfSpeech"]).join(", "),
        senses: object.parts(["sense", "senses"]).into_iter().map(sense).collect(),
    }
}

fn relate<O: Object>(resource: O, entries: &mut [Entry], warnings: &mut Warnings) {
    let mut places = FxHashMap::default();
    for (at, entry) in entries.iter().enumerate() {
        places.insert(entry.id.clone(), (at, None));
        places.extend(entry.senses.iter().enumerate().map(|(sense, Sense { id, .. })| (id.clone(), (at, Some(sense)))));
    }
    let embedded = embedded_roles(resource);
    for relation in resource.parts(["relation", "relations"]) {
        let kind = relation.value("type");
        let mut members = Vec::new();
        for member in relation.parts(["member", "members"]).into_iter().take(MOST_MEMBERS) {
            let (id, role) = (member.value("ref") + &member.value("memberID"), member.value("role"));
            let is_below = role.starts_with("sub") || embedded.contains(&(kind.clone(), role));
            match places.get(&id).filter(|_| !id.is_empty()) {
                Some(&(entry, sense)) => members.push((entry, sense, is_below)),
                None => warnings.add(DANGLING, id),
            }
        }
        for (&(entry, sense, is_below), &(other, other_sense, other_is_below)) in
            itertools::iproduct!(&members, &members)
        {
            let word = entries[other].headword.clone();
            let Some(own) = entries[entry].senses.get_mut(sense.unwrap_or(0)) else { continue };
            if entry != other {
                (if is_synonymy(&kind) { &mut own.synonyms } else { &mut own.related }).push(word);
            } else if is_below && !other_is_below && sense.is_some() {
                own.parent = other_sense;
            }
        }
    }
}

/// The relation types and roles whose members are shown inside another member.
fn embedded_roles<O: Object>(resource: O) -> Vec<(String, String)> {
    let roles = |kind: O| {
        let members =
            kind.parts(["memberType", "memberTypes"]).into_iter().filter(|member| member.value("hint") == "embed");
        members.map(move |member| (kind.value("type"), member.value("role")))
    };
    resource.parts(["relationType", "relationTypes"]).into_iter().flat_map(roles).collect()
}
