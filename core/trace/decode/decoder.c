/* Reads a payload by its schema. */
#include "trace/decode/decoder.h"

#include "base/context.h"
#include "base/pool.h"
#include "base/unicode.h"
#include "trace/decode/numbers.h"
#include "trace/hints.h"

enum {
    SID_REVISION = 1,
    SID_HEADER_SIZE = 8,
    IPV6_SIZE = 16
};

/* A list of fields that is being read: the top level, or a struct's members. */
typedef struct field_list {
    const etwkit_field *const *fields;
    size_t count;
    size_t done;
    size_t first_offset; /* its place in the decoder's `offsets` */
} field_list;

/* The reading of one payload. Whatever goes wrong, it fails the reader that met it. */
typedef struct walk {
    etwkit_decoder *decoder;
    ek_reader payload;
    size_t pointer_size;
    field_list top;
    ek_value_block *block;
    size_t block_used;
    uint64_t values;
    uint64_t depth;
    size_t offsets_used;
    size_t strings_used;
    size_t strings_left;
    size_t located_end; /* of the last data that a field points at */
    const char *misfit;
    etwkit_status status;
} walk;

static void refuse(walk *w, ek_reader *in, const char *misfit)
{
    if (!in->failed) {
        w->misfit = misfit;
    }
    ek_reader_fail(in);
}

static bool proceed(walk *w, ek_reader *in, etwkit_status status)
{
    if (status != ETWKIT_OK) {
        w->status = status;
        ek_reader_fail(in);
    }
    return !in->failed;
}

static bool count_values(walk *w, ek_reader *in, size_t count)
{
    w->values += count;
    return proceed(w, in,
                   ek_check_limit(w->decoder->context, ETWKIT_LIMIT_EVENT_VALUES, w->values));
}

static inline etwkit_value *new_value(walk *w, ek_reader *in, const etwkit_field *field)
{
    if (w->block_used == EK_VALUES_PER_BLOCK) {
        if (w->block->next == NULL) {
            w->block->next = etwkit_pool_alloc(w->decoder->pool, 1, sizeof *w->block);
        }
        if (proceed(w, in, etwkit_pool_status(w->decoder->pool))) {
            w->block = w->block->next;
        }
        w->block_used = 0;
    }
    etwkit_value *value = &w->block->values[w->block_used++];
    value->field = field;
    value->next = NULL;
    value->length = 0;
    return value;
}

/* Counts and lengths. */

/* The number in an earlier field, which is read again so that nothing need be kept for it. */
static size_t number_in(walk *w, ek_reader *in, const field_list *list, size_t index)
{
    const etwkit_field *field = index < list->done ? list->fields[index] : NULL;
    const size_t width = field != NULL ? ek_number_width(field->in_type, w->pointer_size) : 0;
    if (width == 0 || field->count.kind != ETWKIT_EXTENT_NONE) {
        refuse(w, in, "its count or length is not in an earlier number");
        return 0;
    }
    ek_reader place = ek_at(w->payload, w->decoder->offsets.items[list->first_offset + index]);
    const uint64_t number = ek_read_bits(&place, width);
    return (size_t)(number < UINT32_MAX ? number : UINT32_MAX);
}

/* Whether an extent marks off bytes, instead of giving a number. */
static bool is_region(etwkit_extent extent)
{
    return extent.kind >= ETWKIT_EXTENT_REST;
}

static size_t read_extent(walk *w, ek_reader *in, const field_list *list, etwkit_extent extent)
{
    switch (extent.kind) {
    case ETWKIT_EXTENT_SIBLING:
        return number_in(w, in, list, extent.value);
    case ETWKIT_EXTENT_TOP:
        return number_in(w, in, &w->top, extent.value);
    case ETWKIT_EXTENT_PREFIX:
        return ek_u16(in);
    default:
        return extent.value;
    }
}

static size_t offset_of(const walk *w, const ek_reader *in)
{
    return (size_t)((uintptr_t)in->next - (uintptr_t)w->payload.next);
}

