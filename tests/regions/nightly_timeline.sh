#!/usr/bin/env bash
# Opens the HTML timeline of 100,000 instances in headless Chromium, and works its controls.
# It also leaves BUILD/timeline/sample.png, a screenshot to look at.
set -euo pipefail
build=$(realpath "${1:?usage: $0 BUILD}")
cd "$(dirname "$0")/../.."

ci/install-packages chromium fonts-dejavu-core
work=$build/timeline
mkdir -p "$work"

browse() {
    local flags=(--headless --disable-gpu --disable-background-networking --no-first-run
        --hide-scrollbars "--user-data-dir=$work/profile")
    ((EUID != 0)) || flags+=(--no-sandbox) # Chromium has no sandbox for root
    timeout 120 chromium "${flags[@]}" "$@" 2>"$work/chromium.log"
}

# One request starts each microsecond, and lasts two and a half. Their names look like markup.
awk 'BEGIN {
    for (i = 0; i < 100002; i++) {
        if (i < 100000) printf "%d #1 Id:u=%d Path:s=</script><b>%d</b>\n", i * 1000, i, i
        if (i >= 2) printf "%d #2 Id:u=%d\n", i * 1000 + 500, i - 2
    }
}' | "$build/tests/regions/regions_write_trace" >"$work/requests.etl"
"$build/etwkit" regions tests/regions/requests.regions.xml "$work/requests.etl" --format html \
    -o "$work/requests.html"
{
    echo "<script>"
    cat tests/regions/drive_timeline.js
    echo "</script>"
} >>"$work/requests.html"
verdict=$(browse --window-size=1200,800 --dump-dom "file://$work/requests.html" |
    grep -o '<title>[^<]*' | cut -d '>' -f 2)
rm "$work"/requests.*
echo "$verdict"
[[ $verdict == passed* ]]

(cd corpus/samples &&
    "$build/etwkit" regions gc.regions.xml gc-plain.nettrace --format html -o "$work/sample.html")
browse --window-size=1100,640 "--screenshot=$work/sample.png" "file://$work/sample.html"
[ -s "$work/sample.png" ]
