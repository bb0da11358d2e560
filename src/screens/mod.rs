mod hierarchy;
mod project;
mod senses;
pub mod setting;
mod synonyms;
mod team;
mod words;

use crate::client::Screen;
use leptos::prelude::*;
pub use project::listen_for_drops;

pub fn show(screen: Screen) -> AnyView {
    // A screen reads signals as it is built; none of them should build it again.
    untrack(|| match screen {
        Screen::Project => project::screen(),
        Screen::Words => words::screen(),
        Screen::Senses => senses::screen(),
        Screen::Synonyms => synonyms::screen(),
        Screen::Hierarchy => hierarchy::screen(),
        Screen::Team => team::screen(),
    })
}
