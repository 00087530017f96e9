"""Who may enter, when review is served to a team."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from typed_metadata import InputError

_NEEDED = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
_LEAST_SECRET = 32


class Team(NamedTuple):
    """`address` is where the team's browsers reach review."""

    allowed: set[str]
    address: str

    def member(self, user: Mapping[str, Any]) -> str | None:
        """Give the name of a signed-in user who is on the list. Some providers never say "verified", and pass."""
        email = str(user.get("email") or "").casefold()
        return email if email in self.allowed and user.get("email_verified") not in (False, "false") else None


def load(path: Path) -> Team:
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend it there.") from error
    auth, allowed = settings.get("auth", {}), settings.get("allowed")
    if missing := [name for name in _NEEDED if not isinstance(auth, dict) or not auth.get(name)]:
        raise InputError(f"{path} lacks {', '.join(missing)} under [auth]. See the manual's page on teams.")
    if len(str(auth["cookie_secret"])) < _LEAST_SECRET:
        raise InputError(
            f"The cookie_secret in {path} could be guessed. Use {_LEAST_SECRET} or more random characters."
        )
    if not isinstance(allowed, list) or not allowed:
        raise InputError(f'{path} must say who may enter, above [auth]: allowed = ["name@example.org"]')
    address = urlsplit(str(auth["redirect_uri"]))
    return Team({str(email).strip().casefold() for email in allowed}, f"{address.scheme}://{address.netloc}")
