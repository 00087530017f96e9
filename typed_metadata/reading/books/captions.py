"""Reading a caption: its number, and the artist, title, date, medium and culture that it gives."""

import re
from itertools import pairwise

from ... import words
from ...analysis import lexicon

SERIES = {
    **dict.fromkeys(("fig", "figure", "abb", "abbildung", "abbildungen", "ill", "illus", "illustration"), "fig"),
    **dict.fromkeys(("pl", "plate", "taf", "tafel", "tafeln", "planche"), "pl"),
    **dict.fromkeys(("cat", "kat", "no", "nr", "entry"), "no"),
}
NAME_OF_SERIES = rf"((?a:{'|'.join(sorted(SERIES, key=len, reverse=True))}))s?\b\.?(?: ?(?:nos?|nr)\.)?\s*"
NUMBER = r"(?:\d{1,4}(?:[.–-]\d{1,4})?[a-z]?|(?-i:[IVXLC]{1,8}))\b"
_LABEL = re.compile(
    rf"\(?(?:{NAME_OF_SERIES}({NUMBER}(?:(?:, | and | & ){NUMBER}(?=[.:,—]| and| &))*)(?!,)\)?"
    r"|(\d{1,3}[.–-]\d{1,3})(?=\.? +(?-i:[A-Z]))|(\d{1,3})(?=\. ))(?:\.? [a-z](?:, | & | and |–)[a-z]\.)?[\s.:—–-]*",
    re.I,
)
_OPENS_CAPTION = re.compile(rf"{NAME_OF_SERIES}{NUMBER}(?:\s*[.:—–-]+\s*\S|\s+(?-i:[A-Z])|\.?$)", re.I)
_SENTENCE_END = re.compile(
    r"(?<=[\w)’”]{3})(?<!Capt)(?<!Mrs|Gen|Col|Rev|Mme|Ste|Jhr|Cat|Inv)\.(?:\s|$)"
    r"|(?<=[BA]\.[CD]\.) |(?<= BC| AD| CE)\. |\n"
)
_ERA = r"(?: ?(?:B\.? ?C\.?(?:E\.?)?|A\.?D\.?|C\.?E\b\.?))"
_ORDINAL = r"(?:\d\d?(?:st|nd|rd|th)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twe|thir)\w*th)"
_DATE = re.compile(
    rf"(?:(?:ca?\.|circa|about|around|before|after|early|late|mid|um|A\.D\.)[ -]?){{0,4}}"
    rf"(?:\d{{3,4}}s?{_ERA}?(?: ?[–/-] ?(?:A\.D\. )?\d{{1,4}})?"
    rf"|{_ORDINAL}(?:[–-]\w+ ?\w*)?[ -]centur\w+){_ERA}?",
    re.I,
)
_MEDIA = set(
    words.key("""oil tempera fresco watercolor watercolour gouache pastel chalk charcoal pencil graphite ink pen wash
    acrylic encaustic etching engraving drypoint aquatint mezzotint woodcut woodblock lithograph screenprint print
    photograph albumen gelatin daguerreotype drawing painting marble bronze stone limestone sandstone granite alabaster
    terracotta clay porcelain stoneware earthenware faience glass ivory wood oak gold silver gilt gilded copper iron
    steel amber jade enamel mosaic tapestry silk wool linen cotton canvas panel paper parchment vellum plaster
    holzschnitt kupferstich radierung federzeichnung zeichnung gemalde olgemalde""").split()
)
_PARTICLE = r"(?:van|von|de|der|den|del|della|di|da|du|la|le|ter|the|y)"
_NAME = rf"(?:[A-ZÀ-Þ][\w'’-]*\.?)(?: (?:{_PARTICLE} )*[A-ZÀ-Þ][\w'’-]*\.?){{0,4}}"
_MAKER = re.compile(rf"((?i:(?:attributed to|workshop of|circle of|after) )?{_NAME})( \([^()]*\d{{3}}[^()]*\))?[,.:] +")
_SIGNED = re.compile(rf"\b(?P<how>\w+)(?:\)? (?P<by>by) |\.? ?(?:—|--) ?)(?P<name>{_NAME})$")
_DATED_PHRASE = re.compile(  # a title, and not a sitter's rank or a building's town
    rf"(?!King|Queen|Duke|Duchess|Count|Earl|Wife|View)[A-Z][^,.]* (?:a|the|with|in) [^,.]+, (?i:{_DATE.pattern})"
)
_QUOTED = re.compile(r"[“\"]([^“”\"]+?)(?:[,.][”\"]|[”\"](?=[,.]| \(|$))")
_BY = re.compile(rf"(?:^|(?<=[,.;] )|(?P<how>\w+) )[Bb]y ({_NAME})")
_PHRASE = r"(?:\b\w{1,3}\.|[^.\n]){0,120}?"  # its only full stops are those of abbreviations
_CREDITS = re.compile(
    rf"(?:(?:{_PHRASE}, (?i:sc|sculp|photo)\.|From an? (?:\w+ )?(?:print|photograph) by {_PHRASE}"
    r"(?:(?<=\w{4})\.|\.?(?=\n|$|\s(?:A )?[A-Z]{2})))(?:\s+(?=[A-Z“\"])|$)){1,3}"
)
_LONGEST_READ = 1500  # what a caption says after this is prose
_MADE = re.compile(r"(?i)painted|drawn|etched|engraved|carved|designed|photograph")


