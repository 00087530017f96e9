"""Which of a book's pictures are works: ornaments are none, and several views of one object are one."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from ... import words
from . import captions
from .book import Book, Figure, Section

_VIEW = (
    r"(?:(?:another|front|back|rear|side|left|right|top|three-quarter|general|alternate) )+(?:view|side)|detail"
    r"|reverse|obverse|recto|verso|underside|profile view|x-?ra\w+(?: image)?|infrared \w+|ausschnitt|rückseite"
)
_VIEW_FIRST = re.compile(rf"(?:{_VIEW})s?(?: (?:of|from|aus|von)(?: the)?|[,:.]) +", re.I)
_VIEW_LAST = re.compile(rf"(?:[,:;.—] *| \()(?:{_VIEW}|front|back|side|top|bottom)\b.*", re.I)
_ORNAMENT = re.compile(
    r"(?<![a-z])(?:ornament(?:al)?|decor(?:ation|ative)?|logo|drop[- ]?cap(?:ital)?|initial|headpiece|tailpiece"
    r"|vignette|spacer|icon|(?:front|back|book)?cover)s?(?![a-z])"
)
_OF_A_BOOK = re.compile(r"\b(?:the|book|front|back|page|chapter|image|letter|line|rule|border|divider|element|\w\w?)\b")
_NEAR_PARAGRAPHS = 12


def is_named_as_ornament(figure: Figure, classes: str) -> bool:
    """Go by whole words. A picture whose description says more, as "Icon of the Virgin" does, is no ornament."""
    description = words.fold(figure.description)
    says_more = len(description.split()) > 2 or _ORNAMENT.search(description)
    if says_more and _OF_A_BOOK.sub("", _ORNAMENT.sub("", description)).strip() and "logo" not in description.split():
        return bool(_ORNAMENT.search(classes))
    signs = " ".join([classes, description, *(image.source.lower() for image in figure.images)])
    return len(figure.description) == 1 or bool(_ORNAMENT.search(signs))


def of_works(book: Book) -> list[Figure]:
    """Give a figure for each work, with its number and facts read from its caption."""
    uses = Counter(image.location or image.source for figure in book.figures for image in figure.images)
    linked = {target for paragraph in book.paragraphs for _, target in paragraph.links}
    are_captioned = 2 * sum(bool(figure.caption or figure.facts) for figure in book.figures) > len(book.figures)
    works: list[Figure] = []
    known: dict[object, Figure] = {}
    entries: defaultdict[Section, list[Figure]] = defaultdict(list)
    for figure, following in pairwise([*book.figures, Figure(place=-1)]):
        is_repeated = any(uses[image.location or image.source] > 2 for image in figure.images)
        is_described = len(figure.description.split()) > 2 or not linked.isdisjoint(figure.anchors)
        if not (figure.caption or figure.facts or figure.entry):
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
        if figure.entry:
            entries[figure.entry].append(figure)
        if whole := _object_of_entry(figure, entries) or _whole(figure, known):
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
    read = captions.facts(captions.without_credit(rest), figure.italics)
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


def _object_of_entry(figure: Figure, entries: dict[Section, list[Figure]]) -> Figure | None:
    """In an entry, a figure shows the object if it has its accession number, or a label such as "Mark 2.1" in no. 2."""
    around = [] if figure.entry else [each for own in figure.section.lineage() for each in entries.get(own, ())]
    label = re.match(r"([^\W\d]+)\.? (?:no\. )?(\d+)[.–-]\d", figure.caption)
    number = label[2] if label and captions.SERIES.get(label[1].lower()) != "fig" else None
    for each in around:
        accession = each.facts.get("number", "")
        is_cited = not accession.isdigit() and re.search(rf"(?<![\w.]){re.escape(accession)}(?!\d)", figure.caption)
        if ("no", number) in each.labels or (accession and is_cited):
            return each
    return None


def _names(figure: Figure) -> set[str]:
    """Give the words of the short statements after a title, which name an artist, a place or a collection."""
    caption = re.split(r"(?i)\bphoto|\bcourtesy|©", captions.label(figure.caption)[1])[0]
    parts = re.split(r"[.,;:()\n—]", caption)[1:]
    named = (part for part in map(str.strip, parts) if part[:1].isupper() and len(part.split()) < 5)
    return {word for part in named if not re.match(rf"(?i){_VIEW}|side", part) for word in words.fold(part).split()}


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
        own, other = _names(figure), _names(earlier)
        return None if differs or (own - other and other - own) else earlier
    return None
