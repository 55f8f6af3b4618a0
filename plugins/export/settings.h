/* Reading an effective profile for output. */
#ifndef ETWKIT_EXPORT_SETTINGS_H
#define ETWKIT_EXPORT_SETTINGS_H

#include <etwkit/memory.h>

#include "support/profile_input.h"

/* A setting, and the element of the grammar as which it is written. */
typedef struct placed_setting {
    const etwkit_setting *setting;
    const etwkit_element_def *def;
} placed_setting;

/* A profile, or a collector or provider as it is defined. */
placed_setting setting_as_defined(const etwkit_setting *setting);

/* A collector as it is referred to, which is where its providers stand. */
placed_setting setting_as_used(const etwkit_setting *setting);

/* Whether it is written as a reference: an EventProviderId for an EventProvider. */
bool setting_is_reference(placed_setting placed);

/*
 * Visits members in the order of the grammar, so that equal profiles give equal output. It passes
 * over those that `parent.def` has no place for, and lists that have been emptied.
 */
typedef struct setting_walk {
    placed_setting parent;
    const etwkit_setting *first;
    const etwkit_child_def *const *place;
    placed_setting at;
    size_t index; /* of `at` among the members in its place */
} setting_walk;

setting_walk setting_walk_members(placed_setting parent);
setting_walk setting_walk_removed(placed_setting parent);
bool setting_walk_next(setting_walk *walk);

/* The name of the attribute at `index`, stated or not. NULL past the last. */
const char *setting_attribute_name(const etwkit_setting *setting, size_t index);

/* That attribute in the grammar. NULL too for the Id of a built-in. */
const etwkit_attribute_def *setting_attribute_def(const etwkit_setting *setting, size_t index);

/* `names` ends in NULL, or is NULL. */
bool setting_name_is_among(const char *name, const char *const *names);

/* The next built-in that a profile rests on and that is not in `seen`, or NULL. Start at 0. */
const char *setting_next_builtin(const etwkit_profile *profile, etwkit_map *seen, size_t *index);

/* "Set", "Add" or "Remove" */
const char *setting_operation_name(etwkit_operation operation);

/* "system", "event", "heap" or "hypervisor" */
const char *setting_collector_kind(etwkit_collector_kind kind);

/* False if it depends on the machine or on a built-in. */
bool setting_buffer_bytes(const etwkit_profile_collector *collector, uint64_t *bytes);

#endif
