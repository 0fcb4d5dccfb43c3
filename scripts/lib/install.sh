# shellcheck shell=bash
# Installs what scripts/packages.txt lists. Part of common.sh.

package_manager() {
    local manager
    for manager in apt-get dnf pacman brew; do
        if have $manager; then
            echo $manager
            return
        fi
    done
    echo none
}

# is_present MANAGER PROBE PACKAGE
is_present() {
    case $1:$2 in
    *.pc) pkg-config --exists "${2%.pc}" ;;
    apt-get:-) dpkg-query --show --showformat '${db:Status-Status}\n' "$3" | grep -x installed ;;
    dnf:-) rpm --query --whatprovides "$3" ;;
    pacman:-) pacman --deptest "$3" ;;
    brew:-) brew list "$3" ;;
    none:-) true ;;
    *) have "$2" ;;
    esac >/dev/null 2>&1
}

# missing_packages MANAGER GROUP... prints a line "PACKAGE PROBE" for each.
missing_packages() {
    local manager=$1 group probe apt dnf pacman brew package
    shift
    while read -r group probe apt dnf pacman brew; do
        [[ -n $group && " $* " == *" $group "* ]] || continue
        case $manager in
        dnf) package=$dnf ;;
        pacman) package=$pacman ;;
        brew) package=$brew ;;
        *) package=$apt ;;
        esac
        [ "$package" = - ] || is_present "$manager" "$probe" "$package" || echo "$package $probe"
    done <"$ROOT/scripts/packages.txt"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        fail "there is no sudo. Run this as root, then try again: $*"
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

# install_packages MANAGER PACKAGE...
install_packages() {
    local manager=$1
    shift
    [ "$manager" != none ] ||
        fail "found no apt, dnf, pacman or Homebrew. Install what Debian calls: $*"
    say "installing these, and what they depend on: $*"
    [ "$(id -u)" -eq 0 ] || [ "$manager" = brew ] || say "that needs root, so it goes through sudo"
    [ "$manager" = apt-get ] ||
        say "the package names for $manager are untested; they are in scripts/packages.txt"
    case $manager in
    apt-get)
        # One broken source fails the update, but need not fail the installation.
        (apt_get update) || true
        apt_get install --yes --no-install-recommends --no-upgrade "$@"
        ;;
    dnf) as_root dnf install --assumeyes "$@" ;;
    pacman) as_root pacman --sync --needed --noconfirm "$@" ;;
    brew) brew install "$@" ;;
    esac || fail "could not install $*"
}

# unpack_command PACKAGE COMMAND takes one command out of a Debian package.
unpack_command() (
    say "unpacking $2 from the package $1 into $TOOLS/bin"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    chmod 755 "$scratch"
    cd "$scratch" || exit
    apt-get -qq download "$1" 2>/dev/null || { apt_get update && apt-get -qq download "$1"; } ||
        fail "could not download $1"
    dpkg-deb --extract ./*.deb .
    mkdir -p "$TOOLS/bin"
    mv usr/*bin/"$2" "$TOOLS/bin/"
)

# install_missing GROUP...
install_missing() {
    local manager package probe packages=()
    manager=$(package_manager)
    while read -r package probe; do
        if [[ $package == unpack:* && $manager == apt-get ]]; then
            unpack_command "${package#unpack:}" "$probe" </dev/null
        else
            packages+=("${package#unpack:}")
        fi
    done < <(missing_packages "$manager" "$@" | sort -u)
    [ ${#packages[@]} -eq 0 ] || install_packages "$manager" "${packages[@]}" >&2
}

# install_node_module NAME VERSION
install_node_module() {
    install_missing node
    if ! grep -qs "\"version\": \"$2\"" "$TOOLS/node_modules/$1/package.json"; then
        say "installing $1 $2 from npm into $TOOLS"
        mkdir -p "$TOOLS"
        npm install --prefix "$TOOLS" --save-exact --ignore-scripts --no-audit --no-fund \
            --loglevel error "$1@$2" >&2
    fi
}

# from_conda_forge FOLDER PACKAGE... is for the few tools that Debian lacks.
from_conda_forge() {
    local folder=$1
    shift
    have micromamba || fail "this needs micromamba on the PATH, to fetch $* from conda-forge"
    micromamba create --quiet --yes --prefix "$folder" -c conda-forge "$@" >&2 ||
        fail "could not fetch $* from conda-forge"
}
