"""The admin's commands, on a server with real clients."""
import json
import os
import random
import resource
import signal
import socket
import sys
import time
import unittest

from harness import PATIENCE_S, wait_for
from operating import ServerTest, events, wait_for_events


def connect(server):
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(PATIENCE_S)
    connection.connect(str(server.data_dir / "admin.sock"))
    return connection


def request(*words):
    return json.dumps({"version": 1, "words": words}).encode() + b"\n"


def reply_on(connection):
    """Returns None if the server hung up."""
    try:
        with connection.makefile() as lines:
            return json.loads(lines.readline() or "null")
    except ConnectionResetError:
        return None


class Commands(ServerTest):
    def people(self, server):
        return [player for player in self.admin(server, "players")["players"] if not player["bot"]]

    def test_players_can_be_listed_muted_and_kicked(self):
        server = self.serve("--bots", 3)
        self.join(server, 1, "--name", "Stays")
        swarm = self.join(server, 1, "--name", "Goes")
        first, second = sorted(self.people(server), key=lambda player: "Goes" in player["name"])
        self.assertEqual(first["address"], "127.0.0.1")
        table = self.run_program("ringout-server", "admin", f"--data-dir={server.data_dir}",
                                 "players").stdout
        self.assertRegex(table, rf"{first['slot']} +127\.0\.0\.1 .* {first['name']}\n")

        self.admin(server, "mute", first["name"].upper())
        self.assertEqual([player["name"] for player in self.people(server) if player["muted"]],
                         [first["name"]])
        self.admin(server, "unmute", first["slot"])
        self.admin(server, "kick", second["slot"], "--reason", "too good")
        swarm.wait_for_output("You were kicked from this server: too good")
        self.assertEqual([(player["name"], player["muted"]) for player in self.people(server)],
                         [(first["name"], False)])

        self.assertIn("no player", self.admin(server, "kick", "nobody", ok=False)["error"])
        bot = next(player for player in self.admin(server, "players")["players"] if player["bot"])
        self.assertIn("is a bot", self.admin(server, "kick", bot["slot"], ok=False)["error"])

    def test_the_match_can_be_changed_while_people_play(self):
        server = self.serve("--map", "ring")
        self.join(server, 1)
        self.wait_for_status(server, map=self.admin(server, "map", "ICE")["map"])
        (self.folder / "ledge.csv").write_text("0,0,0,0,0,0\n" * 4 + "0,1,1,1,1,0\n")
        self.run_program("ringout-server", "admin", "map", "ledge.csv", cwd=self.folder,
                         env={"RINGOUT_DATA_DIR": str(server.data_dir)})
        self.admin(server, "map", "missing", ok=False)
        self.admin(server, "mode", "hill", "--teams")
        self.admin(server, "bots", 4)
        self.wait_for_status(server, map="ledge", mode="hill", teams=True, bots=3, players=1)
        self.admin(server, "pause")
        self.wait_for_status(server, paused=True)
        self.admin(server, "resume")
        self.wait_for_status(server, paused=False)
        self.assertEqual(self.admin(server, "say", "back,", "in\n5")["text"], "back, in 5")
        [chat] = wait_for_events(server, "chat")
        self.assertEqual((chat["slot"], chat["name"], chat["text"]), (None, None, "back, in 5"))

    def test_a_new_mode_begins_one_match_on_a_sleeping_server(self):
        server = self.serve()
        self.admin(server, "mode", "hill")
        self.admin(server, "mode", "hill")
        wait_for_events(server, "admin", 2)
        self.assertEqual([match["mode"] for match in events(server, "match_began")],
                         ["brawl", "hill", "hill"])

    def test_a_wrong_call_needs_no_server_and_a_missing_server_is_explained(self):
        folder = ("--data-dir", self.folder)
        self.assert_fails(2, "COMMAND", "admin", *folder)
        self.assert_fails(2, "did you mean ban?", "admin", *folder, "bna", "192.0.2.1")
        self.assert_fails(2, "quote a value", "admin", *folder, "kick", "Big", "Bob")
        self.assert_fails(2, "--for", "admin", *folder, "ban", "192.0.2.1", "--for", "soon")
        self.assert_fails(2, "did you mean --json?", "admin", *folder, "--jsno", "players")
        self.assert_fails(1, "cannot reach a server", "admin", *folder, "players")

    def test_a_silent_or_confused_caller_holds_up_nobody(self):
        server = self.serve()
        with connect(server):
            for line in (b"players\n", b'{"version":1,"words":[5]}\n', request(), request("x"),
                         b'{"version":2,"words":["players"]}\n'):
                with connect(server) as connection:
                    connection.sendall(line)
                    self.assertFalse(reply_on(connection)["ok"])
            self.admin(server, "players")


