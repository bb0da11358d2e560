"""Print simplemma's forms and lemmas for one language, a tab between them."""

import sys

from simplemma.strategies.dictionaries import DefaultDictionaryFactory


def main(language: str) -> None:
    table = DefaultDictionaryFactory().get_dictionary(language)
    # Dutch marks the parts of a separable verb: toe_nemen.
    lines = (f"{form}\t{table[form].replace('_', '')}\n" for form in table)
    sys.stdout.buffer.write("".join(lines).encode())


if __name__ == "__main__":
    main(sys.argv[1])
