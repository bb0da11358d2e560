//! The backup button, and the reminder to use it.

use crate::client::app;
use crate::storage::can_pick_files;
use crate::widgets::count;
use gloo::timers::callback::Interval;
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

/// Asks for a backup: at the first decision in a new or private window, and whenever one is due.
#[component]
pub fn Reminder() -> impl IntoView {
    let (app, saving, put_off) = (app(), app().saving, RwSignal::new(None::<usize>));
    let reason = Memo::new(move |_| {
        let (steps, last) = (saving.since_backup.get(), saving.backed_up.get());
        let stale = last.is_some_and(|time| js_sys::Date::now() - time > DAY) && saving.backup_name.read().is_none();
        match put_off.get() {
            // A task comes with steps of its own, which are nobody's work.
            _ if steps == 0 || saving.saved.get() == 0 || saving.trouble.read().is_some() => None,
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
