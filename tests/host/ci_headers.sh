#!/bin/bash
# Each public header compiles alone, and twice over, as C11 and as C++.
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
