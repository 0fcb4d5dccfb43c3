"""The desktop game in a real window under Xvfb, on a network that the test makes."""
import ctypes
import os
import shutil
import subprocess
import sys
import unittest
from collections.abc import Sequence
from pathlib import Path

from harness import PATIENCE_S, Process, ProgramTest

CLONE_NEWNS, CLONE_NEWUSER, CLONE_NEWNET = 0x20000, 0x10000000, 0x40000000

HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, timeout=PATIENCE_S)


def leave_the_machines_network() -> None:
    """Gives this process mounts of its own and only loopback: the game broadcasts, asks DNS
    and looks for a router."""
    if sys.platform != "linux":
        raise unittest.SkipTest("needs Linux's namespaces")
    user, group = os.geteuid(), os.getegid()
    if ctypes.CDLL(None).unshare(CLONE_NEWNET | CLONE_NEWNS | (CLONE_NEWUSER if user else 0)):
        raise unittest.SkipTest("this system does not let a test make a network namespace")
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"0 {user} 1")
        Path("/proc/self/gid_map").write_text(f"0 {group} 1")
    run("mount", "--make-rprivate", "/")
    run("ip", "link", "set", "lo", "up")


def tool(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise AssertionError(f"{name} is missing: scripts/test installs it")
    return path


class Game:
    """A running game, and the keyboard and mouse of its display. Its title names its screen."""

    def __init__(self, process: Process, env: dict[str, str],
                 through: Sequence[object] = ()) -> None:
        """`through` is a command that runs another in the display's network namespace."""
        self.process, self.env, self.through = process, env, through
        self.window: str = process.wait_until(
            lambda: self.xdotool("search", "--onlyvisible", "--name", "Ringout$"), "the window")
        self.xdotool("windowfocus", "--sync", self.window)

    def xdotool(self, *args: object) -> str:
        return subprocess.run([*map(str, [*self.through, tool("xdotool"), *args])], env=self.env,
                              text=True, capture_output=True, timeout=PATIENCE_S).stdout.strip()

    def screen(self) -> str:
        return self.xdotool("getwindowname", self.window).removesuffix(" - Ringout")

    def expect(self, screen: str) -> None:
        self.process.wait_until(lambda: self.screen() == screen, f"the screen {screen!r}")

    def press(self, *keys: str, to_reach: str = "") -> None:
        self.xdotool("key", *keys)
        if to_reach:
            self.expect(to_reach)

    def type(self, text: str) -> None:
        self.xdotool("type", text)


class DesktopTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.env.update(SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="software",
                        SDL_FRAMEBUFFER_ACCELERATION="0", SDL_AUDIODRIVER="dummy",
                        DBUS_SESSION_BUS_ADDRESS="disabled:")
        self.files = self.folder / ".local/share/ringout"

    def start_display(self, size: str) -> dict[str, str]:
        # Without a socket file, the display exists in this network namespace alone.
        display = self.start(tool("Xvfb"), "-displayfd", 1, "-nolisten", "unix", "-noreset",
                             "-screen", 0, f"{size}x24")
        number = display.wait_until(
            lambda: [line for line in display.output().split("\n")[:-1] if line.isdigit()], "Xvfb")
        return {**self.env, "DISPLAY": f":{number[0]}"}

    def start_game(self, *args: object, size: str = "640x480") -> Game:
        env = self.start_display(size)
        return Game(self.start("ringout", "--window", size, *args, env=env), env)
