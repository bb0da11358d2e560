use lemmary_api::worker::Notice;
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn post(notice: &Notice) {
    post_with(notice, &JsValue::UNDEFINED);
}

pub fn post_with(notice: &Notice, payload: &JsValue) {
    let notice = serde_wasm_bindgen::to_value(notice).expect_throw("a notice is plain data");
    scope().post_message(&js_sys::Array::of2(&notice, payload)).expect_throw("a reply is plain data");
}
