"""Keeps 64 players on a server, half of them coming and going, and watches what it holds."""
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from measurement import ARENA, Sample, running, sample
from ours import FIRST_PORT, Server, serving, swarm_command, swarm_figures

# The spare seats are for players who have vanished, whose seats the server keeps for a while.
SEATS = 144
STEADY_PLAYERS = 32
GROUPS = 4
GROUP_PLAYERS = 8
VANISHING_SHARE = 0.1
SAMPLES = 60


@dataclass(frozen=True)
class Soak:
    samples: list[Sample]
    joins: int


def come_and_go(server: Server, seed: int, deadline: float, folder: Path) -> int:
    """Returns the number of joins. Some groups vanish without a word, as in a crash."""
    dice = random.Random(seed)
    joins = 0
    while time.monotonic() < deadline:
        stay_s = dice.randint(3, 10)
        with running(swarm_command(server, GROUP_PLAYERS, stay_s), folder) as swarm:
            if dice.random() < VANISHING_SHARE:
                time.sleep(stay_s - 1)
            else:
                swarm_figures(swarm)
        joins += GROUP_PLAYERS
    return joins


def use_every_seat(server: Server, folder: Path) -> None:
    """A seat's memory becomes resident when it is first used, which would pass for a leak."""
    command = swarm_command(server, SEATS - STEADY_PLAYERS, 5, "--predict-others=no")
    with running(command, folder) as swarm:
        swarm_figures(swarm)
    server.wait_for_players(STEADY_PLAYERS)


def run(seconds: float, folder: Path) -> Soak:
    options: list[object] = ["--map", f"{ARENA},colosseum", "--time-limit", 30,
                             "--max-players", SEATS, "--reconnect-grace", 10]
    # The pool is outermost, so that after a failure the server's end ends the groups.
    with (ThreadPoolExecutor(GROUPS) as pool, serving(FIRST_PORT, options, folder) as server,
          running(swarm_command(server, STEADY_PLAYERS, 2 * seconds + 60), folder) as steady):
        use_every_seat(server, folder)
        deadline = time.monotonic() + seconds
        groups = [pool.submit(come_and_go, server, seed, deadline, folder)
                  for seed in range(GROUPS)]
        samples = []
        for _ in range(SAMPLES):
            time.sleep(seconds / SAMPLES)
            samples.append(sample(server.pid))
            for group in groups:
                if group.done():
                    group.result()  # raises what ended it
        steady.terminate()
        swarm_figures(steady)
        return Soak(samples, sum(group.result() for group in groups))
