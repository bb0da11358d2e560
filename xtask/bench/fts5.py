"""SQLite's full-text index of the sentences, in memory and with its fastest tokenizer."""

import json
import sqlite3
import sys

from common import lines, timed

# Adding up in SQL keeps the cost of Python's strings out of the time. Each hit adds two marks.
SEARCH = """
    WITH hits AS MATERIALIZED (
        SELECT length(highlight(corpus, 0, '[', ']')) - length(sentence) AS marks FROM corpus(?)
    ) SELECT total(marks) / 2 FROM hits
"""


def index(sentences: list[tuple[str]]) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE corpus USING fts5(sentence, tokenize = 'ascii')")
    with database:
        database.executemany("INSERT INTO corpus VALUES (?)", sentences)
    return database


def main(stage: str) -> None:
    sentences = [(line,) for line in lines("sentences.txt")]
    if stage == "index":
        print(json.dumps({"seconds": timed(lambda: index(sentences))[0]}))
        return
    database, words = index(sentences), lines("queries.txt")
    seconds, hits = timed(lambda: sum(database.execute(SEARCH, [f'"{word}"']).fetchone()[0] for word in words))
    print(json.dumps({"seconds": seconds, "hits": int(hits)}))


if __name__ == "__main__":
    main(sys.argv[1])
