/* Reads budgets from the command line, finds their regions, and judges them. */
#include "regions/budget.h"

#include <ctype.h>
#include <stdio.h>

typedef struct relation {
    const char *sign;
    bool allows_less;
    bool allows_equal;
    bool allows_more;
} relation;

/* A sign stands before those that are its end. */
static const relation relations[] = {
    {"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
    {"<", true, false, false}, {">", false, false, true}, {"=", false, true, false},
};

/* Parsing. The name may hold anything, so the text is taken apart from its end. */

static char *trimmed(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        text[--length] = '\0';
    }
    return text + strspn(text, " ");
}

/* Reads digits with an optional fraction, as a whole number of 1/`scale`. */
static bool parse_scaled(const char *text, size_t length, uint64_t scale, uint64_t *value)
{
    uint64_t whole = 0;
    size_t at = 0;
    for (; at < length && isdigit((unsigned char)text[at]); at++) {
        if (whole > (UINT64_MAX / scale - 10) / 10) {
            return false;
        }
        whole = whole * 10 + (uint64_t)(text[at] - '0');
    }
    *value = whole * scale;
    if (at == 0 || at == length) {
        return at > 0;
    }
    if (text[at++] != '.' || at == length) {
        return false;
    }
    for (; at < length && isdigit((unsigned char)text[at]) && scale >= 10; at++) {
        scale /= 10;
        *value += scale * (uint64_t)(text[at] - '0');
    }
    return at == length;
}

static bool parse_bound(const char *text, budget *parsed)
{
    static const struct {
        const char *name;
        uint64_t nanoseconds;
    } units[] = {{"ns", 1}, {"us", 1000}, {"\xC2\xB5s", 1000}, {"ms", 1000000}, {"s", 1000000000}};
    size_t length = strspn(text, "0123456789.");
    const char *unit = text + length + strspn(text + length, " ");
    if (parsed->is_count) {
        return unit[0] == '\0' && parse_scaled(text, length, 1, &parsed->bound);
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(unit, units[i].name) == 0) {
            return parse_scaled(text, length, units[i].nanoseconds, &parsed->bound);
        }
    }
    return false;
}

static bool parse_measure(const char *text, budget *parsed)
{
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        if (strcmp(text, roi_measures[i].name) == 0) {
            parsed->measured = &roi_measures[i];
            return true;
        }
    }
    uint64_t millionths = 0;
    if (text[0] == 'p' &&
        parse_scaled(text + 1, strlen(text + 1), PARTS_PER_PERCENT, &millionths) &&
        millionths <= UINT64_C(100) * PARTS_PER_PERCENT) {
        parsed->millionths = (uint32_t)millionths;
        return true;
    }
    parsed->is_count = strcmp(text, "count") == 0;
    return parsed->is_count;
}

/* Cuts the last sign off `text`, and returns what followed it. NULL if there is none. */
static char *cut_relation(char *text, budget *parsed)
{
    for (size_t end = strlen(text); end > 0; end--) {
        for (size_t i = 0; i < COUNT_OF(relations); i++) {
            size_t length = strlen(relations[i].sign);
            if (length <= end && memcmp(text + end - length, relations[i].sign, length) == 0) {
                parsed->relation = &relations[i];
                text[end - length] = '\0';
                return text + end;
            }
        }
    }
    return NULL;
}

/* A percentile may have a dot of its own, as p99.9 does. */
static bool cut_measure(char *text, budget *parsed)
{
    for (size_t at = strlen(text); at > 0; at--) {
        if (text[at - 1] == '.' && parse_measure(text + at, parsed)) {
            text[at - 1] = '\0';
            return true;
        }
    }
    return false;
}

/* Leaves the region's name in `text`. Returns what is wrong, or NULL. */
static const char *parse_budget(char *text, budget *parsed)
{
    char *bound = cut_relation(text, parsed);
    size_t length = strlen(text);
    if (bound == NULL || (length > 0 && strchr("!<=>", text[length - 1]) != NULL)) {
        return "it needs one of < <= == >= >, as in 'Gen 2.max<=50ms'";
    }
    if (!cut_measure(trimmed(text), parsed)) {
        return "the region must be followed by .count, .total, .union, .mean, .min, .max, "
               "or a percentile such as .p95";
    }
    if (!parse_bound(trimmed(bound), parsed)) {
        return parsed->is_count ? "a count is a whole number"
                                : "a time is a number with ns, us, ms or s, in whole nanoseconds";
    }
    return NULL;
}

/* Finding the region. */

/* Whether `path` is the names of `last` and of the regions round it, from any of them down. */
static bool ends_path(const region *last, const char *path, bool by_title)
{
    size_t length = strlen(path);
    for (const region *at = last; at != NULL; at = at->parent) {
        const char *name = by_title ? title_of(at) : at->definition->name;
        size_t name_length = strnlen(name, length + 1);
        if (name_length > length || memcmp(path + length - name_length, name, name_length) != 0) {
            return false;
        }
        length -= name_length;
        if (length == 0) {
            return true;
        }
        if (path[--length] != '/') {
            return false;
        }
        if (length == 0) {
            return at->parent == NULL; /* a slash in front stands for the top */
        }
    }
    return false;
}

