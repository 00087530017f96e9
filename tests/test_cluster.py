import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client
from helpers import SKOS, exported, free_port
from mishaps import WORKS, write_sheet

from typed_metadata import Project, UnavailableError, cluster, recipes, vocabularies

# Dask's own command, which by default finds its address from the route to a public host.
DASK = """import dask.cli, distributed.utils
distributed.utils.get_ip.__defaults__ = ("127.0.0.1", 80)
dask.cli.run_cli()"""


@pytest.fixture
def dask(tmp_path):
    """A scheduler's address, and a way to start a worker on which no vocabulary or model is to be had."""
    address = f"tcp://127.0.0.1:{free_port()}"
    nowhere = dict.fromkeys(("HF_ENDPOINT", "LIMNER_CONDA_CHANNEL"), os.environ["LIMNER_MIRROR"])
    empty = {name: str(tmp_path / "empty") for name in ("LIMNER_HOME", "LIMNER_MODELS", "LIMNER_WEIGHTS")}
    settings = os.environ | nowhere | empty | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-c", DASK, *arguments, "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
            process = stack.enter_context(subprocess.Popen(command, env=settings))
            stack.callback(process.kill)
            return process

        start("scheduler", "--host", address)
        client = stack.enter_context(Client(address, timeout=120, set_as_default=False))
        yield client, lambda: start("worker", address, "--host=127.0.0.1", "--nthreads=1", "--no-nanny")


def test_a_cluster_that_loses_a_worker_and_gains_one_gives_the_local_result(home, project, tmp_path, dask, monkeypatch):
    client, start_worker = dask
    first, second = start_worker(), start_worker()
    (tmp_path / "house.ttl").write_text(SKOS + ':1 skos:prefLabel "bridges" .')
    vocabularies.add("house", tmp_path / "house.ttl")
    write_sheet(tmp_path / "catalog.csv", "")
    project.import_files(tmp_path / "catalog.csv")
    project.use_vocabularies(["house", "starter"])
    project.learn()
    monkeypatch.setattr(recipes, "WORKS_PER_BATCH", 10)
    monkeypatch.setattr(cluster, "_CHUNK_BYTES", 5 << 20)

    def meddle(step, done, total):
        if (step, done) == ("Proposing terms", 50):
            first.kill()
        if (step, done) == ("Proposing terms", 120):
            start_worker()
            second.kill()

    with Project(project.back_up(tmp_path / "local").path) as local:
        local.propose(processes=1)
        client.wait_for_workers(2, 120)
        assert project.propose(scheduler=client.scheduler.address, progress=meddle).works == WORKS
        assert first.poll() and second.poll() and not (tmp_path / "empty").exists()
        expected = exported(local, "turtle", include_proposed=True)
        assert exported(project, "turtle", include_proposed=True) == expected and b"house/1" in expected
    assert project.propose().works == 0

    monkeypatch.setattr(recipes, "rules_edition", lambda: "another")
    with pytest.raises(UnavailableError, match="another version of Limner"):
        project.propose(scheduler=client.scheduler.address)


def test_a_scheduler_without_workers_is_given_up(demo, dask, monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 0.2)
    with pytest.raises(UnavailableError, match="no worker"):
        demo.propose(works=["S01"], scheduler=dask[0].scheduler.address)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "http://127.0.0.1:{}", "127.0.0.1:port"])
def test_a_wrong_address_is_named(demo, monkeypatch, address):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with pytest.raises(UnavailableError, match=r"No Dask scheduler answers at .*127"):
        demo.propose(works=["S01"], scheduler=address.format(free_port()))
