"""The hierarchy of the concepts in use, with how many works are under each."""

from typing import NamedTuple

from .candidates import Scope
from .index import Index


class Branch(NamedTuple):
    uri: str
    label: str
    works: int


def branches(index: Index, scope: Scope) -> list[Branch]:
    """Give the concepts under the scope's, or the topmost. Guide terms, and steps that offer no choice, are skipped."""
    waiting = [own[0] for own in [index.concept(scope.concept)] if own] if scope.concept else [0]
    seen, found = set(waiting), []
    while waiting:
        for id, uri, label, is_guide in (each for each in index.children(waiting.pop()) if each[0] not in seen):
            seen.add(id)
            if is_guide and scope.concept:
                waiting.append(id)
            elif works := index.count(scope.holding(id)):
                found.append((id, Branch(uri, label, works)))
        if not waiting and len(found) == 1 and scope.concept and len(index.children(found[0][0])) > 1:
            waiting.append(found.pop()[0])
    return sorted((branch for _, branch in found), key=lambda branch: (-branch.works, branch.label))


def path(index: Index, uri: str) -> list[tuple[str, str]]:
    if not (own := index.concept(uri)):
        return []
    line, id = {uri: (own[1], False)}, own[0]
    while (parent := index.parent(id)) and parent[1] not in line:
        id, line[parent[1]] = parent[0], parent[2:]
    top = list(line)[-1]
    return [(each, label) for each, (label, is_guide) in reversed(line.items()) if not is_guide or each == top]
