"""What the tests of the downloads share. scripts/check-downloads runs them."""
import hashlib
import json
import os
import subprocess
from pathlib import Path

from desktop import DesktopTest
from harness import PATIENCE_S, ROOT
from operating import ServerTest

PACKAGES = Path(os.environ["TEST_PACKAGE_DIR"])
SCRATCH = Path(os.environ["TEST_SCRATCH"])
SCREENSHOTS = ROOT / "build/screenshots"

# Whoever is given the programs must be given the licence of each of these.
BUILT_IN = {"enet", "zlib", "libsodium", "utf8proc", "jansson", "expat", "libzstd", "libevent",
            "miniupnpc", "openssl", "libsdl2", "freetype", "libsdl2-ttf", "libsdl2-image",
            "libsdl2-mixer", "fonts-comfortaa", "wasi-libc"}


def checked_download(pattern):
    """The one download of that name, once its checksum has been found right."""
    file, = PACKAGES.glob(pattern)
    line = f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}"
    assert line in (PACKAGES / "SHA256SUMS").read_text().splitlines(), f"{file.name}'s checksum"
    return file


def licenses_in(folder):
    return {file.parent.name for file in folder.glob("licenses/*/copyright")}


class DownloadTest(DesktopTest, ServerTest):
    def photograph(self, env, name):
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        subprocess.run(["scrot", "--overwrite", SCREENSHOTS / f"{name}.png"], env=env,
                       timeout=PATIENCE_S, check=True)

    def assert_swarm_plays(self, address, *args):
        result = self.run_program("ringout-swarm", address, "--players", 2, "--seconds", 3,
                                  "--json", *args)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(json.loads(result.stdout)["players_in_game"], 2)
