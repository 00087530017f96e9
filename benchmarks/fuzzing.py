"""Damage each kind of file for longer than the tests do: fuzzing.py CASES_OF_EACH [FIRST_SEED]"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from test_fuzzing import NAMES, check, with_faults


def main(cases: int, first: int = 0) -> None:
    with tempfile.TemporaryDirectory() as os.environ["LIMNER_HOME"]:
        for name in NAMES:
            for seed in range(first, first + cases):
                try:
                    check(name, with_faults(name, seed))
                except Exception as error:
                    error.add_note(f"The files are with_faults({name!r}, {seed}).")
                    raise
            print(f"{name}: {cases:,} cases")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
