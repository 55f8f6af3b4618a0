# shellcheck shell=bash
# What the scripts in ci/ share. They run from the root of the source tree.

install_build_packages() {
    ci/install-packages gcc libc6-dev cmake ninja-build pkg-config \
        libxml2-dev libmd-dev libpcre2-dev libzip-dev libseccomp-dev
}

install_test_packages() {
    install_build_packages
    ci/install-packages libcmocka-dev libjansson-dev
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2 && return 1; }
}

# configure FOLDER [CMAKE OPTION]...
configure() {
    local generator=(-G Ninja)
    [[ -f $1/CMakeCache.txt ]] && generator=()
    quietly cmake -S . -B "$1" "${generator[@]}" "${@:2}"
}

# build FOLDER [TARGET]...
build() {
    local targets=("${@:2}")
    quietly cmake --build "$1" --parallel "$(nproc)" --target "${targets[@]:-all}"
}

# The build that users get, with the tests and benchmarks added.
configure_release() {
    configure build/release -DCMAKE_BUILD_TYPE=Release -DETWKIT_TESTS=ON
    ln -sfn release/etwkit build/etwkit
}

# run_tests FOLDER [CTEST OPTION]...
run_tests() {
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}

# conda_prefix NAME PACKAGE...: installs packages from conda-forge, once, and prints their prefix.
conda_prefix() {
    local prefix=${ETWKIT_CACHE:-$PWD/build/cache}/$1
    [[ -d $prefix/conda-meta ]] ||
        quietly micromamba create -y -p "$prefix" --override-channels -c conda-forge "${@:2}"
    echo "$prefix"
}

fuzz_targets() {
    basename -s .c fuzz/fuzz_*.c | sed 's/^fuzz_//'
}

# Runs one step of a longer script, under a heading.
step() {
    printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
    "$@"
}
