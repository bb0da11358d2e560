//! What must stay in view: that storage has failed, and which task is being worked on.

use crate::client::{Screen, app};
use crate::widgets::DownloadJournal;
use leptos::prelude::*;

#[component]
pub fn Banners() -> impl IntoView {
    let (app, saving) = (app(), app().saving);
    let trouble = move |cause: String| {
        view! {
            <div class="banner problem" role="alert">
                <p><b>"This browser is not saving your decisions: "</b>{cause}". They are safe while this page stays open."</p>
                <DownloadJournal primary=true />
                <button on:click=move |_| app.run(saving.retry())>"Try again"</button>
            </div>
        }
    };
    let task = move || {
        let task = app.assignment.read().task.clone()?;
        let blind = task.blind.then_some(" Suggestions and colleagues’ answers are hidden.");
        let nameless = app.assignment.read().name.is_empty().then_some("Give your name");
        Some(view! {
            <div class="banner" role="note">
                <p>"Task: "<b dir="auto">{task.name}</b>"."{blind}</p>
                <a href=Screen::Team.href(&[])>{nameless.unwrap_or("Progress and hand-back")}</a>
            </div>
        })
    };
    view! { {move || saving.trouble.get().map(trouble)} {task} }
}
