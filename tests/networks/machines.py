"""Machines that are network namespaces, and the cables between them. No route leads out of them."""
import json
import os
import subprocess
import sys
from pathlib import Path

from desktop import DesktopTest, leave_the_machines_network, run, tool
from harness import BIN, PATIENCE_S


def namespace_of(pid):
    return os.readlink(f"/proc/{pid}/ns/net")


class Machine:
    """It has only loopback at first. Its mounts are its own too."""

    def __init__(self, test):
        self.test = test
        holder = test.start(tool("unshare"), "--net", "--mount", "sleep", 10 * PATIENCE_S)
        self.pid = holder.popen.pid
        holder.wait_until(lambda: Path(f"/proc/{self.pid}/comm").read_text() == "sleep\n",
                          "a namespace")
        assert namespace_of(self.pid) != namespace_of("self")
        self.enter = [tool("nsenter"), "--net", "--mount", "--target", self.pid]
        self.run("ip", "link", "set", "lo", "up")

    def run(self, *command):
        run(*self.enter, *command)

    def output_of(self, *command):
        return subprocess.run(list(map(str, [*self.enter, *command])), check=True, text=True,
                              capture_output=True, timeout=PATIENCE_S).stdout

    def set(self, setting, value):
        self.run("sh", "-c", f"echo {value} >/proc/sys/{setting}")

    def start(self, program, *args):
        return self.test.start(*self.enter, BIN / program, *args)

    def call(self, program, *args):
        return self.test.run_program(*self.enter, BIN / program, *args)

    def serve(self, *args, through=()):
        """Starts a server on the usual port. `through` is a command that runs it."""
        data_dir = self.test.folder / f"data-{self.test.started}"
        server = self.test.start(*self.enter, *through, BIN / "ringout-server",
                                 "--data-dir", data_dir, *args)
        server.data_dir = data_dir
        server.wait_for_output("is listening on")
        return server

    def status(self, *args):
        result = self.call("ringout-server", "status", "--json", *args)
        return json.loads(result.stdout) if result.returncode == 0 else None

    def plays_on(self, address):
        result = self.call("ringout-swarm", address, "--seconds", 1)
        self.test.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def fetch(self, url):
        script = ("import sys, urllib.request as r; "
                  "print(r.build_opener(r.ProxyHandler({})).open(sys.argv[1]).status)")
        return int(self.output_of(sys.executable, "-c", script, url))

    def know_hosts(self, lines):
        hosts = self.test.folder / f"hosts-{self.pid}"
        hosts.write_text(lines)
        self.run("mount", "--bind", hosts, "/etc/hosts")

    def plug(self, device, addresses):
        """Its end of a cable gets these addresses and no others."""
        self.run("ip", "link", "set", device, "addrgenmode", "none", "up")
        for address in addresses.split():
            self.run("ip", "address", "add", address, "dev", device,
                     *(["nodad"] if ":" in address else ["broadcast", "+"]))


def cable(near, near_device, near_addresses, far, far_device, far_addresses):
    near.run("ip", "link", "add", near_device, "type", "veth",
             "peer", "name", far_device, "netns", far.pid)
    near.plug(near_device, near_addresses)
    far.plug(far_device, far_addresses)


class NetworkTest(DesktopTest):
    @classmethod
    def setUpClass(cls):
        leave_the_machines_network()

    def machines(self, count):
        return [Machine(self) for _ in range(count)]
