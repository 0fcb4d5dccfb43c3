"""Rooms as an operator meets them, with the real server and swarm."""
import json
import re

from operating import ServerTest, events, fetch, wait_for_events


class RoomsTest(ServerTest):
    def rooms(self, server):
        return self.admin(server, "rooms")["rooms"]

    def test_the_swarm_fills_rooms_and_the_status_and_metrics_count_them(self):
        server = self.serve_with_http("--max-rooms", 3, "--reconnect-grace", 1)
        swarm = self.join(server, 6, "--rooms", 3, "--rtt", 40)
        self.wait_for_status(server, rooms=3, max_rooms=3, players=6, asleep=False)
        self.assertEqual([room["players"] for room in self.rooms(server)], [2, 2, 2])
        server.wait_until(lambda: all(room["phase"] != "lobby" for room in self.rooms(server)),
                          "every room's start")

        def metric(name):
            text = fetch(server.http_port, "/metrics")[1]
            return float(re.search(rf"^{name} (.*)$", text, re.M)[1])
        self.assertEqual(metric("ringout_rooms"), 3)
        self.assertEqual(metric("ringout_players"), 6)
        server.wait_until(lambda: metric("ringout_round_trip_mean_seconds") > 0.01, "round trips")
        public = fetch(server.http_port, "/metrics")[1] + fetch(server.http_port, "/status")[1]
        for secret in ["Swarm", *(room["code"] for room in self.rooms(server))]:
            self.assertNotIn(secret, public)

        refused = self.run_program("ringout-swarm", server.address, "--rooms", 1)
        self.assertIn("All of this server's rooms are taken", refused.stderr)
        self.assertEqual(swarm.stop(), 0, swarm.output())
        wait_for_events(server, "room_closed", 3)
        self.wait_for_status(server, rooms=0, players=0, asleep=True)
        self.assertEqual(metric("ringout_rooms_made_total"), 3)

    def test_the_admin_acts_on_the_room_that_is_named(self):
        server = self.serve("--max-rooms", 2)
        self.join(server, 2, "--rooms", 2)
        first, second = (room["code"] for room in self.rooms(server))
        self.start("ringout-swarm", f"{server.address}/{first.lower()}", "--name", "Friend",
                   "--seconds", 600)
        self.assertEqual(wait_for_events(server, "joined", 3)[-1]["room"], first)
        self.assertEqual(self.admin(server, "players")["players"], [])
        self.assertEqual(len(self.admin(server, "players", "--room", first)["players"]), 2)

        self.admin(server, "mode", "hill", "--room", first)
        self.admin(server, "bots", 5, "--room", first)
        self.admin(server, "map", "ice", "--room", first)
        self.assertEqual([(room["mode"], room["bots"]) for room in self.rooms(server)],
                         [("hill", 3), ("party", 0)])
        self.assertEqual(self.status(server.address)["mode"], "brawl")
        self.admin(server, "reload")
        self.assertEqual(self.rooms(server)[0]["mode"], "hill")

        self.admin(server, "say", "one", "--room", second)
        self.admin(server, "say", "all")
        lines = wait_for_events(server, "chat", 4)
        self.assertEqual([(line["text"], line["room"]) for line in lines],
                         [("one", second), ("all", None), ("all", first), ("all", second)])
        self.assertIn("no player", self.admin(server, "kick", "Friend 1", ok=False)["error"])
        self.assertIn("no room", self.admin(server, "pause", "--room", "NONE", ok=False)["error"])
        self.admin(server, "kick", "Friend 1", "--room", first)
        listing = self.run_program("ringout-server", "admin", "--data-dir", server.data_dir,
                                   "rooms")
        self.assertRegex(listing.stdout, rf"{first} +no +hill .* Swarm \d \(owner\)")
        self.assertEqual(len(self.admin(server, "ban", "127.0.0.1")["kicked"]), 2)

    def test_rooms_record_side_by_side(self):
        server = self.serve("--max-rooms", 2, "--record")
        self.join(server, 4, "--rooms", 2)
        codes = {room["code"] for room in self.rooms(server)}
        server.wait_until(lambda: codes == {event["room"] for event in events(server, "phase")
                                            if event["phase"] == "play"}, "both matches")
        self.assertEqual(server.stop(), 0)
        files = sorted((server.data_dir / "recordings").iterdir())
        self.assertEqual({file.name.split("_")[2] for file in files}, codes)
        for file in files:
            content = file.read_bytes()
            self.assertEqual(content.count(b"\x89RINGOUT"), 1)
            self.assertEqual(len(set(re.findall(rb"Swarm \d", content))), 2)
            self.assertTrue(content.endswith(b"\x01\x63"), "it has its end record")

    def test_without_the_option_there_are_no_rooms(self):
        server = self.serve()
        result = self.run_program("ringout-swarm", server.address, "--rooms", 1, "--json")
        self.assertIn("This server has no rooms", result.stderr)
        self.assertEqual(json.loads(result.stdout)["players_in_game"], 0)
        self.assertEqual(self.status(server.address)["rooms"], 0)
