"""Runs the programs of two builds side by side: a release's, and today's."""
import itertools
import json
import os
import re
from pathlib import Path

from desktop import DesktopTest
from harness import BIN
from operating import events, fetch

# The release's own files, such as its fixtures, with its programs in bin.
RELEASE = Path(os.environ["TEST_RELEASE_DIR"])

# The tests have their network to themselves, so these ports are free.
PORTS = itertools.count(20000)

SHORT_MATCH = ("--warmup", 0, "--countdown", 1, "--time-limit", 3, "--score-limit", 1)


class Build:
    def __init__(self, name, folder):
        self.name = name
        self.server, self.swarm = folder / "ringout-server", folder / "ringout-swarm"
        self.sim, self.client = folder / "ringout-sim", folder / "ringout"


OLD, NEW = Build("release", RELEASE / "bin"), Build("today", BIN)


def metrics(server):
    """Each sample's value, by its name with its labels."""
    status, text = fetch(server.port, "/metrics")
    # 503 says only that the machine held the server up for a second.
    if status == 503:
        return server.wait_until(lambda: fetch(server.port, "/healthz")[0] == 200,
                                 "a healthy server") and metrics(server)
    assert status == 200, text
    samples = [line.rpartition(" ") for line in text.splitlines() if not line.startswith("#")]
    return {name: float(value) for name, _, value in samples}


def log_of_current_match(server):
    log = [json.loads(line) for line in server.output().split("\n")[:-1]]
    starts = [i for i, entry in enumerate(log) if entry["event"] == "match_began"]
    return log[starts[-1]:] if starts else []


def entries(text):
    """The `key = value` lines of a config, settings or pins file, without their comments."""
    return dict(re.findall(r"^([^#\s]+) = (.*?)(?: +# .*)?$", text, re.MULTILINE))


class CompatibilityTest(DesktopTest):
    maxDiff = None

    def output_of(self, program, *args, **options):
        result = self.run_program(program, *args, **options)
        self.assertEqual(result.returncode, 0, f"{program} {args}: {result.stderr}")
        return result.stdout

    def assert_includes(self, new, old):
        """Every entry of the dictionary `old` is in `new`, which may have more."""
        self.assertTrue(old)
        self.assertEqual({key: new.get(key) for key in old}, old)

    def ways_to_play(self, build):
        """The flags for each of the build's modes, and again with --teams unless it is refused."""
        modes = re.search(r"--mode (\S+\|\S+)", self.output_of(build.server, "--help"))[1]
        ways = [("--mode", mode, *teams) for mode in modes.split("|")
                for teams in ((), ("--teams",))]
        return [way for way in ways if "--teams" not in way
                or self.run_program(build.server, "--print-config", *way).returncode == 0]

    def built_in_maps(self, build):
        refusal = self.run_program(build.server, "check-map", "no-such-map").stderr
        return re.search(r"built-in maps are (.*)", refusal)[1].split(", ")

    def serve(self, build, *args, port=None, data_dir=None):
        """Returns a server that has started. It serves HTTP on the TCP port of the same number."""
        port = port or next(PORTS)
        address, data_dir = f"127.0.0.1:{port}", data_dir or self.folder / f"data-{port}"
        server = self.start(build.server, "--bind", "127.0.0.1", "--port", port, "--http", address,
                            "--data-dir", data_dir, "--log-format", "json", "--idle-time", 0, *args)
        server.build, server.port, server.address, server.data_dir = build, port, address, data_dir
        server.key = server.wait_until(lambda: events(server, "started"), "the start")[0]["key"]
        return server

    def start_swarm(self, build, server, players):
        return self.start(build.swarm, server.address, "--players", players, "--seconds", "1h",
                          "--behaviour", "fight", "--json")

    def stop_swarm(self, swarm):
        """Returns its figures."""
        self.assertEqual(swarm.stop(), 0, swarm.output())
        return json.loads(swarm.output())

    def ask_status(self, build, server):
        def answer():
            result = self.run_program(build.server, "status", server.address, "--json")
            return result.returncode == 0 and json.loads(result.stdout)
        return server.wait_until(answer, f"an answer to the status command of {build.name}")

    def admin(self, server, *words):
        return json.loads(self.output_of(server.build.server, "admin", "--json", "--data-dir",
                                         server.data_dir, *words))

    def begin_match(self, server, map_name):
        begun = len(events(server, "match_began"))
        self.admin(server, "map", map_name)
        server.wait_until(lambda: len(events(server, "match_began")) > begun, "a new match")
