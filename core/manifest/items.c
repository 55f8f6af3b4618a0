/* A provider's channels, levels, tasks, opcodes, keywords and filters, and references to them. */
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "manifest/view.h"

enum {
    FIRST_OWN_CHANNEL = 16,
    CHANNEL_BITS = 16 /* the top bits of a keyword mask, which no provider may use itself */
};

/* The first opcode of a name stands for that name, whichever task it belongs to. */
typedef struct opcode_key {
    const etwkit_manifest_item *task;
    const etwkit_manifest_item *namesake;
} opcode_key;

static etwkit_manifest_item *add_item(ek_builder *builder, ek_item_list *list,
                                      const etwkit_manifest_item *content)
{
    etwkit_manifest_item *item = etwkit_pool_alloc(builder->pool, 1, sizeof *item);
    if (item == NULL || !ETWKIT_APPEND(builder->pool, list, item)) {
        return NULL;
    }
    *item = *content;
    item->index = list->count - 1;
    ek_work(builder->context, 1);
    return item;
}

etwkit_manifest_item *ek_read_item(ek_builder *builder, ek_item_list *list, etwkit_item_kind kind,
                                   const etwkit_node *node)
{
    etwkit_manifest_item item = {
        .node = node,
        .kind = kind,
        .name = ek_required(node, "name"),
        .symbol = ek_optional(node, "symbol"),
        .message = ek_message_of(builder, node),
    };
    const char *value = etwkit_node_get(node, kind == ETWKIT_ITEM_KEYWORD ? "mask" : "value");
    item.has_value = etwkit_parse_number(value, &item.value);
    return add_item(builder, list, &item);
}

/* Reads an item into the provider's scope. NULL on failure. */
static etwkit_manifest_item *declare(ek_builder *builder, etwkit_item_kind kind,
                                     const etwkit_node *node)
{
    ek_item_scope *scope = &builder->scope.items[kind];
    etwkit_manifest_item *item = ek_read_item(builder, &scope->list, kind, node);
    if (item != NULL) {
        item->earlier = etwkit_map_add(scope->names, ek_optional(node, "name"), item);
    }
    return item;
}

/* Channels. */

static etwkit_channel_type read_channel_type(const char *text)
{
    static const char *const names[] = {
        [ETWKIT_CHANNEL_ADMIN] = "Admin",
        [ETWKIT_CHANNEL_OPERATIONAL] = "Operational",
        [ETWKIT_CHANNEL_ANALYTIC] = "Analytic",
        [ETWKIT_CHANNEL_DEBUG] = "Debug",
    };
    for (size_t type = ETWKIT_CHANNEL_ADMIN; type < EK_COUNT(names); type++) {
        if (strcmp(text, names[type]) == 0) {
            return (etwkit_channel_type)type;
        }
    }
    return ETWKIT_CHANNEL_UNKNOWN;
}

static void import_channel(etwkit_manifest_item *channel)
{
    const etwkit_manifest_item *known = ek_find_predefined(ETWKIT_ITEM_CHANNEL, channel->name);
    channel->is_imported = true;
    channel->is_predefined = known != NULL;
    channel->has_value = known != NULL;
    if (known != NULL) {
        channel->value = known->value;
        channel->message = known->message;
        channel->channel_type = known->channel_type;
    }
}

static void describe_channel(ek_builder *builder, etwkit_manifest_item *channel)
{
    channel->chid = ek_optional(channel->node, "chid");
    channel->keyword_bit = channel->index < CHANNEL_BITS ? UINT64_C(1) << (63 - channel->index) : 0;
    if (etwkit_node_is(channel->node, "importChannel")) {
        import_channel(channel);
    } else {
        channel->channel_type = read_channel_type(ek_required(channel->node, "type"));
    }
    etwkit_map_add(builder->scope.channel_aliases, channel->name, channel);
    etwkit_map_add(builder->scope.channel_aliases, channel->chid, channel);
}

/* A channel without a value gets the lowest that no other has, be that one earlier or later. */
static void read_channels(ek_builder *builder, const etwkit_node *provider)
{
    bool is_taken[UINT8_MAX + 1] = {false};
    EK_EACH_LISTED(node, provider, "channels") {
        uint64_t value = 0;
        etwkit_parse_number(etwkit_node_get(node, "value"), &value);
        is_taken[value <= UINT8_MAX ? value : 0] = true;
    }
    uint64_t next = FIRST_OWN_CHANNEL;
    EK_EACH_LISTED(node, provider, "channels") {
        etwkit_manifest_item *channel = declare(builder, ETWKIT_ITEM_CHANNEL, node);
        if (channel == NULL) {
            return;
        }
        describe_channel(builder, channel);
        while (next <= UINT8_MAX && is_taken[next]) {
            next++;
        }
        channel->value = channel->has_value ? channel->value : next++;
    }
}

/* Tasks and opcodes. */

