/* Builds the tree of payload conditions, and sends events through it. */
#include <string.h>

#include "regions/evaluate/evaluator.h"

/* What the text of an equality is taken for. One text can be several, as "1" is. */
typedef enum meaning {
    AS_TEXT,
    AS_NUMBER,
    AS_NEGATIVE_NUMBER,
    AS_BOOLEAN,
    AS_REAL,
    AS_GUID
} meaning;

/* Several texts can have one meaning, as "16" and "0x10" do. */
typedef struct spelling {
    gate *leads_to;
    const struct spelling *next;
} spelling;

void roi_gates_init(evaluator *run)
{
    run->gates = (gate_index){
        .branches = etwkit_map_new(run->pool),
        .children = etwkit_map_new(run->pool),
        .spellings = etwkit_map_new(run->pool),
    };
}

static void set_key(evaluator *run, const void *owner, unsigned tag, const void *bytes, size_t size)
{
    const uintptr_t head[] = {(uintptr_t)owner, tag};
    roi_set_scratch(run, head, sizeof head, bytes, size);
}

/* Building. */

static void add_spelling(evaluator *run, gate *child, meaning as, const void *bytes, size_t size)
{
    set_key(run, child->through, as, bytes, size);
    spelling *added = NEW(run, spelling);
    etwkit_slot *slot = added != NULL ? etwkit_map_insert(run->gates.spellings, run->scratch.items,
                                                          run->scratch.count)
                                      : NULL;
    if (slot != NULL) {
        *added = (spelling){child, slot->constant};
        slot->constant = added;
    }
}

static void add_spellings(evaluator *run, gate *child)
{
    const char *text = child->condition->value;
    uint64_t number = 0;
    int64_t signed_number = 0;
    bool flag = false;
    double real = 0;
    etwkit_guid guid;
    add_spelling(run, child, AS_TEXT, text, strlen(text));
    if (etwkit_parse_number(text, &number)) {
        add_spelling(run, child, AS_NUMBER, &number, sizeof number);
    } else if (etwkit_parse_signed(text, &signed_number)) {
        number = signed_number < 0 ? 0 - (uint64_t)signed_number : (uint64_t)signed_number;
        add_spelling(run, child, signed_number < 0 ? AS_NEGATIVE_NUMBER : AS_NUMBER, &number,
                     sizeof number);
    }
    if (etwkit_parse_boolean(text, &flag)) {
        add_spelling(run, child, AS_BOOLEAN, &flag, sizeof flag);
    }
    if (etwkit_parse_real(text, &real)) {
        add_spelling(run, child, AS_REAL, &real, sizeof real);
    }
    if (etwkit_guid_parse(text, &guid)) {
        add_spelling(run, child, AS_GUID, &guid, sizeof guid);
    }
}

static branch *add_branch(evaluator *run, const regions_file *file, gate *from,
                          const etwkit_condition *condition)
{
    set_key(run, from, 0, condition->field, strlen(condition->field));
    branch *added =
        roi_obtain(run, run->gates.branches, run->scratch.items, run->scratch.count, sizeof *added);
    if (added != NULL && added->from == NULL) {
        field_use use = {condition->field, FIELD_CONDITION, file, .node = condition->node};
        *added = (branch){.from = from, .field = roi_use_field(run, use), .next = from->branches};
        from->branches = added;
    }
    return added;
}

static gate *add_condition(evaluator *run, const regions_file *file, gate *from,
                           const etwkit_condition *condition)
{
    branch *through = add_branch(run, file, from, condition);
    set_key(run, through, condition->comparison, condition->value, strlen(condition->value));
    gate *child =
        roi_obtain(run, run->gates.children, run->scratch.items, run->scratch.count, sizeof *child);
    if (through == NULL || child == NULL || child->through != NULL) {
        return child;
    }
    child->through = through;
    child->condition = condition;
    if (condition->comparison == ETWKIT_COMPARE_EQUAL) {
        through->has_equality = true;
        add_spellings(run, child);
        return child;
    }
    child->next_test = through->tests;
    through->tests = child;
    if (condition->comparison == ETWKIT_COMPARE_REGEX) {
        child->test = roi_compile(run, file, condition->node, condition->value, PATTERN_TEST);
    }
    return child;
}

static gate *add_conditions(evaluator *run, const regions_file *file, gate *at,
                            const etwkit_endpoint *endpoint, bool equalities)
{
    for (size_t i = 0; at != NULL && i < endpoint->condition_count; i++) {
        const etwkit_condition *condition = endpoint->conditions[i];
        if ((condition->comparison == ETWKIT_COMPARE_EQUAL) == equalities) {
            at = add_condition(run, file, at, condition);
        }
    }
    return at;
}

/* Equalities go first, so that few events reach the tests that must be tried one by one. */
gate *roi_gates_add(evaluator *run, const regions_file *file, const etwkit_endpoint *endpoint)
{
    gate *root = roi_selectors_add(run, endpoint->selector);
    return add_conditions(run, file, add_conditions(run, file, root, endpoint, true), endpoint,
                          false);
}

