//! Reads `tokenizer.json`, and cuts its vocabulary down to what a project needs.

use super::pieces::{CONTINUATION, Scheme, Splitter, Vocabulary, WORD_START};
use itertools::Itertools;
use lemmary_api::{Error, Result, refuse};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::Value;
use std::cmp::Reverse;

/// A small project is topped up with common pieces, so that new words are spelt as the model
/// knows them. A huge one loses its rarest, so that a MiniLM stays under 40 MB.
const PIECES_KEPT: std::ops::RangeInclusive<usize> = 30_000..=44_000;

/// Where the thousands of Chinese, Japanese and Korean characters begin. They are kept for
/// projects that use them; the letters and signs below are kept always.
const IDEOGRAPHS: char = '\u{2e80}';

impl Vocabulary {
    pub fn read(json: &[u8]) -> Result<Self> {
        let mut json: Value = serde_json::from_slice(json).map_err(Error::new)?;
        let steps = json["normalizer"]["normalizers"].as_array().into_iter().flatten().chain([&json["normalizer"]]);
        let normaliser = steps.filter_map(|step| Some((step["type"].as_str()?, step))).find_map(|step| match step.0 {
            "BertNormalizer" => Some((Scheme::WordPiece, step.1.to_string())),
            "Precompiled" => Some((Scheme::SentencePiece, step.1.to_string())),
            _ => None,
        });
        let listed = json.pointer_mut("/model/vocab").map(Value::take);
        let (scheme, normaliser, pieces) = match (normaliser, listed) {
            (Some((scheme @ Scheme::WordPiece, normaliser)), Some(Value::Object(numbers))) => {
                let ordered = numbers.into_iter().sorted_by_key(|(_, number)| number.as_u64()).collect_vec();
                if ordered.iter().zip(0u64..).any(|((_, number), place)| *number != place) {
                    refuse!("the pieces are not numbered from 0 without gaps");
                }
                (scheme, normaliser, ordered.into_iter().map(|(piece, _)| (piece, 0.0)).collect())
            }
            (Some((scheme @ Scheme::SentencePiece, normaliser)), Some(scored @ Value::Array(_))) => {
                (scheme, normaliser, serde_json::from_value::<Vec<_>>(scored).map_err(Error::new)?)
            }
            _ => refuse!("this tokenizer is neither BERT's WordPiece nor SentencePiece's Unigram"),
        };
        let find = |names: [&str; 2]| match pieces.iter().position(|piece| names.contains(&piece.0.as_str())) {
            Some(place) => Ok(place as u32),
            None => refuse!("the vocabulary has neither {} nor {}", names[0], names[1]),
        };
        let special = [find(["[UNK]", "<unk>"])?, find(["[CLS]", "<s>"])?, find(["[SEP]", "</s>"])?];
        Ok(Self { scheme, normaliser, pieces, special })
    }

    /// The smaller vocabulary, and the number that each of its pieces had in this one.
    pub fn cut(self, words: &[&str]) -> Result<(Self, Vec<u32>)> {
        let splitter = Splitter::new(self.clone())?;
        let mut uses = vec![0u32; self.pieces.len()];
        let used: Vec<u32> = words.par_iter().flat_map_iter(|word| splitter.split(word, false)).collect();
        used.iter().for_each(|&piece| uses[piece as usize] += 1);
        let alphabet: FxHashSet<char> = used.iter().unique().flat_map(|&piece| self.letters(piece)).collect();
        let ideographic = alphabet.iter().filter(|&&letter| letter >= IDEOGRAPHS).count() * 2 > alphabet.len();

        let essential = |piece: u32| {
            let letter = self.letters(piece).at_most_one();
            self.special.contains(&piece) || letter.is_ok_and(|letter| ideographic || letter < Some(IDEOGRAPHS))
        };
        let all = 0..self.pieces.len() as u32;
        let needed = all.clone().filter(|&piece| essential(piece) || uses[piece as usize] > 0).count();
        // Both schemes list common pieces first, which settles ties.
        let kept = all
            .filter(|&piece| essential(piece) || self.letters(piece).all(|letter| alphabet.contains(&letter)))
            .sorted_by_cached_key(|&piece| Reverse((essential(piece), uses[piece as usize])))
            .take(needed.clamp(*PIECES_KEPT.start(), *PIECES_KEPT.end()))
            .sorted()
            .collect_vec();
        let pieces = kept.iter().map(|&piece| self.pieces[piece as usize].clone()).collect();
        let special = self.special.map(|piece| kept.partition_point(|&other| other < piece) as u32);
        Ok((Self { pieces, special, ..self }, kept))
    }

    fn letters(&self, piece: u32) -> std::str::Chars<'_> {
        let piece = &self.pieces[piece as usize].0;
        piece.strip_prefix(CONTINUATION).unwrap_or(piece).trim_start_matches(WORD_START).chars()
    }
}
