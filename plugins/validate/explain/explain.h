/* The formats in which rules and codes are explained. */
#ifndef ETWKIT_VALIDATE_EXPLAIN_H
#define ETWKIT_VALIDATE_EXPLAIN_H

#include "support/writer.h"
#include "validate/rulebook.h"
#include "wpr_codes.h"

typedef struct explain_format {
    void (*all)(writer *out, const etwkit_host *host);
    void (*rule)(writer *out, const etwkit_rule *rule);
    void (*code)(writer *out, const etwkit_host *host, const wpr_code *code);
} explain_format;

extern const explain_format explain_as_text, explain_as_markdown, explain_as_json;

/* The next rule that prevents a code of wpr.exe, or NULL. */
const etwkit_rule *explain_next_against(rulebook *book, uint32_t code);

/* The heading for the rules of a checker: "Recording profiles". */
const char *explain_group(const etwkit_checker *checker);

/* Another plugin may leave any text of a rule out. */
static inline const char *explain_text(const char *text)
{
    return text != NULL ? text : "";
}

/* Writes prose in lines of at most `width` columns, with a line end after the last. */
void explain_write_wrapped(writer *out, const char *text, size_t width);

/* Writes each line of an example after `indent`. */
void explain_write_lines(writer *out, const char *text, const char *indent);

#endif
