use super::failure;
use js_sys::{JSON, Reflect};
use lemmary_api::Result;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DomException};

#[wasm_bindgen]
extern "C" {
    /// A handle of the File System Access API, which Chromium alone has.
    #[derive(Clone)]
    pub type BackupFile;
    type Writable;

    #[wasm_bindgen(catch, js_name = showSaveFilePicker)]
    async fn show_picker(options: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &BackupFile) -> String;

    #[wasm_bindgen(method, catch, js_name = requestPermission)]
    async fn request_permission(this: &BackupFile, options: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = createWritable)]
    async fn writable(this: &BackupFile) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    async fn write(this: &Writable, blob: &Blob) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    async fn close(this: &Writable) -> Result<JsValue, JsValue>;
}

pub fn can_pick_files() -> bool {
    Reflect::get(&js_sys::global(), &"showSaveFilePicker".into()).is_ok_and(|picker| picker.is_function())
}

impl BackupFile {
    /// `None` if the editor thinks better of it.
    pub async fn pick(name: &str) -> Result<Option<Self>> {
        let options = js_sys::Object::new();
        Reflect::set(&options, &"suggestedName".into(), &name.into()).map_err(failure)?;
        match show_picker(&options).await {
            Ok(file) => Ok(Some(file.unchecked_into())),
            Err(thrown) if thrown.dyn_ref::<DomException>().is_some_and(|error| error.name() == "AbortError") => {
                Ok(None)
            }
            Err(thrown) => Err(failure(thrown)),
        }
    }

    pub async fn ask_leave(&self) {
        _ = self.request_permission(&JSON::parse(r#"{"mode":"readwrite"}"#).unwrap_or_default()).await;
    }

    /// The browser writes a copy and swaps it in, so a crash leaves the last backup whole.
    pub async fn write(&self, journal: &Blob) -> Result<()> {
        let writable: Writable = self.writable().await.map_err(failure)?.unchecked_into();
        writable.write(journal).await.map_err(failure)?;
        writable.close().await.map(drop).map_err(failure)
    }
}
