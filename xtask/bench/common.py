"""What the peers' scripts share: timing, and scoring vectors against people's ratings."""

import json
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
ENOUGH_SECONDS = 2.0


def lines(name: str) -> list[str]:
    return Path(name).read_text(encoding="utf-8").rstrip("\n").split("\n")


def timed(stage: Callable[[], T]) -> tuple[float, T]:
    """The best time of as many runs as start within two seconds, as on our side."""
    first, best = time.perf_counter(), float("inf")
    while True:
        start = time.perf_counter()
        result = stage()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() - first > ENOUGH_SECONDS:
            return best, result


def report_vectors(seconds: float, theirs: Mapping[str, Any]) -> None:
    """Print the time, and each side's Spearman correlation on the pairs that both know, weighted by their number."""
    import numpy as np
    from gensim.test.utils import datapath
    from scipy.stats import spearmanr

    rows = (line.split(" ") for line in lines("ours.txt"))
    ours = {word: np.array(numbers, dtype="f") for word, *numbers in rows}
    known = ours.keys() & theirs.keys()

    def correlation(vectors: Mapping[str, Any], ratings: str) -> tuple[float, int]:
        rated = (line.lower().split("\t") for line in lines(datapath(ratings)) if not line.startswith("#"))
        pairs = [(vectors[a], vectors[b], float(rating)) for a, b, rating in rated if a in known and b in known]
        cosines = [a @ b / np.linalg.norm(a) / np.linalg.norm(b) for a, b, _ in pairs]
        return 100 * float(spearmanr(cosines, [rating for _, _, rating in pairs]).statistic), len(pairs)

    def quality(vectors: Mapping[str, Any]) -> float:
        scores, sizes = zip(*(correlation(vectors, ratings) for ratings in ("simlex999.txt", "wordsim353.tsv")))
        return float(np.average(scores, weights=sizes))

    print(json.dumps({"seconds": seconds, "our_quality": quality(ours), "their_quality": quality(theirs)}))
