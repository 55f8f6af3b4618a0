/* Outputs that appear whole or not at all. */
#include "host/run.h"

#include <string.h>

etwkit_exit host_vet_outputs(host_run *run)
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    for (size_t i = 0; status == ETWKIT_EXIT_DONE && i < run->settings.count; i++) {
        const host_setting *setting = &run->settings.items[i];
        const char *path = host_setting_value(setting, 0);
        if (path != NULL &&
            (setting->role == ETWKIT_PATH_OUTPUT_FOLDER ||
             (setting->role == ETWKIT_PATH_OUTPUT && !host_is_standard_output(path)))) {
            status = run->files->vet(run, path, setting->role);
        }
    }
    return status;
}

static bool write_output(void *user, const void *bytes, size_t count)
{
    host_output *output = user;
    host_run *run = output->run;
    if (run->write_failure == ETWKIT_EXIT_DONE && count > 0) {
        run->write_failure = output->is_pending
                                 ? run->files->append(output, bytes, count)
                                 : host_error(run, ETWKIT_EXIT_CANNOT_RUN,
                                              "%s was written to after its commit", output->name);
    }
    return run->write_failure == ETWKIT_EXIT_DONE;
}

/* If there was no memory for the name in `wanted`, the pool has latched and fails here too. */
static etwkit_exit start(host_run *run, host_output wanted, const etwkit_sink **sink)
{
    host_output *output = etwkit_pool_alloc(run->pool, 1, sizeof *output);
    if (output == NULL || !ETWKIT_RESERVE(run->pool, &run->outputs, run->outputs.count + 1)) {
        return host_fail(run, NULL);
    }
    *output = wanted;
    output->sink =
        (etwkit_sink){.size = sizeof output->sink, .write = write_output, .user = output};
    output->run = run;
    output->descriptor = -1;
    const etwkit_exit status = run->files->start(output);
    if (status != ETWKIT_EXIT_DONE) {
        run->files->drop(output);
        return status;
    }
    output->is_pending = true;
    run->outputs.items[run->outputs.count++] = output;
    *sink = &output->sink;
    return ETWKIT_EXIT_DONE;
}

static etwkit_exit create_in_folder(host_run *run, const char *folder, const char *leaf,
                                    const etwkit_sink **sink)
{
    if (leaf == NULL || leaf[0] == '\0' || strchr(leaf, '/') != NULL || strcmp(leaf, ".") == 0 ||
        strcmp(leaf, "..") == 0) {
        return host_error(run, ETWKIT_EXIT_USAGE, "'%s' cannot be the name of a file in %s",
                          leaf != NULL ? leaf : "", folder);
    }
    const char *path = host_join(run->pool, folder, leaf);
    return start(run, (host_output){.name = path, .in_folder = true}, sink);
}

etwkit_exit host_create(const etwkit_host *host, const char *option, const char *leaf,
                        const etwkit_sink **sink)
{
    host_run *run = host_run_of(host);
    const host_setting *setting = host_find_setting(run, option);
    *sink = NULL;
    if (setting == NULL ||
        (setting->role != ETWKIT_PATH_OUTPUT && setting->role != ETWKIT_PATH_OUTPUT_FOLDER)) {
        return host_error(run, ETWKIT_EXIT_CANNOT_RUN,
                          "%s asked for an output that it has not declared", run->command->name);
    }
    const char *path = host_setting_value(setting, 0);
    if (setting->role == ETWKIT_PATH_OUTPUT_FOLDER) {
        return path != NULL ? create_in_folder(run, path, leaf, sink)
                            : host_error(run, ETWKIT_EXIT_USAGE, "%s needs %s", run->command->name,
                                         host_spell(run->command, setting->option).text);
    }
    if (path != NULL && !host_is_standard_output(path)) {
        return start(run, (host_output){.name = path}, sink);
    }
    *sink = host->out;
    return ETWKIT_EXIT_DONE;
}

etwkit_exit host_rewrite(const etwkit_host *host, const etwkit_input *given,
                         const etwkit_sink **sink)
{
    host_run *run = host_run_of(host);
    host_input *input = NULL;
    *sink = NULL;
    const etwkit_exit status = host_own_input(run, given, &input);
    if (status != ETWKIT_EXIT_DONE) {
        return status;
    }
    if (!input->may_rewrite) {
        return host_error(run, ETWKIT_EXIT_CANNOT_RUN, "%s may only read %s", run->command->name,
                          given->path);
    }
    if (input->is_standard_input) {
        return host_error(run, ETWKIT_EXIT_USAGE, "standard input cannot be rewritten");
    }
    return start(run, (host_output){.name = given->path, .is_rewrite = true}, sink);
}

static etwkit_exit for_each_output(host_run *run, etwkit_exit (*step)(host_output *output))
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    for (size_t i = 0; status == ETWKIT_EXIT_DONE && i < run->outputs.count; i++) {
        status = step(run->outputs.items[i]);
    }
    return status;
}

/* All are sealed before any is published, so that a full disk leaves every target as it was. */
etwkit_exit host_commit(const etwkit_host *host)
{
    host_run *run = host_run_of(host);
    etwkit_exit status = run->console.out_failed ? ETWKIT_EXIT_CANNOT_RUN : run->write_failure;
    if (status == ETWKIT_EXIT_DONE) {
        status = for_each_output(run, run->files->seal);
    }
    if (status == ETWKIT_EXIT_DONE) {
        status = for_each_output(run, run->files->publish);
    }
    host_drop_outputs(run);
    return status;
}

void host_drop_outputs(host_run *run)
{
    for (size_t i = 0; i < run->outputs.count; i++) {
        run->files->drop(run->outputs.items[i]);
        run->outputs.items[i]->is_pending = false;
    }
    run->outputs.count = 0;
}
