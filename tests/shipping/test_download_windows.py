"""The Windows zip, under wine, beside Linux programs."""
import json
import os
import re
import shutil
import signal
import subprocess
import zipfile

from desktop import Game
from downloads import BUILT_IN, SCRATCH, DownloadTest, checked_download, licenses_in
from harness import PATIENCE_S, ROOT, free_port
from operating import fetch, wait_for_events

WINDOWS_OWN = {"advapi32", "bcrypt", "crypt32", "gdi32", "imm32", "iphlpapi", "kernel32", "msvcrt",
               "ole32", "oleaut32", "psapi", "setupapi", "shell32", "user32", "version", "winmm",
               "ws2_32"}
WINE = {"WINEPREFIX": str(SCRATCH / "wine"), "WINEDEBUG": "-all", "LANG": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe="}
PASSWORD = "Пароль"


class Zip(DownloadTest):
    @classmethod
    def setUpClass(cls):
        with zipfile.ZipFile(checked_download("*-windows-x86_64.zip")) as archive:
            archive.extractall(SCRATCH / "Мои игры")
        cls.unpacked, = (SCRATCH / "Мои игры").iterdir()

    def setUp(self):
        super().setUp()
        self.env = {**self.start_display("960x540"), **WINE, "SDL_VIDEODRIVER": "windows"}
        self.addCleanup(subprocess.run, ["wineserver", "-k"], env=self.env, check=False)
        subprocess.run(["wineboot"], env=self.env, check=True, timeout=5 * PATIENCE_S,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def start_exe(self, name, *args, env=None):
        return self.start(shutil.which("wine"), self.unpacked / f"{name}.exe", *args, env=env)

    def open_game(self, *args):
        game = Game(self.start_exe("ringout", "--window", "960x540", *args), self.env)
        game.xdotool("mousemove", 5, 530, "click", 1)
        return game

    def test_it_needs_no_dll_and_the_game_has_an_icon_and_no_console(self):
        for program in self.unpacked.glob("*.exe"):
            header = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program],
                                             text=True, errors="replace")
            imports = {name.lower() for name in re.findall(r"DLL Name: (\w+)", header)}
            self.assertLessEqual(imports, WINDOWS_OWN)
            self.assertIn("Windows GUI" if program.stem == "ringout" else "Windows CUI", header)
        icon = (ROOT / "scripts/packaging/windows/ringout.ico").read_bytes()
        self.assertIn(icon[-1000:], (self.unpacked / "ringout.exe").read_bytes())
        self.assertLessEqual(BUILT_IN | {"mingw-w64-common"}, licenses_in(self.unpacked))

    def test_the_game_goes_from_its_title_to_a_linux_server_by_keys(self):
        server = self.serve("--map", "ring", "--warmup", 0, "--countdown", 0)
        game = self.open_game("--name", "Zoë 日本")
        game.expect("Ringout")
        game.press("Down", "Return", to_reach="Join a game")
        game.type(server.address)
        game.press("Return", to_reach="Match")
        self.photograph(self.env, "windows-match")
        game.xdotool("keydown", "Right")
        self.assertEqual(wait_for_events(server, "ring_out")[0]["name"], "Zoë 日本")

    def test_the_game_hosts_for_linux_clients(self):
        game = self.open_game()
        game.expect("Ringout")
        game.press("Down", "Down", "Return", to_reach="Host a game")
        game.press("Return")
        game.process.wait_until(lambda: self.status("127.0.0.1"), "the hosted game")
        self.assert_swarm_plays("127.0.0.1")
        self.assertEqual(fetch(7420, "/")[0], 200)
        self.photograph(self.env, "windows-hosting")

    def test_a_failure_at_the_start_shows_in_a_message_box(self):
        process = self.start_exe("ringout", "--replay", "missing.ringout")
        process.wait_until(lambda: subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--name", "Ringout cannot start"], env=self.env,
            capture_output=True, check=False).stdout, "the message box")
        self.photograph(self.env, "windows-failure")

    def test_the_server_takes_flags_variables_and_paths_as_utf8(self):
        port, data = free_port(), self.folder / "данные 日本"
        address = f"127.0.0.1:{port}"
        server = self.start_exe("ringout-server", "--port", port, "--data-dir", data,
                                "--password", PASSWORD, env={"RINGOUT_NAME": "Zoë 日本"})
        self.assertEqual(server.wait_until(lambda: self.status(address), "an answer")["name"],
                         "Zoë 日本")
        self.assertTrue((data / "identity.key").exists())
        self.assert_swarm_plays(address, "--password", PASSWORD)
        self.assert_swarm_plays(f"[::1]:{port}", "--password", PASSWORD)
        refused = self.run_program("ringout-swarm", address, "--password", "??????", "--seconds", 1)
        self.assertIn("password", refused.stderr)
        self.assertEqual(refused.returncode, 1)

        second = self.start_exe("ringout-server", "--port", port, "--data-dir", self.folder / "2")
        self.assertEqual(second.wait(), 1)
        self.assertIn("in use", second.output())
        os.kill(server.popen.pid, signal.SIGINT)
        self.assertEqual(server.wait(), 0)

    def test_its_swarm_predicts_on_a_linux_server(self):
        server = self.serve("--password", PASSWORD)
        swarm = self.start_exe("ringout-swarm", server.address, "--password", PASSWORD,
                               "--players", 2, "--seconds", 3, "--json")
        self.assertEqual(swarm.wait(), 0, swarm.output())
        report = json.loads(swarm.output()[swarm.output().index("{"):])
        self.assertEqual(report["players_in_game"], 2)

    def test_the_simulation_gives_the_pinned_hash(self):
        program = self.folder / "pinned_hash.exe"
        subprocess.run(["x86_64-w64-mingw32-gcc", "-O3", "-Icommon", "-Itests", "-o", program,
                        *ROOT.glob("common/sim/*.c"), "tests/sim/chaos.c",
                        "tests/sim/pinned_hash.c"], cwd=ROOT, check=True)
        process = self.start(shutil.which("wine"), program)
        self.assertEqual(process.wait(), 0, process.output())
        self.assertIn("5c64746d10059710", process.output())
