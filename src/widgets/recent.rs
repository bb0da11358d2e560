use crate::client::{app, glance};
use lemmary_api::decisions::{Decision, TermVerdict};
use lemmary_api::journal::{RecentSteps, Step};
use leptos::prelude::*;

/// The editor's last steps. Choosing one opens its subject, to decide again.
#[component]
pub fn Recent() -> impl IntoView {
    let steps = glance(|| Some(RecentSteps { most: 4 }));
    let row = |step: &Step| {
        let (decision, verdict) = (step.decision.clone(), step.verdict.clone());
        let subject = match (&decision, decision.usage()) {
            (_, Some(usage)) => super::clipped(usage.quote.clone(), 4).sentence(),
            // The concept that stood beside it has no part in a new one.
            (Decision::Term { term, verdict: TermVerdict::NewConcept, .. }, _) => term.clone(),
            _ => step.subject.clone(),
        };
        view! {
            <li>
                <button title="Open it to decide again" on:click=move |_| app().reopen(decision.clone())>
                    <span class="subject" dir="auto">{subject}</span>
                    <span class="verdict" dir="auto">{verdict}</span>
                </button>
            </li>
        }
    };
    move || {
        let steps = steps.get().filter(|steps| !steps.is_empty())?;
        Some(view! {
            <section class="recent" aria-label="Last decisions">
                <h2>"Last decisions"</h2>
                <ol>{steps.iter().map(row).collect_view()}</ol>
            </section>
        })
    }
}
