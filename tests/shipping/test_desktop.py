"""The desktop game, played by real key presses, on the server in its container."""
import itertools
import subprocess

from desktop import DesktopTest
from harness import PATIENCE_S, ROOT
from serving import ALICE, ContainerTest

SCREENSHOTS = ROOT / "build/screenshots"

# The only way off the stage is over the block and on to the edge.
HURDLE = """version 1
name Hurdle
sides open
map
#...................
#...................
#...................
#...................
#...................
#...................
#...................
#........#..........
#.S......#..........
################....
end
"""

# So narrow that whoever dashes about must meet the other.
PLINTH = """version 1
name Plinth
sides open
map
................
................
................
................
................
................
......S..S......
.....######.....
.......##.......
end
"""


class Desktop(DesktopTest, ContainerTest):
    def join(self, map_text, *args):
        (self.folder / "stage.map").write_text(map_text)
        (self.folder / "stage.map").chmod(0o644)
        self.serve("--volume", f"{self.folder}/stage.map:/stage.map:ro",
                   args=["--map", "/stage.map", "--warmup", 0, "--countdown", 0, *args])
        game = self.start_game(ALICE, "--name", "Ada")
        game.expect("Match")
        return game

    def photograph(self, game, name):
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        subprocess.run(["scrot", "--overwrite", SCREENSHOTS / f"{name}.png"], env=game.env,
                       timeout=PATIENCE_S, check=True)

    def leave(self, game):
        self.assertEqual(game.process.stop(), 0)
        self.wait_for_event("left", name="Ada")

    def test_walks_and_jumps(self):
        game = self.join(HURDLE)
        game.xdotool("keydown", "Right")
        long_enough = self.status(ALICE)["tick"] + 180
        game.process.wait_until(lambda: self.status(ALICE)["tick"] > long_enough, "3 s of walking")
        self.assertEqual(self.events("ring_out"), [])
        self.photograph(game, "walked")

        def jump():
            game.xdotool("keydown", "space", "sleep", 0.3, "keyup", "space")

        def jump_and_see():
            jump()
            return self.events("ring_out", name="Ada", by=None)
        jump()
        self.photograph(game, "jumped")
        game.process.wait_until(jump_and_see, "a fall beyond the block")
        self.leave(game)

    def test_pushes_a_bot_off(self):
        game = self.join(PLINTH, "--bots", 2, "--bot-level", "easy")
        ways = itertools.cycle(["Left", "Right"])

        def shove_and_see():
            way = next(ways)
            game.xdotool("keydown", way, "sleep", 0.1, "key", "x", "sleep", 0.4, "keyup", way)
            return self.events("ring_out", by="Ada")
        [ring_out, *_] = game.process.wait_until(shove_and_see, "a ring-out by Ada")
        self.photograph(game, "pushed")
        self.leave(game)
        self.assertNotEqual(ring_out["name"], "Ada")
