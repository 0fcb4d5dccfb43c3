"""What a release's desktop game stored, and the replays of its game and server, opened today."""
import json
import shutil

from builds import (NEW, OLD, RELEASE, SHORT_MATCH, CompatibilityTest, entries,
                    log_of_current_match, metrics)
from desktop import HEADLESS, Game
from harness import TOOLS
from operating import events, wait_for_events

FIXTURES = RELEASE / "tests/desktop/fixtures"
SNAPSHOTS = "ringout_snapshots_sent_total"
WINDOW = ("--window", "640x480")

# The game saves the keys that it knows first, and then the comments and keys that it does not. So
# if this comment leads the file, any key that is saved after it was not understood.
MARK = "# the end of what was understood\n"


def result_of_current_match(server):
    return next((entry for entry in log_of_current_match(server) if entry["event"] == "result"),
                None)


class ClientFilesTest(CompatibilityTest):
    def open_window(self, build, display, *args):
        return Game(self.start(build.client, *WINDOW, *args, env=display), display)

    def visit(self, build, server):
        return self.run_program(build.client, *WINDOW, "--seconds", 0, server.address, env=HEADLESS)

    def assert_understood(self, path, saved_by_release):
        understood, mark, _ = path.read_text().partition(MARK)
        self.assertTrue(mark)
        old = entries(saved_by_release)
        del old["version"]
        self.assert_includes(entries(understood), old)

    def test_settings(self):
        self.files.mkdir(parents=True)
        path = shutil.copy(FIXTURES / "settings-1.txt", self.files / "settings.txt")
        display = self.start_display("640x480")
        self.assertEqual(self.open_window(OLD, display).process.stop(), 0)
        saved = path.read_text()

        path.write_text(MARK + saved)
        self.assertEqual(self.open_window(NEW, display).process.stop(), 0)
        self.assert_understood(path, saved)

    def test_pins(self):
        self.files.mkdir(parents=True)
        path = shutil.copy(FIXTURES / "known-servers-1.txt", self.files / "known-servers.txt")
        old = self.serve(OLD)
        self.assertEqual(self.visit(OLD, old).returncode, 0)
        saved = path.read_text()
        self.assertIn(old.key, saved)
        self.assertEqual(self.visit(NEW, old).returncode, 0)
        old.stop()

        impostor = self.serve(NEW, port=old.port, data_dir=self.folder / "impostor")
        self.assertIn("has changed", self.visit(NEW, impostor).stderr)
        self.assertEqual(events(impostor, "joined"), [])

        # A first visit to another server makes the game write the file again.
        path.write_text(MARK + saved)
        self.assertEqual(self.visit(NEW, self.serve(NEW)).returncode, 0)
        self.assert_understood(path, saved)

    def test_the_key_of_a_hosted_game(self):
        game = self.open_window(OLD, self.start_display("640x480"))
        game.press("Down", "Down", "Return", "Return", to_reach="Invite friends")
        self.assertEqual(game.process.stop(), 0)
        path = self.files / "host.key"
        self.assertTrue(path.exists())
        old, new = (self.serve(build, "--identity-file", path) for build in (OLD, NEW))
        self.assertEqual(new.key, old.key)

    def start_recorded_game(self, way):
        """Returns a server that records, a client that records, and the client's folder."""
        server = self.serve(OLD, *way, *SHORT_MATCH, "--record", "--result-time", "1h", "--bots", 4,
                            "--bot-level", "hard")
        files = self.folder / f"player-{server.port}/ringout"
        files.mkdir(parents=True)
        (files / "settings.txt").write_text("frame-cap = 5\n")
        client = self.start(OLD.client, *WINDOW, server.address,
                            env={**HEADLESS, "XDG_DATA_HOME": str(files.parent)})
        return server, client, files

    def check_replay(self, path, match, result):
        summary = json.loads(self.output_of(TOOLS / "read_replay", path))
        self.assertGreater(summary["frames"], 1)
        self.assert_includes(summary, {"unreadable": 0, "cut_short": False, "map": match["map"],
                                       "mode": match["mode"]})
        self.assert_includes(summary["scores"], {
            card["name"]: {count: card[count] for count in ("score", "ring_outs", "falls")}
            for card in result["scores"]})
        self.output_of(NEW.client, *WINDOW, "--seconds", 0, "--replay", path, env=HEADLESS)

    def test_replays_of_every_mode_from_the_server_and_the_client(self):
        games = {way: self.start_recorded_game(way) for way in self.ways_to_play(OLD)}
        for server, _, files in games.values():
            wait_for_events(server, "joined")
            server.wait_until(lambda: list(files.glob("replays/*")), "the client's first replay")
            self.begin_match(server, "ring")
        for way, (server, client, files) in games.items():
            with self.subTest(" ".join(way)):
                result = client.wait_until(lambda: result_of_current_match(server), "the result")
                match = log_of_current_match(server)[0]
                # The last scores go out after the result is logged, beside a later snapshot.
                sent = metrics(server)[SNAPSHOTS]
                client.wait_until(lambda: metrics(server)[SNAPSHOTS] > sent + 10, "more snapshots")
                # The server's goodbye follows the scores, and ends an unattended client.
                self.assertEqual(server.stop(), 0)
                client.wait()
                for folder in server.data_dir / "recordings", files / "replays":
                    self.check_replay(max(folder.iterdir()), match, result)
