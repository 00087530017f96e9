"""Telling addresses from file names and labels."""

import re

_PART = r"(?:[\w.~:/?@!$&'()*+,;=-]|%[0-9a-f]{2})*"
_URI = re.compile(rf"(?:https?://[\w.-]+(?::\d{{1,5}})?/|urn:\w+:){_PART}(?:#{_PART})?", re.I)


def is_url(source: str) -> bool:
    """Tell whether some text is meant as a web address, however untidy."""
    return source.lower().startswith(("http://", "https://"))


def is_uri(text: str) -> bool:
    """Tell whether some text can stand as an identifier in RDF and XML."""
    return bool(_URI.fullmatch(text))
