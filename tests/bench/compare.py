"""Prints what Ringout's server costs, beside Teeworlds, DDNet and its own first release.
Started by scripts/bench."""
import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import rooms
import soak
from measurement import (BASELINE, BASELINE_BIN, HERE, ROOT, Figures, RunFailed, Setup, built,
                         output_of, require)
from report import Bench, Table, medians, number

LARGE_MAP = "colosseum"
ARENAS_AT_ONCE = 16
HEADLINE_RTT_MS = 60
UNITS = {"cpu_percent": "%", "down_bytes_s": " B/s", "up_bytes_s": " B/s"}


def large_arena(players: int, server: str = "Ringout") -> Setup:
    return Setup(server, players, map=LARGE_MAP, tick_times=True)


def print_ratio(bench: Bench, what: str, unit: str, ours: float, rival: str, theirs: float,
                limit: float) -> None:
    """`limit` is the largest share of the rival's figure that we allow ourselves."""
    bench.targets.row(what, f"{number(ours, unit)}, {ours / theirs:.3f} ×",
                      f"{rival} {number(theirs, unit)}", f"≤ {limit} ×",
                      bench.verdict(ours / theirs, limit))


def print_beside(bench: Bench, rival: str, players: int, cpu: float, down: float) -> list[Figures]:
    we, they = bench.measure(*(Setup(server, players, HEADLINE_RTT_MS)
                               for server in ("Ringout", rival)))
    for what, figure, limit in (("server CPU", "cpu_percent", cpu),
                                ("bytes to each client", "down_bytes_s", down)):
        print_ratio(bench, f"{what}, {players} players at {HEADLINE_RTT_MS} ms", UNITS[figure],
                    we[figure], rival, they[figure], limit)
    return [we, they]


def print_teeworlds(bench: Bench) -> None:
    """16 players, beside Teeworlds"""
    print_beside(bench, "Teeworlds", 16, cpu=0.25, down=0.6)


def print_ddnet(bench: Bench) -> None:
    """64 players, beside DDNet"""
    we, they = print_beside(bench, "DDNet", 64, cpu=0.11, down=0.2)
    bench.target("resident memory, 64 players", we["resident_mib"], " MiB", 10,
                 f"DDNet {number(they['resident_mib'], ' MiB')}")


def print_inputs(bench: Bench) -> None:
    """the bytes that a client sends, beside the first release"""
    we, they = bench.measure(*(Setup(server, 16, HEADLINE_RTT_MS)
                               for server in ("Ringout", BASELINE)))
    print_ratio(bench, f"bytes from each client, 16 players at {HEADLINE_RTT_MS} ms", " B/s",
                we["up_bytes_s"], BASELINE, they["up_bytes_s"], 0.65)


def print_full(bench: Bench) -> None:
    """256 players on the large map, beside the first release"""
    we, they = bench.measure(large_arena(256), large_arena(256, BASELINE))
    print_ratio(bench, "server CPU, 256 players", "%", we["cpu_percent"], BASELINE,
                they["cpu_percent"], 0.7)
    for what, figure, unit, limit in (("p99 tick, 256 players, at most", "tick_p99_ms", " ms", 5),
                                      ("bytes to each client, 256 players", "down_bytes_s", " B/s",
                                       12000)):
        bench.target(what, we[figure], unit, limit, f"{BASELINE} {number(they[figure], unit)}")


def print_empty(bench: Bench) -> None:
    """an empty server, beside DDNet's"""
    we, they = bench.measure(Setup("Ringout", 0), Setup("DDNet", 0))
    bench.target("CPU of an empty server", we["cpu_percent"], "%", 0.05,
                 f"DDNet {number(they['cpu_percent'], '%')}")


def step_times(program: Path) -> Figures:
    """The best times, as the medians swing by half with a virtual machine's neighbours."""
    rows = re.findall(r"^(spread out|one heap) +256 +\S+ +(\d+) x +(\d+) +[\d.]+ +([\d.]+)",
                      output_of(program), re.M)
    require({"bench_world did not print two layouts on two maps": len(rows) == 4})
    return {f"{layout}, {width} × {height} tiles": float(micros)
            for layout, width, height, micros in rows}


def print_step(bench: Bench) -> None:
    """world_step with 256 bodies, on a map and on one of 100 times the area"""
    programs = (built("bench_world"), BASELINE_BIN / "bench_world")
    runs = [[step_times(program) for program in programs] for _ in range(bench.runs)]
    we, they = (medians(list(results)) for results in zip(*runs))
    for case, micros in we.items():
        print_ratio(bench, f"step of 256 bodies, {case}", " µs", micros, BASELINE, they[case], 1.2)


