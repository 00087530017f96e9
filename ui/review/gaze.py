"""Study mode's side of the server: keeping what the page logged."""

from contextlib import suppress
from typing import Any

from typed_metadata import LimnerError
from typed_metadata.gaze import Stretch

from .workspace import Workspace


def keep(workspace: Workspace, sent: list[dict[str, Any]], member: str | None) -> list[tuple[str, int]]:
    """Give the stretches that were kept. The page sends the others again, and says so if that goes on."""
    kept = []
    with suppress(LimnerError):
        for each in sent:
            stretch = Stretch(**each["stretch"])
            with workspace.project(each["project"]) as project:
                if not project.gaze.log(stretch._replace(reviewer=member or stretch.reviewer)):
                    break
            kept.append(stretch[:2])
    return kept
