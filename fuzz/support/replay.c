/* Runs a harness over files and folders of inputs, without a fuzzing engine. */
#include "harness.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void replay_file(const char *path, size_t size)
{
    /* The exact size, so that a sanitizer sees a read past the end. */
    uint8_t *data = malloc(size > 0 ? size : 1);
    FILE *file = fopen(path, "rb");
    REQUIRE(data != NULL && file != NULL && fread(data, 1, size, file) == size);
    fclose(file);
    /* After a crash, the last line names the input. */
    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

/* Returns how many inputs there were. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth`
static size_t replay(const char *path, unsigned depth)
{
    struct stat status;
    REQUIRE(stat(path, &status) == 0 && depth < 8);
    if (!S_ISDIR(status.st_mode)) {
        replay_file(path, (size_t)status.st_size);
        return 1;
    }
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    size_t inputs = 0;
    for (int i = 0; i < count; i++) {
        char *inner = NULL;
        if (entries[i]->d_name[0] != '.') {
            REQUIRE(asprintf(&inner, "%s/%s", path, entries[i]->d_name) >= 0);
            inputs += replay(inner, depth + 1);
        }
        free(inner);
        free(entries[i]);
    }
    free(entries);
    return inputs;
}

int main(int argc, char **argv)
{
    size_t inputs = 0;
    for (int i = 1; i < argc; i++) {
        inputs += replay(argv[i], 0);
    }
    printf("%zu inputs replayed\n", inputs);
    return inputs > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
