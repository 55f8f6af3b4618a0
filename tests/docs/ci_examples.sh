#!/usr/bin/env bash
# Runs the commands that the README and the manual show.
set -euo pipefail
here=$(dirname "$0")
"$here/../../ci/install-packages" python3
exec python3 "$here/run_examples.py" "$1"
