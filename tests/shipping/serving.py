"""Runs the server's image, locked down. scripts/check-container gives the tests a network
namespace of their own, so the published port and the addresses here exist nowhere else."""
import json
import os
import signal
import subprocess
import time
import urllib.request
from datetime import datetime

from engine import inspect, podman, start_container
from harness import PATIENCE_S, ProgramTest, wait_for

IMAGE = os.environ["TEST_IMAGE"]
LOCKED_DOWN = ["--read-only", "--cap-drop=ALL", "--security-opt", "no-new-privileges",
               "--memory", "128m", "--memory-swap", "128m", "--pids-limit", 64]
# A client sends from the address that it calls, so these are two players in different homes.
ALICE, MALLORY = "192.0.2.1", "192.0.2.2"


def fetch_page(link):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(link, timeout=PATIENCE_S) as reply:
        return reply.read()


def wait_for_free_port():
    """The port can stay taken for a moment after podman reports that a container has ended."""
    wait_for(lambda: not subprocess.check_output(["ss", "-Hlntu", "sport = :7420"]),
             "port 7420 to be free")


class ContainerTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        assert os.environ.get("TEST_PRIVATE_NETWORK"), "run this through scripts/check-container"
        for address in ALICE, MALLORY:
            subprocess.run(["ip", "address", "replace", address, "dev", "lo"], check=True)

    def setUp(self):
        super().setUp()
        wait_for_free_port()

    def serve(self, *options, args=()):
        self.name = start_container(self, *LOCKED_DOWN, "--publish", "7420:7420/udp", *options,
                                    "--env", "RINGOUT_LOG_FORMAT=json", IMAGE, *args)
        self.wait_for_event("started")

    def events(self, kind, **fields):
        lines = map(json.loads, podman("logs", self.name).stdout.splitlines())
        return [line for line in lines if line.items() >= {"event": kind, **fields}.items()]

    def wait_for_event(self, kind, count=1, **fields):
        def seen():
            ended = inspect(self.name, ".State.Running") != "true"
            found = self.events(kind, **fields)
            if ended and len(found) < count:
                self.fail(f"the container ended before {kind}: {podman('logs', self.name)}")
            return found[count - 1:]
        return wait_for(seen, f"the event {kind}")[0]

    def admin(self, *words):
        return json.loads(podman("exec", self.name, "ringout-server", "admin", "--json",
                                 *words).stdout)

    def is_healthy(self):
        return podman("healthcheck", "run", self.name, check=False).returncode == 0

    def play_briefly(self, address):
        return self.run_program("ringout-swarm", address, "--players", 1, "--seconds", 1)

    def assert_can_play(self, address):
        result = self.play_briefly(address)
        self.assertEqual(result.returncode, 0, result.stderr)

    def assert_stops_cleanly(self):
        """Prints the time from the signal to the exit, which leaves out podman's own time."""
        pid = int(inspect(self.name, ".State.Pid"))
        asked = time.time()
        os.kill(pid, signal.SIGTERM)
        self.assertEqual(podman("wait", self.name).stdout.strip(), "0")
        ended = datetime.fromisoformat(json.loads(inspect(self.name, "json .State.FinishedAt")))
        print(f"(stopped in {ended.timestamp() - asked:.2f} s) ", end="", flush=True)
        self.assertEqual(len(self.events("stopped")), 1)
