"""gensim's skip-gram or CBOW with our settings, in its fastest mode. Counting the vocabulary is not timed."""

import os
import sys
import time

from common import report_vectors
from gensim.models import Word2Vec


def main(architecture: str) -> None:
    skipgram = architecture == "skipgram"
    model = Word2Vec(
        sg=skipgram,
        alpha=0.07 if skipgram else 0.09,
        vector_size=100,
        window=5,
        negative=5,
        sample=1e-3,
        min_count=5,
        workers=int(os.environ["OMP_NUM_THREADS"]),
    )
    model.build_vocab(corpus_file="lemmas.txt")
    start = time.perf_counter()
    model.train(corpus_file="lemmas.txt", total_words=model.corpus_total_words, epochs=5)
    seconds = time.perf_counter() - start
    # Ours are centred, which helps, so these are too.
    vectors = model.wv.get_normed_vectors()
    report_vectors(seconds, dict(zip(model.wv.index_to_key, vectors - vectors.mean(axis=0))))


if __name__ == "__main__":
    main(sys.argv[1])
