"""Asking a SPARQL endpoint, and taking only a whole answer for one."""

import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin

from pyoxigraph import NamedNode
from SPARQLWrapper import JSON, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from ... import web
from ...errors import UnavailableError
from ..facts import FACTS, PREFIXES, PROPERTIES, Statement

IDS_PER_QUERY = 50
_DECLARATIONS = "".join(f"PREFIX {prefix}: <{namespace}>\n" for prefix, namespace in PREFIXES.items())
_MAX_REDIRECTS = 5

Row = dict[str, dict[str, str]]


def _among(*facts: str) -> str:
    """A filter, since a second VALUES makes some servers scan all the statements with those properties."""
    return f"FILTER(?p IN ({', '.join(name for fact in facts for name in PROPERTIES[fact].split())}))"


_OF_THING = _among("details", "born", "died", "latitude", "longitude")
_TEXT = _among("text").replace("?p", "?text")
# The server follows the links to label, note, person and place nodes, which may have no names to ask for them by.
_DESCRIPTIONS = (
    f"?s ?p ?o FILTER(!isBlank(?o)) {_among(*(fact for fact in PROPERTIES if fact not in ('narrower', 'focus')))}",
    f"?s ?p ?node . ?node ?text ?o {_among('heading', 'preferred', 'variant', 'note')} {_TEXT}",
    f"?s foaf:focus ?node . ?node ?p ?o {_OF_THING}",
    f"?s foaf:focus ?agent . ?agent gvp:biographyPreferred ?node . ?node ?p ?o {_OF_THING}",
    "?o skos:narrower ?s BIND(skos:broader AS ?p)",
)


class Endpoint:
    def __init__(self, url: str, *, patient: bool = True) -> None:
        self.url, self._service = url, web.Service(url, patient=patient)
        self._address = web.mirrored(url)

    def select(self, query: str) -> list[Row]:
        """Give the rows that the server sends, which may be fewer than there are."""
        return self._service.ask(lambda: _rows(self._post(query)))

    def select_all(self, variables: str, pattern: str) -> list[Row]:
        """Give every row. One more is asked for at the end: if it does not come, the server has capped them."""
        query = f"""SELECT DISTINCT {variables} ?end {{ {{ {pattern} }} UNION {{ BIND(true AS ?end) }} }}
                    ORDER BY ?end {variables}"""
        rows = self.select(query)
        while not rows or "end" not in rows[-1]:
            if not (more := self.select(f"{query} OFFSET {len(rows)}")) or more == rows[: len(more)]:
                raise UnavailableError(f"Could not ask {self.url} (it gives only a part of its answer).")
            rows += more
        return rows[:-1]

    def describe(self, uris: Sequence[str]) -> Iterator[Statement]:
        """Give what is said of some concepts."""
        for start in range(0, len(uris), IDS_PER_QUERY):
            values = " ".join(str(NamedNode(uri)) for uri in uris[start : start + IDS_PER_QUERY])
            pattern = " UNION ".join(f"{{ VALUES ?s {{ {values} }} {each} }}" for each in _DESCRIPTIONS)
            yield from statements(self.select_all("?s ?p ?o", pattern))

    def _post(self, query: str) -> bytes:
        """A redirect turns a POST into a GET without the query, so the query is sent again to the new address."""
        for _ in range(_MAX_REDIRECTS):
            client = SPARQLWrapper(self._address, returnFormat=JSON, agent=web.USER_AGENT)
            client.setMethod(POST)
            client.setOnlyConneg(True)
            client.setTimeout(self._service.timeout)
            client.addCustomHttpHeader("Accept", "application/sparql-results+json")
            client.setQuery(_DECLARATIONS + query)
            try:
                with client.query().response as reply:
                    if not self._has_moved(reply.url):
                        return reply.read()
            except (HTTPError, SPARQLWrapperException) as error:
                refusal: Any = error if isinstance(error, HTTPError) else error.__context__
                if not self._has_moved(urljoin(refusal.url, refusal.headers.get("Location", ""))):
                    raise refusal from None
        raise ValueError("it redirects without end")

    def _has_moved(self, url: str) -> bool:
        if url == self._address:
            return False
        if not url.startswith(("https://", self._address.partition(":")[0] + "://")):
            raise ValueError(f"it redirects to {url}, which is not secure")
        self._address = url
        return True


def _rows(body: bytes) -> list[Row]:
    try:
        rows: list[Row] = json.loads(body)["results"]["bindings"]
        if not all(row and all("value" in cell for cell in row.values()) for row in rows[:1]):
            raise ValueError("rows without values")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        sent = "a web page" if body.lstrip().startswith(b"<") else "an error or a part of its answer"
        raise web.BadReplyError(f"it sent {sent} instead of SPARQL results") from error
    return rows


def statements(rows: list[Row]) -> Iterator[Statement]:
    for row in rows:
        if fact := FACTS.get(row["p"]["value"]):
            value = row["o"]
            language = value.get("xml:lang", "").lower() if value["type"].endswith("literal") else None
            yield row["s"]["value"], fact, value["value"], language
