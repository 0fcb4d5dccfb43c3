"""What one run of a server is, and how its process is measured. Linux only."""
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build/release"
ARENA = HERE / "arena.map"
# The release that today's programs are measured against. scripts/bench builds it.
BASELINE = "1.0.0"
BASELINE_BIN = ROOT / f"build/releases/{BASELINE}-optimised/bin"

Figures = dict[str, float]
# The least share of its snapshots that every client gets, unless the machine is overloaded.
FULL_RATE = 0.9


class RunFailed(Exception):
    """The run gave no figures, or none that can be trusted."""


@dataclass(frozen=True)
class Setup:
    server: str  # "Ringout", BASELINE, "Teeworlds" or "DDNet"
    players: int
    rtt_ms: int = 0
    # The rest is for Ringout and its baseline only.
    jitter_ms: int = 0
    loss_percent: int = 0
    snapshot_every_tick: bool = False
    map: str = str(ARENA)
    tick_times: bool = False  # needs the HTTP listener, which is off by default
    arenas: int = 1  # more than one share a core

    def __str__(self) -> str:
        return f"{self.server}, {self.players} players"


@dataclass(frozen=True)
class Sample:
    """The counters of a process, summed over its threads."""
    time_s: float
    cpu_s: float
    resident_kib: int
    anonymous_kib: int
    allocated_kib: int  # resident or not
    descriptors: int


def sample(pid: int) -> Sample:
    proc = Path(f"/proc/{pid}")
    status = dict(line.split(":", 1) for line in (proc / "status").read_text().splitlines())
    if "VmRSS" not in status:
        raise RunFailed("the server ended")
    cpu_ns = sum(int(path.read_text().split()[0]) for path in proc.glob("task/*/schedstat"))
    return Sample(time_s=time.monotonic(), cpu_s=cpu_ns / 1e9,
                  resident_kib=int(status["VmRSS"].split()[0]),
                  anonymous_kib=int(status["RssAnon"].split()[0]),
                  allocated_kib=int(status["VmData"].split()[0]),
                  descriptors=len(list((proc / "fd").iterdir())))


def cost(before: Sample, after: Sample) -> Figures:
    return {"cpu_percent": 100 * (after.cpu_s - before.cpu_s) / (after.time_s - before.time_s),
            "resident_mib": after.resident_kib / 1024}


def require(checks: dict[str, bool]) -> None:
    """Takes each reason not to trust a run, with whether the run is free of it."""
    if problems := [problem for problem, passed in checks.items() if not passed]:
        raise RunFailed("; ".join(problems))


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    require({f"{command[0]} failed:\n{result.stdout}": result.returncode == 0})
    return result.stdout


@cache
def built(name: str) -> Path:
    """One of the programs under tests, which are built only when a section needs them."""
    output_of("cmake", "--build", BUILD, "--parallel", str(os.cpu_count()), "--target", name)
    return BUILD / "tests/bin" / name


@contextmanager
def running(command: Sequence[object], folder: Path, log: Path | None = None,
            env: dict[str, str] | None = None) -> Iterator["subprocess.Popen[str]"]:
    """Starts a program at home in `folder`. Its output goes to `log`, or else to a pipe."""
    with open(log or "/dev/null", "w") as file, subprocess.Popen(
            [str(word) for word in command], cwd=folder, env={"HOME": str(folder), **(env or {})},
            text=True, stdin=subprocess.DEVNULL, stdout=file if log else subprocess.PIPE,
            stderr=file if log else None) as process:
        try:
            yield process
        finally:
            process.kill()
