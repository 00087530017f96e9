import csv
import gzip
import os
import shutil
from pathlib import Path

import pytest
from browsing import CHROMIUM, chromium
from click.testing import CliRunner
from helpers import free_port, term
from hypothesis import HealthCheck, settings
from publishers import Publishers, dataset, explicit_zip, oxigraph, triples
from standards import Standards

from typed_metadata import Filter, Project, vocabularies, web
from ui.cli import main

settings.register_profile(
    "quick", max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("LIMNER_FORBID_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may skip here. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _settings(tmp_path_factory):
    """Keep the user's own vocabularies and settings out of the tests. The downloaded models are shared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LIMNER_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LIMNER_MIRROR", f"http://127.0.0.1:{free_port()}")  # so that no test can reach a publisher
        patch.setattr(web, "FIRST_WAIT_SECONDS", 0.001)
        patch.delenv("LIMNER_PROJECT", raising=False)
        patch.delenv("LIMNER_WEIGHTS", raising=False)
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A computer with no vocabulary added yet, for tests that add one."""
    monkeypatch.setenv("LIMNER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def published():
    """The starter's concepts in Getty's and LC's layouts, and the address of a SPARQL server that has them."""
    with oxigraph(store := dataset()) as address:
        yield store, f"{address}/query"


@pytest.fixture
def publishers(published, home, monkeypatch):
    with Publishers(*published) as server:
        monkeypatch.setenv("LIMNER_MIRROR", server.address)
        yield server


@pytest.fixture
def downloads(publishers, published):
    for name in ("aat", "tgn", "ulan"):
        publishers.files[f"/{name}downloads.getty.edu/VocabData/explicit.zip"] = explicit_zip(published[0], name)
    headings = gzip.compress("".join(triples(published[0], vocabularies.PUBLISHED["lcsh"].namespace)).encode())
    publishers.files["/id.loc.gov/download/authorities/subjects.skosrdf.nt.gz"] = headings
    return publishers


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("LIMNER_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "vocab").is_dir():
        pytest.skip("the shared data folder is not beside the checkout")
    return folder.resolve()


@pytest.fixture(scope="session")
def standards(shared):
    return Standards(shared / "standards")


@pytest.fixture(scope="session")
def vra_schema(standards):
    return standards.xsd("vra-core/vra-strict.xsd")


@pytest.fixture(scope="session")
def _sample(tmp_path_factory, _settings):
    with Project(tmp_path_factory.mktemp("sample")) as project:
        project.import_sample()
        project.propose()
    return project.folder


@pytest.fixture
def demo(_sample, tmp_path):
    """The sample project with its proposals, moved to a new folder."""
    with Project(shutil.copytree(_sample, tmp_path / "demo")) as project:
        yield project


@pytest.fixture
def reviewed(demo):
    """The sample with a few decisions on one work."""
    for label in ("hunters", "oil paint", "Bruegel", "Rome"):
        demo.review("S03").accept(term(demo, "S03", label).key)
    demo.review("S03").reject(term(demo, "S03", "inns").key)
    return demo


@pytest.fixture
def accepted(demo):
    """The sample with every likely term accepted."""
    demo.together.decide(demo.together.undecided(Filter(least_score=0.5)), accept=True)
    return demo


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed; LIMNER_CHROMIUM can name it")
    with chromium() as browser:
        yield browser


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "project") as project:
        yield project


@pytest.fixture
def sheet(tmp_path):
    def write(*rows, name="catalog.csv"):
        with open(tmp_path / name, "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({header: None for row in rows for header in row}))
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return write


@pytest.fixture
def limner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
