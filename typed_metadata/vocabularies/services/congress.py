"""Looking names up in the Library of Congress's Name Authority File, through its suggest2 service."""

import io
import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urljoin

from ... import web, words
from ...errors import InputError
from ..facts import Statement, iri
from ..files import rdf

HITS_PER_NAME = 30


class Congress:
    names_per_request = 1

    def __init__(self, url: str, *, patient: bool) -> None:
        self._service = web.Service(url, patient=patient)

    def check(self) -> str:
        self._hits("library")
        return "answers"

    def _hits(self, text: str) -> list[dict[str, Any]]:
        query = urlencode({"q": " ".join(words.WORD.findall(text)), "count": HITS_PER_NAME, "searchtype": "keyword"})

        def attempt() -> list[dict[str, Any]]:
            with self._service.open(f"{self._service.url}?{query}") as reply:
                try:
                    answer = json.load(reply)
                    if "error" in answer or (answer["count"] and not answer["hits"]):
                        raise ValueError("hits are missing")
                    return [{**hit, "uri": hit["uri"], "more": hit.get("more") or {}} for hit in answer["hits"]]
                except (ValueError, KeyError, TypeError) as error:
                    raise web.BadReplyError("it sent something other than a list of names") from error

        return self._service.ask(attempt)

    def find(self, names: Sequence[str]) -> Iterator[Statement]:
        for hit in (hit for name in names for hit in self._hits(name)):
            uri, more = hit["uri"], hit["more"]
            yield from ((uri, "type", iri(f"mads:{name}"), None) for name in more.get("rdftypes", ()))
            yield uri, "heading", hit.get("aLabel", ""), ""
            for fact, field in (("variant", "variantLabels"), ("born", "birthdates"), ("died", "deathdates")):
                yield from ((uri, fact, value, "") for value in more.get(field, ()))
            yield uri, "details", ", ".join(more.get("occupations", ())), ""

    def search(self, text: str) -> Iterator[Statement]:
        return self.find([text])

    def describe(self, uris: Sequence[str]) -> Iterator[Statement]:
        for uri in uris:
            yield from self._service.ask(lambda: self._record(uri))  # noqa: B023

    def _record(self, uri: str) -> list[Statement]:
        url = urljoin(self._service.url, f"{quote(uri.rpartition('/')[2])}.madsrdf.rdf")
        try:
            with self._service.open(url) as reply:
                found = list(rdf.read("record.rdf", io.BufferedReader(io.BytesIO(reply.read())), url, None))
        except HTTPError as error:
            if error.code != 404:
                raise
            return []
        except InputError:
            found = []
        if not any(subject == uri for subject, *_ in found):
            raise web.BadReplyError("it sent something other than the record")
        # A record also names its neighbours, without describing them.
        return [statement for statement in found if statement[0] == uri or ":" not in statement[0]]
