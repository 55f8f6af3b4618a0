#!/usr/bin/env bash
# etwkit events: the summary, and the fully decoded listing in each format.
# shellcheck source=tests/bench/library.bash
. "$(dirname "$0")/library.bash"

large=$(large_trace)

measure "$etwkit" events "$(trace_of 100)" --format jsonl
small_megabytes=$megabytes

baseline md5sum md5sum "$large"
measure "$etwkit" events "$large" --summary
report_time "events --summary" 0.25
report_memory "events --summary, peak memory" 64

measure "$etwkit" events "$large" --format jsonl
report_time "events --format jsonl" 2
report_memory "events --format jsonl, peak memory" 64
report "growth of that from 100 MB" "$(calculate "$megabytes - $small_megabytes")" MB 2

for format in text csv; do
    BENCH_RUNS=1 measure "$etwkit" events "$large" --format $format
    report_time "events --format $format"
done
