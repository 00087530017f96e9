"""Killing Limner, or leaving it no room, in the middle of each step that writes. Tests and a benchmark share this.

As a script, it is the victim: mishaps.py STEP FOLDER REVIEWER [BYTES_A_FILE]
"""

import csv
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
import uuid
import zipfile
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from helpers import exported

import exporters
from typed_metadata import LimnerError, Project, folders, suggest, vocabularies

WORKS, REFUSED = 200, 3
THINGS = "dog horse boat tree woman soldier bridge flower table window mountain basket".split()


def write_sheet(path, edition):
    draw = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "title", "description", "subjects"])
        for n in range(WORKS):
            one, other, third = draw.sample(THINGS, 3)
            text = f"{edition}A {one} stands by a {other} and a {third}. Panel {n} is painted in oil."
            rows.writerow([n, f"The {one} of {1600 + n}", text, f"{one}s" * (n % 2)])


def write_list(path, edition):
    path.write_text("id,label\n" + "".join(f"{n},{edition} heading {n}\n" for n in range(5000)), encoding="utf-8")


def decide(project, reviewer, count=150):
    """Each decision is announced once it has been acknowledged."""
    draw = random.Random(reviewer)
    for _ in range(count):
        key, token = str(draw.randrange(WORKS)), uuid.uuid4().hex
        desk = project.review(key, reviewer, token=token)
        try:
            draw.choice([desk.accept, desk.reject])(draw.choice(project.work(key).terms).key)
        except LimnerError as error:
            if "proposed afresh" not in str(error):
                raise
        else:
            print(token, flush=True)


def back_up(project, place):
    if not (place / "backup.zip").exists():
        project.back_up(place / "backup.zip")


STEPS = {
    "first import": lambda project, place: project.import_files(place / "catalog.csv"),
    "import": lambda project, place: project.import_files(place / "catalog.csv"),
    "propose": lambda project, place: project.propose(processes=1),
    "learn": lambda project, place: project.learn(),
    "vocabulary update": lambda project, place: vocabularies.update("house"),
    "decisions": lambda project, place: decide(project, "later", 1),
    "export": lambda project, place: exporters.export(project, "turtle", place / "out.ttl", include_proposed=True),
    "backup": back_up,
    "graph": lambda project, place: project.snapshot(include_proposed=True),
}


@contextmanager
def opened(place):
    usual = os.environ.get("LIMNER_HOME", "")
    os.environ["LIMNER_HOME"] = str(place / "home")
    try:
        with Project(place / "project") as project:
            yield project
    finally:
        os.environ["LIMNER_HOME"] = usual


def prepare(step, place):
    """Make a project with decisions, in which the step has something to do."""
    place.mkdir(parents=True)
    write_sheet(place / "catalog.csv", "")
    write_list(place / "house.csv", "old")
    (place / "out.ttl").write_text("# an earlier export")
    with opened(place) as project:
        vocabularies.add("house", place / "house.csv")
        write_list(place / "house.csv", "new")
        if step == "first import":
            return
        project.import_files(place / "catalog.csv")
        project.propose(processes=1)
        project.together.decide(((str(n), project.work(str(n)).terms[0].key) for n in range(0, WORKS, 5)), accept=True)
        write_sheet(place / "catalog.csv", "Look closely. ")
        if step in ("propose", "decisions"):
            project.import_files(place / "catalog.csv")


def decisions(place):
    if not (file := place / "project" / folders.DATABASE).exists():
        return []
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT token, * FROM decisions ORDER BY number").fetchall()


def state(place):
    """All that the steps can change, as a user sees it."""
    with opened(place) as project, vocabularies.Vocabularies(["house"]) as house:
        works = project.exists and exported(project, "jsonl", include_proposed=True)
        learned = project.experience and suggest("A dog stands by a boat.", project=project)
        backup = (place / "backup.zip").exists() and zipfile.ZipFile(place / "backup.zip").testzip() is None
        return works, learned, house.search("heading 4999")[0].label, (place / "out.ttl").read_bytes(), backup


def triples(place):
    with opened(place) as project:
        return next(project.sparql("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", include_proposed=True))["n"].value


