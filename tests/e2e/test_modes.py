"""Whole matches of each mode, between a real server and real clients."""
import json
import unittest

from harness import ProgramTest

QUICK = ["--warmup", 1, "--countdown", 1, "--result-time", 1, "--log-format", "json"]

# The mode's name, the number of clients, and the limits that keep its match short.
MATCHES = [
    ("brawl", 3, ["--time-limit", 3]),
    ("brawl", 4, ["--time-limit", 3, "--teams"]),
    ("last", 3, ["--time-limit", 6, "--score-limit", 1]),
    ("hill", 3, ["--time-limit", 3]),
    ("hill", 4, ["--time-limit", 3, "--teams"]),
    ("duel", 3, ["--time-limit", 2]),
    ("party", 3, ["--time-limit", 4, "--score-limit", 4]),
]


def events(server, *names):
    whole_lines = server.output().rpartition("\n")[0].splitlines()
    return [entry for entry in map(json.loads, whole_lines) if entry["event"] in names]


def first_full_match(server, players):
    """The log from the start of the first match that all finished, to play on the next map."""
    log = events(server, "match_began", "phase", "result")
    for end, entry in enumerate(log):
        if entry["event"] != "result" or len(entry["scores"]) < players:
            continue
        start = max(i for i in range(end) if log[i]["event"] == "match_began")
        plays = [i for i in range(end, len(log)) if log[i].get("phase") == "play"]
        return log[start:plays[0] + 1] if plays else None
    return None


class ModesTest(ProgramTest):
    def start_swarm(self, server, players):
        return self.start("ringout-swarm", server.address, "--players", players, "--seconds", 600,
                          "--behaviour", "fight", "--json")

    def assert_stayed_in_game(self, swarm, players):
        self.assertEqual(swarm.stop(), 0, swarm.output())
        self.assertEqual(json.loads(swarm.output())["players_in_game"], players)

    def assert_winner_fits_scores(self, result, teams):
        if teams:
            self.assertCountEqual([card["team"] for card in result["scores"]], ["red", "blue"] * 2)
            self.assertIn(result["winner"], ["red", "blue", None])
            return
        best = max(card["score"] for card in result["scores"])
        leaders = [card["name"] for card in result["scores"] if card["score"] == best]
        self.assertEqual(result["winner"], leaders[0] if len(leaders) == 1 else None)

    def check_match(self, log, mode, teams):
        story = " ".join(entry.get("phase", entry["event"]) for entry in log)
        has_rounds = mode in ("last", "duel", "party")
        # Without rounds, a second play is sudden death.
        rounds = "(round-over countdown play )*" if has_rounds else "(countdown play )?"
        self.assertRegex(story, f"^match_began warmup countdown play {rounds}result result "
                                "match_began warmup countdown play$")
        first, second = [entry for entry in log if entry["event"] == "match_began"]
        if mode != "party":
            self.assertCountEqual([first["map"], second["map"]], ["The Ring", "The Summit"])
        result, = [entry for entry in log if entry["event"] == "result"]
        self.assertEqual({first["mode"], result["mode"], second["mode"]}, {mode})
        self.assert_winner_fits_scores(result, teams)

    def test_each_mode_runs_from_warm_up_to_result_to_the_next_map(self):
        arenas = []
        for mode, players, limits in MATCHES:
            server = self.start_server("--mode", mode, "--map", "ring,hill", *QUICK, *limits)
            arenas.append((server, self.start_swarm(server, players)))
        for (mode, players, limits), (server, swarm) in zip(MATCHES, arenas):
            with self.subTest(mode=mode, limits=limits):
                log = swarm.wait_until(lambda: first_full_match(server, players), "the next map")
                self.check_match(log, mode, "--teams" in limits)
                self.assert_stayed_in_game(swarm, players)
                self.assertEqual(server.stop(), 0)

    def test_one_of_eight_clients_shoves_another_off_the_stage_and_scores(self):
        server = self.start_server("--map", "ring", "--score-limit", 1, *QUICK)
        swarm = self.start_swarm(server, 8)

        def win_among_eight():
            log = events(server, "ring_out", "match_began", "result")
            for end, entry in enumerate(log):
                if entry["event"] == "result" and entry["winner"] and len(entry["scores"]) == 8:
                    start = max(i for i in range(end) if log[i]["event"] == "match_began")
                    return log[start + 1:end], entry
            return None

        ring_outs, result = swarm.wait_until(win_among_eight, "a win")
        cards = {card["name"]: card for card in result["scores"]}
        winner = cards[result["winner"]]
        self.assertFalse(any(card["bot"] for card in cards.values()))
        self.assertGreaterEqual(winner["score"], 1)
        self.assertGreaterEqual(winner["ring_outs"], 1)
        victim = [entry["name"] for entry in ring_outs if entry["by"] == winner["name"]][-1]
        self.assertNotEqual(victim, winner["name"])
        self.assertGreaterEqual(cards[victim]["falls"], 1)
        self.assert_stayed_in_game(swarm, 8)

    def test_bots_give_way_to_people_and_come_back(self):
        server = self.start_server("--bots", 4, *QUICK)

        def has(players, bots):
            status = self.status(server.address)
            return status and (status["players"], status["bots"]) == (players, bots)

        first = self.start_swarm(server, 1)
        first.wait_until(lambda: has(1, 3), "three bots")
        more = self.start_swarm(server, 4)
        more.wait_until(lambda: has(5, 0), "the bots to give way")
        more.stop()
        first.wait_until(lambda: has(1, 3), "the bots to come back")


if __name__ == "__main__":
    unittest.main()
