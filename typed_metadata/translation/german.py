"""How German writes numbers, dates and foreign names. The list of names is model-labelled."""

import re

from .. import words
from .versions import GAP

_NUMBER = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[.\s’']\d{3})+(?!\d)|\d+)(?:,\d+)?(?!\.?\d)")
_DAY = re.compile(r"\b(\d\d?)\. ?(\d\d?)\. ?(\d{3,4})\b")
_SPELLED = """eins|erst zwei drei|dritt vier fünf sechs sieb(?:en)? acht neun zehn elf zwölf dreizehn
    vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig einundzwanzig""".split()
_MONTHS = "Januar|Jänner Februar März April Mai Juni Juli August September Oktober November Dezember".split()
_BEFORE = re.compile(r"\bv(?:\.|or) ?(?:Chr|u\. ?Z|unserer Zeit|d\. ?Z)")
_AFTER = re.compile(r"\bn(?:\.|ach) ?Chr|\bu\. ?Z|unserer Zeit|\bA\.? ?D\b")
_ENDING = re.compile(r"(?:ians?|eans?|ans?|ese|ish|ics?|is?m|ites?|ia|[aey]s?|s)$")
_GERMAN_ENDING = r"(?:i?ens?|[aei]s?|[a-z]{0,3}(?:ish|i?er|ism|it|ik).*)"
_PAIRS = """
    Alps:Alpen Antwerp:Antwerpen Athens:Athen Austria:Österreich Bavaria:Bayer Belgium:Belgi Bohemia:Böhm
    Britain:Britanni British:brit Bruges:Brügge Brussels:Brüssel Carthage:Karthag Cologne:Köln Copenhagen:Kopenhagen
    Crete:Kret Cyprus:Zyp Danube:Donau Denmark:Dän Djibouti:Dschibuti Dutch:niederländ|holländ Egypt:Ägypt English:engl
    Ethiopia:Äthiopi Flanders:Flandern Flemish:fläm Florence:Florenz France:Frankreich French:franz Geneva:Genf
    Genoa:Genua German:deutsch Germany:Deutschland Ghent:Gent Greece:Griech Greek:griech Hague:Haag Hungary:Ungar
    Iraq:Irak Ireland:Irland Lebanon:Liban Libya:Liby Lisbon:Lissabon Marrakech:Marrakesch
    Mediterranean:Mittelmeer|mediterran Milan:Mailand Morocco:Marokk Moscow:Moskau Munich:München Naples:Neapel
    Netherlands:Niederlande Nile:Nil Norway:Norweg Nuremberg:Nürnberg Ottoman:osman Poland:Polen Prague:Prag
    Prussia:Preuß Rhine:Rhein Roman:röm|roman Rome:Rom Russia:Russ Saxony:Sachsen Scotland:Schott Sicily:Sizili
    Spain:Spani Spaniard:Spanier Sweden:Schwed Switzerland:Schweiz Thebes:Theben Tunisia:Tunesi Turkey:Türk
    Tuscany:Toskan Venice:Venedig Vienna:Wien Warsaw:Warschau Yemen:Jemen Andrew:Andreas Anthony:Anton
    Augustine:Augustin Catherine:Katharina Charlemagne:Karl Charles:Karl Christ:Christ Elizabeth:Elisabeth Eve:Eva
    Francis:Franz Frederick:Friedrich George:Georg Henry:Heinrich James:Jakob Jerome:Hieronymus John:Johann Joseph:Josef
    Louis:Ludwig Luke:Lukas Mark:Markus Mary:Maria|Marien Matthew:Matthäus Nicholas:Nikolaus Peter:Petrus
    Stephen:Stephan William:Wilhelm
    Baptist:Täufer Constantinople:Konstantinopel Greco:griech Magi:Könige|Weisen Virgin:Jungfrau|Maria|Madonna
"""
_OWN_NAMES = dict(pair.split(":") for pair in _PAIRS.split())


def numbers(text: str) -> set[float]:
    """Read "1.250" and "1 250" as thousands, "1,5" as a decimal, "4.7.1776" as a day, and small numbers in words."""
    found = {float(re.sub(r"[^\d,]", "", number).replace(",", ".")) for number in _NUMBER.findall(text)}
    found |= {float(part) for day in _DAY.findall(text) for part in day}
    spelled = (n for n, word in enumerate(_SPELLED, 1) if re.search(rf"(?i)\b(?:{word})(?:(?:s?t)?e[mnrs]?)?\b", text))
    return found.union(spelled)


def with_umlauts(text: str) -> str:
    """T5 cannot write a capital Ä or Ö, as in "Öl auf Leinwand". Put them into the commonest words."""
    text = re.sub(rf"(?<!\w){GAP}(?=gypt|gäis|thiop|nder|hnlich|lte|u[sß]|ra\b|rmel|rzt|sthet|btiss|tz)", "Ä", text)
    return re.sub(rf"(?<!\w){GAP}(?=l|ff|sterr|stlich|ko|rtlich)", "Ö", text)


def has_month(text: str, month: int) -> bool:
    return bool(re.search(rf"\b(?:{_MONTHS[month - 1]})", text)) or month in (int(day[1]) for day in _DAY.findall(text))


def has_era(text: str, *, is_before: bool) -> bool:
    return bool((_BEFORE if is_before else _AFTER).search(text))


def has_name(kept: list[str], name: str) -> bool:
    """Find a name in its own German form, or by the usual changes: "Africa" as "Afrika", "Syrian" as "syrische"."""
    if own := _OWN_NAMES.get(name) or _OWN_NAMES.get(name.removesuffix("s")) or _OWN_NAMES.get(name.removesuffix("n")):
        return any(re.search(own, word, re.IGNORECASE) for word in kept)
    whole, root = _sound(name), _sound(_ENDING.sub("", name))
    pattern = re.compile(rf".*{whole}.*" + rf"|.*{root}{_GERMAN_ENDING}" * (len(root) > 2 and root != whole))
    return any(pattern.fullmatch(_sound(word)) for word in kept)


def _sound(word: str) -> str:
    return re.sub(
        "c(?!h)|z", "k", words.fold_word(word.lower().replace("ä", "e")).replace("sch", "sh").replace("ph", "f")
    )
