//! The IndexedDB database. Its stores, version 1:
//!
//! | Store | Key | Value |
//! |---|---|---|
//! | `manifests` | project id | the manifest |
//! | `bundles` | project id | the bundle, as a blob |
//! | `journals` | `[project id, random id]` | whole journal lines, as a string or a blob |
//! | `preferences` | a name, after the project's id if it is one project's | a string, or a file handle |
//!
//! Journal records are only ever added under new keys, so two tabs cannot overwrite each other.

use super::failure;
use crate::client::app;
use futures_channel::oneshot;
use gloo::events::EventListener;
use js_sys::{Array, JSON};
use lemmary_api::project::Manifest;
use lemmary_api::{Error, Result};
use leptos::prelude::*;
use serde::Serialize;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, EventTarget, IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction};

const VERSION: u32 = 1;
const STORES: [&str; 4] = ["manifests", "bundles", "journals", "preferences"];
/// With more records than this, a journal is joined into one as it opens, to open faster next time.
const MOST_RECORDS: u32 = 2000;
pub(super) const NEWER: &str =
    "a newer Lemmary has used its storage. Your work is unharmed: open it with the newer one";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = IdbDatabase)]
    #[derive(Clone)]
    type Database;

    // web-sys has no stable binding that takes the durability.
    #[wasm_bindgen(method, catch, js_name = transaction)]
    fn begin(this: &Database, stores: &Array, mode: &str, options: &JsValue) -> Result<IdbTransaction, JsValue>;
}

#[derive(Clone, Copy)]
pub struct Shelf(StoredValue<State, LocalStorage>);

#[derive(Default)]
struct State {
    database: Option<Database>,
    closed_because: String,
    preferences: BTreeMap<String, JsValue>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    /// Written when the browser finds the time.
    Relaxed,
    /// On the disk before it counts as done.
    Strict,
}

/// Waits for one of two events, and tells whether it was the first.
async fn either(target: &EventTarget, success: &'static str, failure: &'static str) -> bool {
    let (sender, receiver) = oneshot::channel();
    let sender = Rc::new(Cell::new(Some(sender)));
    let _listeners = [success, failure].map(|name| {
        let sender = sender.clone();
        EventListener::new(target, name, move |_| _ = sender.take().map(|sender| sender.send(name == success)))
    });
    receiver.await.unwrap_or(false)
}

fn records_of(project: &str) -> Result<IdbKeyRange, JsValue> {
    // An array sorts after every string.
    IdbKeyRange::bound(&Array::of1(&project.into()), &Array::of2(&project.into(), &Array::new()))
}

fn list(request: &IdbRequest) -> Result<Array> {
    Ok(request.result().map_err(failure)?.unchecked_into())
}

impl Shelf {
    pub fn new() -> Self {
        Self(StoredValue::new_local(State::default()))
    }

    pub fn is_open(self) -> bool {
        self.0.read_value().database.is_some()
    }

    /// Connects, and tells whether there was nothing in storage.
    pub async fn open(self) -> Result<bool> {
        let database =
            Self::connect().await.inspect_err(|error| self.0.write_value().closed_because = error.cause.clone())?;
        for (event, cause) in [
            ("close", "its storage has been cleared"),
            ("versionchange", "its storage has been cleared, or taken over by a newer Lemmary"),
        ] {
            EventListener::once(&database, event, move |_| {
                self.0.write_value().database.take().inspect(|database| database.close());
                self.0.write_value().closed_because = cause.to_owned();
                app().saving.lost(cause);
            })
            .forget();
        }
        self.0.write_value().database = Some(database);
        let read = |[store]: [IdbObjectStore; 1]| Ok((store.get_all_keys()?, store.get_all()?));
        let (names, values) = self.transact(["preferences"], Access::Read, read).await?;
        let stored: BTreeMap<_, _> =
            list(&names)?.iter().filter_map(|name| name.as_string()).zip(list(&values)?).collect();
        let empty = stored.is_empty();
        // After storage was cleared, the page still knows who the editor is.
        for (name, value) in
            std::mem::replace(&mut self.0.write_value().preferences, stored).into_iter().collect::<Vec<_>>()
        {
            leptos::task::spawn_local(async move { self.prefer(&name, value) });
        }
        _ = gloo::utils::window().navigator().storage().persist();
        Ok(empty)
    }

    async fn connect() -> Result<Database> {
        let factory = gloo::utils::window()
            .indexed_db()
            .map_err(failure)?
            .ok_or_else(|| Error::new("it denies this page storage"))?;
        let request = factory.open_with_u32("lemmary", VERSION).map_err(failure)?;
        let creating = request.clone();
        let _create = EventListener::once(&request, "upgradeneeded", move |event| {
            if js_sys::Reflect::get(event, &"dataLoss".into()).is_ok_and(|loss| loss == "total") {
                app().report(&Error::new("this browser found its storage damaged and has emptied it. Restore your backup on the Team screen."));
            }
            let database: IdbDatabase = creating.result().unwrap_or_default().unchecked_into();
            STORES.iter().for_each(|store| _ = database.create_object_store(store));
        });
        if !either(&request, "success", "error").await {
            return Err(failure(request.error().ok().flatten().map_or(JsValue::NULL, Into::into)));
        }
        Ok(request.result().map_err(failure)?.unchecked_into())
    }

