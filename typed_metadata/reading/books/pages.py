"""What a printed page has besides its text: a running head and a number."""

import re
from collections import Counter
from collections.abc import Sequence

from ... import words
from .captions import NAME_OF_SERIES, NUMBER

_NUMBER = r"(\d{1,4}|[ivxlc]{1,7})"
_ALONE = re.compile(rf"\W*(?:(?i:page|p\.|seite) )?{_NUMBER}(?: of \d+)?\W*")
_LABELLED = re.compile(NAME_OF_SERIES + NUMBER, re.I)
_AT_AN_END = re.compile(rf"^{_NUMBER}\b|\b{_NUMBER}$")


def furniture(pages: Sequence[Sequence[str]]) -> list[tuple[set[int], str]]:
    """For each page of lines, give the places of those that are furniture, and the page's printed number."""
    edges = [
        {i: lines[i].strip() for i in {0, 1, len(lines) - 2, len(lines) - 1} if 0 <= i < len(lines)} for lines in pages
    ]
    repeats = Counter(pattern for edge in edges for pattern in set(map(_pattern, edge.values())))
    numbered = [{i: _number(line) for i, line in edge.items()} for edge in edges]
    # A head that stands only once still shows itself by its number, which keeps step with the pages.
    steps = Counter(
        step for at, own in enumerate(numbered) for step in {int(n) - at for n in own.values() if n.isdigit()}
    )
    found = []
    for at, (edge, numbers) in enumerate(zip(edges, numbered, strict=True)):
        places, printed = set[int](), ""
        for i, line in sorted(edge.items()):
            is_outer, number = i in (0, len(pages[at]) - 1), numbers[i]
            is_in_step = (
                number.isdigit() and not _LABELLED.match(line) and steps[int(number) - at] >= min(3, max(2, len(pages)))
            )
            is_repeated = len(line) < 100 and repeats[_pattern(line)] >= min(3, max(2, len(pages))) and _pattern(line)
            if (is_outer or places) and (_ALONE.fullmatch(line) or is_repeated or (is_in_step and len(line) < 80)):
                places.add(i)
                printed = number if is_in_step or (_ALONE.fullmatch(line) and len(number) < 4) else printed
        found.append((places, printed))
    # A page that opens a chapter often has no number.
    for at in reversed(range(len(found) - 1)):
        if not found[at][1] and found[at + 1][1].isdigit() and int(found[at + 1][1]) > 1:
            found[at] = found[at][0], str(int(found[at + 1][1]) - 1)
    return found


def _number(line: str) -> str:
    found = _ALONE.fullmatch(line) or _AT_AN_END.search(line)
    return next(filter(None, found.groups())) if found else ""


def _pattern(line: str) -> str:
    """Reduce a line to what a running head repeats. A caption or a chapter's number differs from page to page."""
    return words.fold(line if _LABELLED.match(line) or re.match(r"(?i)chap", line) else _AT_AN_END.sub("", line))
