//! The files of a drop or a picker, folders included, each under its path.

use js_sys::{Array, Promise, Reflect};
use lemmary_api::{Error, Result};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

pub fn with_path(file: File) -> (String, File) {
    let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    (path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), file)
}

/// A drop's items can be taken only while its event is being handled, so that part does not wait.
pub fn files(event: &DragEvent) -> impl Future<Output = Result<Vec<(String, File)>>> + use<> {
    let (mut found, mut waiting) = (Vec::new(), Vec::new());
    let items = event.data_transfer().map(|transfer| transfer.items());
    for item in items.iter().flat_map(|items| (0..items.length()).filter_map(|at| items.get(at))) {
        match item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory) {
            Some(folder) => waiting.push(folder),
            None => found.extend(item.get_as_file().ok().flatten().map(with_path)),
        }
    }
    async move {
        while let Some(entry) = waiting.pop() {
            let path = entry.full_path().trim_start_matches('/').to_owned();
            let unreadable = |_| Error::new("the browser would not read it; try “Choose a folder”").in_file(&path);
            if entry.is_directory() {
                waiting.extend(children(entry.unchecked_ref()).await.map_err(unreadable)?);
            } else {
                let entry: &FileSystemFileEntry = entry.unchecked_ref();
                let file =
                    Promise::new(&mut |resolve, reject| entry.file_with_callback_and_callback(&resolve, &reject));
                let file = JsFuture::from(file).await.map_err(unreadable)?;
                found.push((path, file.unchecked_into()));
            }
        }
        Ok(found)
    }
}

/// A folder is listed in batches, until one is empty.
async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut children) = (folder.create_reader(), Vec::new());
    loop {
        let batch = Promise::new(&mut |resolve, reject| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&resolve, &reject) {
                _ = reject.call1(&JsValue::NULL, &error);
            }
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(children);
        }
        children.extend(batch.iter().map(JsCast::unchecked_into));
    }
}
