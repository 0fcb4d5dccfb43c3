"""Measures the server's CPU for a browser player, against a desktop player's in the same run."""
import argparse
import json
import statistics
import sys
import tempfile
import urllib.request
from pathlib import Path

from measurement import ARENA, BUILD, RunFailed, Setup, require, running
from ours import FIRST_PORT, PATIENCE_S, TICK_RATE, Server, measure_window, serving, swarm_figures

ROUTES = ["data-channel", "websocket"]
# The players pose as a proxy's clients, so that each WebSocket has an address of its own.
WEB_OPTIONS: list[object] = ["--web", FIRST_PORT, "--web-proxy", "127.0.0.0/8"]
MOST_RATIO = 2


def ice_user(server: Server) -> str:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{server.address}/dial.json", timeout=PATIENCE_S) as reply:
        return str(json.load(reply)["user"])


def web_players_command(server: Server, route: str, players: int, seconds: float) -> list[object]:
    return [BUILD / "tests/bin/web-players", FIRST_PORT, "--route", route, "--players", players,
            "--seconds", round(seconds), "--user", ice_user(server), "--from", "127.0.1.1"]


def cpu_percent(route: str, players: int, seconds: int) -> float:
    options: list[object] = ["--map", ARENA, "--max-players", players, "--time-limit", "1h",
                             "--warmup", 0, "--countdown", 0, "--seed", 1, *WEB_OPTIONS]
    with (tempfile.TemporaryDirectory(prefix="ringout-") as folder,
          serving(FIRST_PORT, options, Path(folder)) as server,
          running(web_players_command(server, route, players, seconds + 2 * PATIENCE_S),
                  Path(folder)) as clients):
        server.wait_for_players(players)
        figures = measure_window([server], Setup("Ringout", players), seconds)
        clients.terminate()
        rate = swarm_figures(clients)["fewest_snapshots_per_s"]
    require({"a player missed over a tenth of its snapshots": rate >= 0.9 * TICK_RATE / 2})
    return figures["cpu_percent"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-web", description=__doc__)
    parser.add_argument("--players", type=int, default=32, choices=range(2, 251), metavar="2..250")
    parser.add_argument("--seconds", type=int, default=10, choices=range(1, 301), metavar="1..300")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 21), metavar="1..20")
    arguments = parser.parse_args()
    routes = ["desktop", *ROUTES]
    try:
        runs = [{route: cpu_percent(route, arguments.players, arguments.seconds)
                 for route in routes} for _ in range(arguments.runs)]
    except RunFailed as failure:
        print(f"bench-web: {failure}", file=sys.stderr)
        return 1
    print(f"| {arguments.players} players by | server CPU | times the desktop's |\n|---|---|---|")
    met = True
    for route in routes:
        ratio = statistics.median(run[route] / run["desktop"] for run in runs)
        met = met and ratio <= MOST_RATIO
        print(f"| {route} | {statistics.median(run[route] for run in runs):.2f}% | {ratio:.2f}"
              f"{'' if ratio <= MOST_RATIO else ' (missed)'} |")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
