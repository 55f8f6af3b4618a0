/* The settings that Add and Remove do arithmetic on: sizes, counts and keyword masks. */
#include <inttypes.h>
#include <string.h>

#include "profile/resolver.h"

/* Numbers are kept in millionths, so that sums of percentages are exact. */
#define LARGEST (UINT32_MAX * EK_MILLION)

static bool read_number(ek_resolver *resolver, const etwkit_node *node, int64_t *millionths)
{
    double value = 0;
    if (!etwkit_parse_real(etwkit_node_get(node, "Value"), &value) || value < 0 ||
        value > UINT32_MAX) {
        ek_resolver_fail(resolver, ETWKIT_ERROR_DAMAGED, node, "Value",
                         "is not a number from 0 to 4294967295");
        return false;
    }
    /* NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative */
    *millionths = (int64_t)(value * EK_MILLION + 0.5);
    return true;
}

static const char *format_number(etwkit_pool *pool, int64_t millionths)
{
    int64_t fraction = millionths % EK_MILLION;
    if (fraction == 0) {
        return etwkit_pool_format(pool, "%" PRId64, millionths / EK_MILLION);
    }
    int digits = 6;
    for (; fraction % 10 == 0; fraction /= 10) {
        digits--;
    }
    return etwkit_pool_format(pool, "%" PRId64 ".%0*" PRId64, millionths / EK_MILLION, digits,
                              fraction);
}

static int64_t default_of(const char *name)
{
    if (strcmp(name, "BufferSize") == 0) {
        return EK_DEFAULT_BUFFER_KB * EK_MILLION;
    }
    return strcmp(name, "Buffers") == 0 ? EK_DEFAULT_BUFFERS * EK_MILLION : 0;
}

static void set_number(ek_resolver *resolver, etwkit_setting *parent, const etwkit_node *node,
                       int64_t millionths)
{
    const char *name = etwkit_node_name(node);
    ek_setting_drop(parent, ek_setting_find(resolver, parent, name, ""));
    etwkit_setting *number = ek_setting_add(resolver, parent, name, "", node);
    if (number != NULL) {
        ek_setting_take_attributes(resolver, number, node);
        number->millionths = millionths;
    }
}

/* `number` is NULL where the default, which is a count, applies. */
static bool has_same_unit(const etwkit_setting *number, const etwkit_node *node)
{
    static const char percent[] = "PercentageOfTotalMemory";
    return ek_is_true(etwkit_setting_get(number, percent)) ==
           ek_is_true(etwkit_node_get(node, percent));
}

static void store_sum(ek_resolver *resolver, etwkit_setting *number, int64_t sum, bool is_relative)
{
    const etwkit_node *node = number->node;
    int64_t lowest = is_relative ? -LARGEST : 0;
    if (sum < lowest || sum > LARGEST) {
        ek_resolver_remark(resolver,
                           (etwkit_remark){ETWKIT_REMARK_OUT_OF_RANGE, node, number, NULL});
        sum = sum < lowest ? lowest : LARGEST;
    }
    int64_t magnitude = sum < 0 ? -sum : sum;
    if (is_relative) {
        number->operation = sum < 0 ? ETWKIT_OPERATION_REMOVE : ETWKIT_OPERATION_ADD;
    }
    number->millionths = sum;
    ek_setting_take_attributes(resolver, number, node);
    ek_setting_state(resolver, number, "Value", format_number(resolver->profile->pool, magnitude),
                     node);
}

static void add_to_number(ek_resolver *resolver, etwkit_setting *parent, const etwkit_node *node,
                          int64_t change)
{
    const char *name = etwkit_node_name(node);
    const etwkit_setting *earlier = ek_setting_find(resolver, parent, name, "");
    bool is_relative = earlier != NULL ? ek_setting_is_open(earlier) : parent->builtin != NULL;
    bool starts_afresh = earlier == NULL && is_relative;
    if (!starts_afresh && !has_same_unit(earlier, node)) {
        ek_resolver_remark(resolver,
                           (etwkit_remark){ETWKIT_REMARK_MIXED_UNITS, node, NULL, earlier});
        return;
    }
    int64_t before = earlier != NULL ? earlier->millionths : starts_afresh ? 0 : default_of(name);
    etwkit_setting *number = ek_setting_touch(resolver, parent, name, "", node);
    if (number != NULL) {
        store_sum(resolver, number, before + change, is_relative);
    }
}

void ek_merge_number(ek_resolver *resolver, etwkit_setting *parent, const etwkit_node *node,
                     etwkit_operation operation)
{
    int64_t amount = 0;
    if (!read_number(resolver, node, &amount)) {
        return;
    }
    if (operation == ETWKIT_OPERATION_SET) {
        set_number(resolver, parent, node, amount);
    } else {
        add_to_number(resolver, parent, node, operation == ETWKIT_OPERATION_ADD ? amount : -amount);
    }
}

bool ek_parse_mask(const char *text, uint64_t *mask)
{
    return etwkit_parse_number(text, mask) || etwkit_parse_hex(text, mask);
}

static void add_keyword(ek_resolver *resolver, etwkit_setting *list, uint64_t mask,
                        const etwkit_node *node)
{
    const char *value = etwkit_pool_format(resolver->profile->pool, "0x%" PRIx64, mask);
    etwkit_setting *keyword =
        value != NULL ? ek_setting_touch(resolver, list, "Keyword", value, node) : NULL;
    if (keyword != NULL) {
        ek_setting_state(resolver, keyword, "Value", value, node);
    }
}

bool ek_clear_keywords(ek_resolver *resolver, etwkit_setting *list, uint64_t mask)
{
    bool cleared = false;
    for (etwkit_setting *item = list->first; item != NULL && ek_resolver_step(resolver, item->node);
         item = item->next) {
        uint64_t bits = 0;
        if (etwkit_node_is(item->node, "Keyword") &&
            ek_parse_mask(etwkit_setting_get(item, "Value"), &bits) && (bits & mask) != 0) {
            if ((bits & ~mask) != 0) {
                add_keyword(resolver, list, bits & ~mask, item->node);
            }
            ek_setting_drop(list, item);
            cleared = true;
        }
    }
    return cleared;
}
