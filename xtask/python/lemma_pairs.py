"""Print simplemma's forms and lemmas for one language, a tab between them."""

import sys

from simplemma.strategies.dictionaries import DefaultDictionaryFactory


def main(language: str) -> None:
    table = DefaultDictionaryFactory().get_dictionary(language)
    sys.stdout.buffer.write("".join(f"{form}\t{table[form]}\n" for form in table).encode())


if __name__ == "__main__":
    main(sys.argv[1])
