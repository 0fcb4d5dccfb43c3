"""Checks that the C files named as arguments include and call only what their layer may."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

COMMON = {"base", "sim", "maps", "game", "wire", "net"}
DESKTOP = COMMON | {"core", "view", "audio", "input", "ui"}

# The folders whose headers each folder may include, besides its own.
USES: dict[str, set[str]] = {
    "common/base": set(),
    "common/sim": set(),
    "common/maps": {"base", "sim"},
    "common/game": {"base", "sim", "maps"},
    "common/scenario": {"base", "sim", "maps"},
    "common/wire": {"base", "sim", "maps", "game"},
    "common/net": {"base", "sim", "wire"},
    "server/main.c": {"base", "ops"},
    "server/host": COMMON,
    "common/import": {"base", "sim", "maps"},
    "server/ops": COMMON | {"host", "import"},
    "client/netcode": COMMON,
    "client/swarm": COMMON | {"core"},
    "client/view": COMMON | {"core"},
    "client/audio": COMMON | {"core"},
    "client/input": COMMON | {"core"},
    "client/ui": DESKTOP,
    "client/app": DESKTOP | {"host", "import"},
}
WITH_SDL = {"client/view", "client/audio", "client/input", "client/ui", "client/app"}
WITH_ENET = {"common/net"}
# These take time, seeds and bytes as arguments, so that tests can replay them.
PURE = {"common/sim", "common/game", "common/wire"}

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')
OUTSIDE_HEADER = re.compile(r"(time|unistd|windows|pthread|threads|base/os)\.h|sys/")
OUTSIDE_CALL = re.compile(
    r"(?<![\w.>])(time|clock|clock_gettime|s?rand|random|randombytes_\w+|os_\w+)\(")


def include_fault(folder: str, header: str, is_ours: bool) -> str | None:
    layer, slash, _ = header.partition("/")
    if is_ours and slash and layer not in USES[folder] | {Path(folder).name, "embedded"}:
        return f"{folder} may not use {layer}"
    if header.startswith("SDL") and folder not in WITH_SDL:
        return f"{folder} may not use SDL"
    if layer == "enet" and folder not in WITH_ENET:
        return f"{folder} may not use ENet"
    if folder in PURE and OUTSIDE_HEADER.match(header):
        return f"{folder} may not reach the outside world through {header}"
    return None


def line_fault(folder: str, line: str) -> str | None:
    if include := INCLUDE.match(line):
        return include_fault(folder, include[2], is_ours=include[1] == '"')
    if folder in PURE and (call := OUTSIDE_CALL.search(line)):
        return f"{folder} may not reach the outside world through {call[1]}()"
    return None


def faults(path: Path) -> Iterator[str]:
    folder = "/".join(path.parts[:2])
    if folder not in USES:
        yield f"{path}: {folder} has no row in {Path(__file__).name}"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if fault := line_fault(folder, line):
            yield f"{path}:{number}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in faults(Path(name))) or 0)