class Bans(ServerTest):
    def banned(self, server):
        return [ban["address"] for ban in self.admin(server, "bans")["bans"]]

    def test_a_ban_warns_of_a_shared_address_and_outlives_a_crash(self):
        server = self.serve()
        swarm = self.join(server, 2)
        reply = self.admin(server, "ban", events(server, "joined")[0]["name"], "--for", "2h",
                           "--reason", "spam")
        self.assertEqual(reply["ban"]["address"], "127.0.0.1")
        self.assertEqual(len(reply["kicked"]), 2)
        self.assertIn("2 players share 127.0.0.1", reply["warnings"][0])
        swarm.wait_for_output("UTC: spam")
        server.kill()

        server = self.serve(port=server.port)  # status answers a banned address
        self.assertEqual(self.admin(server, "bans")["bans"], [reply["ban"]])
        self.swarm(server, 1).wait_for_output("You are banned")
        self.admin(server, "unban", "127.0.0.1")
        self.join(server, 1)

    def test_a_ban_ends_by_itself(self):
        server = self.serve()
        self.admin(server, "ban", "127.0.0.0/8", "--for", "1s")
        wait_for(lambda: not self.banned(server), "the end of the ban")
        self.join(server, 1)

    def test_ranges_and_edits_by_hand(self):
        server = self.serve()
        self.assertEqual(self.admin(server, "ban", "192.0.2.9/24")["warnings"], [])
        self.assertIn("192.0.2.0/24", self.admin(server, "unban", "192.0.2.9", ok=False)["error"])
        self.assertIn("not an IP address",
                      self.admin(server, "ban", "192.0.2.256", ok=False)["error"])
        with open(server.data_dir / "bans.txt", "a") as file:
            file.write("198.51.100.1\r\n")
        self.admin(server, "ban", "203.0.113.1:50000")  # as the log gives it
        self.assertEqual(self.banned(server), ["192.0.2.0/24", "198.51.100.1", "203.0.113.1"])
        self.admin(server, "unban", "203.0.113.1:50000")
        self.assertIn("192.0.2.0/24", self.admin(server, "ban", "192.0.2.*", ok=False)["error"])
        self.assertIn("unban 192.0.0.0/2", self.admin(server, "ban", "192.0.2.0/2")["warnings"][0])

    def test_servers_can_share_their_bans_through_a_link(self):
        shared = self.folder / "shared.txt"
        shared.touch()
        servers = [self.serve(), self.serve()]
        for number, server in enumerate(servers):
            (server.data_dir / "bans.txt").symlink_to(shared)
            self.admin(server, "ban", f"192.0.2.{number}")
        self.admin(servers[0], "reload")
        for server in servers:
            self.assertEqual(self.banned(server), ["192.0.2.0", "192.0.2.1"])

    @unittest.skipUnless(sys.platform == "linux", "needs prlimit")
    def test_a_ban_that_cannot_be_written_is_not_confirmed(self):
        server = self.serve()
        self.admin(server, "ban", "192.0.2.1")
        before = (server.data_dir / "bans.txt").read_text()
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (len(before), len(before)))
        self.assertIn("cannot write", self.admin(server, "ban", "192.0.2.2", ok=False)["error"])
        self.assertEqual(self.banned(server), ["192.0.2.1"])
        self.assertEqual((server.data_dir / "bans.txt").read_text(), before)

    def test_kill_9_at_any_moment_loses_no_confirmed_ban(self):
        seed = 6
        chance = random.Random(seed)
        server = self.serve()
        key = (server.data_dir / "identity.key").read_text()
        confirmed = {f"198.18.{n // 250}.{n % 250}" for n in range(3000)}
        (server.data_dir / "bans.txt").write_text("\n".join(confirmed))
        for attempt in range(12):
            callers = {f"198.19.{attempt}.{n}": connect(server) for n in range(8)}
            for address, connection in callers.items():
                connection.sendall(request("ban", address))
            first = next(iter(callers.values()))
            if attempt % 2:
                first.recv(1, socket.MSG_PEEK)
            time.sleep(chance.uniform(0, 0.03))
            server.kill()
            for address, connection in callers.items():
                with connection:
                    if reply_on(connection):
                        confirmed.add(address)
            server = self.serve(port=server.port)
            self.assertEqual(confirmed - set(self.banned(server)), set(), f"seed {seed}")
        self.assertGreater(len(confirmed), 3000)
        self.assertEqual((server.data_dir / "identity.key").read_text(), key)


