/* Runs one command line, and offers the command the host's table. */
#include "host/run.h"

#include "host/sandbox/sandbox.h"

#include <string.h>

static size_t count_option(const etwkit_host *host, const char *option)
{
    const host_setting *setting = host_find_setting(host_run_of(host), option);
    return setting != NULL ? setting->values.count : 0;
}

static const char *get_value(const etwkit_host *host, const char *option, size_t index)
{
    return host_setting_value(host_find_setting(host_run_of(host), option), index);
}

ETWKIT_PRINTF(3, 4)
static void say(const etwkit_host *host, etwkit_severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_say_list(&host_run_of(host)->console, severity, format, arguments);
    va_end(arguments);
}

static etwkit_exit fail(const etwkit_host *host, const char *name)
{
    return host_fail(host_run_of(host), name);
}

static void show_progress(const etwkit_host *host, uint64_t done, uint64_t total)
{
    host_show_progress(&host_run_of(host)->console, done, total);
}

static bool wants_colour(const etwkit_host *host, const etwkit_sink *sink)
{
    return host_wants_colour(&host_run_of(host)->console, sink);
}

static const etwkit_checker *get_checker(const etwkit_host *host, size_t index)
{
    return host_checker_at(host_run_of(host)->loader, index);
}

static const etwkit_exporter *get_exporter(const etwkit_host *host, size_t index)
{
    return host_exporter_at(host_run_of(host)->loader, index);
}

static const void *get_service(const etwkit_host *host, const char *id, uint32_t version)
{
    return host_find_service(host_run_of(host)->loader, id, version);
}

static const etwkit_host host_table = {
    .size = sizeof(etwkit_host),
    .count = count_option,
    .value = get_value,
    .input = host_get_input,
    .open = host_open,
    .close = host_close,
    .create = host_create,
    .rewrite = host_rewrite,
    .commit = host_commit,
    .message = say,
    .fail = fail,
    .progress = show_progress,
    .wants_colour = wants_colour,
    .checker = get_checker,
    .exporter = get_exporter,
    .service = get_service,
};

static etwkit_exit call_command(host_run *run)
{
    const etwkit_exit status = run->command->run(&run->host);
    if ((unsigned)status > ETWKIT_EXIT_CANNOT_RUN) {
        return host_error(run, ETWKIT_EXIT_CANNOT_RUN, "%s gave %d, which is no exit status",
                          run->command->name, (int)status);
    }
    return status;
}

/* No byte of an input is read before the process is confined. */
static etwkit_exit run_command(host_run *run)
{
    etwkit_exit status = host_gather_inputs(run);
    if (status == ETWKIT_EXIT_DONE) {
        status = host_vet_outputs(run);
    }
    if (status == ETWKIT_EXIT_DONE) {
        host_spool_prepare(run);
        status = host_confine(run);
    }
    if (status == ETWKIT_EXIT_DONE) {
        status = call_command(run);
    }
    host_hide_progress(&run->console);
    host_drop_outputs(run);
    host_close_inputs(run);
    host_spool_close(run);
    return run->write_failure != ETWKIT_EXIT_DONE ? run->write_failure : status;
}

static etwkit_exit run_line(host_run *run, size_t count, const char *const *arguments)
{
    static const char version[] = "etwkit " ETWKIT_VERSION "\n";
    const etwkit_sink *out = &run->console.out;
    const etwkit_exit status = host_parse(run, count, arguments);
    if (status != ETWKIT_EXIT_DONE) {
        return status;
    }
    if (run->goal == GOAL_VERSION) {
        out->write(out->user, version, sizeof version - 1);
    } else if (run->goal == GOAL_HELP) {
        host_write_help(run, run->command, out);
    } else if (run->command == NULL) {
        host_write_help(run, NULL, &run->console.err);
        return ETWKIT_EXIT_USAGE;
    } else {
        return run_command(run);
    }
    return ETWKIT_EXIT_DONE;
}

etwkit_exit etwkit_loader_run(etwkit_loader *loader, size_t count, const char *const *arguments)
{
    host_run run = {
        .host = host_table,
        .self = &run,
        .loader = loader,
        .files = loader->files_in_memory ? &host_memory_files : &host_disk_files,
        .spool.file = -1,
    };
    host_console_init(&run.console, &loader->out, &loader->err);
    run.host.out = &run.console.out;
    run.host.err = &run.console.err;
    run.host.context = etwkit_context_new(&loader->run_options);
    if (run.host.context == NULL) {
        return host_error(&run, ETWKIT_EXIT_CANNOT_RUN, "out of memory");
    }
    run.pool = etwkit_pool_new(run.host.context);
    const etwkit_exit status =
        run.pool != NULL ? run_line(&run, count, arguments) : host_fail(&run, NULL);
    etwkit_pool_free(run.pool);
    etwkit_context_free(run.host.context);
    return run.console.out_failed ? ETWKIT_EXIT_CANNOT_RUN : status;
}
