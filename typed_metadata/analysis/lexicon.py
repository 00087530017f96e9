"""What common words usually mean in writing about art. The tables are model-labelled.

`lexicon.tsv` gives a word, its worth as an index term from 0 to 3, and its usual AAT senses, the likeliest first;
"-" is a sense that AAT lacks. `implications.tsv` gives a word and the terms that it suggests, the surest first.
`artists.tsv` gives the short names that by themselves mean one artist, and the artist's full name.
"""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .. import words
from ..vocabularies import PUBLISHED


class Entry(NamedTuple):
    word: str
    worth: int
    senses: tuple[str, ...]


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()]


@cache
def entries() -> dict[str, Entry]:
    aat = PUBLISHED["aat"].namespace
    return {
        words.key(word): Entry(
            word, int(worth), tuple(sense if sense == "-" else aat + sense for sense in senses.split())
        )
        for word, worth, senses in _rows("lexicon.tsv")
    }


@cache
def implications() -> dict[str, list[str]]:
    return {words.key(word): [words.key(term) for term in terms] for word, *terms in _rows("implications.tsv")}


@cache
def times_implied() -> Counter[str]:
    return Counter(key for keys in implications().values() for key in keys)


@cache
def artists() -> dict[str, str]:
    return {words.fold(short): full for short, full in _rows("artists.tsv")}
