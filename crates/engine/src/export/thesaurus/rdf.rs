//! Writes triples: after those of a source in its own syntax, or as a file of their own.

use super::skos::Triples;
use crate::export::json::{push, write_like};
use crate::export::markup::{Tag, tag};
use crate::export::splice::Splice;
use crate::formats::decode::Decoded;
use crate::formats::rdf::{Graph, NO_BASE, RDF, SKOS, SKOS_XL, syntax};
use crate::formats::xml::{self, Element};
use crate::formats::{Format, json};
use itertools::Itertools;
use lemmary_api::{Error, Result};
use oxrdf::{NamedNode, NamedOrBlankNodeRef, Term, TripleRef};
use oxrdfio::RdfSerializer;
use roxmltree::Node;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

const VOCABULARIES: [(&str, &str); 3] = [("skos", SKOS), ("skosxl", SKOS_XL), ("rdf", RDF)];

fn iri(term: &Term) -> &str {
    if let Term::NamedNode(node) = term { node.as_str() } else { "" }
}

/// Each triple once, subject by subject in the order of their first mention.
fn grouped<'a>(triples: impl Iterator<Item = [&'a Term; 3]>) -> Vec<[&'a Term; 3]> {
    let mut ranks = FxHashMap::default();
    let ranked = triples.unique().map(|triple| {
        let next = ranks.len();
        (*ranks.entry(triple[0]).or_insert(next), triple)
    });
    ranked.sorted_by_key(|&(rank, _)| rank).map(|(_, triple)| triple).collect()
}

pub fn write(triples: &Triples, prefixes: &[(String, String)], format: Format) -> Result<Vec<u8>> {
    serialise(&grouped(triples.iter().map(<[Term; 3]>::each_ref)), prefixes, format)
}

pub fn write_with(graph: Graph, additions: Triples, format: Format) -> Result<Vec<u8>> {
    let own = graph.triples.iter().map(|triple| triple.map(|node| &graph.terms[node]));
    serialise(&grouped(own.chain(additions.iter().map(<[Term; 3]>::each_ref))), &graph.prefixes, format)
}

fn serialise(triples: &[[&Term; 3]], prefixes: &[(String, String)], format: Format) -> Result<Vec<u8>> {
    let own = prefixes.iter().map(|(name, namespace)| (name.as_str(), namespace.as_str()));
    let is_usable = |&(name, namespace): &(&str, &str)| {
        let is_name = name.is_empty() && format == Format::Turtle
            || name.starts_with(char::is_alphabetic)
                && !name.starts_with("xml")
                && name.chars().all(|c| c.is_alphanumeric() || c == '-');
        is_name
            && NamedNode::new(namespace).is_ok()
            && triples.iter().flatten().any(|term| iri(term).starts_with(namespace))
    };
    let mut serializer = RdfSerializer::from_format(syntax(format));
    for (name, namespace) in
        own.chain(VOCABULARIES).filter(is_usable).unique_by(|prefix| prefix.1).unique_by(|prefix| prefix.0)
    {
        serializer = serializer.with_prefix(name, namespace).map_err(Error::new)?;
    }
    let mut out = serializer.for_writer(Vec::new());
    for [subject, predicate, object] in triples {
        let subject: NamedOrBlankNodeRef = match subject {
            Term::BlankNode(node) => node.into(),
            named => oxrdf::NamedNodeRef::new_unchecked(iri(named)).into(),
        };
        out.serialize_triple(TripleRef::new(subject, oxrdf::NamedNodeRef::new_unchecked(iri(predicate)), *object))?;
    }
    Ok(out.finish()?)
}

