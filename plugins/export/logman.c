/* An effective profile as logman commands. */
#include <inttypes.h>

#include "export/script.h"

static const char *keyword_name(const etwkit_system_keyword *keyword)
{
    return keyword->logman;
}

static void write_kernel_provider(const script *plan, const etwkit_profile_collector *collector)
{
    writer *out = plan->run->out;
    const char *separator = " -p \"Windows Kernel Trace\" \"(";
    for (const etwkit_setting *const *keyword = collector->keywords; *keyword != NULL; keyword++) {
        const char *name = script_keyword(plan, *keyword);
        if (name != NULL) {
            write_format(out, "%s%s", separator, name);
            separator = ",";
        }
    }
    write_text(out, ")\"");
}

static void write_provider(writer *out, const script_provider *provider)
{
    write_format(out, " -p \"%s%s%s\" 0x%" PRIx64 " %u", provider->is_guid ? "{" : "",
                 provider->name, provider->is_guid ? "}" : "", provider->keywords, provider->level);
}

static void write_buffering(writer *out, const script_session *session)
{
    if (session->buffer_kb > 0) {
        write_format(out, " -bs %" PRIu64, session->buffer_kb);
    }
    if (session->buffers > 0) {
        write_format(out, " -nb %" PRIu64 " %" PRIu64, session->buffers, session->buffers);
    }
    if (session->maximum_file_mb > 0) {
        write_format(out, " -max %" PRIu64 "%s", session->maximum_file_mb,
                     session->is_circular ? " -f bincirc" : "");
    }
    if (session->flush_seconds > 0) {
        write_format(out, " -ft %" PRIu64, session->flush_seconds);
    }
    write_text(out, session->is_realtime ? " -rt" : "");
}

/* logman takes one provider on a command line. */
static void start(const script *plan, const script_session *session)
{
    writer *out = plan->run->out;
    write_format(out, "logman create trace \"%s\" -ets -o \"%s\"", session->name, session->file);
    write_buffering(out, session);
    if (session->collector->kind == ETWKIT_COLLECTOR_SYSTEM) {
        write_kernel_provider(plan, session->collector);
    }
    for (size_t i = 0; i < session->providers.count; i++) {
        if (i > 0) {
            write_format(out, "\nlogman update trace \"%s\" -ets", session->name);
        }
        write_provider(out, &session->providers.items[i]);
    }
    write_char(out, '\n');
}

static void stop(const script *plan)
{
    for (size_t i = plan->sessions.count; i-- > 0;) {
        write_format(plan->run->out, "logman stop \"%s\" -ets\n", plan->sessions.items[i].name);
    }
}

static void write_commands(const export_run *run)
{
    static const script_tool logman = {
        .name = "logman", .keyword = keyword_name, .start = start, .stop = stop};
    script_write(run, &logman);
}

static etwkit_exit write_logman(const etwkit_export *job)
{
    return export_with(job, write_commands);
}

const etwkit_exporter export_logman = {
    .size = sizeof(etwkit_exporter),
    .name = "logman",
    .summary = "the logman commands that start and stop the selected profile",
    .kind = ETWKIT_DOCUMENT_PROFILES,
    .needs_profile = true,
    .write = write_logman,
};