/* Passing. */

static void reach(evaluator *run, gate *reached)
{
    if (reached->stamp != run->current.stamp) {
        uint32_t version = run->current.event->version;
        if (reached->passed == 0 || version < reached->lowest_version) {
            reached->lowest_version = version;
        }
        if (version > reached->highest_version) {
            reached->highest_version = version;
        }
        reached->stamp = run->current.stamp;
        reached->passed++;
        (void)ETWKIT_APPEND(run->pool, &run->gates.reached, reached);
    }
}

static void follow(evaluator *run, const branch *along, meaning as, const void *bytes, size_t size)
{
    set_key(run, along, as, bytes, size);
    const etwkit_slot *slot =
        etwkit_map_find(run->gates.spellings, run->scratch.items, run->scratch.count);
    for (const spelling *at = slot != NULL ? slot->constant : NULL; at != NULL; at = at->next) {
        reach(run, at->leads_to);
    }
}

static uint64_t width_mask(etwkit_in_type type)
{
    switch (type) {
    case ETWKIT_IN_INT8:
        return UINT8_MAX;
    case ETWKIT_IN_INT16:
        return UINT16_MAX;
    case ETWKIT_IN_INT32:
        return UINT32_MAX;
    default:
        return UINT64_MAX;
    }
}

static void follow_meanings(evaluator *run, const branch *along, const etwkit_value *value)
{
    uint64_t number = 0;
    bool is_negative = false;
    if (value->kind == ETWKIT_VALUE_REAL) {
        follow(run, along, AS_REAL, &value->as.real, sizeof value->as.real);
    } else if (value->kind == ETWKIT_VALUE_GUID) {
        follow(run, along, AS_GUID, &value->as.guid, sizeof value->as.guid);
    } else if (roi_value_integer(value, &number, &is_negative)) {
        if (is_negative) {
            follow(run, along, AS_NEGATIVE_NUMBER, &number, sizeof number);
            number = (0 - number) & width_mask(value->field->in_type); /* as hexadecimal shows it */
        }
        follow(run, along, AS_NUMBER, &number, sizeof number);
        if (value->kind == ETWKIT_VALUE_BOOLEAN || value->field->out_type == ETWKIT_OUT_BOOLEAN) {
            bool flag = number != 0;
            follow(run, along, AS_BOOLEAN, &flag, sizeof flag);
        }
    }
}

/* Whether the text has the test's substring, or matches its pattern. */
static bool finds(evaluator *run, const gate *test, text_span span)
{
    const char *wanted = test->condition->value;
    etwkit_context_add_work(run->context, span.length + 1);
    if (test->condition->comparison != ETWKIT_COMPARE_REGEX) {
        return memmem(span.text, span.length, wanted, strlen(wanted)) != NULL;
    }
    pattern_match match = {0};
    return roi_status(run) == ETWKIT_OK &&
           roi_ok(run, pattern_search(run->patterns, test->test, span.text, span.length, &match)) &&
           match.found;
}

/* A mapped value is tried both as a number and by its name. */
static void try_tests(evaluator *run, const branch *along, const etwkit_value *value)
{
    for (gate *test = along->tests; test != NULL; test = test->next_test) {
        bool found = finds(run, test, roi_value_text(run, value, 0)) ||
                     (value->field->map != NULL &&
                      finds(run, test, roi_value_text(run, value, ETWKIT_TEXT_MAPPED)));
        if (found != (test->condition->comparison == ETWKIT_COMPARE_LACKS)) {
            reach(run, test);
        }
    }
}

static void take_sample(evaluator *run, branch *along, text_span span)
{
    phrase sample = clipped(span.text);
    for (size_t i = 0; i < along->sample_count; i++) {
        if (strcmp(along->samples[i], sample.text) == 0) {
            return;
        }
    }
    if (along->sample_count == SAMPLE_COUNT) {
        along->has_more_values = true;
        return;
    }
    const char *kept = etwkit_pool_string(run->pool, sample.text, strlen(sample.text));
    if (kept != NULL) {
        along->samples[along->sample_count++] = kept;
    }
}

static void follow_branch(evaluator *run, branch *along)
{
    etwkit_context_add_work(run->context, 1);
    const etwkit_value *value = roi_read_field(run, along->field);
    if (value == NULL) {
        return;
    }
    text_span shown = roi_value_text(run, value, ETWKIT_TEXT_MAPPED);
    if (!along->has_more_values) {
        take_sample(run, along, shown);
    }
    if (along->has_equality) {
        follow(run, along, AS_TEXT, shown.text, shown.length);
        follow_meanings(run, along, value);
    }
    try_tests(run, along, value);
}

void roi_gates_pass(evaluator *run, gate *const *roots, size_t count)
{
    run->gates.reached.count = 0;
    for (size_t i = 0; i < count; i++) {
        reach(run, roots[i]);
    }
    for (size_t i = 0; i < run->gates.reached.count; i++) {
        for (branch *at = run->gates.reached.items[i]->branches; at != NULL; at = at->next) {
            follow_branch(run, at);
        }
    }
}
