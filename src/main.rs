//! The page: screens that show the engine's replies and turn keys into decisions.

mod client;
mod frame;
mod screens;
mod storage;
mod widgets;

use wasm_bindgen::JsCast;

fn main() {
    console_error_panic_hook::set_once();
    let root = gloo::utils::document().get_element_by_id("app").expect("the page has a place for the app");
    leptos::mount::mount_to(root.unchecked_into(), frame::Frame).forget();
}