static ek_reader take_region(walk *w, ek_reader *in, etwkit_extent extent)
{
    if (extent.kind == ETWKIT_EXTENT_REST) {
        return ek_take(in, in->left);
    }
    size_t offset = ek_u16(in);
    const size_t size = ek_u16(in);
    if (extent.kind == ETWKIT_EXTENT_RELATIVE) {
        offset += offset_of(w, in);
    }
    ek_reader start = ek_at(w->payload, offset);
    const ek_reader region = ek_take(&start, size);
    if (region.failed) {
        refuse(w, in, "it points outside the payload");
    } else if (offset + size > w->located_end) {
        w->located_end = offset + size;
    }
    return region;
}

static ek_reader take_units(ek_reader *in, size_t count, size_t unit_size)
{
    return ek_take(in, count <= in->left ? count * unit_size : SIZE_MAX);
}

static ek_reader take_extent(walk *w, ek_reader *in, const field_list *list, etwkit_extent extent,
                             size_t unit_size)
{
    if (is_region(extent)) {
        return take_region(w, in, extent);
    }
    const size_t count = read_extent(w, in, list, extent);
    return take_units(in, count, unit_size);
}

/* Text and blobs. */

typedef size_t text_converter(ek_reader bytes, char *out);

static void set_text(walk *w, ek_reader *in, ek_reader bytes, text_converter *convert,
                     etwkit_value *value)
{
    value->kind = ETWKIT_VALUE_TEXT;
    value->as.text = "";
    if (bytes.left > w->strings_left) {
        refuse(w, in, "it shares its bytes with other fields");
        return;
    }
    w->strings_left -= bytes.left;
    if (bytes.left > 0) {
        char *text = w->decoder->strings.items + w->strings_used;
        value->as.text = text;
        value->length = convert(bytes, text);
        text[value->length] = '\0';
        w->strings_used += value->length + 1;
    }
}

static void set_characters(walk *w, ek_reader *in, ek_reader bytes, size_t unit_size,
                           etwkit_value *value)
{
    set_text(w, in, bytes, unit_size == 2 ? ek_utf8_from_utf16 : ek_utf8_from_bytes, value);
}

/* A buffer of a given length is often filled up with NULs. */
static void set_padded_characters(walk *w, ek_reader *in, ek_reader bytes, size_t unit_size,
                                  etwkit_value *value)
{
    set_characters(w, in, bytes, unit_size, value);
    while (value->length > 0 && value->as.text[value->length - 1] == '\0') {
        value->length--;
    }
}

/* Writers often leave out the NUL of the last string, and Windows accepts that. */
static ek_reader take_string(ek_reader *in, size_t unit_size)
{
    ek_reader attempt = *in;
    const ek_reader text = ek_take_terminated(&attempt, unit_size);
    if (attempt.failed && in->left >= unit_size) {
        return ek_take(in, in->left - in->left % unit_size);
    }
    *in = attempt;
    return text;
}

static void read_string(walk *w, ek_reader *in, const field_list *list, size_t unit_size,
                        etwkit_value *value)
{
    const etwkit_extent length = value->field->length;
    if (length.kind == ETWKIT_EXTENT_NONE) {
        set_characters(w, in, take_string(in, unit_size), unit_size, value);
    } else {
        set_padded_characters(w, in, take_extent(w, in, list, length, unit_size), unit_size, value);
    }
}

static ek_reader take_counted(ek_reader *in)
{
    const size_t size = ek_u16(in);
    return ek_take(in, size);
}

static ek_reader take_blob(walk *w, ek_reader *in, const field_list *list,
                           const etwkit_field *field)
{
    if (field->length.kind != ETWKIT_EXTENT_NONE) {
        return take_extent(w, in, list, field->length, 1);
    }
    return ek_take(in, field->out_type == ETWKIT_OUT_IPV6 ? IPV6_SIZE : in->left);
}

static void set_bytes(ek_reader bytes, etwkit_value *value)
{
    value->kind = ETWKIT_VALUE_BYTES;
    value->as.bytes = bytes.next;
    value->length = bytes.left;
}

static ek_reader take_sid(ek_reader *in)
{
    ek_reader header = ek_at(*in, 1);
    return ek_take(in, SID_HEADER_SIZE + ek_u8(&header) * sizeof(uint32_t));
}

