/* Reading an effective profile for output. */
#include "export/settings.h"

#include <string.h>

placed_setting setting_as_used(const etwkit_setting *setting)
{
    return (placed_setting){setting, etwkit_node_def(etwkit_setting_node(setting))};
}

placed_setting setting_as_defined(const etwkit_setting *setting)
{
    const etwkit_node *definition = etwkit_setting_definition(setting);
    return definition != NULL ? (placed_setting){setting, etwkit_node_def(definition)}
                              : setting_as_used(setting);
}

bool setting_is_reference(placed_setting placed)
{
    return strcmp(placed.def->name, etwkit_setting_name(placed.setting)) != 0;
}

/* What the file defines is written in place where the grammar allows it; the rest by reference. */
static const etwkit_child_def *place_of(const etwkit_element_def *parent,
                                        const etwkit_setting *setting)
{
    const char *name = etwkit_setting_name(setting);
    size_t length = strlen(name);
    const etwkit_child_def *own = NULL;
    const etwkit_child_def *reference = NULL;
    for (const etwkit_child_def *const *place = parent->children; *place != NULL; place++) {
        const char *element = (*place)->element->name;
        if (strncmp(element, name, length) == 0) {
            own = element[length] == '\0' ? *place : own;
            reference = strcmp(element + length, "Id") == 0 ? *place : reference;
        }
    }
    bool prefers_own = own != NULL && etwkit_setting_definition(setting) != NULL;
    return prefers_own || reference == NULL ? own : reference;
}

static bool needs_a_member(const etwkit_element_def *def)
{
    return (def->flags & ETWKIT_ELEMENT_NOT_EMPTY) != 0 ||
           (def->children != NULL && def->children[0]->min > 0);
}

/* An empty list still says something if it stands in place of a built-in's. */
static bool is_emptied(const etwkit_setting *parent, placed_setting list)
{
    return needs_a_member(list.def) && etwkit_setting_child(list.setting, NULL) == NULL &&
           etwkit_setting_removed(list.setting) == NULL &&
           etwkit_setting_operation(list.setting) == etwkit_setting_operation(parent);
}

setting_walk setting_walk_members(placed_setting parent)
{
    return (setting_walk){.parent = parent,
                          .first = etwkit_setting_child(parent.setting, NULL),
                          .place = parent.def->children};
}

setting_walk setting_walk_removed(placed_setting parent)
{
    setting_walk walk = setting_walk_members(parent);
    walk.first = etwkit_setting_removed(parent.setting);
    return walk;
}

bool setting_walk_next(setting_walk *walk)
{
    while (walk->place != NULL && *walk->place != NULL) {
        bool is_first = walk->at.setting == NULL;
        walk->index = is_first ? 0 : walk->index + 1;
        walk->at.def = (*walk->place)->element;
        for (walk->at.setting = is_first ? walk->first
                                         : etwkit_setting_next(walk->at.setting, NULL);
             walk->at.setting != NULL;
             walk->at.setting = etwkit_setting_next(walk->at.setting, NULL)) {
            if (place_of(walk->parent.def, walk->at.setting) == *walk->place &&
                !is_emptied(walk->parent.setting, walk->at)) {
                return true;
            }
        }
        walk->place++;
    }
    return false;
}

const etwkit_attribute_def *setting_attribute_def(const etwkit_setting *setting, size_t index)
{
    placed_setting placed = setting_as_defined(setting);
    return setting_is_reference(placed) || placed.def->attributes == NULL
               ? NULL
               : placed.def->attributes[index];
}

const char *setting_attribute_name(const etwkit_setting *setting, size_t index)
{
    if (setting_is_reference(setting_as_defined(setting))) {
        return index == 0 ? "Id" : NULL;
    }
    const etwkit_attribute_def *def = setting_attribute_def(setting, index);
    return def != NULL ? def->name : NULL;
}

bool setting_name_is_among(const char *name, const char *const *names)
{
    while (names != NULL && *names != NULL && strcmp(*names, name) != 0) {
        names++;
    }
    return names != NULL && *names != NULL;
}

const char *setting_next_builtin(const etwkit_profile *profile, etwkit_map *seen, size_t *index)
{
    const etwkit_remark *remark = NULL;
    while ((remark = etwkit_profile_remark_at(profile, (*index)++)) != NULL) {
        const char *id =
            remark->kind == ETWKIT_REMARK_BUILTIN ? etwkit_setting_builtin(remark->setting) : NULL;
        if (id != NULL && etwkit_map_add(seen, id, id) == NULL) {
            return id;
        }
    }
    return NULL;
}

const char *setting_operation_name(etwkit_operation operation)
{
    static const char *const names[] = {
        [ETWKIT_OPERATION_SET] = "Set",
        [ETWKIT_OPERATION_ADD] = "Add",
        [ETWKIT_OPERATION_REMOVE] = "Remove",
    };
    return names[operation];
}

const char *setting_collector_kind(etwkit_collector_kind kind)
{
    static const char *const names[] = {
        [ETWKIT_COLLECTOR_SYSTEM] = "system",
        [ETWKIT_COLLECTOR_EVENT] = "event",
        [ETWKIT_COLLECTOR_HEAP] = "heap",
        [ETWKIT_COLLECTOR_HYPERVISOR] = "hypervisor",
    };
    return names[kind];
}

bool setting_buffer_bytes(const etwkit_profile_collector *collector, uint64_t *bytes)
{
    /* Small enough to be exact, and for those of all collectors to add up. */
    const double largest = 0x1p42;
    double product = (double)collector->buffer_kb * 1024 * collector->buffers;
    if (!collector->buffers_are_known || collector->buffers_are_percent ||
        collector->kind == ETWKIT_COLLECTOR_HYPERVISOR || product >= largest) {
        return false;
    }
    *bytes = (uint64_t)product;
    return true;
}
