/* The validate plugin: etwkit check, etwkit explain, and the rules. */
#include "across/across.h"
#include "commands.h"
#include "common/common.h"
#include "manifest/checker.h"
#include "profile/checker.h"
#include "regions/regions.h"

static const etwkit_checker *const checkers[] = {
    &validate_common_checker,  &validate_profile_checker, &validate_manifest_checker,
    &validate_regions_checker, &validate_across_checker,  NULL,
};

ETWKIT_PLUGIN = {
    ETWKIT_PLUGIN_ABI,
    sizeof(etwkit_plugin),
    .name = "validate",
    .version = ETWKIT_VERSION,
    .summary = "Checks documents, and explains the rules",
    .commands = LIST(etwkit_command, &validate_check_command, &validate_explain_command),
    .checkers = checkers,
    .services = LIST(etwkit_service, &validate_service),
};
