"""What the tests of ringout-server share: its log, its admin commands, and real clients."""
import contextlib
import ctypes
import errno
import http.client
import json
import os
import socket
import sys
import unittest
from pathlib import Path
from typing import Any, Iterator, Optional

from harness import PATIENCE_S, Process, ProgramTest, free_port, wait_for

Record = dict[str, Any]

QUICK_MATCH = ("--warmup", 0, "--countdown", 0)

PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT = 17, 0x4206, 0x4207
WAIT_FOR_THREADS_TOO = 0x40000000

linux_only = unittest.skipUnless(sys.platform == "linux", "needs Linux")


def events(server: Process, name: str) -> list[Record]:
    """The records of one event in a JSON log, without a line that is still being written."""
    records = [json.loads(line) for line in server.output().split("\n")[:-1]]
    return [record for record in records if record["event"] == name]


def wait_for_events(server: Process, name: str, count: int = 1) -> list[Record]:
    server.wait_until(lambda: len(events(server, name)) >= count, f"{count} of the event {name}")
    return events(server, name)


def wake_ups(pid: int) -> int:
    """How often the threads of a process have been switched in, on Linux."""
    return sum(int(line.split()[1])
               for status in Path(f"/proc/{pid}/task").glob("*/status")
               for line in status.read_text().splitlines() if "ctxt_switches" in line)


@contextlib.contextmanager
def thread_hung(thread: int) -> Iterator[None]:
    """Halts one thread alone, on Linux. After SIGSTOP no thread could give a wrong answer."""
    def ptrace(request: int) -> int:
        return int(ctypes.CDLL(None).ptrace(request, thread, None, None))

    if ptrace(PTRACE_SEIZE) != 0:
        raise unittest.SkipTest("this system does not let a test trace its own child")
    ptrace(PTRACE_INTERRUPT)
    os.waitpid(thread, WAIT_FOR_THREADS_TOO)
    try:
        yield
    finally:
        if ptrace(PTRACE_DETACH) != 0:  # it has ended, and only its tracer can reap it
            os.waitpid(thread, WAIT_FOR_THREADS_TOO)


def main_loop_hung(server: Process) -> contextlib.AbstractContextManager[None]:
    return thread_hung(server.popen.pid)


def fetch(port: int, path: str, method: str = "GET", host: str = "127.0.0.1") -> tuple[int, str]:
    connection = http.client.HTTPConnection(host, port, timeout=PATIENCE_S)
    try:
        connection.request(method, path)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()
    finally:
        connection.close()


class ServerTest(ProgramTest):
    def serve(self, *args: object, **options: Any) -> Process:
        return self.start_server("--log-format", "json", *args, **options)

    def serve_with_http(self, *args: object, **options: Any) -> Process:
        port = free_port(socket.SOCK_STREAM)
        server = self.serve("--http", f"127.0.0.1:{port}", *args, **options)
        server.http_port = port
        return server

    def swarm(self, server: Process, players: int, *args: object) -> Process:
        return self.start("ringout-swarm", server.address, "--players", players,
                          "--seconds", PATIENCE_S, *args)

    def join(self, server: Process, players: int, *args: object) -> Process:
        """Returns a swarm, all of whose players have joined."""
        before = len(events(server, "joined"))
        swarm = self.swarm(server, players, *args)
        wait_for_events(server, "joined", before + players)
        return swarm

    def admin(self, server: Process, *words: object, ok: bool = True) -> Record:
        result = self.run_program("ringout-server", "admin", "--data-dir", server.data_dir,
                                  *words, "--json")
        self.assertEqual(result.returncode, 0 if ok else 1, result.stdout + result.stderr)
        reply = json.loads(result.stdout)
        self.assertEqual(reply["ok"], ok)
        return reply

    def wait_for_status(self, server: Process, **expected: object) -> None:
        server.wait_until(lambda: expected.items() <= (self.status(server.address) or {}).items(),
                          f"the status {expected}")

    def assert_ticks_on(self, server: Process) -> None:
        first = self.status(server.address)["tick"]
        server.wait_until(lambda: (self.status(server.address)["tick"] - first) % 2**32 >= 10,
                          "more ticks")

    def hold_reader_of(self, fifo: Path) -> None:
        """Returns once a program reads the FIFO, and leaves it waiting as on a disk that hangs."""
        def open_if_read() -> Optional[int]:
            try:
                return os.open(fifo, os.O_WRONLY | os.O_NONBLOCK)
            except OSError as error:
                self.assertEqual(error.errno, errno.ENXIO)
                return None

        self.addCleanup(os.close, wait_for(open_if_read, f"a reader of {fifo.name}"))

    def assert_fails(self, code: int, cause: str, *args: object, **options: Any) -> None:
        result = self.run_program("ringout-server", *args, **options)
        self.assertEqual(result.returncode, code, result.stdout + result.stderr)
        self.assertIn(cause, result.stderr)
