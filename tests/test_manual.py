"""The manual's commands, queries and Python, run as they are printed."""

import csv
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pyoxigraph
import pytest
from browsing import wait_for
from helpers import free_port, write_table
from publishers import oxigraph

from typed_metadata import Filter, Project, folders
from typed_metadata.gaze import Stretch
from ui.cli import main

ROOT = Path(__file__).parents[1]
MANUAL = sorted(page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/*.md"))
PAGES = list(dict.fromkeys(["README.md", "docs/python.md", *MANUAL]))  # that page makes the others' project
ELSEWHERE = {"make", "pip", "dask", "--scheduler", "translate"}  # run by .ci/run, test_cluster and test_translation


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def test_the_manual_has_every_command_and_option():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    commands = {
        **main.commands,
        **{f"vocab {name}": command for name, command in main.commands["vocab"].commands.items()},
    }
    wanted = [f"limner {name}" for name in commands] + [
        o for c in commands.values() for p in c.params for o in p.opts if o[0] == "-"
    ]
    assert [text for text in wanted if text not in manual] == []


def test_the_manuals_queries_have_answers(demo):
    for work in demo.works(include_proposed=True):
        for term in work.terms[:12]:
            demo.review(work.key).accept(term.key)
    queries = blocks("README.md", "sparql") + blocks("docs/sparql.md", "sparql")
    answers = [list(demo.sparql(query)) for query in queries]
    assert len(answers) > 2 and all(answers)
    assert "The Letter" in {row["title"].value for row in answers[0]}


def test_the_manuals_python_runs(limner):
    for code in (code for page in PAGES for code in blocks(page, "python")):
        exec(code, {})
    assert b"<vra " in Path("records.xml").read_bytes()


@pytest.fixture
def files(limner, tmp_path):
    """All that the manual's commands speak of: a reviewed project, and a cataloger's files."""
    shutil.copytree(folders.SAMPLE, tmp_path, dirs_exist_ok=True)
    Path("chapter.xml").rename("book.xml")
    with open("catalog.csv", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    header = [{"title": "Object Name", "description": "Notes"}.get(name, name) for name in header]
    write_table(Path("catalog.xlsx"), [header, *rows])
    write_table(Path("our-subjects.xlsx"), [["id", "label"], ["1", "milkmaids"]])
    write_table(Path("known.csv"), [["query", "id"], ["a maid with a jug", "S01"]])
    Path("tags.txt").write_text("flower|holiday")
    Path("places.rq").write_text(blocks("docs/sparql.md", "sparql")[0])
    Path("team.toml").write_text(blocks("docs/teams.md", "toml")[0].replace("replace-me", "s" * 32))
    with Project("limner-project") as project:
        project.import_files("catalog.csv", "book.xml")
        project.propose()
        project.together.decide(project.together.undecided(Filter(least_score=0.5)), accept=True)
        project.review("S01").mark_done()
        project.study.add_works(1)
        for item in (item for item in project.study.items() if not item.term):
            for reviewer in ("cataloger@example.org", "curator@example.org"):
                project.study.label(item.number, reviewer, ["ImgContent"])
        project.gaze.log(Stretch("a", 0, "cataloger@example.org", now := 1.8e12, now + 1000, [], []))
    write_table(Path("samples.csv"), [["time", "x", "y"], *([now + step, 50, 50] for step in range(0, 500, 10))])


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")])
def test_the_manuals_commands_run(page, limner, files, downloads, monkeypatch):
    """Addresses are turned to loopback, and the servers run until the page's last command."""
    monkeypatch.setenv("LIMNER_PASSWORD", "secret")
    script, port = "".join(blocks(page, "sh")), free_port()
    with ExitStack() as stack:
        if "triples.example.org" in script:
            script = script.replace("https://triples.example.org", stack.enter_context(oxigraph(pyoxigraph.Store())))
        script = re.sub(r"\b8[57]01\b", str(port), script.replace("0.0.0.0", "127.0.0.1"))
        script = re.sub(r"--keep \d+", "--keep all", script)  # no concept of the sample is out of date
        for line in script.replace("--erase", "--erase --yes").splitlines():
            program, *arguments = shlex.split(line.partition(" > ")[0], comments=True)
            if program == "curl":
                assert b'"terms"' in subprocess.check_output([program, "--fail", "--noproxy", "*", *arguments])
            elif ELSEWHERE & {program, *arguments}:
                continue
            elif {"review", "serve"} & set(arguments):
                flags = ["--port", str(port), *["--no-open"] * ("review" in arguments)]
                server = stack.enter_context(subprocess.Popen([sys.executable, "-m", "ui", *arguments, *flags]))
                stack.callback(server.terminate)
                wait_for(server, port, "")
            else:
                result = limner(*arguments)
                assert (program, result.exit_code) == ("limner", 0), f"{line}: {result.stderr}"


def test_the_manuals_links_lead_somewhere():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in (ROOT / page for page in PAGES):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
