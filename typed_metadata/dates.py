"""The span of years in a date as catalogers write it."""

import re

_LONGEST = 300
_BCE = r"B\.?\s?C\.?(?:\s?E\.?)?|v\.?\s?Chr|av(?:ant|\.)?\s?J\.?-?C|a\.\s?C\b"
# Eras that stand before their years: "B.C. 500-480", and the minus sign of "-500/-400".
_ERA_FIRST = re.compile(rf"^\W*(?:ca?\.?\s*|circa\s+)?(?:{_BCE})\s*(\d+(?:\s*[-–]\s*\d+)?)\W*$", re.I)
_MINUS = re.compile(r"(?:^|(?<=[/(~])|(?<=to\s)|(?<=c\.\s)|(?<=ca\.\s)|(?<=circa\s)|(?<=[-–]\s))[-−]0*(\d+)")
_MONTH = re.compile(r"\s*\d{4}-(?:0[1-9]|1[0-2])\s*")
_POINT = re.compile(r"(\d{1,2})(?:st|nd|rd|th)\b|(\d+)(s\b)?", re.I)
_DAY = re.compile(
    r"(?<=\d{4})([-/.])\d\d?\1\d\d?(?:[T ]\d\d:[\d:.]+)?|\b\d\d?([-/.])\d\d?\2(?=\d{4})"
    r"|\b\d\d?(?:st|nd|rd|th)?[ -](?=(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
    r"|(?<=[a-z.] )\d\d?(?:st|nd|rd|th)?,? (?=\d{4})|\d+(?:st|nd|rd|th) (?:half|quarter|third)"
    r"|(?:\d+-)?\d+ ?A\.?H\b|\bA\.?H\.? ?\d+(?:-\d+)?",
    re.I,
)


def is_approximate(date: str) -> bool:
    return bool(
        re.search(r"\b(?:ca?\b|circa|about|around)|[?~]", re.sub(rf"\b(?:{_BCE}|C\.E|\d+th c\b)", "", date), re.I)
    )


def edtf(date: str) -> str:
    """Write a date's years in the Extended Date/Time Format, in which 1 BCE is the year 0, or give ""."""
    span = dict.fromkeys(year + (year < 0) for year in years(date) or ())
    ends = (f"{year:0{4 + (year < 0)}}{'~' * is_approximate(date)}" for year in span)
    return "/".join(ends) if all(year > -10_000 for year in span) else ""


def years(date: str) -> tuple[int, int] | None:
    """Give the first and last year, negative before the common era, or None where the date is not plain enough."""
    if len(date) > _LONGEST or re.search(r"\b(?:before|after|pre|post|since|until)\b", date, re.I):
        return None
    text = _DAY.sub(" ", _ERA_FIRST.sub(r"\1 BCE", re.sub(r"^(-\d+)[-–](?=-)", r"\1/", date)))
    if (signed := _MINUS.sub(r"\1 BCE", text)) != text:
        if re.fullmatch(r"\s*-\s*(?:1[0-9]|20)\d\d\s*", text):  # or else the end of an open span
            return None
        text = re.sub(r"\b(\d+)\b(?! BCE)", r"\1 CE", signed)
    found: list[int] = []
    for point in _POINT.finditer(text):
        era = re.search(rf"\b(?:({_BCE})|C\.?E|A\.?D)\b", text[point.end() :], re.I)
        before_era = bool(era and era[1])
        if point[1]:
            if not re.search(r"\bc(?:ent|\b)", text, re.I) or re.search("dynast|millenn", text, re.I):
                return None
            span = [100 * int(point[1]) - 100 + before_era, 100 * int(point[1]) - 1 + before_era]
        elif len(point[2]) < 3 and found and found[-1] > 999:  # 1890-91, 1650-5 or 1898-02
            step = 10 ** len(point[2])
            span = [found[-1] + (int(point[2]) - found[-1]) % step]
            if span[0] - found[-1] > 40 or (
                span[0] // 100 > found[-1] // 100 and point[2] > "05" and _MONTH.fullmatch(text)
            ):  # a month
                return None
        elif len(point[2]) > 6 or (len(point[2]) not in (3, 4) and not re.search(rf"{_BCE}|C\.?E|A\.?D", text, re.I)):
            return None
        else:
            year = int(point[2])
            span = [year, year + (99 if year % 100 == 0 else 9)] if point[3] else [year]
        found += [-year for year in span] if before_era else span
    return (min(found), max(found)) if found and max(found) < 2200 and not re.search(r"\d,\d{3}|\bBP\b", text) else None
