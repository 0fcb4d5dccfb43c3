"""Measures rooms in one server, beside as many servers of one room each. Both play `party`."""
import os
import re
import subprocess
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path

from measurement import Figures, RunFailed, require, running, sample
from ours import (BIN, FIRST_PORT, PATIENCE_S, TICK_RATE, WARM_UP_S, Server, pin, serving,
                  swarm_command, swarm_figures)

ROOMS = 64
PLAYERS = 8
# Made while the others play, and then each given bots and moved to the largest built-in map.
NEW_ROOMS = 8

Swarm = subprocess.Popen[str]


def start_swarm(stack: ExitStack, server: Server, players: int, folder: Path,
                *options: object) -> Swarm:
    """The servers get the first core to themselves, if there is another."""
    swarm = stack.enter_context(running(swarm_command(server, players, 3600, *options), folder))
    first, *others = sorted(os.sched_getaffinity(0))
    pin(server.pid, [first])
    pin(swarm.pid, others or [first])
    return swarm


def cpu_percent(servers: list[Server], seconds: float) -> float:
    time.sleep(WARM_UP_S)
    before = [sample(server.pid) for server in servers]
    time.sleep(seconds)
    after = [sample(server.pid) for server in servers]
    return sum(100 * (b.cpu_s - a.cpu_s) / (b.time_s - a.time_s) for a, b in zip(before, after))


def snapshots(swarms: list[Swarm]) -> Figures:
    for swarm in swarms:
        swarm.terminate()
    reports = [swarm_figures(swarm) for swarm in swarms]
    return {"rate_share": min(each["fewest_snapshots_per_s"] for each in reports) / (TICK_RATE / 2),
            "loss_percent": max(each["snapshot_loss_percent"] for each in reports)}


def missed_ticks(server: Server) -> float:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{server.address}/metrics", timeout=PATIENCE_S) as reply:
        text = reply.read().decode()
    counts = re.findall(r"^ringout_(?:tick_overruns|ticks_skipped)_total (\S+)", text, re.M)
    require({"/metrics has no counts of late ticks": len(counts) == 2})
    return sum(map(float, counts))


def admin(folder: Path, *words: str) -> str:
    data_dir = folder / str(FIRST_PORT)
    result = subprocess.run([BIN / "ringout-server", "admin", "--data-dir", data_dir, *words],
                            capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RunFailed(f"admin {words[0]}: {result.stderr}")
    return result.stdout


def codes(folder: Path) -> set[str]:
    return set(re.findall(r"^[A-Z]{5}\d{4}", admin(folder, "rooms"), re.M))


def measure_changes(stack: ExitStack, server: Server, folder: Path) -> Figures:
    old_codes, before = codes(folder), missed_ticks(server)
    before_kib = sample(server.pid).resident_kib
    start_swarm(stack, server, NEW_ROOMS, folder, "--rooms", NEW_ROOMS)
    server.wait_for_players(ROOMS * PLAYERS + NEW_ROOMS)
    for code in codes(folder) - old_codes:
        admin(folder, "bots", str(PLAYERS), "--room", code)
        admin(folder, "map", "colosseum", "--room", code)
    time.sleep(1)
    return {"missed_ticks": missed_ticks(server) - before,
            "bots_room_mib": (sample(server.pid).resident_kib - before_kib) / 1024 / NEW_ROOMS}


def measure_rooms(seconds: float, seed: int, folder: Path) -> Figures:
    options: list[object] = ["--max-rooms", ROOMS + NEW_ROOMS, "--seed", seed,
                             "--http", f"127.0.0.1:{FIRST_PORT}"]
    with ExitStack() as stack:
        server = stack.enter_context(serving(FIRST_PORT, options, folder))
        empty_kib = sample(server.pid).resident_kib
        swarm = start_swarm(stack, server, ROOMS * PLAYERS, folder,
                            "--rooms", ROOMS, "--seed", seed)
        server.wait_for_players(ROOMS * PLAYERS)
        figures = {"cpu_percent": cpu_percent([server], seconds),
                   "room_mib": (sample(server.pid).resident_kib - empty_kib) / 1024 / ROOMS}
        figures |= measure_changes(stack, server, folder) | snapshots([swarm])
    return figures


def measure_processes(seconds: float, seed: int, folder: Path) -> Figures:
    options: list[object] = ["--mode", "party", "--warmup", 0]
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(port, [*options, "--seed", seed + port], folder))
                   for port in range(FIRST_PORT, FIRST_PORT + ROOMS)]
        swarms = [start_swarm(stack, server, PLAYERS, folder, "--seed", seed + index)
                  for index, server in enumerate(servers)]
        for server in servers:
            server.wait_for_players(PLAYERS)
        figures = {"cpu_percent": cpu_percent(servers, seconds)} | snapshots(swarms)
    return figures
