"""Finding the words that may name something: labels of concepts, proper names and noun phrases."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..records import Concept, Evidence
from ..words import stem
from .glossary import Glossary, Sense
from .lines import FUNCTION_WORDS, Line, Word

MAX_WORDS = 7
SAINTS = {"saint", "st", "ste", "san", "santa", "sant", "blessed"}
HONORIFICS = {
    "mr", "mrs", "ms", "miss", "dr", "sir", "lady", "lord", "madame", "mme", "rev", "fra", "king", "queen", "emperor",
    "empress", "pope", "prince", "princess", "duke", "duchess", "count", "cardinal", "bishop", "general", "captain",
    "colonel", "president", "chief", "sultan", "shah",
}  # fmt: skip
_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "den",
    "del",
    "della",
    "di",
    "da",
    "du",
    "la",
    "le",
    "el",
    "al",
    "ibn",
    "ter",
    "y",
    "no",
}
_EPITHETS = {"elder", "younger", "great", "baptist", "evangelist"}
_NEGATIONS = {"no", "without", "not", "nor", "neither", "lacks", "lacking", "lack", "instead", "rather", "unlike"}
_BEFORE_PROCESS = {"in", "of", "by", "with", "for", "to", "at", "from", "than"}
_DETERMINERS = {"a", "an", "the", "this", "that", "each", "his", "her", "its", "their"}
_IN_NOUN_PHRASE = ("JJ", "NN", "CD", "VBN", "VBG", "VBD", "RB", "HYPH")


@dataclass(slots=True, eq=False)
class Mention:
    """Words `first` up to `last` of a line. `within` is the longer mention that holds this one, if there is one."""

    line: Line
    first: int
    last: int
    is_name: bool = False
    within: "Mention | None" = None

    @property
    def words(self) -> list[Word]:
        return self.line.words[self.first : self.last]

    @property
    def key(self) -> str:
        return " ".join([word.stem for word in self.words])

    @property
    def head(self) -> Word:
        return self.line.words[self.last - 1]

    @property
    def span(self) -> tuple[int, int]:
        return self.line.words[self.first].start, self.head.end - 2 * self.is_possessive

    @property
    def text(self) -> str:
        return self.line.source[slice(*self.span)]

    @property
    def is_possessive(self) -> bool:
        return self.head.text.endswith(("'s", "’s"))

    @property
    def before(self) -> str:
        return self.line.words[self.first - 1].folded if self.first else ""

    @property
    def after(self) -> Word | None:
        """The next word, unless punctuation comes first."""
        following = self.line.words[self.last : self.last + 1]
        return following[0] if following and following[0].gap in (" ", "-") else None

    def lead(self) -> tuple[str, str]:
        """Give the two words before the noun phrase, the nearer last: ("with", "a") in "with a red hat"."""
        words, i = self.line.words, self.first
        while (
            i
            and words[i].gap in (" ", "-")
            and words[i - 1].tag.startswith(_IN_NOUN_PHRASE)
            and words[i - 1].folded not in FUNCTION_WORDS
            and words[i - 1].folded not in _NEGATIONS
        ):
            i -= 1
        if not i or words[i].gap not in (" ", "-"):
            return "", ""
        return words[i - 2].folded if i > 1 and words[i - 1].gap == " " else "", words[i - 1].folded

    def is_uncounted(self) -> bool:
        """Tell whether a singular noun stands without an article, as in "the art of painting"."""
        is_head = self.head.tag in ("NN", "VBG") and not (self.after and self.after.tag.startswith("NN"))
        is_verb = self.head.tag == "VBG" and self.lead()[1] not in _DETERMINERS
        in_prose = self.line.place == "paragraph" and (is_verb or self.lead()[1] in _BEFORE_PROCESS)
        return is_head and (in_prose or self.line.place == "medium")

    def is_of_work(self) -> bool:
        """Tell whether the mention may be of this work: it is not negated, nor about another figure."""
        far, near = self.lead()
        negated = near in _NEGATIONS or (
            far in _NEGATIONS and near in ("a", "an", "any", "the", "his", "her", "its", "of", "than")
        )
        return not (negated or self.is_aside)

    @property
    def is_aside(self) -> bool:
        return any(start <= self.head.start < end for start, end in self.line.asides)

    def evidence(self) -> Evidence:
        line = self.line
        passage, field = (line.passage.key, None) if line.passage else (None, line.place)
        start, end = self.span
        return Evidence(passage, field, start, end, self.text, line.categories)


@dataclass(slots=True, eq=False)
class Wording:
    """All of a work's mentions in the same words. They share one sense."""

    key: str
    mentions: list[Mention]
    senses: list[Sense]
    kind: str = ""
    concept: Concept | None = None
    sense: Sense | None = None
    chance: float = 0.0
    rivals: list[Concept] = field(default_factory=list)
    same_as: "Wording | None" = None

    @property
    def places(self) -> set[str]:
        """The kinds of passage, and the fields, that it stands in."""
        return {mention.line.place for mention in self.mentions}

    @property
    def is_name(self) -> bool:
        return 2 * sum(mention.is_name for mention in self.mentions) > len(self.mentions)


