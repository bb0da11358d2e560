//! The engine in a Web Worker: a message loop, and files read from the blobs that the page lends.

mod blob;
mod host;
mod post;

use host::Browser;
use lemmary_api::worker::{Notice, Numbered, Opened, Order};
use lemmary_api::{Error, Result};
use lemmary_engine::handlers::Workbench;
use lemmary_engine::journal::{self, Event, JournalFile};
use lemmary_engine::project::{Host, Stored};
use post::{post, post_with};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use std::cell::RefCell;
use std::io::Read;
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

/// How long after a request the chores wait, in milliseconds: a key's requests come in a burst.
const PAUSE: i32 = 12;
/// How long chores may run before the worker looks for requests again.
const SLICE: f64 = 6.0;
const REPLY: Serializer = Serializer::new().serialize_large_number_types_as_bigints(true);

struct Service {
    host: Arc<Browser>,
    workbench: Workbench,
    /// The timer that will run the next chores.
    timer: i32,
    chores: JsValue,
    chores_held: bool,
}

impl Service {
    fn carry_out(&mut self, order: Order) -> Result<JsValue> {
        match order {
            Order::Lend(_) => Ok(JsValue::UNDEFINED),
            Order::HoldChores(held) => {
                self.chores_held = held;
                Ok(JsValue::UNDEFINED)
            }
            Order::Verify(file) => {
                let verify =
                    || Stored::open(self.host.open(&file)?).and_then(|stored| stored.bundle.verify().map(|()| stored));
                verify().map_err(|error| error.in_file(&file.name))?.manifest.serialize(&REPLY).map_err(Error::new)
            }
            Order::Open { bundle, journal, editor, task } => {
                let mut workbench = Workbench::new(self.host.clone(), &editor);
                let renewed = workbench.open(&bundle.name, self.host.open(&bundle)?)?;
                let manifest = workbench.project()?.manifest.clone();
                let header = journal::header(&manifest.id, &editor);
                let stored = JournalFile::read(&journal.name, header.as_bytes().chain(self.host.open(&journal)?))?;
                workbench.restore(stored.events);
                workbench.take_up(task.as_deref());
                self.workbench = workbench;
                renewed.inspect(|bundle| post_with(&Notice::Renewed, &js_sys::Uint8Array::from(&bundle[..])));
                Opened { manifest, header, damage: stored.damage }.serialize(&REPLY).map_err(Error::new)
            }
            Order::Restore(lines) => {
                let text = journal::header("", "") + &lines;
                self.workbench.restore(JournalFile::read("another tab", text.as_bytes())?.events);
                Ok(JsValue::UNDEFINED)
            }
            Order::Call(request) => self.workbench.dispatch(request, &REPLY),
        }
    }

    fn receive(&mut self, message: &js_sys::Array) {
        let Numbered { id, order } =
            serde_wasm_bindgen::from_value(message.get(0)).expect_throw("the page is of another build");
        if let Order::Lend(handle) = order {
            return self.host.borrow_file(handle, message.get(1).unchecked_into());
        }
        let (opens, revision) = (matches!(order, Order::Open { .. }), self.workbench.journal().revision());
        let outcome = self.carry_out(order);
        // Decisions leave before the reply does, so that storing them starts at once.
        if opens && outcome.is_ok() || revision != self.workbench.journal().revision() {
            let lines = self.workbench.take_unstored().iter().map(Event::line).collect();
            post(&Notice::Decided { lines, judgements: self.workbench.journal().judgements() });
        }
        match (outcome, self.host.take_wanted()) {
            (Ok(reply), _) => post_with(&Notice::Answered(id), &reply),
            (Err(_), Some(file)) => post(&Notice::Wants(id, file)),
            (Err(error), None) => post(&Notice::Refused(id, error)),
        }
    }

    /// Does a slice of the chores, and tells whether any are left.
    fn do_chores(&mut self) -> bool {
        let (start, news) = (js_sys::Date::now(), self.workbench.news());
        let mut more = !self.chores_held;
        self.host.quietly(|| {
            while more && js_sys::Date::now() - start < SLICE {
                // Nobody asked for a chore; whoever comes to need its result meets the same error.
                more = self.workbench.do_chore().unwrap_or(true);
            }
        });
        if news != self.workbench.news() {
            post(&Notice::News);
        }
        more
    }
}

fn plan_chores(service: &mut Service, delay: i32) {
    let scope = post::scope();
    scope.clear_timeout_with_handle(service.timer);
    let timer = scope.set_timeout_with_callback_and_timeout_and_arguments_0(service.chores.unchecked_ref(), delay);
    service.timer = timer.unwrap_or_default();
}

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        post(&Notice::Crashed(panic.to_string()));
    }));
    let host = Arc::new(Browser::default());
    let service = Rc::new(RefCell::new(Service {
        workbench: Workbench::new(host.clone(), ""),
        host,
        timer: 0,
        chores: JsValue::UNDEFINED,
        chores_held: false,
    }));
    let idle = service.clone();
    service.borrow_mut().chores = Closure::<dyn Fn()>::new(move || {
        let mut service = idle.borrow_mut();
        if service.do_chores() {
            plan_chores(&mut service, 0);
        }
    })
    .into_js_value();
    let listen = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        service.borrow_mut().receive(event.data().unchecked_ref());
        plan_chores(&mut service.borrow_mut(), PAUSE);
    });
    post::scope().set_onmessage(Some(listen.into_js_value().unchecked_ref()));
    post(&Notice::Ready(option_env!("LEMMARY_BUILD").unwrap_or_default().to_owned()));
}
