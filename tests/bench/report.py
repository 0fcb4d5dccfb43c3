"""Runs setups as often as asked, and prints their figures as Markdown tables."""
import statistics
import tempfile
from functools import cached_property
from pathlib import Path

import ours
import peers
from measurement import FULL_RATE, Figures, RunFailed, Setup


def medians(results: list[Figures]) -> Figures:
    return {name: statistics.median(each[name] for each in results) for name in results[0]}


def number(value: float, unit: str = "") -> str:
    return (f"{value:,.0f}" if value >= 100 else f"{value:.3g}") + unit


class Table:
    """Prints a row at a time, as the figures come in. `columns` gives each one's least width."""

    def __init__(self, title: str, columns: dict[str, int]) -> None:
        self.widths = [max(len(heading), width) for heading, width in columns.items()]
        print(f"\n## {title}\n")
        self.row(*columns)
        self.row(*("-" * width for width in self.widths))

    def row(self, *cells: object) -> None:
        print("|", " | ".join(f"{cell!s:{w}}" for cell, w in zip(cells, self.widths)), "|")


class Bench:
    """Runs each setup once for all the sections that need it, and keeps what went wrong."""

    def __init__(self, seconds: float, runs: int, soak_minutes: float) -> None:
        self.seconds = seconds
        self.runs = runs
        self.soak_minutes = soak_minutes
        self.medians: dict[Setup, Figures] = {}
        self.misses = 0
        self.problems: list[str] = []

    def run(self, setup: Setup, seed: int) -> Figures:
        measure = peers.measure if setup.server in peers.PEERS else ours.measure
        with tempfile.TemporaryDirectory(prefix="ringout-bench-") as folder:
            try:
                figures = measure(setup, self.seconds, seed, Path(folder))
            except RunFailed as failure:
                raise RunFailed(f"{setup}: {failure}") from None
        if setup.players and figures["rate_share"] < FULL_RATE:
            self.problems.append(f"{setup}: run {seed} kept only {figures['rate_share']:.0%} of "
                                 "its rate, so its figures are too low. Is the machine busy?")
        return figures

    def measure(self, *setups: Setup) -> list[Figures]:
        """The setups take turns, so that a change in the machine's load touches them alike."""
        runs: dict[Setup, list[Figures]] = {s: [] for s in setups if s not in self.medians}
        for seed in range(1, self.runs + 1):
            for setup, results in runs.items():
                results.append(self.run(setup, seed))
        self.medians.update({setup: medians(results) for setup, results in runs.items()})
        return [self.medians[setup] for setup in setups]

    def verdict(self, value: float, limit: float) -> str:
        self.misses += value > limit
        return "MISS" if value > limit else "pass"

    @cached_property
    def targets(self) -> Table:
        return Table("Targets",
                     {"measure": 49, "Ringout": 18, "beside": 20, "target": 13, "result": 0})

    def target(self, what: str, value: float, unit: str, limit: float, peer: str = "") -> None:
        self.targets.row(what, number(value, unit), peer, f"≤ {number(limit, unit)}",
                         self.verdict(value, limit))