/* Higher is better, and 0 is no match. */
static unsigned rank_of(const region *candidate, const char *name)
{
    etwkit_guid guid;
    bool is_named =
        etwkit_guid_parse(name, &guid) && etwkit_guid_equal(&guid, &candidate->definition->guid);
    is_named = is_named || ends_path(candidate, name, false);
    if (!is_named && !ends_path(candidate, name, true)) {
        return 0;
    }
    return (is_named ? 3U : 1U) + (candidate->definition->is_container ? 0U : 1U);
}

static void refuse_unknown(const etwkit_host *host, const results *listed, const char *name,
                           const budget *parsed)
{
    suggestion near = suggestion_for(name);
    for (size_t i = 0; i < listed->region_count; i++) {
        suggestion_offer(&near, listed->regions[i].definition->name);
        suggestion_offer(&near, listed->regions[i].definition->friendly_name);
    }
    bool suggests = near.best != NULL;
    host->message(host, ETWKIT_SEVERITY_ERROR, "--budget '%s': no region is named '%s'%s%s%s",
                  parsed->text, name, suggests ? "; did you mean '" : "",
                  suggests ? clipped(near.best).text : "", suggests ? "'?" : "");
}

static void refuse_tie(const etwkit_host *host, const budget *parsed, const region *rival)
{
    char guids[2][ETWKIT_GUID_TEXT_SIZE];
    const region *first = parsed->subject;
    host->message(host, ETWKIT_SEVERITY_ERROR,
                  "--budget '%s' fits both %s {%s} and %s {%s}; name one by its path or GUID",
                  parsed->text, first->path, etwkit_guid_format(&first->definition->guid, guids[0]),
                  rival->path, etwkit_guid_format(&rival->definition->guid, guids[1]));
}

static bool find_subject(const etwkit_host *host, const results *listed, const char *name,
                         budget *parsed)
{
    unsigned best = 0;
    const region *rival = NULL;
    for (size_t i = 0; i < listed->region_count; i++) {
        unsigned rank = rank_of(&listed->regions[i], name);
        if (rank > best) {
            best = rank;
            parsed->subject = &listed->regions[i];
            rival = NULL;
        } else if (rank == best && rank > 0) {
            rival = &listed->regions[i];
        }
    }
    if (best == 0) {
        refuse_unknown(host, listed, name, parsed);
    } else if (rival != NULL) {
        refuse_tie(host, parsed, rival);
    }
    return best > 0 && rival == NULL;
}

etwkit_exit roi_budgets_read(const etwkit_host *host, etwkit_pool *pool, const results *listed,
                             budget_list *budgets)
{
    const char *text = NULL;
    for (size_t i = 0; (text = host->value(host, "budget", i)) != NULL; i++) {
        char *name = etwkit_pool_string(pool, text, strlen(text));
        if (name == NULL || !ETWKIT_APPEND(pool, budgets, (budget){.text = text})) {
            return host->fail(host, NULL);
        }
        const char *fault = parse_budget(name, &budgets->items[i]);
        if (fault != NULL) {
            host->message(host, ETWKIT_SEVERITY_ERROR, "--budget '%s': %s", text, fault);
            return ETWKIT_EXIT_USAGE;
        }
        if (!find_subject(host, listed, trimmed(name), &budgets->items[i])) {
            return ETWKIT_EXIT_USAGE;
        }
    }
    return ETWKIT_EXIT_DONE;
}

/* Judging. */

static uint64_t measure_subject(etwkit_pool *pool, const budget *judged)
{
    const region *subject = judged->subject;
    if (judged->is_count) {
        return subject->totals.count;
    }
    return judged->measured != NULL ? measure_of(&subject->totals, judged->measured)
                                    : roi_percentile(pool, &subject->instances, judged->millionths);
}

void roi_budgets_judge(etwkit_pool *pool, budget_list *budgets)
{
    for (size_t i = 0; i < budgets->count; i++) {
        budget *judged = &budgets->items[i];
        const relation *wanted = judged->relation;
        judged->has_value =
            !judged->subject->has_gap && (judged->is_count || judged->subject->totals.count > 0);
        judged->value = measure_subject(pool, judged);
        judged->is_met =
            judged->has_value && ((judged->value < judged->bound && wanted->allows_less) ||
                                  (judged->value == judged->bound && wanted->allows_equal) ||
                                  (judged->value > judged->bound && wanted->allows_more));
    }
}

/* In nanoseconds where rounding would make it look equal to the bound. */
static phrase time_beside(uint64_t value, uint64_t bound)
{
    phrase shown = milliseconds(value);
    if (value != bound && strcmp(shown.text, milliseconds(bound).text) == 0) {
        snprintf(shown.text, sizeof shown.text, "%.26s ns", grouped(value).text);
    }
    return shown;
}

phrase roi_budget_value(const budget *judged)
{
    if (judged->subject->is_skipped) {
        return (phrase){"the region was not evaluated"};
    }
    if (judged->subject->has_gap) {
        return (phrase){"it depends on a region that was not evaluated"};
    }
    if (!judged->has_value) {
        return (phrase){"no instance to time"};
    }
    return judged->is_count ? grouped(judged->value) : time_beside(judged->value, judged->bound);
}

etwkit_exit roi_budgets_report(const etwkit_host *host, const budget_list *budgets)
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    for (size_t i = 0; i < budgets->count; i++) {
        const budget *judged = &budgets->items[i];
        if (!judged->is_met) {
            host->message(host, ETWKIT_SEVERITY_ERROR, "the budget '%s' is missed: %s",
                          judged->text, roi_budget_value(judged).text);
            status = ETWKIT_EXIT_BAD_INPUT;
        }
    }
    return status;
}
