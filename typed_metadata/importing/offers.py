"""What books offer to cataloged works. A work has the paragraphs and pictures of its sure and confirmed matches."""

from collections.abc import Iterable
from dataclasses import replace

from ..errors import InputError
from ..linking import Linker
from ..records import BOOK, CONFIRMED, DOUBTFUL, REFUSED, SURE, Match, Work
from ..review import merging
from ..storage.store import Store
from . import revising
from .matching import Verdict

MENTION = "mention "


def save(store: Store, source: int, offer: Work, verdict: Verdict | None, earlier: list[Match]) -> list[Match]:
    """Keep a figure's or a mention's matches. What a cataloger said of them before still holds."""
    decided = [match._replace(offer=offer) for match in earlier if match.status in (CONFIRMED, REFUSED)]
    is_settled = any(match.status == CONFIRMED for match in decided)
    keys = (
        [key for key in verdict.keys if all(key != match.work for match in decided)]
        if verdict and not is_settled
        else []
    )
    fresh = [
        Match(0, source, key, SURE if verdict.is_sure else DOUBTFUL, verdict.reason, offer) for key in keys if verdict
    ]
    for match in decided + fresh:
        store.matches.save(match)
    return decided + fresh


def save_mentions(
    store: Store,
    source: int,
    mentions: Iterable[tuple[Work, Verdict]],
    figures: list[Match],
    earlier: dict[str, list[Match]],
) -> list[Match]:
    """Keep a book's mentions. What belongs to one of its `figures` stands or falls with that figure's match."""
    shown = {(match.work, passage.text) for match in figures for passage in match.offer.passages}
    matches = []
    for offer, verdict in mentions:
        offer.passages = [p for p in offer.passages if all((key, p.text) not in shown for key in verdict.keys)]
        if offer.passages:
            matches += save(store, source, offer, verdict, earlier.get(offer.id, []))
    return matches


def deliver(store: Store, linker: Linker, keys: Iterable[str]) -> None:
    """Bring these works into line with their matches."""
    for key in keys:
        old = store.work(key)
        offers = [match.offer for match in store.matches.of_work(key) if match.status in (SURE, CONFIRMED)]
        kept = [passage for passage in old.passages if passage.origin != BOOK]
        texts, given = {passage.text for passage in kept}, []
        # A figure's paragraphs go before mere mentions of the work, and of the two the figure knows its sentences best.
        for offer in sorted(offers, key=lambda offer: offer.id.startswith(MENTION)):
            for passage in (p for p in offer.passages if p.text not in texts and p.kind != "title"):
                texts.add(passage.text)
                given.append(passage._replace(origin=BOOK))
        earlier = [passage for passage in old.passages if passage.origin == BOOK]
        passages = [p for p in kept if not p.origin] + merging.keyed(given, earlier, {p.key for p in kept})
        images = [image for image in old.images if image.origin != BOOK]
        have = {image.location for image in images}
        images += dict.fromkeys(
            i._replace(origin=BOOK) for o in offers for i in o.images if i.location and i.location not in have
        )
        revising.update(
            store, linker, old, replace(old, passages=passages + [p for p in kept if p.origin], images=images)
        )


def settle(store: Store, linker: Linker, number: int, *, is_same: bool) -> list[str]:
    """Confirm or refuse a match, and give the works concerned. A figure that is no cataloged work becomes its own."""
    if not (match := store.matches.numbered(number)):
        raise InputError(f"There is no match {number}. See: limner matches")
    siblings = [other for other in store.matches.of_offer(match.source, match.offer.id) if other.number != number]
    is_figure = not match.offer.id.startswith(MENTION)
    if is_same and is_figure and store.has_id(match.source, match.offer.id):
        raise InputError(f"“{match.offer.title}” is a work of its own by now. Attach its paragraphs instead.")
    store.matches.save(match._replace(status=CONFIRMED if is_same else REFUSED))
    for other in siblings if is_same else ():
        store.matches.save(other._replace(status=REFUSED))
    deliver(store, linker, keys := [match.work, *(other.work for other in siblings)])
    is_homeless = not is_same and all(other.status == REFUSED for other in siblings)
    if is_figure and is_homeless and not store.has_id(match.source, match.offer.id):
        revising.add(store, linker, match.offer, match.source)
        keys.append(match.offer.key)
    return keys
