//! Finds an encoder's files, in a folder or on the Hugging Face hub.

use anyhow::{Context, Result, ensure};
use hf_hub::api::sync::ApiBuilder;
use lemmary_engine::encoder::{MODEL_FILES, check_architecture};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// A model's configuration, tokenizer and weights. Downloads are kept in the hub's usual cache.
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
    let hub = ApiBuilder::from_env().with_progress(std::io::stderr().is_terminal()).build()?;
    let fetched = hub.model(name.to_owned()).get(file);
    fetched.with_context(|| format!("{name}: there is no such folder, and the hub did not supply the model's {file}"))
}
