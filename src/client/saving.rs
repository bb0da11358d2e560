//! Keeps decisions: in the page until storage confirms them, in storage, and in the editor's backup.

use super::{app, shell};
use crate::storage::{self, BackupFile};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::future::TimeoutFuture;
use js_sys::{Array, Date};
use lemmary_api::Result;
use lemmary_api::worker::Order;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BroadcastChannel, MessageEvent};

#[derive(Clone, Copy)]
pub struct Saving {
    /// How many decisions storage has confirmed.
    pub saved: RwSignal<usize>,
    /// Why storage cannot be relied on, if it cannot.
    pub trouble: RwSignal<Option<String>>,
    /// How many steps the last backup lacks.
    pub since_backup: RwSignal<usize>,
    /// When the last backup was made, in milliseconds since 1970.
    pub backed_up: RwSignal<Option<f64>>,
    /// The name of the file that is being kept up to date.
    pub backup_name: RwSignal<Option<String>>,
    /// Whether storage was empty at the start, as a private window's always is.
    pub first_visit: RwSignal<bool>,
    state: StoredValue<State, LocalStorage>,
}

#[derive(Default)]
struct State {
    open: Option<Ledger>,
    /// Lines that storage has not confirmed, by project. They outlive a change of project.
    unsaved: BTreeMap<String, Vec<JsValue>>,
    writing: bool,
    backup_planned: bool,
    channel: Option<BroadcastChannel>,
}

/// The whole journal of the open project. With it the work can be downloaded, and a new worker
/// started, whatever has become of storage and of the engine.
#[derive(Clone, Default)]
pub(super) struct Ledger {
    project: String,
    name: String,
    header: String,
    parts: Vec<JsValue>,
    judgements: usize,
    backup: Option<BackupFile>,
}

impl Saving {
    pub(super) fn new() -> Self {
        Self {
            saved: RwSignal::default(),
            trouble: RwSignal::default(),
            since_backup: RwSignal::default(),
            backed_up: RwSignal::default(),
            backup_name: RwSignal::default(),
            first_visit: RwSignal::default(),
            state: StoredValue::new_local(State::default()),
        }
    }

