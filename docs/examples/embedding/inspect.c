/* Reads an untrusted document or trace with its own allocator and limits, and walks it. */
#include <etwkit/document.h>
#include <etwkit/trace.h>

#include <stdio.h>
#include <stdlib.h>

static void *resize(void *user, void *block, size_t old_size, size_t new_size)
{
    size_t *held = user;
    void *resized = NULL;
    if (new_size == 0) {
        free(block);
    } else if ((resized = realloc(block, new_size)) == NULL) {
        return NULL;
    }
    *held = *held - old_size + new_size;
    return resized;
}

static bool read_at(void *user, uint64_t offset, void *buffer, size_t count)
{
    FILE *file = user;
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, count, file) == count;
}

static etwkit_status count_elements(etwkit_context *context, const etwkit_source *source)
{
    etwkit_document *document = NULL;
    const etwkit_status status = etwkit_document_load(context, source, 0, &document);
    if (status != ETWKIT_OK) {
        return status;
    }
    size_t count = 0;
    const etwkit_node *root = etwkit_document_root(document);
    for (const etwkit_node *node = root; node != NULL; node = etwkit_node_walk(node, root)) {
        count++;
    }
    printf("%s: %zu elements\n", etwkit_document_kind_name(etwkit_document_kind_of(document)),
           count);
    etwkit_document_free(document);
    return ETWKIT_OK;
}

static etwkit_status walk_trace(etwkit_trace *trace)
{
    etwkit_cursor *cursor = NULL;
    const etwkit_event *event = NULL;
    size_t count = 0;
    etwkit_status status = etwkit_cursor_open(trace, NULL, &cursor);
    while (status == ETWKIT_OK && (status = etwkit_cursor_next(cursor, &event)) == ETWKIT_OK) {
        if (event == NULL) {
            printf("trace: %zu events\n", count);
            break;
        }
        count++;
    }
    etwkit_cursor_close(cursor);
    return status;
}

static etwkit_status count_events(etwkit_context *context, const etwkit_source *source)
{
    etwkit_trace *trace = NULL;
    etwkit_status status = etwkit_trace_new(context, &trace);
    if (status == ETWKIT_OK) {
        status = etwkit_trace_add(trace, source);
    }
    if (status == ETWKIT_OK) {
        status = walk_trace(trace);
    }
    etwkit_trace_free(trace);
    return status;
}

static bool inspect(const etwkit_source *source)
{
    size_t held = 0;
    const etwkit_context_options options = {
        .size = sizeof options, .resize = resize, .user = &held};
    etwkit_context *context = etwkit_context_new(&options);
    if (context == NULL) {
        fputs("out of memory\n", stderr);
        return false;
    }
    etwkit_context_set_limit(context, ETWKIT_LIMIT_MEMORY, UINT64_C(64) << 20);
    etwkit_context_set_limit(context, ETWKIT_LIMIT_ELEMENT_DEPTH, 32);

    etwkit_format format = ETWKIT_FORMAT_UNKNOWN;
    etwkit_status status = etwkit_identify(context, source, &format);
    if (status == ETWKIT_OK) {
        status = format == ETWKIT_FORMAT_TEXT ? count_elements(context, source)
                                              : count_events(context, source);
    }
    if (status != ETWKIT_OK) {
        /* The message may quote the input: escape it if it goes to a terminal or a page. */
        fprintf(stderr, "%s\n", etwkit_context_error(context)->message);
    }
    etwkit_context_free(context);
    printf("%zu bytes still held\n", held);
    return status == ETWKIT_OK;
}

int main(int count, char **arguments)
{
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    const long length = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    const etwkit_source source = {
        .size = sizeof source, .length = (uint64_t)length, .read = read_at, .user = file};
    if (length < 0) {
        fputs("usage: inspect FILE\n", stderr);
    }
    const bool done = length >= 0 && inspect(&source);
    if (file != NULL) {
        fclose(file);
    }
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
