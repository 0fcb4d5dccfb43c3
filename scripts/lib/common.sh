# shellcheck shell=bash
# Sourced by every script: messages, --help and --version, installing and building.
# Written for bash 3.2, which macOS has.

set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
SCRIPT=$(basename "$0")
VERSION=$(sed -n 's/^project(ringout VERSION \([0-9.]*\).*/\1/p' "$ROOT/CMakeLists.txt")
JOBS=$(getconf _NPROCESSORS_ONLN)
# Tools that the scripts fetch for themselves, without changing the system.
TOOLS=$ROOT/build/tools
export PACKAGES=$ROOT/build/packages
PATH=$PATH:/usr/sbin:/sbin:/usr/games:$TOOLS/bin:$TOOLS/node_modules/.bin

say() {
    echo "$SCRIPT: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

wrong_call() {
    say "$* (see --help)"
    exit 2
}

# A script's help is the comment at its top.
answer_help_and_version() {
    case ${1-} in
    -h | --help) sed -n '1d; /^#/!q; s/^# \{0,1\}//p' "$0" ;;
    --version) echo "ringout $VERSION" ;;
    *) return 0 ;;
    esac
    exit 0
}

take_no_arguments() {
    answer_help_and_version "$@"
    [ $# -eq 0 ] || wrong_call "unknown argument '$1'"
}

have() {
    command -v "$1" >/dev/null
}

# configure PRESET [CMAKE_OPTION]...
configure() {
    # The variable, unlike -G, yields to the generator of a folder that is already configured.
    (cd "$ROOT" && CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake --log-level=WARNING --preset "$@") \
        >/dev/null
}

# compile PRESET [TARGET]...
compile() {
    local folder=$ROOT/build/$1
    shift
    cmake --build "$folder" --parallel "$JOBS" --target "${@:-all}"
}

# write_checksums FOLDER
write_checksums() (
    cd "$1" || exit
    if have sha256sum; then sha256sum ringout*; else shasum -a 256 ringout*; fi >SHA256SUMS
)

# Runs a command in a new network namespace that has only loopback. Linux only.
in_private_network() {
    local flags=-n
    [ "$(id -u)" -eq 0 ] || flags=-rn
    unshare $flags sh -c 'ip link set lo up && exec "$@"' - "$@"
}

# shellcheck source=scripts/lib/install.sh
. "$ROOT/scripts/lib/install.sh"
