# shellcheck shell=bash
# Builds the libraries of a download statically, from Debian's source packages, so that a player
# needs none of them. Each is built once for each source version and recipe, and kept in the cache.

CACHE=${RINGOUT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ringout}

# Prints the address of the Debian archive that this machine uses.
debian_archive() {
    local uri
    # shellcheck disable=SC2016
    uri=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    [ -n "$uri" ] || fail "this needs Debian 12, with its package lists up to date"
    echo "$uri"
}

# source_apt SUITE ARGUMENT... runs apt-get on a list of its own, and leaves the system's as it is.
source_apt() {
    local state=$CACHE/apt/$1
    shift
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

update_source_lists() {
    local suite state archive
    archive=$(debian_archive)
    for suite in bookworm trixie; do
        state=$CACHE/apt/$suite
        mkdir -p "$state"/{lists,cache/archives}/partial
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $suite main" \
            >"$state/sources.list"
        source_apt $suite update || fail "could not read Debian's list of sources for $suite"
    done
}

# fetch_source SUITE PACKAGE prints the path of its .dsc file, or fails.
fetch_source() (
    mkdir -p "$CACHE/sources/$1/$2"
    cd "$CACHE/sources/$1/$2" || exit
    source_apt "$1" source --download-only "$2" >&2 || exit
    find "$PWD" -name '*.dsc' | sort --version-sort | tail -n 1
)

# The recipes run in the unpacked source, with SYSTEM, PREFIX and TOOLCHAIN set.

with_cmake() {
    local source=$1
    shift
    cmake -G Ninja -S "$source" -B _build --toolchain "$TOOLCHAIN" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_INSTALL_PREFIX="$PREFIX" \
        -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build _build --parallel "$JOBS" --target install
}

with_autotools() {
    autoreconf --force --install
    ./configure --host="$HOST_TRIPLE" --prefix="$PREFIX" --disable-shared CC="$COMPILER" CFLAGS=-O2 "$@"
}

recipe_zlib() {
    CC=$COMPILER CFLAGS=-O2 ./configure --static --prefix="$PREFIX"
    make -j "$JOBS" install
}

recipe_enet() {
    with_cmake .
    mv "$PREFIX"/lib/static/libenet.a "$PREFIX/lib"
}

recipe_libsodium() {
    with_autotools
    make -j "$JOBS" -C src install
}

recipe_utf8proc() {
    with_cmake .
}

recipe_jansson() {
    with_cmake . -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON
}

recipe_expat() {
    # Debian's patches test that this is 1.
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat/expat_config.h.cmake
    with_cmake expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF -DEXPAT_SHARED_LIBS=OFF
}

recipe_libzstd() {
    with_cmake build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED,TESTS}=OFF \
        -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}

recipe_libevent() {
    with_cmake . -DEVENT__LIBRARY_TYPE=STATIC \
        -DEVENT__DISABLE_{OPENSSL,BENCHMARK,TESTS,REGRESS,SAMPLES}=ON
}

recipe_miniupnpc() {
    with_cmake . -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
}

recipe_openssl() {
    local target=linux-x86_64 tools=()
    [ "$SYSTEM" != windows ] || target=mingw64 tools=("RC=$HOST_TRIPLE-windres")
    # It reads no configuration, as the player's would be for another version.
    ./Configure $target --prefix="$PREFIX" --libdir=lib CC="$COMPILER" CFLAGS=-O2 "${tools[@]}" \
        no-{shared,module,dso,engine,tests,legacy,autoload-config,comp,cms,cmp,ct,ts,srp,ui-console} \
        no-{aria,bf,camellia,cast,idea,mdc2,rc2,rc4,seed,sm2,sm3,sm4,whirlpool,ec2m}
    make -j "$JOBS" install_dev
}

recipe_wslay() {
    with_autotools
    make -j "$JOBS" -C lib install
}

# On Linux, SDL opens the player's own libraries for X11, Wayland and sound when it runs.
recipe_libsdl2() {
    with_cmake . -DSDL_{SHARED,TEST,JACK,SNDIO,NAS,LIBSAMPLERATE,KMSDRM}=OFF -DSDL_STATIC=ON
}

recipe_freetype() {
    with_cmake . -DFT_REQUIRE_ZLIB=ON -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
}

# It reads the player's own configuration, and so finds the player's fonts.
recipe_fontconfig() {
    with_autotools --sysconfdir=/etc --localstatedir=/var --datadir=/usr/share --disable-{docs,nls} \
        --with-expat="$PREFIX"
    make -j "$JOBS" -C src install
    make -C fontconfig install
}

recipe_libsdl2-ttf() {
    with_cmake . -DSDL2TTF_{VENDORED,SAMPLES,HARFBUZZ}=OFF
}

recipe_libsdl2-image() {
    with_cmake . -DSDL2IMAGE_{VENDORED,SAMPLES,TESTS,AVIF,JXL,TIF,WEBP}=OFF -DSDL2IMAGE_BACKEND_STB=ON
}

recipe_libsdl2-mixer() {
    with_cmake . -DSDL2MIXER_{VENDORED,SAMPLES,FLAC,MOD,MP3,MIDI,OPUS,VORBIS,CMD}=OFF
}

