//! The card being reviewed, and the decisions on it.

use crate::client::{Screen, app};
use crate::widgets::Key;
use lemmary_api::decisions::{ConceptRef, Decision, Shown, TermVerdict};
use lemmary_api::hierarchy::CheckLink;
use lemmary_api::synonyms::{Card, Queue, ShowCandidate};
use lemmary_api::{Call, Result};
use leptos::prelude::*;
use std::cell::RefCell;
use std::sync::Arc;

const VERDICTS: [(&str, &str, TermVerdict); 8] = [
    ("1", "Synonym", TermVerdict::Synonym),
    ("2", "Hidden label", TermVerdict::HiddenLabel),
    ("3", "Narrower", TermVerdict::Narrower),
    ("4", "Broader", TermVerdict::Broader),
    ("5", "Related", TermVerdict::Related),
    ("N", "New concept", TermVerdict::NewConcept),
    ("0", "Reject", TermVerdict::Rejected),
    ("Space", "Later", TermVerdict::Later),
];

thread_local! {
    /// The list from which a term was picked, to go back to once it is decided.
    pub static CAME_FROM: RefCell<Option<String>> = RefCell::default();
}

#[derive(Clone, Copy)]
pub struct Review {
    /// It stays as it is until the editor acts, whatever the queue does meanwhile.
    pub card: RwSignal<Option<Arc<Card>>>,
    /// The card as it came up, before the editor turned to another concept.
    opened: StoredValue<Option<Arc<Card>>>,
    /// Whether the queue's next reply gives the card.
    wants_next: StoredValue<bool>,
    /// Why a key did not decide. The same key again overrules it, unless the verdict is `None`.
    pub objection: RwSignal<Option<(Option<TermVerdict>, String)>>,
}

impl Review {
    pub fn new() -> Self {
        let (card, objection) = Default::default();
        Self { card, opened: StoredValue::new(None), wants_next: StoredValue::new(true), objection }
    }

    pub fn follow(self, queue: &Queue) {
        if self.wants_next.get_value() {
            self.open(queue.card.clone());
        }
    }

    /// Leaves the card for whichever the queue names next.
    pub fn move_on(self) {
        self.wants_next.set_value(true);
        self.objection.set(None);
    }

    fn open(self, card: Option<Card>) {
        let card = card.map(Arc::new);
        self.wants_next.set_value(card.is_none());
        self.opened.set_value(card.clone());
        self.objection.set(None);
        self.card.set(card);
    }

    pub fn show(self, term: String, concept: Option<ConceptRef>) {
        self.wants_next.set_value(false);
        self.awaiting(ShowCandidate { term, concept }, move |card| self.open(Some(card)));
    }

    /// Sets the same term against another concept.
    pub fn turn_to(self, concept: ConceptRef) {
        let Some(card) = self.card.get_untracked() else { return app().go(&super::concept_address(&concept)) };
        self.awaiting(ShowCandidate { term: card.term.clone(), concept: Some(concept) }, move |turned| {
            let (concepts, origin) = (card.concepts.clone().or(turned.concepts.clone()), card.origin.clone());
            self.objection.set(None);
            self.card.set(Some(Arc::new(Card { concepts, origin, ..turned })));
        });
    }

    /// Turns to the concept before or after this one among the likeliest.
    fn step(self, by: isize) {
        let Some(card) = self.card.get_untracked() else { return };
        let likeliest = card.concepts.as_ref().map_or(&[][..], |concepts| &concepts.best);
        let here = likeliest.iter().position(|one| Some(&one.concept) == concept_of(&card));
        if let Some(next) = here.map_or(Some(0), |here| here.checked_add_signed(by)).and_then(|at| likeliest.get(at)) {
            self.turn_to(next.concept.clone());
        }
    }

