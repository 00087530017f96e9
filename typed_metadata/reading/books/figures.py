"""Which of a book's pictures are works: ornaments are none, and several views of one object are one."""

import re
from collections import Counter
from itertools import pairwise

from ... import words
from . import captions
from .book import Book, Figure

_VIEW = (
    r"(?:(?:another|front|back|rear|side|left|right|top|three-quarter|general|alternate) )+(?:view|side)|detail"
    r"|reverse|obverse|recto|verso|underside|profile view|x-?ra\w+(?: image)?|infrared \w+|ausschnitt|rückseite"
)
_VIEW_FIRST = re.compile(rf"(?:{_VIEW})s?(?: (?:of|from|aus|von)(?: the)?|[,:.]) +", re.I)
_VIEW_LAST = re.compile(rf"(?:[,:;.—] *| \()(?:{_VIEW}|front|back|side|top|bottom)\b.*", re.I)
_NEAR_PARAGRAPHS = 12


def of_works(book: Book) -> list[Figure]:
    """Give a figure for each work, with its number and facts read from its caption."""
    uses = Counter(image.location or image.source for figure in book.figures for image in figure.images)
    linked = {target for paragraph in book.paragraphs for _, target in paragraph.links}
    are_captioned = 2 * sum(bool(figure.caption or figure.facts) for figure in book.figures) > len(book.figures)
    works: list[Figure] = []
    known: dict[object, Figure] = {}
    for figure, following in pairwise([*book.figures, Figure(place=-1)]):
        is_repeated = any(uses[image.location or image.source] > 2 for image in figure.images)
        is_described = len(figure.description.split()) > 2 or not linked.isdisjoint(figure.anchors)
        if not figure.caption and not figure.facts:
            is_beside = (following.place, following.section) == (figure.place, figure.section) and following.caption
            if is_beside and not (figure.looks_ornamental or is_repeated or figure.description):  # one caption for both
                following.images[:0], following.anchors[:0] = figure.images, figure.anchors
                continue
            if figure.looks_ornamental or is_repeated or not (is_described or (figure.images and not are_captioned)):
                continue
        elif figure.looks_ornamental and re.fullmatch(
            r"(?i)\W*(?:\w+ )?(?:ornament|decoration|logo|cover)\W*", figure.caption
        ):
            continue
        _read_caption(
            figure, is_first=not works and not any(len(p.text) > 300 for p in book.paragraphs[: figure.place])
        )
        if whole := _whole(figure, known):
            whole.images += [image for image in figure.images if image not in whole.images]
            whole.anchors += figure.anchors
            whole.labels += figure.labels
        else:
            works.append(whole := figure)
        for key in (*figure.labels, *(image.source for image in figure.images), _object(figure)):
            known[key] = whole
    return works


def _read_caption(figure: Figure, *, is_first: bool) -> None:
    labels, rest = captions.label(figure.caption or figure.description)
    figure.labels += labels
    if re.match(r"(?i)\W*frontispiece", rest) or is_first:
        figure.labels.append(("frontispiece", ""))
    rest = re.sub(r"(?i)^\W*frontispiece\W*", "", rest) or captions.label(figure.description)[1]
    read = captions.facts(rest, figure.italics)
    # Where the book marks up a caption's parts, it has said all that there is.
    figure.facts = figure.facts if "title" in figure.facts else read | figure.facts


def _object(figure: Figure) -> str:
    """Give a figure's title without the words that say which view it is."""
    title = figure.facts.get("title", "")
    found = _VIEW_FIRST.match(title)
    return words.fold(_VIEW_LAST.sub("", title[found.end() :] if found else title))


def _is_view(figure: Figure) -> bool:
    caption = captions.label(figure.caption)[1]
    return bool(_VIEW_FIRST.match(caption) or _VIEW_LAST.search(caption[:150]))


def _whole(figure: Figure, known: dict[object, Figure]) -> Figure | None:
    """Find the earlier work of which a figure is another view, or the same picture again."""
    if figure.entry:
        return None
    again = known.get(figure.images[0].source) if figure.images else None
    if again and (again.entry or not figure.caption or _object(again) == _object(figure)):
        return again
    caption = captions.label(figure.caption)[1]
    if (view := _VIEW_FIRST.match(caption)) and (named := captions.label(caption[view.end() :].replace(",", "."))[0]):
        return known.get(named[0])
    earlier = known.get(_object(figure)) if _object(figure) else None
    is_near = earlier and (earlier.section is figure.section or figure.place - earlier.place < _NEAR_PARAGRAPHS)
    if earlier and is_near and (_is_view(figure) or _is_view(earlier)):
        differs = any(
            figure.facts.get(fact, value) != value
            for fact, value in earlier.facts.items()
            if fact in ("creator", "date")
        )
        return None if differs else earlier
    return None
