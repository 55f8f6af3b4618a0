/* The typed view of a manifest, and the scanners of its messages, types and descriptors. */
#include "harness.h"

#include <string.h>

#include <etwkit/manifest.h>

/* The pieces follow one another without a gap, and end with the text. */
static void check_message(const char *text)
{
    const char *cursor = text;
    const char *before = text;
    etwkit_message_piece piece;
    while (etwkit_message_next(&cursor, &piece)) {
        REQUIRE(cursor > before && piece.length <= (size_t)(cursor - before));
        REQUIRE(piece.kind != ETWKIT_PIECE_INSERT || (piece.number >= 1 && piece.number <= 99));
        REQUIRE(piece.format == NULL || piece.format[piece.format_length] == '!');
        fuzz_require_utf8(piece.text, piece.length);
        before = cursor;
    }
    REQUIRE(cursor == text + strlen(text));
}

static void check_culture(const etwkit_manifest *manifest, const etwkit_manifest_culture *culture)
{
    for (size_t i = 0; i < culture->string_count; i++) {
        const etwkit_manifest_string *string = culture->strings[i];
        const etwkit_manifest_string *first = etwkit_manifest_find_string(culture, string->id);
        const etwkit_manifest_string *twin =
            etwkit_manifest_find_string(manifest->cultures[0], string->id);
        REQUIRE(first == (string->earlier != NULL ? string->earlier : string));
        REQUIRE(string->id_index < manifest->id_count && first->id_index == string->id_index);
        REQUIRE(twin == NULL || twin->id_index == string->id_index);
        check_message(string->text);
    }
}

static void check_items(etwkit_manifest_items list, etwkit_item_kind kind)
{
    for (size_t i = 0; i < list.count; i++) {
        const etwkit_manifest_item *item = list.items[i];
        const char *access = etwkit_node_get(item->node, "access");
        size_t offset = 0;
        REQUIRE(item->kind == kind && item->index == i);
        REQUIRE(item->node != NULL ||
                (item->is_predefined && etwkit_manifest_predefined(kind, 0) != NULL));
        REQUIRE(item->node == NULL || i == 0 || list.items[i - 1]->node != NULL);
        REQUIRE(item->earlier == NULL ||
                (item->earlier->index < i && strcmp(item->earlier->name, item->name) == 0));
        REQUIRE(access == NULL || etwkit_access_is_sddl(access, &offset) ||
                offset <= strlen(access));
    }
}

static void check_types(const etwkit_field *field)
{
    const etwkit_in_type_info *in = etwkit_in_type_describe(field->in_type);
    const char *out = etwkit_out_type_name(field->out_type);
    REQUIRE(in == NULL || etwkit_in_type_find(in->name) == field->in_type);
    REQUIRE(etwkit_out_type_find(out) == field->out_type);
}

static void check_map(const etwkit_field *field)
{
    const etwkit_manifest_map *map = etwkit_manifest_field_map(field);
    REQUIRE((map == NULL) == (field->map == NULL));
    for (size_t i = 0; map != NULL && i < field->map->entry_count; i++) {
        REQUIRE(i < map->entries.count && field->map->entries[i]->name != NULL);
        REQUIRE(i == 0 || field->map->entries[i - 1]->value <= field->map->entries[i]->value);
    }
}

/* A decoder relies on this: an extent only ever looks back. */
static void check_field(const etwkit_field *field, size_t index, size_t earlier_top_fields)
{
    const etwkit_extent extents[] = {field->count, field->length};
    for (size_t i = 0; i < 2; i++) {
        REQUIRE(extents[i].kind != ETWKIT_EXTENT_SIBLING || extents[i].value < index);
        REQUIRE(extents[i].kind != ETWKIT_EXTENT_TOP || extents[i].value < earlier_top_fields);
        REQUIRE(extents[i].kind != ETWKIT_EXTENT_FIXED || extents[i].value - 1 < UINT16_MAX);
    }
    REQUIRE(etwkit_node_is(etwkit_manifest_field_node(field),
                           field->members != NULL ? "struct" : "data"));
    check_types(field);
    check_map(field);
}

static void check_template(const etwkit_manifest_template *template)
{
    for (size_t i = 0; i < template->field_count; i++) {
        const etwkit_field *field = template->fields[i];
        check_field(field, i, 0);
        for (size_t k = 0; k < field->member_count; k++) {
            check_field(field->members[k], k, i);
        }
    }
}

