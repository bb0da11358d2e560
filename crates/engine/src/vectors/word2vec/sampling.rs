//! Which occurrences are learnt from, and which words serve as counter-examples.

use super::SUBSAMPLING;
use fastrand::Rng;

/// Places in the table of negatives for each word, on average. Small enough to stay in the cache.
const PLACES_PER_WORD: usize = 8;

pub struct Sampler {
    /// The chance that an occurrence of each word is kept.
    keep: Vec<f32>,
    /// Words, each about as often as its count to the power 0.75.
    negatives: Vec<u32>,
}

impl Sampler {
    pub fn new(counts: &[u32]) -> Self {
        let threshold = SUBSAMPLING * counts.iter().copied().map(f64::from).sum::<f64>();
        let keep = counts.iter().map(|&count| threshold / f64::from(count)).map(|ratio| (ratio.sqrt() + ratio) as f32);
        let weights = counts.iter().map(|&count| f64::from(count).powf(0.75));
        let scale = (PLACES_PER_WORD * counts.len()) as f64 / weights.clone().sum::<f64>();
        let (mut negatives, mut filled) = (Vec::new(), 0.0);
        for (word, weight) in (0..).zip(weights) {
            filled += weight * scale;
            negatives.resize(filled.round() as usize, word);
        }
        Self { keep: keep.collect(), negatives }
    }

    pub fn keeps(&self, word: u32, random: &mut Rng) -> bool {
        random.f32() < self.keep[word as usize]
    }

    #[inline]
    pub fn negative(&self, random: &mut Rng) -> u32 {
        self.negatives[random.u32(..self.negatives.len() as u32) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_words_are_thinned_and_drawn_less_than_in_proportion() {
        let counts = [[16_000].as_slice(), &[1000; 84]].concat();
        let (sampler, mut random) = (Sampler::new(&counts), Rng::with_seed(1));
        let kept = (0..10_000).filter(|_| sampler.keeps(0, &mut random)).count();
        let drawn = (0..10_000).filter(|_| sampler.negative(&mut random) == 0).count();
        // √(100/16000) + 100/16000 is 8.5%, and 8 / (8 + 84) is 8.7%.
        assert!((770..930).contains(&kept) && (790..950).contains(&drawn), "{kept} {drawn}");
    }
}
