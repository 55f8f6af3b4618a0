#!/usr/bin/env bash
# Reads the Chrome format back with the trace engine of Chrome's DevTools.
set -euo pipefail
build=$(realpath "${1:?usage: $0 BUILD}")
cd "$(dirname "$0")/../.."

work=$build/chrome
if [ ! -d "$work/node_modules/@paulirish/trace_engine" ]; then
    command -v npm >/dev/null || ci/install-packages npm
    npm install --silent --ignore-scripts --prefix "$work" @paulirish/trace_engine@0.0.71
fi
cp tests/regions/read_chrome.mjs "$work"

# Requests that cross, nest and abut, and then a real trace.
"$build/tests/regions/regions_write_trace" >"$work/requests.etl" <<'SCRIPT'
1000 #1 Id:u=1 Path:s=/a;  2500 #1 Id:u=2 Path:s=/b;  3000 #1 Id:u=3 Path:s=/c
3001 #2 Id:u=3;  4000 #2 Id:u=1;  4000 #1 Id:u=4 Path:s=/d;  6000 #2 Id:u=2;  7000 #2 Id:u=4
SCRIPT
inputs=(tests/regions/requests.regions.xml "$work/requests.etl"
    corpus/samples/gc.regions.xml corpus/samples/gc-plain.nettrace)
for first in 0 2; do
    "$build/etwkit" regions "${inputs[@]:first:2}" --format chrome -o "$work/chrome.json"
    "$build/etwkit" regions "${inputs[@]:first:2}" --format json --instances -o "$work/report.json"
    node "$work/read_chrome.mjs" "$work/chrome.json" "$work/report.json"
done