/* Four zero bytes stand for no SID at all, unless one does follow the two pointers. */
static ek_reader take_token_sid(const walk *w, ek_reader *in)
{
    ek_reader sid = ek_at(*in, 2 * w->pointer_size);
    if (ek_u32(in) == 0 && ek_u8(&sid) != SID_REVISION) {
        return ek_take(in, 0);
    }
    ek_skip(in, 2 * w->pointer_size - sizeof(uint32_t));
    return take_sid(in);
}

/* Fields. These recurse into structs, as deep as ETWKIT_LIMIT_FIELD_DEPTH allows. */

static const etwkit_value *read_list(walk *w, ek_reader *in, field_list *list);

// NOLINTNEXTLINE(misc-no-recursion): bounded by ETWKIT_LIMIT_FIELD_DEPTH
static void read_struct(walk *w, ek_reader *in, etwkit_value *value)
{
    field_list members = {value->field->members, value->field->member_count, 0, 0};
    w->depth++;
    if (proceed(w, in, ek_check_limit(w->decoder->context, ETWKIT_LIMIT_FIELD_DEPTH, w->depth))) {
        const etwkit_value *first = read_list(w, in, &members);
        value->kind = ETWKIT_VALUE_STRUCT;
        value->as.first = first;
        value->length = members.done;
    }
    w->depth--;
}

static void read_varint(ek_reader *in, etwkit_value *value)
{
    const uint64_t bits = ek_varint(in);
    const bool is_signed = value->field->in_type == ETWKIT_IN_VARINT;
    value->kind = is_signed ? ETWKIT_VALUE_SIGNED : ETWKIT_VALUE_UNSIGNED;
    value->as.unsigned_number = is_signed ? bits >> 1 ^ (0 - (bits & 1)) : bits;
}

/* One value of a type that is not in ek_number_types. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by ETWKIT_LIMIT_FIELD_DEPTH
static void read_other(walk *w, ek_reader *in, const field_list *list, etwkit_value *value)
{
    switch (value->field->in_type) {
    case ETWKIT_IN_UTF16:
        read_string(w, in, list, 2, value);
        break;
    case ETWKIT_IN_ANSI:
        read_string(w, in, list, 1, value);
        break;
    case ETWKIT_IN_COUNTED_UTF16:
        set_characters(w, in, take_counted(in), 2, value);
        break;
    case ETWKIT_IN_COUNTED_ANSI:
        set_characters(w, in, take_counted(in), 1, value);
        break;
    case ETWKIT_IN_UTF16_UNIT:
        set_characters(w, in, ek_take(in, 2), 2, value);
        break;
    case ETWKIT_IN_UTF8_UNIT:
        set_characters(w, in, ek_take(in, 1), 1, value);
        break;
    case ETWKIT_IN_BINARY:
        set_bytes(take_blob(w, in, list, value->field), value);
        break;
    case ETWKIT_IN_COUNTED_BINARY:
        set_bytes(take_counted(in), value);
        break;
    case ETWKIT_IN_GUID:
        value->kind = ETWKIT_VALUE_GUID;
        value->as.guid = ek_guid(in);
        break;
    case ETWKIT_IN_SYSTEMTIME:
        set_text(w, in, ek_take(in, EK_SYSTEM_TIME_SIZE), ek_system_time_text, value);
        break;
    case ETWKIT_IN_SID:
        set_text(w, in, take_sid(in), ek_sid_text, value);
        break;
    case ETWKIT_IN_TOKEN_SID:
        set_text(w, in, take_token_sid(w, in), ek_sid_text, value);
        break;
    case ETWKIT_IN_VARINT:
    case ETWKIT_IN_VARUINT:
        read_varint(in, value);
        break;
    case ETWKIT_IN_STRUCT:
        read_struct(w, in, value);
        break;
    default:
        refuse(w, in, "its type is not known");
    }
}

/* The size of a character if an array of this field is text, and otherwise 0. */
static size_t character_size(const etwkit_field *field)
{
    const bool is_text = field->out_type == ETWKIT_OUT_STRING || field->out_type == ETWKIT_OUT_UTF8;
    switch (field->in_type) {
    case ETWKIT_IN_UTF8_UNIT:
        return 1;
    case ETWKIT_IN_UTF16_UNIT:
        return 2;
    case ETWKIT_IN_INT8:
    case ETWKIT_IN_UINT8:
    case ETWKIT_IN_UINT16:
        return is_text ? ek_number_types[field->in_type].width : 0;
    default:
        return 0;
    }
}