    /// Runs requests in one transaction, and returns them once it has completed.
    async fn transact<const N: usize, T>(
        self,
        stores: [&str; N],
        access: Access,
        requests: impl FnOnce([IdbObjectStore; N]) -> Result<T, JsValue>,
    ) -> Result<T> {
        let database =
            self.0.with_value(|state| state.database.clone().ok_or_else(|| Error::new(&state.closed_because)))?;
        let options = JSON::parse(if access == Access::Strict {
            r#"{"durability":"strict"}"#
        } else {
            r#"{"durability":"relaxed"}"#
        });
        let mode = if access == Access::Read { "readonly" } else { "readwrite" };
        // If Chromium is killed with two writes under way, it finds their locks in conflict and deletes the
        // database. A write that covers every store runs alone, also among tabs.
        let scope = if access == Access::Read { &stores[..] } else { &STORES };
        let names = scope.iter().map(|&name| JsValue::from(name)).collect();
        let transaction = database.begin(&names, mode, &options.map_err(failure)?).map_err(failure)?;
        let stores =
            stores.map(|name| transaction.object_store(name).expect_throw("the transaction covers its stores"));
        let requests = requests(stores).inspect_err(|_| _ = transaction.abort()).map_err(failure)?;
        if either(&transaction, "complete", "abort").await {
            Ok(requests)
        } else {
            Err(failure(transaction.error().map_or(JsValue::NULL, Into::into)))
        }
    }

    pub fn preference(self, name: &str) -> Option<JsValue> {
        self.0.read_value().preferences.get(name).cloned()
    }

    pub fn prefer(self, name: &str, value: JsValue) {
        if self.0.write_value().preferences.insert(name.to_owned(), value.clone()).as_ref() == Some(&value) {
            return;
        }
        // Without the editor's id, their own decisions would look like a colleague's.
        let access = if name.ends_with("editor") { Access::Strict } else { Access::Relaxed };
        let name = JsValue::from(name);
        leptos::task::spawn_local(async move {
            _ = self.transact(["preferences"], access, |[store]| store.put_with_key(&value, &name)).await;
        });
    }

    pub async fn manifests(self) -> Result<Vec<Manifest>> {
        let request = self.transact(["manifests"], Access::Read, |[store]| store.get_all()).await?;
        Ok(list(&request)?.iter().filter_map(|manifest| serde_wasm_bindgen::from_value(manifest).ok()).collect())
    }

    pub async fn bundle(self, project: &str) -> Result<Option<Blob>> {
        let request = self.transact(["bundles"], Access::Read, |[store]| store.get(&project.into())).await?;
        Ok(request.result().map_err(failure)?.dyn_into().ok())
    }

    pub async fn keep_bundle(self, manifest: &Manifest, bundle: &Blob) -> Result<()> {
        let id = JsValue::from(&manifest.id);
        let described = manifest.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(Error::new)?;
        let write = |[manifests, bundles]: [IdbObjectStore; 2]| {
            manifests.put_with_key(&described, &id).and(bundles.put_with_key(bundle, &id))
        };
        self.transact(["manifests", "bundles"], Access::Strict, write).await.map(drop)
    }

    pub async fn append(self, project: &str, record: &str, lines: &JsValue) -> Result<()> {
        let key = Array::of2(&project.into(), &record.into());
        self.transact(["journals"], Access::Strict, |[store]| store.add_with_key(lines, &key)).await.map(drop)
    }

    /// A project's journal, in pieces of whole lines.
    pub async fn journal(self, project: &str) -> Result<Vec<JsValue>> {
        let read = |[store]: [IdbObjectStore; 1]| {
            let range = records_of(project)?;
            Ok((store.get_all_keys_with_key(&range)?, store.get_all_with_key(&range)?))
        };
        let (keys, records) = self.transact(["journals"], Access::Read, read).await?;
        let (keys, records) = (list(&keys)?, list(&records)?);
        let loose: Vec<_> = keys.iter().zip(records.iter()).filter(|(_, lines)| lines.is_string()).collect();
        if loose.len() > MOST_RECORDS as usize {
            leptos::task::spawn_local(async move { _ = self.join(loose).await });
        }
        Ok(records.to_vec())
    }

    /// Replaces records by one that holds them all, in one transaction. Its key is new, as another tab may do the same.
    async fn join(self, records: Vec<(JsValue, JsValue)>) -> Result<()> {
        let lines: Array = records.iter().map(|(_, lines)| lines).collect();
        let key = Array::of2(
            &records[0].0.unchecked_ref::<Array>().get(0),
            &format!("joined {}", js_sys::Math::random()).into(),
        );
        self.transact(["journals"], Access::Strict, |[store]| {
            store.add_with_key(&Blob::new_with_str_sequence(&lines)?.into(), &key)?;
            records.iter().try_for_each(|(key, _)| store.delete(key).map(drop))
        })
        .await
    }

    pub async fn delete(self, project: &str) -> Result<()> {
        let (id, prefix) = (JsValue::from(project), format!("{project} "));
        self.0.write_value().preferences.retain(|name, _| !name.starts_with(&prefix));
        self.transact(STORES, Access::Strict, |[manifests, bundles, journals, preferences]| {
            manifests.delete(&id)?;
            bundles.delete(&id)?;
            journals.delete(&records_of(project)?.into())?;
            preferences
                .delete(&IdbKeyRange::bound(&prefix.as_str().into(), &format!("{project}!").into())?.into())
                .map(drop)
        })
        .await
    }
}
