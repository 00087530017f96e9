import os
import random
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from mishaps import STEPS, Trials, crowd

from typed_metadata import UnavailableError, folders, workers


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of files")
@pytest.mark.parametrize("step", STEPS)
def test_a_step_that_is_killed_or_has_no_room_loses_nothing_and_resumes(step, tmp_path):
    trials = Trials(step, tmp_path / "place", tmp_path / "spare")
    trials.kill(random.Random(step).uniform(0.2, 0.9))
    assert trials.cramp(40_000)


def test_eight_reviewers_beside_new_proposals_lose_nothing(tmp_path):
    with ExitStack() as stack:
        assert crowd(tmp_path / "place", 8, stack) > 1000


def test_workers_end_with_a_killed_command():
    script = """import time; from typed_metadata import workers
for _ in workers.mapped(time.sleep, [0, 600, 600], 3, 2): print(flush=True)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as command:
        command.stdout.readline()
        children = psutil.Process(command.pid).children()
        command.kill()
        assert len(children) >= 2 and command.communicate(timeout=120)[0] == b""  # they hold the pipe until they end


def test_a_worker_that_dies_is_explained():
    with pytest.raises(UnavailableError, match="memory"):
        list(workers.mapped(os._exit, [1, 1], 2, 2))


def test_a_draft_in_use_is_not_cleared(tmp_path):
    with folders.replacing(tmp_path / "first") as first:
        first.write_text("1")
        folders._clear_drafts.cache_clear()
        with folders.replacing(tmp_path / "second") as second:
            second.write_text("2")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"first": "1", "second": "2"}
