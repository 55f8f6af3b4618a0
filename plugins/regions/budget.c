/* Reads budgets from the command line, and judges them. */
#include "regions/budget.h"

#include "regions/lookup.h"
#include "support/quantity.h"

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

static bool parse_bound(const char *text, budget *parsed)
{
    return parsed->is_count ? parse_scaled(text, strlen(text), 1, &parsed->bound)
                            : parse_nanoseconds(text, 0, &parsed->bound);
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
    parsed->counts_open_starts = strcmp(text, "starts_left_open") == 0;
    parsed->is_count = parsed->counts_open_starts || strcmp(text, "count") == 0;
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
               "a percentile such as .p95, or .starts_left_open";
    }
    if (!parse_bound(trimmed(bound), parsed)) {
        return parsed->is_count ? "a count is a whole number"
                                : "a time is a number with ns, us, ms or s, in whole nanoseconds";
    }
    return NULL;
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
        budgets->items[i].subject = roi_look_up(host, listed, trimmed(name), text);
        if (budgets->items[i].subject == NULL) {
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
        return judged->counts_open_starts ? subject->starts_left_open : subject->totals.count;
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
        return (phrase){
            "it rests on a region that was not evaluated, or on a field that could not be decoded"};
    }
    if (!judged->has_value) {
        return (phrase){"no instance to time"};
    }
    return judged->is_count ? grouped(judged->value) : time_beside(judged->value, judged->bound);
}

/* A budget can be met for a reason that its author did not have in mind. */
static void note_doubt(const etwkit_host *host, const budget *met)
{
    const region *subject = met->subject;
    if (subject->definition->is_container) {
        host->message(
            host, ETWKIT_SEVERITY_NOTE,
            "the budget '%s' is on a container, whose one instance is its children's span",
            met->text);
    } else if (subject->totals.count == 0 && subject->reasons.count > 0) {
        host->message(host, ETWKIT_SEVERITY_NOTE, "the budget '%s' is met without instances: %s",
                      met->text, subject->reasons.items[0]);
    } else if (!met->is_count && subject->starts_left_open > 0) {
        host->message(host, ETWKIT_SEVERITY_NOTE,
                      "the budget '%s' leaves out %s that never stopped", met->text,
                      counted(subject->starts_left_open, "start").text);
    }
}

etwkit_exit roi_budgets_report(const etwkit_host *host, const budget_list *budgets)
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    for (size_t i = 0; i < budgets->count; i++) {
        const budget *judged = &budgets->items[i];
        if (judged->is_met) {
            note_doubt(host, judged);
        } else {
            host->message(host, ETWKIT_SEVERITY_ERROR, "the budget '%s' is missed: %s",
                          judged->text, roi_budget_value(judged).text);
            status = ETWKIT_EXIT_BAD_INPUT;
        }
    }
    return status;
}
