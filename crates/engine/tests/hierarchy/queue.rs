use crate::support::Desk;
use crate::{concept, link, skos, term};
use lemmary_api::decisions::LinkVerdict::{Accepted, Later, Rejected, Swapped};
use lemmary_api::decisions::{Decision, Task, TermVerdict};
use lemmary_api::hierarchy::{LinkCard, NextLink, Pile};
use lemmary_api::journal::Undo;
use lemmary_api::project::Build;
use lemmary_api::team::TakeUp;

const THESAURUS: &str = "animal : A living creature
cat < animal : A furry animal, often a pet
pet : A companion
lion : A large wild cat
tool : A thing held in the hand
hammer : A tool for driving nails";

fn ready(dictionary: &str) -> Desk {
    let mut desk = Desk::with("", dictionary, &skos(THESAURUS));
    assert!(desk.call(NextLink::default()).preparing.is_some());
    desk.rest();
    desk
}

fn pair(card: &LinkCard) -> (&str, &str) {
    (&card.broader.concept.label, &card.narrower.concept.label)
}

fn next(desk: &mut Desk) -> Option<LinkCard> {
    desk.call(NextLink::default()).card
}

fn card_of(desk: &mut Desk, broader: &str, narrower: &str) -> LinkCard {
    desk.call(NextLink { pile: None, broader: Some(concept(broader)), narrower: Some(concept(narrower)) }).card.unwrap()
}

#[test]
fn concepts_without_a_parent_come_first_and_nothing_comes_twice() {
    let (mut desk, mut seen) = (ready("headword\tdefinition\nlynx\tA wild cat\n"), Vec::new());
    while let Some(card) = next(&mut desk) {
        let (broader, narrower) = (card.broader.concept, card.narrower.concept);
        seen.push((card.pile.unwrap(), format!("{} under {}", narrower.label, broader.label)));
        desk.decide(Decision::Link { broader, narrower, verdict: Rejected });
        assert!(seen.len() < 30);
    }
    assert!(seen.is_sorted_by_key(|(pile, _)| *pile), "{seen:?}");
    let mut first = [&seen[0].1, &seen[1].1];
    first.sort();
    assert_eq!(first, ["hammer under tool", "lion under cat"]);
    assert!(seen.contains(&(Pile::Headwords, "lynx under cat".into())), "{seen:?}");
    assert!(seen.iter().all(|(_, link)| link != "cat under animal"));
}

#[test]
fn concepts_made_from_terms_get_parents_and_serve_as_parents() {
    let corpus = "A wind turbine stands here.\nEach offshore wind turbine is tall.\nA hammer lay there.";
    for thesaurus in [String::new(), skos(THESAURUS)] {
        let mut desk = Desk::with(corpus, "", &thesaurus);
        next(&mut desk);
        desk.rest();
        for label in ["wind turbine", "offshore wind turbine"] {
            desk.decide(Decision::Term { term: label.into(), concept: None, verdict: TermVerdict::NewConcept });
        }
        next(&mut desk);
        desk.rest();
        let mut seen = Vec::new();
        while let Some(card) = next(&mut desk).filter(|card| card.pile == Some(Pile::WithoutParent)) {
            seen.push(format!("{} under {}", pair(&card).1, pair(&card).0));
            desk.decide(Decision::Link {
                broader: card.broader.concept,
                narrower: card.narrower.concept,
                verdict: Rejected,
            });
        }
        assert!(seen.contains(&"offshore wind turbine under wind turbine".into()), "{seen:?}");
    }
}

#[test]
fn a_decision_moves_on_and_undo_comes_back() {
    let mut desk = ready("");
    let first = next(&mut desk).unwrap();
    let (broader, narrower) = pair(&first);
    for verdict in [Accepted, Later] {
        desk.decide(link(broader, narrower, verdict));
        assert_ne!(pair(&next(&mut desk).unwrap()).1, narrower);
        let put_off = desk.call(NextLink { pile: Some(Pile::Later), ..NextLink::default() }).card.unwrap();
        assert_eq!(pair(&put_off) == pair(&first), verdict == Later);
        desk.call(Undo);
        assert_eq!(next(&mut desk).as_ref(), Some(&first));
    }
}

