"""Holds the C files named as arguments to the table of parts in docs/architecture.md.

The table is the only list of what may use what, so the page and this check cannot disagree.
"""
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

PAGE = Path("docs/architecture.md")
ROW = re.compile(r"\| `((?:common|server|client)[\w/]*)` \|.*\|(.*)\|(.*)\|")

# The table's name for each library, and how its headers begin.
LIBRARIES: dict[str, str | tuple[str, ...]] = {
    "ENet": "enet/",
    "Expat": "expat",
    "Fontconfig": "fontconfig/",
    "Jansson": "jansson",
    "libevent": "event2/",
    "libsodium": "sodium",
    "miniupnpc": "miniupnpc/",
    "OpenSSL": "openssl/",
    "SDL2": "SDL",
    "socket headers": ("arpa/inet.h", "sys/socket.h", "ws2tcpip.h"),
    "utf8proc": "utf8proc",
    "wslay": "wslay/",
    "zlib": "zlib",
    "Zstandard": "zstd",
}
# Any other header, but for the parts of the C library that only compute, is the system's.
SYSTEM = "the system"
PURE_HEADER = re.compile(
    r"(assert|ctype|errno|float|inttypes|limits|math|std(align|arg|bool|def|int|io|lib)|string)\.h")
SYSTEM_CALL = re.compile(
    r"(?<![\w.>])(time|clock|s?rand|random|fopen|freopen|getenv|rename|system)\(")

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.+?)[>"]', re.MULTILINE)
COMMENT_OR_TEXT = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
# clang-format starts every definition in the first column.
DEFINITION = re.compile(
    r"^(?!typedef|extern)(static )?[A-Za-z][\w *]*?\b(\w+)(?:\([^;{}]*\) \{|(?:\[\w*\])* =)",
    re.MULTILINE)
# A member's name is no use of a function that has the same name.
USE = re.compile(r"(?<![\w.])(?<!->)([A-Za-z_]\w*)")


@dataclass
class Part:
    uses: set[str]
    libraries: set[str]


def include_name(folder: Path) -> str:
    """What includes and the table call a folder: common/net/udp is net/udp."""
    return "/".join(folder.parts[1:]) or folder.name


def read_table() -> dict[str, Part]:
    rows = (ROW.fullmatch(line) for line in PAGE.read_text(encoding="utf-8").splitlines())
    return {
        include_name(Path(row[1])): Part(
            uses=set(re.findall(r"`(.+?)`", row[2])),
            libraries={name.strip() for name in row[3].split(",")} - {""})
        for row in rows if row
    }


def reach(table: dict[str, Part], name: str) -> set[str]:
    """A folder, the folders that it may use, and those that they may use."""
    reached: set[str] = set()
    found = {name}
    while found:
        reached |= found
        found = {used for known in found & table.keys() for used in table[known].uses} - reached
    return reached


def library_of(header: str) -> str | None:
    if PURE_HEADER.fullmatch(header):
        return None
    return next((name for name, start in LIBRARIES.items() if header.startswith(start)), SYSTEM)


def needs(text: str) -> Iterator[tuple[str, str]]:
    """Each folder or library that a file needs, with the words that show it."""
    for bracket, header in INCLUDE.findall(text):
        if bracket == '"' and not header.startswith("embedded/"):
            yield str(Path(header).parent), header
        elif bracket == "<" and (library := library_of(header)):
            yield library, header
    for call in SYSTEM_CALL.findall(COMMENT_OR_TEXT.sub("", text)):
        yield SYSTEM, f"{call}()"


def layer_faults(table: dict[str, Part], files: dict[Path, str]) -> Iterator[str]:
    needed: dict[str, set[str]] = {}
    for path, text in files.items():
        name = include_name(path.parent)
        if name not in table:
            yield f"{path}: {path.parent} has no row in {PAGE}"
            continue
        allowed = reach(table, name) | table[name].libraries
        needed.setdefault(name, set())
        for need, sign in needs(text):
            needed[name].add(need)
            if need not in allowed:
                yield f"{path}: {name} may not use {need} ({sign}); see {PAGE}"
    for name, part in table.items():
        if name not in needed:
            yield f"{PAGE}: {name} has a row, but no C file"
        for idle in sorted((part.uses | part.libraries) - needed.get(name, set())):
            yield f"{PAGE}: {name} is allowed {idle}, which it does not use"


def module_arrows(files: dict[Path, str]) -> dict[str, set[str]]:
    """What each module, a header with its source, includes or calls in its own folder."""
    code = {path: COMMENT_OR_TEXT.sub("", text) for path, text in files.items()}
    defined = {path: DEFINITION.findall(text) for path, text in code.items()}
    owners: dict[tuple[Path, str], set[Path]] = {}
    for path, definitions in defined.items():
        for static, name in definitions:
            if not static:
                owners.setdefault((path.parent, name), set()).add(path)

    arrows: dict[str, set[str]] = {}
    for path, text in files.items():
        targets = {path.with_name(Path(header).name) for _, header in INCLUDE.findall(text)
                   if str(Path(header).parent) == include_name(path.parent)}
        for name in set(USE.findall(code[path])) - {name for _, name in defined[path]}:
            # A header that declares a function does not call it.
            if path.suffix == ".c":
                targets |= owners.get((path.parent, name), set())
        module = str(path.with_suffix(""))
        arrows.setdefault(module, set()).update(str(target.with_suffix("")) for target in targets)
        arrows[module].discard(module)
    return arrows


def circles(arrows: dict[str, set[str]]) -> Iterator[str]:
    """Cuts each circle that it finds, so as to find the next."""
    while True:
        try:
            TopologicalSorter(arrows).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            yield "a circle: " + " -> ".join(circle)
            arrows[circle[0]] = arrows[circle[0]] - {circle[1]}


def faults(paths: list[Path]) -> Iterator[str]:
    table = read_table()
    files = {path: path.read_text(encoding="utf-8") for path in paths}
    yield from layer_faults(table, files)
    yield from circles({name: part.uses for name, part in table.items()})
    yield from circles(module_arrows(files))


if __name__ == "__main__":
    sys.exit("\n".join(faults([Path(name) for name in sys.argv[1:]])) or 0)
