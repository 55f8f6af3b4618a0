# shellcheck shell=bash
# What the scripts in this folder share. Each takes the build folder as its first argument.
set -euo pipefail
export LC_ALL=C

# shellcheck disable=SC2034 # used by the scripts that source this
build=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=ci/common.sh
source "$root/ci/common.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect PATTERN COMMAND...: the command succeeds, and its output matches.
expect() {
    local output
    output=$("${@:2}" 2>&1) || fail "${*:2}: $output"
    grep -qE -e "$1" <<<"$output" || fail "${*:2}: no '$1' in: $output"
}

# Runs the main job with a given command.
expect_main_job() {
    expect 'Gen 0 +6 ' "$1" regions "$root"/corpus/samples/{gc.regions.xml,gc-plain.nettrace}
}
