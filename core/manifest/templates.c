/* Templates: the layout of payloads, as fields. */
#include <string.h>

#include "base/context.h"
#include "manifest/view.h"

typedef struct placed_field {
    etwkit_field field;
    const etwkit_node *node;
} placed_field;

/* The fields of a template or a struct, as far as they have been read. */
typedef struct field_list {
    placed_field *storage;
    const etwkit_field **fields;
    size_t count;
    /* Few fields refer to another, so names enter the map only when one does. */
    etwkit_map *by_name;
    size_t indexed;
    struct field_list *outer; /* the template's, for a struct's members */
} field_list;

const etwkit_node *etwkit_manifest_field_node(const etwkit_field *field)
{
    return ((const placed_field *)field)->node;
}

/* False on failure. There is room for every child, field or not. */
static bool begin_fields(ek_builder *builder, field_list *list, const etwkit_node *parent)
{
    size_t room = 0;
    ETWKIT_EACH_CHILD(child, parent, NULL) {
        room++;
    }
    ek_work(builder->context, room + 1);
    etwkit_map_clear(list->by_name);
    list->storage = etwkit_pool_alloc(builder->pool, room, sizeof *list->storage);
    list->fields = etwkit_pool_alloc(builder->pool, room, sizeof *list->fields);
    return list->fields != NULL;
}

/* The latest field of this name so far: manifests dumped from Windows repeat names. */
static const etwkit_slot *find_earlier(field_list *list, const char *name)
{
    for (; list->indexed < list->count; list->indexed++) {
        const char *earlier = list->fields[list->indexed]->name;
        etwkit_slot *slot = etwkit_map_insert(list->by_name, earlier, strlen(earlier));
        if (slot != NULL) {
            slot->number = list->indexed;
        }
    }
    return etwkit_map_find(list->by_name, name, strlen(name));
}

/* False if `text` is neither a constant that fits nor the name of an earlier field. */
static bool read_extent(field_list *list, const char *text, etwkit_extent *extent)
{
    uint64_t constant = 0;
    if (text == NULL || etwkit_parse_number(text, &constant)) {
        if (constant > 0 && constant <= UINT16_MAX) {
            *extent = (etwkit_extent){ETWKIT_EXTENT_FIXED, (uint32_t)constant};
        }
        return constant <= UINT16_MAX;
    }
    etwkit_extent_kind kind = ETWKIT_EXTENT_SIBLING;
    const etwkit_slot *place = find_earlier(list, text);
    if (place == NULL && list->outer != NULL) {
        kind = ETWKIT_EXTENT_TOP;
        place = find_earlier(list->outer, text);
    }
    if (place != NULL) {
        *extent = (etwkit_extent){kind, (uint32_t)place->number};
    }
    return place != NULL;
}

/* Appends `field`, with the name and extents that `node` gives it. */
static void add_field(field_list *list, const etwkit_node *node, etwkit_field field)
{
    field.name = ek_required(node, "name");
    bool has_count = read_extent(list, ek_optional(node, "count"), &field.count);
    bool has_length = read_extent(list, ek_optional(node, "length"), &field.length);
    if (!has_count || !has_length) {
        field.in_type = ETWKIT_IN_UNKNOWN;
    }
    list->storage[list->count] = (placed_field){field, node};
    list->fields[list->count] = &list->storage[list->count].field;
    list->count++;
}

static void read_data(const ek_builder *builder, field_list *list, const etwkit_node *node)
{
    const ek_map *map = etwkit_map_get(builder->scope.maps, ek_optional(node, "map"));
    add_field(list, node,
              (etwkit_field){
                  .in_type = etwkit_in_type_find(etwkit_node_get(node, "inType")),
                  .out_type = etwkit_out_type_find(etwkit_node_get(node, "outType")),
                  .map = map != NULL ? &map->names : NULL,
              });
}

static void read_struct(ek_builder *builder, field_list *list, const etwkit_node *node)
{
    field_list members = {.by_name = builder->scope.member_names, .outer = list};
    if (!begin_fields(builder, &members, node)) {
        return;
    }
    ETWKIT_EACH_CHILD(member, node, "data") {
        read_data(builder, &members, member);
    }
    add_field(list, node,
              (etwkit_field){
                  .in_type = ETWKIT_IN_STRUCT,
                  .members = members.fields,
                  .member_count = members.count,
              });
}

static void read_fields(ek_builder *builder, etwkit_manifest_template *template)
{
    field_list list = {.by_name = builder->scope.field_names};
    if (!begin_fields(builder, &list, template->node)) {
        return;
    }
    ETWKIT_EACH_CHILD(node, template->node, NULL) {
        if (etwkit_node_is(node, "data")) {
            read_data(builder, &list, node);
        } else if (etwkit_node_is(node, "struct")) {
            read_struct(builder, &list, node);
        } else if (template->user_data == NULL && etwkit_node_is(node, "UserData")) {
            template->user_data = node;
        }
    }
    template->fields = list.fields;
    template->field_count = list.count;
}

void ek_read_templates(ek_builder *builder, etwkit_manifest_provider *provider)
{
    ETWKIT_VECTOR(const etwkit_manifest_template *) list = {0};
    EK_EACH_LISTED(node, provider->node, "templates") {
        etwkit_manifest_template *template = etwkit_pool_alloc(builder->pool, 1, sizeof *template);
        if (template == NULL) {
            return;
        }
        *template = (etwkit_manifest_template){
            .node = node,
            .tid = ek_required(node, "tid"),
            .earlier = etwkit_map_add(builder->scope.templates, ek_optional(node, "tid"), template),
            .index = list.count,
        };
        read_fields(builder, template);
        (void)ETWKIT_APPEND(builder->pool, &list, template);
    }
    provider->templates = list.items;
    provider->template_count = list.count;
}
