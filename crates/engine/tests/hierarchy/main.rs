//! Broader links, the concept tree and the thesaurus checks, through the requests that the app makes.

mod checks;
mod queue;
mod scoring;
#[path = "../support/mod.rs"]
mod support;
mod tree;

use lemmary_api::decisions::{ConceptRef, Decision, LinkVerdict};

const BASE: &str = "http://example.org/";

/// Turtle from lines such as `lion < cat ~ savannah : A large cat`, in which `<` is broader and `~` related.
fn skos(lines: &str) -> String {
    let mut turtle = format!("@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix : <{BASE}> .\n");
    for line in lines.lines() {
        let (links, definition) = line.split_once(':').unwrap_or((line, ""));
        let words: Vec<_> = links.split_whitespace().collect();
        turtle += &format!(":{0} a skos:Concept ; skos:prefLabel \"{0}\"@en", words[0]);
        for link in words[1..].chunks(2) {
            turtle += &format!(" ; skos:{} :{}", if link[0] == "<" { "broader" } else { "related" }, link[1]);
        }
        if !definition.is_empty() {
            turtle += &format!(" ; skos:definition \"{}\"@en", definition.trim());
        }
        turtle += " .\n";
    }
    turtle
}

fn concept(name: &str) -> ConceptRef {
    ConceptRef { id: format!("{BASE}{name}"), label: name.into() }
}

fn term(label: &str) -> ConceptRef {
    ConceptRef { id: String::new(), label: label.into() }
}

fn link(broader: &str, narrower: &str, verdict: LinkVerdict) -> Decision {
    Decision::Link { broader: concept(broader), narrower: concept(narrower), verdict }
}
