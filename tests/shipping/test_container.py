"""The real image, locked down, with real clients."""
import json
import os
import signal
from pathlib import Path

from engine import RUN_OPTIONS, inspect, podman
from harness import TOOLS, wait_for
from serving import (ALICE, IMAGE, LOCKED_DOWN, MALLORY, ContainerTest, fetch_page,
                     wait_for_free_port)


class Image(ContainerTest):
    def test_is_small_and_has_one_port_number_and_one_volume(self):
        size = int(inspect(IMAGE, ".Size"))
        print(f"{size / 1e6:.1f} MB ", end="", flush=True)
        self.assertLess(size, 13_000_000)
        config = json.loads(inspect(IMAGE, "json .Config"))
        self.assertEqual(sorted(config["ExposedPorts"]), ["7420/tcp", "7420/udp"])
        self.assertEqual(list(config["Volumes"]), ["/data"])
        self.assertEqual(config["User"], "65532:65532")

    def test_has_the_licences_and_no_sdl(self):
        root = Path(podman("image", "mount", IMAGE).stdout.strip())
        self.addCleanup(podman, "image", "unmount", IMAGE)
        self.assertEqual(list(root.rglob("*SDL*")), [])
        for file in ("ringout-server/LICENSE", "ringout-server/NOTICES.md", "libenet7/copyright",
                     "libsodium23/copyright", "libc6/copyright", "libssl3/copyright",
                     "libwslay1/copyright"):
            self.assertTrue((root / "usr/share/doc" / file).is_file(), file)

    def test_a_wrong_flag_ends_it_with_a_message(self):
        result = podman("run", "--rm", "--network=none", *RUN_OPTIONS, *LOCKED_DOWN, IMAGE,
                        "--bot", 4, check=False)
        self.assertEqual(result.returncode, 2)
        self.assertIn("--bots", result.stderr)


class Serving(ContainerTest):
    def test_a_ban_and_the_key_outlast_a_restart(self):
        self.serve(args=["--bots", 4])
        key = self.wait_for_event("started")["key"]
        alice = self.start("ringout-swarm", ALICE, "--players", 2, "--seconds", 600)
        mallory = self.start("ringout-swarm", MALLORY, "--players", 1, "--seconds", 600)
        self.wait_for_event("joined", count=3)

        self.assertEqual(len(self.admin("ban", MALLORY, "--reason", "rude")["kicked"]), 1)
        mallory.wait_for_output("rude")
        people = [player for player in self.admin("players")["players"] if not player["bot"]]
        self.assertEqual([person["address"] for person in people], [ALICE, ALICE])

        self.assert_stops_cleanly()
        alice.wait_for_output("shutting down")
        wait_for_free_port()
        podman("start", self.name)
        self.assertEqual(self.wait_for_event("started", count=2)["key"], key)
        self.assertEqual([ban["address"] for ban in self.admin("bans")["bans"]], [MALLORY])
        refused = self.play_briefly(MALLORY)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("rude", refused.stderr)
        self.assert_can_play(ALICE)
        podman("stop", self.name)
        self.assertEqual(inspect(self.name, ".State.ExitCode"), "0")

    def test_browsers_come_through_published_ports_of_another_number(self):
        self.serve("--publish", "9000:7420/udp", "--publish", "9000:7420/tcp", args=["--web", 7420])
        self.wait_for_event("page_started")
        self.assertIn(b"<canvas", fetch_page(f"http://{ALICE}:9000/"))
        for count, route in enumerate(("data-channel", "websocket"), 1):
            self.start(TOOLS / "web-players", 9000, "--route", route)
            self.wait_for_event("joined", count=count)
        self.assertEqual(self.events("certificate_temporary"), [])

    def test_any_user_can_keep_data(self):
        self.serve("--user", "12345:54321")
        self.assertEqual(self.wait_for_event("started")["data_dir"], "/data")
        self.assertEqual(len(self.events("identity_created")), 1)
        self.assertEqual(self.admin("ban", MALLORY)["ban"]["address"], MALLORY)
        self.assert_can_play(ALICE)

    def test_an_unwritable_data_folder_is_reported_and_it_still_serves(self):
        (self.folder / "data").mkdir(mode=0o755)
        self.serve("--volume", f"{self.folder}/data:/data")
        self.assertEqual(len(self.events("data_dir_unwritable")), 1)
        self.assert_can_play(ALICE)
        self.assertTrue(self.is_healthy())
        self.assert_stops_cleanly()

    def test_it_is_healthy_asleep_and_not_when_hung(self):
        self.serve(args=["--bots", 4, "--port", 7421])
        wait_for(lambda: json.loads(podman("exec", self.name, "ringout-server", "status",
                                           "--json").stdout)["asleep"], "the server to sleep")
        self.assertTrue(self.is_healthy())
        pid = int(inspect(self.name, ".State.Pid"))
        os.kill(pid, signal.SIGSTOP)
        self.assertFalse(self.is_healthy())
        os.kill(pid, signal.SIGCONT)
        self.assertTrue(self.is_healthy())
