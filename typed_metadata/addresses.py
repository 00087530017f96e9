"""Telling addresses from file names and labels."""

import re
from ipaddress import ip_address
from urllib.parse import quote

_PART = r"(?:[\w.~:/?@!$&'()*+,;=-]|%[0-9a-f]{2})*"
_URI = re.compile(rf"(?:https?://[\w.-]+(?::\d{{1,5}})?/|urn:\w+:){_PART}(?:#{_PART})?", re.I)


def is_url(source: str) -> bool:
    """Tell whether some text is meant as a web address, however untidy."""
    return source.lower().startswith(("http://", "https://"))


def is_uri(text: str) -> bool:
    """Tell whether some text can stand as an identifier in RDF and XML."""
    return bool(_URI.fullmatch(text))


def as_uri(source: str) -> str:
    """Give a web address with its spaces and accents escaped, or "" for what is none."""
    escaped = quote(re.sub(r"%(?![0-9a-fA-F]{2})", "%25", source), safe="%/:?=&#@+,;~!$'()*")
    return escaped if is_uri(escaped) else ""


def is_loopback(host: str) -> bool:
    """Tell whether a host is this computer."""
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
