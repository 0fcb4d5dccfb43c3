"""Checks that some libraries call nothing outside themselves but an allowed list of functions.

The netcode and the host are handed their time, their transport and their sink for replays. That is
what lets them run on a virtual clock, and on a platform that has no threads, files or sockets.
Every object file counts here, whether or not a program happens to pull it in.

Usage: check_symbols.py NM LIBRARY...
"""
import re
import subprocess
import sys
from pathlib import Path

ALLOWED = re.compile(r"""
    # The C library's memory, text and arithmetic.
    malloc | calloc | realloc | free | qsort | bsearch | abort | __assert_fail | __errno_location
  | mem(chr|cmp|cpy|move|set) | bcmp | str(n?cmp|n?len|r?chr|c?spn|str|pbrk|n?cpy)
  | (__isoc23_)?strto(l|ll) | v?snprintf | to(lower|upper) | __ctype_\w+_loc
  | l?l?abs | (fabs|fmin|fmax|hypot|sqrt|round|ceil|floor)f?
    # Addresses to and from text, which needs no socket.
  | inet_ntop | inet_pton
    # Unicode, hashes, and the random bytes of a client's token.
  | utf8proc_\w+ | crypto_hash_sha256 | sodium_(init|memcmp) | randombytes_buf
    # The proof of a player's key, and the text of an id.
  | crypto_auth_hmacsha256 | crypto_sign_(seed_keypair|detached|verify_detached)
  | sodium_(memzero|bin2hex|hex2bin)
    # What compilers add for hardening, sanitizers and coverage.
  | _GLOBAL_OFFSET_TABLE_ | __stack_chk_\w+ | __(mem\w+|str\w+|v?snprintf)_chk
  | __(popcount|ctz|clz)[sd]i2 | __(asan|ubsan|sanitizer|sancov|gcov)_\w+
  | __(start|stop)_(__sancov_\w+|asan_globals)
""", re.VERBOSE)


def symbols(nm: str, library: str, which: str) -> set[str]:
    listing = subprocess.run([nm, "--portability", "--extern-only", which, library],
                             check=True, capture_output=True, text=True).stdout
    return {line.split()[0] for line in listing.splitlines() if line and not line.endswith(":")}


def faults(nm: str, libraries: list[str]) -> list[str]:
    defined = {name for library in libraries for name in symbols(nm, library, "--defined-only")}
    found = [f"no library defines {name}" for name in ("client_update", "host_update")
             if name not in defined]
    for library in libraries:
        outside = symbols(nm, library, "--undefined-only") - defined
        found += [f"{Path(library).name} uses {name}, which is not on the allowed list"
                  for name in sorted(outside) if not ALLOWED.fullmatch(name)]
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults(sys.argv[1], sys.argv[2:])) or 0)