def is_caption(text: str) -> bool:
    """Tell "Fig. 3. A mill." from "Fig. 3 shows a mill."."""
    found = _OPENS_CAPTION.match(text)
    return bool(found and len(text) < (150 if found[1].lower() == "no" else 600))


def is_heading(line: str) -> bool:
    """Tell whether a line that its type sets off may be a heading: it is short, and no caption or sentence."""
    if len(line) >= 100 or not any(map(str.isalpha, line)):
        return False
    is_sentence = line[:1].islower() or re.search(r"[^\W\d] .*[a-z][.!,;]$", line)
    return not (is_sentence or re.match(f"(?i){NAME_OF_SERIES}{NUMBER}", line))


def without_credit(caption: str) -> str:
    """Drop the photographer's and engraver's lines that stand before a title."""
    found = _CREDITS.match(caption)
    return caption[found.end() :] if found else caption


def label(caption: str) -> tuple[list[tuple[str, str]], str]:
    """Split a caption into its numbers, each with its series, and the rest."""
    labels: list[tuple[str, str]] = []
    while (found := _LABEL.match(caption)) and (found[1] or not labels):
        series = SERIES[found[1].lower()] if found[1] else "fig"
        labels += [(series, number(each)) for each in re.findall(NUMBER, found[2] or found[3] or found[4], re.I)]
        caption = caption[found.end() :]
        if not re.match(r"(?i)fig|pl|abb", caption):  # "Fig. 2. No. 5" has a title that is a number
            break
    return labels, caption


