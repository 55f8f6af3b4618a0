/* The service through which other commands check a document before they use it. */
#include "commands.h"
#include "common/common.h"
#include "inspection.h"
#include "report/report.h"

static etwkit_exit show(const inspection *work, const char *name)
{
    const etwkit_host *host = work->plan->host;
    report to;
    report_begin(&to, host, &report_as_text, host->err);
    report_file(&to, name, work->check.document);
    for (size_t i = 0; i < work->findings.count; i++) {
        const etwkit_rule *rule = work->findings.items[i]->rule;
        /* Other commands go on past pasted text, and have warned of it when loading. */
        if (rule->severity != ETWKIT_SEVERITY_NOTE && rule != &common_pasted_text) {
            report_add(&to, work->findings.items[i]);
        }
    }
    if (!writer_flush(&to.out)) {
        return ETWKIT_EXIT_CANNOT_RUN;
    }
    return to.findings[ETWKIT_SEVERITY_ERROR] > 0 ? ETWKIT_EXIT_BAD_INPUT : ETWKIT_EXIT_DONE;
}

static etwkit_exit check(const etwkit_host *host, const char *name, const etwkit_document *document)
{
    /* The caller goes on to rely on what the errors guard. */
    const inspection_plan plan = {.host = host, .keeps_errors = true};
    inspection work = {0};
    subject checked;
    etwkit_status status = subject_borrow(&checked, host->context, document);
    if (status == ETWKIT_OK) {
        status = inspection_run(&work, &plan, name, &checked);
    }
    etwkit_exit result = status == ETWKIT_OK ? show(&work, name) : host->fail(host, name);
    inspection_free(&work);
    subject_free(&checked);
    return result;
}

const etwkit_service validate_service = {sizeof(etwkit_service), ETWKIT_VALIDATE_SERVICE,
                                         ETWKIT_VALIDATE_VERSION,
                                         &(const etwkit_validate_service){check}};
