/* Builds the tree from the parser's events. */
#include "xml/builder.h"

#include "base/context.h"
#include "base/pool.h"
#include "base/text.h"
#include "xml/markup.h"
#include "xml/stages.h"

#include <string.h>

ek_builder ek_builder_start(etwkit_document *document, ek_text xml)
{
    ek_builder builder = {
        .document = document, .context = ek_pool_context(document->pool), .xml = xml};
    builder.names = etwkit_map_new(document->pool);
    builder.strings = etwkit_map_new(document->pool);
    return builder;
}

void ek_builder_finish(ek_builder *builder)
{
    etwkit_pool_release(builder->document->pool, builder->open.items);
    etwkit_pool_release(builder->document->pool, builder->text.items);
    etwkit_map_clear(builder->names);
    etwkit_map_clear(builder->strings);
}

static ek_open_element *innermost(const ek_builder *builder)
{
    return builder->open.count > 0 ? &builder->open.items[builder->open.count - 1] : NULL;
}

const etwkit_node *ek_builder_current(const ek_builder *builder)
{
    const ek_open_element *element = innermost(builder);
    return element != NULL ? element->node : NULL;
}

/* SAX2 leaves every ampersand in a value as &#38;. Gives "" if the pool fails. */
static const char *copy_value(etwkit_pool *pool, const char *value, size_t length)
{
    char *copy = etwkit_pool_string(pool, value, length);
    if (copy == NULL) {
        return "";
    }
    char *out = memchr(copy, '&', length);
    if (out != NULL) {
        for (const char *in = out; *in != '\0'; out++) {
            const char *rest = ek_after(in, "&#38;");
            *out = *in;
            in = rest != NULL ? rest : in + 1;
        }
        *out = '\0';
    }
    return copy;
}

/* One copy for each of the parser's strings, since a long URI may apply to every element. */
static const char *intern_string(ek_builder *builder, const char *string)
{
    etwkit_slot *slot =
        string != NULL ? etwkit_map_insert(builder->strings, &string, sizeof string) : NULL;
    if (slot == NULL) {
        return "";
    }
    if (slot->constant == NULL) {
        slot->constant = copy_value(builder->document->pool, string, strlen(string));
    }
    return slot->constant;
}

static const ek_name *intern_name(ek_builder *builder, ek_name parsed)
{
    static const ek_name nameless = {"", "", ""};
    etwkit_slot *slot = etwkit_map_insert(builder->names, &parsed, sizeof parsed);
    if (slot != NULL && slot->constant != NULL) {
        return slot->constant;
    }
    ek_name *name =
        slot != NULL ? etwkit_pool_alloc(builder->document->pool, 1, sizeof *name) : NULL;
    if (name == NULL) {
        return &nameless;
    }
    slot->constant = name;
    name->local = intern_string(builder, parsed.local);
    name->prefix = intern_string(builder, parsed.prefix);
    name->uri = intern_string(builder, parsed.uri);
    return name;
}

/* Documents repeat a few names all the time, so a small cache spares nearly every look-up. */
static const ek_recent_name *look_up(ek_builder *builder, const etwkit_element_def *parent,
                                     ek_name parsed)
{
    const uint64_t mixed = ((uintptr_t)parsed.local + 31 * (uintptr_t)parent) * 0x9E3779B97F4A7C15;
    ek_recent_name *recent = &builder->recent[(mixed >> 48) % EK_RECENT_NAMES];
    if (recent->parsed.local != parsed.local || recent->parent != parent ||
        recent->parsed.prefix != parsed.prefix || recent->parsed.uri != parsed.uri) {
        const ek_name *name = intern_name(builder, parsed);
        const size_t prefix = parsed.prefix != NULL ? strlen(parsed.prefix) + 1 : 0;
        *recent = (ek_recent_name){parent,
                                   parsed,
                                   name,
                                   ek_child_def(parent, name),
                                   prefix == 0 ? ek_attribute_def(parent, name->local) : NULL,
                                   (uint32_t)(prefix + strlen(parsed.local))};
    }
    return recent;
}

