//! Opening the project that the page comes with, which can begin before the browser has read all of the page.

use super::{App, Screen, link, shell};
use lemmary_api::journal::AddJournal;
use lemmary_api::worker::Order;
use lemmary_api::{Error, Result};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Blob;

async fn whole_bundle() -> Result<Blob> {
    shell::file("project.lemmary").await?.ok_or_else(|| Error::new("the page lacks its project. Copy it again."))
}

impl App {
    pub(super) async fn open_included(self, id: &str) -> Result<()> {
        if self.opens_on_senses(id)
            && let Ok(early) = shell::early_bundle().await.dyn_into()
        {
            self.incomplete.set(true);
            drop(self.engine.send(Order::HoldChores(true)));
            let opened = self.open(id, early, true).await;
            self.run(self.complete_bundle(opened.is_ok()));
            // It fails for a bundle of another release, whose renewal takes all of its parts.
            if opened.is_ok() {
                return Ok(());
            }
        }
        self.open(id, whole_bundle().await?, true).await
    }

    fn opens_on_senses(self, id: &str) -> bool {
        let last = || self.shelf.preference(&format!("{id} address"))?.as_string();
        match self.route.get_untracked().screen {
            None => last().is_none_or(|last| last.starts_with("#/senses")),
            Some(screen) => screen == Screen::Senses,
        }
    }

    /// Waits for the rest of the page, and puts the whole bundle in the place of the early one.
    async fn complete_bundle(self, is_open: bool) -> Result<()> {
        let whole = whole_bundle().await?;
        if let Some(session) = self.session.write_value().as_mut().filter(|_| is_open) {
            link::lend_as(session.file.handle.clone(), &session.file.name, &whole);
            session.bundle = whole;
        }
        drop(self.engine.send(Order::HoldChores(false)));
        self.incomplete.set(false);
        Ok(())
    }

    pub(super) async fn add_included_journal(self) -> Result<()> {
        let Some(journal) = shell::file("journal.jsonl").await? else { return Ok(()) };
        if self.change(AddJournal { file: self.lend("the task", &journal) }).await?.new_events > 0 {
            self.saving.discount_step();
        }
        Ok(())
    }
}
