"""The turns of phrase by which a sentence is judged. Each language has its own."""

import re
from typing import NamedTuple

Pattern = re.Pattern[str]
WORK = "\ufffc"  # stands in a sentence for the work's title, or for "the church"


class Cues(NamedTuple):
    by: str  # joins a title and its creator
    showing: str  # joins a title and what the work depicts
    function_words: frozenset[str]
    article: str  # a pattern for "the" and "this"
    nouns: dict[str, str]  # for each kind of work, a pattern for what a text calls one
    aspects: dict[str, Pattern]  # the signs that a sentence tells what, where, when and so on
    unended: Pattern  # what stands before a full stop that ends no sentence
    connective: Pattern  # a "however" that the sentence can do without
    leaning: Pattern  # words that need the sentence before
    subject: Pattern  # WORK as the subject, and not as part of a longer name
    pronoun: Pattern
    person: Pattern  # the pronouns that only a person can be meant by
    somebody: Pattern  # common nouns that such a pronoun may stand for
    fronted: Pattern  # an opening that comes before the subject
    verb: Pattern
    past: Pattern  # the commonest verbs in the past tense
    present: Pattern
    chatter: Pattern  # the author's own voice, advice to visitors, and talk of the text itself
    trivia: Pattern  # what is true of a place and tells nothing about it

    def is_past(self, text: str) -> bool:
        """Tell history, or a story retold, from a description."""
        return bool(self.past.search(text)) and not self.present.search(text)


def any_of(*lines: str) -> Pattern:
    """Match, as whole words in any case, any of the alternatives on these lines."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(lines)})(?!\w)", re.I)