    /// Hears of other tabs' decisions, and asks before a page with unstored ones is closed.
    pub(super) fn listen(self) {
        if let Ok(channel) = BroadcastChannel::new("lemmary") {
            let hear =
                move |event: &web_sys::Event| self.hear(event.unchecked_ref::<MessageEvent>().data().unchecked_ref());
            EventListener::new(&channel, "message", hear).forget();
            self.state.write_value().channel = Some(channel);
        }
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&gloo::utils::window(), "beforeunload", options, move |event| {
            let at_risk = self.trouble.read_untracked().is_some() || !self.state.read_value().unsaved.is_empty();
            if at_risk && self.since_backup.get_untracked() > 0 {
                event.prevent_default();
            }
        })
        .forget();
    }

    fn hear(self, message: &Array) {
        let (Some(project), Ok(lines)) = (message.get(0).as_string(), shell::blob_of([message.get(1)])) else { return };
        if let Some(ledger) = self.state.write_value().open.as_mut().filter(|ledger| ledger.project == project) {
            ledger.parts.push(message.get(1));
            drop(app().engine.send(Order::Restore(app().lend("another tab", &lines))));
            *app().news.write() += 1;
        }
    }

    /// Takes the outcome of opening storage: whether it was empty, or why it failed.
    pub(super) fn connect(self, opened: Result<bool>) {
        match opened {
            Ok(empty) => self.first_visit.set(empty),
            Err(error) => self.trouble.set(Some(error.cause)),
        }
    }

    pub(super) async fn ledger_of(self, project: &str) -> Result<Ledger> {
        let open = self.state.read_value().open.clone().filter(|ledger| ledger.project == project);
        if let Some(ledger) = open {
            return Ok(ledger);
        }
        // Storage that opens but cannot be read is not taken for empty.
        let mut parts = if app().shelf.is_open() { app().shelf.journal(project).await? } else { Vec::new() };
        parts.extend(self.state.read_value().unsaved.get(project).into_iter().flatten().cloned());
        let backup = app().shelf.preference(&format!("{project} backup file")).map(BackupFile::from);
        Ok(Ledger { project: project.to_owned(), parts, backup, ..Ledger::default() })
    }

    pub(super) fn switch(self, ledger: Option<Ledger>) -> Option<Ledger> {
        self.saved.set(0);
        std::mem::replace(&mut self.state.write_value().open, ledger)
    }

    pub(super) fn opened(self, header: String, name: &str) {
        if let Some(ledger) = &mut self.state.write_value().open {
            (ledger.header, ledger.name) = (header, name.to_owned());
        }
        self.since_backup.set(app().recall("since backup").and_then(|count| count.parse().ok()).unwrap_or(0));
        self.backed_up.set(app().recall("backed up").and_then(|time| time.parse().ok()));
        self.backup_name.set(None);
    }

    /// The open project's events, without a version line.
    pub(super) fn lines(self) -> Result<Blob> {
        shell::blob_of(self.state.read_value().open.iter().flat_map(|ledger| ledger.parts.clone()))
    }

    pub(super) fn save(self, lines: JsValue, judgements: usize) {
        let is_step = !lines.is_undefined();
        self.state.update_value(|State { open, unsaved, .. }| {
            let Some(ledger) = open else { return };
            ledger.judgements = judgements;
            if is_step {
                ledger.parts.push(lines.clone());
                unsaved.entry(ledger.project.clone()).or_default().push(lines);
            }
        });
        *self.since_backup.write() += usize::from(is_step);
        spawn_local(async move {
            self.write().await;
            if is_step {
                app().remember("since backup", &self.since_backup.get_untracked().to_string());
                self.plan_backup().await;
            }
        });
    }

    /// The last step came with the page, so no backup needs it.
    pub(super) fn discount_step(self) {
        self.since_backup.update(|count| *count = count.saturating_sub(1));
        app().remember("since backup", &self.since_backup.get_untracked().to_string());
    }

    /// Stores whatever is unsaved, one strict transaction at a time. What fails is tried again with the next decision.
    async fn write(self) {
        if std::mem::replace(&mut self.state.write_value().writing, true) {
            return;
        }
        loop {
            let next = self.state.with_value(|state| {
                let (project, lines) = state.unsaved.first_key_value()?;
                let last = state.open.as_ref().filter(|open| open.project == *project && state.unsaved.len() == 1);
                Some((project.clone(), lines.clone(), last.map(|open| open.judgements)))
            });
            let Some((project, parts, judgements)) = next else {
                if app().shelf.is_open() {
                    self.saved.set(self.state.read_value().open.as_ref().map_or(0, |ledger| ledger.judgements));
                }
                break;
            };
            if let Err(error) = self.store(&project, &parts).await {
                self.trouble.set(Some(error.cause));
                break;
            }
            judgements.inspect(|&count| self.saved.set(count));
            if self.trouble.read_untracked().is_some() {
                self.trouble.set(None);
            }
        }
        self.state.write_value().writing = false;
    }

    /// Stores the first of a project's unsaved lines as one record, and tells the other tabs.
    async fn store(self, project: &str, parts: &[JsValue]) -> Result<()> {
        let lines: JsValue = if parts.iter().all(JsValue::is_string) {
            parts.iter().collect::<Array>().join("").into()
        } else {
            shell::blob_of(parts.to_vec())?.into()
        };
        app().shelf.append(project, &shell::random_id(), &lines).await?;
        self.state.update_value(|state| {
            state.unsaved.get_mut(project).map(|unsaved| unsaved.drain(..parts.len()).count());
            state.unsaved.retain(|_, parts| !parts.is_empty());
            state.channel.as_ref().map(|channel| channel.post_message(&Array::of2(&project.into(), &lines)));
        });
        Ok(())
    }

    /// Storage was cleared, or taken over by a newer release: nothing counts as saved any more.
    pub fn lost(self, cause: &str) {
        self.saved.set(0);
        self.trouble.set(Some(cause.to_owned()));
    }

    /// Opens storage again and writes the whole project to it.
    pub async fn retry(self) -> Result<()> {
        let project = self.state.read_value().open.as_ref().map(|ledger| ledger.project.clone()).unwrap_or_default();
        if !app().shelf.is_open() {
            app().shelf.open().await?;
            app().shelf.append(&project, &shell::random_id(), &self.lines()?.into()).await?;
            app().store_bundle().await;
        }
        self.trouble.set(None);
        self.write().await;
        Ok(())
    }

    fn journal_file(self) -> Result<(String, Blob)> {
        let (name, header) = self
            .state
            .read_value()
            .open
            .as_ref()
            .map(|open| (open.name.clone(), open.header.clone()))
            .unwrap_or_default();
        let (person, time) = (app().assignment.get_untracked().name, String::from(Date::new_0().to_iso_string()));
        let name = [name, person, time[..16].replace('T', " ").replace(':', "")]
            .map(|part| part.replace(['/', '\\', ':'], "-"));
        let name = name.iter().filter(|part| !part.is_empty()).map(String::as_str).collect::<Vec<_>>().join(" ");
        Ok((format!("{name}.jsonl"), shell::blob_of([header.into(), self.lines()?.into()])?))
    }

    fn note_backup(self, steps: usize) {
        self.since_backup.update(|count| *count = count.saturating_sub(steps));
        self.backed_up.set(Some(Date::now()));
        app().remember("since backup", &self.since_backup.get_untracked().to_string());
        app().remember("backed up", &Date::now().to_string());
    }

    pub fn download_journal(self) -> Result<()> {
        let (name, journal) = self.journal_file()?;
        shell::save_as(&name, &journal)?;
        self.note_backup(usize::MAX);
        Ok(())
    }

    /// Asks for a file to keep the journal in from now on, or downloads it where the browser cannot do that.
    pub async fn back_up(self) -> Result<()> {
        if !storage::can_pick_files() {
            return self.download_journal();
        }
        let Some(file) = BackupFile::pick(&self.journal_file()?.0).await? else { return Ok(()) };
        if let Some(ledger) = &mut self.state.write_value().open {
            app().shelf.prefer(&format!("{} backup file", ledger.project), file.clone().into());
            ledger.backup = Some(file);
        }
        self.write_backup().await
    }

    /// A browser wants leave to write a file anew on each visit, and grants it only upon a key or a click.
    pub(super) fn resume_backup(self) {
        let file = self.state.read_value().open.as_ref().and_then(|ledger| ledger.backup.clone());
        if let Some(file) = file.filter(|_| self.backup_name.read_untracked().is_none()) {
            self.backup_name.set(Some(file.name()));
            spawn_local(async move { file.ask_leave().await });
        }
    }

    async fn plan_backup(self) {
        if self.backup_name.read_untracked().is_none()
            || std::mem::replace(&mut self.state.write_value().backup_planned, true)
        {
            return;
        }
        // The file is written whole, so a larger journal is written less often.
        TimeoutFuture::new(1000 + self.saved.get_untracked() as u32 / 10).await;
        self.state.write_value().backup_planned = false;
        // If it fails, the steps since the last backup add up until the editor is asked to back up again.
        _ = self.write_backup().await;
    }

    async fn write_backup(self) -> Result<()> {
        let Some(file) = self.state.read_value().open.as_ref().and_then(|ledger| ledger.backup.clone()) else {
            return Ok(());
        };
        let steps = self.since_backup.get_untracked();
        file.write(&self.journal_file()?.1).await?;
        self.backup_name.set(Some(file.name()));
        self.note_backup(steps);
        Ok(())
    }
}
