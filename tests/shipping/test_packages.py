"""The programs as they are installed, after their source and build folders have been deleted.
scripts/check-packages makes the packages and runs this."""
import json
import os
import subprocess
import tarfile
from pathlib import Path

from engine import podman, start_container
from harness import ProgramTest, wait_for

PACKAGES = Path(os.environ["TEST_PACKAGE_DIR"])
PREFIX = Path(os.environ["TEST_PREFIX"])
IMAGE = os.environ["TEST_IMAGE"]
UNIT = "lib/systemd/system/ringout-server.service"
SERVER_FILES = {
    *(f"bin/ringout-{name}" for name in ("server", "swarm", "sim")),
    *(f"share/man/man6/ringout-{name}.6" for name in ("server", "swarm", "sim")),
    "share/doc/ringout-server/copyright", "share/doc/ringout-server/NOTICES.md",
    "share/ringout/server.conf", UNIT,
}
CLIENT_FILES = {
    "bin/ringout", "share/man/man6/ringout.6", "share/applications/ringout.desktop",
    "share/doc/ringout-client/copyright", "share/doc/ringout-client/NOTICES.md",
    "share/icons/hicolor/scalable/apps/ringout.svg",
}
NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def package(pattern):
    [path] = PACKAGES.glob(pattern)
    return path


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class Archive(ProgramTest):
    def setUp(self):
        super().setUp()
        with tarfile.open(package("*.tar.gz")) as archive:
            archive.extractall(self.folder / "unpacked")
        [self.root] = (self.folder / "unpacked").iterdir()

    def command(self, program, args):
        return [str(self.root / "bin" / program), *map(str, args)]

    def test_holds_what_cmake_installs(self):
        self.assertEqual(files_in(self.root), SERVER_FILES | CLIENT_FILES)
        self.assertEqual(files_in(PREFIX), SERVER_FILES | CLIENT_FILES)

    def test_the_client_joins_the_server(self):
        server = self.start_server("--bots", 2)
        self.start("ringout", server.address, "--name", "Visitor", env=NO_DEVICES)
        server.wait_for_output("Visitor")

    def test_each_man_page_names_every_flag(self):
        for program in (self.root / "bin").iterdir():
            page = (self.root / f"share/man/man6/{program.name}.6").read_text().replace("\\-", "-")
            words = self.run_program(program.name, "--help").stdout.split()
            flags = {word.rstrip(",.;:)") for word in words if word.startswith("--")}
            self.assertIn("--version", flags)
            self.assertEqual({flag for flag in flags if flag not in page}, set(), program.name)


class Debs(ProgramTest):
    def test_server_and_client_are_separate(self):
        for name, files in ("server", SERVER_FILES), ("client", CLIENT_FILES):
            deb = package(f"ringout-{name}_*.deb")
            subprocess.run(["dpkg-deb", "--extract", deb, self.folder / name], check=True)
            self.assertEqual(files_in(self.folder / name / "usr"), files)
            depends = subprocess.check_output(["dpkg-deb", "--field", deb, "Depends"], text=True)
            self.assertIn("libenet", depends)
            self.assertEqual("libsdl2" in depends, name == "client")

    def test_the_client_joins_the_server_on_a_clean_debian(self):
        name = start_container(self, "--network=none", "--user", "nobody", "--env", "HOME=/tmp",
                               IMAGE, "ringout-server", "--config", "/etc/ringout/server.conf")
        status = wait_for(lambda: podman("exec", name, "ringout-server", "status", "--json",
                                         check=False).stdout, "the server's first answer")
        self.assertEqual(json.loads(status)["name"], "Ringout")
        podman("exec", *(f"--env={key}={value}" for key, value in NO_DEVICES.items()), name,
               "ringout", "127.0.0.1", "--name", "Visitor", "--screenshot", "/tmp/frame.png",
               "--seconds", 3)
        podman("exec", name, "test", "-s", "/tmp/frame.png")
        self.assertIn("Visitor", podman("logs", name).stdout)

    def test_systemd_runs_reloads_and_removes_the_service(self):
        # systemd needs the capability to build the unit's sandbox.
        name = start_container(self, "--network=none", "--systemd=always", "--cap-add=SYS_ADMIN",
                               IMAGE, "/lib/systemd/systemd")

        def run(line, check=True):
            return podman("exec", name, "sh", "-c", line, check=check).stdout

        def server_name():
            return json.loads(run("ringout-server status --json", check=False) or "{}").get("name")

        wait_for(lambda: run("systemctl is-system-running --wait", check=False).strip()
                 in ("running", "degraded"), "systemd to start")
        self.assertEqual(run("systemctl is-enabled ringout-server", check=False), "disabled\n")
        self.assertEqual(run(f"systemd-analyze verify --man=no /usr/{UNIT} 2>&1"), "")
        run("systemd-analyze security --threshold=15 ringout-server")  # an exposure of 1.5 in 10
        run("systemctl enable --now ringout-server")
        wait_for(lambda: server_name() == "Ringout", "the server's first answer")
        run("ringout-swarm 127.0.0.1 --seconds 1")

        run("sed -i 's/^name = .*/name = Renamed/' /etc/ringout/server.conf")
        run("systemctl reload ringout-server")
        wait_for(lambda: server_name() == "Renamed", "the new name")

        run("dpkg --purge ringout-server")
        self.assertIn("has stopped", run("journalctl --sync && journalctl -t ringout-server"))
        run("test ! -e /etc/ringout && test -s /var/lib/ringout/identity.key")
