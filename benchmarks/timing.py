"""Clocks and a gauge of memory, for the benchmarks."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from statistics import median
from threading import Event, Thread
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    """`own_seconds` is the processor time of the first process, without its workers'."""

    seconds: float
    megabytes: float = 0
    own_seconds: float = 0


def seconds(step: Callable[[], object], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return median(times)


def cost(step: Callable[[], object], process: psutil.Process, rounds: int = 1) -> Cost:
    """Memory is the peak resident size of a process and its workers together, sampled every 100 ms."""
    peak, own, done = [0], [0.0], Event()

    def sample() -> None:
        with suppress(psutil.Error):
            peak[0] = max(peak[0], sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            own[0] = sum(process.cpu_times()[:2])

    def watch() -> None:
        while not done.wait(0.1):
            sample()

    Thread(target=watch, daemon=True).start()
    taken = seconds(step, rounds)
    done.set()
    sample()
    return Cost(taken, peak[0] / 2**20, own[0])


def command(*arguments: object, rounds: int = 1) -> Cost:
    costs = []
    for _ in range(rounds):
        with tempfile.TemporaryFile("w+") as messages:
            start = time.perf_counter()
            process = psutil.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL, stderr=messages)
            costs.append(cost(process.wait, process)._replace(seconds=time.perf_counter() - start))
            if process.returncode:
                messages.seek(0)
                sys.exit(f"{arguments} failed: {messages.read()[-2000:]}")
    return sorted(costs)[rounds // 2]


def timed(name: str, *arguments: object) -> None:
    print("{:<44}{:7.1f} s{:7.0f} MB".format(name, *command("limner", *arguments)[:2]), flush=True)