def number(written: str) -> str:
    """Write a number in one way: IV is 4, and 2-24 is 2.24."""
    if re.fullmatch("[IVXLC]+", written):
        values = [{"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}[letter] for letter in written]
        return str(
            sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
        )
    return re.sub("[–-]", ".", written.lower())


def date(text: str) -> str:
    """Give the date in a phrase such as "Paris, 1727–28"."""
    found = _DATE.search(text)
    return found[0] if found else ""


def facts(caption: str, italics: str = "") -> dict[str, str]:
    """Read what can be read of the record, from a caption without its number."""
    caption = re.sub(r"(?<=[A-Z,])\n(?=[A-Z]{2})|\n(?=[a-z])", " ", caption[:_LONGEST_READ])  # a line that goes on
    creator, rest = _opening_artist(caption, italics)
    if italics and rest.startswith(italics) and len(italics) < len(caption) - 1:
        title = italics
        creator = creator or _artist_after_title(rest[len(title) :])
    elif quoted := _QUOTED.match(rest):
        title, rest = quoted[1], f"{quoted[1]}, {rest[quoted.end() :].lstrip(',. ')}"
        creator = creator or _artist_after_title(rest[len(title) :])
    else:
        title = _SENTENCE_END.split(rest)[0]
        ends = (
            part.start() for part in re.finditer(r", | \((?=\w*\.? ?\d{3})", title) if _is_fact(title[part.end() :])
        )
        title = title[: next(ends, None)]
    tail = rest[len(title) :]
    if not creator and title != italics:
        title, creator = _closing_artist(title, tail)
    parts = [
        part.strip(" ()").removeprefix(". ")
        for sentence in _SENTENCE_END.split(tail)
        for part in re.split(r"[,;] ", sentence)
    ]
    medium = next((part for part in parts if _is_medium(part)), "")
    dates = (found for part in parts if (found := _DATE.fullmatch(part) or (part == medium and _DATE.search(part))))
    by = _BY.search(tail)
    is_maker = by and not re.search(
        r"(?i)\b(?:after|from|nach|photo\w*|courtesy|gift|lent|restored)\b", tail[: by.end()]
    )
    if by and is_maker and (not by["how"] or _MADE.fullmatch(by["how"]) or _is_medium(by["how"])):
        creator = creator or by[2].rstrip(".")
    found = {
        "title": title.strip(" ,").removesuffix("."),
        "creator": creator,
        "culture": next((part for part, after in pairwise(parts) if _is_culture(part) and _DATE.match(after)), ""),
        "date": next((each[0] for each in dates), ""),
        "medium": re.split(r" (?:by|von|from|in der|im) | \(?\d", medium)[0].removesuffix("."),
    }
    return {name: words.tidy(value) for name, value in found.items() if value}


def _opening_artist(caption: str, italics: str) -> tuple[str, str]:
    """Take the first words for the artist where life dates, an italic title or a well-known name show that they are."""
    found = _MAKER.match(caption)
    if not found or (italics and caption.startswith(italics)):
        return "", caption
    name, rest = found[1].removesuffix("."), caption[found.end() :]
    is_name, is_famous = _is_name(name), _is_famous(name)
    parts = re.split(r"[,.] ", rest)
    has_title = not _is_fact(rest) and not re.match(r"(?i)by |detail|from ", rest)
    is_full = len(name.split()) > 1 and any(map(_is_medium, parts[1:4])) and any(map(_DATE.match, parts[1:4]))
    is_full = is_full or bool(re.search(" (?:van|von|de|ter) ", name) and _DATED_PHRASE.match(rest))
    is_shown = found[2] or (italics and rest.startswith(italics) and found[0].rstrip()[-1] != ".")
    if has_title and (
        is_shown or (is_name and is_full) or (is_famous and found[0].rstrip()[-1] != "." and " of " not in name.lower())
    ):
        return name + (found[2] or ""), rest
    return "", caption


def _artist_after_title(tail: str) -> str:
    """Take the name that follows a title in italics or quotes, if it is well known or has a date and a medium."""
    found = _MAKER.match(f"{tail.lstrip(',. ').rstrip('.')}. ")
    if not found or _is_culture(found[1]):
        return ""
    name, parts = found[1], re.split(r"[,.] ", found.string[found.end() :])[:3]
    is_full = " " in name and _is_name(name) and any(map(_DATE.match, parts)) and any(map(_is_medium, parts))
    return name + (found[2] or "") if found[2] or is_full or _is_famous(name) else ""


def _closing_artist(title: str, tail: str) -> tuple[str, str]:
    """Split "A Mill by Anna Example, 1880" and "A MILL.—REMBRANDT", but not "Sebastian Tended by Irene"."""
    found = _SIGNED.search(title)
    if not found or (found["by"] and re.search(r"(?i)(?:ed|en|wn)$", found["how"])):
        return title, ""
    name = found["name"].removesuffix(".")
    is_dated = found["by"] and " " in name and _is_name(name) and _DATE.match(tail.lstrip(",. ("))
    return (
        (title[: found.start("name")].removesuffix("by ").rstrip(" .—-"), name)
        if is_dated or _is_famous(name)
        else (title, "")
    )


def _is_name(name: str) -> bool:
    return not any(words.stem(word) in lexicon.entries() for word in (name.split()[0], name.split()[-1]))


def _is_famous(name: str) -> bool:
    short = re.split(rf" {_PARTICLE} ", name)[0]  # Rembrandt van Rijn
    return any(words.fold(each) in lexicon.artists() for each in (name, name.split()[-1], short))


def _is_fact(rest: str) -> bool:
    """Tell whether what follows a comma is no longer the title."""
    part, _, after = rest.partition(", ")
    is_dated_culture = _is_culture(part) and bool(_DATE.match(after))
    is_other = bool(_DATE.match(rest) or re.match(r"by |[HLWD]\w*\.?: ?\d|[\d.]+ ?[x×]", rest))
    return is_other or is_dated_culture or _is_medium(re.split(r"[,;.] (?!\d)", rest)[0])


def _is_culture(part: str) -> bool:
    names = re.split(r" or | and ", part)
    return all(
        re.fullmatch(r"(?:[A-Z]\w+[ -])?(?:[A-Z]\w+(?:an|ese|ic|ish|ine)|Greek|Dutch|French|Maya)", name)
        for name in names
    )


def _is_medium(part: str) -> bool:
    stems = words.key(re.split(r" (?:by|von) ", part)[0]).split()
    plain = [
        stem for stem in stems if stem not in ("and", "on", "with", "over", "in", "black", "red", "white", "brown")
    ]
    return (
        0 < len(stems) < 12
        and bool(plain)
        and 2 * len(_MEDIA.intersection(plain)) >= len(plain)
        and stems[0] not in ("the", "a", "an")
    )
