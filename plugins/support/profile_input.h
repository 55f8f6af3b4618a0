/* From FILE[!selector] to an effective profile. What fails has told the user why. */
#ifndef ETWKIT_SUPPORT_PROFILE_INPUT_H
#define ETWKIT_SUPPORT_PROFILE_INPUT_H

#include <etwkit/plugin.h>
#include <etwkit/profile.h>

typedef struct loaded_profile {
    etwkit_document *document;
    etwkit_profiles *profiles;
    etwkit_profile *profile;
} loaded_profile;

/*
 * Selects as wpr.exe does; without a selector, by the first profile's name. Warns of what had to be
 * left out of the result. Call unload_profile afterwards, whatever the outcome.
 */
etwkit_exit load_profile(const etwkit_host *host, const etwkit_input *input, bool file_mode,
                         loaded_profile *loaded);

/* The same, where `loaded` has its document already and nothing else. */
etwkit_exit select_profile(const etwkit_host *host, const etwkit_input *input, bool file_mode,
                           loaded_profile *loaded);

void unload_profile(loaded_profile *loaded);

/* An attribute that is absent or unreadable is false. */
bool setting_is_true(const etwkit_setting *setting, const char *attribute);

/* An attribute's value, or "". */
const char *setting_text(const etwkit_setting *setting, const char *attribute);

#endif
