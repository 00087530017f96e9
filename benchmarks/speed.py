"""Time whole `limner` commands on real files, and give their peak memory: speed.py SHARED_DIR [ANNIF_PYTHON]

With the Python of an environment that has Annif, the peer runs the same tasks straight afterwards.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

QUERY = "SELECT ?label (COUNT(*) AS ?n) { ?t a lim:ImplementationTerm ; rdfs:label ?label } GROUP BY ?label"


def timed(name: str, *arguments: object) -> None:
    """Memory is the resident size of the command and its workers together, sampled every 50 ms."""
    start, peak = time.perf_counter(), 0
    command = psutil.Popen(["limner", *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while command.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [command, *command.children(recursive=True)]))
        time.sleep(0.05)
    if command.returncode:
        sys.exit(f"{name} failed")
    print(f"{name:<44}{time.perf_counter() - start:7.1f} s{peak / 2**20:7.0f} MB", flush=True)


def main(shared: Path, annif: str | None, scratch: Path) -> None:
    os.environ |= {"LIMNER_HOME": str(scratch / "home"), "LIMNER_PROJECT": str(scratch / "cold")}
    walters = shared / "bench/terms/walters"
    timed("demo", "--project", scratch / "demo", "demo", "--no-open")
    for name in ("aat", "tgn", "ulan", "lcsh"):
        timed(f"vocab add {name}", "vocab", "add", name, "--from", shared / f"vocab/{name}.nt.gz")
    timed("import all.csv", "import", walters / "all.csv")
    timed("propose, AAT", "propose", "--vocab", "aat")
    timed("propose again", "propose", "--vocab", "aat")
    timed("propose, all four", "propose")
    for flags in ([], ["--include-proposed"]):
        for format in ("turtle", "vra", "jsonl"):
            timed(" ".join(["export", format, *flags]), "export", "--format", format, *flags, "-o", scratch / "out")
        timed(" ".join(["sparql", *flags]), "sparql", QUERY, *flags)
    os.environ |= {"LIMNER_HOME": str(scratch / "house"), "LIMNER_PROJECT": str(scratch / "warm")}
    timed("vocab add house", "vocab", "add", "house", "--from", walters / "house.nt")
    timed("import history.csv", "import", walters / "history.csv")
    timed("learn", "learn")
    if annif:
        peer = [annif, Path(__file__).with_name("annif_peer.py")]
        subprocess.run(
            [*peer, "cold", walters, scratch / "a", shared / "vocab/aat.nt.gz", walters.with_name("gilcrease")],
            check=True,
        )
        subprocess.run([*peer, "warm", walters, scratch / "b"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), sys.argv[2] if sys.argv[2:] else None, Path(folder))
