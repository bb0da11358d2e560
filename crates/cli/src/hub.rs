//! Finds an encoder's files, in a folder or on the Hugging Face hub.

use anyhow::{Context, Result, ensure};
use hf_hub::{Cache, api::sync::ApiBuilder};
use indicatif::{ProgressBar, ProgressStyle};
use lemmary_engine::encoder::{MODEL_FILES, check_architecture};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A model's configuration, tokenizer and weights. The hub's usual cache is looked in first, and
/// downloads are kept beside it.
pub fn model_files(name_or_folder: &str) -> Result<[PathBuf; 3]> {
    let folder = Path::new(name_or_folder);
    let find = |file| if folder.is_dir() { in_folder(folder, file) } else { download(name_or_folder, file) };
    let [config, tokenizer, weights] = MODEL_FILES;
    let config = find(config)?;
    check_architecture(&std::fs::read(&config)?).map_err(|error| error.in_file(name_or_folder))?;
    Ok([config, find(tokenizer)?, find(weights)?])
}

fn in_folder(folder: &Path, file: &str) -> Result<PathBuf> {
    let path = folder.join(file);
    ensure!(path.is_file(), "{}: an encoder's folder must hold {file}", folder.display());
    Ok(path)
}

fn download(name: &str, file: &str) -> Result<PathBuf> {
    // A mistyped path is not sent to the hub.
    let is_name = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    ensure!(
        name.splitn(2, '/').all(is_name),
        "{name}: this is neither a folder nor a model's name, such as sentence-transformers/all-MiniLM-L6-v2"
    );
    let repository = Cache::from_env().model(name.to_owned());
    if let Some(path) = repository.get(file) {
        return Ok(path);
    }
    let fetched = fetch(name, file);
    fetched.with_context(|| format!("{name}: there is no such folder, and the hub did not supply the model's {file}"))
}

/// One plain request, where hf-hub's own download first asks for headers that mirrors of the hub leave out.
fn fetch(name: &str, file: &str) -> Result<PathBuf> {
    let folder = Cache::from_env().path().with_file_name("lemmary").join(name);
    let path = folder.join(file);
    if !path.is_file() {
        let url = ApiBuilder::from_env().build()?.model(name.to_owned()).url(file);
        let agent = ureq::builder().try_proxy_from_env(true).timeout_read(Duration::from_secs(300)).build();
        let response = agent.get(&url).call()?;
        let size = response.header("content-length").and_then(|size| size.parse().ok());
        let bar =
            size.map_or_else(ProgressBar::no_length, ProgressBar::new).with_message(format!("Downloading {file}"));
        bar.set_style(ProgressStyle::with_template("{bar:30} {bytes:>10}  {wide_msg}")?);
        std::fs::create_dir_all(&folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
        std::io::copy(&mut bar.wrap_read(response.into_reader()), &mut draft)?;
        bar.finish_and_clear();
        draft.persist(&path)?;
    }
    Ok(path)
}
