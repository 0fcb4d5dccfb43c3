"""Runs the real programs on loopback, for the end-to-end tests."""
import json
import os
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TEST_BIN_DIR", ROOT / "build/release/bin"))
TOOLS = Path(os.environ.get("TEST_TOOL_DIR", ROOT / "build/release/tests/bin"))

# Only a hang reaches this limit: tests wait for conditions, however slow the machine is.
PATIENCE_S = 120


def wait_for(condition, what):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        value = condition()
        if value:
            return value
        time.sleep(0.05)
    raise AssertionError(f"gave up waiting for {what}")


def free_port(kind=socket.SOCK_DGRAM):
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Process:
    """A running program whose standard output and error go to one file."""

    def __init__(self, command, output_path, env, stdin=subprocess.DEVNULL):
        self.output_path = output_path
        with open(output_path, "wb") as output:
            self.popen = subprocess.Popen(command, stdin=stdin, stdout=output,
                                          stderr=subprocess.STDOUT, env=env)

    def output(self):
        return self.output_path.read_text(errors="replace")

    def wait_until(self, condition, what):
        """Like wait_for, but fails at once, with the output, if the program ends first."""
        def check():
            ended = self.popen.poll() is not None
            value = condition()
            if ended and not value:
                raise AssertionError(f"the program ended before {what}:\n{self.output()}")
            return value
        return wait_for(check, what)

    def wait_for_output(self, text):
        self.wait_until(lambda: text in self.output(), f"the output {text!r}")

    def wait(self):
        return self.popen.wait(PATIENCE_S)

    def stop(self):
        """Sends SIGTERM and returns the exit code."""
        self.popen.terminate()
        return self.wait()

    def kill(self):
        self.popen.kill()
        self.popen.wait()


class ProgramTest(unittest.TestCase):
    """Gives each test a scratch folder that is also its home, and ends what the test started."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="ringout-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env = {name: value for name, value in os.environ.items()
                    if not name.startswith(("RINGOUT_", "AGONES_", "XDG_"))}
        self.env["HOME"] = scratch.name
        self.started = 0

    def command(self, program, args):
        return [str(BIN / program), *map(str, args)]

    def run_program(self, program, *args, env=None, **options):
        return subprocess.run(self.command(program, args), capture_output=True, text=True,
                              timeout=PATIENCE_S, env={**self.env, **(env or {})}, **options)

    def start(self, program, *args, env=None, stdin=subprocess.DEVNULL):
        self.started += 1
        process = Process(self.command(program, args), self.folder / f"{self.started}.log",
                          {**self.env, **(env or {})}, stdin)
        self.addCleanup(process.kill)
        return process

    def status(self, address):
        """The server's status, or None if it does not answer."""
        result = self.run_program("ringout-server", "status", address, "--json")
        return json.loads(result.stdout) if result.returncode == 0 else None

    def start_server(self, *args, port=None, **options):
        """Returns a server that answers, with its `port`, `address` and `data_dir`."""
        port = port or free_port()
        data_dir = self.folder / f"data-{port}"
        server = self.start("ringout-server", "--bind", "127.0.0.1", "--port", port,
                            "--data-dir", data_dir, *args, **options)
        server.port, server.address, server.data_dir = port, f"127.0.0.1:{port}", data_dir
        server.wait_until(lambda: self.status(server.address), "the server's first answer")
        return server
