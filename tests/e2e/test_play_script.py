"""What scripts/play builds and starts. A stand-in for scripts/build keeps it from installing."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import ROOT

ECHO = '#!/bin/sh\necho "${0##*/} [$*] bots=${RINGOUT_BOTS-}"\n'


@unittest.skipUnless(sys.platform == "linux", "elsewhere a display is taken for granted")
class Play(unittest.TestCase):
    def play(self, **environment):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            shutil.copytree(ROOT / "scripts" / "lib", root / "scripts" / "lib")
            shutil.copy(ROOT / "scripts" / "play", root / "scripts")
            shutil.copy(ROOT / "CMakeLists.txt", root)
            for name in ("scripts/build", "build/release/bin/ringout",
                         "build/server/bin/ringout-server"):
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(ECHO)
                (root / name).chmod(0o755)
            return subprocess.run([root / "scripts" / "play"], check=True, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  env={"PATH": os.environ["PATH"], **environment}).stdout

    def test_without_a_display_it_builds_only_the_server_and_says_so(self):
        output = self.play()
        self.assertRegex(output, r"(?s)no display.*build \[--server\].*ringout-server \[\] bots=4")
        self.assertNotIn("build []", output)

    def test_with_a_display_it_builds_the_game_and_starts_a_match(self):
        self.assertRegex(self.play(DISPLAY=":7"), r"(?s)build \[\].*ringout \[--local\]")
