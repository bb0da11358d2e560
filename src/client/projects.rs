//! Opening, building, listing and deleting the projects that this browser keeps.

use super::{App, Screen, decode, link, shell};
use lemmary_api::project::{Build, File, Manifest};
use lemmary_api::team::{Included, TakeUp, WhoWorks};
use lemmary_api::worker::{Opened, Order};
use lemmary_api::{Error, Result, refuse};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::Blob;

/// The open project, as far as it is needed to open it again.
#[derive(Clone)]
pub(super) struct Session {
    id: String,
    pub bundle: Blob,
    /// The same, as the engine knows it.
    pub file: File,
    /// Whether the bundle is the one that came with the page.
    included: bool,
    editor: String,
    task: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub manifest: Manifest,
    /// Whether it is only the one that comes with this page, as the sample does.
    pub included: bool,
}

impl App {
    /// Keeps a small text, such as a screen's filter, for the next visit to this project.
    pub fn remember(self, name: &str, value: &str) {
        if let Some(session) = &*self.session.read_value() {
            self.shelf.prefer(&format!("{} {name}", session.id), value.into());
        }
    }

    pub fn recall(self, name: &str) -> Option<String> {
        self.shelf.preference(&format!("{} {name}", self.session.read_value().as_ref()?.id))?.as_string()
    }

    /// Opens the project that was last used from this page, else the one that it comes with.
    pub(super) async fn open_first(self) -> Result<()> {
        self.saving.connect(self.shelf.open().await);
        let included = shell::included().await;
        let last = self.shelf.preference(&last_project(included.as_ref())).and_then(|id| id.as_string());
        let own = included.map(|included| included.manifest.id);
        if let Some(id) = last.filter(|id| Some(id) != own.as_ref()) {
            match self.open_project(&id).await {
                Ok(()) => return self.resume(),
                Err(error) => self.report(&error),
            }
        }
        let opened = match own {
            Some(id) => self.open_project(&id).await,
            None => Ok(()),
        };
        self.resume().and(opened)
    }

    /// Goes to where the project was left, or to its first kind of work.
    fn resume(self) -> Result<()> {
        if self.route.read_untracked().screen.is_none() {
            let counts = self.manifest.get_untracked().map(|manifest| manifest.counts);
            let first = match (self.assignment.get_untracked().task, counts) {
                (Some(task), _) => Screen::for_task(&task),
                (_, Some(counts)) if counts.entries > 0 && counts.sentences > 0 => Screen::Senses,
                (_, Some(counts)) if counts.sentences > 0 => Screen::Synonyms,
                _ => Screen::Project,
            };
            self.go_instead(&self.recall("address").unwrap_or_else(|| first.href(&[])));
        }
        self.read_address();
        Ok(())
    }

    pub async fn projects(self) -> Vec<Listed> {
        let stored = self.shelf.manifests().await.unwrap_or_default();
        let mut listed: Vec<_> = stored.into_iter().map(|manifest| Listed { manifest, included: false }).collect();
        let open = self
            .manifest
            .get_untracked()
            .filter(|_| self.session.read_value().as_ref().is_some_and(|open| !open.included));
        for (manifest, included) in [(open, false), (shell::included().await.map(|included| included.manifest), true)] {
            if let Some(manifest) =
                manifest.filter(|manifest| listed.iter().all(|other| other.manifest.id != manifest.id))
            {
                listed.push(Listed { manifest, included });
            }
        }
        listed
    }

    pub async fn open_project(self, id: &str) -> Result<()> {
        let included = shell::included().await.filter(|included| included.manifest.id == id);
        let task = included.as_ref().and_then(|included| included.task.clone());
        // A task was frozen on the bundle that it came with.
        let stored = if task.is_some() { None } else { self.shelf.bundle(id).await.unwrap_or_default() };
        match stored {
            Some(bundle) => self.open(id, bundle, false).await?,
            None if included.is_some() => self.open_included(id).await?,
            None => refuse!("the project's bundle is no longer in this browser. Open it again from its file."),
        }
        self.handed_out.set(task.is_some());
        if included.is_some() {
            self.add_included_journal().await?;
        }
        if task.is_some() {
            self.take_up(task).await?;
        }
        Ok(())
    }

