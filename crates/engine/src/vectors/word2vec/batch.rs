//! Some sentences, with their own numbering of words and their own copy of those words' rows.

use super::step::Step;
use super::{Architecture, Sampler, Weights};
use crate::corpus::FormId;
use fastrand::Rng;
use fearless_simd::{Level, dispatch};

pub struct Batch {
    /// Its words, rising. A word's place here is its local number, and its row in `weights`.
    pub words: Vec<u32>,
    pub weights: Weights,
    /// The words that are learnt from, by local number, and where each sentence of them ends.
    text: Vec<u32>,
    ends: Vec<usize>,
    negatives: Vec<u32>,
    /// For each word of the corpus: its count here while loading, then its local number, and then zero again.
    scratch: Vec<u32>,
    random: Rng,
}

impl Batch {
    pub fn new(words: usize, random: Rng) -> Self {
        let (weights, text, ends, negatives) = Default::default();
        Self { words: Vec::new(), weights, text, ends, negatives, scratch: vec![0; words], random }
    }

    pub fn load(&mut self, sentences: &[&[FormId]], sampler: &Sampler, weights: &Weights) {
        self.text.clear();
        self.ends.clear();
        for sentence in sentences {
            self.text.extend(sampler.thin(sentence, &mut self.random));
            self.ends.push(self.text.len());
        }
        let counts = self.renumber();
        self.negatives = sampler.negatives(&self.words, &counts);
        for (copy, rows) in [(&mut self.weights.inputs, &weights.inputs), (&mut self.weights.outputs, &weights.outputs)]
        {
            copy.clear();
            copy.extend(self.words.iter().map(|&word| rows[word as usize]));
        }
    }

    /// Gives the text local numbers, and returns how often each occurs.
    fn renumber(&mut self) -> Vec<u32> {
        self.text.iter().for_each(|&word| self.scratch[word as usize] += 1);
        self.words.clear();
        self.words.extend((0..).zip(&self.scratch).filter(|&(_, &count)| count > 0).map(|(word, _)| word));
        let numbered = (0..).zip(&self.words);
        let counts =
            numbered.map(|(local, &word)| std::mem::replace(&mut self.scratch[word as usize], local)).collect();
        self.text.iter_mut().for_each(|word| *word = self.scratch[*word as usize]);
        self.scratch.fill(0);
        counts
    }

    pub fn learn(&mut self, architecture: Architecture, rate: f32) {
        let Weights { inputs, outputs } = &mut self.weights;
        let mut step =
            Step { architecture, rate, inputs, outputs, negatives: &self.negatives, random: self.random.fork() };
        let mut start = 0;
        for &end in &self.ends {
            let sentence = &self.text[std::mem::replace(&mut start, end)..end];
            if sentence.len() > 1 {
                dispatch!(Level::new(), simd => for middle in 0..sentence.len() {
                    step.window(simd, sentence, middle);
                });
            }
        }
    }
}
