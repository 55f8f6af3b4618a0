/* Loads plugins from shared objects. */
#include "host/loader.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static etwkit_exit refuse(const etwkit_loader *loader, const char *path, const char *reason)
{
    return host_refuse(loader, "cannot load the plugin %s: %s", path, reason);
}

/* The dynamic linker's message, without the path that ours has already. */
static const char *linker_error(const char *path)
{
    const char *message = dlerror();
    const size_t length = strlen(path);
    const bool has_path =
        strncmp(message, path, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    return has_path ? message + length + 2 : message;
}

static etwkit_exit register_library(etwkit_loader *loader, void *library, const char *path)
{
    const etwkit_plugin *plugin = dlsym(library, "etwkit_plugin_entry");
    if (plugin == NULL) {
        return refuse(loader, path,
                      "it is not an etwkit plugin, since it does not export etwkit_plugin_entry");
    }
    const char *kept = etwkit_pool_string(loader->pool, path, strlen(path));
    return kept != NULL ? host_register(loader, plugin, kept)
                        : refuse(loader, path, "out of memory");
}

etwkit_exit etwkit_loader_load(etwkit_loader *loader, const char *path)
{
    /* With an absolute path dlopen searches nowhere, and opens the file that was vetted. */
    char real[PATH_MAX];
    if (realpath(path, real) == NULL) {
        return refuse(loader, path, strerror(errno));
    }
    const char *doubt = host_distrust(real);
    if (doubt != NULL) {
        return refuse(loader, real, doubt);
    }
    void *library = dlopen(real, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        return refuse(loader, real, linker_error(real));
    }
    const size_t index = loader->plugins.count;
    const etwkit_exit status = register_library(loader, library, real);
    if (loader->plugins.count > index) {
        loader->plugins.items[index].library = library;
    } else {
        dlclose(library);
    }
    return status;
}

void host_unload(const host_plugin *plugin)
{
#ifdef ETWKIT_INSTRUMENTED
    (void)plugin; /* reports at exit need the code to be still mapped */
#else
    if (plugin->library != NULL) {
        dlclose(plugin->library);
    }
#endif
}

static int is_library_name(const struct dirent *entry)
{
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension != NULL && strcmp(extension, ".so") == 0;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

etwkit_exit etwkit_loader_load_folder(etwkit_loader *loader, const char *path)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_library_name, compare_names);
    if (count < 0) {
        return host_refuse(loader, "cannot read the plugin folder %s: %s", path, strerror(errno));
    }
    etwkit_exit status = count > 0
                             ? ETWKIT_EXIT_DONE
                             : host_refuse(loader, "the plugin folder %s holds no .so file", path);
    for (int i = 0; i < count; i++) {
        const char *file = etwkit_pool_format(loader->pool, "%s/%s", path, entries[i]->d_name);
        const etwkit_exit loaded = file != NULL
                                       ? etwkit_loader_load(loader, file)
                                       : refuse(loader, entries[i]->d_name, "out of memory");
        if (loaded != ETWKIT_EXIT_DONE) {
            status = loaded;
        }
        free(entries[i]);
    }
    free(entries);
    return status;
}