#[test]
fn a_card_shows_the_chain_of_mentions_and_the_standing_decision() {
    let mut desk = ready("");
    let chain = card_of(&mut desk, "animal", "lion").advice.unwrap().chain;
    let steps: Vec<_> = chain.iter().map(|(term, quote)| [term, &quote.left, &quote.keyword]).collect();
    assert_eq!(steps, [["lion", "A large wild ", "cat"], ["cat", "A furry ", "animal"]]);
    desk.decide(link("lion", "cat", Swapped));
    assert_eq!(card_of(&mut desk, "cat", "lion").verdict, Some(Accepted));
    assert!(card_of(&mut desk, "lion", "animal").against_link[0].forbids());
}

#[test]
fn any_term_can_be_placed() {
    let mut desk = ready("");
    let mut ask = |label| desk.call(NextLink { narrower: Some(term(label)), ..NextLink::default() });
    assert_eq!(pair(&ask("claw hammers").card.unwrap()), ("hammer", "claw hammers"));
    assert_eq!(ask("zzz").unplaced.unwrap().concept, term("zzz"));
}

#[test]
fn the_card_on_screen_stays_while_the_weights_are_fitted_again() {
    let goods: String = (0..60).map(|n| format!("good{n} : A ware from town\n")).collect();
    let mut desk = Desk::with("", "", &skos(&format!("ware\ntown\n{goods}")));
    next(&mut desk);
    desk.rest();
    (0..30).for_each(|n| desk.decide(link("town", &format!("good{n}"), Accepted)));
    let shown = next(&mut desk).unwrap();
    desk.rest();
    assert_eq!((pair(&shown).0, next(&mut desk).as_ref()), ("ware", Some(&shown)));
    desk.decide(link("ware", pair(&shown).1, Later));
    assert_eq!(pair(&next(&mut desk).unwrap()).0, "town");
}

#[test]
fn a_blind_task_keeps_its_order_and_hides_advice_and_colleagues() {
    let mut colleague = Desk::of("editor-b");
    let bundle = colleague.build(colleague.plan("", "", &skos(THESAURUS)));
    let links = [("pet", "hammer"), ("cat", "lion")].map(|(a, b)| (concept(a), concept(b))).to_vec();
    colleague.decide(Decision::Task(Task { id: "t".into(), blind: true, links, ..Task::default() }));
    colleague.decide(link("cat", "lion", Accepted));
    let mut desk = Desk::of("editor-a");
    desk.open(&bundle).unwrap();
    desk.workbench.restore(colleague.workbench.take_unstored());
    desk.call(TakeUp { task: Some("t".into()) });
    next(&mut desk);
    desk.rest();
    assert_eq!(pair(&next(&mut desk).unwrap()), ("pet", "hammer"));
    desk.decide(link("pet", "hammer", Rejected));
    let view = desk.call(NextLink::default());
    let card = view.card.unwrap();
    assert_eq!((pair(&card), view.task, view.piles), (("cat", "lion"), Some((1, 2)), vec![]));
    assert_eq!((card.advice, card.verdict, card.narrower.path), (None, None, vec![]));
}

#[test]
fn a_precomputed_queue_is_the_one_that_would_be_worked_out() {
    let mut desk = Desk::of("editor-a");
    let plan = Build { precompute: true, ..desk.plan("", "", &skos(THESAURUS)) };
    desk.build(plan);
    let first_view = loop {
        match desk.call(NextLink::default()) {
            view if view.card.is_some() => break view,
            _ => assert!(desk.workbench.do_chore().unwrap()),
        }
    };
    assert!(first_view.preparing.is_some());
    assert_eq!(first_view.card, next(&mut ready("")));
}
