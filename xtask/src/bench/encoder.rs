//! all-MiniLM-L6-v2 on a sentence of about 32 pieces, in Chromium.

use super::{Race, Stage, figure};
use anyhow::Result;

/// Both sides are int8, and onnxruntime-web's model strays further from the f32 one than ours does.
const LEAST_COSINE: f64 = 0.97;

pub fn encoder(stage: &Stage) -> Result<Race> {
    stage.tools.python(&["huggingface_hub", "tokenizers<0.24"])?;
    let lemmary = stage.tools.lemmary()?;
    stage.python("encoder.py", &[&lemmary.to_string_lossy()], stage.threads)?;
    let report = stage.browser("encoder.js")?;
    let cosine = figure(&report, "cosine");
    Ok(Race {
        note: format!("a sentence of about 32 pieces, one thread, least cosine between the two {cosine:.3}"),
        as_good: cosine >= LEAST_COSINE,
        ..Race::of("onnxruntime-web, int8", &report["ours"], &report["theirs"])
    })
}
