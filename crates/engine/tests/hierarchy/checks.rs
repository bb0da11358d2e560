use crate::support::Desk;
use crate::{concept, link, skos, term};
use lemmary_api::decisions::LinkVerdict::Accepted;
use lemmary_api::hierarchy::FaultKind::{self, *};
use lemmary_api::hierarchy::{CheckLink, Fault, ListFaults};

const SOUND: &str = "animal\ncat < animal\nlion < cat ~ savannah\nsavannah\npet\ndog < animal";

fn faults(desk: &mut Desk) -> Vec<Fault> {
    desk.call(ListFaults { kind: None, first: 0, count: usize::MAX }).faults
}

fn objections(desk: &mut Desk, broader: &str, narrower: &str, related: bool) -> Vec<FaultKind> {
    let objections = desk.call(CheckLink { broader: concept(broader), narrower: concept(narrower), related });
    objections.iter().map(|objection| objection.kind).collect()
}

#[test]
fn each_kind_of_fault_is_listed_once_in_words() {
    let links = "a < b\nb < c\nc < a\nself < self\ntop\nmiddle < top\nlow < middle < top\nkin < middle ~ top\nalone";
    let labels = ":low skos:prefLabel \"lower\"@en, \"laag\"@nl ; skos:altLabel \"Kin\"@en, \"top\"@nl .";
    let found = faults(&mut Desk::with("", "", &(skos(links) + labels)));
    let mut found: Vec<_> = found.iter().map(|fault| (fault.kind, fault.message.to_lowercase())).collect();
    found.sort();
    let expected = [
        (Cycle, "“a” under “b” under “c” under “a”."),
        (Cycle, "“self” under “self”."),
        (ImpliedLink, "“low” under “top” follows from “low” under “middle” under “top”."),
        (RelatedAndBroader, "“kin” under “middle” under “top”, and the two are also related."),
        (SeveralPreferred, "“low” and “lower” are preferred (en)."),
        (SharedLabel, "“kin” (en) is a label of 2 concepts."),
        (Orphan, "“alone” has no broader, narrower or related concept."),
    ];
    assert_eq!(found, expected.map(|(kind, message)| (kind, message.to_owned())));
}

#[test]
fn a_link_is_checked_before_it_is_made() {
    let mut desk = Desk::with("", "", &skos(SOUND));
    assert_eq!(objections(&mut desk, "pet", "cat", false), []);
    assert_eq!(objections(&mut desk, "lion", "animal", false), [Cycle]);
    assert_eq!(objections(&mut desk, "lion", "lion", false), [Cycle]);
    assert_eq!(objections(&mut desk, "animal", "lion", false), [ImpliedLink]);
    assert_eq!(objections(&mut desk, "cat", "dog", false), [ImpliedLink]);
    assert_eq!(objections(&mut desk, "savannah", "cat", false), [RelatedAndBroader]);
    assert_eq!(objections(&mut desk, "lion", "animal", true), [RelatedAndBroader]);
    assert_eq!(desk.call(CheckLink { broader: concept("cat"), narrower: term("lynx"), related: false }), []);
}

#[test]
fn decisions_count_except_the_one_being_changed() {
    let mut desk = Desk::with("", "", &skos(SOUND));
    desk.decide(link("lion", "pet", Accepted));
    assert_eq!(objections(&mut desk, "pet", "animal", false), [Cycle]);
    assert_eq!(objections(&mut desk, "pet", "lion", false), []);
    assert_eq!(faults(&mut desk), []);
}

#[test]
fn a_link_draws_an_objection_exactly_when_it_would_make_a_fault() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..4 {
        let mut desk = Desk::with("", "", &skos("n0 ~ n1\nn1\nn2 ~ n3\nn3\nn4\nn5\nn6"));
        let mut linked = Vec::new();
        for _ in 0..25 {
            let [a, b] = [0; 2].map(|_| format!("n{}", random.usize(..7)));
            if a == b || linked.contains(&[a.clone(), b.clone()]) {
                continue;
            }
            let is_opposed = !objections(&mut desk, &a, &b, false).is_empty();
            desk.decide(link(&a, &b, Accepted));
            assert_eq!(faults(&mut desk).iter().any(|fault| fault.kind != Orphan), is_opposed, "{a} above {b}");
            match is_opposed {
                true => drop(desk.call(lemmary_api::journal::Undo)),
                false => linked.extend([[a.clone(), b.clone()], [b, a]]),
            }
        }
    }
}
