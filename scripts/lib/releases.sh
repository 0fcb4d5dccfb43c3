# shellcheck shell=bash
# Builds past releases from git history. Sourced after common.sh.

# Prints "VERSION COMMIT" for each release, oldest first.
list_releases() {
    grep '^[^#]' "$ROOT/tests/compatibility/releases.txt"
}

# build_release VERSION FOLDER TARGETS [CMAKE_OPTION]...
# Leaves the release's files in FOLDER and its programs in FOLDER/bin, unless FOLDER exists.
# TARGETS are separated by spaces.
build_release() (
    local version=$1 kept=$2 targets commit
    [ ! -d "$kept" ] || return 0
    read -ra targets <<<"$3"
    shift 3
    commit=$(list_releases | awk -v version="$version" '$1 == version { print $2 }')
    git -C "$ROOT" cat-file -e "$commit^{commit}" 2>/dev/null ||
        fail "release $version is commit $commit, which is not in this copy's history." \
            "Use a git clone; if it is a shallow one, run 'git fetch --unshallow'."
    say "building release $version"
    mkdir -p "$(dirname "$kept")"
    scratch=$(mktemp -d "$kept.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    git -C "$ROOT" archive "$commit" | tar -x -C "$scratch"
    cmake --log-level=WARNING -G Ninja -S "$scratch" -B "$scratch/build" \
        -DCMAKE_BUILD_TYPE=Release "$@" >/dev/null
    cmake --build "$scratch/build" --parallel "$JOBS" --target "${targets[@]}"
    mv "$scratch/build/bin" "$scratch"
    [ ! -d "$scratch/build/tests/bin" ] || cp -R "$scratch/build/tests/bin" "$scratch"
    rm -rf "$scratch/build"
    # The folder gets its name last, so that an interrupted build is never taken for a whole one.
    mv -T "$scratch" "$kept"
)
