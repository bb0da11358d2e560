use lemmary_engine::encoder::{Depth, Encoder};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct SentenceEncoder(Encoder);

#[wasm_bindgen]
impl SentenceEncoder {
    #[wasm_bindgen(constructor)]
    pub fn open(bytes: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(Encoder::open(bytes)?))
    }

    /// Never from the cache.
    pub fn embed(&self, text: &str) -> Vec<f32> {
        self.0.read(&[["", text, ""]], Depth::Whole).swap_remove(0).text
    }
}
