"""The dojo and a party match, each played to its end by real key presses.

No press has to hit a moment. The dojo holds still when it is time for one, and says so in the
window's title. A try that goes wrong is simply made again.
"""
import json
import time

from desktop import HEADLESS, DesktopTest, leave_the_machines_network
from harness import ROOT

setUpModule = leave_the_machines_network

CALLS = {"Dojo: Now jump!": "space", "Dojo: Now dash!": "x", "Dojo: Now backstep!": "z"}

# Longer than a jump lasts. A press before its top would cut it short, or spend the air jump.
BETWEEN_TRIES_S = 1.5

# Each lesson, the key that is held through it, and one that is pressed again and again.
LESSONS = [
    ("Push", "Right", None),
    ("Dash", None, "x"),
    ("Double jump", "Right", "space"),
    ("Lean in", "Right", None),
    ("Backstep", None, None),
    ("The later dash wins", None, None),
    ("Each hit is worse", None, "x"),
    ("Air dash", None, None),
]


class Played(DesktopTest):
    def take_lesson(self, game, name, held, repeated):
        next_try = 0

        def play():
            nonlocal next_try
            screen = game.screen()
            if screen != f"Dojo: {name}" and screen not in CALLS:
                return True
            key = CALLS.get(screen, repeated if time.monotonic() >= next_try else None)
            if key:
                # It stays down until the next press, so that a jump is a high one.
                game.xdotool("keyup", key, "keydown", key)
                next_try = time.monotonic() + BETWEEN_TRIES_S
            if screen in CALLS:
                game.process.wait_until(lambda: game.screen() != screen, "the dojo to go on")
            return False

        game.process.wait_until(lambda: game.screen() in (f"Dojo: {name}", *CALLS), name)
        if held:
            game.xdotool("keydown", held)
        game.process.wait_until(play, f"the end of the lesson {name!r}")
        game.xdotool("keyup", "Right", "space", "x", "z")

    def test_the_dojo_from_its_first_lesson_to_its_end(self):
        game = self.start_game("--dojo")
        for lesson in LESSONS:
            self.take_lesson(game, *lesson)
        game.expect("You are ready")
        game.press("Escape", to_reach="Ringout")

    def test_a_party_match_of_several_rounds(self):
        # The stage crumbles only after minutes, so it is Ada's keys that end each round.
        server = self.start_server(
            "--mode", "party", "--map", ROOT / "common/maps/ring.map", "--time-limit", "10m",
            "--score-limit", 7, "--warmup", 1, "--countdown", 1, "--idle-time", 0,
            "--log-format", "json")
        game = self.start_game(server.address, "--name", "Ada")
        game.expect("Match")
        game.xdotool("keydown", "Left")
        self.start("ringout", server.address, "--name", "Bo", "--window", "640x480", env=HEADLESS)

        def log_up_to_result():
            log = [json.loads(line) for line in server.output().split("\n")[:-1]]
            return log if any(entry["event"] == "result" for entry in log) else None

        log = game.process.wait_until(log_up_to_result, "the result")
        result = next(entry for entry in log if entry["event"] == "result")
        cards = {card["name"]: card for card in result["scores"]}
        self.assertEqual((result["mode"], len(cards)), ("party", 2))
        self.assertGreaterEqual(cards[result["winner"]]["score"], 7)
        self.assertGreaterEqual(cards["Ada"]["falls"] + cards["Ada"]["ring_outs"], 2)
        self.assertGreaterEqual(sum(entry.get("phase") == "play" for entry in log), 2)
        self.assertEqual(game.screen(), "Match")
