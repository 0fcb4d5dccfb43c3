"""The desktop game, played by real key presses, on the server in its container."""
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

# Too low to pass in, and open only on the right: whoever is behind the other can only win. The
# spikes keep spawns off the roof.
TUNNEL = """version 1
name Tunnel
sides open
map
^^^^^^......
######......
#...........
#S..........
######......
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

    def wait_ticks(self, game, count):
        end = self.status(ALICE)["tick"] + count
        game.process.wait_until(lambda: self.status(ALICE)["tick"] >= end, f"{count} ticks")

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
        self.wait_ticks(game, 180)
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
        game = self.join(TUNNEL, "--bots", 2, "--bot-level", "easy")

        def shove_and_see():
            # Back to the wall, until the protection after a spawn has worn off.
            game.xdotool("keydown", "Left")
            self.wait_ticks(game, 180)
            game.xdotool("keyup", "Left", "keydown", "Right",
                         "key", "--delay", 200, *"x" * 8, "keyup", "Right")
            return self.events("ring_out", by="Ada")
        [ring_out, *_] = game.process.wait_until(shove_and_see, "a ring-out by Ada")
        self.photograph(game, "pushed")
        self.leave(game)
        self.assertNotEqual(ring_out["name"], "Ada")
