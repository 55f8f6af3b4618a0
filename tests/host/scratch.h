/* Runs the real command from a shell script, in a new folder that is removed afterwards. */
#ifndef ETWKIT_TESTS_SCRATCH_H
#define ETWKIT_TESTS_SCRATCH_H

#include "testing.h"

/*
 * The script may call `etwkit`, and `probe`, which is etwkit with the probe plugin; $BUILD is the
 * build folder. All that it writes to either stream must be `expected`, and its status `status`.
 */
#define assert_script(script, status, expected)                                                    \
    check_script(NULL, script, status, expected, __FILE__, __LINE__)

/* `prepare`, unless NULL, runs first in the script's process. */
void check_script(void (*prepare)(void), const char *script, int status, const char *expected,
                  const char *file, int line);

#endif
