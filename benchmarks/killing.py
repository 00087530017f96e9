"""Kill each step that writes at random points, and fill the disk under it: killing.py [KILLS] [SMALL_DISK]

SMALL_DISK is a folder on a file system of its own with at most 1 GB, such as a tmpfs, which may be filled.
Any loss ends the run with an error.
"""

import random
import shutil
import sys
import tempfile
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from mishaps import STEPS, Trials, crowd

ROOMS = (0, 20_000, 60_000, 200_000, 600_000, 2_000_000)


def main(kills: int, disk: Path, scratch: Path, *, is_small: bool) -> None:
    draw = random.Random(0)
    print(f"{'':<20}{'killed at work':>16}{'refused for room':>18}")
    for number, step in enumerate(STEPS):
        with redirect_stdout(None):
            trials, killed = Trials(step, disk / step, scratch / f"{step}, spare"), 0
            while killed < len(range(number, kills, len(STEPS))):
                killed += trials.kill(draw.random())
            refused = sum(trials.cramp(room or 1, on_small_disk=is_small) for room in ROOMS)
        print(f"{step:<20}{killed:>16}{refused:>13} of {len(ROOMS)}", flush=True)
        shutil.rmtree(disk / step)
    with ExitStack() as stack:
        print(f"Eight reviewers beside propose: {crowd(scratch / 'crowd', 8, stack):,} decisions, all kept.")


if __name__ == "__main__":
    small = sys.argv[2] if sys.argv[2:] else None
    if small and shutil.disk_usage(small).total > 1 << 30:
        sys.exit(f"{small} is on too large a disk to fill.")
    with tempfile.TemporaryDirectory(dir=small) as disk, tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(disk), Path(folder), is_small=bool(small))
