//! Indexing and searching sentences. SQLite uses one thread, so we do too.

use super::{Race, Stage};
use anyhow::Result;

const PEER: &str = "SQLite FTS5";

pub fn index(stage: &Stage) -> Result<Race> {
    let (ours, theirs) = (stage.ours("index", 1)?, stage.python("fts5.py", &["index"], 1)?);
    Ok(Race { note: "text and index in memory, one thread".to_owned(), ..Race::of(PEER, &ours, &theirs) })
}

pub fn concordance(stage: &Stage) -> Result<Race> {
    let (ours, theirs) = (stage.ours("concordance", 1)?, stage.python("fts5.py", &["concordance"], 1)?);
    let note = format!("{} hits against {}, marked in their sentences", ours["hits"], theirs["hits"]);
    Ok(Race { note, ..Race::of(PEER, &ours, &theirs) })
}
