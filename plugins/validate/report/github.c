/* Findings as the workflow commands of GitHub Actions, which annotate a pull request. */
#include "report.h"

#include <inttypes.h>

#include "support/escape.h"

static const char special_in_message[] = "%\r\n";
static const char special_in_property[] = "%\r\n:,";

static void write_encoded(writer *out, const char *text, const char *special)
{
    while (*text != '\0') {
        size_t run = strcspn(text, special);
        write_shown_bytes(out, text, run);
        text += run;
        if (*text != '\0') {
            write_format(out, "%%%02X", (unsigned char)*text++);
        }
    }
}

static const char *command_for(etwkit_severity severity)
{
    return severity == ETWKIT_SEVERITY_NOTE      ? "notice"
           : severity == ETWKIT_SEVERITY_WARNING ? "warning"
                                                 : "error";
}

static void add(report *to, const etwkit_finding *finding)
{
    writer *out = &to->out;
    etwkit_position first = report_position(to, finding->span.begin);
    etwkit_position after = report_position(to, finding->span.end);
    write_format(out, "::%s file=", command_for(finding->rule->severity));
    write_encoded(out, to->path, special_in_property);
    write_format(out, ",line=%" PRIu32 ",col=%" PRIu32, first.line, first.column);
    if (after.line == first.line) {
        write_format(out, ",endColumn=%" PRIu32, after.column);
    }
    write_text(out, ",title=");
    write_encoded(out, finding->rule->id, special_in_property);
    write_text(out, "::");
    write_encoded(out, finding->message, special_in_message);
    if (finding->related != NULL) {
        write_format(out, "%%0Aline %" PRIu32 ": ",
                     report_position(to, finding->related_span.begin).line);
        write_encoded(out, finding->related, special_in_message);
    }
    if (finding->help != NULL) {
        write_text(out, "%0Ahelp: ");
        write_encoded(out, finding->help, special_in_message);
    }
    write_char(out, '\n');
}

const report_format report_as_github = {NULL, add, report_write_count};
