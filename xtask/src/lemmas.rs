//! Converts simplemma's tables to the sets that `LemmaTable` reads.

use crate::tools::Tools;
use anyhow::Result;
use std::collections::BTreeMap;
use xshell::cmd;

pub fn convert(tools: &Tools) -> Result<()> {
    tools.npm()?;
    let python = tools.python(&["simplemma==2.0.0"])?;
    for code in ["de", "en", "fr", "nl"] {
        let pairs = cmd!(tools.sh, "{python} xtask/python/lemma_pairs.py {code}").read()?;
        let pairs: BTreeMap<_, _> = pairs.lines().filter_map(|line| line.split_once('\t')).collect();
        let mut keys: Vec<_> = needed(&pairs, code == "de").iter().map(|(form, lemma)| key(form, lemma)).collect();
        keys.sort();
        tools.sh.write_file(format!("data/lemmas/{code}.fst"), fst::Set::from_iter(keys)?.as_fst().as_bytes())?;
    }
    Ok(())
}

/// Lower-case forms that are not their own lemma, and capitalised ones where the capital matters.
fn needed(pairs: &BTreeMap<&str, &str>, capitals_matter: bool) -> BTreeMap<String, String> {
    let mut table = BTreeMap::new();
    for (&form, &lemma) in pairs.iter().filter(|(form, _)| !form.contains(' ')) {
        let lower = form.to_lowercase();
        let usual = pairs.get(lower.as_str()).unwrap_or(&lemma).to_lowercase();
        if capitals_matter && usual != lemma.to_lowercase() {
            table.insert(form.to_owned(), lemma.to_owned());
        }
        if usual != lower {
            table.insert(lower, usual);
        }
    }
    table
}

fn key(form: &str, lemma: &str) -> Vec<u8> {
    let shared = form.bytes().zip(lemma.bytes()).take_while(|(a, b)| a == b).count();
    [form.as_bytes(), b"\t", &[(form.len() - shared) as u8], &lemma.as_bytes()[shared..]].concat()
}