/// The source with the additions at its end. A blank node cannot be named from there, so then all is written anew.
pub fn edit(source: &Decoded, format: Format, graph: Graph, mut additions: Triples) -> Result<Vec<u8>> {
    let text = &*source.text;
    let document = (format == Format::RdfXml).then(|| xml::parse(text)).transpose()?;
    let root = document.as_ref().map(|document| document.root_element());
    if additions.iter().flatten().any(Term::is_blank_node)
        || !additions.is_empty() && root.is_some_and(|root| root.name() != "RDF")
    {
        return write_with(graph, additions, format);
    }
    for term in additions.iter_mut().flatten() {
        if let Some(relative) = iri(term).strip_prefix(NO_BASE) {
            *term = NamedNode::new_unchecked(relative).into();
        }
    }
    let triples = grouped(additions.iter().map(<[Term; 3]>::each_ref));
    let subjects = triples.chunk_by(|a, b| a[0] == b[0]);
    match root {
        Some(root) => {
            let mut splice = Splice::new(text);
            subjects.into_iter().try_for_each(|triples| splice.add(root, |_| false, &description(triples, root)))?;
            Ok(splice.into_xml(source))
        }
        None if triples.is_empty() => Ok(text.into()),
        None if format == Format::JsonLd => {
            write_like(&with_nodes(json::parse(text)?, subjects.map(node_object)), text)
        }
        None => {
            let new = format!(
                "{}\n{}",
                if text.ends_with('\n') { "" } else { "\n" },
                String::from_utf8_lossy(&serialise(&triples, &graph.prefixes, format)?)
            );
            Ok([text, &if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new }].concat().into_bytes())
        }
    }
}

/// One subject's triples in RDF/XML, declaring the prefixes that the file lacks.
fn description(triples: &[[&Term; 3]], root: Node) -> Tag {
    let mut description = tag("rdf:Description").with_even_empty("rdf:about", iri(triples[0][0]));
    for (prefix, namespace) in VOCABULARIES {
        let is_used = prefix == "rdf" || triples.iter().any(|triple| iri(triple[1]).starts_with(namespace));
        if is_used && root.lookup_namespace_uri(Some(prefix)) != Some(namespace) {
            description = description.with(&format!("xmlns:{prefix}"), namespace);
        }
    }
    description.children(triples.iter().filter_map(|[_, predicate, object]| {
        let qualified = |(prefix, namespace)| Some(format!("{prefix}:{}", iri(predicate).strip_prefix(namespace)?));
        let property = tag(&VOCABULARIES.into_iter().find_map(qualified)?);
        Some(match object {
            Term::Literal(literal) if literal.language().is_none() && root.get("lang").is_empty() => {
                property.text(literal.value())
            }
            Term::Literal(literal) => {
                property.with_even_empty("xml:lang", literal.language().unwrap_or_default()).text(literal.value())
            }
            other => property.with_even_empty("rdf:resource", iri(other)),
        })
    }))
}

/// One subject's triples in JSON-LD's expanded form, which means the same under any context.
fn node_object(triples: &[[&Term; 3]]) -> Value {
    let mut node = json!({"@id": iri(triples[0][0])});
    for [_, predicate, object] in triples {
        let (key, value) = match object {
            Term::Literal(literal) => match literal.language() {
                Some(tag) => (iri(predicate), json!({"@value": literal.value(), "@language": tag})),
                None => (iri(predicate), json!({"@value": literal.value()})),
            },
            class if iri(predicate).starts_with(RDF) => ("@type", iri(class).into()),
            other => (iri(predicate), json!({"@id": iri(other)})),
        };
        push(&mut node[key], value);
    }
    node
}

fn with_nodes(mut root: Value, nodes: impl Iterator<Item = Value>) -> Value {
    let is_graph = |key: &&String| *key == "@graph" || root["@context"][key.as_str()] == "@graph";
    let key = root.as_object().and_then(|fields| fields.keys().find(is_graph)).cloned();
    // A document that is one node becomes a graph with that node in it.
    if key.is_none()
        && let Some(fields) = root.as_object_mut()
    {
        let context = fields.shift_remove("@context").unwrap_or(json!({}));
        root = json!({"@context": context, "@graph": [root]});
    }
    let list = if root.is_array() { &mut root } else { &mut root[key.as_deref().unwrap_or("@graph")] };
    nodes.for_each(|node| push(list, node));
    root
}
