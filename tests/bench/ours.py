"""Measures ringout-server under ringout-swarm."""
import json
import os
import re
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measurement import (BASELINE, BASELINE_BIN, BUILD, Figures, RunFailed, Setup, cost, require,
                         running, sample)

BIN = BUILD / "bin"
FIRST_PORT = 7420
TICK_RATE = 60
WARM_UP_S = 2
PATIENCE_S = 60
TICK_SERIES = re.compile(r'^ringout_tick_duration_seconds_(?:bucket\{le="(.+)"\}|sum) (\S+)', re.M)


@dataclass(frozen=True)
class Server:
    pid: int
    address: str
    log: Path
    programs: Path  # the folder that it and its clients come from

    def status(self) -> Any:
        """None if the server does not answer."""
        command = [str(self.programs / "ringout-server"), "status", self.address, "--json"]
        result = subprocess.run(command, capture_output=True, check=False)
        return json.loads(result.stdout) if result.returncode == 0 else None

    def wait_until(self, condition: Callable[[Any], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not ((status := self.status()) and condition(status)):
            if time.monotonic() > deadline:
                raise RunFailed(f"gave up waiting for {what}:\n{self.log.read_text()[-2000:]}")
            time.sleep(0.1)

    def wait_for_players(self, count: int) -> None:
        self.wait_until(lambda status: status["players"] == count, f"{count} players")

    def tick_histogram(self) -> Figures:
        """How many ticks took at most so many seconds, and under "sum" the seconds of all."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address}/metrics", timeout=PATIENCE_S) as reply:
            series = TICK_SERIES.findall(reply.read().decode())
        return {bound or "sum": float(value) for bound, value in series}


@contextmanager
def serving(port: int, options: list[object], folder: Path,
            programs: Path = BIN) -> Iterator[Server]:
    log = folder / f"{port}.log"
    with running([programs / "ringout-server", "--bind", "127.0.0.1", "--port", port, "--bots", 0,
                  "--data-dir", folder / str(port), *options], folder, log) as process:
        server = Server(process.pid, f"127.0.0.1:{port}", log, programs)
        server.wait_until(bool, "the server's first answer")
        yield server


def swarm_command(server: Server, players: int, seconds: float, *options: object) -> list[object]:
    return [server.programs / "ringout-swarm", server.address, "--players", players,
            "--seconds", round(seconds), "--behaviour", "wander", "--json", *options]


def swarm_figures(swarm: "subprocess.Popen[str]") -> Any:
    output, _ = swarm.communicate()
    require({"not every client was in the game throughout": swarm.returncode == 0})
    return json.loads(output)


def tick_times(before: Figures, after: Figures) -> Figures:
    """The 99th percentile is the upper bound of the bucket that holds it."""
    ticks = {bound: count - before[bound] for bound, count in after.items()}
    total = ticks.get("+Inf", 0)
    require({"/metrics counted no ticks": total > 0})
    mean_s = ticks.pop("sum") / total
    p99_s = min(float(bound) for bound, count in ticks.items() if count >= 0.99 * total)
    return {"tick_mean_ms": 1000 * mean_s, "tick_p99_ms": 1000 * p99_s}


def server_options(setup: Setup, port: int, seed: int) -> list[object]:
    options: list[object] = ["--map", setup.map, "--time-limit", "1h", "--warmup", 0,
                             "--countdown", 0, "--seed", seed]
    if setup.players > 16:
        options += ["--max-players", setup.players]
    if setup.snapshot_every_tick:
        options += ["--snapshot-rate", TICK_RATE]
    if setup.tick_times:
        options += ["--http", f"127.0.0.1:{port}"]
    return options


def pin(pid: int, cores: list[int]) -> None:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), cores)


def measure_window(servers: list[Server], setup: Setup, seconds: float) -> Figures:
    time.sleep(WARM_UP_S)
    ticks_before = servers[0].tick_histogram() if setup.tick_times else {}
    before = [sample(server.pid) for server in servers]
    time.sleep(seconds)
    costs = [cost(first, sample(server.pid)) for first, server in zip(before, servers)]
    figures = {name: statistics.mean(each[name] for each in costs) for name in costs[0]}
    if setup.tick_times:
        figures |= tick_times(ticks_before, servers[0].tick_histogram())
    return figures


def traffic(reports: list[Any], setup: Setup) -> Figures:
    def mean(field: str) -> float:
        return float(statistics.mean(report[field] for report in reports))

    snapshot_rate = TICK_RATE / (1 if setup.snapshot_every_tick else 2)
    fewest = min(report["fewest_snapshots_per_s"] for report in reports)
    return {"down_bytes_s": mean("down_bytes_per_client_s"),
            "up_bytes_s": mean("up_bytes_per_client_s"), "rate_share": fewest / snapshot_rate}


def measure(setup: Setup, seconds: float, seed: int, folder: Path) -> Figures:
    programs = BASELINE_BIN if setup.server == BASELINE else BIN
    link = ["--rtt", setup.rtt_ms, "--jitter", setup.jitter_ms, "--loss", setup.loss_percent]
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(port, server_options(setup, port, seed), folder,
                                               programs))
                   for port in range(FIRST_PORT, FIRST_PORT + setup.arenas)]
        if not setup.players:
            return measure_window(servers, setup, seconds)

        swarms = [stack.enter_context(running(
            swarm_command(server, setup.players, seconds + 2 * PATIENCE_S, *link, "--seed", seed),
            folder)) for server in servers]
        if setup.arenas > 1:
            first, *others = sorted(os.sched_getaffinity(0))
            for server, swarm in zip(servers, swarms):
                pin(server.pid, [first])
                pin(swarm.pid, others or [first])
        for server in servers:
            server.wait_for_players(setup.players)
        figures = measure_window(servers, setup, seconds)
        require({"the clients left before the window closed":
                 all(swarm.poll() is None for swarm in swarms)})
        for swarm in swarms:
            swarm.terminate()
        reports = [swarm_figures(swarm) for swarm in swarms]
    return {**figures, **traffic(reports, setup)}