static void read_numbers(walk *w, ek_reader *in, ek_reader bytes, size_t width, etwkit_value *array)
{
    array->length = bytes.left / width;
    if (bytes.left % width != 0) {
        refuse(w, in, "its last item is cut short");
    }
    if (!count_values(w, in, array->length)) {
        return;
    }
    for (const etwkit_value **link = &array->as.first; bytes.left > 0 && !in->failed;) {
        etwkit_value *item = new_value(w, in, array->field);
        ek_read_number(&bytes, width, item);
        *link = item;
        link = &item->next;
    }
}

/* Reads `count` items, or with SIZE_MAX as many as `in` holds. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by ETWKIT_LIMIT_FIELD_DEPTH
static void read_items(walk *w, ek_reader *in, const field_list *list, size_t count,
                       etwkit_value *array)
{
    const etwkit_field *field = array->field;
    const etwkit_value **link = &array->as.first;
    size_t done = 0;
    for (; (count == SIZE_MAX ? in->left > 0 : done < count) && count_values(w, in, 1); done++) {
        etwkit_value *item = new_value(w, in, field);
        read_other(w, in, list, item);
        *link = item;
        link = &item->next;
    }
    array->length = done;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by ETWKIT_LIMIT_FIELD_DEPTH
static void read_array(walk *w, ek_reader *in, const field_list *list, etwkit_value *array)
{
    const etwkit_extent extent = array->field->count;
    const size_t unit_size = character_size(array->field);
    const size_t width = ek_number_width(array->field->in_type, w->pointer_size);
    array->kind = ETWKIT_VALUE_ARRAY;
    array->as.first = NULL;
    if (unit_size > 0) {
        set_padded_characters(w, in, take_extent(w, in, list, extent, unit_size), unit_size, array);
    } else if (width > 0) {
        read_numbers(w, in, take_extent(w, in, list, extent, width), width, array);
    } else if (is_region(extent)) {
        ek_reader region = take_region(w, in, extent);
        read_items(w, &region, list, SIZE_MAX, array);
        if (region.failed) {
            ek_reader_fail(in);
        }
    } else {
        const size_t count = read_extent(w, in, list, extent);
        /* Items can be empty, but a huge count of them is rather a sign of the wrong schema. */
        if (count > in->left && count > UINT8_MAX) {
            ek_reader_fail(in);
        }
        read_items(w, in, list, count, array);
    }
}

static bool begin_list(walk *w, ek_reader *in, field_list *list)
{
    etwkit_decoder *decoder = w->decoder;
    list->first_offset = w->offsets_used;
    w->offsets_used += list->count;
    return count_values(w, in, list->count) &&
           (ETWKIT_RESERVE(decoder->pool, &decoder->offsets, w->offsets_used) ||
            proceed(w, in, etwkit_pool_status(decoder->pool)));
}

