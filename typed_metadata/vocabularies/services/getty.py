"""Looking names up in ULAN and TGN, at Getty's endpoint or at any that holds a copy."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from pyoxigraph import Literal

from ... import words
from ...errors import InputError, UnavailableError
from ..facts import Statement
from ..published import GETTY_ENDPOINT, PUBLISHED
from .endpoint import Endpoint

MAX_HITS_OF_A_SEARCH = 40
_LABEL = "(gvp:prefLabelGVP|xl:prefLabel|xl:altLabel)/xl:literalForm|skos:prefLabel|skos:altLabel"


class Getty:
    names_per_request = 20

    def __init__(self, name: str, url: str, *, patient: bool) -> None:
        self._name, self._endpoint = name, Endpoint(url, patient=patient)
        # The text index spans all three vocabularies. A copy of Getty's download may lack skos:inScheme.
        namespace, self._is_gettys = PUBLISHED[name].namespace, url == GETTY_ENDPOINT
        by_address = f'FILTER(STRSTARTS(STR(?s), "{namespace}"))'
        self._in_scheme = f"?s skos:inScheme <{namespace}> ." if self._is_gettys else by_address

    def check(self) -> str:
        return "full-text search works" if self._witness else "answers, without full-text search"

    @cached_property
    def _witness(self) -> str | None:
        """Give a name that the text index finds. A store without one finds nothing, which is not "no match"."""
        url = self._endpoint.url
        samples = self._endpoint.select(f"SELECT ?label {{ {self._in_scheme} ?s {_LABEL} ?label }} LIMIT 3")
        if not samples:
            raise InputError(f"{url} holds no {self._name.upper()}. Check the address.")
        for name in sorted((row["label"]["value"] for row in samples), key=len, reverse=True):
            if self._endpoint.select(f"SELECT ?s {{ {self._by_index(name)} }} LIMIT 1"):
                return name
        if self._is_gettys:
            raise self._dead_index()
        return None

    def _dead_index(self) -> UnavailableError:
        return UnavailableError(f"Could not ask {self._endpoint.url} (its full-text search finds nothing at present).")

    def _by_index(self, name: str, ending: str = "") -> str:
        """Words have no Lucene operators in them, and in lower case they are none. Accents may or may not count."""
        choices = (dict.fromkeys([word, words.fold_word(word)]) for word in _telling_words(name))
        expression = " AND ".join(f"({' OR '.join(_quoted(word) + ending for word in choice)})" for choice in choices)
        return f"?s luc:term {Literal(expression)} . {self._in_scheme} ?s {_LABEL} ?label ."

    def _by_scan(self, name: str) -> str:
        tests = (
            f"FILTER(CONTAINS(LCASE(STR(?label)), {Literal(word)}) || "
            f"CONTAINS(LCASE(STR(?label)), {Literal(words.fold_word(word))}))"
            for word in _telling_words(name)
        )
        return f"{self._in_scheme} ?s {_LABEL} ?label . {' '.join(tests)}"

    def _pattern(self, name: str, ending: str = "") -> str:
        return self._by_index(name, ending) if self._witness else self._by_scan(name)

    def find(self, names: Sequence[str]) -> Iterator[Statement]:
        """Describe whatever bears one of these names. Hits are only candidates: "Paris" also finds Paris Creek."""
        patterns = []
        for name in [*names, *filter(None, [self._witness])]:
            is_whole = self._name == "tgn" or len(_telling_words(name)) == 1
            brief = f'FILTER(STRLEN(REPLACE(STR(?label), " *[(].*", "")) <= {len(name) + 4})' if is_whole else ""
            patterns.append(f"{{ {self._pattern(name)} {brief} }}")
        keys = {key for name in names for key in self._keys(name)}
        rows = self._endpoint.select_all("?s ?label", " UNION ".join(patterns))
        if self._witness and not rows:
            raise self._dead_index()
        return self.describe(sorted({row["s"]["value"] for row in rows if keys & self._keys(row["label"]["value"])}))

    def _keys(self, name: str) -> set[str]:
        parts = words.name_parts(name)[0] if self._name == "ulan" else []
        return {words.label_key(name), *(words.name_key(each) for each in (parts, parts[::-1]) if each)}

    def search(self, text: str) -> Iterator[Statement]:
        query = f"SELECT ?s {{ {self._pattern(text, '*')} }} GROUP BY ?s ORDER BY MIN(STRLEN(STR(?label)))"
        rows = self._endpoint.select(f"{query} LIMIT {MAX_HITS_OF_A_SEARCH}")
        return self.describe([row["s"]["value"] for row in rows])

    def describe(self, uris: Sequence[str]) -> Iterator[Statement]:
        return self._endpoint.describe(uris)


def _telling_words(name: str) -> list[str]:
    """Leave out initials, which a label may spell out, and what it may lack, such as "the Elder"."""
    every = [word.lower() for word in words.WORD.findall(words.natural(name))] or ["-"]
    kept = set(words.name_parts(name)[0])
    return [word for word in every if len(word) > 1 and words.fold_word(word) in kept] or every


def _quoted(word: str) -> str:
    return "".join(letter if letter.isalnum() or letter in "'’" else f"\\{letter}" for letter in word)
