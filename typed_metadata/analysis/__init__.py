"""From a work's text to ranked, typed and linked terms."""

from . import without_torch

without_torch.arrange()
