"""Measures Debian's Teeworlds or DDNet server under the moving clients of peer_bots.js."""
import json
import shutil
import socket
import struct
import subprocess
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from measurement import (ARENA, HERE, ROOT, Figures, RunFailed, Setup, built, cost, require,
                         running, sample)

PORT = 8303
SNAPSHOT_RATE = 25
INPUT_RATE = 50
MIN_SPEED_PX_S = 16  # half a tile a second; a slower bot counts as not moving
RTT_SLACK_MS = 10  # for the relays and the bots, which look at their sockets every millisecond
TILES = {".": 0, "#": 1, "S": 192}


@dataclass(frozen=True)
class Peer:
    program: str
    config: list[str]
    knock: bytes  # a datagram that the server answers


PEERS = {
    "DDNet": Peer("/usr/games/DDNet-Server",
                  ["sv_ipv4only 1", "sv_connlimit_time 0", "sv_show_all_default 1"],
                  b"\x10\0\0\x01TKEN\xff\xff\xff\xff"),
    "Teeworlds": Peer("/usr/games/teeworlds-server",
                      ["sv_gametype dm", "sv_player_slots 16", "sv_scorelimit 0"],
                      b"\x04\0\0\xff\xff\xff\xff\x05\x01\x02\x03\x04" + bytes(508)),
}


def ints(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def arena_map() -> bytes:
    """arena.map as a version 4 Teeworlds map. It is so small that neither peer hides a player."""
    lines = ARENA.read_text().splitlines()
    rows = lines[lines.index("map") + 1:lines.index("end")]
    tiles = b"".join(bytes([TILES[glyph], 0, 0, 0]) for glyph in "".join(rows))
    packed = zlib.compress(tiles)
    items = {
        0: ints(1),  # the map's version
        4: ints(3, 0, 0, 100, 100, 0, 1, *[0] * 8),  # one group
        5: ints(0, 2, 0, 3, len(rows[0]), len(rows), 1, *[255] * 4, -1, 0, -1, 0, 0, 0, 0,
                *[-1] * 5),  # its game layer
    }
    types = offsets = blob = b""
    for index, (kind, data) in enumerate(items.items()):
        types += ints(kind, index, 1)
        offsets += ints(len(blob))
        blob += ints(kind << 16, len(data)) + data
    body = (ints(len(items), len(items), 1, len(blob), len(packed)) + types + offsets
            + ints(0, len(tiles)) + blob)
    return b"DATA" + ints(4, len(body) + len(packed), len(body)) + body + packed


def write_server_files(folder: Path, setup: Setup) -> None:
    (folder / "maps").mkdir()
    (folder / "maps/arena.map").write_bytes(arena_map())
    (folder / "storage.cfg").write_text("add_path $CURRENTDIR\n")  # keeps the packaged autoexec out
    config = ["sv_register 0", "bindaddr 127.0.0.1", f"sv_port {PORT}", "sv_map arena",
              "sv_max_clients 64", "sv_max_clients_per_ip 64", "sv_high_bandwidth 0"]
    (folder / "bench.cfg").write_text("\n".join(config + PEERS[setup.server].config) + "\n")


def answers(server: "subprocess.Popen[str]", knock: bytes) -> bool:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.settimeout(0.05)
        deadline = time.monotonic() + 10
        while time.monotonic() < deadline and server.poll() is None:
            probe.sendto(knock, ("127.0.0.1", PORT))
            try:
                probe.recv(2048)
                return True
            except TimeoutError:
                pass
    return False


def measure_idle(pid: int, seconds: float) -> Figures:
    time.sleep(2)
    before = sample(pid)
    time.sleep(seconds)
    return cost(before, sample(pid))


@contextmanager
def delayed_ports(setup: Setup, folder: Path) -> Iterator[list[int]]:
    """A port for each bot, which leads to the server through a relay like the swarm's."""
    with running([built("delay_line"), PORT, setup.players, setup.rtt_ms], folder) as line:
        assert line.stdout
        ports = [int(port) for port in line.stdout.readline().split()]
        require({"delay_line failed": len(ports) == setup.players})
        yield ports


def measure_with_bots(pid: int, ports: list[int], setup: Setup, seconds: float, seed: int,
                      folder: Path) -> Figures:
    options = {"server": setup.server.lower(), "ports": ports, "rtt_ms": setup.rtt_ms,
               "seconds": seconds, "seed": seed}
    with running([shutil.which("node"), HERE / "peer_bots.js", json.dumps(options)], folder,
                 env={"NODE_PATH": str(ROOT / "build/tools/node_modules")}) as bots:
        assert bots.stdout
        bots.stdout.readline()
        before = sample(pid)
        line = bots.stdout.readline()
        after = sample(pid)
    if not line:
        raise RunFailed("the bots failed")

    totals = json.loads(line)
    client_seconds = totals["seconds"] * setup.players
    snapshots_due = totals["seconds"] * SNAPSHOT_RATE
    moving = sum(path >= MIN_SPEED_PX_S * totals["seconds"] for path in totals["paths_px"])
    require({
        "not every bot was in the game and visible": totals["fewest_visible"] == setup.players,
        "not every bot moved": moving == setup.players,
        f"the round trip was {totals['rtt_ms']:.0f} ms":
            setup.rtt_ms <= totals["rtt_ms"] <= setup.rtt_ms + RTT_SLACK_MS,
        "under 99% of the snapshots were deltas": totals["deltas"] >= 0.99 * totals["snapshots"],
    })
    return {**cost(before, after), "down_bytes_s": totals["down_bytes"] / client_seconds,
            "up_bytes_s": totals["up_bytes"] / client_seconds,
            "rate_share": min(totals["fewest_snapshots"] / snapshots_due,
                              totals["up_packets"] / client_seconds / INPUT_RATE)}


def measure(setup: Setup, seconds: float, seed: int, folder: Path) -> Figures:
    peer = PEERS[setup.server]
    write_server_files(folder, setup)
    log = folder / "server.log"
    with running([peer.program, "-f", "bench.cfg"], folder, log) as server:
        if not answers(server, peer.knock):
            raise RunFailed(f"the server did not answer:\n{log.read_text()}")
        if not setup.players:
            return measure_idle(server.pid, seconds)
        with delayed_ports(setup, folder) as ports:
            return measure_with_bots(server.pid, ports, setup, seconds, seed, folder)