static bool is_listed(etwkit_manifest_items list, const etwkit_manifest_item *item)
{
    return item == NULL || (item->index < list.count && list.items[item->index] == item);
}

static void check_event(const etwkit_manifest_provider *provider,
                        const etwkit_manifest_event *event)
{
    const etwkit_schema *schema = event->schema;
    uint64_t mask = event->channel != NULL ? event->channel->keyword_bit : 0;
    for (size_t i = 0; i < event->keywords.count; i++) {
        REQUIRE(is_listed(provider->keywords, event->keywords.items[i]));
        mask |= event->keywords.items[i]->value;
    }
    REQUIRE(mask == event->descriptor.keywords && mask == schema->keywords);
    REQUIRE(is_listed(provider->channels, event->channel) &&
            is_listed(provider->levels, event->level));
    REQUIRE(is_listed(provider->tasks, event->task) && is_listed(provider->opcodes, event->opcode));
    REQUIRE(event->opcode == NULL || event->opcode->task == NULL ||
            event->opcode->task == event->task);
    REQUIRE(!event->has_id || etwkit_manifest_find_event(provider, schema->id, schema->version) ==
                                  (event->earlier != NULL ? event->earlier : event));
    REQUIRE(etwkit_manifest_find_event(provider, schema->id, UINT8_MAX + 1) == NULL);
    for (const char *const *piece = event->attributes; piece != NULL && *piece != NULL; piece++) {
        REQUIRE(**piece != '\0');
    }
}

static void check_provider(const etwkit_manifest *manifest,
                           const etwkit_manifest_provider *provider)
{
    const etwkit_manifest_provider *first =
        etwkit_manifest_find_provider(manifest, &provider->guid);
    REQUIRE(!provider->has_guid || (first != NULL && first->index <= provider->index));
    check_items(provider->channels, ETWKIT_ITEM_CHANNEL);
    check_items(provider->levels, ETWKIT_ITEM_LEVEL);
    check_items(provider->tasks, ETWKIT_ITEM_TASK);
    check_items(provider->opcodes, ETWKIT_ITEM_OPCODE);
    check_items(provider->keywords, ETWKIT_ITEM_KEYWORD);
    check_items(provider->filters, ETWKIT_ITEM_FILTER);
    for (size_t i = 0; i < provider->map_count; i++) {
        check_items(provider->maps[i]->entries, ETWKIT_ITEM_MAP_ENTRY);
    }
    for (size_t i = 0; i < provider->template_count; i++) {
        check_template(provider->templates[i]);
    }
    for (size_t i = 0; i < provider->event_count; i++) {
        check_event(provider, provider->events[i]);
    }
}

static void check_manifest(const etwkit_manifest *manifest)
{
    for (size_t i = 0; i < manifest->culture_count; i++) {
        check_culture(manifest, manifest->cultures[i]);
    }
    for (size_t i = 0; i < manifest->provider_count; i++) {
        check_provider(manifest, manifest->providers[i]);
    }
    check_items(manifest->messages, ETWKIT_ITEM_MESSAGE);
}

/* The tables answer NULL for what they do not have. */
static void check_tables(unsigned choice)
{
    const etwkit_manifest_item *known =
        etwkit_manifest_predefined((etwkit_item_kind)(choice % 8), choice / 8);
    REQUIRE(known == NULL || (known->is_predefined && known->kind == choice % 8));
    REQUIRE((etwkit_out_type_name((etwkit_out_type)choice) != NULL) ==
            (choice >= 1 && choice <= ETWKIT_OUT_DATETIME_UTC));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_begin(&run, data, size);
    check_tables(run.choice);
    etwkit_document *document = fuzz_document(&run, run.input);
    etwkit_manifest *manifest = NULL;
    if (document != NULL) {
        etwkit_status status = etwkit_manifest_load(run.context, document, &manifest);
        bool is_manifest = etwkit_document_kind_of(document) == ETWKIT_DOCUMENT_MANIFEST;
        REQUIRE(is_manifest == (status != ETWKIT_ERROR_ARGUMENT));
        REQUIRE(fuzz_ok(&run, status) == (manifest != NULL));
    }
    if (manifest != NULL) {
        check_manifest(manifest);
    }
    etwkit_manifest_free(manifest);
    etwkit_document_free(document);
    fuzz_end(&run);
    return 0;
}
