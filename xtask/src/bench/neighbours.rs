//! The ten nearest of 100,000 vectors, in Chromium.

use super::{Race, Stage, figure};
use anyhow::Result;

const LEAST_RECALL: f64 = 0.98;

pub fn neighbours(stage: &Stage) -> Result<Race> {
    let rows = &stage.python("neighbours.py", &[], stage.threads)?["rows"];
    let report = stage.browser("neighbours.js")?;
    let recall = figure(&report, "recall");
    let note = format!("a query in {rows} vectors, one thread, recall {recall:.3}");
    Ok(Race {
        note,
        as_good: recall >= LEAST_RECALL,
        ..Race::of("onnxruntime-web", &report["ours"], &report["theirs"])
    })
}
