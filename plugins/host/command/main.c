/* The etwkit command: loads the plugins that lie beside it, and hands over the command line. */
#include <etwkit/host.h>

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void prepare_process(void)
{
    /* A file must never get the number of a standard stream that was closed. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            (void)!open("/dev/null", O_RDONLY);
        }
    }
    signal(SIGPIPE, SIG_DFL); /* `| head` ends the command as it ends any other */
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a failed write, with a message */
}

/* Asks the kernel, since the program's first argument may be anything. */
static bool find_plugin_folder(char folder[PATH_MAX])
{
    char program[PATH_MAX];
    if (realpath("/proc/self/exe", program) == NULL) {
        return false;
    }
    *strrchr(program, '/') = '\0';
    return snprintf(folder, PATH_MAX, "%s/" PLUGIN_FOLDER, program) < PATH_MAX;
}

static int give_up(const char *reason)
{
    fprintf(stderr, "etwkit: error: %s\n", reason);
    return ETWKIT_EXIT_CANNOT_RUN;
}

int main(int count, char **arguments)
{
    prepare_process();
    char folder[PATH_MAX];
    if (!find_plugin_folder(folder)) {
        return give_up("cannot find the plugins, since /proc/self/exe does not lead to etwkit");
    }
    const etwkit_loader_options options = {.size = sizeof options, .may_confine = true};
    etwkit_loader *loader = etwkit_loader_new(&options);
    if (loader == NULL) {
        return give_up("out of memory");
    }
    etwkit_exit status = etwkit_loader_load_folder(loader, folder);
    if (status == ETWKIT_EXIT_DONE) {
        status = etwkit_loader_run(loader, (size_t)count, (const char *const *)arguments);
    }
    etwkit_loader_free(loader);
    return (int)status;
}
