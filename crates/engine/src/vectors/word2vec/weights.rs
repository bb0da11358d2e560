//! A matrix that threads read and write without locks.

use super::DIMS;
use crate::vectors::dense::LANES;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const CHUNKS: usize = DIMS.div_ceil(LANES);

/// A thread's own copy of a row, padded with zeros.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [[f32; LANES]; CHUNKS]);

/// Two numbers to an atomic. Threads that change a row at once may lose an update, which learning shrugs off.
pub struct Weights(Vec<SharedRow>);

#[repr(align(64))]
struct SharedRow([AtomicU64; DIMS / 2]);

impl Weights {
    pub fn new(rows: usize, mut value: impl FnMut() -> f32) -> Self {
        let mut row = |_| SharedRow(std::array::from_fn(|_| AtomicU64::new(bytemuck::cast([value(), value()]))));
        Self((0..rows).map(&mut row).collect())
    }

    pub fn get(&self, word: usize, dim: usize) -> f32 {
        bytemuck::cast::<u64, [f32; 2]>(self.0[word].0[dim / 2].load(Relaxed))[dim % 2]
    }

    #[inline(always)]
    pub fn read(&self, word: u32, row: &mut Row) {
        for (pair, shared) in row.0.as_flattened_mut().as_chunks_mut::<2>().0.iter_mut().zip(&self.0[word as usize].0) {
            *pair = bytemuck::cast(shared.load(Relaxed));
        }
    }

    #[inline(always)]
    pub fn write(&self, word: u32, row: &Row) {
        for (pair, shared) in row.0.as_flattened().as_chunks::<2>().0.iter().zip(&self.0[word as usize].0) {
            shared.store(bytemuck::cast(*pair), Relaxed);
        }
    }
}
