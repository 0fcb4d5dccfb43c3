"""The desktop game with nobody at it: its flags, and what it says when it cannot play."""
import re
import shutil
import socket
import struct
from subprocess import CompletedProcess

from desktop import HEADLESS, DesktopTest, leave_the_machines_network, run
from harness import ROOT

setUpModule = leave_the_machines_network


class Unattended(DesktopTest):
    def play(self, *args: object) -> "CompletedProcess[str]":
        result: "CompletedProcess[str]" = self.run_program(
            "ringout", "--window", "640x480", "--seconds", 0, *args, env=HEADLESS, cwd=self.folder)
        return result

    def assert_plays(self, *args: object) -> None:
        result = self.play(*args)
        self.assertEqual(result.returncode, 0, result.stderr)

    def assert_fails(self, code: int, cause: str, *args: object) -> None:
        result = self.play(*args)
        self.assertEqual(result.returncode, code, result.stderr)
        self.assertIn(cause, result.stderr)

    def test_a_local_match_gives_a_screenshot_and_a_replay(self) -> None:
        self.assert_plays("--local", "--mode", "hill", "--map", "ice", "--screenshot", "live.png")
        [replay] = (self.files / "replays").iterdir()
        self.assert_plays("--replay", replay, "--screenshot", "replay.png")
        self.assert_plays(replay)
        for name in "live.png", "replay.png":
            picture = (self.folder / name).read_bytes()
            self.assertEqual(picture[:4], b"\x89PNG")
            self.assertEqual(struct.unpack(">II", picture[16:24]), (640, 480))
            self.assertGreater(len(picture), 20_000, "the picture is all but blank")

    def test_wrong_calls_exit_with_2(self) -> None:
        self.assert_fails(2, "only one of", "--local", "somewhere")
        self.assert_fails(2, "--bots goes with --local", "--bots", 2)
        self.assert_fails(2, "not a port", "somewhere:0")
        self.assert_fails(2, "closing bracket", "[::1:7420")

    def test_bad_files_are_named(self) -> None:
        (self.folder / "bad.map").write_text("##\n#?\n")
        self.assert_fails(1, "bad.map:2", "--local", "--map", "bad.map")
        self.assert_fails(1, "bad.map", "--replay", "bad.map")
        self.assert_fails(1, "nowhere/frame.png", "--screenshot", "nowhere/frame.png")

    def test_no_display_is_a_failure(self) -> None:
        for name in "SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY":
            self.env.pop(name, None)
        result = self.run_program("ringout", "--local")
        self.assertEqual(result.returncode, 1)
        self.assertIn("no display", result.stderr)

    def test_an_unknown_host_and_one_with_only_ipv6_are_told_apart(self) -> None:
        hosts = self.folder / "hosts"
        hosts.write_text("2001:db8::1 six.test\n")
        run("mount", "--bind", hosts, "/etc/hosts")
        self.addCleanup(run, "umount", "/etc/hosts")
        self.assert_fails(1, 'unknown host "nowhere.test"', "nowhere.test")
        self.assert_fails(1, "no IPv6 route", "six.test")

    def test_a_silent_server_is_named(self) -> None:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{silent.getsockname()[1]}"
            self.assert_fails(1, f"No answer from {address}", address)

    def test_the_password_is_needed(self) -> None:
        server = self.start_server("--password", "sesame")
        self.assert_fails(1, "password", server.address, "--password", "open")
        self.assert_plays(server.address, "--password", "sesame")

    def test_a_changed_key_is_refused_before_anything_is_sent(self) -> None:
        first = self.start_server()
        self.assert_plays(first.address)
        self.assert_plays(first.address)
        first.stop()
        pins = (self.files / "known-servers.txt").read_text()

        shutil.rmtree(first.data_dir)
        second = self.start_server(port=first.port)
        self.assert_fails(1, "has changed", second.address, "--name", "Wary")
        second.stop()
        self.assertNotIn("Wary", second.output())
        self.assertEqual((self.files / "known-servers.txt").read_text(), pins)

    def test_a_pin_that_cannot_be_read_is_not_taken_for_a_first_visit(self) -> None:
        server = self.start_server()
        self.files.mkdir(parents=True)
        for pins in f"version = 2\n{server.address} = new\n", f"{server.address} = abab\n":
            (self.files / "known-servers.txt").write_text(pins)
            for _ in "first try", "next try":
                self.assert_fails(1, "could not be checked", server.address, "--name", "Wary")
        server.stop()
        self.assertNotIn("Wary", server.output())

    def test_the_manuals_name_every_flag(self) -> None:
        flags = set(re.findall(r"^  (--[a-z-]+)", self.play("--help").stdout, re.MULTILINE))
        self.assertIn("--screenshot", flags)
        for page in "scripts/packaging/ringout.6", "docs/playing.md":
            text = (ROOT / page).read_text().replace("\\-", "-")
            self.assertEqual({flag for flag in flags if flag not in text}, set(), page)