def print_traffic(bench: Bench, title: str, setups: list[Setup]) -> None:
    table = Table(title, {"server": 7, "players": 0, "CPU": 6, "bytes to each client": 0,
                          "bytes from each client": 0})
    for setup, figures in zip(setups, bench.measure(*setups)):
        table.row(setup.server, setup.players,
                  *(number(figures[figure], unit) for figure, unit in UNITS.items()))


def print_rtt(bench: Bench) -> None:
    """bytes at a round trip of 100 ms"""
    print_traffic(bench, "At a round trip of 100 ms",
                  [Setup("Ringout", players, rtt_ms=100) for players in (16, 64)])


def print_lossy(bench: Bench) -> None:
    """bytes on a lossy link, beside the first release"""
    print_traffic(bench, "At a round trip of 100 ms, with ±20 ms and 5% of loss each way",
                  [Setup(server, 16, rtt_ms=100, jitter_ms=20, loss_percent=5)
                   for server in ("Ringout", BASELINE)])


def print_rate(bench: Bench) -> None:
    """the cost of 60 snapshots a second"""
    print_traffic(bench, "At 60 snapshots a second",
                  [Setup("Ringout", players, snapshot_every_tick=True) for players in (16, 64)])


def print_curve(bench: Bench) -> None:
    """the cost from 16 to 256 players on the large map"""
    table = Table(f"From 16 to 256 players, on {LARGE_MAP}",
                  {"players": 0, "CPU": 6, "mean tick": 0, "p99 tick, at most": 0,
                   "resident memory": 0, "bytes to each client": 0})
    setups = [large_arena(players) for players in (16, 32, 64, 128, 256)]
    for setup, figures in zip(setups, bench.measure(*setups)):
        table.row(setup.players, number(figures["cpu_percent"], "%"),
                  number(figures["tick_mean_ms"], " ms"), number(figures["tick_p99_ms"], " ms"),
                  number(figures["resident_mib"], " MiB"), number(figures["down_bytes_s"], " B/s"))


def print_arenas(bench: Bench) -> None:
    """how many servers of 16 players one core holds"""
    table = Table("Servers of 16 players on one core",
                  {"run at once": 0, "CPU of each": 0, "would fill the core": 0})
    [figures] = bench.measure(Setup("Ringout", 16, arenas=ARENAS_AT_ONCE))
    table.row(ARENAS_AT_ONCE, number(figures["cpu_percent"], "%"),
              int(100 / figures["cpu_percent"]))


def print_rooms(bench: Bench) -> None:
    """64 rooms of 8 players in one process, beside 64 processes"""
    runs: tuple[list[Figures], list[Figures]] = ([], [])
    for seed in range(1, bench.runs + 1):
        for results, measure in zip(runs, (rooms.measure_rooms, rooms.measure_processes)):
            with tempfile.TemporaryDirectory(prefix="ringout-bench-") as folder:
                results.append(measure(bench.seconds, seed, Path(folder)))
    one, many = map(medians, runs)
    table = Table(f"{rooms.ROOMS} rooms of {rooms.PLAYERS} players",
                  {"measure": 49, "one process": 16, f"{rooms.ROOMS} processes": 0, "target": 9,
                   "result": 0})
    ratio = one["cpu_percent"] / many["cpu_percent"]
    table.row("CPU", f"{number(one['cpu_percent'], '%')}, {ratio:.2f} ×",
              number(many["cpu_percent"], "%"), "≤ 0.6 ×", bench.verdict(ratio, 0.6))
    table.row("share of the full snapshot rate, worst player", f"{one['rate_share']:.1%}",
              f"{many['rate_share']:.1%}", "≥ 99%", bench.verdict(-one["rate_share"], -0.99))
    table.row("snapshots lost", number(one["loss_percent"], "%"), number(many["loss_percent"], "%"),
              "≤ 1%", bench.verdict(one["loss_percent"], 1))
    for what, figure in (("resident memory for each room", "room_mib"),
                         ("the same, with 7 bots on colosseum", "bots_room_mib")):
        table.row(what, number(one[figure], " MiB"), "", "≤ 0.5 MiB",
                  bench.verdict(one[figure], 0.5))
    table.row("ticks missed while rooms are made and maps change", number(one["missed_ticks"]), "",
              "0", bench.verdict(one["missed_ticks"], 0))


def print_flood(bench: Bench) -> None:
    """16 players under 20,000 junk datagrams a second; scripts/bench-flood has more options"""
    built("flood")
    print("\n## Under a flood\n")
    seconds = str(min(max(15, round(4 * bench.seconds)), 500))
    command = [sys.executable, "-B", str(HERE / "flood.py"), "--seconds", seconds]
    require({"it failed, or missed a target": subprocess.call(command) == 0})


