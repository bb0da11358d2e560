//! Replies as signals.

use super::app;
use lemmary_api::Call;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

/// The reply to a request, asked for again whenever the signals that it is made from change.
///
/// The last reply stays until the next arrives. It is `None` at first, when `request` gives none,
/// and after a refusal, which is shown to the user.
pub fn ask<C: Call<Reply: Send + Sync> + 'static>(
    request: impl Fn() -> Option<C> + 'static,
) -> ReadSignal<Option<Arc<C::Reply>>> {
    follow(request, false)
}

/// Like [`ask`], and also asked again after every decision. Keys wait for these replies, so that
/// none acts on what is about to leave the screen: keep them quick.
pub fn watch<C: Call<Reply: Send + Sync> + 'static>(
    request: impl Fn() -> Option<C> + 'static,
) -> ReadSignal<Option<Arc<C::Reply>>> {
    follow(request, true)
}

fn follow<C: Call<Reply: Send + Sync> + 'static>(
    request: impl Fn() -> Option<C> + 'static,
    follows_decisions: bool,
) -> ReadSignal<Option<Arc<C::Reply>>> {
    let (app, (reply, set_reply), latest) = (app(), signal(None), StoredValue::new(0));
    Effect::new(move || {
        app.opening.track();
        if follows_decisions {
            app.revision.track();
        }
        *latest.write_value() += 1;
        let number = latest.get_value();
        let Some(call) = request() else { return set_reply.set(None) };
        let answer = app.call(call);
        *app.unsettled.write() += usize::from(follows_decisions);
        spawn_local(async move {
            let answer = answer.await;
            if latest.try_get_value() == Some(number) {
                set_reply.try_set(answer.inspect_err(|error| app.report(error)).ok().map(Arc::new));
            }
            *app.unsettled.write() -= usize::from(follows_decisions);
        });
    });
    reply
}
