/* What the tests of show and export share. */
#ifndef ETWKIT_TESTS_EXPORT_SHELL_WITH_H
#define ETWKIT_TESTS_EXPORT_SHELL_WITH_H

#include "command.h"

/* A shell that has a file of the source tree under the name "a". */
static inline shell *shell_with(const char *sample)
{
    shell *sh = shell_new();
    buffer file = read_file(sample);
    shell_put(sh, "a", file.bytes);
    buffer_free(&file);
    return sh;
}

#endif