def program_section(source: Path) -> Callable[[Bench], None]:
    def print_output(_: Bench) -> None:
        print(f"\n## {source.stem}\n\n```\n{output_of(built(source.stem)).rstrip()}\n```")

    print_output.__doc__ = f"the output of {source.relative_to(ROOT)}"
    return print_output


def print_soak(bench: Bench) -> None:
    """memory and descriptors under 64 players with churn; only when named"""
    with tempfile.TemporaryDirectory(prefix="ringout-soak-") as folder:
        result = soak.run(60 * bench.soak_minutes, Path(folder))
    table = Table(f"{bench.soak_minutes:g} minutes of 64 players, with {result.joins:,} joins",
                  {"peak in each quarter": 22, "1st": 6, "2nd": 6, "3rd": 6, "4th": 6,
                   "allowed growth after the 2nd": 0, "result": 0})
    size = len(result.samples) // 4
    for what, field, allowed in (("anonymous memory, KiB", "anonymous_kib", 128),
                                 ("allocated memory, KiB", "allocated_kib", 128),
                                 ("descriptors", "descriptors", 0)):
        values = [getattr(sample, field) for sample in result.samples]
        peaks = [max(values[start:start + size]) for start in range(0, 4 * size, size)]
        table.row(what, *peaks, allowed, bench.verdict(peaks[3] - peaks[1], allowed))


TARGETS = {"teeworlds": print_teeworlds, "ddnet": print_ddnet, "inputs": print_inputs,
           "full": print_full, "empty": print_empty, "step": print_step}
NEED_BASELINE = {"inputs", "full", "step", "lossy"}
SECTIONS: dict[str, Callable[[Bench], None]] = {
    **TARGETS, "rtt": print_rtt, "lossy": print_lossy, "rate": print_rate, "curve": print_curve,
    "arenas": print_arenas, "rooms": print_rooms, "flood": print_flood,
    **{source.stem.removeprefix("bench_"): program_section(source)
       for source in sorted(ROOT.glob("tests/*/bench_*.c"))},
    "soak": print_soak,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", formatter_class=argparse.RawDescriptionHelpFormatter,
        description=f"Measures the server beside Teeworlds, DDNet and Ringout {BASELINE}, in about "
                    "20 minutes.\nNeeds Debian, a git clone and a quiet machine. Exits with 1 if a "
                    "run fails or misses\na target.",
        epilog=f"sections:\n  {'targets':11}the next {len(TARGETS)}, which make one table\n"
               + "\n".join(f"  {name:11}{section.__doc__}" for name, section in SECTIONS.items()))
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="all but soak by default",
                        default=[name for name in SECTIONS if name != "soak"])
    parser.add_argument("--quick", action="store_true", help="1 run of 3 s, and 1 minute of soak")
    parser.add_argument("--seconds", type=float, help="each measured window (8)")
    parser.add_argument("--runs", type=int, help="runs to take the median of (3)")
    parser.add_argument("--soak-minutes", type=float, help="the soak's length (10)")
    parser.add_argument("--check-arguments", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--print-baseline", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_intermixed_args()
    for name in args.sections:
        if name not in {"targets", *SECTIONS}:
            parser.error(f"unknown section '{name}'; choose from targets, {', '.join(SECTIONS)}")
    if "targets" in args.sections:
        args.sections = [*args.sections, *TARGETS]
    for option, usual, quick, most in (("seconds", 8, 3, 600), ("runs", 3, 1, 99),
                                       ("soak_minutes", 10, 1, 1440)):
        if getattr(args, option) is None:
            setattr(args, option, quick if args.quick else usual)
        if not 1 <= getattr(args, option) <= most:
            parser.error(f"--{option.replace('_', '-')} must be from 1 to {most}")
    return args


def print_conditions(bench: Bench) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
          f"load average {os.getloadavg()[0]:.2f} at the start.")
    runs = f"the median of {bench.runs} runs" if bench.runs > 1 else "one run"
    print(f"A server's cost is {runs} of {bench.seconds:g} s. CPU is a share of one core, and "
          "bytes are UDP payload.")


def main() -> int:
    args = parse_arguments()
    if args.print_baseline and NEED_BASELINE & {*args.sections}:
        print(BASELINE)
    if args.check_arguments or args.print_baseline:
        return 0
    bench = Bench(args.seconds, args.runs, args.soak_minutes)
    print_conditions(bench)
    for name, section in SECTIONS.items():
        try:
            if name in args.sections:
                section(bench)
        except RunFailed as failure:
            bench.problems.append(f"the section {name} failed: {failure}")
    for problem in bench.problems:
        print(f"bench: {problem}", file=sys.stderr)
    return int(bool(bench.problems or bench.misses))


if __name__ == "__main__":
    sys.exit(main())
