"""Harvesting a whole vocabulary over SPARQL, in order of URI, so that a stopped harvest can go on."""

import time

from pyoxigraph import Literal

from ...errors import UnavailableError
from ...progress import Progress
from ..facts import Scratch
from ..published import GETTY_ENDPOINT, PUBLISHED
from .endpoint import IDS_PER_QUERY, Endpoint

IDS_PER_PAGE = 50_000
_KEPT_SECONDS = 30 * 24 * 3600


def gather(name: str, url: str, scratch: Scratch, progress: Progress) -> None:
    endpoint, members = Endpoint(url), _members(name, url)
    progress(f"Asking {url}", 0, None)
    counted = endpoint.select(f"SELECT (COUNT(DISTINCT ?s) AS ?n) {{ {members} }}")
    total = int(counted[0]["n"]["value"]) if counted else 0
    if scratch.place and time.time() - scratch.place[0] > _KEPT_SECONDS:
        scratch.clear()
    begun, last, done = scratch.place or (time.time(), "", 0)
    page = f"SELECT DISTINCT ?s {{ {members} FILTER(STR(?s) > LAST) }} ORDER BY STR(?s) LIMIT {IDS_PER_PAGE}"
    # A short page is no sign of the end, since servers cap their rows without saying so.
    while uris := [row["s"]["value"] for row in endpoint.select(page.replace("LAST", str(Literal(last))))]:
        if uris[-1] == last:
            break
        for start in range(0, len(uris), IDS_PER_QUERY):
            batch = uris[start : start + IDS_PER_QUERY]
            last, done = batch[-1], done + len(batch)
            scratch.add(list(endpoint.describe(batch)), (begun, last, done))
            progress(f"Harvesting {name}", done, total)
    if done < total:
        scratch.clear()
        raise UnavailableError(f"{url} has {total:,} concepts but listed only {done:,}.")


def _members(name: str, url: str) -> str:
    """Give the pattern that finds a vocabulary's concepts, and its retired ones, among others in a store."""
    namespace = PUBLISHED[name].namespace if name in PUBLISHED else ""
    if url == GETTY_ENDPOINT and namespace:  # a copy of its download may lack skos:inScheme
        pattern = f"{{ ?s skos:inScheme <{namespace}> }} UNION {{ ?s a gvp:ObsoleteSubject }}"
    else:
        cancelled = "|xl:literalForm|mads:variantLabel" if "loc.gov" in namespace else ""
        labels = f"skos:prefLabel|xl:prefLabel|gvp:prefLabelGVP|mads:authoritativeLabel|dcterms:isReplacedBy{cancelled}"
        pattern = f"{{ ?s {labels} [] }} UNION {{ ?s a skos:Concept }}"
    return f'{pattern} FILTER(isIRI(?s) && STRSTARTS(STR(?s), "{namespace}"))'