class Reload(ServerTest):
    def setUp(self):
        super().setUp()
        self.config = self.folder / "server.conf"
        self.config.write_text("name = Before\n")
        self.server = self.serve("--config", self.config)
        self.join(self.server, 1)

    def test_a_reload_applies_all_or_nothing_and_throws_nobody_out(self):
        for spoilt in ("bots = many", "map = missing.txt"):
            self.config.write_text(f"name = Spoilt\n{spoilt}\n")
            self.assertIn("server.conf:2", self.admin(self.server, "reload", ok=False)["error"])
            self.assertEqual(self.status(self.server.address)["name"], "Before")

        self.config.write_text("name = After\nbots = 3\nrecord = yes\n")
        self.assertEqual(self.admin(self.server, "reload")["needs_restart"], ["record"])
        self.wait_for_status(self.server, name="After", bots=2, players=1)

        self.config.write_text("name = By signal\n")
        self.server.popen.send_signal(signal.SIGHUP)
        self.wait_for_status(self.server, name="By signal", bots=0, players=1)

    def test_a_file_that_comes_back_empty_does_not_bring_the_defaults(self):
        tuning = self.folder / "tuning.txt"
        tuning.write_text("tuning classic\n")
        self.config.write_text("password = s3same\ntuning = tuning.txt\n")
        self.admin(self.server, "reload")
        for path in (tuning, self.config):
            path.write_text("")
            self.assertIn(f"{path.name}: the file is now empty",
                          self.admin(self.server, "reload", ok=False)["error"])
        self.assertTrue(self.status(self.server.address)["needs_password"])
        self.config.write_text("# all defaults\n")
        self.admin(self.server, "reload")
        self.assertFalse(self.status(self.server.address)["needs_password"])

    def test_a_bans_file_that_cannot_be_opened_lifts_no_ban(self):
        self.admin(self.server, "ban", "192.0.2.1")
        path = self.server.data_dir / "bans.txt"
        path.unlink()
        path.symlink_to(path)  # which not even root can open
        self.assertIn("bans.txt", self.admin(self.server, "reload", ok=False)["error"])
        self.assertEqual(len(self.admin(self.server, "bans")["bans"]), 1)

    def test_a_disk_that_hangs_stalls_neither_the_tick_nor_the_exit(self):
        self.config.unlink()
        os.mkfifo(self.config)
        self.server.popen.send_signal(signal.SIGHUP)
        self.hold_reader_of(self.config)
        self.assert_ticks_on(self.server)
        self.assertEqual(self.server.stop(), 0)
        wait_for_events(self.server, "stopped")
