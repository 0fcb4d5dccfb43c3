"""The Linux tarball, unpacked in a bare root of another release of Debian."""
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

from desktop import Game
from downloads import BUILT_IN, SCRATCH, DownloadTest, checked_download, licenses_in
from harness import free_port
from operating import fetch, wait_for_events

GLIBC = {"libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0",
         "ld-linux-x86-64.so.2"}


class Tarball(DownloadTest):
    @classmethod
    def setUpClass(cls):
        cls.root = SCRATCH / "bare"
        shutil.copytree(os.environ["TEST_BARE_ROOT"], cls.root, symlinks=True,
                        ignore=shutil.ignore_patterns("dev"))
        # libsodium and SDL open a few of these, which every system has.
        subprocess.run(["mkdir", "-p", cls.root / "dev"], check=True)
        subprocess.run(["cp", "-a", "/dev/null", "/dev/random", "/dev/urandom", cls.root / "dev"],
                       check=True)
        # The loader asks /proc where the program is, to find the libraries beside it.
        (cls.root / "proc").mkdir(exist_ok=True)
        with tarfile.open(checked_download("*-linux-x86_64-portable.tar.gz")) as archive:
            archive.extractall(cls.root / "opt")
        cls.unpacked, = (cls.root / "opt").iterdir()

    def start_in_root(self, program, *args, env=None):
        inside = Path("/") / self.unpacked.relative_to(self.root) / program
        return self.start(shutil.which("unshare"), "--mount-proc", "--root", self.root, inside,
                          *args, env={**(env or {}), "HOME": "/root"})

    def test_it_needs_only_glibc_2_28(self):
        carried = list(self.unpacked.glob("lib/*"))
        programs = [file for file in self.unpacked.glob("ringout*") if not file.suffix]
        self.assertEqual(len(programs), 4)
        for program in programs + carried:
            header = subprocess.check_output(["objdump", "-p", program], text=True)
            self.assertLessEqual(set(re.findall(r"NEEDED +(\S+)", header)),
                                 GLIBC | {file.name for file in carried})
            self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", header))), 28)

    def test_it_has_the_licences(self):
        self.assertLessEqual(BUILT_IN | {"fontconfig", "wslay"}, licenses_in(self.unpacked))

    def test_the_game_joins_a_match_and_is_played_by_keys(self):
        self.assertNotEqual((self.root / "etc/debian_version").read_text().split(".")[0],
                            Path("/etc/debian_version").read_text().split(".")[0])
        self.assertEqual([*self.root.rglob("libSDL*"), *self.root.rglob("libenet*")], [])
        server = self.serve("--map", "ring", "--warmup", 0, "--countdown", 0)
        env = self.start_display("960x540")
        game = Game(self.start_in_root("ringout", "--window", "960x540", "--name", "Zoë",
                                       server.address, env=env), env)
        game.expect("Match")
        self.photograph(env, "tarball")
        game.xdotool("keydown", "Right")
        self.assertEqual(wait_for_events(server, "ring_out")[0]["name"], "Zoë")

    def test_its_server_takes_players_and_serves_the_page(self):
        port = free_port()
        server = self.start_in_root("ringout-server", "--port", port, "--web", port)
        server.wait_until(lambda: self.status(f"127.0.0.1:{port}"), "the server's answer")
        self.assert_swarm_plays(f"127.0.0.1:{port}")
        self.assertEqual(fetch(port, "/")[0], 200)
