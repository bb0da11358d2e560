//! Sentences, figures and empty states, set the same way on every screen.

use crate::client::Screen;
use lemmary_api::{Citation, Quote};
use leptos::prelude::*;

/// `12,345`.
pub fn number(value: usize) -> String {
    let digits = value.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 entry`, `2 entries`.
pub fn count(value: usize, noun: &str) -> String {
    let noun = match noun.strip_suffix('y') {
        _ if value == 1 => noun.to_owned(),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ => format!("{noun}s"),
    };
    format!("{} {noun}", number(value))
}

/// A share from 0 to 1, as `42%`.
pub fn percent(share: f32) -> String {
    format!("{}%", (share * 100.0).round() as i32)
}

const BRIEF_WORDS: usize = 18;

/// A sentence cut to so many words on each side of its keyword.
pub fn clipped(mut quote: Quote, words: usize) -> Quote {
    if let Some((at, _)) = quote.left.rmatch_indices(' ').nth(words) {
        quote.left.replace_range(..=at, "…");
    }
    if let Some((at, _)) = quote.right.match_indices(' ').nth(words) {
        quote.right.replace_range(at.., "…");
    }
    quote
}

/// A sentence in the reading face, with its keyword marked. `brief` cuts a long one around the keyword.
#[component]
pub fn Sentence(quote: Quote, #[prop(optional)] cited: bool, #[prop(optional)] brief: bool) -> impl IntoView {
    let Quote { left, keyword, right, source } = if brief { clipped(quote, BRIEF_WORDS) } else { quote };
    view! { <p class="sentence" dir="auto">{left}<mark>{keyword}</mark>{right}{cited.then(|| view! { " "<Cite source /> })}</p> }
}

#[component]
pub fn Cite(source: Citation) -> impl IntoView {
    view! { <cite dir="auto">{source.to_string()}</cite> }
}

/// A probability or another share from 0 to 1, as a bar and a figure.
#[component]
pub fn Meter(value: f32) -> impl IntoView {
    view! { <span class="meter"><span class="bar"><span style:width=percent(value.clamp(0.0, 1.0))></span></span>{percent(value)}</span> }
}

/// Stands where there is nothing to show; its children say why, and offer the next step.
#[component]
pub fn Empty(#[prop(into)] title: String, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! { <div class="empty"><h2>{title}</h2>{children.map(|children| children())}</div> }
}

/// Says that the project lacks a source, such as `corpus`, and what it is needed for.
#[component]
pub fn Missing(source: &'static str, reason: &'static str) -> impl IntoView {
    view! {
        <Empty title=format!("This project has no {source}")>
            <p>{reason}</p>
            <a class="button primary" href=Screen::Project.href(&[])>"Add a "{source}</a>
        </Empty>
    }
}
