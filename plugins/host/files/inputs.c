/* Turns the paths on a command line into inputs, and opens them for the command. */
#include "host/run.h"

#include <string.h>
#include <unistd.h>

static etwkit_exit add_input(host_run *run, etwkit_input public)
{
    public.size = sizeof public;
    const host_input input = {
        .public = public,
        .run = run,
        .is_standard_input = !public.in_folder && host_is_standard_input(public.path),
        .descriptor = -1,
    };
    return ETWKIT_APPEND(run->pool, &run->inputs, input) ? ETWKIT_EXIT_DONE : host_fail(run, NULL);
}

etwkit_exit host_add_found(host_run *run, const char *path)
{
    return add_input(run, (etwkit_input){.path = path, .in_folder = true});
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const host_input *)a)->public.path, ((const host_input *)b)->public.path);
}

static etwkit_exit add_folder(host_run *run, const char *folder)
{
    const size_t first = run->inputs.count;
    const etwkit_exit status = run->files->list(run, folder);
    if (run->inputs.count > first) {
        etwkit_pool_sort(run->pool, run->inputs.items + first, run->inputs.count - first,
                         sizeof(host_input), compare_paths);
    }
    const bool is_sorted = etwkit_pool_status(run->pool) == ETWKIT_OK;
    return is_sorted || status != ETWKIT_EXIT_DONE ? status : host_fail(run, NULL);
}

/* The file is the longest part before a ! that exists, or else the part before the first. */
static etwkit_exit add_with_selector(host_run *run, const char *value)
{
    char *path = etwkit_pool_string(run->pool, value, strlen(value));
    if (path == NULL) {
        return host_fail(run, NULL);
    }
    char *leaf = path + (host_leaf_of(path) - path);
    const char *selector = NULL;
    char *mark;
    while ((mark = strrchr(leaf, '!')) != NULL && mark != leaf &&
           run->files->kind_of(run, path) == PATH_MISSING) {
        *mark = '\0';
        selector = value + (mark - path) + 1;
    }
    return add_input(run, (etwkit_input){.path = path, .selector = selector});
}

static etwkit_exit add_value(host_run *run, const host_setting *setting, const char *value)
{
    if (setting->role != ETWKIT_PATH_INPUT && !host_is_standard_input(value) &&
        run->files->kind_of(run, value) == PATH_FOLDER) {
        return add_folder(run, value);
    }
    return (setting->option->flags & ETWKIT_OPTION_SELECTOR) != 0
               ? add_with_selector(run, value)
               : add_input(run, (etwkit_input){.path = value});
}

static etwkit_exit gather_setting(host_run *run, host_setting *setting)
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    setting->first_input = run->inputs.count;
    const char *value;
    for (size_t i = 0;
         status == ETWKIT_EXIT_DONE && (value = host_setting_value(setting, i)) != NULL; i++) {
        status = add_value(run, setting, value);
    }
    setting->input_count = run->inputs.count - setting->first_input;
    for (size_t i = setting->first_input; i < run->inputs.count; i++) {
        run->inputs.items[i].may_rewrite = setting->role == ETWKIT_PATH_REWRITTEN;
    }
    return status;
}

static etwkit_exit check_standard_input(host_run *run)
{
    size_t uses = 0;
    for (size_t i = 0; i < run->inputs.count; i++) {
        uses += run->inputs.items[i].is_standard_input;
    }
    return uses <= 1 ? ETWKIT_EXIT_DONE
                     : host_error(run, ETWKIT_EXIT_USAGE,
                                  "standard input (-) can stand for only one file");
}

etwkit_exit host_gather_inputs(host_run *run)
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    for (size_t i = 0; status == ETWKIT_EXIT_DONE && i < run->settings.count; i++) {
        const etwkit_path_role role = run->settings.items[i].role;
        if (role == ETWKIT_PATH_INPUT || role == ETWKIT_PATH_INPUT_FOLDER ||
            role == ETWKIT_PATH_REWRITTEN) {
            status = gather_setting(run, &run->settings.items[i]);
        }
    }
    return status == ETWKIT_EXIT_DONE ? check_standard_input(run) : status;
}

const etwkit_input *host_get_input(const etwkit_host *host, const char *option, size_t index)
{
    const host_run *run = host_run_of(host);
    const host_setting *setting = host_find_setting(run, option);
    return setting != NULL && index < setting->input_count
               ? &run->inputs.items[setting->first_input + index].public
               : NULL;
}

etwkit_exit host_own_input(host_run *run, const etwkit_input *given, host_input **input)
{
    const size_t index = ((uintptr_t)given - (uintptr_t)run->inputs.items) / sizeof **input;
    if (index >= run->inputs.count) {
        host_error(run, ETWKIT_EXIT_CANNOT_RUN, "%s asked for a file that it was not given",
                   run->command->name);
        return ETWKIT_EXIT_CANNOT_RUN;
    }
    *input = &run->inputs.items[index];
    return ETWKIT_EXIT_DONE;
}

static void close_descriptor(host_input *input)
{
    if (input->descriptor >= 0) {
        close(input->descriptor);
        input->descriptor = -1;
    }
}

static etwkit_exit open_whole(host_input *input)
{
    host_run *run = input->run;
    host_file *file = &input->file;
    if (input->open_count > 0 || input->is_spooled) {
        return ETWKIT_EXIT_DONE;
    }
    *file = (host_file){.public = {.size = sizeof(etwkit_file),
                                   .name = input->public.path,
                                   .source = &file->source},
                        .input = input};
    const etwkit_exit status = run->files->open(input);
    if (status == ETWKIT_EXIT_DONE &&
        etwkit_identify(run->host.context, &file->source, &file->public.format) != ETWKIT_OK) {
        return host_fail(run, file->public.name);
    }
    return status;
}

etwkit_exit host_open(const etwkit_host *host, const etwkit_input *given, uint32_t flags,
                      const etwkit_file **file)
{
    *file = NULL;
    host_input *input = NULL;
    etwkit_exit status = host_own_input(host_run_of(host), given, &input);
    if (status != ETWKIT_EXIT_DONE) {
        return status;
    }
    if ((flags & ~(uint32_t)ETWKIT_OPEN_UNPACK) != 0) {
        return host_error(input->run, ETWKIT_EXIT_CANNOT_RUN,
                          "%s opened a file with a flag that is not known",
                          input->run->command->name);
    }
    status = open_whole(input);
    const bool unpack =
        (flags & ETWKIT_OPEN_UNPACK) != 0 && input->file.public.format == ETWKIT_FORMAT_ZIP;
    if (status == ETWKIT_EXIT_DONE && unpack && input->members == NULL) {
        status = host_unpack(input);
    }
    if (status == ETWKIT_EXIT_DONE) {
        input->open_count++;
        *file = unpack ? input->members : &input->file.public;
    } else if (input->open_count == 0) {
        close_descriptor(input);
    }
    return status;
}

void host_close(const etwkit_host *host, const etwkit_file *file)
{
    (void)host;
    host_input *input = file != NULL ? ((const host_file *)file)->input : NULL;
    if (input != NULL && input->open_count > 0 && --input->open_count == 0) {
        close_descriptor(input);
    }
}

void host_close_inputs(host_run *run)
{
    for (size_t i = 0; i < run->inputs.count; i++) {
        close_descriptor(&run->inputs.items[i]);
    }
}
