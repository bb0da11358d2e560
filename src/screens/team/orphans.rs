//! Decisions whose sense or concept is gone from a revised source.

use super::subject;
use crate::client::{app, watch};
use crate::widgets::{Choice, Empty, Ticks, count};
use lemmary_api::journal::Decide;
use lemmary_api::team::{ListOrphans, Orphans};
use leptos::prelude::*;

pub fn section() -> AnyView {
    let groups = watch(|| Some(ListOrphans));
    (move || {
        groups.get().map(|groups| match &groups[..] {
            [] => view! {
                <Empty title="Every decision has its sense or concept">
                    <p>"When a revised dictionary or thesaurus removes, splits or merges one, its decisions wait here."</p>
                </Empty>
            }.into_any(),
            groups => groups.iter().cloned().map(group).collect_view().into_any(),
        })
    })
    .into_any()
}

fn group(Orphans { gone, choices, total, subjects, shared }: Orphans) -> AnyView {
    let (choice, ticks) = (RwSignal::new(0), Ticks::new(subjects.len()));
    let lines = subjects.iter().enumerate().map(|(place, (own, _))| ticks.line(place, subject(own))).collect_view();
    let more =
        (total > subjects.len()).then(|| format!(" The first {} are listed; the others follow.", subjects.len()));
    let reassign = move |_| {
        let chosen = ticks.among(&subjects);
        let decisions =
            chosen.flat_map(|(_, options)| options[choice.get_untracked()].clone()).map(|decision| (decision, None));
        app().run(app().change(Decide { decisions: decisions.collect(), ruling: shared }));
    };
    view! {
        <section class="card">
            <h2 dir="auto">{gone}</h2>
            <p class="faint">"It was removed, split or merged, and has "{count(total, "decision")}"."{more}</p>
            {lines}
            <div class="toolbar">
                <Choice label="Move the ticked ones to" value=choice options={choices.into_iter().enumerate().collect::<Vec<_>>()} />
                <button class="primary" on:click=reassign>"Reassign"</button>
            </div>
        </section>
    }
    .into_any()
}
