//! Gradient descent over one sentence.
//!
//! For an input h, a target o₀ and negatives o₁…o₅, the loss is −ln σ(h·o₀) − Σ ln σ(−h·oₖ). With
//! gₖ = rate · (labelₖ − σ(h·oₖ)), a step adds gₖ·h to each oₖ and Σ gₖ·oₖ to h. The words of one window
//! share their negatives (Ji and others 2016), so each output row is fetched once for all of them.

use super::weights::{CHUNKS, Row};
use super::{Architecture, Model, NEGATIVES, WINDOW};
use fastrand::Rng;
use fearless_simd::{f32x8, f32x16, prelude::*};

const OUTPUTS: usize = 1 + NEGATIVES;

pub struct Learner<'a> {
    model: &'a Model,
    rate: f32,
    random: Rng,
    /// The input rows of the sentence's words, as they are now and as they were read.
    inputs: Vec<Row>,
    inputs_before: Vec<Row>,
    outputs: [Row; OUTPUTS],
}

impl<'a> Learner<'a> {
    pub fn new(model: &'a Model, rate: f32, random: Rng) -> Self {
        Self { model, rate, random, inputs: Vec::new(), inputs_before: Vec::new(), outputs: Default::default() }
    }

    #[inline(always)]
    pub fn sentence<S: Simd>(&mut self, simd: S, words: &[u32]) {
        self.inputs.resize(words.len(), Row::default());
        for (row, &word) in self.inputs.iter_mut().zip(words) {
            self.model.inputs.read(word, row);
        }
        self.inputs_before.clone_from(&self.inputs);
        for (middle, &target) in words.iter().enumerate() {
            self.window(simd, middle, target);
        }
        // Adding the change, rather than writing the row, keeps what a second occurrence of the word has learnt.
        let mut current = Row::default();
        for ((&word, after), before) in words.iter().zip(&self.inputs).zip(&self.inputs_before) {
            self.model.inputs.read(word, &mut current);
            add(simd, &mut current, 1.0, after);
            add(simd, &mut current, -1.0, before);
            self.model.inputs.write(word, &current);
        }
    }

    #[inline(always)]
    fn window<S: Simd>(&mut self, simd: S, middle: usize, target: u32) {
        let (mut words, mut rates) = ([target; OUTPUTS], [self.rate; 8]);
        for output in 1..OUTPUTS {
            words[output] = self.model.sampler.negative(&mut self.random);
            rates[output] = if words[output] == target { 0.0 } else { self.rate };
        }
        for (row, word) in self.outputs.iter_mut().zip(words) {
            self.model.outputs.read(word, row);
        }
        let reach = self.random.u32(1..=WINDOW as u32) as usize;
        let (start, end) = (middle.saturating_sub(reach), self.inputs.len().min(middle + reach + 1));
        let places = (start..end).filter(|&place| place != middle);
        let rates = f32x8::from_slice(simd, &rates);
        if self.model.architecture == Architecture::Skipgram {
            for place in places {
                let change = predict(simd, &self.inputs[place], &mut self.outputs, rates);
                add(simd, &mut self.inputs[place], 1.0, &change);
            }
        } else {
            let (mut mean, share) = (Row::default(), 1.0 / (end - start - 1) as f32);
            for place in places.clone() {
                add(simd, &mut mean, share, &self.inputs[place]);
            }
            let change = predict(simd, &mean, &mut self.outputs, rates);
            for place in places {
                add(simd, &mut self.inputs[place], 1.0, &change);
            }
        }
        // The target goes last, in case it was drawn as a negative too.
        for (row, word) in self.outputs.iter().zip(words).rev() {
            self.model.outputs.write(word, row);
        }
    }
}

/// Steps the outputs, and returns the step for the input.
#[inline(always)]
fn predict<S: Simd>(simd: S, input: &Row, outputs: &mut [Row; OUTPUTS], rates: f32x8<S>) -> Row {
    let mut products = [0.0; 8];
    for (product, output) in products.iter_mut().zip(&*outputs) {
        let mut sum = chunk(simd, input, 0) * chunk(simd, output, 0);
        for at in 1..CHUNKS {
            sum = chunk(simd, input, at).mul_add(chunk(simd, output, at), sum);
        }
        *product = sum.reduce_sum();
    }
    let labels = f32x8::from_slice(simd, &[1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    let steps = ((labels - sigmoid(simd, f32x8::from_slice(simd, &products))) * rates).to_array();
    let mut change = Row::default();
    for at in 0..CHUNKS {
        let (input, mut sum) = (chunk(simd, input, at), f32x16::splat(simd, 0.0));
        for (output, step) in outputs.iter_mut().zip(steps) {
            let before = chunk(simd, output, at);
            sum = before.mul_add(step, sum);
            output.0[at] = input.mul_add(step, before).to_array();
        }
        change.0[at] = sum.to_array();
    }
    change
}

/// ½ + ½·tanh(x/2), by a Padé approximant that meets 0 and 1 at ±6.
#[inline(always)]
fn sigmoid<S: Simd>(simd: S, x: f32x8<S>) -> f32x8<S> {
    let x = x.max(f32x8::splat(simd, -6.0)).min(f32x8::splat(simd, 6.0));
    let square = x * x;
    x * (square + 108.0) / (square * 36.0 + 432.0) + 0.5
}

#[inline(always)]
fn chunk<S: Simd>(simd: S, row: &Row, at: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &row.0[at])
}

#[inline(always)]
fn add<S: Simd>(simd: S, sum: &mut Row, weight: f32, row: &Row) {
    for at in 0..CHUNKS {
        sum.0[at] = chunk(simd, row, at).mul_add(weight, chunk(simd, sum, at)).to_array();
    }
}
