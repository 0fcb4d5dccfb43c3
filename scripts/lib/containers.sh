# shellcheck shell=bash
# Builds images with podman, which needs no daemon and so also works inside a CI container.

BASE_IMAGE=docker.io/library/debian:bookworm-slim

# runc, because crun refuses machines that still have version 1 of cgroups.
engine() {
    podman --runtime runc "$@"
}

# Where podman lacks the base image, it is made from the machine's own apt sources, so that no
# registry is needed. The lock is for two scripts that start at once.
ensure_base_image() (
    flock 9
    engine image exists $BASE_IMAGE && exit
    say "making a stand-in for $BASE_IMAGE with mmdebstrap"
    sources=()
    if grep -qx VERSION_CODENAME=bookworm /etc/os-release; then
        for file in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
            [ ! -s $file ] || sources+=("$file")
        done
    fi
    mmdebstrap --quiet --variant=apt --format=tar bookworm - "${sources[@]}" </dev/null |
        engine import --quiet - $BASE_IMAGE
) 9>/run/lock/ringout-base-image

prepare_containers() {
    [ "$(id -u)" -eq 0 ] || fail "this runs containers and network namespaces, so run it as root"
    install_missing container
    ensure_base_image
}

# build_image TAG DOCKERFILE FOLDER [OPTION]...
build_image() {
    # npm runs inside, and must trust the same proxy as it does outside.
    local trust=()
    if [ -f "${NODE_EXTRA_CA_CERTS-}" ]; then
        trust=(--volume "$NODE_EXTRA_CA_CERTS:/extra-ca.pem:ro"
            --build-arg NODE_EXTRA_CA_CERTS=/extra-ca.pem)
    fi
    # Only Docker's format keeps a HEALTHCHECK.
    engine build --pull=never --network=host --format docker --tag "$1" --file "$2" "${trust[@]}" \
        "${@:4}" "$3"
}

# run_shipping_test NAME... runs each tests/shipping/test_NAME.py, apart from the machine's network.
run_shipping_test() {
    cd "$ROOT/tests/shipping" || exit
    TEST_PRIVATE_NETWORK=1 PYTHONPATH=$ROOT/tests/e2e in_private_network \
        python3 -B -m unittest -v "${@/#/test_}"
}
