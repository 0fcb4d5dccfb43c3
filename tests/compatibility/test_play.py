"""A release's swarm on today's server, and today's swarm on the release's server.

Nothing here looks at prediction, because a client does not predict under other rules than its own.
"""
import re

from builds import NEW, OLD, SHORT_MATCH, CompatibilityTest, log_of_current_match, metrics
from harness import TOOLS
from operating import events, wait_for_events

PLAYERS = 3
MAPS_IN_A_PARTY = 4
INPUTS_FOR_EACH_MAP = 60 * PLAYERS


def inputs_played(server):
    """Counts the inputs that came in time. A client sends none until it has the map."""
    now = metrics(server)
    return now["ringout_inputs_total"] - now["ringout_inputs_late_total"]


def has_played_a_round(server):
    phases = " ".join(entry.get("phase", "") for entry in log_of_current_match(server))
    return re.search(r"\bplay\b.*\b(round-over|result)\b", phases)


class Party:
    def __init__(self, server, swarm, map_count):
        self.server, self.swarm, self.map_count = server, swarm, map_count
        self.inputs_at_first_sight, self.maps_played = {}, set()


class PlayTest(CompatibilityTest):
    def play_a_round_of_each(self, games, maps):
        """The games run at the same time, each on the map at its own index."""
        for (_, server, _), map_name in zip(games, maps):
            self.begin_match(server, map_name)
        before = [inputs_played(server) for _, server, _ in games]
        for (way, server, swarm), map_name, inputs in zip(games, maps, before):
            where = f"on {map_name} with {' '.join(way)}"
            swarm.wait_until(lambda: inputs_played(server) >= inputs + INPUTS_FOR_EACH_MAP,
                             f"inputs {where}")
            swarm.wait_until(lambda: has_played_a_round(server), f"the end of a round {where}")

    def check_status(self, server, way):
        # A pause keeps the match the same for both questions.
        self.admin(server, "pause")
        old, new = self.ask_status(OLD, server), self.ask_status(NEW, server)
        self.assert_includes(new, {"players": PLAYERS, "mode": way[1]})
        # The release cannot name a mode that is newer than itself.
        if way in self.old_ways:
            self.assert_includes(old, {"mode": way[1], "teams": new["teams"]})
        self.assert_includes(new, {field: old[field] for field in (
            "name", "map", "phase", "paused", "players", "max_players", "needs_password",
            "version", "protocol_min", "protocol_max")})

    def check_ending(self, server, swarm):
        self.assertEqual(events(server, "dropped") + events(server, "left"), [])
        figures = self.stop_swarm(swarm)
        self.assert_includes(figures,
                             {"players_in_game": PLAYERS, "malformed_packets": 0, "reconnects": 0})
        self.assertGreater(figures["fewest_snapshots_per_s"], 0)
        wait_for_events(server, "left", PLAYERS)
        self.assert_includes(metrics(server), {
            "ringout_joins_total": PLAYERS,
            **{f'ringout_rejected_packets_total{{reason="{reason}"}}': 0
               for reason in ("malformed", "oversized", "forged")}})
        self.assertEqual(server.stop(), 0, server.output())

    def play_every_mode_and_map(self, server_build, swarm_build):
        self.old_ways = self.ways_to_play(OLD)
        games = []
        for way in self.ways_to_play(server_build):
            server = self.serve(server_build, *way, *SHORT_MATCH, "--result-time", "1h")
            games.append((way, server, self.start_swarm(swarm_build, server, PLAYERS)))
        for way, server, swarm in games:
            swarm.wait_until(lambda: len(events(server, "joined")) == PLAYERS, f"joins with {way}")

        maps = self.built_in_maps(server_build)
        for first in range(0, len(maps), len(games)):
            self.play_a_round_of_each(
                games, [maps[(first + i) % len(maps)] for i in range(len(games))])
        for way, server, swarm in games:
            with self.subTest(" ".join(way)):
                self.check_status(server, way)
                self.check_ending(server, swarm)

    def test_the_releases_swarm_plays_on_todays_server(self):
        self.play_every_mode_and_map(NEW, OLD)

    def follow(self, party):
        """Returns whether inputs have come in time on each of the party's maps."""
        before = inputs_played(party.server)
        name = self.ask_status(NEW, party.server)["map"]
        if before > party.inputs_at_first_sight.setdefault(name, inputs_played(party.server)):
            party.maps_played.add(name)
        return len(party.maps_played) == party.map_count

    def test_the_releases_swarm_plays_a_party_on_every_map(self):
        maps = self.built_in_maps(NEW)
        parties = []
        for first in range(0, len(maps), MAPS_IN_A_PARTY):
            some = maps[first:first + MAPS_IN_A_PARTY]
            server = self.serve(NEW, "--mode", "party", "--map", ",".join(some),
                                "--warmup", 0, "--countdown", 1, "--time-limit", 1)
            parties.append(Party(server, self.start_swarm(OLD, server, PLAYERS), len(some)))
        parties[0].swarm.wait_until(lambda: all([self.follow(party) for party in parties]),
                                    "inputs on each map of a party")
        for party in parties:
            self.check_ending(party.server, party.swarm)

    def test_todays_swarm_plays_on_the_releases_server(self):
        self.play_every_mode_and_map(OLD, NEW)

    def test_the_releases_server_is_said_to_have_no_rooms_and_keeps_no_seat(self):
        server = self.serve(OLD)
        asks = [(TOOLS / "ask_for_room", server.address, "list"),
                (TOOLS / "ask_for_room", server.address, "make"),
                (NEW.swarm, f"{server.address}/OTTER4729")]
        for ask in asks:
            result = self.run_program(*ask)
            self.assertEqual(result.returncode, 1, ask)
            self.assertIn("has no rooms", result.stdout + result.stderr)
        server.wait_until(lambda: self.ask_status(NEW, server)["players"] == 0, "an empty server")
        self.assertEqual(events(server, "dropped"), [])
        self.assertEqual(self.output_of(asks[0][0], self.serve(NEW, "--max-rooms", 1).address,
                                        "list"), "1\n")

    def test_a_password_lets_in_those_who_know_it_and_no_others(self):
        for server_build, swarm_build in (NEW, OLD), (OLD, NEW):
            with self.subTest(server=server_build.name):
                server = self.serve(server_build, "--password", "sésame")
                join = (swarm_build.swarm, server.address, "--seconds", 1, "--password")
                self.output_of(*join, "sésame")
                refusal = self.run_program(*join, "open")
                self.assertEqual(refusal.returncode, 1)
                self.assertIn("password", refusal.stderr)

    def test_the_releases_swarm_has_no_key_and_plays_unless_the_server_is_locked(self):
        server = self.serve(NEW, "--motd", "Be kind.")
        join = (OLD.swarm, server.address, "--seconds", 1)
        self.admin(server, "lock")
        self.assertIn("This server is locked", self.run_program(*join).stderr)
        self.admin(server, "unlock")
        self.output_of(*join)
        self.assertIsNone(wait_for_events(server, "joined")[0]["id"])
