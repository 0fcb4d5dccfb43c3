# shellcheck shell=bash
# Configures a folder in which the sources can be compiled for another system, but not linked.

# Copies the libraries' headers, and only those, so that no header of glibc is found by mistake.
gather_headers() {
    local into=$1
    rm -rf "$into"
    mkdir -p "$into"
    (cd /usr/include && cp -RLp enet sodium sodium.h utf8proc.h jansson*.h expat*.h zlib.h zconf.h \
        zstd*.h event2 miniupnpc openssl wslay SDL2 fontconfig "$into")
    cp -p /usr/include/"$(cc -print-multiarch)"/openssl/*.h "$into/openssl"
    echo '#include <_real_SDL_config.h>' >"$into/SDL2/SDL_config.h"
    sed -E '/define (HAVE_(ALLOCA|ICONV|STRINGS)_H|SDL_VIDEO_DRIVER_|SDL_THREAD_PTHREAD)/d' \
        /usr/include/*/SDL2/_real_SDL_config.h >"$into/SDL2/_real_SDL_config.h"
}

# configure_without_linking SYSTEM [CMAKE_OPTION]... uses the headers in build/SYSTEM/headers.
configure_without_linking() {
    local folder=$ROOT/build/$1 name options=()
    shift
    while read -r name; do
        options+=("-D${name}_LIBRARY=$folder/headers/never-linked.a")
    done < <(echo sdl_main &&
        sed -n 's/^ *ringout_dependency(\([a-z0-9_]*\) .*/\1/p' "$ROOT/scripts/cmake/Dependencies.cmake")
    touch "$folder/headers/never-linked.a"
    configure release -B "$folder" --no-warn-unused-cli "${options[@]}" "$@" \
        -DCMAKE_INCLUDE_PATH="$folder/headers" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
        -DCMAKE_C_FLAGS_RELEASE=-O0 -DRINGOUT_PAGE=OFF -DRINGOUT_TESTS=OFF -DRINGOUT_WERROR=ON
}

configure_for_windows() {
    local into=$ROOT/build/windows/headers
    gather_headers "$into"
    sed -E '/define EVENT__HAVE_(SYS_SOCKET|SYS_UIO|NETDB|NETINET_IN)_H/d' \
        /usr/include/event2/event-config.h >"$into/event2/event-config.h"
    configure_without_linking windows -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
}

# compile_objects SYSTEM prints how many files it compiled.
compile_objects() {
    local folder=$ROOT/build/$1 objects
    mapfile -t objects < <(ninja -C "$folder" -t targets all | sed -En 's/(\.c\.o(bj)?): .*/\1/p')
    [ ${#objects[@]} -gt 0 ] || fail "found nothing to compile"
    ninja -C "$folder" -j "$JOBS" -k 0 --quiet "${objects[@]}" >&2 || exit
    echo ${#objects[@]}
}