def find(lines: list[Line], glossary: Glossary) -> list[Wording]:
    """Give a work's wordings, in order of first mention. "In fresco" is a process, and "a fresco" another wording."""
    wordings: dict[tuple[str, bool], Wording] = {}
    for line in lines:
        for mention in _mentions(line, glossary):
            key = _closed_compound(mention.words, glossary) or mention.key
            senses = glossary.senses(key)
            is_ending = mention.words[0].gap == "-" and mention.text.islower() and line.place == "title"
            if is_ending and senses and senses[0].traits["capitalized"] and len(mention.words) == 1:  # as in soba-choko
                continue
            is_process = (
                any(s.kind == "Technique" and not s.traits["ruled out"] for s in senses) and mention.is_uncounted()
            )
            if wording := wordings.get((key, is_process)):
                wording.mentions.append(mention)
            else:
                fitting = [sense for sense in senses if not (is_process and sense.kind in ("WorkForm", "Object"))]
                wordings[key, is_process] = Wording(key, [mention], fitting)
    return list(wordings.values())


def _mentions(line: Line, glossary: Glossary) -> Iterator[Mention]:
    words = line.words
    labels, names = set(_labels(words, glossary)), set(_names(words))
    outer: Mention | None = None
    for first, last in sorted(labels | names | set(_noun_phrases(words)), key=lambda span: (span[0], -span[1])):
        mention = Mention(line, first, last, (first, last) in names or (words[first].proper and words[last - 1].proper))
        if outer and last <= outer.last:
            if (first, last) not in labels and ((first, last) not in names or outer.is_name):
                continue
            if last < outer.last and words[last].gap == "-":  # no cross in cross-hatching
                continue
            mention.within = outer
        elif (first, last) in labels or (first, last) in names:
            outer = mention
        yield mention


def _joins(before: Word, word: Word) -> bool:
    if len(before.text) > 2 and before.text.isupper() and word.text.istitle():  # a heading ends, and a credit begins
        return False
    return word.gap in (" ", "-", "' ", "’ ") or (word.gap in (". ", ".") and before.proper and len(before.text) < 4)


def _closed_compound(pair: list[Word], glossary: Glossary) -> str:
    """Give the key of two nouns that the vocabularies write only as one word, such as "corn husks"."""
    if len(pair) != 2 or pair[1].gap not in (" ", "-") or not all(map(_is_common_noun, pair)):
        return ""
    key, apart = stem(pair[0].folded + pair[1].folded), f"{pair[0].stem} {pair[1].stem}"
    return key if glossary.begins(key) and glossary.knows(key) and not glossary.knows(apart) else ""


def _is_common_noun(word: Word) -> bool:
    is_word = len(word.text) > 2 and word.text.isalpha() and word.folded not in FUNCTION_WORDS
    return word.tag in ("NN", "NNS") and not word.proper and is_word


def _labels(words: list[Word], glossary: Glossary) -> Iterator[tuple[int, int]]:
    for first, word in enumerate(words):
        if word.folded in FUNCTION_WORDS:
            continue
        if _closed_compound(words[first : first + 2], glossary):
            yield first, first + 2
        key, last = word.stem, first + 1
        while glossary.begins(key):
            head = words[last - 1]
            can_name = head.proper or head.tag.startswith(("NN", "JJ", "FW", "VBG", "VBN")) or last > first + 1
            if (
                can_name
                and len(key) > 1
                and head.folded not in FUNCTION_WORDS
                and not key.isdigit()
                and glossary.knows(key)
            ):
                yield first, last
            if (
                last == len(words)
                or last - first == MAX_WORDS
                or not (_joins(head, words[last]) or (words[last].gap == ", " and words[last].folded == "and"))
            ):
                break
            key, last = f"{key} {words[last].stem}", last + 1


def _names(words: list[Word]) -> Iterator[tuple[int, int]]:
    """Find runs of capitalized words, with the particles that belong in names."""
    last = 0
    for first, word in enumerate(words):
        titled = word.text[0].isupper() and (word.folded in SAINTS or word.folded in HONORIFICS)
        if first < last or not (word.proper or titled):
            continue
        last = first + 1
        for i in range(first + 1, min(first + MAX_WORDS, len(words))):
            before, next_word = words[i - 1], words[i]
            if not _joins(before, next_word) or before.text.endswith(("'s", "’s")):
                break
            epithet = before.folded == "the" and next_word.folded in _EPITHETS
            if epithet or (next_word.proper and before.folded != "the" and next_word.text[0].isalpha()):
                last = i + 1
            elif not (
                next_word.folded in _PARTICLES
                or next_word.folded == "the"
                or (next_word.folded == "of" and word.folded in SAINTS)
            ):
                break
        run = words[first:last]
        if (
            run[-1].proper + (len(run) > 1)
            and max(len(each.text) for each in run) > 2
            and all(each.folded.isalpha() for each in run)
        ):
            yield first, last


def _noun_phrases(words: list[Word]) -> Iterator[tuple[int, int]]:
    """Find common nouns and their compounds, which may be worth a term though no vocabulary has them."""
    first = None
    for i, word in enumerate(words):
        is_noun = _is_common_noun(word)
        if first is not None and not (is_noun and word.gap in (" ", "-")):
            yield max(first, i - 2), i
            first = None
        if is_noun and first is None:
            first = i
    if first is not None:
        yield max(first, len(words) - 2), len(words)
