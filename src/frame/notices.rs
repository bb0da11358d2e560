//! Messages, progress, and the warnings that keep work from being lost.

use crate::client::{Screen, app};
use crate::storage::can_pick_files;
use crate::widgets::count;
use gloo::timers::callback::{Interval, Timeout};
use leptos::prelude::*;

/// A backup is due after this many steps, or after a day with any.
const STEPS_PER_BACKUP: usize = 200;
const MINUTE: f64 = 60_000.0;
const DAY: f64 = 24.0 * 60.0 * MINUTE;

fn age(time: f64) -> String {
    match (js_sys::Date::now() - time) / MINUTE {
        ..1.0 => "just now".into(),
        minutes @ ..60.0 => format!("{} ago", count(minutes as usize, "minute")),
        minutes @ ..1440.0 => format!("{} ago", count(minutes as usize / 60, "hour")),
        minutes => format!("{} ago", count(minutes as usize / 1440, "day")),
    }
}

#[component]
pub fn Backup() -> impl IntoView {
    let (app, saving, minute) = (app(), app().saving, Trigger::new());
    Interval::new(MINUTE as u32, move || minute.notify()).forget();
    let label = move || {
        minute.track();
        saving.backed_up.get().map_or("Back up".into(), |time| format!("Backed up {}", age(time)))
    };
    let hint = move || match saving.backup_name.get() {
        Some(name) => format!("Your decisions are also written to {name}"),
        None => "Keep your decisions in a file as well".into(),
    };
    view! {
        <Show when=move || app.manifest.read().is_some()>
            <button class="quiet" title=hint on:click=move |_| app.run(saving.back_up())>{label}</button>
        </Show>
    }
}

#[component]
pub fn Banners() -> impl IntoView {
    let (app, saving) = (app(), app().saving);
    let download = move |_| app.run(async move { saving.download_journal() });
    let trouble = move |cause: String| {
        view! {
            <div class="banner problem" role="alert">
                <p><b>"This browser is not saving your decisions: "</b>{cause}". They are safe while this page stays open."</p>
                <button class="primary" on:click=download>"Download the journal"</button>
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
    view! { {move || saving.trouble.get().map(trouble)} {task} <Welcome /> <Reminder /> }
}

/// One line for a newcomer, which goes with their first decision.
#[component]
fn Welcome() -> impl IntoView {
    let (app, saving, dismissed) = (app(), app().saving, RwSignal::new(false));
    let is_new = move || {
        saving.first_visit.get()
            && saving.since_backup.get() == 0
            && saving.backed_up.read().is_none()
            && !dismissed.get()
    };
    view! {
        <Show when=move || is_new() && app.route.read().screen == Some(Screen::Senses)>
            <aside class="banner reminder" aria-label="First steps">
                <p>"Read the sentence and press the number of its sense. "<kbd>"Z"</kbd>" takes it back, and "<kbd>"?"</kbd>" lists the keys. Your own files go in under Project."</p>
                <button on:click=move |_| dismissed.set(true)>"Got it"</button>
            </aside>
        </Show>
    }
}

/// Asks for a backup: at the first decision in a new or private window, and whenever one is due.
#[component]
fn Reminder() -> impl IntoView {
    let (app, saving, put_off) = (app(), app().saving, RwSignal::new(None::<usize>));
    let reason = Memo::new(move |_| {
        let (steps, last) = (saving.since_backup.get(), saving.backed_up.get());
        let stale = last.is_some_and(|time| js_sys::Date::now() - time > DAY) && saving.backup_name.read().is_none();
        match put_off.get() {
            _ if steps == 0 || saving.trouble.read().is_some() => None,
            Some(at) if (at..at + STEPS_PER_BACKUP).contains(&steps) => None,
            None if saving.first_visit.get() && last.is_none() => Some(
                "This browser is new to Lemmary. If this is a private window, it forgets your decisions when it closes.",
            ),
            _ => (steps >= STEPS_PER_BACKUP || stale).then_some("A backup is due: browsers can lose what they store."),
        }
    });
    move || {
        reason.get().map(|reason| {
            view! {
                <aside class="banner reminder" aria-label="Backup" aria-live="polite">
                    <p>{reason}</p>
                    <button class="primary" on:click=move |_| app.run(saving.back_up())>
                        {if can_pick_files() { "Choose a backup file" } else { "Download a backup" }}
                    </button>
                    <button on:click=move |_| put_off.set(Some(saving.since_backup.get_untracked()))>"Not now"</button>
                </aside>
            }
        })
    }
}

#[component]
pub fn Messages() -> impl IntoView {
    let app = app();
    Effect::new(move |_: Option<Option<Timeout>>| {
        let passing = app.message.read().as_ref().is_some_and(|message| !message.is_problem);
        passing.then(|| Timeout::new(4000, move || app.message.set(None)))
    });
    let message = move || {
        app.message.get().map(|message| {
            view! {
                <div class="toast" class:problem=message.is_problem role=message.is_problem.then_some("alert")>
                    <p>{message.text}</p>
                    <Show when=move || message.is_problem>
                        <button on:click=move |_| app.message.set(None)>"Dismiss"</button>
                    </Show>
                </div>
            }
        })
    };
    let progress = move || app.progress.get().unwrap_or_default();
    view! {
        <div class="toasts" aria-live="polite">
            {message}
            <Show when=move || app.progress.read().is_some()>
                <div class="toast job">
                    <p>{move || progress().0}"…"</p>
                    <progress aria-label="Progress" value=move || progress().1 />
                    <button on:click=move |_| app.cancel()>"Cancel"</button>
                </div>
            </Show>
        </div>
    }
}
