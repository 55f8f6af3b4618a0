/* A plugin for an ABI that does not exist yet. */
#include <etwkit/plugin.h>

ETWKIT_PLUGIN = {.abi = ETWKIT_PLUGIN_ABI + 1, .size = sizeof(etwkit_plugin), .name = "future"};
