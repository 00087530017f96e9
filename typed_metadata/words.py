"""How words are compared: without case, accents or plural endings."""

import hashlib
import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import count

_LETTERS = r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*"
WORD = re.compile(rf"{_LETTERS}(?:['’‘`]{_LETTERS})*")

_QUALIFIER = re.compile(r"(?<!\s)\s*\(([^()]*)\)")
_YEAR = re.compile(r"\d{3}")
_MARKS = re.compile(r"['’]s$|[\u0300-\u036f'’‘`ʻʼʾʿ]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_IRREGULAR = {
    "children": "child", "feet": "foot", "teeth": "tooth", "geese": "goose", "mice": "mouse", "oxen": "ox",
    "leaves": "leaf", "knives": "knife", "wives": "wife", "lives": "life", "wolves": "wolf", "calves": "calf",
    "halves": "half", "loaves": "loaf", "shelves": "shelf", "scarves": "scarf", "thieves": "thief",
    "sheaves": "sheaf", "hooves": "hoof", "dwarves": "dwarf", "wharves": "wharf", "elves": "elf",
    "canvases": "canvas", "atlases": "atlas", "lenses": "lens", "putti": "putto", "codices": "codex",
}  # fmt: skip
_GENERATIONS = {"elder": "elder", "sr": "elder", "younger": "younger", "jr": "younger", "ii": "younger", "iii": "third"}
# An "e" that a plural may or may not add goes from the singular too: "niche" and "arches" end alike.
_SILENT_E = re.compile(r"(?<=ch|sh|ss)e$|(?<=.[xo])e$|(?<=..[iu])se$")


@lru_cache(maxsize=200_000)
def fold_word(word: str) -> str:
    """Drop case, accents, apostrophes and a possessive ending."""
    if word.isascii() and word.isalnum():
        return word.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", word).casefold()).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Give the form that a word shares with its plural. It need not be a word itself."""
    word = fold_word(word)
    word = _IRREGULAR.get(word, word)
    if word.endswith("men") and word not in ("amen", "omen"):
        return word[:-2] + "an"
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    return _SILENT_E.sub("", word)


def fold(text: str) -> str:
    """Reduce text to its folded words: "St. Rémy's" gives "st remy"."""
    return " ".join(map(fold_word, WORD.findall(text)))


def key(text: str) -> str:
    """Reduce text to the stems by which labels are looked up."""
    return " ".join(map(stem, WORD.findall(text)))


def bare(label: str) -> str:
    """Drop qualifiers: "oil paint (paint)" gives "oil paint"."""
    return (_QUALIFIER.sub("", label) if "(" in label else label).strip() or label


def qualifier(label: str) -> str:
    return " ".join(_QUALIFIER.findall(label))


def natural(label: str) -> str:
    """Write a label as prose would: "Gogh, Vincent van, 1853-1890" gives "Vincent van Gogh"."""
    if ", " not in (label := bare(label)):
        return label
    parts = [part for part in map(str.strip, label.split(", ")) if part and not _YEAR.search(part)]
    return " ".join([parts[1], parts[0], *parts[2:]]) if len(parts) > 1 else "".join(parts) or label


@lru_cache(maxsize=100_000)
def fold_label(label: str) -> str:
    return fold(natural(label))


@lru_cache(maxsize=100_000)
def label_key(label: str) -> str:
    return key(natural(label))


def name_parts(name: str) -> tuple[list[str], str]:
    """Give a personal name's folded words in natural order, and apart from them its generation, such as "elder"."""
    parts = fold(natural(name)).split()
    generation = next((_GENERATIONS[part] for part in parts[1:] if part in _GENERATIONS), "")
    return parts[:1] + [part for part in parts[1:] if part not in _GENERATIONS and part != "the"], generation


def name_key(parts: list[str]) -> str:
    """File a name under its last word and first initial, so that fuller and shorter forms meet."""
    return f"@{parts[-1]} {parts[0][0]}" if len(parts) > 1 else f"@{''.join(parts)}"


def tidy(text: str) -> str:
    """Collapse white space, and drop the control characters that XML cannot hold."""
    text = " ".join(text.split())
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def occurrences(phrase: str, text: str) -> list[int]:
    """Find where a phrase stands in a text as whole words."""
    return [match.start() for match in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text)]


def unused_digest(text: str, taken: Container[str]) -> str:
    return next(key for key in (digest(text, attempt) for attempt in count()) if key not in taken)


def digest(*parts: object) -> str:
    """Make a short key that is the same on every machine."""
    return hashlib.sha256("\x1f".join(map(str, parts)).encode()).hexdigest()[:12]