/* A field other than a number that is all there. False if it is not there, or cannot be read. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by ETWKIT_LIMIT_FIELD_DEPTH
EK_OUT_OF_LINE static bool read_field(walk *w, ek_reader *in, const field_list *list,
                                      etwkit_value *value)
{
    const etwkit_field *field = value->field;
    if (in->failed || (in->left == 0 && field->is_optional)) {
        return false;
    }
    if (field->count.kind != ETWKIT_EXTENT_NONE) {
        read_array(w, in, list, value);
    } else if (ek_number_width(field->in_type, w->pointer_size) == 0) {
        read_other(w, in, list, value);
    } else {
        ek_reader_fail(in);
    }
    return !in->failed;
}

/* Stops at the first field that cannot be read. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by ETWKIT_LIMIT_FIELD_DEPTH
static const etwkit_value *read_list(walk *w, ek_reader *in, field_list *list)
{
    const etwkit_value *first = NULL;
    const etwkit_value **link = &first;
    const size_t count = begin_list(w, in, list) ? list->count : 0;
    size_t done = 0;
    for (; done < count; done++) {
        const etwkit_field *field = list->fields[done];
        const size_t width = ek_number_width(field->in_type, w->pointer_size);
        etwkit_value *value = new_value(w, in, field);
        w->decoder->offsets.items[list->first_offset + done] = offset_of(w, in);
        list->done = done;
        if (width > 0 && width <= in->left && field->count.kind == ETWKIT_EXTENT_NONE) {
            ek_read_number(in, width, value);
        } else if (!read_field(w, in, list, value)) {
            break;
        }
        *link = value;
        link = &value->next;
    }
    list->done = done;
    w->offsets_used = list->first_offset;
    return first;
}

/* Payloads. */

/* Member by member: for a struct of this size, compilers' own zeroing is slow to start. */
static void begin_walk(walk *w, etwkit_decoder *decoder, const etwkit_schema *schema,
                       const etwkit_event *event)
{
    w->decoder = decoder;
    w->payload = ek_reader_of(event->payload, event->payload_size);
    w->pointer_size = event->pointer_size == 4 ? 4 : 8;
    w->top = (field_list){schema->fields, schema->field_count, 0, 0};
    w->block = &decoder->first_block;
    w->block_used = w->offsets_used = w->strings_used = w->located_end = 0;
    w->values = w->depth = 0;
    w->strings_left = event->payload_size;
    w->misfit = NULL;
    w->status = ETWKIT_OK;
}

static void describe_end(const walk *w, const ek_reader *in, etwkit_payload *payload)
{
    size_t end = w->payload.left - in->left;
    payload->failed = NULL;
    payload->failure = NULL;
    if (in->failed) {
        payload->failed = w->top.fields[w->top.done];
        payload->failure = w->misfit != NULL ? w->misfit : "the payload is too short for it";
        end = w->decoder->offsets.items[w->top.done];
    } else if (w->located_end > end) {
        end = w->located_end;
    }
    payload->unread = w->payload.left - end;
}

etwkit_status etwkit_decode(etwkit_decoder *decoder, const etwkit_schema *schema,
                            const etwkit_event *event, const etwkit_payload **payload)
{
    ek_reader in = ek_reader_of(event->payload, event->payload_size);
    const size_t room =
        in.left <= SIZE_MAX / EK_TEXT_PER_BYTE ? in.left * EK_TEXT_PER_BYTE : SIZE_MAX;
    *payload = NULL;
    if (!ETWKIT_RESERVE(decoder->pool, &decoder->strings, room)) {
        return etwkit_pool_status(decoder->pool);
    }
    walk w;
    begin_walk(&w, decoder, schema, event);
    decoder->payload.first = read_list(&w, &in, &w.top);
    ek_work(decoder->context, w.values + event->payload_size);
    if (w.status != ETWKIT_OK) {
        return etwkit_pool_outcome(decoder->pool, w.status);
    }
    describe_end(&w, &in, &decoder->payload);
    *payload = &decoder->payload;
    return ETWKIT_OK;
}

const etwkit_value *etwkit_payload_field(const etwkit_payload *payload, const char *name)
{
    const etwkit_value *value = payload->first;
    while (value != NULL && strcmp(value->field->name, name) != 0) {
        value = value->next;
    }
    return value;
}

etwkit_status etwkit_decoder_new(etwkit_context *context, etwkit_decoder **decoder)
{
    etwkit_pool *pool = NULL;
    *decoder = ek_pool_new_owner(context, sizeof **decoder, &pool);
    if (*decoder == NULL) {
        return ek_failure(context);
    }
    (*decoder)->context = context;
    (*decoder)->pool = pool;
    return ETWKIT_OK;
}

void etwkit_decoder_free(etwkit_decoder *decoder)
{
    if (decoder != NULL) {
        etwkit_pool_free(decoder->pool);
    }
}
