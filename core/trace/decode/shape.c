/*
 * Whether a payload fits its schema, without decoding it. Most schemas are numbers and strings in
 * a row. Only the last string's end is in doubt then, and in a sound payload its NUL stands just
 * before the numbers that follow it, so one look settles it. All else is left to the decoder.
 */
#include "trace/decode/decoder.h"
#include "trace/decode/numbers.h"
#include "trace/hints.h"

/* Fields of fixed size, and then a string. */
typedef struct stretch {
    size_t fixed_size;
    size_t unit_size;
} stretch;

typedef struct layout {
    ETWKIT_VECTOR(stretch) leading;
    /* Of the rest, which is fixed but for one string, or for an array at its end: */
    size_t least_size; /* SIZE_MAX if only the decoder can tell */
    size_t step_mask;  /* the size of the string's units or the array's items, less one */
    size_t nul_from_end;
    uint16_t nul_mask; /* 0 without a string */
} layout;

struct etwkit_shape {
    layout layouts[2]; /* for pointers of 8 bytes, and of 4 */
};

static size_t fixed_size_of(const etwkit_field *field, size_t pointer_size)
{
    if (field->in_type == ETWKIT_IN_GUID) {
        return sizeof(etwkit_guid);
    }
    return field->in_type == ETWKIT_IN_SYSTEMTIME ? EK_SYSTEM_TIME_SIZE
                                                  : ek_number_width(field->in_type, pointer_size);
}

/* Starts the part of varying size. If there was a string before, it now has to be searched. */
static void begin_varying(etwkit_pool *pool, layout *plan, size_t step)
{
    if (plan->nul_mask != 0) {
        const stretch earlier = {plan->least_size - plan->nul_from_end, plan->step_mask + 1};
        (void)ETWKIT_APPEND(pool, &plan->leading, earlier);
        plan->least_size = plan->nul_from_end - earlier.unit_size;
        plan->nul_mask = 0;
    }
    plan->step_mask = step - 1;
}

static bool add_field(etwkit_pool *pool, layout *plan, const etwkit_field *field,
                      size_t pointer_size, bool is_last)
{
    size_t size = fixed_size_of(field, pointer_size);
    const bool is_array = field->count.kind != ETWKIT_EXTENT_NONE;
    /* An optional value, like an array that fills the rest, fails only if it is partly there. */
    if (is_last && size > 0 &&
        (is_array ? field->count.kind == ETWKIT_EXTENT_REST : field->is_optional)) {
        begin_varying(pool, plan, size);
        return true;
    }
    if (is_array) {
        return false;
    }
    if ((field->in_type == ETWKIT_IN_UTF16 || field->in_type == ETWKIT_IN_ANSI) &&
        field->length.kind == ETWKIT_EXTENT_NONE) {
        size = field->in_type == ETWKIT_IN_UTF16 ? 2 : 1;
        begin_varying(pool, plan, size);
        plan->nul_from_end = 0;
        plan->nul_mask = size == 2 ? UINT16_MAX : UINT8_MAX;
    }
    plan->least_size += size;
    plan->nul_from_end += size;
    return size > 0;
}

static void plan_layout(etwkit_pool *pool, const etwkit_schema *schema, size_t pointer_size,
                        layout *plan)
{
    for (size_t i = 0; i < schema->field_count; i++) {
        if (!add_field(pool, plan, schema->fields[i], pointer_size, i + 1 == schema->field_count)) {
            plan->least_size = SIZE_MAX;
            plan->leading.count = 0;
            return;
        }
    }
}

etwkit_status etwkit_decoder_prepare(etwkit_decoder *decoder, const etwkit_schema *schema,
                                     const etwkit_shape **shape)
{
    etwkit_shape *made = etwkit_pool_alloc(decoder->pool, 1, sizeof *made);
    if (made != NULL) {
        plan_layout(decoder->pool, schema, 8, &made->layouts[0]);
        plan_layout(decoder->pool, schema, 4, &made->layouts[1]);
        etwkit_context_add_work(decoder->context, schema->field_count);
    }
    const etwkit_status status = etwkit_pool_status(decoder->pool);
    *shape = status == ETWKIT_OK ? made : NULL;
    return status;
}

/* It has no branch on the layout, since kinds of event follow each other in no pattern. */
static inline bool rest_surely_fits(const layout *plan, ek_reader rest)
{
    if (rest.left < plan->least_size) {
        return false;
    }
    ek_reader nul = ek_at(rest, rest.left - plan->nul_from_end);
    const size_t odd_bytes = (rest.left - plan->least_size) & plan->step_mask;
    return (odd_bytes | (ek_u16(&nul) & plan->nul_mask)) == 0;
}

EK_OUT_OF_LINE static bool all_surely_fits(const layout *plan, const etwkit_event *event)
{
    ek_reader in = ek_reader_of(event->payload, event->payload_size);
    for (size_t i = 0; i < plan->leading.count && !in.failed; i++) {
        ek_skip(&in, plan->leading.items[i].fixed_size);
        ek_take_terminated(&in, plan->leading.items[i].unit_size);
    }
    return !in.failed && rest_surely_fits(plan, in);
}

bool etwkit_shape_surely_fits(const etwkit_shape *shape, const etwkit_event *event)
{
    const layout *plan = &shape->layouts[event->pointer_size == 4];
    return plan->leading.count > 0
               ? all_surely_fits(plan, event)
               : rest_surely_fits(plan, ek_reader_of(event->payload, event->payload_size));
}
