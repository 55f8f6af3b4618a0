#!/usr/bin/env bash
# Reading a trace through the library.
# shellcheck source=tests/bench/library.bash
. "$(dirname "$0")/library.bash"

large=$(large_trace)
small=$(trace_of 100)
compressed=$(trace_of 100 --compressed)

measure "$programs/bench_walk" "$small"
small_megabytes=$megabytes

baseline md5sum md5sum "$large"
measure cat "$large"
report_time "cat"
measure "$programs/bench_walk" "$large" --any-order
report_time "walk in file order"
measure "$programs/bench_walk" "$large"
report_time "walk in time order" 0.25
report_memory "walk in time order, peak memory" 64
# The index takes about 0.8 MB for each GB.
report "growth of that from 100 MB" "$(calculate "$megabytes - $small_megabytes")" MB 2

for trace in "$large" "$compressed"; do
    events=$("$programs/bench_walk" "$trace" | cut -d ' ' -f 1)
    measure "$programs/bench_walk" "$trace"
    label=plain
    [ "$trace" = "$large" ] || label=compressed
    report "walk in time order, $label" "$(calculate "$events / $seconds / 1e6")" "million events/s"
done
