/* Files that the loader holds in memory. A folder is whatever paths start with its name. */
#include "host/run.h"

#include <errno.h>
#include <string.h>

static stored_file *find(const etwkit_loader *loader, const char *path)
{
    const etwkit_slot *slot = etwkit_map_find(loader->files_by_path, path, strlen(path));
    return slot != NULL ? slot->pointer : NULL;
}

static stored_file *add(etwkit_loader *loader, const char *path)
{
    stored_file *file = etwkit_pool_alloc(loader->pool, 1, sizeof *file);
    const char *kept = etwkit_pool_string(loader->pool, path, strlen(path));
    if (kept == NULL || !ETWKIT_RESERVE(loader->pool, &loader->files, loader->files.count + 1)) {
        return NULL;
    }
    etwkit_slot *slot = etwkit_map_insert(loader->files_by_path, path, strlen(path));
    if (slot == NULL) {
        return NULL;
    }
    file->path = kept;
    slot->pointer = file;
    loader->files.items[loader->files.count++] = file;
    return file;
}

etwkit_exit etwkit_loader_put_file(etwkit_loader *loader, const char *path, const void *bytes,
                                   size_t length)
{
    host_bytes content = {.count = length};
    stored_file *file = find(loader, path);
    if (length == SIZE_MAX || !ETWKIT_RESERVE(loader->pool, &content, length + 1) ||
        (file == NULL && (file = add(loader, path)) == NULL)) {
        return host_refuse(loader, "cannot hold %s: out of memory", path);
    }
    if (length > 0) {
        memcpy(content.items, bytes, length);
    }
    content.items[length] = '\0';
    etwkit_pool_release(loader->pool, file->content.items);
    file->content = content;
    return ETWKIT_EXIT_DONE;
}

const char *etwkit_loader_get_file(const etwkit_loader *loader, const char *path, size_t *length)
{
    const stored_file *file = find(loader, path);
    if (length != NULL) {
        *length = file != NULL ? file->content.count : 0;
    }
    return file != NULL ? file->content.items : NULL;
}

/* The rest of `path` if it lies below `folder`, or NULL. */
static const char *below(const char *folder, const char *path)
{
    if (strcmp(folder, ".") == 0) {
        return path[0] != '/' ? path : NULL;
    }
    const size_t length = strlen(folder) - (*host_leaf_of(folder) == '\0');
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool has_hidden_folder(const char *path)
{
    for (const char *slash; (slash = strchr(path, '/')) != NULL; path = slash + 1) {
        if (path[0] == '.') {
            return true;
        }
    }
    return false;
}

static path_kind kind_of(const host_run *run, const char *path)
{
    if (find(run->loader, path) != NULL) {
        return PATH_FILE;
    }
    for (size_t i = 0; path[0] != '\0' && i < run->loader->files.count; i++) {
        if (below(path, run->loader->files.items[i]->path) != NULL) {
            return PATH_FOLDER;
        }
    }
    return PATH_MISSING;
}

static etwkit_exit list(host_run *run, const char *folder)
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    for (size_t i = 0; status == ETWKIT_EXIT_DONE && i < run->loader->files.count; i++) {
        const char *path = run->loader->files.items[i]->path;
        const char *rest = below(folder, path);
        if (rest != NULL && !has_hidden_folder(rest)) {
            status = host_add_found(run, path);
        }
    }
    return status;
}

/* A callback, not a pointer to the bytes, since a command may replace a file that it has open. */
static bool read_stored(void *user, uint64_t offset, void *buffer, size_t count)
{
    host_input *input = user;
    const host_bytes *content = &input->stored->content;
    if (offset > content->count || count > content->count - offset) {
        input->run->read_fault = "the file has become shorter";
        return false;
    }
    if (count > 0) {
        memcpy(buffer, content->items + offset, count);
    }
    return true;
}

static etwkit_exit open_stored(host_input *input)
{
    const char *path = input->public.path;
    input->stored = find(input->run->loader, path);
    if (input->stored == NULL) {
        return kind_of(input->run, path) == PATH_FOLDER
                   ? host_fail_system(input->run, "read", path, EISDIR)
                   : host_fail_system(input->run, "open", path, ENOENT);
    }
    input->file.source = (etwkit_source){.size = sizeof(etwkit_source),
                                         .length = input->stored->content.count,
                                         .read = read_stored,
                                         .user = input};
    return ETWKIT_EXIT_DONE;
}

static etwkit_exit vet(host_run *run, const char *path, etwkit_path_role role)
{
    return role == ETWKIT_PATH_OUTPUT_FOLDER && kind_of(run, path) == PATH_FILE
               ? host_fail_system(run, "write to the folder", path, ENOTDIR)
               : ETWKIT_EXIT_DONE;
}

static etwkit_exit do_nothing(host_output *output)
{
    (void)output;
    return ETWKIT_EXIT_DONE;
}

/* Until it is published, an output counts against the run's memory limit. */
static etwkit_exit append(host_output *output, const void *bytes, size_t count)
{
    host_bytes *content = &output->content;
    if (!ETWKIT_RESERVE(output->run->pool, content, content->count + count)) {
        return host_fail(output->run, output->name);
    }
    memcpy(content->items + content->count, bytes, count);
    content->count += count;
    return ETWKIT_EXIT_DONE;
}

static etwkit_exit publish(host_output *output)
{
    return etwkit_loader_put_file(output->run->loader, output->name, output->content.items,
                                  output->content.count);
}

static void drop(host_output *output)
{
    etwkit_pool_release(output->run->pool, output->content.items);
}

const file_system host_memory_files = {
    .kind_of = kind_of,
    .list = list,
    .open = open_stored,
    .vet = vet,
    .start = do_nothing,
    .append = append,
    .seal = do_nothing,
    .publish = publish,
    .drop = drop,
};
