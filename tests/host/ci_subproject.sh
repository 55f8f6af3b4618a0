#!/bin/bash
# The core builds inside another project, alone, and leaves that project's settings as they were.
# shellcheck source=tests/host/common.sh
source "$(dirname "$0")/common.sh"

mkdir parent
cat >parent/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(parent LANGUAGES C)
include(FetchContent)
FetchContent_Declare(etwkit SOURCE_DIR ${ETWKIT_SOURCE})
FetchContent_MakeAvailable(etwkit)
add_executable(parent main.c)
target_link_libraries(parent PRIVATE etwkit::static)
END
cat >parent/main.c <<'END'
#include <etwkit/document.h>
int main(void)
{
    static const char xml[] = "<WindowsPerformanceRecorder/>";
    const etwkit_source source = {.size = sizeof source, .length = sizeof xml - 1, .bytes = xml};
    etwkit_document *document;
    return etwkit_document_load(etwkit_context_new(0), &source, 0, &document) != ETWKIT_OK;
}
END

quietly cmake -S parent -B out -DETWKIT_SOURCE="$root" -DETWKIT_TRACES=OFF \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
quietly cmake --build out --parallel "$(nproc)" --target parent
out/parent

expect '^CMAKE_BUILD_TYPE:STRING=$' cat out/CMakeCache.txt
if grep -E 'libzip|seccomp|pcre2' out/CMakeCache.txt ||
    grep -E '"command".* -(W|f|std|D).*parent/main\.c' out/compile_commands.json; then
    fail "the parent project is disturbed"
fi
quietly cmake --install out --prefix installed
[[ ! -e installed ]] || fail "the parent project installs etwkit's files"
