/* Reads .nettrace files, alone and merged. Each format has a harness so as to have its own corpus.
 */
#include "trace_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_trace(data, size);
    return 0;
}
