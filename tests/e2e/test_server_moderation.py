"""Players' ids, roles, the lock and modes in the rotation, on a real server with real clients."""

import json
import random
import time

from operating import QUICK_MATCH, ServerTest, events, wait_for_events
from test_server_admin import connect, reply_on, request


class Moderation(ServerTest):
    def as_player(self, name):
        return ("--name", name, "--key-file", self.folder / f"{name}.key")

    def come(self, server, name):
        return self.join(server, 1, *self.as_player(name))

    def assert_refused(self, server, name, sentence):
        self.swarm(server, 1, *self.as_player(name)).wait_for_output(sentence)

    def leave(self, server, swarm):
        before = len(events(server, "left"))
        swarm.stop()
        wait_for_events(server, "left", before + 1)

    def player(self, server, name):
        return next(player for player in self.admin(server, "players")["players"]
                    if player["name"] == f"{name} 1")

    def test_a_role_and_the_lock_outlive_a_crash(self):
        server = self.serve()
        self.come(server, "Ada")
        self.come(server, "Bo")
        ada = self.admin(server, "promote", "Ada 1")["id"]
        self.assertEqual(self.admin(server, "lock")["known"], 2)
        server.kill()

        server = self.serve(port=server.port)
        self.assert_refused(server, "Eve", "This server is locked")
        self.come(server, "Bo")
        self.come(server, "Ada")
        self.assertEqual([(player["id"] == ada, player["moderator"])
                          for player in self.admin(server, "players")["players"]],
                         [(False, False), (True, True)])
        self.assertIn(ada, self.run_program("ringout-server", "admin", "--data-dir",
                                            server.data_dir, "players").stdout)
        self.admin(server, "demote", "Ada 1")
        self.assertFalse(self.player(server, "Ada")["moderator"])
        with open(server.data_dir / "roles.txt", "a") as file:
            file.write(f"moderator {ada}\n")
        self.admin(server, "reload")
        self.assertTrue(self.player(server, "Ada")["moderator"])
        self.admin(server, "unlock")
        self.come(server, "Eve")

    def test_a_mute_a_kick_and_a_ban_follow_one_who_has_left(self):
        server = self.serve()
        self.come(server, "Ada")
        self.leave(server, self.come(server, "Eve"))
        muted = self.admin(server, "mute", "Eve 1")
        self.assertIsNone(muted["slot"])
        self.assertIn(muted["id"], self.admin(server, "promote", "Eve 1", ok=False)["error"])
        self.come(server, "Eve")
        self.assertEqual([self.player(server, name)["muted"] for name in ("Ada", "Eve")],
                         [False, True])
        self.admin(server, "kick", "Eve 1", "--for", 0)
        self.come(server, "Eve")
        self.admin(server, "kick", "Eve 1")
        self.assert_refused(server, "Eve", "kicked from this server. Try again in")

        self.assertEqual(self.admin(server, "ban", muted["id"])["kicked"], [])
        self.assert_refused(server, "Eve", "You are banned")
        self.admin(server, "unban", self.admin(server, "bans")["bans"][0]["address"])
        self.come(server, "Eve")
        self.assertEqual(self.admin(server, "ban", "Eve 1")["ban"]["id"], muted["id"])
        self.assertIn("ringout-bans 1", (server.data_dir / "bans.txt").read_text())

    def test_kill_9_at_any_moment_loses_no_confirmed_role(self):
        chance = random.Random(13)
        server = self.serve()
        confirmed = set()
        for attempt in range(6):
            callers = {chance.randbytes(12).hex(): connect(server) for _ in range(6)}
            for player, connection in callers.items():
                connection.sendall(request("promote", player))
            if attempt % 2:
                confirmed.add(self.admin(server, "promote", chance.randbytes(12).hex())["id"])
            time.sleep(chance.uniform(0, 0.01))
            server.kill()
            for player, connection in callers.items():
                with connection:
                    if reply_on(connection):
                        confirmed.add(player)
            server = self.serve(port=server.port)
            kept = {one["id"] for one in self.admin(server, "roles")["moderators"]}
            self.assertEqual(confirmed - kept, set())

    def test_damaged_files_are_named_and_left_alone(self):
        for name in ("roles.txt", "known-players.txt"):
            folder = self.folder / name.removesuffix(".txt")
            folder.mkdir()
            (folder / name).write_text("nonsense\n")
            server = self.serve()
            server.stop()
            self.assert_fails(1, f"{name}:1", "--bind", "127.0.0.1", "--port", server.port,
                              "--data-dir", folder)
            self.assertEqual((folder / name).read_text(), "nonsense\n")

    def test_entries_name_their_modes_and_a_result_names_its_players(self):
        server = self.serve("--map", "ring:hill,ice:Brawl+teams", "--time-limit", 1,
                            "--result-time", 1, "--bots", 2, *QUICK_MATCH)
        self.come(server, "Ada")
        result = wait_for_events(server, "result")[0]
        self.assertEqual((result["map"], result["mode"], result["room"]),
                         (events(server, "match_began")[0]["map"], "hill", None))
        self.assertEqual({score["bot"]: score["id"] for score in result["scores"]},
                         {False: events(server, "joined")[0]["id"], True: None})
        self.assertEqual(wait_for_events(server, "match_began", 2)[1]["mode"], "brawl")
        self.admin(server, "mode", "last")
        self.wait_for_status(server, mode="last")

    def test_a_file_with_a_colon_in_its_name_is_still_that_file(self):
        self.assert_fails(1, "needs a mode", "--map", "ring:hil", "--print-config")
        text = self.run_program("ringout-server", "check-map", "ice").stdout
        (self.folder / "ring:hill").write_text(text)
        status = self.status(self.serve("--map", self.folder / "ring:hill").address)
        self.assertEqual(status["mode"], "brawl", json.dumps(status))
