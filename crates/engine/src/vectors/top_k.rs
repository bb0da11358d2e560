//! The best few of many scored items.

use std::cmp::Ordering;

/// The `k` items with the highest scores, best first. Of equal scores the earlier wins; NaN never does.
pub fn top_k<T>(scored: impl IntoIterator<Item = (T, f32)>, k: usize) -> Vec<(T, f32)> {
    let mut best = TopK::new(k);
    scored.into_iter().for_each(|(item, score)| best.push(item, score));
    best.into_sorted()
}

/// [`top_k`] for items that arrive one by one, in linear time and with room for `2k` of them.
pub struct TopK<T> {
    k: usize,
    kept: Vec<Kept<T>>,
    arrivals: usize,
    floor: Option<f32>,
}

struct Kept<T> {
    item: T,
    score: f32,
    arrival: usize,
}

fn best_first<T>(a: &Kept<T>, b: &Kept<T>) -> Ordering {
    b.score.total_cmp(&a.score).then(a.arrival.cmp(&b.arrival))
}

impl<T> TopK<T> {
    pub fn new(k: usize) -> Self {
        Self { k, kept: Vec::new(), arrivals: 0, floor: (k == 0).then_some(f32::INFINITY) }
    }

    /// A score that a new item must exceed, once that is known.
    pub fn floor(&self) -> Option<f32> {
        self.floor
    }

    #[inline]
    pub fn push(&mut self, item: T, score: f32) {
        if self.floor.map_or(!score.is_nan(), |floor| score > floor) {
            // Adding zero turns -0 into 0, so that the two tie.
            self.kept.push(Kept { item, score: score + 0.0, arrival: self.arrivals });
            self.arrivals += 1;
            if self.kept.len() / 2 >= self.k {
                self.drop_the_worst();
            }
        }
    }

    fn drop_the_worst(&mut self) {
        let (_, last, _) = self.kept.select_nth_unstable_by(self.k - 1, best_first);
        self.floor = Some(last.score);
        self.kept.truncate(self.k);
    }

    /// The best items in no particular order, for callers that score them anew.
    pub fn into_items(mut self) -> Vec<T> {
        if self.kept.len() > self.k {
            self.drop_the_worst();
        }
        self.kept.into_iter().map(|kept| kept.item).collect()
    }

    pub fn into_sorted(mut self) -> Vec<(T, f32)> {
        self.kept.sort_unstable_by(best_first);
        self.kept.into_iter().take(self.k).map(|kept| (kept.item, kept.score)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_a_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        let scored: Vec<_> = (0..500).map(|item| (item, f32::from(random.i8(-20..20)))).collect();
        let mut sorted = scored.clone();
        sorted.sort_by(|a, b| b.1.total_cmp(&a.1));
        for k in [0, 1, 7, 250, 500, usize::MAX] {
            assert_eq!(top_k(scored.clone(), k), sorted[..k.min(500)]);
        }
    }

    #[test]
    fn nan_is_left_out() {
        assert_eq!(top_k([('a', f32::NAN), ('b', f32::NEG_INFINITY)], 2), [('b', f32::NEG_INFINITY)]);
    }
}
