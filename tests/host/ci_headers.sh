#!/bin/bash
# Each public header compiles alone, and twice over, as C11 and as C++. The macros work in both.
# shellcheck source=tests/host/common.sh
source "$(dirname "$0")/common.sh"
"$root/ci/install-packages" g++

flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Werror -I "$root/include")
for header in "$root"/include/etwkit/*.h; do
    printf '#include <etwkit/%s>\n' "${header##*/}" "${header##*/}" >use
    gcc -x c -std=c11 "${flags[@]}" use
    g++ -x c++ -std=c++11 "${flags[@]}" use
    expect '^extern "C"' cat "$header"
done

cat >macros <<'END'
#include <etwkit/memory.h>
#include <etwkit/plugin.h>
#include <etwkit/profile.h>
ETWKIT_PLUGIN = {ETWKIT_PLUGIN_ABI, sizeof(etwkit_plugin), "x", "1", "x", NULL, NULL, NULL, NULL};
int use(etwkit_pool *pool, const etwkit_node *node, etwkit_compare_function *compare)
{
    ETWKIT_VECTOR(const etwkit_node *) nodes = {NULL, 0, 0};
    ETWKIT_EACH_CHILD(child, node, NULL) {
        (void)ETWKIT_APPEND(pool, &nodes, child);
    }
    ETWKIT_SORT(pool, &nodes, compare);
    return ETWKIT_ORDER(nodes.count, 1U);
}
END
g++ -x c++ -std=c++11 "${flags[@]}" macros
