//! The dialogs in which the editor types: a list of headwords, a new sense, a wording, a comment.

use super::state::State;
use crate::client::{Screen, app};
use crate::widgets::{Dialog, count};
use lemmary_api::decisions::Decision;
use lemmary_api::senses::{Headwords, ProposeSense, Scope, SetWorklist};
use lemmary_api::{Error, Quote};
use leptos::prelude::*;

struct Prompt {
    title: &'static str,
    hint: &'static str,
    /// Whether Enter starts a new line rather than saving.
    lines: bool,
    open: RwSignal<bool>,
    initial: fn(State) -> String,
    /// Returns why the text cannot be taken, if it cannot.
    save: fn(State, String) -> Option<String>,
}

fn prompt(state: State, Prompt { title, hint, lines, open, initial, save }: Prompt) -> AnyView {
    let form = move || {
        let (text, objection) = (RwSignal::new(initial(state)), RwSignal::new(None));
        let submit = move || match save(state, text.get_untracked()) {
            None => open.set(false),
            cause => objection.set(cause),
        };
        let pressed = move |event: web_sys::KeyboardEvent| {
            if event.key() == "Enter" && !event.is_composing() && (!lines || event.ctrl_key() || event.meta_key()) {
                event.prevent_default();
                submit();
            }
        };
        view! {
            <label class="stack">
                <span class="faint">{hint}</span>
                <textarea class="sentence" dir="auto" rows=if lines { 10 } else { 3 } bind:value=text on:keydown=pressed />
            </label>
            {move || objection.get().map(|cause| view! { <p class="warning" role="alert">{cause}</p> })}
            <div class="actions"><button class="primary" on:click=move |_| submit()><kbd>{if lines { "Ctrl+Enter" } else { "Enter" }}</kbd>"Save"</button></div>
        }
    };
    view! { <Dialog title open>{form()}</Dialog> }.into_any()
}

pub fn dialogs(state: State) -> AnyView {
    let prompts = [
        Prompt {
            title: "Headwords to work through",
            hint: "One to a line, or with commas between them. An empty list clears it.",
            lines: true,
            open: state.dialogs.worklist,
            initial: |_| String::new(),
            save: set_worklist,
        },
        Prompt {
            title: "Propose a new sense",
            hint: "Its definition, however rough. It joins the entry, and labels the sentence.",
            lines: false,
            open: state.dialogs.new_sense,
            initial: |_| String::new(),
            save: propose,
        },
        Prompt {
            title: "Trim or correct the sentence",
            hint: "As it should be printed. The original is kept, and emptying this goes back to it.",
            lines: false,
            open: state.dialogs.wording,
            initial: |state| {
                state
                    .current()
                    .map(|current| current.wording.unwrap_or(current.usage.quote).sentence())
                    .unwrap_or_default()
            },
            save: reword,
        },
        Prompt {
            title: "Comment",
            hint: "For yourself and your colleagues. It is not printed.",
            lines: false,
            open: state.dialogs.comment,
            initial: |state| state.current().map(|current| current.comment).unwrap_or_default(),
            save: |state, text| {
                state.annotate(|usage| Decision::Comment { usage, text: text.trim().to_owned() });
                None
            },
        },
    ];
    prompts.map(|one| prompt(state, one)).into_any()
}

fn set_worklist(state: State, pasted: String) -> Option<String> {
    let scope = (!pasted.trim().is_empty()).then_some(Scope::Worklist);
    state.scope.set(scope);
    let unknown = app().change(SetWorklist { pasted });
    state.search.set(String::new());
    app().run(async move {
        let unknown = unknown.await?;
        // The list on screen may still be the old one, so it cannot say where the new one starts.
        let list = app().call(Headwords { scope, search: String::new(), window: 0..1, current: None }).await?;
        if let Some(start) = list.next_open.or(list.rows.into_iter().next().map(|row| row.headword)) {
            app().go(&Screen::Senses.href(&[&start]));
        }
        match unknown.len() {
            0 => Ok(()),
            missing => {
                Err(Error::new(format!("the dictionary lacks {}: {}", count(missing, "headword"), unknown.join(", "))))
            }
        }
    });
    None
}

fn propose(state: State, definition: String) -> Option<String> {
    if definition.trim().is_empty() {
        return Some("A new sense needs a definition.".into());
    }
    let (headword, usages) = (state.desk.get_untracked()?.headword.clone(), state.proposing.get_untracked());
    let labels_open = state.current().is_some_and(|current| usages.contains(&current.usage));
    app().run(app().change(ProposeSense { headword, entry: untrack(|| state.entry_in_view()), definition, usages }));
    if labels_open {
        state.move_on();
    }
    None
}

fn reword(state: State, text: String) -> Option<String> {
    let original = state.current()?.usage.quote;
    let wording = if text.trim().is_empty() { Some(original.clone()) } else { split_like(text.trim(), &original) };
    let Some(wording) = wording else {
        return Some(format!("The sentence must keep its keyword, “{}”.", original.keyword));
    };
    state.annotate(|usage| Decision::Wording { usage, wording });
    None
}

/// Finds the keyword again in an edited sentence: where most of its neighbours still stand, in either letter case.
fn split_like(text: &str, original: &Quote) -> Option<Quote> {
    let (length, keyword) = (original.keyword.len(), original.keyword.to_lowercase());
    let places = text
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| text.get(at..at + length).is_some_and(|word| word.to_lowercase() == keyword));
    let at = places.max_by_key(|&at| {
        let before = text[..at].chars().rev().zip(original.left.chars().rev()).take_while(|(a, b)| a == b).count();
        before + text[at + length..].chars().zip(original.right.chars()).take_while(|(a, b)| a == b).count()
    })?;
    let [left, keyword, right] = [&text[..at], &text[at..at + length], &text[at + length..]].map(str::to_owned);
    Some(Quote { left, keyword, right, source: original.source.clone() })
}