    pub(super) async fn open(self, id: &str, bundle: Blob, included: bool) -> Result<()> {
        let preference = |name: &str| self.shelf.preference(name).and_then(|value| value.as_string());
        let editor = preference(&format!("{id} editor")).or_else(|| preference("editor")).unwrap_or_else(|| {
            let editor = shell::random_id();
            self.shelf.prefer("editor", editor.as_str().into());
            editor
        });
        let task = preference(&format!("{id} task")).filter(|task| !task.is_empty());
        let session =
            Session { id: id.to_owned(), file: self.lend("the project", &bundle), bundle, included, editor, task };
        // Decisions still on their way belong to the project that is open now.
        _ = self.call(WhoWorks).await;
        let ledger = self.saving.ledger_of(id).await?;
        let before = (
            self.session.try_update_value(|open| open.replace(session.clone())).flatten(),
            self.saving.switch(Some(ledger)),
        );
        match self.send_open(&session).await {
            Ok(opened) => {
                self.saving.opened(opened.header, &opened.manifest.name);
                if !opened.damage.is_empty() {
                    self.report(&Error::new(opened.damage.join(". ")));
                }
                self.shelf.prefer(&last_project(shell::included().await.as_ref()), id.into());
                self.assignment.set(self.call(WhoWorks).await?);
                self.reopened.set(None);
                self.manifest.set(Some(opened.manifest));
                *self.opening.write() += 1;
                Ok(())
            }
            Err(error) => {
                self.session.set_value(before.0);
                self.saving.switch(before.1);
                Err(error)
            }
        }
    }

    fn send_open(self, session: &Session) -> impl Future<Output = Result<Opened>> + use<> {
        let sent = self.saving.lines().map(|lines| {
            let bundle = session.file.clone();
            let journal = link::lend_as("journal".into(), "the stored journal", &lines);
            self.engine.send(Order::Open {
                bundle,
                journal,
                editor: session.editor.clone(),
                task: session.task.clone(),
            })
        });
        async move { decode(sent?.await?) }
    }

    /// Gives a new worker the open project with every decision, stored or not.
    pub(super) fn open_again(self) {
        if let Some(session) = self.session.get_value() {
            let opened = self.send_open(&session);
            self.run(async move { opened.await.map(drop) });
        }
    }

    /// Checks a user's bundle, keeps it and opens it. A bad one changes nothing.
    pub async fn open_bundle(self, name: &str, bundle: Blob) -> Result<()> {
        let manifest: Manifest = decode(self.engine.send(Order::Verify(self.lend(name, &bundle))).await?)?;
        let is_later = |kept: &Manifest| kept.id == manifest.id && kept.built > manifest.built;
        let question = format!(
            "This browser holds a later build of “{}”. Replace it by this one? Your decisions stay either way.",
            manifest.name
        );
        if self.shelf.manifests().await.is_ok_and(|kept| kept.iter().any(is_later))
            && window().confirm_with_message(&question) != Ok(true)
        {
            return Ok(());
        }
        self.adopt(&manifest, bundle).await?;
        // The user's file may be moved or overwritten at any time, so the browser's copy takes over.
        let is_kept = self.shelf.manifests().await.is_ok_and(|kept| kept.contains(&manifest));
        match self.shelf.bundle(&manifest.id).await {
            Ok(Some(copy)) if is_kept => self.open(&manifest.id, copy, false).await,
            _ => Ok(()),
        }
    }

    async fn adopt(self, manifest: &Manifest, bundle: Blob) -> Result<()> {
        self.open(&manifest.id, bundle, false).await?;
        self.handed_out.set(false);
        self.store_bundle().await;
        Ok(())
    }

