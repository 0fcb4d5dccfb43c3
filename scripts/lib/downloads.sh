# shellcheck shell=bash
# Makes each download in build/packages. Part of scripts/package.

# shellcheck source=scripts/lib/containers.sh
. "$ROOT/scripts/lib/containers.sh"
# shellcheck source=scripts/lib/libraries.sh
. "$ROOT/scripts/lib/libraries.sh"

PROGRAMS=(ringout ringout-server ringout-swarm ringout-sim)

# begin_download NAME sets FOLDER, in which the download is laid out, with our own licences.
begin_download() {
    FOLDER=$ROOT/build/downloads/$1
    rm -rf "$FOLDER"
    mkdir -p "$FOLDER/licenses" "$PACKAGES"
    cp "$ROOT/LICENSE" "$ROOT/NOTICES.md" "$FOLDER/licenses"
}

# add_debian_licenses PACKAGE... is for what comes from this system, and not from a source package.
add_debian_licenses() {
    local package
    for package in "$@"; do
        install -D --mode 644 --target-directory "$FOLDER/licenses/$package" \
            "/usr/share/doc/$package/copyright"
    done
    # Debian's copyright files refer to these for the full texts.
    cp -RL /usr/share/common-licenses "$FOLDER/licenses"
}

pack_zip() (
    cd "$FOLDER/.." || exit
    rm -f "$PACKAGES/${FOLDER##*/}.zip"
    zip -q -9 -r -X "$PACKAGES/${FOLDER##*/}.zip" "${FOLDER##*/}"
)

# build_static windows|linux builds the programs into build/static-SYSTEM/bin.
build_static() {
    install_missing server client page download
    build_libraries "$1"
    configure release -B "$ROOT/build/static-$1" --toolchain "$TOOLCHAIN" -DRINGOUT_STATIC=ON \
        -DRINGOUT_TESTS=OFF -DRINGOUT_WERROR=ON -DCMAKE_EXE_LINKER_FLAGS=-s \
        -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH=\$ORIGIN/lib
    compile "static-$1" "${PROGRAMS[@]}"
}

# What the page holds of others' work. Every server has the page built in.
add_page_licenses() {
    add_debian_licenses fonts-comfortaa wasi-libc libclang-rt-14-dev-wasm32
}

make_windows() (
    install_missing windows
    build_static windows
    begin_download "ringout-$VERSION-windows-x86_64"
    for program in "${PROGRAMS[@]}"; do cp "$ROOT/build/static-windows/bin/$program.exe" "$FOLDER"; done
    sed 's/$/\r/' "$ROOT/scripts/packaging/README.txt" >"$FOLDER/README.txt"
    cp -R "$PREFIX"/licenses/* "$FOLDER/licenses"
    add_debian_licenses mingw-w64-common gcc-mingw-w64-base
    add_page_licenses
    pack_zip
)

make_linux() (
    build_static linux
    begin_download "ringout-$VERSION-linux-x86_64-portable"
    for program in "${PROGRAMS[@]}"; do cp "$ROOT/build/static-linux/bin/$program" "$FOLDER"; done
    find "$PREFIX/lib" -name '*.so.*' -exec install -D --target-directory "$FOLDER/lib" {} +
    cp "$ROOT"/scripts/packaging/{README.txt,ringout.svg} "$FOLDER"
    cp -R "$PREFIX"/licenses/* "$FOLDER/licenses"
    add_page_licenses
    tar --create --gzip --owner 0 --group 0 --file "$PACKAGES/${FOLDER##*/}.tar.gz" \
        --directory "$FOLDER/.." "${FOLDER##*/}"
)

