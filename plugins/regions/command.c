/* The regions command: sorts its files, evaluates them, and reports. */
#include "regions/command.h"

#include <inttypes.h>
#include <string.h>

#include "regions/evaluate.h"
#include "regions/report/report.h"
#include "support/load.h"

enum {
    REMARKS_SHOWN = 20
};

typedef struct job {
    const etwkit_host *host;
    etwkit_pool *pool;
    trace_input input;
    ETWKIT_VECTOR(regions_file) files;
    results found;
    budget_list budgets;
} job;

static bool has_value(const etwkit_host *host, const char *option, const char *wanted)
{
    const char *value = NULL;
    for (size_t i = 0; (value = host->value(host, option, i)) != NULL; i++) {
        if (strcmp(value, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static etwkit_exit add_regions_file(job *work, const etwkit_file *file)
{
    const etwkit_host *host = work->host;
    if (!ETWKIT_APPEND(work->pool, &work->files, (regions_file){.name = file->name})) {
        return host->fail(host, file->name);
    }
    regions_file *added = &work->files.items[work->files.count - 1];
    etwkit_exit status = load_document_file(host, file, ETWKIT_DOCUMENT_REGIONS, &added->document);
    if (status == ETWKIT_EXIT_DONE &&
        etwkit_regions_load(host->context, added->document, &added->view) != ETWKIT_OK) {
        return host->fail(host, file->name);
    }
    return status;
}

static etwkit_exit add_operands(job *work)
{
    const etwkit_host *host = work->host;
    const etwkit_input *operand = NULL;
    for (size_t i = 0; (operand = host->input(host, NULL, i)) != NULL; i++) {
        const etwkit_file *file = NULL;
        etwkit_exit status = host->open(host, operand, ETWKIT_OPEN_UNPACK, &file);
        if (status == ETWKIT_EXIT_DONE) {
            status = file->format == ETWKIT_FORMAT_TEXT ? add_regions_file(work, file)
                                                        : trace_input_add_file(&work->input, file);
        }
        if (status != ETWKIT_EXIT_DONE) {
            return status;
        }
    }
    if (work->files.count == 0 || work->input.names.count == 0) {
        host->message(host, ETWKIT_SEVERITY_ERROR,
                      "give a regions file and a trace; there is no %s here",
                      work->files.count == 0 ? "regions file" : "trace");
        return ETWKIT_EXIT_USAGE;
    }
    return trace_input_add_manifests(&work->input, "manifest");
}

/* Shows the errors, or the warnings. */
static void show_remarks(const job *work, etwkit_severity severity)
{
    const etwkit_host *host = work->host;
    size_t most = host->count(host, "all") > 0 ? SIZE_MAX : REMARKS_SHOWN;
    size_t count = 0;
    for (size_t i = 0; i < work->found.remarks.count; i++) {
        const remark *next = &work->found.remarks.items[i];
        if (next->is_error == (severity == ETWKIT_SEVERITY_ERROR) && count++ < most) {
            host->message(host, severity, "%s:%" PRIu32 ":%" PRIu32 ": %s", next->file->name,
                          next->position.line, next->position.column, next->text);
        }
    }
    if (count > most) {
        host->message(host, ETWKIT_SEVERITY_NOTE, "%s more; --all shows them",
                      grouped(count - most).text);
    }
}

/* Faults in the regions files and in the budgets show before the trace is read. */
static etwkit_exit evaluate(job *work)
{
    const etwkit_host *host = work->host;
    evaluator_options options = {work->files.items, work->files.count,
                                 has_value(host, "pairing", "oldest")};
    evaluator *run = roi_prepare(&work->input, work->pool, &options, &work->found);
    if (run == NULL) {
        return host->fail(host, NULL);
    }
    if (work->found.error_count > 0) {
        show_remarks(work, ETWKIT_SEVERITY_ERROR);
        return ETWKIT_EXIT_BAD_INPUT;
    }
    etwkit_exit status = roi_budgets_read(host, work->pool, &work->found, &work->budgets);
    if (status == ETWKIT_EXIT_DONE) {
        status = roi_evaluate(run);
    }
    if (status == ETWKIT_EXIT_DONE) {
        show_remarks(work, ETWKIT_SEVERITY_WARNING);
        roi_budgets_judge(work->pool, &work->budgets);
    }
    return status;
}

static void warn_of_unused_groups(const etwkit_host *host)
{
    bool has_only_instances =
        has_value(host, "format", "chrome") ||
        (has_value(host, "format", "csv") && host->count(host, "instances") > 0);
    if (has_only_instances && host->count(host, "by") > 0) {
        host->message(host, ETWKIT_SEVERITY_WARNING,
                      "--by is ignored, since this format lists only instances");
    }
}

static etwkit_exit write_report(job *work)
{
    static const struct {
        const char *name;
        void (*write)(report *to);
    } formats[] = {
        {"text", roi_write_text},     {"json", roi_write_json}, {"csv", roi_write_csv},
        {"chrome", roi_write_chrome}, {"html", roi_write_html},
    };
    const etwkit_host *host = work->host;
    writer *out = etwkit_pool_alloc(work->pool, 1, sizeof *out);
    const etwkit_sink *sink = NULL;
    etwkit_exit status =
        out != NULL ? host->create(host, "output", NULL, &sink) : host->fail(host, NULL);
    if (status != ETWKIT_EXIT_DONE) {
        return status;
    }
    warn_of_unused_groups(host);
    writer_init(out, sink);
    report to = {
        .input = &work->input,
        .pool = work->pool,
        .found = &work->found,
        .budgets = &work->budgets,
        .out = out,
        .lists_instances = host->count(host, "instances") > 0,
        .shows_all = host->count(host, "all") > 0,
        .closes_oldest = has_value(host, "pairing", "oldest"),
        .groups = {has_value(host, "by", "name"), has_value(host, "by", "process")},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (has_value(host, "format", formats[i].name)) {
            formats[i].write(&to);
        }
    }
    return roi_report_failed(&to) ? host->fail(host, NULL) : finish_output(host, out);
}

static etwkit_exit run_job(job *work)
{
    static etwkit_exit (*const steps[])(job *) = {add_operands, evaluate, write_report};
    work->pool = etwkit_pool_new(work->host->context);
    if (work->pool == NULL) {
        return work->host->fail(work->host, NULL);
    }
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        etwkit_exit status = steps[i](work);
        if (status != ETWKIT_EXIT_DONE) {
            return status;
        }
    }
    return roi_budgets_report(work->host, &work->budgets);
}

etwkit_exit roi_run_command(const etwkit_host *host)
{
    job work = {.host = host};
    etwkit_exit status = trace_input_begin(&work.input, host, TRACE_SCHEMAS_GATHERED);
    if (status == ETWKIT_EXIT_DONE) {
        status = run_job(&work);
    }
    for (size_t i = 0; i < work.files.count; i++) {
        etwkit_regions_free(work.files.items[i].view);
        etwkit_document_free(work.files.items[i].document);
    }
    etwkit_pool_free(work.pool);
    return trace_input_end(&work.input, status);
}