# build_library DSC PACKAGE
build_library() {
    local dsc=$1 name=$2 stamp=$PREFIX/stamps/$2 log=$PREFIX/$2.log work=$PREFIX/work wanted
    wanted=$(basename "$dsc" && declare -f "recipe_$name" with_cmake with_autotools && cat "$TOOLCHAIN")
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    say "building $(basename "$dsc" .dsc) for $SYSTEM"
    rm -rf "$work"
    # As a job, because bash ignores `set -e` in a command whose status is tested.
    (
        dpkg-source --extract --no-check --no-copy "$dsc" "$work"
        cd "$work" || exit
        "recipe_$name"
        install -D --mode 644 debian/copyright "$PREFIX/licenses/$name/copyright"
        basename "$dsc" .dsc >"$PREFIX/licenses/$name/version"
    ) >"$log" 2>&1 &
    wait $! || { tail -n 30 "$log" >&2 && fail "$name did not build for $SYSTEM: see $log"; }
    rm -rf "$work"
    mkdir -p "$PREFIX/stamps"
    echo "$wanted" >"$stamp"
}

# need_library SUITE PACKAGE
need_library() {
    local dsc
    dsc=$(fetch_source "$1" "$2") ||
        fail "the source package $2 of Debian $1 cannot be had from this machine's mirror, and" \
            "the download for $SYSTEM needs it. A new version can be listed before it is there:" \
            "try later, or use another mirror."
    build_library "$dsc" "$2"
}

# Only the browser's fallback for networks without UDP needs wslay, so a download can do without.
want_wslay() {
    local dsc
    if dsc=$(fetch_source bookworm wslay 2>/dev/null); then
        build_library "$dsc" wslay
    elif [ "$SYSTEM" = linux ]; then
        # Debian's own shared library needs nothing of a newer glibc.
        cp -R /usr/include/wslay "$PREFIX/include"
        cp -L /usr/lib/"$HOST_TRIPLE"/libwslay.so{,.1} "$PREFIX/lib"
        install -D --mode 644 --target-directory "$PREFIX/licenses/wslay" /usr/share/doc/libwslay-dev/copyright
    else
        say "WARNING: the source package wslay cannot be had from this machine's mirror. A server" \
            "from this download takes browsers over WebRTC only, with no WebSocket to fall back on."
    fi
}

use_windows_toolchain() {
    HOST_TRIPLE=x86_64-w64-mingw32
    COMPILER=$HOST_TRIPLE-gcc
    export PKG_CONFIG_LIBDIR=$PREFIX/lib/pkgconfig
    cat >"$TOOLCHAIN" <<END
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER $HOST_TRIPLE-gcc)
set(CMAKE_CXX_COMPILER $HOST_TRIPLE-g++)
set(CMAKE_RC_COMPILER $HOST_TRIPLE-windres)
set(CMAKE_FIND_ROOT_PATH "$PREFIX" /usr/$HOST_TRIPLE)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
END
}

# A program runs on the glibc that it was linked with, and on any later one. So the compiler gets
# an old one, and this system's headers only for what that lacks, such as those of X11. SDL probes
# this system's X11 libraries too, which want a newer glibc, so their needs must not fail a link.
use_linux_toolchain() {
    local sysroot=$CACHE/glibc-2.28/x86_64-conda-linux-gnu/sysroot
    [ -d "$sysroot" ] || from_conda_forge "$CACHE/glibc-2.28" sysroot_linux-64=2.28
    HOST_TRIPLE=x86_64-linux-gnu
    COMPILER=$PREFIX/cc
    export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig
    cat >"$COMPILER" <<END
#!/bin/sh
exec gcc --sysroot="$sysroot" -B"$sysroot/usr/lib64" -L"$sysroot/usr/lib64" -L"$sysroot/lib64" \\
    -idirafter /usr/include -idirafter /usr/include/$HOST_TRIPLE -L/usr/lib/$HOST_TRIPLE -fPIC \\
    -Wl,--allow-shlib-undefined "\$@"
END
    chmod +x "$COMPILER"
    cat >"$TOOLCHAIN" <<END
set(CMAKE_C_COMPILER "$COMPILER")
set(CMAKE_LIBRARY_ARCHITECTURE $HOST_TRIPLE)
set(CMAKE_PREFIX_PATH "$PREFIX")
END
}

# build_libraries windows|linux sets PREFIX, where they are, and TOOLCHAIN, a file for CMake.
build_libraries() {
    SYSTEM=$1
    PREFIX=$CACHE/$SYSTEM
    TOOLCHAIN=$PREFIX/toolchain.cmake
    mkdir -p "$PREFIX"
    "use_${SYSTEM}_toolchain"
    update_source_lists

    # The source of Debian 12's own ENet is not on every mirror.
    need_library trixie enet
    local name
    for name in zlib libsodium utf8proc jansson expat libzstd libevent miniupnpc openssl libsdl2 \
        freetype libsdl2-{ttf,image,mixer}; do
        need_library bookworm "$name"
    done
    [ "$SYSTEM" != linux ] || need_library bookworm fontconfig
    want_wslay
}
