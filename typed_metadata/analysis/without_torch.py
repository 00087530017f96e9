"""Keeping PyTorch out of spaCy, whose library thinc imports it wherever it is installed, at seconds a process."""

import os
import sys
import traceback

from .models import GRAMMAR_SETTING


class _Refusal:
    """Tells thinc, and no other importer, that there is no PyTorch."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "torch" and any(
            frame.f_globals.get("__name__") == "thinc.compat" for frame, _line in traceback.walk_stack(None)
        ):
            raise ModuleNotFoundError("Limner's spaCy model needs no PyTorch.", name=name)


def arrange() -> None:
    if not os.environ.get(GRAMMAR_SETTING):  # a user's own model may be a transformer
        sys.meta_path.insert(0, _Refusal())
