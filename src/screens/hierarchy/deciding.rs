//! The keys, and the explanation that stands between a key and a link that would harm the thesaurus.

use super::state::State;
use crate::client::app;
use crate::widgets::{Dialog, Key, focus_search};
use lemmary_api::decisions::{Decision, LinkVerdict, Shown};
use lemmary_api::hierarchy::Objection;
use leptos::prelude::*;

const VERDICTS: [(&str, &str, LinkVerdict); 6] = [
    ("1", "Accept", LinkVerdict::Accepted),
    ("S", "Swap direction", LinkVerdict::Swapped),
    ("M", "Mean the same", LinkVerdict::Synonym),
    ("R", "Related", LinkVerdict::Related),
    ("0", "Reject", LinkVerdict::Rejected),
    ("Space", "Later", LinkVerdict::Later),
];

impl State {
    pub fn keys(self) -> Vec<Key> {
        let others = ["2", "3", "4", "5"].into_iter().enumerate().map(|(place, name)| {
            Key::new(name, "Accept that other parent", move || self.accept_alternative(place)).unlisted()
        });
        let keys = [
            Key::new("/", "Search the thesaurus", focus_search),
            Key::new("Escape", "Back to the queue", move || self.leave()).unlisted(),
        ];
        Key::verdicts(&VERDICTS, move |verdict| self.decide(verdict)).chain(keys).chain(others).collect()
    }

    pub fn decide(self, verdict: LinkVerdict) {
        let Some(card) = self.card.get_untracked() else { return };
        let objections = match verdict {
            LinkVerdict::Accepted => card.against_link,
            LinkVerdict::Swapped => card.against_swap,
            LinkVerdict::Related => card.against_related,
            _ => Vec::new(),
        };
        self.propose(
            Decision::Link { broader: card.broader.concept, narrower: card.narrower.concept, verdict },
            objections,
        );
    }

    pub fn accept_alternative(self, place: usize) {
        let Some(card) = self.card.get_untracked() else { return };
        if let Some(other) = card.advice.and_then(|advice| advice.alternatives.into_iter().nth(place)) {
            let (broader, narrower) = (other.candidate.concept, card.narrower.concept);
            self.propose(Decision::Link { broader, narrower, verdict: LinkVerdict::Accepted }, other.objections);
        }
    }

    fn propose(self, decision: Decision, objections: Vec<Objection>) {
        if objections.is_empty() { self.record(decision) } else { self.doubt.set(Some((decision, objections))) }
    }

    fn record(self, decision: Decision) {
        let shown = self.card.get_untracked().and_then(|card| {
            let (concept, probability) = (card.broader.concept, card.advice?.probability?);
            Some(Shown { suggestion: if concept.id.is_empty() { concept.label } else { concept.id }, probability })
        });
        // A term that was asked for stays until it has a parent, or is put off.
        match decision {
            Decision::Link { verdict: LinkVerdict::Accepted | LinkVerdict::Later, .. } => self.leave(),
            _ => self.unpin(),
        }
        app().decide(decision, shown);
    }
}

#[component]
pub fn Doubt(state: State) -> impl IntoView {
    let open = RwSignal::new(false);
    Effect::new(move || open.set(state.doubt.read().is_some()));
    view! {
        <Dialog title="This would harm the thesaurus" open>
            {state.doubt.get().map(|(decision, objections)| {
                let is_forbidden = objections.iter().any(Objection::forbids);
                let overrule = move |_| {
                    state.doubt.set(None);
                    state.record(decision.clone());
                };
                view! {
                    {objections.into_iter().map(|objection| view! { <p class="sentence" dir="auto">{objection.message}</p> }).collect_view()}
                    <p class="faint">"Nothing has been recorded."</p>
                    <div class="actions">
                        <button class="primary" on:click=move |_| state.doubt.set(None)>"Go back"</button>
                        {(!is_forbidden).then(|| view! { <button on:click=overrule>"Record it anyway"</button> })}
                    </div>
                }
            })}
        </Dialog>
    }
}
