"""Floods our own server on loopback while 16 people play, and checks that they do not notice."""
import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from measurement import ARENA, BUILD, RunFailed, Sample, cost, running, sample
from ours import FIRST_PORT, TICK_RATE, Server, serving, swarm_command, swarm_figures
from web import ROUTES, WEB_OPTIONS, ice_user, web_players_command

PLAYERS = 16
BROWSERS_BY_ROUTE = 4
NEWCOMERS = 10
SNAPSHOT_RATE = TICK_RATE / 2
FLAT_KIB = 256

Row = tuple[str, str, str, bool]


def newcomer_joins(server: Server, folder: Path, number: int) -> bool:
    """They take turns to come from a desktop, by a data channel and by a WebSocket."""
    commands = [swarm_command(server, 1, 1, "--name", "Newcomer"),
                *(web_players_command(server, route, 1, 2) for route in ROUTES)]
    with running(commands[number % len(commands)], folder) as swarm:
        swarm.communicate()
        return swarm.returncode == 0


def overflows(port: int) -> int:
    """How many datagrams the system has dropped because the socket's buffer was full."""
    sockets = [line.split() for line in Path("/proc/net/udp").read_text().splitlines()]
    return sum(int(fields[-1]) for fields in sockets if fields[1].endswith(f":{port:04X}"))


def judge(rate: int, sent: Any, played: Any, browsed: list[Any], joined: int,
          samples: list[Sample]) -> list[Row]:
    """The first sample is from before the flood, and the second from a third of the way in."""
    reached = sent["datagrams"] / sent["seconds"]
    arrived = 100 - played["snapshot_loss_percent"]
    fewest = 100 * played["fewest_snapshots_per_s"] / SNAPSHOT_RATE
    browser = 100 * min(each["fewest_snapshots_per_s"] for each in browsed) / SNAPSHOT_RATE
    quiet, early, late = samples
    growth = late.anonymous_kib - early.anonymous_kib
    return [
        ("datagrams a second from strangers", f"{reached:.0f}", f"{rate}", reached >= 0.99 * rate),
        ("snapshots that arrived", f"{arrived:.2f}%", "99%", arrived >= 99),
        ("share of the full rate, worst player", f"{fewest:.2f}%", "99%", fewest >= 99),
        ("the same, worst browser", f"{browser:.2f}%", "99%", browser >= 99),
        ("late inputs", f"{played['late_input_percent']:.2f}%", "", True),
        ("newcomers who joined", f"{joined}", f"{NEWCOMERS}", joined == NEWCOMERS),
        ("resident KiB: before, early, at the end",
         f"{quiet.resident_kib}, {early.resident_kib}, {late.resident_kib}", "", True),
        ("KiB of growth in the last two thirds", f"{growth}", f"<= {FLAT_KIB}", growth <= FLAT_KIB),
        ("server CPU", f"{cost(early, late)['cpu_percent']:.1f}%", "", True),
    ]


def count_events(log: Path) -> str:
    events = Counter(json.loads(line)["event"] for line in log.read_text().splitlines())
    return ", ".join(f"{count} {event}" for event, count in events.most_common())


def measure(seconds: int, rate: int, folder: Path) -> list[Row]:
    options: list[object] = ["--map", ARENA, "--max-players", 3 * PLAYERS, "--time-limit", "1h",
                             "--warmup", 0, "--countdown", 0, "--log-format", "json", *WEB_OPTIONS]
    with (serving(FIRST_PORT, options, folder) as server,
          running(swarm_command(server, PLAYERS, seconds + 60), folder) as players,
          ExitStack() as stack):
        browsers = [stack.enter_context(running(
            web_players_command(server, route, BROWSERS_BY_ROUTE, seconds + 60), folder))
            for route in ROUTES]
        server.wait_for_players(PLAYERS + len(ROUTES) * BROWSERS_BY_ROUTE)
        samples = [sample(server.pid)]
        with running([BUILD / "tests/bin/flood", FIRST_PORT, "--rate", rate, "--seconds", 600,
                      "--web-port", FIRST_PORT, "--user", ice_user(server)], folder) as flood:
            end = time.monotonic() + seconds
            time.sleep(seconds / 3)
            samples.append(sample(server.pid))
            joined = sum(newcomer_joins(server, folder, number) for number in range(NEWCOMERS))
            time.sleep(max(0, end - time.monotonic()))
            samples.append(sample(server.pid))
            players.terminate()
            for browser in browsers:
                browser.terminate()
            played, *browsed = map(swarm_figures, [players, *browsers])
            flood.terminate()
            report, _ = flood.communicate()
        if flood.returncode != 0:
            raise RunFailed("the flood did not run")
        print(f"The server logged: {count_events(server.log)}.")
        print(f"Its receive buffer overflowed {overflows(FIRST_PORT)} times.\n")
    return judge(rate, json.loads(report), played, browsed, joined, samples)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-flood", description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 501), metavar="1..500")
    parser.add_argument("--rate", type=int, default=20000, help="datagrams a second")
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(prefix="ringout-") as folder:
            rows = measure(arguments.seconds, arguments.rate, Path(folder))
    except RunFailed as failure:
        print(f"bench-flood: {failure}", file=sys.stderr)
        return 1
    print("| measure | result | must reach |\n|---|---|---|")
    for name, result, target, met in rows:
        print(f"| {name} | {result}{'' if met else ' (missed)'} | {target} |")
    return 0 if all(met for *_, met in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
