/* What the tests of mc share: manifests written in a line, and the files made of them. */
#ifndef ETWKIT_TESTS_MC_MANIFEST_TEXT_H
#define ETWKIT_TESTS_MC_MANIFEST_TEXT_H

#include "command.h"

#define MANIFEST_START                                                                             \
    "<instrumentationManifest xmlns='http://schemas.microsoft.com/win/2004/08/events' "            \
    "xmlns:win='http://manifests.microsoft.com/win/2004/08/windows/events'><instrumentation>"
#define PROVIDER_START                                                                             \
    "<events><provider name='P' symbol='P' guid='{00000000-0000-0000-0000-000000000001}' "         \
    "resourceFileName='a.dll' messageFileName='a.dll'>"

/* Puts a.man: one provider with `lists` in it, and `strings` in the given culture. */
static inline void put_localized(shell *sh, const char *lists, const char *culture,
                                 const char *strings)
{
    buffer text = {0};
    buffer_format(&text,
                  MANIFEST_START PROVIDER_START
                  "%s</provider></events></instrumentation><localization><resources culture='%s'>"
                  "<stringTable>%s</stringTable></resources></localization>"
                  "</instrumentationManifest>",
                  lists, culture, strings);
    shell_put(sh, "a.man", text.bytes);
    buffer_free(&text);
}

static inline void put_manifest(shell *sh, const char *lists, const char *strings)
{
    put_localized(sh, lists, "en-US", strings);
}

static inline bool has_file(const shell *sh, const char *path)
{
    size_t length = 0;
    return etwkit_loader_get_file(sh->loader, path, &length) != NULL;
}

/* A file that must be there. */
static inline const char *file_text(const shell *sh, const char *path)
{
    size_t length = 0;
    const char *text = etwkit_loader_get_file(sh->loader, path, &length);
    assert_non_null(text);
    return text;
}

static inline int open_shell(void **state)
{
    *state = shell_new();
    return 0;
}

static inline int close_shell(void **state)
{
    shell_free(*state);
    return 0;
}

/* A test whose state is a fresh shell. */
#define IN_SHELL(test) cmocka_unit_test_setup_teardown(test, open_shell, close_shell)

#endif