static void read_opcode(ek_builder *builder, const etwkit_manifest_item *task,
                        const etwkit_node *node)
{
    etwkit_manifest_item *opcode = declare(builder, ETWKIT_ITEM_OPCODE, node);
    if (opcode == NULL) {
        return;
    }
    opcode_key key = {task, opcode->earlier != NULL ? opcode->earlier : opcode};
    etwkit_slot *slot = etwkit_map_insert(builder->scope.opcodes, &key, sizeof key);
    if (slot != NULL) {
        opcode->task = task;
        opcode->earlier = slot->constant;
        slot->constant = opcode->earlier != NULL ? opcode->earlier : opcode;
    }
}

static void read_task(ek_builder *builder, const etwkit_node *node)
{
    etwkit_manifest_item *task = declare(builder, ETWKIT_ITEM_TASK, node);
    if (task == NULL) {
        return;
    }
    etwkit_guid_parse(etwkit_node_get(node, "eventGUID"), &task->guid);
    EK_EACH_LISTED(opcode, node, "opcodes") {
        read_opcode(builder, task, opcode);
    }
}

void ek_read_items(ek_builder *builder, const etwkit_node *provider)
{
    read_channels(builder, provider);
    EK_EACH_LISTED(node, provider, "levels") {
        declare(builder, ETWKIT_ITEM_LEVEL, node);
    }
    EK_EACH_LISTED(node, provider, "tasks") {
        read_task(builder, node);
    }
    EK_EACH_LISTED(node, provider, "opcodes") {
        read_opcode(builder, NULL, node);
    }
    EK_EACH_LISTED(node, provider, "keywords") {
        declare(builder, ETWKIT_ITEM_KEYWORD, node);
    }
}

void ek_read_filters(ek_builder *builder, const etwkit_node *provider)
{
    EK_EACH_LISTED(node, provider, "filters") {
        etwkit_manifest_item *filter = declare(builder, ETWKIT_ITEM_FILTER, node);
        if (filter == NULL) {
            return;
        }
        uint64_t version = 0;
        etwkit_parse_number(etwkit_node_get(node, "version"), &version);
        filter->version = version <= UINT8_MAX ? (uint8_t)version : 0;
        filter->payload = etwkit_map_get(builder->scope.templates, ek_optional(node, "tid"));
    }
}

/* References. */

/* win: needs no declaration here, so that a wrong one costs the user one report, and no events. */
static bool has_foreign_prefix(const etwkit_node *node, const char *name)
{
    const char *colon = strchr(name, ':');
    if (colon == NULL || ek_after(name, "win:") != NULL) {
        return false;
    }
    const etwkit_attribute *binding = etwkit_node_binding(node, name, (size_t)(colon - name));
    return binding == NULL || strcmp(etwkit_attribute_value(binding), ETWKIT_WIN_NAMESPACE) != 0;
}

/* The provider's copy of a predefined item. Those copies stand at the end of its list. */
static const etwkit_manifest_item *use_predefined(ek_builder *builder, etwkit_item_kind kind,
                                                  const char *name)
{
    const etwkit_manifest_item *known = ek_find_predefined(kind, name);
    if (known == NULL) {
        return NULL;
    }
    ek_item_list *list = &builder->scope.items[kind].list;
    for (size_t i = list->count; i > 0 && list->items[i - 1]->node == NULL; i--) {
        if (list->items[i - 1]->value == known->value) {
            return list->items[i - 1];
        }
    }
    return add_item(builder, list, known);
}

static const etwkit_manifest_item *look_up(ek_builder *builder, etwkit_item_kind kind,
                                           const etwkit_node *event, const char *name)
{
    const ek_scope *scope = &builder->scope;
    const etwkit_manifest_item *declared = etwkit_map_get(
        kind == ETWKIT_ITEM_CHANNEL ? scope->channel_aliases : scope->items[kind].names, name);
    if (declared != NULL || has_foreign_prefix(event, name)) {
        return declared;
    }
    return use_predefined(builder, kind, name);
}

const etwkit_manifest_item *ek_use_item(ek_builder *builder, etwkit_item_kind kind,
                                        const etwkit_node *event, const char *name)
{
    if (name == NULL) {
        return NULL;
    }
    ek_item_scope *scope = &builder->scope.items[kind];
    if (scope->latest_name == NULL || !ek_equal(scope->latest_name, name)) {
        scope->latest_name = name;
        scope->latest = look_up(builder, kind, event, name);
    }
    return scope->latest;
}

const etwkit_manifest_item *ek_use_opcode(ek_builder *builder, const etwkit_manifest_item *task,
                                          const etwkit_node *event)
{
    const etwkit_manifest_item *namesake =
        ek_use_item(builder, ETWKIT_ITEM_OPCODE, event, ek_optional(event, "opcode"));
    if (namesake == NULL || namesake->is_predefined) {
        return namesake;
    }
    opcode_key key = {task, namesake};
    const etwkit_slot *slot = etwkit_map_find(builder->scope.opcodes, &key, sizeof key);
    if (slot == NULL) {
        key.task = NULL;
        slot = etwkit_map_find(builder->scope.opcodes, &key, sizeof key);
    }
    return slot != NULL ? slot->constant : NULL;
}
