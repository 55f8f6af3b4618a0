/* The profile and the regions that are made from a manifest: whatever it holds, both are sound. */
#include "plugin_harness.h"

/* Puts the export under `path`. False if there is none. */
static bool export_to(fuzz_shell *shell, const char *format, const char *path)
{
    if (FUZZ_RUN(shell, "export", "--to", format, "in.man") != ETWKIT_EXIT_DONE) {
        return false;
    }
    fuzz_require_utf8(shell->out.text, shell->out.length);
    fuzz_put(shell, path, (fuzz_bytes){(const uint8_t *)shell->out.text, shell->out.length});
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_shell shell;
    fuzz_begin(&run, data, size);
    fuzz_shell_begin(&shell, &run);
    fuzz_put(&shell, "in.man", run.input);
    bool has_profile = export_to(&shell, "wprp", "out.wprp");
    bool has_regions = export_to(&shell, "regions", "out.xml");
    if (!run.stressed) {
        REQUIRE(has_profile || !has_regions);
        REQUIRE(!has_profile || FUZZ_RUN(&shell, "check", "out.wprp") == ETWKIT_EXIT_DONE);
        REQUIRE(!has_regions ||
                FUZZ_RUN(&shell, "check", "--strict", "out.xml") == ETWKIT_EXIT_DONE);
    }
    fuzz_shell_end(&shell);
    fuzz_end(&run);
    return 0;
}