/* Safety must not rest on the parser and the text agreeing. */
static void advance(ek_builder *builder, uint32_t count)
{
    const uint32_t left = builder->xml.length - builder->cursor;
    builder->cursor += count < left ? count : left;
}

/* Adds the attribute whose name stands at the cursor. */
static void add_attribute(ek_builder *builder, etwkit_node *node, ek_name parsed, const char *value,
                          size_t least_length)
{
    const ek_recent_name *name = look_up(builder, node->def, parsed);
    etwkit_attribute attribute = {.value = value,
                                  .name_begin = builder->cursor,
                                  .name_length = name->length & EK_LONGEST_NAME,
                                  .initial = (uint8_t)parsed.local[0],
                                  .is_known = name->attribute != NULL};
    if (name->attribute != NULL) {
        attribute.as.def = name->attribute;
    } else {
        attribute.as.name = name->name;
    }
    advance(builder, name->length);
    ek_find_value(builder->xml, &builder->cursor, least_length, &attribute.value_span);
    node->attributes[node->attribute_count++] = attribute;
}

static void add_plain_attribute(ek_builder *builder, etwkit_node *node, const char *const *parsed)
{
    const size_t length = (size_t)(parsed[4] - parsed[3]);
    add_attribute(builder, node, (ek_name){parsed[0], parsed[1], parsed[2]},
                  copy_value(builder->document->pool, parsed[3], length), length);
}

static void add_declaration(ek_builder *builder, etwkit_node *node, const char *const *parsed)
{
    static const char xmlns[] = "xmlns";
    static const char uri[] = ETWKIT_XMLNS_NAMESPACE;
    const ek_name name =
        parsed[0] != NULL ? (ek_name){parsed[0], xmlns, uri} : (ek_name){xmlns, NULL, uri};
    add_attribute(builder, node, name, intern_string(builder, parsed[1]), 0);
    node->has_declarations = true;
}

static bool is_at_name(const ek_builder *builder, const char *name)
{
    const char *rest = ek_after(builder->xml.bytes + builder->cursor, name);
    return rest != NULL && *ek_skip_space(rest) == '=';
}

/* The parser lists declarations and attributes apart. The text gives their order and places. */
static void add_attributes(ek_builder *builder, etwkit_node *node, const ek_start_tag *tag)
{
    size_t namespaces = 0;
    size_t attributes = 0;
    for (;;) {
        const char *name = ek_skip_space(builder->xml.bytes + builder->cursor);
        builder->cursor = (uint32_t)(name - builder->xml.bytes);
        const bool declares = ek_after(name, "xmlns:") != NULL || is_at_name(builder, "xmlns");
        etwkit_span skipped;
        if (!declares && attributes < tag->attribute_count) {
            add_plain_attribute(builder, node, tag->attributes + 5 * attributes++);
        } else if (is_at_name(builder, "xmlns:xml")) {
            /* The parser drops this declaration, as the prefix is bound anyway. */
            builder->cursor = ek_find_name_end(builder->xml, builder->cursor);
            ek_find_value(builder->xml, &builder->cursor, 0, &skipped);
        } else if (declares && namespaces < tag->namespace_count) {
            add_declaration(builder, node, tag->namespaces + 2 * namespaces++);
        } else {
            return;
        }
    }
}

static etwkit_status attach_root(ek_builder *builder, etwkit_node *node)
{
    etwkit_document *document = builder->document;
    document->root = node;
    document->root_name = node->name->local;
    node->def = ek_root_def(document->root_name, &document->kind);
    if (node->def == NULL && etwkit_pool_status(document->pool) == ETWKIT_OK) {
        return ek_fail_unknown_root(document);
    }
    return ETWKIT_OK;
}

static void attach_child(ek_open_element *parent, etwkit_node *node)
{
    *(parent->last_child != NULL ? &parent->last_child->next : &parent->node->first_child) = node;
    parent->last_child = node;
    node->parent = parent->node;
}