    /// Keeps the open bundle in the browser, unless the page itself holds it.
    pub(super) async fn store_bundle(self) {
        let open = self.session.get_value().filter(|session| !session.included).zip(self.manifest.get_untracked());
        if let Some((session, manifest)) = open
            && let Err(error) = self.shelf.keep_bundle(&manifest, &session.bundle).await
        {
            self.report(&Error::new(format!("the project is open, but this browser cannot keep it: {error}. Save its bundle from the Project screen.")));
        }
    }

    pub(super) fn keep_renewed(self, bytes: JsValue) {
        if let (Some(session), Ok(bundle)) = (&mut *self.session.write_value(), shell::blob_of([bytes])) {
            (session.file, session.bundle) = (self.lend("the project", &bundle), bundle);
        }
        let stored = self.call(WhoWorks);
        // Once the engine answers again, the renewed project is the open one.
        self.run(async move {
            stored.await?;
            self.store_bundle().await;
            Ok(())
        });
    }

    /// The open project's bundle, to name as `Build::update`.
    pub fn bundle_file(self) -> Option<File> {
        Some(self.session.get_value()?.file)
    }

    /// Builds a project in a worker of its own, then keeps and opens it. `progress` follows it and `cancel` ends it.
    pub async fn build(self, plan: Build) -> Result<()> {
        #[derive(serde::Deserialize)]
        struct Sealed {
            manifest: Manifest,
            #[serde(with = "serde_wasm_bindgen::preserve")]
            bundle: JsValue,
        }
        self.builder.stop();
        self.builder.start();
        self.progress.set(Some(("Starting".into(), 0.0)));
        let built = self.builder.send(Order::Call(plan.into())).await;
        // Ending the worker is the only way to give its memory back.
        self.builder.stop();
        let Sealed { manifest, bundle } = decode(built?)?;
        self.adopt(&manifest, shell::blob_of([bundle])?).await
    }

    pub fn save_bundle(self) -> Result<()> {
        let open = self.session.get_value().zip(self.manifest.get_untracked());
        open.map_or(Ok(()), |(session, manifest)| {
            shell::save_as(&format!("{}.lemmary", manifest.name), &session.bundle)
        })
    }

    /// Removes a project and its decisions from this browser. Ask through `widgets::DeleteProject`.
    pub async fn delete_project(self, id: &str) -> Result<()> {
        self.shelf.delete(id).await?;
        if self.session.read_value().as_ref().is_some_and(|session| session.id == id) {
            self.session.set_value(None);
            self.saving.switch(None);
            self.manifest.set(None);
            if let Some(next) = self.projects().await.first() {
                self.open_project(&next.manifest.id).await?;
            }
        }
        Ok(())
    }

    /// Starts work on a task, or goes back to the whole project.
    pub async fn take_up(self, task: Option<String>) -> Result<()> {
        self.remember("task", task.as_deref().unwrap_or_default());
        self.session.update_value(|session| session.iter_mut().for_each(|session| session.task.clone_from(&task)));
        self.assignment.set(self.change(TakeUp { task }).await?);
        Ok(())
    }

    /// Carries on as another author: the one who saved a backup, or with `None` a new person at this browser.
    pub async fn become_editor(self, editor: Option<String>) -> Result<()> {
        self.remember("editor", &editor.unwrap_or_else(shell::random_id));
        match self.session.get_value() {
            Some(session) => self.open(&session.id, session.bundle, session.included).await,
            None => Ok(()),
        }
    }
}

/// All pages on disk share one storage area, so each remembers its own last project.
fn last_project(included: Option<&Included>) -> String {
    let page =
        included.map(|included| format!("{} {}", included.manifest.id, included.task.as_deref().unwrap_or_default()));
    format!("last project of {}", page.unwrap_or_default())
}