    /// Makes a request for whose reply the keys wait.
    fn awaiting<C: Call + 'static>(self, call: C, then: impl FnOnce(C::Reply) + 'static) {
        let reply = app().call(call);
        *app().unsettled.write() += 1;
        app().run(async move {
            let outcome: Result<()> = reply.await.map(|reply| _ = (!self.card.is_disposed()).then(|| then(reply)));
            *app().unsettled.write() -= 1;
            outcome
        });
    }

    fn judge(self, verdict: TermVerdict) {
        use TermVerdict::*;
        let Some(card) = self.card.get_untracked().filter(|_| !self.wants_next.get_value()) else { return };
        let overruled = self.objection.read_untracked().as_ref().is_some_and(|(refused, _)| *refused == Some(verdict));
        let object = move |overrulable: bool, text| self.objection.set(Some((overrulable.then_some(verdict), text)));
        let elsewhere = card.in_use.iter().find(|other| Some(*other) != concept_of(&card) || verdict == NewConcept);
        match (verdict, concept_of(&card), elsewhere) {
            (Synonym | HiddenLabel | Narrower | Broader | Related, None, _) => {
                object(false, "Choose a concept first, or press N to make this term a new one.".into());
            }
            (Rejected | Later, ..) => self.record(&card, verdict),
            _ if overruled || card.in_use.is_empty() || card.answer == Some(verdict) => self.record(&card, verdict),
            (NewConcept, _, Some(other)) if card.answer.is_none() => {
                object(false, format!("“{}” is already a label of “{}”.", card.term, other.label));
            }
            (Synonym | HiddenLabel, _, Some(other)) if !self.moves_from(other) => {
                object(true, format!("“{}” would be a label of both this concept and “{}”.", card.term, other.label));
            }
            (Narrower | Broader | Related, Some(concept), Some(other)) if !self.moves_from(other) => {
                let (term, concept) = (other.clone(), concept.clone());
                let (broader, narrower) = if verdict == Broader { (term, concept) } else { (concept, term) };
                self.awaiting(CheckLink { broader, narrower, related: verdict == Related }, move |objections| {
                    match objections.iter().max_by_key(|objection| objection.forbids()) {
                        Some(worst) => object(!worst.forbids(), worst.message.clone()),
                        None => self.record(&card, verdict),
                    }
                });
            }
            _ => self.record(&card, verdict),
        }
    }

    /// Whether the card came up with a decision on this concept, which the next one replaces.
    fn moves_from(self, concept: &ConceptRef) -> bool {
        self.opened.get_value().is_some_and(|opened| opened.answer.is_some() && concept_of(&opened) == Some(concept))
    }

    /// Choosing another concept also rejects the one that the card came up with.
    fn record(self, card: &Card, verdict: TermVerdict) {
        let Some(opened) = self.opened.get_value() else { return };
        let best = card.concepts.as_ref().and_then(|concepts| concepts.best.first());
        let shown = best.map(|best| Shown { suggestion: best.concept.id.clone(), probability: best.probability });
        let decision = |on: &Card, verdict| {
            (Decision::Term { term: on.term.clone(), concept: concept_of(on).cloned(), verdict }, shown.clone())
        };
        let decisions = match verdict {
            _ if concept_of(card) == concept_of(&opened) => vec![decision(card, verdict)],
            TermVerdict::Later | TermVerdict::Rejected | TermVerdict::NewConcept => vec![decision(&opened, verdict)],
            _ => vec![decision(&opened, TermVerdict::Rejected), decision(card, verdict)],
        };
        self.move_on();
        app().decide_all(decisions);
        if !app().route.read_untracked().path.is_empty() {
            app().go_instead(&CAME_FROM.take().unwrap_or_else(|| Screen::Synonyms.href(&[])));
        }
    }

    pub fn keys(self, search_concepts: impl Fn() + 'static, type_term: impl Fn() + 'static) -> Vec<Key> {
        let moves = [
            Key::new("6", "Another concept", search_concepts),
            Key::new("↓", "Next concept", move || self.step(1)),
            Key::new("↑", "Previous concept", move || self.step(-1)).unlisted(),
            Key::new("/", "Type a term", type_term).unlisted(),
        ];
        Key::verdicts(&VERDICTS, move |verdict| self.judge(verdict)).chain(moves).collect()
    }
}

pub fn concept_of(card: &Card) -> Option<&ConceptRef> {
    card.concept.as_ref().map(|shown| &shown.concept)
}
