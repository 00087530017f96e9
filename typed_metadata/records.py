"""The things a cataloger works with: works, images, passages, terms and decisions."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from . import words

PROPOSED, ACCEPTED, REJECTED, CATALOGED = "proposed", "accepted", "rejected", "cataloged"
LOCAL = "local"
BOOK, FOLDER, ATTACHED = "book", "folder", "attached"  # where a passage or image came from, if not with the record
SURE, DOUBTFUL, CONFIRMED, REFUSED = "sure", "doubtful", "confirmed", "refused"
UNREVIEWED = "Unreviewed: proposed by Limner"
CAPTION, ALT_TEXT = "Approved caption", "Approved alt text"  # as exports mark them

Clash = Literal["update", "separate"] | None
"""What rows with known ids are taken for, where the cataloger says so."""


class Concept(NamedTuple):
    """An entry of a vocabulary. `form` is concept, guide, person, group or place; the preferred parent comes first.

    `fullness` counts the names, links and facts in the entry. Well-known people and places have the most.
    `languages` has a tag for each of the `labels`, and `coordinates` are latitude and longitude.
    """

    uri: str
    label: str
    vocabulary: str
    form: str = "concept"
    parents: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    note: str = ""
    details: str = ""
    born: int | None = None
    died: int | None = None
    place_type: str = ""
    matches: tuple[str, ...] = ()
    fullness: int = 0
    languages: tuple[str, ...] = ()
    coordinates: tuple[float, float] | None = None
    notation: str = ""

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.label, *self.variants)

    def is_in_prose(self, label: int) -> bool:
        """Tell whether the label at this place is looked for in English text. A name is, in any language."""
        return not label or self.form != "concept" or not self.languages or language_rank(self.languages[label]) < 2

    @property
    def variants_in_prose(self) -> int:
        return sum(map(self.is_in_prose, range(1, len(self.variants) + 1)))


def language_rank(language: str) -> int:
    """Prefer English, then untagged text, then any other."""
    return 0 if language == "en" or language.startswith("en-") else 2 if language else 1


class Image(NamedTuple):
    """A view of a work: `source` as the input gave it, and the URL or file that this stands for, if any."""

    source: str
    location: str
    origin: str = ""


class Heading(NamedTuple):
    """A term in an imported record, where the record gives its role, or both its label and its URI."""

    label: str
    uri: str = ""
    role: str = ""


class Sentence(NamedTuple):
    start: int
    end: int
    categories: tuple[str, ...]


class Passage(NamedTuple):
    """A title, caption or paragraph. `references` says where it points to a figure, and if to this work's."""

    kind: str
    text: str
    citation: str = ""
    references: tuple[tuple[int, bool], ...] = ()
    key: str = ""
    sentences: tuple[Sentence, ...] = ()
    origin: str = ""

    def sentence_at(self, offset: int) -> Sentence | None:
        return next((sentence for sentence in self.sentences if sentence.start <= offset < sentence.end), None)

    def quote(self, sentence: Sentence) -> str:
        return self.text[sentence.start : sentence.end]


class Evidence(NamedTuple):
    """Words that a term comes from: in the passage with this key, in a field, or neither if an edit took them away."""

    passage: str | None
    field: str | None
    start: int
    end: int
    words: str
    categories: tuple[str, ...] = ()

    @property
    def is_gone(self) -> bool:
        return not (self.passage or self.field)


class Term(NamedTuple):
    """One concept on one work. A term with a `reason` is inferred, and any other is stated.

    `image` is the source of the one image that it holds for, if it does not hold for the whole work.
    """

    key: str
    uri: str | None
    label: str
    vocabulary: str
    role: str
    kind: str = ""
    score: float = 1.0
    status: str = PROPOSED
    reason: str = ""
    evidence: tuple[Evidence, ...] = ()
    rivals: tuple[str, ...] = ()
    image: str = ""

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(category for span in self.evidence for category in span.categories))

    @property
    def basis(self) -> str:
        return "inferred" if self.reason else "stated"

    @property
    def concept_key(self) -> str:
        return concept_key(self.uri, self.label)

    @property
    def is_settled(self) -> bool:
        return self.status in (ACCEPTED, CATALOGED)


def concept_key(uri: str | None, label: str) -> str:
    """Tell concepts apart: by URI, or else by their words."""
    return words.digest(uri or words.key(label) or label)


def sentence_key(text: str) -> str:
    return words.digest(words.fold(text))


class Decision(NamedTuple):
    """What a cataloger did to `subject`: the key of a term or sentence, some passages, or the decision undone.

    Those of one `batch` were one step. `trail` has what the cataloger did on the page just before.
    """

    number: int
    work: str
    action: str
    subject: str
    label: str
    change: dict[str, Any]
    reviewer: str
    at: str
    seconds: float | None
    reason: str
    batch: str = ""
    trail: tuple[str, ...] = ()


class Caption(NamedTuple):
    """An extended caption and an alt text that a cataloger approved, with the citations of what they draw on."""

    text: str
    alt_text: str = ""
    language: str = "en"
    citations: tuple[str, ...] = ()

    @property
    def parts(self) -> dict[str, str]:
        """The caption and the alt text, if there is one, each under its mark."""
        return {mark: text for mark, text in ((CAPTION, self.text), (ALT_TEXT, self.alt_text)) if text}

    @property
    def key(self) -> str:
        """What a translation knows this wording by."""
        return words.digest(self.text, self.alt_text)


@dataclass
class Work:
    """A work of art. `id` is the source's own; `key` is the same unless another source took it first.

    `tags` are free tags, split by "; ". `caption` and its approved `translations` derive from the decisions.
    """

    id: str
    title: str = ""
    creator: str = ""
    date: str = ""
    medium: str = ""
    culture: str = ""
    subjects: list[str] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    original: list[tuple[str, str]] = field(default_factory=list)
    key: str = ""
    terms: list[Term] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    tags: str = ""
    caption: Caption | None = None
    translations: tuple[Caption, ...] = ()
    source: int = field(default=0, compare=False)
    is_from_book: bool = field(default=False, compare=False)

    @property
    def captions(self) -> tuple[Caption, ...]:
        """The approved caption in each of its languages."""
        return (self.caption, *self.translations) if self.caption else ()

    def is_borrowed(self, passage: Passage) -> bool:
        """Tell a book's or an attached text, which may be under another's copyright, from the catalog's own."""
        return passage.kind != "title" and (self.is_from_book or bool(passage.origin))

    def passage(self, key: str | None) -> Passage | None:
        for passage in self.passages:
            if passage.key == key:
                return passage
        return None

    def sentence(self, span: Evidence) -> str:
        """Quote the sentence, or the field, that holds some evidence."""
        if span.field:
            return str(getattr(self, span.field))
        passage = self.passage(span.passage)
        sentence = passage and passage.sentence_at(span.start)
        return passage.quote(sentence) if passage and sentence else ""


class Match(NamedTuple):
    """That a figure of a book, or the paragraphs that mention something, may be of a cataloged `work`."""

    number: int
    source: int
    work: str
    status: str
    reason: str
    offer: Work