@contextmanager
def victim(step, place, reviewer="victim", limit=None):
    """Give the process once it has loaded its libraries. It starts on the step when it is sent a line."""
    command = [sys.executable, __file__, step, str(place), reviewer, *([str(limit)] if limit else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield process
        finally:
            process.kill()


class Trials:
    """One step, run once in peace to learn its time and its result, and then from the same start again and again."""

    def __init__(self, step, place, spare):
        self.step, self.place, self._spare = step, place, spare
        prepare(step, place)
        self._before, self._decisions = state(place), decisions(place)
        shutil.copytree(place, spare)
        with victim(step, place) as process:
            start = time.perf_counter()
            print(file=process.stdin)
            assert "done\n" in iter(process.stdout.readline, "")
            self.seconds = time.perf_counter() - start
        self._after, self._triples = state(place), step == "graph" and triples(place)
        assert self._after != self._before or step == "graph"

    def _restore(self):
        shutil.rmtree(self.place)
        shutil.copytree(self._spare, self.place)

    def kill(self, share):
        """Kill the step after a share of its usual time. Tell whether it was still at work."""
        self._restore()
        with victim(self.step, self.place) as process:
            print(file=process.stdin)
            time.sleep(share * self.seconds)
            process.kill()
            said = process.stdout.read().split()
        self._check(said)
        return "done" not in said

    def cramp(self, room, *, on_small_disk=False):
        """Leave so many bytes on the disk, or else for each file. Tell whether the step was refused."""
        self._restore()
        with victim(self.step, self.place, limit=None if on_small_disk else room) as process:
            if on_small_disk:
                (self.place / "ballast").write_bytes(bytes(max(shutil.disk_usage(self.place).free - room, 0)))
            said = process.communicate("\n")[0].split()
        (self.place / "ballast").unlink(missing_ok=True)
        assert process.returncode in (0, REFUSED), "it failed without a message for the user"
        self._check(said)
        return process.returncode == REFUSED

    def _check(self, said):
        now, stored = state(self.place), decisions(self.place)
        assert stored[: len(self._decisions)] == self._decisions
        assert set(said) - {"done"} <= {token for token, *_ in stored}, "an acknowledged decision was lost"
        assert now == self._after or "done" not in said
        assert now in (self._before, self._after) or self.step in ("propose", "decisions"), "it was half done"
        folders._clear_drafts.cache_clear()  # as in a new process
        with opened(self.place) as project:
            resumed = STEPS[self.step](project, self.place)
        if self.step == "propose":
            due = sum(map(bytes.__ne__, now[0].splitlines(), self._after[0].splitlines()))
            assert resumed.works == due, "it did not go on from where it stopped"
        assert self.step == "decisions" or state(self.place) == self._after
        assert not self._triples or triples(self.place) == self._triples
        assert not list(islice(self.place.rglob(f"{folders.DRAFT}*/[!.]*"), 1)), "it left a draft behind"


def crowd(place, reviewers, stack):
    """Have some reviewers decide while new proposals are saved. Count the decisions, all of which must be there."""
    prepare("decisions", place)
    processes = [stack.enter_context(victim("decisions", place, f"reviewer {n}")) for n in range(reviewers)]
    processes.append(stack.enter_context(victim("propose", place)))
    for process in processes:
        print(file=process.stdin)
    said = {token for process in processes for token in process.stdout.read().split()} - {"done"}
    assert [process.wait() for process in processes] == [0] * len(processes)
    assert said == {token for token, *_ in decisions(place) if token}
    with opened(place) as project:
        for work in map(project.work, project.keys()):
            last = {decision.subject: decision.change["status"] for decision in work.decisions}
            assert last.items() <= {term.key: term.status for term in work.terms}.items()
        assert project.propose().works == 0
    return len(said)


def main(step, place, reviewer, limit=None):
    import typed_metadata.importing.batch

    with opened(place) as project:
        if step in ("propose", "learn"):
            suggest("A dog.")
        if step == "learn":
            import typed_metadata.learning.fitting  # noqa: F401
        if limit:
            import resource

            resource.setrlimit(resource.RLIMIT_FSIZE, (int(limit), int(limit)))
        print("ready", flush=True)
        input()
        with suppress(LimnerError, OSError):  # the command and the pages show these as messages
            decide(project, reviewer) if step == "decisions" else STEPS[step](project, place)
            return print("done", flush=True)
        sys.exit(REFUSED)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), *sys.argv[3:])
