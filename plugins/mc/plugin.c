/* The descriptor of the mc plugin. */
#include "mc/command.h"
#include "support/declare.h"

ETWKIT_PLUGIN = {
    .abi = ETWKIT_PLUGIN_ABI,
    .size = sizeof(etwkit_plugin),
    .name = "mc",
    .version = ETWKIT_VERSION,
    .summary = "Compiles instrumentation manifests",
    .commands = LIST(etwkit_command, &mc_command),
};
