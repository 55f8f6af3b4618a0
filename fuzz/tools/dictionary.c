/* Prints a fuzzing dictionary of every name and choice in the three grammars. */
#include <etwkit/grammar.h>
#include <etwkit/memory.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct dictionary {
    etwkit_pool *pool;
    etwkit_map *printed;
    etwkit_map *seen;
    ETWKIT_VECTOR(const etwkit_element_def *) elements;
} dictionary;

static void print_word(dictionary *words, const char *before, const char *word, const char *after)
{
    const char *entry = etwkit_pool_format(words->pool, "%s%s%s", before, word, after);
    if (entry == NULL || entry[0] == '\0' || etwkit_map_add(words->printed, entry, entry) != NULL) {
        return;
    }
    putchar('"');
    for (const char *c = entry; *c != '\0'; c++) {
        printf(*c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
    }
    puts("\"");
}

static void print_all(dictionary *words, const char *const *list)
{
    for (; list != NULL && *list != NULL; list++) {
        print_word(words, "", *list, "");
    }
}

static void enqueue(dictionary *words, const etwkit_element_def *element)
{
    etwkit_slot *slot = etwkit_map_insert(words->seen, &element, sizeof element);
    if (slot != NULL && slot->number++ == 0) {
        (void)ETWKIT_APPEND(words->pool, &words->elements, element);
    }
}

static void print_element(dictionary *words, const etwkit_element_def *element)
{
    print_word(words, "<", element->name, "");
    print_word(words, "</", element->name, ">");
    print_all(words, element->namespaces);
    for (const etwkit_attribute_def *const *def = element->attributes; def != NULL && *def != NULL;
         def++) {
        print_word(words, " ", (*def)->name, "=\"");
        print_all(words, (*def)->value->choices);
    }
    for (const etwkit_child_def *const *child = element->children; child != NULL && *child != NULL;
         child++) {
        enqueue(words, (*child)->element);
    }
}

int main(void)
{
    etwkit_context *context = etwkit_context_new(NULL);
    dictionary words = {.pool = context != NULL ? etwkit_pool_new(context) : NULL};
    if (words.pool == NULL) {
        return EXIT_FAILURE;
    }
    words.printed = etwkit_map_new(words.pool);
    words.seen = etwkit_map_new(words.pool);
    const etwkit_element_def *const *roots = NULL;
    for (int kind = 1; (roots = etwkit_grammar_roots((etwkit_document_kind)kind)) != NULL; kind++) {
        for (; *roots != NULL; roots++) {
            enqueue(&words, *roots);
        }
    }
    for (size_t i = 0; i < words.elements.count; i++) {
        print_element(&words, words.elements.items[i]);
    }
    const etwkit_status status = etwkit_pool_status(words.pool);
    etwkit_pool_free(words.pool);
    etwkit_context_free(context);
    return status == ETWKIT_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