static etwkit_status open_element(ek_builder *builder, const ek_start_tag *tag, size_t namespaces)
{
    etwkit_pool *pool = builder->document->pool;
    /* The attributes limit keeps this size far from overflow. */
    const size_t count = tag->namespace_count + tag->attribute_count;
    etwkit_node *node =
        etwkit_pool_alloc(pool, 1, sizeof *node + count * sizeof node->attributes[0]);
    if (node == NULL) {
        return etwkit_pool_status(pool);
    }
    const etwkit_node *parent = ek_builder_current(builder);
    const ek_recent_name *name = look_up(builder, parent != NULL ? parent->def : NULL, tag->name);
    node->def = name->element;
    node->name = name->name;
    node->name_length = name->length;
    node->text = "";
    node->span.begin = builder->cursor;
    if (parent != NULL) {
        attach_child(innermost(builder), node);
    } else if (attach_root(builder, node) != ETWKIT_OK) {
        return ek_failure(builder->context);
    }
    advance(builder, 1 + node->name_length);
    add_attributes(builder, node, tag);
    builder->cursor = ek_find_end(builder->xml, builder->cursor, ">");

    const ek_open_element opened = {node, NULL, builder->text.count, namespaces};
    (void)ETWKIT_APPEND(pool, &builder->open, opened);
    return etwkit_pool_status(pool);
}

etwkit_status ek_build_start_tag(ek_builder *builder, const ek_start_tag *tag)
{
    builder->cursor = ek_find_markup(builder->xml, builder->cursor);
    const ek_open_element *parent = innermost(builder);
    const size_t namespaces = tag->namespace_count + (parent != NULL ? parent->namespaces : 0);
    etwkit_context *context = builder->context;
    if (ek_check_limit(context, ETWKIT_LIMIT_ELEMENT_DEPTH, builder->open.count + 1) != ETWKIT_OK ||
        ek_check_limit(context, ETWKIT_LIMIT_NAMESPACES, namespaces) != ETWKIT_OK) {
        return ETWKIT_ERROR_LIMIT;
    }
    return open_element(builder, tag, namespaces);
}

static bool is_blank(const char *text, size_t length)
{
    size_t spaces = 0;
    while (spaces < length && ek_is_space(text[spaces])) {
        spaces++;
    }
    return spaces == length;
}

static void keep_text(ek_builder *builder, const ek_open_element *element)
{
    const size_t length = builder->text.count - element->text_start;
    if (length == 0) {
        return;
    }
    const char *text = builder->text.items + element->text_start;
    if (element->last_child == NULL || !is_blank(text, length)) {
        element->node->text = etwkit_pool_string(builder->document->pool, text, length);
    }
    builder->text.count = element->text_start;
}

etwkit_status ek_build_end_tag(ek_builder *builder)
{
    const ek_open_element *element = &builder->open.items[--builder->open.count];
    const bool closes_itself =
        element->last_child == NULL && builder->xml.bytes[builder->cursor - 2] == '/';
    if (!closes_itself) {
        builder->cursor =
            ek_find_end(builder->xml, ek_find_markup(builder->xml, builder->cursor), ">");
    }
    element->node->span.end = builder->cursor;
    keep_text(builder, element);
    return etwkit_pool_status(builder->document->pool);
}

etwkit_status ek_build_text(ek_builder *builder, const char *text, size_t length)
{
    etwkit_pool *pool = builder->document->pool;
    if (length > 0 && ETWKIT_RESERVE(pool, &builder->text, builder->text.count + length)) {
        memcpy(builder->text.items + builder->text.count, text, length);
        builder->text.count += length;
    }
    return etwkit_pool_status(pool);
}

etwkit_status ek_build_comment(ek_builder *builder)
{
    etwkit_document *document = builder->document;
    const uint32_t begin = ek_find_markup(builder->xml, builder->cursor);
    builder->cursor = ek_find_end(builder->xml, ek_find_end(builder->xml, begin, "<!--"), "-->");
    const etwkit_span span = {begin, builder->cursor};
    (void)ETWKIT_APPEND(document->pool, &document->comments, span);
    return etwkit_pool_status(document->pool);
}
