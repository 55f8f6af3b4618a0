/* A shell with the probe plugin loaded, as each test's fixture. */
#include "probe_shell.h"

int probe_shell_new(void **state)
{
    shell *sh = shell_new();
    *state = sh;
    return (int)etwkit_loader_load(sh->loader, PROBE_PLUGIN);
}

int probe_shell_free(void **state)
{
    shell_free(*state);
    return 0;
}

void check_prints(const shell *sh, etwkit_exit status, const char *expected, const char *file,
                  int line)
{
    _assert_string_equal(sh->err.bytes, "", file, line);
    _assert_int_equal(status, ETWKIT_EXIT_DONE, file, line);
    _assert_string_equal(sh->out.bytes, expected, file, line);
}

void check_refuses(const shell *sh, etwkit_exit status, int wanted, const char *part,
                   const char *file, int line)
{
    check_contains(sh->err.bytes, part, true, file, line);
    _assert_int_equal(status, (unsigned)wanted, file, line);
}
