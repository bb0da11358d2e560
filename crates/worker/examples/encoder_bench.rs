//! The encoder alone in wasm, for `cargo xtask bench`.

use lemmary_engine::encoder::{Depth, Encoder};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct TimedEncoder(Encoder);

#[wasm_bindgen]
impl TimedEncoder {
    #[wasm_bindgen(constructor)]
    pub fn open(bytes: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(Encoder::open(bytes)?))
    }

    /// The texts' vectors, end to end, never from the cache.
    pub fn embed(&self, texts: Vec<String>) -> Vec<f32> {
        let texts: Vec<_> = texts.iter().map(|text| ["", text, ""]).collect();
        self.0.read(&texts, Depth::Whole).into_iter().flat_map(|reading| reading.text).collect()
    }
}

fn main() {}
