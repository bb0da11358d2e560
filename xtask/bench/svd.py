"""Our topical recipe with SciPy and scikit-learn: count within five words, PPMI, randomised SVD."""

from collections import Counter
from typing import Any

import numpy as np
from common import lines, report_vectors, timed
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

REACH, MOST_CONTEXTS, SHAPING = 5, 20_000, 12_000


def numbered_text() -> tuple[list[str], Any, Any]:
    """The words from the commonest down, their counts, and the text as their numbers with gaps between sentences."""
    sentences = [line.split() for line in lines("lemmas.txt")]
    counted = Counter(word for sentence in sentences for word in sentence).most_common()
    number = {word: place for place, (word, _) in enumerate(counted)}
    gap = [len(number)] * REACH
    text = np.array([place for sentence in sentences for place in [*map(number.get, sentence), *gap]], dtype="i")
    return list(number), np.array([count for _, count in counted]), text


def count(words: Any, rows: int, text: Any, columns: int, width: int = 1) -> Any:
    """How often each of `words`, which start at the places of `text` and are `width` long, meets each context."""
    ahead = range(width, width + REACH)
    pairs = [(words[:-d], text[d:]) for d in ahead] + [(words[d:], text[:-d]) for d in range(1, REACH + 1)]
    total = csr_matrix((rows, columns), dtype="f")
    for word, context in pairs:
        kept = (word < rows) & (context < columns)
        total += csr_matrix((np.ones(kept.sum(), dtype="f"), (word[kept], context[kept])), shape=total.shape)
    return total


def reduce(counts: Any, dims: int) -> Any:
    words, contexts = counts.sum(axis=1).A1, counts.sum(axis=0).A1 ** 0.75
    expected = np.repeat(words, np.diff(counts.indptr)) * (contexts / contexts.sum())[counts.indices]
    counts.data = np.maximum(np.log(counts.data / expected), 0)
    counts.eliminate_zeros()
    # Three iterations make eight passes over the matrix, as our four rounds do.
    _, values, right = randomized_svd(counts[:SHAPING], dims, n_oversamples=12, n_iter=3, random_state=1)
    vectors = normalize(counts @ (right.T / np.sqrt(values)))
    return normalize(vectors - vectors.mean(axis=0))


def main() -> None:
    words, counts, text = numbered_text()
    rows, columns = (counts >= 2).sum(), min((counts >= 3).sum(), MOST_CONTEXTS)
    seconds, vectors = timed(lambda: reduce(count(text, rows, text, columns), 100))
    report_vectors(seconds, dict(zip(words, vectors)))


if __name__ == "__main__":
    main()
