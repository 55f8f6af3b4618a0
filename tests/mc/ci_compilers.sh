#!/usr/bin/env bash
# Builds what `etwkit mc` writes: the headers with each compiler, the resources into a DLL, and the
# example through CMake.
# usage: ci_compilers.sh BUILD
set -euo pipefail
build=$(realpath "${1:?usage: $0 BUILD}")
root=$(realpath "$(dirname "$0")/../..")
"$root/ci/install-packages" gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 g++ clang
mingw=x86_64-w64-mingw32
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

compile_manifest() {
    "$build/etwkit" mc -b "${@:2}" "$root/corpus/mc/$1.man" 2>messages || { cat messages && false; }
}
compile_manifest every-type -um
compile_manifest every-list -km -co
compile_manifest awkward-names -um
compile_manifest no-providers

# Several headers in one file, one of them twice, and all of them again in a second file.
cat >headers.h <<'END'
#define MCGEN_ENABLE_FORCONTEXT_CODE_GENERATION
#include "no-providers.h"
#include "every-type.h"
#include "every-list.h"
#include "awkward-names.h"
#include "every-type.h"
END
cat >first.c <<'END'
#include "headers.h"
extern const void *const context_in_second_file;
int main(void)
{
    static McGenContext_Every_Type own;
    const unsigned short used_only_in_an_event = 1;
    EventRegisterEvery_Type();
    EventRegisterEvery_Type_ForContext(&own);
    EventRegister_SHOP();
    EventWriteSingles(used_only_in_an_event, 2, "three");
    EventWriteSingles_AssumeEnabled(1, 2, "three");
    EventWriteFiltered_ForContext(&own);
    EventWriteOpened(1, 2, 3, 4, 5, 6, 7, 8, 9);
    if (EventEnabledShopPaid()) {
        EventWriteShopPaid(&PayId, STATE_OPEN, 2);
    }
    EventUnregister_SHOP();
    EventUnregisterEvery_Type();
    return context_in_second_file != &SHOP_Context;
}
END
cat >second.c <<'END'
#include "headers.h"
extern const void *const context_in_second_file;
const void *const context_in_second_file = &SHOP_Context;
#ifdef SUPPLIED
ULONG write_event(REGHANDLE a, PCEVENT_DESCRIPTOR b, LPCGUID c, LPCGUID d, ULONG e,
                  PEVENT_DATA_DESCRIPTOR f)
{
    return !(a && b && (c || !d) && e && f);
}
#endif
END

strict=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Werror)
windows=("${strict[@]}" -DWIN32_LEAN_AND_MEAN)
supplied=(-DSUPPLIED -DMCGEN_EVENTWRITETRANSFER=write_event)

echo "For Windows, as C and C++"
$mingw-gcc "${windows[@]}" -O2 -std=c99 -c first.c
$mingw-g++ "${windows[@]}" -O2 -std=c++11 -x c++ -c second.c
$mingw-gcc first.o second.o -o mixed.exe
$mingw-g++ "${windows[@]}" -x c++ -fsyntax-only first.c
for language in c c++; do
    clang --target=$mingw "${windows[@]}" -x $language -c first.c second.c
    $mingw-gcc first.o second.o -o clang.exe
done

echo "For the kernel"
ddk=$(dirname "$($mingw-gcc -M -include windows.h -x c /dev/null | grep -om1 '[^ ]*/windows\.h')")/ddk
$mingw-gcc "${strict[@]}" -isystem "$ddk" -include wdm.h -c first.c
$mingw-nm -u first.o | grep -c EtwWriteTransfer >/dev/null

echo "Off Windows, without and with a write function"
for compiler in "gcc -x c" "g++ -x c++" "clang -x c" "clang -x c++"; do
    $compiler "${strict[@]}" first.c second.c -o silent
    ./silent
    $compiler "${strict[@]}" "${supplied[@]}" first.c second.c -o writing
    ./writing
done
gcc -O1 -S first.c
(($(grep -cw call first.s) == 0))
gcc "${strict[@]}" -DMCGEN_DISABLE_PROVIDER_CODE_GENERATION -x c -fsyntax-only headers.h

echo "The resources, in a DLL and out again"
$mingw-windres every-list.rc -o resources.o
$mingw-gcc -shared resources.o -o resources.dll
$mingw-windres resources.dll -o extracted.res
for file in every-listTEMP.BIN every-list_MSG0000{1,2}.bin; do
    [[ $(od -An -v -tx1 extracted.res | tr -d '\n') == *"$(od -An -v -tx1 "$file" | tr -d '\n')"* ]]
done
$mingw-windres resources.dll -O rc -o extracted.rc
grep -q 'WEVT_TEMPLATE' extracted.rc
grep -q 'LANGUAGE 7, 1' extracted.rc

echo "The example, cross-compiled"
cmake -S "$root/docs/examples/manifest" -B example -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_C_COMPILER=$mingw-gcc -DCMAKE_MODULE_PATH="$root/plugins/mc" \
    -DETWKIT_EXECUTABLE="$build/etwkit" >/dev/null
cmake --build example >messages || { cat messages && false; }
$mingw-objdump -p example/greeter.exe >imports
grep -q EventWriteTransfer imports
$mingw-windres example/greeter.exe -O rc -o extracted.rc
grep -q 'Greeted %1, %2 times' extracted.rc
