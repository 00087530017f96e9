"""Telling English, which the models know, and German, which captions are also drafted in, from other languages."""

from . import words

_ENGLISH = set("the of and with is are was were this that from by to at on it its for which has".split())
# Common short words of German, Dutch, Romance, Nordic and Slavic languages that are no English words.
_FOREIGN = set(
    """der die das und ist ein eine einer einem mit auf den dem des im zu zum zur sich nicht auch wird von vom sind
    het een en op zijn met voor naar uit aan niet le la les un une et est dans sur avec du au aux qui que par ce cette
    il lo gli di del della nel con che una uno sono dei alla el los las es por para su y se os um uma em com da dos nao
    och att ett med av og som pa er jest sie z na w je v ve ja ei bir est cum ad""".split()
)
_GERMAN = set(
    """der die das und ist ein eine einer einem einen eines mit auf den dem des im zu zum zur sich nicht auch wird von
    vom sind wurde wurden aus bei nach als uber fur durch""".split()
)


def of(text: str) -> str | None:
    """Give "en", "de", "" for another language, or None for a text too brief to tell."""
    found = words.WORD.findall(text[:3000])
    plain = [words.fold_word(word) for i, word in enumerate(found) if word.islower() or i == 0]
    english, german, foreign = (sum(word in known for word in plain) for known in (_ENGLISH, _GERMAN, _FOREIGN))
    if german > max(english, 1) and 2 * german > foreign:
        return "de"
    return "" if is_foreign(text) else "en" if english > german else None


def is_foreign(text: str) -> bool:
    """Judge by the script and the short words. A text too brief to tell counts as English."""
    found = words.WORD.findall(text[:3000])
    if 2 * sum(words.fold_word(word)[:1] > "\u02ff" for word in found) > len(found):
        return True
    plain = [words.fold_word(word) for i, word in enumerate(found) if word.islower() or i == 0]
    english, foreign = sum(word in _ENGLISH for word in plain), sum(word in _FOREIGN for word in plain)
    return foreign > 1 + 2 * english and 10 * foreign > len(found)
