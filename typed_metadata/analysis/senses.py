"""Choosing which concept some words mean in a work, or that they mean none."""

from collections import Counter

import numpy as np

import ontology

from .. import words
from .glossary import NAMED, Sense, kind_features
from .lines import Line
from .meaning import unit
from .mentions import Wording
from .network import Array, Network

LINK_FROM = 0.3
_MAX_RIVALS = 6
_OF_MAKING = ("Material", "Technique", "WorkForm")


def open_to_choice(wordings: list[Wording]) -> list[Wording]:
    return [wording for wording in wordings if wording.senses and wording.kind not in NAMED]


def features(wordings: list[Wording], lines: list[Line]) -> Array:
    """Describe each sense of each wording: what it is, and how it fits the grammar, category and other words."""
    model = ontology.model()
    topic = unit(np.sum([line.vector for line in lines], axis=0))
    parents = Counter(above.uri for wording in wordings for above in wording.senses[0].ancestors[:2])
    rows = []
    for wording in wordings:
        mentions, senses = wording.mentions, wording.senses
        first = mentions[0]
        tag, written, after = first.head.tag, words.fold(first.text), first.after
        context = (
            tag == "NNS",
            tag == "VBG",
            tag in ("VBN", "VBD"),
            tag.startswith("JJ"),
            bool(after and after.tag.startswith("NN")),
            first.lead()[1] in ("a", "an", "the", "this", "his", "her"),
            wording.is_name,
            all(mention.within for mention in mentions),
            any(mention.line.place == "medium" for mention in mentions),
            first.last - first.first > 1,
            1 / len(senses),
            *first.line.chances,
        )
        vectors = np.array([sense.vector for sense in senses])
        nearby, overall = (vectors @ first.line.vector).tolist(), (vectors @ topic).tolist()
        for i, sense in enumerate(senses):
            fits = (
                i == 0,
                written == words.fold_label(sense.label),
                sense.traits["capitalized"] != wording.is_name and sense.traits["aat"],
                model.role(sense.kind, *first.line.categories) != ontology.CONTEXT,
                sense.kind in _OF_MAKING and "Implementation" in first.line.categories,
                min(sum(parents[above.uri] - (i == 0) for above in sense.ancestors[:2]), 3) / 3,
                nearby[i],
                nearby[i] - max(nearby),
                overall[i] - max(overall),
            )
            rows.append((*sense.traits.values(), *kind_features(sense.kind), *context, *fits))
    return np.array(rows, np.float32)


def choose(wordings: list[Wording], lines: list[Line], network: Network) -> None:
    """Link each wording to its likeliest sense, if that is likely enough, and keep the others as rivals."""
    if wordings := open_to_choice(wordings):
        chances = iter(network.chances(features(wordings, lines))[:, 0].tolist())
        for wording in wordings:
            ranked = sorted(((next(chances), sense) for sense in wording.senses), key=lambda pair: -pair[0])
            wording.chance = ranked[0][0]
            if wording.chance >= LINK_FROM:
                wording.sense = _preferred(ranked)
                wording.concept, wording.kind = wording.sense.concept, wording.sense.kind
            wording.rivals = [sense.concept for _, sense in ranked if sense is not wording.sense][:_MAX_RIVALS]


def _preferred(ranked: list[tuple[float, Sense]]) -> Sense:
    """Where several vocabularies have the sense, offer it in the preferred one."""
    best = ranked[0][1]
    is_plain = best.rank == 0 if best.traits["aat"] else not best.traits["qualified"]
    twins = (
        sense
        for chance, sense in ranked
        if not sense.traits["order"] and (chance >= LINK_FROM or (is_plain and sense.rank == 0))
    )
    return next(twins, best)
