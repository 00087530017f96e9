"""The SPARQL page's queries. They run in the background, and the page asks until its own is answered."""

import json
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from exporters import answers
from typed_metadata import Project, folders, words
from typed_metadata.graph import iris, limits
from typed_metadata.progress import Progress

from . import pictures, workspace

Data = dict[str, Any]

ROWS, PICTURES = 500, 96
DOWNLOADS = {"csv": answers.CSV, "json": "application/json", "ttl": "text/turtle"}
_WAIT_SECONDS = 0.5

_threads = ThreadPoolExecutor(limits.AT_ONCE)
_running: dict[str, Future[Data]] = {}
_steps: dict[str, str] = {}


def ask(project: Project, id: str, query: str, *, include_proposed: bool, download: str) -> Data:
    """Start the query with this id unless it runs, and give its outcome or else how far it is."""

    def report(step: str, done: int, total: int | None) -> None:
        _steps[id] = f"Preparing the graph: {done / total:.0%}" if total else f"{step}…"

    if id not in _running:
        _running[id] = _threads.submit(_answer, project.folder, query, include_proposed, download, report)
    if not wait([_running[id]], _WAIT_SECONDS).done:
        return {"step": _steps.get(id, "Running the query…")}
    _steps.pop(id, None)
    return _running.pop(id).result()


def _answer(folder: Path, query: str, include_proposed: bool, download: str, report: Progress) -> Data:
    with Project(folder) as project, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        snapshot = project.snapshot(include_proposed=include_proposed, progress=report)
        report("Running the query", 0, None)
        if download in DOWNLOADS:
            path = workspace.exported(project, name := f"query-{words.digest(query)[:6]}.{download}")
            write = partial(answers.write, wanted=[DOWNLOADS[download]], encoding="utf-8-sig")
            with folders.replacing(path) as draft:
                limits.answer(snapshot, query, write, draft)
            return {"file": (name, path.stat().st_size)}
        file = Path(scratch) / "answer"
        is_graph = limits.answer(snapshot, query, partial(answers.write_opening, rows=ROWS + 1), file)
        header, *rows = json.loads(file.read_bytes())
        keys = {cell: key for row in rows[:ROWS] for cell in row if (key := iris.key_of(cell, project.base)) in project}
        works = (project.work(key) for key in list(keys.values())[:PICTURES])
        return {
            "header": header,
            "rows": rows[:ROWS],
            "hasMore": len(rows) > ROWS,
            "isGraph": is_graph,
            "keys": keys,
            "cards": [pictures.card(work) for work in works],
        }
