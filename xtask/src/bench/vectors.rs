//! Training word vectors. Both sides' vectors are scored against people's ratings of similarity.

use super::{Race, Stage, figure};
use anyhow::Result;

/// Runs with two seeds differ by about this much, in points of Spearman's correlation.
const NOISE: f64 = 3.0;

pub fn skipgram(stage: &Stage) -> Result<Race> {
    race(stage, "skipgram", "gensim", "word2vec.py")
}

pub fn cbow(stage: &Stage) -> Result<Race> {
    race(stage, "cbow", "gensim", "word2vec.py")
}

pub fn svd(stage: &Stage) -> Result<Race> {
    race(stage, "svd", "SciPy and scikit-learn", "svd.py")
}

fn race(stage: &Stage, name: &str, peer: &'static str, script: &str) -> Result<Race> {
    let ours = stage.ours(name, stage.threads)?;
    let theirs = stage.python(script, &[name], stage.threads)?;
    let [our_quality, their_quality] = ["our_quality", "their_quality"].map(|name| figure(&theirs, name));
    let note = format!("Spearman {our_quality:.1} against {their_quality:.1} on SimLex-999 and WordSim-353");
    Ok(Race { note, as_good: our_quality >= their_quality - NOISE, ..Race::of(peer, &ours, &theirs) })
}