make_page() (
    install_missing server page download
    configure server
    compile server page
    begin_download "ringout-$VERSION-page"
    cp -R "$ROOT"/build/server/page/* "$FOLDER"
    add_page_licenses
    pack_zip
)

# build_arm64_image TAG compiles in the Dockerfile's first stage, on this processor, and gives the
# files to its last stage, which runs nothing. So no emulation is needed.
build_arm64_image() {
    local builder=localhost/ringout-arm64-builder context=$ROOT/build/downloads/arm64 container
    build_image $builder "$ROOT/docker/Dockerfile" "$ROOT" --target build --build-arg CROSS=arm64
    rm -rf "$context"
    mkdir -p "$context"
    container=$(engine create --pull=never $builder true)
    engine cp "$container:/image" "$context/image"
    engine rm "$container" >/dev/null
    sed -n '/^FROM scratch/,$ {s|--from=build /||; p}' "$ROOT/docker/Dockerfile" >"$context/Dockerfile"
    build_image "$1" "$context/Dockerfile" "$context" --platform linux/arm64
}

# Each is an archive for `docker load`. It is not compressed, as podman 4.3 then cannot load it.
make_images() (
    prepare_containers
    mkdir -p "$PACKAGES"
    tag=localhost/ringout-server:$VERSION
    build_image "$tag-amd64" "$ROOT/docker/Dockerfile" "$ROOT"
    build_arm64_image "$tag-arm64"
    for architecture in amd64 arm64; do
        engine save --quiet "$tag-$architecture" \
            >"$PACKAGES/ringout-server-$VERSION-image-$architecture.tar"
    done
)

# Prints the Homebrew formula of each library that was copied into the app.
bundled_formulae() {
    local library
    for library in "$1"/*.dylib; do
        find "$(brew --cellar)" -name "${library##*/}" | sed "s|^$(brew --cellar)/||; s|/.*||"
    done | sort -u
}

make_macos() (
    [ "$(uname)" = Darwin ] || fail "the macOS app can only be made on a Mac"
    "$ROOT/scripts/build"
    install_missing app
    begin_download "ringout-$VERSION-macos-$(uname -m)"
    contents=$FOLDER/Ringout.app/Contents
    mkdir -p "$contents"/{MacOS,Frameworks,Resources} "$FOLDER/icon.iconset"
    sed "s/@VERSION@/$VERSION/" "$ROOT/scripts/packaging/macos/Info.plist" >"$contents/Info.plist"
    for size in 32 128 512; do
        rsvg-convert --width $size --output "$FOLDER/icon.iconset/icon_${size}x$size.png" \
            "$ROOT/scripts/packaging/ringout.svg"
    done
    iconutil --convert icns --output "$contents/Resources/ringout.icns" "$FOLDER/icon.iconset"
    rm -r "$FOLDER/icon.iconset"

    fix=()
    for program in "${PROGRAMS[@]}"; do
        cp "$ROOT/build/release/bin/$program" "$contents/MacOS"
        fix+=(--fix-file "$contents/MacOS/$program")
    done
    dylibbundler --bundle-deps --overwrite-files --dest-dir "$contents/Frameworks" \
        --install-path @executable_path/../Frameworks "${fix[@]}" </dev/null
    # Where Homebrew's SDL2 is sdl2-compat, it opens SDL3 from its own folder when it runs.
    if brew list sdl2-compat >/dev/null 2>&1; then
        install -m 644 "$(brew --prefix sdl3)/lib/libSDL3.dylib" "$contents/Frameworks"
    fi
    # The last two are inside the page.
    for formula in $(bundled_formulae "$contents/Frameworks") wasi-libc wasi-runtimes; do
        mkdir -p "$FOLDER/licenses/$formula"
        find "$(brew --prefix "$formula")/" -maxdepth 1 -type f \
            \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'copyright*' \) \
            -exec cp {} "$FOLDER/licenses/$formula" \;
    done
    find "$(brew --caskroom)/font-dejavu" -name LICENSE -exec cp {} "$FOLDER/licenses/font" \;
    cp "$ROOT/scripts/packaging/README.txt" "$FOLDER"
    # No developer's certificate signs it, but Apple's processors run nothing that is not signed.
    codesign --force --deep --sign - "$FOLDER/Ringout.app"
    ditto -c -k --keepParent "$FOLDER" "$PACKAGES/${FOLDER##*/}.zip"
)
